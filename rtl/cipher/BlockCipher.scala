package sealcore.cipher

import sealcore.Chunk
import spinal.core._
import spinal.lib._

/** A block cipher's ports. Send a key only while no block is in it. */
case class BlockCipherIo(blockBits: Int) extends Bundle {
  val key = slave(Stream(Chunk()))
  val badKey = out(Bool())
  val decrypt = in(Bool()) // goes with `input`
  val input = slave(Stream(Bits(blockBits bits)))
  val output = master(Stream(Bits(blockBits bits)))
}
