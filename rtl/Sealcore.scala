package sealcore

import sealcore.bus._
import sealcore.noise.{NoisePort, NoiseRegisters, Rings}
import sealcore.tech.Oscillators
import spinal.core._
import spinal.lib._

/** The co-processor. `clk` and `reset` belong to the CPU's domain, as do both buses and `irq`. */
class Sealcore(config: Config) extends Component {
  config.fault.foreach(SpinalError(_))

  val io = new Bundle {
    val irq = out(Bool())
    val engine_clk, engine_reset = in(Bool())
  }
  noIoPrefix()

  val port = config.bus.registerPort("bus")
  def registers: RegisterMap = port.registers

  val symmetric = new Symmetric(registers, config.cores)
  config.bus.memoryPort("dma", symmetric.memory.io.bus)

  // Plain RTL cannot make noise, so a technology with no oscillators takes it from pins.
  val rings = Some(config.engine.technology).collect { case gates: Oscillators => new Rings(gates) }
  val entropy =
    new NoiseRegisters(registers, rings.fold(slave(NoisePort()).setName("noise"))(_.io))

  val engine = new EngineRegisters(registers, config, ClockDomain(io.engine_clk, io.engine_reset))

  val counters = new Counters(
    registers,
    Seq(
      ("ENGINE", "the engine was busy", engine.busy),
      ("SYMMETRIC", "otherwise a hash or cipher core was busy", !symmetric.unit.idle),
      ("BUS", "otherwise a register was read or written", port.busy)
    )
  )

  private val features = registers.register("FEATURES", "Which cores the hardware has.")
  for (core <- Core.values)
    features.read(Bool(config.cores(core)), core.toString.toUpperCase, s"it has the $core core")

  io.irq := registers.interrupt
  registers.seal()
}
