package sealcore.bus

import sealcore.{Chunk, Op}
import spinal.core._
import spinal.lib._

/** `size` bytes from `address`, or if `immediate` that many bytes of `address` itself, repeated. */
case class Command() extends Bundle {
  val op = Op()
  val immediate = Bool()
  val size = Command.size
  val address = UInt(32 bits)
}

object Command {
  def size: UInt = UInt(25 bits)
}

/** One word of a burst, with its first byte on top. It is a read if `mask` is zero. */
case class Access() extends Bundle {
  val address = UInt(30 bits)
  val data = Bits(32 bits)
  val mask = Bits(4 bits)
}

object Dma {

  /** Bursts never cross a multiple of this many words. */
  val burstWords = 16

  def wordOf(byteAddress: UInt): UInt = byteAddress(31 downto 2)

  def endsBurst(address: UInt): Bool = address.resize(log2Up(burstWords)).andR
}

/** Streams bytes from and to little-endian memory at any alignment. A burst starts only when it can
  * run to its end, so the bus never waits for a core.
  */
class Dma extends Component {
  val io = new Bundle {
    val commands = slave(Stream(Command()))
    val read = master(Stream(Chunk()))
    val write = slave(Stream(Chunk()))
    val accesses = master(Stream(Fragment(Access())))
    val words = slave(Flow(Bits(32 bits)))
    val halt = in(Bool())
    val idle = out(Bool())
  }

  val reader = new Reader
  val writer = new Writer
  reader.io.commands << io.commands
  io.read << reader.io.chunks
  writer.io.chunks << io.write

  val chosen = StreamArbiterFactory().lowerFirst.fragmentLock
    .onArgs(writer.io.accesses, reader.io.accesses)
  io.accesses << chosen.haltWhen(io.halt && chosen.first).s2mPipe() // ACK comes late in a cycle

  reader.io.words.valid := RegNext(io.words.valid) init False
  reader.io.words.payload := RegNextWhen(io.words.payload, io.words.valid) init 0

  io.idle := reader.io.idle && writer.io.idle && !io.accesses.valid
}
