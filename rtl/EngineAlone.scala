package sealcore

import java.nio.file.Path

import sealcore.engine.{EngineConfig, FieldEngine}
import sealcore.tech.Ecp5
import spinal.core._
import spinal.lib._

/** The whole field engine on five pins, to measure its clock. Synthesis can remove none of it. */
class EngineAlone extends Component {
  val io = new Bundle {
    val engine_clk, serial_in = in(Bool())
    val serial_out = out(Reg(Bool()))
  }
  noIoPrefix()

  private val engineReset = ClockDomain(io.engine_clk)(Delay(clockDomain.readResetWire.pull(), 2))
  val engine = FieldEngine(EngineConfig(Ecp5), ClockDomain(io.engine_clk, engineReset))

  private val (inputs, outputs) = engine.io.flatten.partition(_.isInput)
  val shifted = Reg(Bits(inputs.map(_.getBitsWidth).sum bits))
  shifted := (shifted ## io.serial_in).resized
  for ((input, at) <- inputs.zip(inputs.scanLeft(0)(_ + _.getBitsWidth)))
    input.assignFromBits(shifted(at, input.getBitsWidth bits))
  io.serial_out := RegNext(Cat(outputs)).xorR
}

object EngineAlone {
  def main(args: Array[String]): Unit =
    Generate.config(Path.of(args.head)).generateVerilog(new EngineAlone)
}
