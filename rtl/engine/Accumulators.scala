package sealcore.engine

import sealcore.tech.Replica
import spinal.core._

/** Adds each product to one of the double-width sums that are under way.
  *
  * Accumulator 0 holds zero: idle cycles write it, and instructions cannot. `carry` keeps a sum's
  * high half only, and `Normalizer` keeps what the low half carried into it.
  */
case class Accumulators(config: EngineConfig, productType: Vec[SInt]) extends Component {
  import config.{guardBits, limbBits, limbs}
  private val width = limbBits + guardBits

  val io = new Bundle {
    val next = in(Instruction()) // a cycle ahead of its product
    val product = in(cloneOf(productType))
    val sum = out Vec (UInt(width bits), 2 * limbs)
  }

  /** Zero, written so that no limb ever goes negative: each borrows from the one above it. The half
    * radix makes `Normalizer`'s unsigned digits into signed ones.
    */
  private def zero(limb: Int) = {
    val borrowed = BigInt(1) << (guardBits - 1)
    (borrowed << limbBits) - (if (limb > 0) borrowed else 0) + (BigInt(1) << (limbBits - 1))
  }

  private val idle = io.next.op === Op.point
  private val writeTo = RegNext(io.next.to)
  private val writes = RegNext(idle || io.next.to =/= 0)
  private val carries = RegNext(io.next.op === Op.carry)

  val lanes = for (limb <- 0 until 2 * limbs) yield new Area {
    val file = Mem(UInt(width bits), 1 << io.next.to.getWidth)
    val negate = Replica.of(io.next.negate)
    val product = io.product(limb).resize(width).asUInt
    val term = Mux(Replica.of(io.next.double), product |<< 1, product) ^ U(negate #* width)
    val earlier = file.readAsync(Replica.of(io.next.from))
    val total = (earlier @@ negate) + (term @@ negate) // the extra bit carries the negation in
    val sum = RegNext(Mux(Replica.of(idle), U(zero(limb), width bits), total.dropLow(1).asUInt))
    val shifted = if (limb < limbs) io.sum(limbs + limb) else U(zero(limb), width bits)
    file.write(Replica.of(writeTo), Mux(Replica.of(carries), shifted, sum), Replica.of(writes))
    io.sum(limb) := sum
  }
}

object Accumulators {

  /** Cycles between two terms of one sum. */
  val latency = 2

  /** The most that a sum can add to a limb, or take from it. */
  def capacity(config: EngineConfig): BigInt =
    ((BigInt(1) << (config.guardBits - 1)) - 1) << config.limbBits
}
