package sealcore.bus

import sealcore.{Chunk, Op}
import spinal.core._
import spinal.lib._

/** Writes chunks to memory end to end. A chunk of `Op.target` holds the address to go on from. */
class Writer extends Component {
  val io = new Bundle {
    val chunks = slave(Stream(Chunk()))
    val accesses = master(Stream(Fragment(Access())))
    val idle = out(Bool())
  }

  val buffer = new ScrubbedFifo(Fragment(Access()), 2 * Dma.burstWords)

  // An unaligned chunk ends in the next word: that part waits in `spill`.
  val address = Reg(UInt(32 bits)) init 0
  val spill = Reg(Bits(24 bits)) init 0
  val spillMask = Reg(Bits(3 bits)) init 0
  val flushing = RegInit(False)

  val chunk = io.chunks.payload
  val seeking = chunk.op === Op.target
  val offset = address(1 downto 0)
  val present = (~(B"1111" |>> chunk.size)).andMask(!flushing)
  val data = (chunk.data ## B(0, 24 bits)) |>> (offset << 3)
  val mask = (present ## B"000") |>> offset
  val spills = mask(2)

  val word = buffer.push
  word.valid := flushing || (io.chunks.valid && !seeking)
  word.address := Dma.wordOf(address)
  word.data := data(55 downto 24).andMask(!flushing) | (spill << 8)
  word.mask := mask(6 downto 3) | (spillMask << 1)
  word.last := flushing || (chunk.last && !spills) || Dma.endsBurst(word.address)
  io.chunks.ready := word.ready && !flushing

  when(word.fire) {
    spill := data.resize(24).andMask(!flushing)
    spillMask := mask.resized
    flushing := !flushing && chunk.last && spills
  }
  when(io.chunks.fire) {
    address := Mux(seeking, chunk.data.asUInt, address + chunk.size)
  }

  val wholeBursts = CounterUpDown(4 * Dma.burstWords, word.lastFire, io.accesses.lastFire)
  io.accesses << buffer.pop.continueWhen(wholeBursts.value =/= 0)
  io.idle := !flushing && buffer.isEmpty
}
