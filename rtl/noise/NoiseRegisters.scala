package sealcore.noise

import sealcore.bus.RegisterMap
import spinal.core._
import spinal.lib._

/** A noise source on the register map. Samples show only while the health tests pass. */
class NoiseRegisters(registers: RegisterMap, source: NoisePort) extends Area {
  registers.constant("NOISE_SAMPLES_PER_BIT", HealthTests.samplesPerBit)
  registers.constant("NOISE_WINDOW", HealthTests.window)
  registers.constant("NOISE_SAMPLE_CYCLES", Rings.cyclesPerSample)

  private val control = registers.register("NOISE_CONTROL", "Starts and stops the noise source.")
  private val status = registers.register("NOISE_STATUS", "The noise source's health.")
  private val data = registers.register("NOISE", "Takes 32 samples, the first on top; 0 if none.")

  val run = control.write(Bool(), "RUN", "0 also wipes the samples and the health tests")
  val running = RegNextWhen(run, control.written) init False
  source.enable := running

  val unit = new ResetArea(!running, cumulative = true) {
    val samples = Flow(Bool())
    samples.valid := RegNext(source.valid) init False
    samples.payload := RegNext(source.sample) init False
    val tests = new HealthTests(samples)

    // A one goes ahead of the samples. Those that find the word full are tested, then dropped.
    val word = Reg(Bits(33 bits)) init 1
    val ready = word.msb && tests.passing
    when(samples.valid && tests.passing && !word.msb)(word := word.dropHigh(1) ## samples.payload)
    when(data.taken && ready)(word := 1)

    data.read(word.dropHigh(1).andMask(ready), "", "")
    status.read(ready, "READY", "NOISE holds samples")
    status.read(tests.repetition.failed, "STUCK", "the repetition count test has failed")
    status.read(tests.proportion.failed, "BIASED", "the adaptive proportion test has failed")
  }
}
