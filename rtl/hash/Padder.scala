package sealcore.hash

import sealcore.{Chunk, Op}
import spinal.core._
import spinal.lib._

/** Joins a message's pieces into whole words, and pads it. Other chunks pass through. */
class Padder extends Component {
  val io = new Bundle {
    val input = slave(Stream(Chunk()))
    val output = master(Stream(Chunk()))
    val refuse = out(Bool())
  }

  object Phase extends SpinalEnum {
    val closed, message, zeros, lengthLow = newElement()
  }
  val phase = RegInit(Phase.closed)
  val size = Reg(UInt(38 bits)) init 0 // in bytes
  val position = Reg(UInt(4 bits)) init 0 // of the next word in its block
  val partial = Reg(Bits(24 bits)) init 0 // the bytes that do not fill a word yet

  val chunk = io.input.payload
  val starting = chunk.op === Op.sha1 || chunk.op === Op.sha256
  val fill = size(1 downto 0)
  val fillsWord = fill + chunk.size >= 4
  val incoming = Mux(chunk.op === Op.finish, B(0x80000000L, 32 bits), chunk.data)
  val joined = (partial << 32) | ((incoming << 24) |>> (fill << 3))
  val bitLength = (size << 3).resize(64).asBits

  io.output << io.input
  io.refuse := io.input.valid && !starting && phase === Phase.closed

  switch(chunk.op) {
    is(Op.absorb) {
      io.output.valid := io.input.valid && fillsWord
      io.output.data := joined.takeHigh(32)
      when(io.input.fire) {
        size := size + chunk.size
        partial := Mux(fillsWord, joined.takeLow(24), joined.takeHigh(24))
      }
    }
    is(Op.finish) {
      io.input.ready := io.output.ready && phase === Phase.lengthLow
      when(phase === Phase.zeros) {
        io.output.data := bitLength.takeHigh(32).andMask(position === 14)
        when(io.output.fire && position === 14)(phase := Phase.lengthLow)
      } elsewhen (phase === Phase.lengthLow) {
        io.output.data := bitLength.takeLow(32)
        when(io.output.fire)(phase := Phase.closed)
      } otherwise {
        io.output.data := joined.takeHigh(32)
        when(io.output.fire)(phase := Phase.zeros)
      }
    }
  }

  when(io.output.fire && chunk.op =/= Op.resume)(position := position + 1)

  // A start's word, if it has one, counts the blocks that a resumed state has taken in.
  when(io.input.fire && starting) {
    phase := Phase.message
    size := chunk.data.asUInt << 6
    position := 0
    partial := 0
  }
}
