package sealcore.noise

import spinal.core._
import spinal.lib._

/** The two continuous tests of SP 800-90B, section 4.4, on one-bit samples. A failure lasts until
  * reset. The first window is the start-up test.
  */
class HealthTests(samples: Flow[Bool]) extends Area {
  import HealthTests._

  /** Counts the samples that equal the one at which it last restarted. */
  class Tally(cutoff: Int) extends Area {
    val restart = Bool()
    val reference = RegInit(False)
    val count = Reg(UInt(log2Up(cutoff) bits)) init 0
    val failed = RegInit(False)
    when(samples.valid && restart) {
      reference := samples.payload
      count := 1
    } elsewhen (samples.valid && samples.payload === reference) {
      count := count + 1
      failed setWhen (count === cutoff - 1)
    }
  }

  val repetition = new Tally(repetitionCutoff)
  repetition.restart := samples.payload =/= repetition.reference

  val position = Counter(window, samples.valid)
  val proportion = new Tally(proportionCutoff)
  proportion.restart := position.value === 0

  val started = RegInit(False) setWhen position.willOverflow
  val passing = started && !repetition.failed && !proportion.failed
}

object HealthTests {

  /** The claim: this many samples hold at least one bit of min-entropy. */
  val samplesPerBit = 4

  /** A source that just meets the claim fails a test with a chance of 2^-falseAlarmBits. */
  val falseAlarmBits = 20
  val window = 1024

  val repetitionCutoff: Int = 1 + falseAlarmBits * samplesPerBit

  /** The least count that the likeliest value reaches no more often than a false alarm may. */
  val proportionCutoff: Int = {
    val p = Math.pow(2, -1.0 / samplesPerBit)
    val counts = window to 1 by -1
    val chances = counts.scanLeft(Math.pow(p, window)) { (chance, count) =>
      chance * count / (window - count + 1) * (1 - p) / p
    }
    val tails = chances.scanLeft(0.0)(_ + _).tail
    counts.zip(tails).takeWhile(_._2 <= Math.pow(2, -falseAlarmBits)).last._1
  }
}
