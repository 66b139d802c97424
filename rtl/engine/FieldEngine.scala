package sealcore.engine

import sealcore.tech.Write
import spinal.core._
import spinal.lib._

/** The field engine, seen from the host's clock domain. It runs on `engineClock`.
  *
  * Data crosses in dual-clock RAMs that only one side uses at a time, and events in toggles. The
  * host reaches no register: it sees only what a kernel puts in the outbox.
  */
case class FieldEngine(config: EngineConfig, engineClock: ClockDomain) extends Component {
  import config.{mailboxWords, technology}
  private val halves = Instruction().getBitsWidth / 32

  val io = new Bundle {
    val program = in(Write(Instruction.addressBits + log2Up(halves), 32))
    val inbox = slave Flow (Bits(32 bits))
    val start = slave Flow (UInt(Instruction.addressBits bits))
    val outboxAddress = in UInt (log2Up(mailboxWords) bits)
    val outboxWord = out Bits (32 bits) // a cycle after its address
    val clearOutbox = in Bool ()
    val busy, done = out Bool ()
  }

  private val hostClock = clockDomain
  private val finished = Bool()

  val host = new Area {
    val running = RegInit(False)
    val inbox = new Mailbox(mailboxWords, io.inbox.throwWhen(running), finished)
    io.busy := running || inbox.clearing
    io.done := io.busy.fall(initAt = True) && RegNextWhen(True, finished, init = False)

    val start = io.start.throwWhen(io.busy)
    running.setWhen(start.valid).clearWhen(finished)

    val program = Vec.tabulate(halves) { half =>
      val write = Reg(Write(Instruction.addressBits, 32))
      write.enable := io.program.enable && !running && io.program.address(
        0,
        log2Up(halves) bits
      ) === half
      write.address := io.program.address.dropLow(log2Up(halves)).asUInt
      write.data := io.program.data
      write
    }
    val clearOutbox = io.clearOutbox && !running
  }

  val engine = new ClockingArea(engineClock) {
    val sequencer = Sequencer(config, hostClock)
    val datapath = Datapath(config)
    sequencer.io.load := host.program
    datapath.io.issued << sequencer.io.issued

    val start = host.start.ccToggle(hostClock, engineClock, withOutputBufferedReset = false)
    val clear = PulseCCByToggle(host.clearOutbox, hostClock, engineClock)
    val outbox = new Mailbox(mailboxWords, datapath.io.outbox, clear || start.valid)

    // A kernel starts only once the last one's results are gone.
    val waiting = RegInit(False).clearWhen(!outbox.clearing).setWhen(start.valid)
    sequencer.io.start.valid := RegNext(waiting && !outbox.clearing) init False
    sequencer.io.start.payload := RegNextWhen(start.payload, start.valid)

    val nextWord = Reg(UInt(log2Up(mailboxWords) bits))
    when(datapath.io.inboxNext)(nextWord := nextWord + 1)
    when(waiting)(nextWord := 0)
    datapath.io.inboxWord := technology.blockRam(host.inbox.write, hostClock, nextWord, True)

    val outboxRam = Mem(Bits(32 bits), mailboxWords)
    outboxRam.write(outbox.write.address, outbox.write.data, outbox.write.enable)
  }

  io.outboxWord := engine.outboxRam.readSync(io.outboxAddress, clockCrossing = true)
  finished := PulseCCByToggle(engine.sequencer.io.done, engineClock, hostClock)
}
