package sealcore.engine

import sealcore.tech.Technology
import spinal.core._
import spinal.lib._

/** Multiplies two numbers limb by limb, one pair a step, with Karatsuba's method.
  *
  * No carry passes between limbs: the product's limbs overlap, and `Normalizer` resolves them.
  */
case class Multiplier(config: EngineConfig) extends Component {
  import Multiplier._
  import config.{interval, limbBits, limbs, technology}

  val x, y = in Vec (SInt(limbBits + 1 bits), limbs)
  private val result =
    (if (interval == 1) multiply _ else inTurns _) (x.map(Ranged(_)), y.map(Ranged(_)))
  val product = out Vec (result.map(limb => SInt(limb.width bits)))
  product := Vec(result.map(_.value))

  /** No limb of a product is larger. */
  val limbBound: BigInt = result.map(_.magnitude).max

  private def multiply(a: Limbs, b: Limbs): Limbs = {
    val n = a.size
    if (n == 1) return tile(a.head, b.head)

    // The factors' three levels of sums take two cycles, the second of which ends in the DSPs.
    def cut(x: Limbs) = if (n == limbs / 2) x.map(_.registered) else x
    def folded(x: Limbs) = cut((add _).tupled(halves(x)))
    val ((a0, a1), (b0, b1)) = (halves(cut(a)), halves(cut(b)))

    // A sum that would outgrow a tile costs a fourth product instead. The floorplan takes the
    // tiles in this order.
    val low = multiply(a0, b0)
    val others =
      if (a.forall(_.width < tileBits)) Seq(multiply(folded(a), folded(b)))
      else Seq(multiply(a0, b1), multiply(a1, b0))
    join(a, b)(low, others, multiply(a1, b1))
  }

  /** The three half-size products share one multiplier, in the three cycles of a step. */
  private def inTurns(a: Limbs, b: Limbs): Limbs = {
    val lastTurn = clockDomain.isClockEnableActive
    clockDomain.copy(clockEnable = null) {
      val firstTurn = RegNext(lastTurn)

      // The factors wait in a RAM, so that their product takes as many steps as it would cycles.
      val slot = CounterFreeRun((turns - 1) * latency(limbs))
      def waited(limb: Ranged) = {
        val line = Mem(limb.value, slot.stateCount)
        line.write(slot, limb.value)
        limb.copy(value = line.readAsync(slot))
      }
      def factor(x: Limbs) = {
        val (x0, x1) = halves(x)
        add(x0.map(_.unless(lastTurn)), x1.map(_.unless(firstTurn))).map(waited)
      }

      val high = multiply(factor(a), factor(b))
      val middle = high.map(_.registered)
      join(a, b)(middle.map(_.registered), Seq(middle), high)
    }
  }

  /** The product of `a` and `b` from those of their halves. `others` is either the product of the
    * halves' sums, or both cross products.
    */
  private def join(a: Limbs, b: Limbs)(low: Limbs, others: Seq[Limbs], high: Limbs): Limbs = {
    val ((l0, l1), (h0, h1)) = (halves(low), halves(high))
    val middle = if (others.size == 1) {
      val (m0, m1) = halves(others.head)
      val shared = subtract(l1, h0)
      add(subtract(m0, l0), shared) ++ subtract(subtract(m1, h1), shared)
    } else add(others.reduce(add), l1 ++ h0)

    // A limb is the high part of one true coefficient, plus or minus some tiles' low parts. Each
    // level triples their number at most: cross products share no limb with the others' low parts.
    val lowParts = BigInt(3).pow(log2Up(a.size))
    val coefficient = a.map(_.magnitude).max * b.map(_.magnitude).max * a.size
    val bound = (coefficient >> limbBits) + lowParts * ((BigInt(1) << limbBits) + 1)
    (l0 ++ middle ++ h1).map(_.within(bound).registered)
  }

  /** One limb by one limb on four DSP blocks. */
  private def tile(a: Ranged, b: Ranged): Limbs = {
    def split(x: Ranged) = x.value.resize(tileBits).asBits.subdivideIn(2 slices)
    def partial(i: Int, j: Int) = technology.multiply(split(a)(i), i == 1, split(b)(j), j == 1)

    val half = tileBits / 2
    val inner = partial(0, 1).asSInt +^ partial(1, 0).asSInt
    val (bottom, top) = (partial(0, 0), partial(1, 1))
    val upper = (top ## bottom.takeHigh(half)).asSInt + inner
    val bound = (a.magnitude * b.magnitude) >> limbBits
    val low = Ranged((upper.takeLow(limbBits - half) ## bottom.takeLow(half)).asUInt)
    val high = Ranged.fitted(upper.dropLow(limbBits - half).asSInt, -bound, bound)
    Seq(low, high).map(_.registered)
  }
}

object Multiplier {
  private type Limbs = collection.Seq[Ranged]
  private val tileBits = 36

  /** The products of Karatsuba's top level. */
  val turns = 3

  private def halves(x: Limbs) = x.splitAt(x.size / 2)
  private def add(a: Limbs, b: Limbs): Limbs = a.lazyZip(b).map(_ + _)
  private def subtract(a: Limbs, b: Limbs): Limbs = a.lazyZip(b).map(_ - _)

  /** A cycle for the factors' sums, the DSPs', one for the tile and one for each level above it. */
  def latency(limbs: Int): Int = 1 + Technology.latency + 1 + log2Up(limbs)
}
