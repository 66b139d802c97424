package sealcore.hash

import sealcore.{Chunk, WipedStream}
import spinal.core._
import spinal.lib._

/** SHA-1 and SHA-256. Once a message is finished and the core is idle, `state` is its digest. */
class HashCore extends Component {
  val io = new Bundle {
    val input = slave(Stream(Chunk()))
    val state = out(Vec(Bits(32 bits), 8))
    val refuse, idle = out(Bool())
  }

  val padder = new Padder
  val compressor = new Compressor
  padder.io.input << io.input
  compressor.io.input << padder.io.output.wipedStage()

  io.state := compressor.io.state
  io.refuse := padder.io.refuse
  io.idle := compressor.io.idle
}
