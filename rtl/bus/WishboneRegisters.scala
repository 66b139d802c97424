package sealcore.bus

import spinal.core._
import spinal.lib.bus.wishbone._

/** A register map on classic Wishbone, for whole words only. Requests are registered before they
  * are decoded: a write is acknowledged at once, and a read in its second cycle.
  */
object WishboneRegisters {
  val config = WishboneConfig(addressWidth = 16, dataWidth = 32)

  def apply(bus: Wishbone): RegisterMap = new Composite(bus) {
    val address = bus.ADR << 2
    val request = bus.CYC && bus.STB
    val staged = Wishbone(
      WishboneConfig(widthOf(address), 32, addressGranularity = AddressGranularity.BYTE)
    )
    val answering = staged.STB && !staged.WE

    staged.CYC := True
    staged.STB := RegNext(request && !answering) init False
    staged.WE := RegNextWhen(bus.WE, request)
    staged.ADR := RegNextWhen(bus.ADR, request) << 2
    staged.DAT_MOSI := RegNextWhen(bus.DAT_MOSI, request) init 0

    bus.ACK := request && (bus.WE || answering)
    bus.DAT_MISO := staged.DAT_MISO

    val map = new RegisterMap(WishboneSlaveFactory(staged, false), address)
  }.map
}
