package sealcore

import java.nio.file.Path

import sealcore.bus.Dma
import sealcore.cipher.GcmCore
import sealcore.engine.{EngineConfig, FieldEngine}
import sealcore.hash.{HashCore, KeccakCore}
import sealcore.memory.Cache
import sealcore.noise.Rings
import sealcore.tech.Ecp5
import spinal.core._
import spinal.lib._

/** One core on five pins, to measure its size and clock. Synthesis can remove none of it. */
class Alone(build: ClockDomain => Alone.Core) extends Component {
  val io = new Bundle {
    val engine_clk, serial_in = in(Bool())
    val serial_out = out(Reg(Bool()))
  }
  noIoPrefix()

  private val engineReset = ClockDomain(io.engine_clk)(Delay(clockDomain.readResetWire.pull(), 2))
  val core: Alone.Core = build(ClockDomain(io.engine_clk, engineReset))

  private val (inputs, outputs) = core.io.flatten.partition(_.isInput)
  val shifted = Reg(Bits(inputs.map(_.getBitsWidth).sum bits))
  shifted := (shifted ## io.serial_in).resized
  for ((input, at) <- inputs.zip(inputs.scanLeft(0)(_ + _.getBitsWidth)))
    input.assignFromBits(shifted(at, input.getBitsWidth bits))
  io.serial_out := RegNext(Cat(outputs)).xorR
}

/** Takes a core's name and a folder. */
object Alone {
  type Core = Component { val io: Bundle }

  private val cores = Map[String, ClockDomain => Core](
    "engine" -> (FieldEngine(EngineConfig(Ecp5), _)),
    "sha" -> (_ => new HashCore),
    "keccak" -> (_ => new KeccakCore),
    "ciphers" -> (_ => new GcmCore),
    "rings" -> (_ => new Rings(Ecp5)),
    "dma" -> (_ => new Dma),
    "cache" -> (_ => new Cache(128))
  )

  def main(args: Array[String]): Unit =
    Generate.config(Path.of(args(1))).generateVerilog(new Alone(cores(args(0))))
}
