package sealcore.cipher

import sealcore.{Chunk, Op}
import spinal.core._
import spinal.lib._

/** GHASH of SP 800-38D: a byte of the key a cycle, and one more cycle a block. Zeros fill a
  * command's last block. As in the standard, a polynomial's top bit is its constant term.
  */
class Ghash extends Component {
  val io = new Bundle {
    val input = slave(Stream(Chunk()))
    val state = out(Bits(128 bits))
    val idle = out(Bool())
  }

  /** The first 16 terms, with `excess` times x^128 folded in as x^128 = 1 + x + x^2 + x^7. */
  private def fold(head: Bits, excess: Bits): Bits =
    Seq(0, 1, 2, 7).map(n => (excess << 8) |>> n).fold(head)(_ ^ _)

  val key = Reg(Bits(128 bits)) init 0 // turns once, by words, in each multiplication
  val factor = Reg(Bits(128 bits)) init 0 // gains x^8 with each digit
  val product = Reg(Bits(136 bits)) init 0
  io.state := fold(product(135 downto 120), product(7 downto 0)) ## product(119 downto 8)

  val chunk = io.input.payload
  val keying = chunk.op === Op.ghashKey

  val gather = new Area {
    val block = Reg(Bits(128 bits)) init 0
    val word = Reg(UInt(2 bits)) init 0
    val full, resuming = RegInit(False)
    when(io.input.fire && !keying && chunk.size =/= 0) {
      block.subdivideIn(32 bits)(~word) := chunk.data
      word := (word + 1).andMask(!chunk.last)
      full := chunk.last || word.andR
      resuming := chunk.op === Op.ghashResume
    }
  }

  val digit = Reg(Bits(8 bits)) init 0
  val position = Reg(UInt(4 bits)) init 0 // of the next digit
  val multiplying, byOne = RegInit(False) // a resumed state is multiplied by one, not by the key
  val starting = gather.full && !multiplying
  val fetching = starting || position =/= 0

  multiplying := fetching
  when(fetching) {
    digit := key(127 downto 96).subdivideIn(8 bits)(~position.resize(2))
    when(Mux(starting, gather.resuming, byOne))(digit := starting ## B(0, 7 bits))
    position := position + 1
  }
  when(multiplying) {
    val terms = (0 until 8).map(n => Mux(digit(7 - n), (factor << 8) |>> n, B(0, 136 bits)))
    product := product ^ terms.reduceBalancedTree(_ ^ _)
    factor := fold(factor(127 downto 120).resize(16), factor(7 downto 0)) ## factor(119 downto 8)
  }
  when(starting) {
    factor := io.state ^ gather.block
    byOne := gather.resuming
    gather.block := 0
    gather.full := False
  }

  val loadingKey = io.input.fire && keying
  when(loadingKey || position(1 downto 0).andR) {
    key := key(95 downto 0) ## Mux(multiplying, key(127 downto 96), chunk.data)
  }
  when(loadingKey || starting)(product := 0)

  io.idle := !gather.full && !multiplying
  io.input.ready := !gather.full && !(keying && multiplying)
}
