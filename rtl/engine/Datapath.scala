package sealcore.engine

import sealcore.Scrub
import sealcore.tech.Technology
import spinal.core._
import spinal.lib._

/** The pipeline from issue to write-back. It never stalls: the compiler keeps hazards out. */
case class Datapath(config: EngineConfig) extends Component {
  import config._

  val io = new Bundle {
    val issued = slave Flow (Instruction())
    val inboxNext = out Bool ()
    val inboxWord = in Bits (32 bits) // `Technology.latency` cycles after `inboxNext`
    val outbox = master Flow (Bits(32 bits))
    val wiping = out Bool ()
  }

  /** An idle cycle is `point` by zero. It reads register 0, so no secret lingers in the pipeline. */
  private def orIdle(valid: Bool, instruction: Instruction) =
    instruction.asBits.andMask(valid).as(Instruction())

  private def step(instruction: Instruction) = {
    val next = RegNext(instruction)
    next.op.init(Op.point)
    next
  }

  // After a reset, idle cycles write their zero to every register, accumulator and digit.
  val scrub = new Scrub(1 << Instruction().dest.getWidth)
  private val scrubbing = History(scrub.active, sentAt + 1, init = True)
  io.wiping := scrubbing.last

  val digits = Mem(UInt(Port.digitBits bits), 1 << Port().digit.getWidth)

  val addressing = new Area {
    val decoded = step(orIdle(io.issued.valid, io.issued.payload))
    when(scrub.active) {
      decoded.dest := scrub.row
      decoded.to := scrub.row.resized
    }
    val pointer = Reg(cloneOf(decoded.a)) init 0
    when(decoded.op === Op.point) {
      pointer := pointer.andMask(!decoded.negate) + decoded.a
    }

    private val index = decoded.index.asBits.andMask(decoded.indexed).as(Index())
    val offset = step(decoded)
    offset.a.removeAssignments() := decoded.a + pointer.andMask(index.pointerToA)
    offset.b.removeAssignments() := decoded.b.andMask(!decoded.indexed)
    offset.dest.removeAssignments() := decoded.dest + pointer.andMask(index.pointerToDest)
    val digit = RegNext(digits.readAsync(decoded.index.digit).andMask(index.digitToA))

    val resolved = step(offset)
    resolved.a.removeAssignments() := offset.a + digit
  }

  private val stages = Iterator.iterate(addressing.resolved)(step).take(wordAt).toSeq
  private def at(cycle: Int) = stages(cycle - (addressesAt - 1))

  val registers = RegisterFile(config)
  registers.io.nextRead := addressing.resolved

  val multiplier = Multiplier(config)
  multiplier.x := registers.io.x
  multiplier.y := registers.io.y

  require(
    weightLimit * multiplier.limbBound <= Accumulators.capacity(config),
    s"A sum of weight $weightLimit could overflow $guardBits guard bits."
  )
  val accumulators = Accumulators(config, multiplier.product)
  accumulators.io.next := at(productAt - 1)
  accumulators.io.product := multiplier.product

  val normalizer = Normalizer(config)
  normalizer.io.early := at(sumAt - 2)
  normalizer.io.sum := accumulators.io.sum

  private val writers = Seq(Op.low, Op.carry, Op.high, Op.receive)
  registers.io.nextWrite.valid := RegNext(
    writers.map(at(wordAt - 2).op === _).orR || scrubbing(wordAt - 2)
  ) init False
  registers.io.nextWrite.payload := at(wordAt - 1).dest
  registers.io.word := normalizer.io.word

  val divsteps = Divsteps(config)

  val send = new Area {
    val limb = RegNext(normalizer.io.word.last)
    val port = at(sentAt).port
    def to(sink: Sink.E): Bool = {
      val scrubs = if (sink == Sink.outbox) False else scrubbing(sentAt - 1)
      RegNext(
        at(sentAt - 1).op === Op.send && at(sentAt - 1).port.sink === sink || scrubs
      ) init False
    }

    digits.write(port.digit, limb.takeHigh(Port.digitBits).asUInt |>> port.shift, to(Sink.digit))
    io.outbox.valid := to(Sink.outbox)
    io.outbox.payload := limb.asBits.resized
    divsteps.io.reset := to(Sink.divstepReset)
    divsteps.io.loadF := to(Sink.divstepF)
    divsteps.io.loadG := to(Sink.divstepG)
    divsteps.io.limb := limb
  }

  val receive = new Area {
    private val early = at(receivedAt - 1 - Technology.latency)
    io.inboxNext := RegNext(early.op === Op.receive && early.source === Source.inbox) init False

    private val now = at(receivedAt)
    normalizer.io.topLimb.valid := RegNext(now.op === Op.receive)
    normalizer.io.topLimb.payload := RegNext(
      now.source.mux(
        Source.divstepU -> divsteps.io.u,
        Source.divstepV -> divsteps.io.v,
        Source.divstepQ -> divsteps.io.q,
        Source.divstepR -> divsteps.io.r,
        default -> io.inboxWord.asUInt.intoSInt
      )
    )
  }
}
