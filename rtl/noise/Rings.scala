package sealcore.noise

import sealcore.tech.Oscillators
import spinal.core._
import spinal.lib._

/** Raw samples from a noise source, which runs only while `enable` is high. */
case class NoisePort() extends Bundle with IMasterSlave {
  val enable, valid, sample = Bool()

  def asMaster(): Unit = {
    in(enable)
    out(valid, sample)
  }
}

/** Ring oscillators, sampled far enough apart for their jitter to add up, and XORed together. */
class Rings(technology: Oscillators) extends Component {
  val io = master(NoisePort())

  // Rings of unlike lengths are less apt to lock to each other.
  private val lengths = Seq.fill(4)(Seq(3, 5, 7, 9)).flatten
  val phases = BufferCC(lengths.map(technology.ring(io.enable, _)).asBits())
  io.sample := RegNext(phases.xorR)

  val timer = Counter(Rings.cyclesPerSample, io.enable)
  io.valid := RegNext(timer.willOverflow) init False
}

object Rings {
  val cyclesPerSample = 2048
}
