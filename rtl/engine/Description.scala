package sealcore.engine

import spinal.core._
import spinal.core.internals.Misc

/** What the kernel compiler and the instruction-set model need to know, as JSON. */
object Description {

  /** Call it while a component is being elaborated. */
  def of(config: EngineConfig): String = {
    import config._

    def record(fields: (String, Any)*) =
      fields.map { case (name, value) => s""""$name": $value""" }.mkString("{", ", ", "}")
    def layout(bundle: Bundle) =
      record(bundle.elements.map { case (name, field) => name -> field.getBitsWidth }.toSeq: _*)
    def names(codes: SpinalEnum) = {
      Misc.reflect(
        codes,
        { case (name, code: SpinalEnumElement[_]) => code.setName(name); case _ => }
      )
      codes.elements.map(_.getName()).mkString("[\"", "\", \"", "\"]")
    }

    record(
      "limbs" -> limbs,
      "limb_bits" -> limbBits,
      "digit_bits" -> Port.digitBits,
      "divsteps" -> divstepsPerBatch,
      "weight_limit" -> weightLimit,
      "program_words" -> (1 << Instruction.addressBits),
      "mailbox_words" -> mailboxWords,
      "kernel_cycles" -> kernelCycles,
      "stack_depth" -> stackDepth,
      "latency" -> record(
        "register" -> (wordAt + 1 - addressesAt),
        "accumulator" -> Accumulators.latency,
        "digit" -> (sentAt + 1 - decodedAt),
        "divsteps" -> (sentAt + Divsteps.latency(divstepsPerBatch) - receivedAt),
        "jump" -> Sequencer.jumpLatency
      ),
      "layouts" -> record(
        "instruction" -> layout(Instruction()),
        "index" -> layout(Index()),
        "port" -> layout(Port())
      ),
      "ops" -> names(Op),
      "sinks" -> names(Sink),
      "sources" -> names(Source)
    )
  }
}
