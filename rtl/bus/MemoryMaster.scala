package sealcore.bus

import spinal.core._
import spinal.lib._
import spinal.lib.bus.wishbone._

/** Puts the DMA's accesses on Wishbone. An error, or `patience` cycles with no answer, stops it
  * until a wipe.
  *
  * Many slaves cannot abandon an access, so a wipe lets the one on the bus end, and ignores how.
  */
class MemoryMaster(patience: Int = MemoryMaster.patience) extends Component {
  val io = new Bundle {
    val accesses = slave(Stream(Fragment(Access())))
    val words = master(Flow(Bits(32 bits)))
    val bus = master(Wishbone(MemoryMaster.config))
    val wipe = in(Bool())
    val error, idle = out(Bool())
  }

  val stale, broken = RegInit(False)
  val access = io.accesses.haltWhen(stale).m2sPipe()

  // The bus rests for a cycle after each burst, which lets the CPU in.
  val resting = RegNext(access.lastFire) init False
  io.bus.CYC := access.valid && !resting && !broken
  io.bus.STB := io.bus.CYC
  io.bus.WE := access.mask.orR
  io.bus.ADR := access.address
  io.bus.SEL := Mux(io.bus.WE, access.mask.reversed, B"1111")
  io.bus.DAT_MOSI := EndiannessSwap(access.data)
  io.bus.CTI := Mux(access.last, B"111", B"010")
  io.bus.BTE := 0

  val acknowledged = io.bus.CYC && io.bus.ACK
  access.ready := acknowledged || (stale && broken)
  io.words.valid := acknowledged && !io.bus.WE && !stale
  io.words.payload := EndiannessSwap(io.bus.DAT_MISO)

  val unanswered = RegNext(io.bus.CYC && !io.bus.ACK) init False
  val waited = Reg(UInt(log2Up(patience) + 1 bits)) init 0
  waited := (waited + 1).andMask(unanswered)
  val failing = io.bus.CYC && (io.bus.ERR || (unanswered && waited.msb && !io.bus.ACK))

  val settled = stale && !access.valid
  stale clearWhen settled setWhen io.wipe
  broken clearWhen settled setWhen failing
  io.error := broken && !stale
  io.idle := !access.valid
}

object MemoryMaster {
  val config = WishboneConfig(30, 32, selWidth = 4, useERR = true, useCTI = true, useBTE = true)

  /** Well below LiteX's own bus timeout, which answers with ones in the place of an error. */
  val patience: Int = 1 << 16
}
