package sealcore

import sealcore.bus._
import spinal.core._
import spinal.lib._
import spinal.lib.bus.wishbone.Wishbone

/** The co-processor. `clk` and `reset` belong to the CPU's domain, as do both buses and `irq`. */
class Sealcore(withEngine: Boolean = true) extends Component {
  val io = new Bundle {
    val bus = slave(Wishbone(WishboneRegisters.config))
    val dma = master(Wishbone(Dma.config))
    val irq = out(Bool())
    val engine_clk, engine_reset = in(Bool())
  }
  noIoPrefix()

  val registers = WishboneRegisters(io.bus)

  val symmetric = new Symmetric(registers)
  io.dma <> symmetric.dma

  val engineClock = withEngine generate ClockDomain(io.engine_clk, io.engine_reset)

  io.irq := registers.interrupt
  registers.seal()
}
