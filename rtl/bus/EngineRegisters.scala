package sealcore.bus

import sealcore.engine.{Description, EngineConfig, FieldEngine}
import spinal.core._
import spinal.lib._

/** The field engine on the register map. */
class EngineRegisters(registers: RegisterMap, config: EngineConfig, engineClock: ClockDomain)
    extends Area {
  val core = FieldEngine(config, engineClock)
  val description: String = Description.of(core)

  private val status = registers.register("ENGINE_STATUS", "Whether a kernel has finished.")
  status.done(core.io.done)
  status.read(core.io.busy, "BUSY", "writes to the engine are ignored")
  status.read(core.io.last.overran, "OVERRAN", "the last kernel never ended: all was wiped")

  private val order = registers.register("ENGINE_ORDER", "The byte order of the mailboxes' words.")
  private val littleEndian =
    RegNextWhen(order.write(Bool(), "LITTLE", "little-endian, not big"), order.written) init False
  private def ordered(word: Bits) = Mux(littleEndian, word, EndiannessSwap(word))

  private val inbox =
    registers.register("ENGINE_INBOX", "Appends a word to the next kernel's input.")
  core.io.inbox.valid := inbox.written
  core.io.inbox.payload := ordered(inbox.write(Bits(32 bits), "", ""))

  private val start = registers.register("ENGINE_START", "Runs a kernel, then wipes the inbox.")
  core.io.start.valid := start.written
  start.write(core.io.start.payload, "ENTRY", "the address of its first instruction")

  core.io.clearOutbox := registers.register("ENGINE_RELEASE", "A write wipes the outbox.").written

  private val program = registers.writeWindow(
    "ENGINE_PROGRAM",
    "Microcode, the low half of each instruction first.",
    offset = 0x10000,
    words = 1 << core.io.program.addressBits
  )
  core.io.program.enable := program.valid
  core.io.program.address := program.address
  core.io.program.data := program.data

  registers.readWindow("ENGINE_OUTBOX", "The last kernel's output.", 0x20000, config.mailboxWords) {
    address =>
      core.io.outboxAddress := address
      ordered(core.io.outboxWord)
  }

  private val products = Reg(UInt(32 bits)) init 0
  when(core.io.done)(products := products + core.io.last.products)
  registers
    .register("COUNT_PRODUCTS", "The engine's cycles in which its multiplier took a term.")
    .read(products, "", "")

  registers.constant("ENGINE_KERNEL_CYCLES", config.kernelCycles)

  // Microcode is scheduled for one pipeline, so the map's ID covers that too.
  registers.constant("ENGINE_ID", Integer.toUnsignedLong(description.hashCode))
}
