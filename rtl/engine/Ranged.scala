package sealcore.engine

import spinal.core._

/** A signal with bounds known at elaboration, so that no adder is wider than it has to be. */
case class Ranged(value: SInt, min: BigInt, max: BigInt) {
  def width: Int = Ranged.width(min, max)
  def magnitude: BigInt = min.abs max max.abs

  def +(that: Ranged): Ranged = combine(that, min + that.min, max + that.max)(_ + _)
  def -(that: Ranged): Ranged = combine(that, min - that.max, max - that.min)(_ - _)

  /** Applies a bound that holds because terms cancel, which ranges alone cannot see. */
  def within(bound: BigInt): Ranged = Ranged.fitted(value, min max -bound, max min bound)

  def unless(off: Bool): Ranged = Ranged(Mux(off, value.getZero, value), min min 0, max max 0)

  def registered: Ranged = copy(value = RegNext(value))

  private def combine(that: Ranged, min: BigInt, max: BigInt)(op: (SInt, SInt) => SInt) = {
    val width = Ranged.width(min, max)
    Ranged(op(value.resize(width), that.value.resize(width)), min, max)
  }
}

object Ranged {
  def apply(value: SInt): Ranged = Ranged(value, value.minValue, value.maxValue)
  def apply(value: UInt): Ranged = Ranged(value.intoSInt, 0, value.maxValue)

  def fitted(value: SInt, min: BigInt, max: BigInt): Ranged =
    Ranged(value.resize(width(min, max)), min, max)

  private def width(min: BigInt, max: BigInt) = (min.bitLength max max.bitLength) + 1
}
