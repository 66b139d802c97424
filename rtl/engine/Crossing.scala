package sealcore.engine

import spinal.core._
import spinal.lib._

/** Starts, ends and wipes the engine from the host's clock domain, at any ratio of the clocks.
  *
  * Events cross in toggles. Every wipe is a reset of the engine, whoever asks for it, and both
  * sides hold their toggles in reset until it is over. The owner drives all that is not assigned.
  */
class Crossing(engineClock: ClockDomain, interval: Int, kernelCycles: Int) extends Area {
  private val hostClock = ClockDomain.current
  private val engineReset = engineClock(Reg(Bool()))
  private val resetClock = engineClock.copy(reset = engineReset)

  // A reset acts only in enabled cycles, so it holds the one in the enabling place.
  val pace = interval > 1 generate new ClockingArea(resetClock) {
    val ring = Reg(Bits(interval bits)) init 1
    ring := ring.rotateLeft(1)
  }
  val stepClock: ClockDomain =
    Option(pace).fold(resetClock)(p => resetClock.copy(clockEnable = p.ring(0)))

  val waking = stepClock(RegInit(True)) // the engine has been reset, and is not yet clean
  val products = HardType(UInt(log2Up(kernelCycles) + 1 bits))

  val host = new Area {
    val start = Flow(UInt(Instruction.addressBits bits))
    val release, wipe, program, inboxClearing = Bool()

    val sawWaking = BufferCC(waking, init = False)
    val resetting = RegInit(True)
    val down = resetting || sawWaking
    resetting clearWhen sawWaking setWhen (wipe && !down)
    val toggles = hostClock.copy(reset = hostClock.isResetActive || down)

    val ended = Flow(products)
    val ending = ended.valid || wipe || down
    val running = RegInit(False)
    val busy = running || inboxClearing // which lasts from `ending` on
    val starting = start.throwWhen(busy)
    running setWhen starting.valid clearWhen ending

    val owed = RegInit(False)
    val done = owed && !busy
    owed clearWhen done setWhen starting.valid clearWhen wipe

    // Two toggles in quick succession would cancel, so only a kernel's first release crosses.
    val held = RegInit(False) clearWhen (release || starting.valid) setWhen ended.valid
    val releasing = release && held

    val programming = program && !owed
    val blank = RegInit(True) clearWhen programming
    val overran = RegInit(False) clearWhen programming
    overran setWhen (sawWaking.rise(initAt = False) && !resetting)
  }

  val engine = new ClockingArea(stepClock) {
    val clean, running, done = Bool()
    val ended = Flow(products)
    val toggles = stepClock.copy(reset = waking)
    waking clearWhen clean

    val start = host.starting.ccToggle(host.toggles, toggles, withOutputBufferedReset = false)
    private val release =
      new PulseCCByToggle(host.toggles, toggles, withOutputBufferedReset = false)
    release.io.pulseIn := host.releasing
    val clearOutbox = release.io.pulseOut || start.valid

    // A kernel starts only once the last one's results are gone.
    val waiting = toggles(RegInit(False)) clearWhen clean setWhen start.valid
    val launch = Flow(start.payloadType)
    launch.valid := RegNext(waiting && clean) init False
    launch.payload := RegNextWhen(start.payload, start.valid)

    // Bad microcode may never end. A kernel that ends in its very last cycle is stopped, not done.
    val counting = RegNext(running) init False
    val cycles = Reg(products) init 0
    cycles := (cycles + 1).andMask(counting)
    val stop = cycles.msb && counting
    ended.valid := done && !cycles.msb
  }

  host.ended << engine.ended.ccToggle(engine.toggles, host.toggles, withOutputBufferedReset = false)
  engineReset := engineClock.isResetActive || engine.stop || engineClock(BufferCC(host.resetting))
}
