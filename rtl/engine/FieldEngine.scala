package sealcore.engine

import sealcore.tech.Write
import spinal.core._
import spinal.lib._

/** How a kernel ended. */
case class Outcome(config: EngineConfig) extends Bundle {
  val overran = Bool()
  val products = UInt(log2Up(config.kernelCycles) + 1 bits)
}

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
    val last = out(Outcome(config)) // from `done` on
  }

  private val hostClock = clockDomain
  private val finished = Bool()

  // A reset acts only in enabled cycles, so it holds the one in the enabling place.
  val pace = config.interval > 1 generate new ClockingArea(engineClock) {
    val ring = Reg(Bits(config.interval bits)) init 1
    ring := ring.rotateLeft(1)
  }
  private val stepClock =
    Option(pace).fold(engineClock)(p => engineClock.copy(clockEnable = p.ring(0)))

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

  val engine = new ClockingArea(stepClock) {
    // Bad microcode may never end. It is then stopped as by a reset, which wipes the datapath.
    val cycles = Reg(UInt(log2Up(config.kernelCycles) + 1 bits)) init 0
    val stop = RegNext(cycles.msb) init False
    val stoppable = clockDomain.copy(reset = RegNext(clockDomain.isResetActive || stop))
    val sequencer = stoppable(Sequencer(config, hostClock))
    val datapath = stoppable(Datapath(config))
    sequencer.io.load := host.program
    datapath.io.issued << sequencer.io.issued

    val start = host.start.ccToggle(hostClock, stepClock, withOutputBufferedReset = false)
    val clear = PulseCCByToggle(host.clearOutbox, hostClock, stepClock)
    val outbox = new Mailbox(mailboxWords, datapath.io.outbox, clear || start.valid || stop)

    // A kernel starts only once the last one's results are gone.
    val clean = !outbox.clearing && !datapath.io.wiping
    val waiting = RegInit(False).clearWhen(clean).setWhen(start.valid)
    sequencer.io.start.valid := RegNext(waiting && clean) init False
    sequencer.io.start.payload := RegNextWhen(start.payload, start.valid)

    cycles := (cycles + 1).andMask(RegNext(sequencer.io.running, init = False))
    val ended = Flow(Outcome(config))
    val overran = RegInit(False).setWhen(stop).clearWhen(start.valid)
    val products = Reg(cloneOf(ended.products))
    when(RegNext(sequencer.io.issued.valid && sequencer.io.issued.op =/= Op.point)) {
      products := products + 1
    }
    when(waiting)(products := 0)
    ended.valid := sequencer.io.done || (datapath.io.wiping.fall(initAt = False) && overran)
    ended.overran := overran
    ended.products := products

    val nextWord = Reg(UInt(log2Up(mailboxWords) bits))
    when(datapath.io.inboxNext)(nextWord := nextWord + 1)
    when(waiting)(nextWord := 0)
    datapath.io.inboxWord := technology.blockRam(host.inbox.write, hostClock, nextWord, True)

    val outboxRam = Mem(Bits(32 bits), mailboxWords)
    outboxRam.write(outbox.write.address, outbox.write.data, outbox.write.enable)
  }

  io.outboxWord := engine.outboxRam.readSync(io.outboxAddress, clockCrossing = true)
  private val ended = engine.ended.ccToggle(stepClock, hostClock, withOutputBufferedReset = false)
  finished := ended.valid
  io.last := RegNextWhen(ended.payload, ended.valid) init ended.payload.getZero
}
