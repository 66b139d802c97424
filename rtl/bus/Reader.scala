package sealcore.bus

import sealcore.Chunk
import spinal.core._
import spinal.lib._

/** Turns commands into chunks, reading ahead of the cores by up to two bursts. */
class Reader extends Component {
  val io = new Bundle {
    val commands = slave(Stream(Command()))
    val accesses = master(Stream(Fragment(Access())))
    val words = slave(Flow(Bits(32 bits)))
    val chunks = master(Stream(Chunk()))
    val idle = out(Bool())
  }

  val buffer = new ScrubbedFifo(Chunk(), 2 * Dma.burstWords)
  io.chunks << buffer.pop

  // A command stays at the head of its queue until its last chunk is in the buffer.
  val command = io.commands.payload
  val running = RegInit(False)
  val starting = io.commands.valid && !running
  val offset = Reg(UInt(2 bits))

  val fetch = new Area {
    val address = Reg(UInt(30 bits))
    val lastAddress = Reg(UInt(30 bits))
    val active = RegInit(False)
    val inFlight = CounterUpDown(4, incWhen = io.accesses.fire, decWhen = io.words.valid)
    val over = !active && inFlight.value === 0

    val hasRoom = !buffer.scrub.active && buffer.occupancy + inFlight.value <= Dma.burstWords
    io.accesses.valid := active && (hasRoom || !io.accesses.first)
    io.accesses.address := address
    io.accesses.data := 0
    io.accesses.mask := 0
    io.accesses.last := address === lastAddress || Dma.endsBurst(address)
    when(io.accesses.fire) {
      address := address + 1
      active := address =/= lastAddress
    }
    when(starting) {
      address := Dma.wordOf(command.address)
      lastAddress := Dma.wordOf(command.address + command.size - 1)
      active := !command.immediate && command.size =/= 0
    }
  }

  // An unaligned chunk is the end of one word and the start of the next.
  val align = new Area {
    val left = Reg(Command.size)
    val previous = Reg(Bits(32 bits)) init 0
    val primed = Reg(Bool())
    val word = Mux(command.immediate, command.address.asBits, io.words.payload)
    val shifted = offset.muxList(
      (0 -> word) +: (1 to 3).map(n => n -> (previous ## word)(32 - 8 * n, 32 bits))
    )

    val chunk = buffer.push
    chunk.valid := (io.words.valid && primed) || (running && fetch.over)
    chunk.op := command.op
    chunk.last := left <= 4
    chunk.fill(shifted, left)
    io.commands.ready := chunk.fire && chunk.last

    when(io.words.valid) {
      previous := word
      primed := True
    }
    when(chunk.fire) {
      left := left - 4
      running := !chunk.last
    }
    when(starting) {
      val skip = command.address(1 downto 0).andMask(!command.immediate)
      running := True
      left := command.size
      offset := skip
      primed := skip === 0
    }
  }

  io.idle := !running && buffer.isEmpty
}
