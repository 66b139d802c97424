package sealcore.engine

import sealcore.tech.Write
import spinal.core._
import spinal.lib._

/** The field engine, seen from the host's clock domain. It runs on `engineClock`.
  *
  * Data crosses in dual-clock RAMs that only one side uses at a time. The host reaches no register:
  * it sees only what a kernel puts in the outbox.
  */
case class FieldEngine(config: EngineConfig, engineClock: ClockDomain) extends Component {
  import config.{mailboxWords, technology}
  private val halves = Instruction().getBitsWidth / 32
  private val hostClock = clockDomain

  val crossing = new Crossing(engineClock, config.interval, config.kernelCycles)

  val io = new Bundle {
    val program = in(Write(Instruction.addressBits + log2Up(halves), 32))
    val inbox = slave Flow (Bits(32 bits))
    val start = slave Flow (UInt(Instruction.addressBits bits))
    val outboxAddress = in UInt (log2Up(mailboxWords) bits)
    val outboxWord = out Bits (32 bits) // a cycle after its address
    val clearOutbox, wipe = in Bool ()
    val busy, done, overran, blank = out Bool ()
    val products = out(crossing.products()) // of the last kernel, from `done` on
  }

  val host = new Area {
    import crossing.host._
    val inbox = new Mailbox(mailboxWords, io.inbox.throwWhen(running), ending)
    inboxClearing := inbox.clearing
    start << io.start
    release := io.clearOutbox
    wipe := io.wipe
    crossing.host.program := io.program.enable
    io.busy := busy
    io.done := done
    io.overran := overran
    io.blank := blank
    io.products := toggles(RegNextWhen(ended.payload, ended.valid) init 0)

    val program = Vec.tabulate(halves) { half =>
      val write = Reg(Write(Instruction.addressBits, 32))
      write.enable := programming && io.program.address.resize(log2Up(halves)) === half
      write.address := io.program.address.dropLow(log2Up(halves)).asUInt
      write.data := io.program.data
      write
    }
  }

  val engine = new ClockingArea(crossing.stepClock) {
    import crossing.engine._
    val sequencer = Sequencer(config, hostClock)
    val datapath = Datapath(config)
    val outbox = new Mailbox(mailboxWords, datapath.io.outbox, clearOutbox)
    sequencer.io.load := host.program
    sequencer.io.start << launch
    datapath.io.issued << sequencer.io.issued
    running := sequencer.io.running
    done := sequencer.io.done
    clean := !outbox.clearing && !datapath.io.wiping

    val products = Reg(crossing.products)
    when(RegNext(sequencer.io.issued.valid && sequencer.io.issued.op =/= Op.point)) {
      products := products + 1
    }
    when(waiting)(products := 0)
    ended.payload := products

    val nextWord = Reg(UInt(log2Up(mailboxWords) bits))
    when(datapath.io.inboxNext)(nextWord := nextWord + 1)
    when(waiting)(nextWord := 0)
    datapath.io.inboxWord := technology.blockRam(host.inbox.write, hostClock, nextWord, True)

    val outboxRam = Mem(Bits(32 bits), mailboxWords)
    outboxRam.write(outbox.write.address, outbox.write.data, outbox.write.enable)
  }

  io.outboxWord := engine.outboxRam.readSync(io.outboxAddress, clockCrossing = true)
}
