package sealcore.engine

import sealcore.tech.Replica
import spinal.core._

/** A batch of Bernstein and Yang's division steps on the low limbs of f and g, one step a cycle.
  *
  * Loading g starts it. It leaves the matrix with 2^steps · (f', g') = (u f + v g, q f + r g),
  * which the multiplier then applies to the whole numbers. Delta starts at one half.
  */
case class Divsteps(config: EngineConfig) extends Component {
  import config.{divstepsPerBatch => steps, limbBits}

  val io = new Bundle {
    val reset, loadF, loadG = in Bool ()
    val limb = in SInt (limbBits bits)
    val u, v, q, r = out(Reg(SInt(limbBits bits)))
  }

  val f, g = Reg(SInt(steps bits))
  val zeta = Reg(SInt(12 bits)) // -(delta + 1/2), so delta is positive when this is negative
  val left = Reg(UInt(log2Up(steps + 1) bits)) init 0
  val running = RegNext(io.loadG || left > 1) init False

  private val odd = g.lsb
  private val swap = odd && zeta.msb

  /** Adds the top row to the bottom one if g is odd, or subtracts it when they swap. */
  private def eliminate(bottom: SInt, top: SInt, odd: Bool, swap: Bool) = {
    val term = (top ^ S(swap #* top.getWidth)).andMask(odd)
    ((bottom @@ swap) + (term @@ swap)).dropLow(1).asSInt
  }

  when(running) {
    left := left - 1
    zeta := Mux(swap, ~zeta, zeta) - 1
    f := Mux(swap, g, f)
    g := eliminate(g, f, odd, swap) |>> 1
  }
  when(io.reset)(zeta := -1)
  when(io.loadF)(f := io.limb.resize(steps))
  when(io.loadG) {
    g := io.limb.resize(steps)
    left := steps
  }

  // The matrix follows a cycle behind, which keeps its many bits off the loop through g.
  for (((top, bottom), column) <- Seq(io.u -> io.q, io.v -> io.r).zipWithIndex) {
    val (wasOdd, swapped) = (Replica.of(odd), Replica.of(swap))
    when(Replica.of(running)) {
      top := Mux(swapped, bottom, top) |<< 1
      bottom := eliminate(bottom, top, wasOdd, swapped)
    }
    when(Replica.of(io.loadG)) {
      top := 1 - column
      bottom := column
    }
  }
}

object Divsteps {

  /** Cycles from loading g to the finished matrix. */
  def latency(steps: Int): Int = steps + 2
}
