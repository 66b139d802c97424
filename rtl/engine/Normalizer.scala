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
    val nextIsHigh = in Bool () // a cycle ahead of its sum
    val sum = in Vec (UInt(limbBits + guardBits bits), 2 * limbs)
    val topLimb = slave Flow (SInt(limbBits bits)) // replaces the word's, a cycle ahead of it
    val word = out Vec (SInt(limbBits bits), limbs)
  }

  private def digit(limb: Int) = io.sum(limb).resize(limbBits)
  private def guardBelow(limb: Int) =
    if (limb == 0) U(0, guardBits bits) else io.sum(limb - 1).dropLow(limbBits).asUInt

  val added = for (limb <- 0 until limbs) yield new Area {
    val high = Replica.of(io.nextIsHigh)
    val x = Mux(high, digit(limbs + limb), digit(limb))
    val y = Mux(high, guardBelow(limbs + limb), guardBelow(limb)).resize(limbBits)
    val total = RegNext(x +^ y)
    val passesCarry = RegNext(((x @@ True) +^ (y @@ True)).msb)
  }

  // One short addition looks ahead. Below each limb's bit, 1 + 0 shows the inverse of its carry.
  private val lookahead = Cat(added.map(_.passesCarry ## True)).asUInt +
    Cat(added.map(_.total.msb ## False)).asUInt

  val resolved = for (limb <- 0 until limbs) yield new Area {
    val unsigned = added(limb).total.resize(limbBits)
    val digit = RegNext((!unsigned.msb ## unsigned.dropHigh(1)).asSInt)
    val carry = if (limb == 0) False else RegNext(!lookahead(2 * limb))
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
