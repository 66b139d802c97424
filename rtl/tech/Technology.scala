package sealcore.tech

import spinal.core._
import spinal.lib._

/** A memory write, in the clock domain of its writer. */
case class Write(addressBits: Int, width: Int) extends Bundle {
  val enable = Bool()
  val address = UInt(addressBits bits)
  val data = Bits(width bits)
}

/** The two blocks whose internal registers synthesis does not infer. */
trait Technology {

  /** The 36-bit product of two 18-bit numbers, `Technology.latency` cycles later. The clock must
    * have no enable.
    */
  def multiply(a: Bits, aSigned: Boolean, b: Bits, bSigned: Boolean): Bits

  /** The word at `address`, `Technology.latency` enabled cycles later.
    *
    * Reading a word in the cycle that writes it gives an undefined value.
    */
  def blockRam(write: Write, writeClock: ClockDomain, address: UInt, enable: Bool): Bits
}

object Technology {
  val latency = 2

  def named: Map[String, Technology] =
    Map("portable" -> Portable, "ecp5" -> Ecp5, "xilinx" -> Xilinx)
}

/** A technology with gates that synthesis leaves alone, even in a loop. */
trait Oscillators {

  protected def nand(a: Bool, b: Bool): Bool

  /** An odd number of inverting gates in a ring, which stands still while `enable` is low. */
  def ring(enable: Bool, stages: Int): Bool = {
    val phase = Bool()
    phase := (1 until stages).foldLeft(nand(phase, enable))((gate, _) => nand(gate, True))
    phase
  }
}

/** Plain RTL, for simulation and for any other chip. */
object Portable extends Inferred

/** Leaves the multipliers and the RAMs to synthesis. */
trait Inferred extends Technology {
  def multiply(a: Bits, aSigned: Boolean, b: Bits, bSigned: Boolean): Bits = {
    def operand(x: Bits, signed: Boolean) = RegNext(if (signed) x.asSInt else x.asUInt.intoSInt)
    RegNext((operand(a, aSigned) * operand(b, bSigned)).asBits.resize(36))
  }

  def blockRam(write: Write, writeClock: ClockDomain, address: UInt, enable: Bool): Bits = {
    val words = Mem(Bits(write.width bits), 1 << write.addressBits)
    writeClock(words.write(write.address, write.data, write.enable))
    RegNextWhen(words.readSync(address, enable, clockCrossing = true), enable)
  }
}

/** A private copy of a control register, which can be placed beside the logic that it drives. */
case class Replica(width: Int) extends Component {
  val io = new Bundle {
    val d = in Bits (width bits)
    val q = out(Delay(d, 1))
  }
  addAttribute("keep_hierarchy") // or synthesis would merge the copies again
}

object Replica {
  def of[T <: Data](next: T): T = {
    val replica = Replica(next.getBitsWidth)
    replica.io.d := next.asBits
    replica.io.q.as(cloneOf(next))
  }
}
