package sealcore.cipher

import sealcore.{Chunk, Scrub}
import spinal.core._
import spinal.lib._

/** Expands a key of 128, 192 or 256 bits, a word a cycle, and holds its round keys. */
class AesKeys(key: Stream[Chunk]) extends Area {
  val columns = Seq.fill(4)(Mem(Bits(32 bits), 16))
  val scrub = new Scrub(16)

  def roundKey(round: UInt): Bits = Cat(columns.reverse.map(_.readAsync(round)))

  val expanding = RegInit(False)
  val lastKeyWord = Reg(UInt(3 bits)) init 3
  val rounds = Reg(UInt(4 bits)) init 10
  val index = Reg(UInt(6 bits)) init 0 // of the word being written
  val lagging = Reg(UInt(6 bits)) init 0 // one key's length behind it
  val phase = Reg(UInt(3 bits)) init 0 // `index` modulo that length
  val roundConstant = Reg(Bits(8 bits)) init 0
  val busy = expanding || scrub.active

  /** While `expanding` the owner must drive this with the key of round `lagging / 4`. */
  val earlier = Bits(128 bits)

  val word = Bits(32 bits)
  val writing = key.fire || busy
  val previous = RegNextWhen(word, writing) init 0
  val substituted = Aes.substitute(word, False, writing)
  val feedback = CombInit(previous)
  when(phase === 0)(feedback := substituted.rotateLeft(8) ^ (roundConstant << 24))
  when(phase === 4 && lastKeyWord === 7)(feedback := substituted)
  val expanded = earlier.subdivideIn(32 bits).reverse(lagging(1 downto 0)) ^ feedback
  word := Mux(expanding, expanded, key.data.andMask(!scrub.active))

  val row = Mux(scrub.active, scrub.row, index(5 downto 2))
  for ((column, i) <- columns.zipWithIndex)
    column.write(row, word, scrub.active || (writing && index(1 downto 0) === i))

  key.ready := !busy
  val goodEnd = key.size === 4 && Seq(3, 5, 7).map(index === _).orR
  val bad = key.fire && Mux(key.last, !goodEnd, index === 7)

  when(key.fire) {
    index := (index + 1).andMask(!bad)
    when(key.last && goodEnd) {
      expanding := True
      lastKeyWord := index.resized
      rounds := index.resize(4) + 7
      lagging := 0
      phase := 0
      roundConstant := 1
    }
  }
  when(expanding) {
    val ending = index === rounds @@ U"11"
    expanding := !ending
    index := (index + 1).andMask(!ending)
    lagging := lagging + 1
    phase := (phase + 1).andMask(phase =/= lastKeyWord)
    when(phase === 0)(roundConstant := Aes.double(roundConstant))
  }
}
