package sealcore.engine

import sealcore.tech.Replica
import spinal.core._
import spinal.lib._

/** Resolves the carries in one half of a sum, which gives a word of signed digits.
  *
  * The high half is exact only when the low half is zero, as in a Montgomery reduction. Then the
  * carry between the halves is already in the guard bits of one limb.
  */
case class Normalizer(config: EngineConfig) extends Component {
  import config.{guardBits, limbBits, limbs}

  val io = new Bundle {
    val early = in(Instruction()) // two cycles ahead of its sum
    val sum = in Vec (UInt(limbBits + guardBits bits), 2 * limbs)
    val topLimb = slave Flow (SInt(limbBits bits)) // replaces the word's, a cycle ahead of it
    val word = out Vec (SInt(limbBits bits), limbs)
  }

  private val nextIsHigh = RegNext(io.early.op === Op.high)

  /** A part of what `carry` left below a sum's lowest limb. It follows the sum from accumulator to
    * accumulator, and is `held` from `lag` cycles after the sum.
    */
  class Carried(bits: Int, lag: Int) extends Area {
    private def delayed[T <: Data](field: T, cycles: Int) = Delay(field, lag + cycles)
    val file = Mem(UInt(bits bits), 1 << io.early.to.getWidth)
    val held =
      RegNext(file.readAsync(delayed(io.early.from, 1)).andMask(delayed(io.early.from =/= 0, 1)))
    val out = UInt(bits bits)
    file.write(delayed(io.early.to, 2), Mux(delayed(io.early.op === Op.carry, 2), out, held), True)
  }
  val guard = new Carried(guardBits, lag = 0)
  val ripple = new Carried(1, lag = 1)

  private def digit(limb: Int) = io.sum(limb).resize(limbBits)
  private def guardBelow(limb: Int) =
    if (limb == 0) guard.held else io.sum(limb - 1).dropLow(limbBits).asUInt
  guard.out := guardBelow(limbs)

  val added = for (limb <- 0 until limbs) yield new Area {
    val high = Replica.of(nextIsHigh)
    val x = Mux(high, digit(limbs + limb), digit(limb))
    val y = Mux(high, guardBelow(limbs + limb), guardBelow(limb)).resize(limbBits)
    val total = RegNext(x +^ y)
    val passesCarry = RegNext(((x @@ True) +^ (y @@ True)).msb)
  }

  // One short addition looks ahead. Below each limb's bit, 1 + 0 shows the inverse of its carry.
  private val carryIn = ripple.held.andMask(RegNext(!added.head.high))
  private val lookahead = Cat(added.map(_.passesCarry ## True)).asUInt +^
    (Cat(added.map(_.total.msb ## False)).asUInt | carryIn.resized)
  ripple.out := lookahead.msb.asUInt

  val resolved = for (limb <- 0 until limbs) yield new Area {
    val unsigned = added(limb).total.resize(limbBits)
    val digit = RegNext((!unsigned.msb ## unsigned.dropHigh(1)).asSInt)
    val carry = RegNext(!lookahead(2 * limb))
    io.word(limb) := digit + carry.asUInt.intoSInt
  }

  when(io.topLimb.valid) {
    resolved.last.digit := io.topLimb.payload
    resolved.last.carry := False
  }
}

object Normalizer {
  val latency = 2
}
