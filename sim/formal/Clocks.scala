package sealcore.formal

import sealcore.engine.{Crossing, Mailbox}
import spinal.core._
import spinal.lib._

/** The clock crossing between two clocks whose edges come in any order, with either reset at any
  * time, any writes from the host, and a kernel that ends at any time or never.
  *
  * The wipes are made short. All that is kept of their 512 cycles and more is that the other side's
  * clock has `edges` edges meanwhile.
  */
class Clocks(interval: Int) extends Proof {
  private val edges = 4
  private val hostClock = ClockDomain.current
  val engineClock = ClockDomain.external("engine")
  steps.setSyncWith(engineClock)
  val crossing = new Crossing(engineClock, interval, kernelCycles = 4)
  import crossing.{engine, host}

  private def rises(domain: ClockDomain) = domain.readClockWire
  private def at(domain: ClockDomain)(signal: Bool) = rises(domain) && signal
  private def stepping(signal: Bool) =
    at(engineClock)(signal && crossing.stepClock.isClockEnableActive)
  private def ticked(domain: ClockDomain, since: Bool) = steps {
    val count = Reg(UInt(3 bits)) init 0
    count := (count + U(rises(domain) && count =/= edges)).andMask(!since)
    count === edges
  }

  // At power-up both resets last for some edges of both clocks.
  private val hostReset = hostClock.isResetActive
  val judged = ticked(hostClock, False) && ticked(engineClock, False)
  assuming(judged || (hostReset && engineClock.isResetActive))

  val entry, ends = in(Bool())
  for (request <- Seq(host.start.valid, host.release, host.wipe, host.program))
    request := in(Bool())
  host.start.payload := U(entry).resized
  private val nothing = Flow(Bits(1 bits)).setIdle()
  val inbox = new Mailbox(2, nothing, host.ending)
  val inboxWiped = RegInit(False) setWhen ticked(engineClock, at(hostClock)(hostReset))
  host.inboxClearing := inbox.clearing || !inboxWiped

  val engineReset = stepping(crossing.stepClock.isResetActive)
  val kernel = new ClockingArea(crossing.stepClock) {
    val outbox = new Mailbox(2, nothing, engine.clearOutbox)
    val wiped = RegInit(False) setWhen ticked(hostClock, engineReset)
    val running = RegInit(False) clearWhen ends setWhen engine.launch.valid
    engine.clean := !outbox.clearing && wiped
    engine.running := running
    engine.done := RegNext(running && ends) init False
    engine.ended.payload := RegNextWhen(engine.launch.payload, engine.launch.valid).resized
  }

  val result = RegNextWhen(host.ended.payload, host.ended.valid)
  val asked = RegNextWhen(host.start.payload, host.starting.valid)

  val watch = new ClockingArea(steps) {
    val started = at(hostClock)(host.starting.valid && !host.wipe && !hostReset)
    val wiped = at(hostClock)(host.wipe || hostReset)
    val (launched, ended) = (stepping(engine.launch.valid), stepping(engine.done))
    val launches = Reg(UInt(2 bits)) init 0
    launches := (launches +| U(launched)).andMask(!started)
    val hasEnded = RegInit(False) setWhen ended clearWhen (started || launched)
    val dirty = RegInit(False) setWhen launched clearWhen engineReset
    val wipeDue = RegInit(False) setWhen wiped clearWhen started

    // A round is over when each clock has had an edge.
    val hostRose, engineRose = RegInit(False)
    val round = (hostRose || rises(hostClock)) && (engineRose || rises(engineClock))
    hostRose setWhen rises(hostClock) clearWhen round
    engineRose setWhen rises(engineClock) clearWhen round
    val disturbed = started || wiped || at(engineClock)(engineClock.isResetActive)
    def rounds(waiting: Bool) = {
      val count = Reg(UInt(6 bits)) init 0
      count := (count +| U(round)).andMask(waiting && !disturbed)
      count
    }
    val (wiping, working) = (rounds(host.down), rounds(host.running))
  }

  val succeeds = host.done && !host.overran
  always("done_means_one_whole_kernel", implies(succeeds, watch.launches === 1 && watch.hasEnded))
  always("payloads_cross_intact", implies(succeeds, result === asked))
  always("a_free_host_has_the_rams", implies(!host.busy, !kernel.running && !engine.waiting))
  always("a_wipe_is_over_when_busy_falls", implies(watch.wipeDue && !host.busy, !watch.dirty))
  always("a_wipe_ends", watch.wiping < 16 + 8 * interval)
  always("a_kernel_ends", watch.working < 8 + 16 * interval)
  sometimes("a_result", succeeds && result === 1)
  sometimes("an_overrun", host.done && host.overran && watch.launches === 1)
  sometimes("a_wiped_kernel", watch.wiped && kernel.running)
}
