package sealcore.engine

import sealcore.tech.Technology
import spinal.core._

/** Multiplies two numbers limb by limb, one pair a cycle, with Karatsuba's method.
  *
  * No carry passes between limbs: the product's limbs overlap, and `Normalizer` resolves them.
  */
case class Multiplier(config: EngineConfig) extends Component {
  import Multiplier._
  import config.{limbBits, limbs, technology}

  val x, y = in Vec (SInt(limbBits + 1 bits), limbs)
  private val result = multiply(x.map(Ranged(_)), y.map(Ranged(_)))
  val product = out Vec (result.limbs.map(limb => SInt(limb.width bits)))
  product := Vec(result.limbs.map(_.value))

  /** No limb of a product is larger. */
  val limbBound: BigInt = result.limbs.map(_.magnitude).max

  private def multiply(a: Limbs, b: Limbs): Product = {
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
    val high = multiply(a1, b1)

    val ((l0, l1), (h0, h1)) = (halves(low.limbs), halves(high.limbs))
    val middle = if (others.size == 1) {
      val (m0, m1) = halves(others.head.limbs)
      val shared = subtract(l1, h0)
      add(subtract(m0, l0), shared) ++ subtract(subtract(m1, h1), shared)
    } else add(others.map(_.limbs).reduce(add), l1 ++ h0)

    // A limb is the high part of one true coefficient, plus or minus each tile's low part.
    val tiles = (low +: high +: others).map(_.tiles).sum
    val coefficient = a.map(_.magnitude).max * b.map(_.magnitude).max * n
    val bound = (coefficient >> limbBits) + tiles * ((BigInt(1) << limbBits) + 1)
    Product((l0 ++ middle ++ h1).map(_.within(bound).registered), tiles)
  }

  /** One limb by one limb on four DSP blocks. */
  private def tile(a: Ranged, b: Ranged): Product = {
    def split(x: Ranged) = x.value.resize(tileBits).asBits.subdivideIn(2 slices)
    def partial(i: Int, j: Int) = technology.multiply(split(a)(i), i == 1, split(b)(j), j == 1)

    val half = tileBits / 2
    val inner = partial(0, 1).asSInt +^ partial(1, 0).asSInt
    val (bottom, top) = (partial(0, 0), partial(1, 1))
    val upper = (top ## bottom.takeHigh(half)).asSInt + inner
    val bound = (a.magnitude * b.magnitude) >> limbBits
    val low = Ranged((upper.takeLow(limbBits - half) ## bottom.takeLow(half)).asUInt)
    val high = Ranged.fitted(upper.dropLow(limbBits - half).asSInt, -bound, bound)
    Product(Seq(low, high).map(_.registered), tiles = 1)
  }
}

object Multiplier {
  private type Limbs = collection.Seq[Ranged]
  private case class Product(limbs: Limbs, tiles: Int)
  private val tileBits = 36

  private def halves(x: Limbs) = x.splitAt(x.size / 2)
  private def add(a: Limbs, b: Limbs): Limbs = a.lazyZip(b).map(_ + _)
  private def subtract(a: Limbs, b: Limbs): Limbs = a.lazyZip(b).map(_ - _)

  /** A cycle for the factors' sums, the DSPs', one for the tile and one for each level above it. */
  def latency(limbs: Int): Int = 1 + Technology.latency + 1 + log2Up(limbs)
}
