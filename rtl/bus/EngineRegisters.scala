package sealcore.bus

import sealcore.engine.{Description, FieldEngine, Instruction}
import sealcore.{Config, Core}
import spinal.core._
import spinal.lib._

/** The field engine on the register map. Where it is left out, each start fails at once. */
class EngineRegisters(registers: RegisterMap, config: Config, engineClock: ClockDomain)
    extends Area {
  val core = Option.when(config.cores(Core.engine))(FieldEngine(config.engine, engineClock))
  val description: String = Description.of(config.engine)

  private val status = registers.register("ENGINE_STATUS", "Whether a kernel has finished.")
  private val order = registers.register("ENGINE_ORDER", "The byte order of the mailboxes' words.")
  private val inbox =
    registers.register("ENGINE_INBOX", "Appends a word to the next kernel's input.")
  private val start = registers.register("ENGINE_START", "Runs a kernel, then wipes the inbox.")
  private val release = registers.register("ENGINE_RELEASE", "A write wipes the outbox.")

  private val untilLoaded = "and no microcode has been written since"
  val busy = core.fold(False)(_.io.busy)
  status.done(core.fold(start.written)(_.io.done))
  status.read(busy, "BUSY", "writes to the engine are ignored")
  status.read(core.fold(False)(_.io.overran), "OVERRAN", s"it was stopped and wiped, $untilLoaded")
  status.read(core.fold(False)(_.io.blank), "BLANK", s"it was reset, $untilLoaded")
  status.read(Bool(core.isEmpty), "MISSING", "there is no engine")

  private val littleEndian =
    RegNextWhen(order.write(Bool(), "LITTLE", "little-endian, not big"), order.written) init False
  private def ordered(word: Bits) = Mux(littleEndian, word, EndiannessSwap(word))

  private val input = ordered(inbox.write(Bits(32 bits), "", ""))
  private val entry =
    start.write(UInt(Instruction.addressBits bits), "ENTRY", "the address of its first instruction")

  private val program = registers.writeWindow(
    "ENGINE_PROGRAM",
    "Microcode, the low half of each instruction first.",
    offset = 0x10000,
    words = Instruction().getBitsWidth / 32 << Instruction.addressBits
  )

  registers.readWindow(
    "ENGINE_OUTBOX",
    "The last kernel's output.",
    offset = 0x20000,
    words = config.engine.mailboxWords
  ) { address =>
    core.foreach(_.io.outboxAddress := address)
    core.fold(B(0, 32 bits))(engine => ordered(engine.io.outboxWord))
  }

  private val products = Reg(UInt(32 bits)) init 0
  products.allowUnsetRegToAvoidLatch()
  registers
    .register("COUNT_PRODUCTS", "The engine's cycles in which its multiplier took a term.")
    .read(products, "", "")

  private val wipe = registers.register("ENGINE_WIPE", "A write stops it, and wipes all but code.")

  for (io <- core.map(_.io)) {
    io.inbox.valid := inbox.written
    io.inbox.payload := input
    io.start.valid := start.written
    io.start.payload := entry
    io.clearOutbox := release.written
    io.wipe := wipe.written
    io.program.enable := program.valid
    io.program.address := program.address
    io.program.data := program.data
    when(io.done)(products := products + io.products)
  }

  registers.constant("ENGINE_KERNEL_CYCLES", config.engine.kernelCycles)

  // Microcode is scheduled for one pipeline, so the map's ID covers that too.
  registers.constant("ENGINE_ID", Integer.toUnsignedLong(description.hashCode))
}
