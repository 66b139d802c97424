package sealcore.engine

import sealcore.tech.{Portable, Technology}

/** The engine's sizes and pipeline. The compiler reads them from `Description`.
  *
  * A word is `limbs` signed digits of `limbBits` bits, so that no carry chain is much longer than
  * one limb.
  *
  * The engine steps once in `interval` cycles of its clock. All that is counted in cycles, here and
  * in the microcode, is counted in those steps, so every interval runs the same microcode.
  */
case class EngineConfig(technology: Technology = Portable, interval: Int = 1) {
  require(
    interval == 1 || interval == Multiplier.turns,
    s"The engine's interval must be 1 or ${Multiplier.turns}, not $interval."
  )

  val limbs = 8
  val limbBits = 33

  /** An accumulator's limbs hold their carries in these bits until the sum is emitted. */
  val guardBits = 12

  /** The most that the weights of one sum may add up to. */
  val weightLimit = 56
  val stackDepth = 8
  val mailboxWords = 512

  /** A kernel is stopped after this many cycles. */
  val kernelCycles: Int = 1 << 19

  /** The most that fit a limb: the entries of a batch's matrix reach 2^divstepsPerBatch. */
  val divstepsPerBatch: Int = limbBits - 2

  // The cycle, counted from an instruction's issue, in which each value is in its register.
  // The word has none: it goes straight into the register file.
  val decodedAt = 1
  val addressesAt = 4
  val operandsAt: Int = addressesAt + Technology.latency
  val factorsAt: Int = operandsAt + 1
  val productAt: Int = factorsAt + Multiplier.latency(limbs)
  val sumAt: Int = productAt + 1
  val wordAt: Int = sumAt + Normalizer.latency
  val receivedAt: Int = wordAt - 2
  val sentAt: Int = wordAt + 1
}

object EngineConfig {

  /** 40 DSP blocks in place of 112, at a third of the speed. */
  val compact: EngineConfig = EngineConfig(interval = Multiplier.turns)
}
