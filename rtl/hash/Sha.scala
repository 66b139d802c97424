package sealcore.hash

import spinal.core._

/** A hash of FIPS 180-4 with 32-bit words. A state is the words a to h. */
sealed trait Sha {
  def initial: Seq[BigInt]

  /** One for each round. */
  def constants: Seq[BigInt]

  /** The next word of the message schedule, where `w(n)` is the word n rounds before it. */
  def expand(w: Int => UInt): UInt

  /** The state after a round, given the sum of its word and constant, and its number over 20. */
  def round(state: Seq[UInt], input: UInt, quarter: UInt): Seq[UInt]

  protected def choose(x: UInt, y: UInt, z: UInt): UInt = (x & y) | (~x & z)
  protected def majority(x: UInt, y: UInt, z: UInt): UInt = (x & y) | (z & (x | y))

  /** The low 32 bits of 2^scale times the `degree`th root of n. */
  protected def root(n: Int, degree: Int, scale: Int): BigInt = {
    val scaled = BigInt(n) << (degree * scale)
    val whole = (scale + 8 to 0 by -1).foldLeft(BigInt(0)) { (low, bit) =>
      if (low.setBit(bit).pow(degree) <= scaled) low.setBit(bit) else low
    }
    whole & 0xffffffffL
  }
}

object Sha1 extends Sha {
  val initial = Seq("67452301", "efcdab89", "98badcfe", "10325476", "c3d2e1f0", "0", "0", "0")
    .map(BigInt(_, 16))
  val constants = Seq(2, 3, 5, 10).flatMap(n => Seq.fill(20)(root(n, 2, 30)))

  def expand(w: Int => UInt): UInt = (w(3) ^ w(8) ^ w(14) ^ w(16)).rotateLeft(1)

  def round(state: Seq[UInt], input: UInt, quarter: UInt): Seq[UInt] = {
    val Seq(a, b, c, d, e) = state.take(5): @unchecked
    val f = quarter.mux(0 -> choose(b, c, d), 2 -> majority(b, c, d), default -> (b ^ c ^ d))
    Seq(a.rotateLeft(5) + e + input + f, a, b.rotateLeft(30), c, d) ++ state.drop(5)
  }
}

object Sha256 extends Sha {
  private val primes = LazyList.from(2).filter(n => (2 until n).forall(n % _ != 0))
  val initial = primes.take(8).map(root(_, 2, 32)).toList
  val constants = primes.take(64).map(root(_, 3, 32)).toList

  private def rotations(x: UInt, amounts: Int*) = amounts.map(x.rotateRight).reduce(_ ^ _)

  def expand(w: Int => UInt): UInt =
    (rotations(w(2), 17, 19) ^ (w(2) |>> 10)) + w(7) +
      (rotations(w(15), 7, 18) ^ (w(15) |>> 3)) + w(16)

  def round(state: Seq[UInt], input: UInt, quarter: UInt): Seq[UInt] = {
    val Seq(a, b, c, d, e, f, g, h) = state: @unchecked
    val t1 = h + input + rotations(e, 6, 11, 25) + choose(e, f, g)
    val t2 = rotations(a, 2, 13, 22) + majority(a, b, c)
    Seq(t1 + t2, a, b, c, d + t1, e, f, g)
  }
}
