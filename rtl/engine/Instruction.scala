package sealcore.engine

import spinal.core._

/** Every operation from `low` to `receive` first computes
  * {{{acc[to] = acc[from] ± (1 or 2) · (r[a] ± r[b]) · (r[c] ± r[d])}}}
  */
object Op extends SpinalEnum(binarySequential) {
  val point, low, carry, high, send, receive, call, ret = newElement()
}

/** Where `send` puts the top limb of its word. */
object Sink extends SpinalEnum(binarySequential) {
  val nowhere, digit, outbox, divstepReset, divstepF, divstepG = newElement()
}

/** Where `receive` gets the top limb of its word. */
object Source extends SpinalEnum(binarySequential) {
  val divstepU, divstepV, divstepQ, divstepR, inbox = newElement()
}

/** The one source of the encoding. docs/engine.md says what each operation does. */
case class Instruction() extends Bundle {
  val op = Op()
  val pause = UInt(4 bits)
  val indexed = Bool()
  val a = UInt(10 bits)
  val b, c, d = UInt(8 bits)
  val subtractB, subtractD, negate, double = Bool()
  val from, to = UInt(4 bits)
  val dest = UInt(10 bits)

  // Some operations read a field in another way.
  def index: Index = b.as(Index()) // when `indexed`
  def port: Port = dest.as(Port()) // send
  def source: Source.C = c.resize(Source().getBitsWidth).as(Source()) // receive
  def target: UInt = (d @@ c).resize(Instruction.addressBits) // call
  def repeats: UInt = b // call
}

object Instruction {
  val addressBits = 13
}

/** What to add to the addresses `a` and `dest`. Operand b is then register 0. */
case class Index() extends Bundle {
  val digit = UInt(4 bits)
  val digitToA, pointerToA, pointerToDest, spare = Bool()
}

/** A digit register takes the limb's top `Port.digitBits - shift` bits. */
case class Port() extends Bundle {
  val digit = UInt(4 bits)
  val shift = UInt(3 bits)
  val sink = Sink()
}

object Port {
  val digitBits = 6
}
