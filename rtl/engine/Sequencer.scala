package sealcore.engine

import sealcore.tech.{Replica, Technology, Write}
import spinal.core._
import spinal.lib._

/** Issues one instruction a cycle. Its only control flow is the counted call, so a kernel's time
  * cannot depend on data.
  */
case class Sequencer(config: EngineConfig, loadClock: ClockDomain) extends Component {
  import Instruction.addressBits

  val io = new Bundle {
    val load = in Vec (Write(addressBits, 32), Instruction().getBitsWidth / 32)
    val start = slave Flow (UInt(addressBits bits))
    val issued = master Flow (Instruction())
    val running, done = out Bool ()
  }

  val running = RegInit(False)
  val willAdvance = Bool()
  val advance = RegNext(willAdvance) init True
  val pc = Reg(UInt(addressBits bits))

  val instruction = Cat(io.load.map { half =>
    val word = config.technology.blockRam(half, loadClock, pc, Replica.of(willAdvance))
    RegNextWhen(word, Replica.of(willAdvance))
  }).as(Instruction())
  val inFlight = Reg(Bits(Sequencer.fetchLatency bits)) init 0
  val executes = inFlight.msb && advance

  when(advance && running) {
    pc := pc + 1
    inFlight := (inFlight ## True).resized
  }

  val pause = new Area {
    val left = Reg(cloneOf(instruction.pause))
    left := Mux(advance, instruction.pause, left - 1)
    willAdvance := Mux(advance, !inFlight.msb || instruction.pause === 0, left === 1)
  }

  case class Frame() extends Bundle {
    val entry, resume = UInt(addressBits bits)
    val repeats = cloneOf(instruction.repeats)
  }

  // A jump refills the pipeline, which leaves these registers time to follow the stack.
  val stack = new Area {
    val frames = Mem(Frame(), config.stackDepth)
    val depth = Reg(UInt(log2Up(config.stackDepth) bits)) init 0
    val top = RegNext(frames.readAsync(depth))
    val empty = RegNext(depth === 0)
    val lastRound = RegNext(top.repeats === 0)
  }

  val calls = executes && instruction.op === Op.call
  val returns = executes && instruction.op === Op.ret
  when(calls || returns)(inFlight := 0)

  val frame = Frame()
  when(instruction.op === Op.call) {
    frame.entry := instruction.target
    frame.resume := pc - (Sequencer.fetchLatency - 1)
    frame.repeats := instruction.repeats
  } otherwise {
    frame.entry := stack.top.entry
    frame.resume := stack.top.resume
    frame.repeats := stack.top.repeats - 1
  }
  val writesFrame = RegNext(calls || (returns && !stack.lastRound))
  stack.frames.write(stack.depth, RegNext(frame), writesFrame)

  when(calls) {
    pc := instruction.target
    stack.depth := stack.depth + 1
  }
  when(returns) {
    pc := Mux(stack.lastRound, stack.top.resume, stack.top.entry)
    running := !stack.empty
    when(stack.lastRound && !stack.empty)(stack.depth := stack.depth - 1)
  }
  when(io.start.valid) {
    pc := io.start.payload
    running := True
  }

  io.issued.valid := executes && instruction.op =/= Op.call && instruction.op =/= Op.ret
  io.issued.payload := instruction
  io.running := running
  io.done := RegNext(returns && stack.empty) init False
}

object Sequencer {
  val fetchLatency: Int = Technology.latency + 1

  /** Cycles from a call or return to the instruction that it leads to. */
  val jumpLatency: Int = fetchLatency + 1
}
