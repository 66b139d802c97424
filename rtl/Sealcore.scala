package sealcore

import sealcore.bus._
import sealcore.engine.EngineConfig
import spinal.core._
import spinal.lib._
import spinal.lib.bus.wishbone.Wishbone

/** The co-processor. `clk` and `reset` belong to the CPU's domain, as do both buses and `irq`. */
class Sealcore(engineConfig: Option[EngineConfig]) extends Component {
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

  val engine = engineConfig.map(
    new EngineRegisters(registers, _, ClockDomain(io.engine_clk, io.engine_reset))
  )

  io.irq := registers.interrupt
  registers.seal()
}
