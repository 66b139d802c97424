package sealcore.hash

import spinal.core._

/** Keccak-f[1600] of FIPS 202 on eight slices: a byte of each lane, where lane x + 5y is (x, y). */
object Keccak {

  /** Each use builds its own expression. Synthesis merges them, and a simulator can skip them while
    * their register is not enabled, as it could not skip a shared wire.
    */
  type Lanes = Int => Bits

  val lanes = 25
  val rounds = 24
  val stateSize = 8 * lanes

  /** Where pi takes a lane. */
  private def moved(lane: Int) = lane / 5 + 5 * ((2 * lane + 3 * (lane / 5)) % 5)

  /** How far rho rotates each lane. */
  val rotations: Seq[Int] = {
    val walk = Seq.iterate(1, lanes - 1)(moved)
    (0 until lanes).map(walk.indexOf(_) + 1).map(t => t * (t + 1) / 2 % 64)
  }

  /** Iota's, one for each round. */
  val constants: Seq[BigInt] =
    Seq
      .iterate(1, 7 * rounds)(r => (r << 1) ^ (r >> 7) * 0x171)
      .grouped(7)
      .map(_.zipWithIndex.map { case (r, j) => BigInt(r & 1) << ((1 << j) - 1) }.sum)
      .toSeq

  /** The part of rho that is not whole bytes, given the bytes that come before these. */
  def rho(bytes: Lanes, before: Lanes): Lanes = lane => {
    val by = rotations(lane) % 8
    bytes(lane).takeLow(8 - by) ## before(lane).takeHigh(by)
  }

  def pi(bytes: Lanes): Lanes = (0 until lanes).sortBy(moved).andThen(bytes)

  def chi(bytes: Lanes): Lanes = lane => {
    def right(n: Int) = bytes(lane / 5 * 5 + (lane + n) % 5)
    right(0) ^ (~right(1) & right(2))
  }

  def iota(bytes: Lanes, constant: Bits): Lanes =
    lane => if (lane == 0) bytes(lane) ^ constant else bytes(lane)

  def column(x: Int): Range = x % 5 until lanes by 5

  private def parity(bytes: Lanes, x: Int) = column(x).map(bytes).reduce(_ ^ _)

  /** What theta adds to the lanes at `x`, given the parities of the slice before these. */
  def theta(bytes: Lanes, before: Seq[Bool], x: Int): Bits =
    parity(bytes, x + 4) ^ (parity(bytes, x + 1).takeLow(7) ## before((x + 1) % 5))
}
