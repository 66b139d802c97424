package sealcore

import sealcore.bus._
import sealcore.engine.EngineConfig
import sealcore.noise.{NoisePort, NoiseRegisters, Rings}
import sealcore.tech.Oscillators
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

  // Plain RTL cannot make noise, so a technology with no oscillators takes it from pins.
  val rings = engineConfig.map(_.technology).collect { case gates: Oscillators => new Rings(gates) }
  val entropy =
    new NoiseRegisters(registers, rings.fold(slave(NoisePort()).setName("noise"))(_.io))

  val engine = engineConfig.map(
    new EngineRegisters(registers, _, ClockDomain(io.engine_clk, io.engine_reset))
  )

  val counters = new Counters(
    registers,
    engine.toSeq.map(engine => ("ENGINE", "the engine was busy", engine.core.io.busy)) ++ Seq(
      ("SYMMETRIC", "otherwise a hash or cipher core was busy", !symmetric.unit.idle),
      ("BUS", "otherwise a register was read or written", io.bus.CYC && io.bus.STB)
    )
  )

  io.irq := registers.interrupt
  registers.seal()
}
