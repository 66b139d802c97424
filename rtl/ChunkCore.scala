package sealcore

import spinal.core._
import spinal.lib._

/** A core that takes commands' chunks, and may give chunks to write to memory. */
abstract class ChunkCore extends Component {
  val io = new Bundle {
    val input = slave(Stream(Chunk()))
    val output = master(Stream(Chunk()))
    val refuse, idle = out(Bool())
  }
}

/** Stands where a core is left out. The address for output still passes. */
class NoCore extends ChunkCore {
  io.output << io.input.takeWhen(io.input.op === Op.target)
  io.refuse := io.input.valid && !io.output.valid
  io.idle := True
}
