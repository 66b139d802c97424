package sealcore.bus

import sealcore.{Chunk, Op, WipedStream}
import spinal.core._
import spinal.lib._
import spinal.lib.bus.wishbone._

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
  val config = WishboneConfig(30, 32, selWidth = 4, useERR = true, useCTI = true, useBTE = true)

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
    val bus = master(Wishbone(Dma.config))
    val halt = in(Bool())
    val error, idle = out(Bool())
  }

  val reader = new Reader
  val writer = new Writer
  reader.io.commands << io.commands
  io.read << reader.io.chunks
  writer.io.chunks << io.write

  val chosen = StreamArbiterFactory().lowerFirst.fragmentLock
    .onArgs(writer.io.accesses, reader.io.accesses)
  val skid = chosen.haltWhen(io.halt && chosen.first).s2mPipe() // ACK comes late in a cycle
  val access = skid.wipedStage()

  // The bus rests for a cycle after each burst, which lets the CPU in.
  val resting = RegNext(access.lastFire) init False
  val broken = RegInit(False) setWhen (io.bus.CYC && io.bus.ERR)
  io.error := broken
  io.bus.CYC := access.valid && !resting && !broken
  io.bus.STB := io.bus.CYC
  io.bus.WE := access.mask.orR
  io.bus.ADR := access.address
  io.bus.SEL := Mux(io.bus.WE, access.mask.reversed, B"1111")
  io.bus.DAT_MOSI := EndiannessSwap(access.data)
  io.bus.CTI := Mux(access.last, B"111", B"010")
  io.bus.BTE := 0
  access.ready := io.bus.CYC && io.bus.ACK

  val arrived = access.fire && !io.bus.WE
  reader.io.words.valid := RegNext(arrived) init False
  reader.io.words.payload := RegNextWhen(EndiannessSwap(io.bus.DAT_MISO), arrived) init 0

  io.idle := reader.io.idle && writer.io.idle && !skid.valid && !access.valid
}
