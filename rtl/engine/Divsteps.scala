package sealcore.engine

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
  private def eliminate(bottom: SInt, top: SInt) = {
    val term = (top ^ S(zeta.msb #* top.getWidth)).andMask(odd)
    ((bottom @@ swap) + (term @@ swap)).dropLow(1).asSInt
  }

  when(running) {
    left := left - 1
    zeta := Mux(swap, ~zeta, zeta) - 1
    f := Mux(swap, g, f)
    g := eliminate(g, f) |>> 1
    for ((top, bottom) <- Seq(io.u -> io.q, io.v -> io.r)) {
      top := Mux(swap, bottom, top) |<< 1
      bottom := eliminate(bottom, top)
    }
  }
  when(io.reset)(zeta := -1)
  when(io.loadF)(f := io.limb.resize(steps))
  when(io.loadG) {
    g := io.limb.resize(steps)
    left := steps
    Seq(io.u, io.r).foreach(_ := 1)
    Seq(io.v, io.q).foreach(_ := 0)
  }
}
