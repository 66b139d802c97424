package sealcore.bus

import spinal.core._
import spinal.lib._
import spinal.lib.bus.wishbone._

/** Classic Wishbone, addressed in words. */
object WishboneBus extends Bus {
  def registerPort(name: String): WishboneRegisters = {
    val config = WishboneConfig(RegisterPort.addressBits - 2, dataWidth = 32)
    new WishboneRegisters(slave(Wishbone(config)).setName(name))
  }

  def memoryPort(name: String, dma: Wishbone): Unit =
    master(Wishbone(dma.config)).setName(name) <> dma
}

/** Requests are registered before they are decoded: a write is acknowledged at once, and a read in
  * its second cycle.
  */
class WishboneRegisters(val bus: Wishbone) extends RegisterPort {
  val address = bus.ADR << 2
  val busy = bus.CYC && bus.STB
  val staged = Wishbone(
    WishboneConfig(widthOf(address), 32, addressGranularity = AddressGranularity.BYTE)
  )
  val answering = staged.STB && !staged.WE

  staged.CYC := True
  staged.STB := RegNext(busy && !answering) init False
  staged.WE := RegNextWhen(bus.WE, busy)
  staged.ADR := RegNextWhen(bus.ADR, busy) << 2
  staged.DAT_MOSI := RegNextWhen(bus.DAT_MOSI, busy && bus.WE) init 0 // a read's may be a secret

  bus.ACK := busy && (bus.WE || answering)
  bus.DAT_MISO := staged.DAT_MISO

  val registers = new RegisterMap(WishboneSlaveFactory(staged, false), address)
}
