package sealcore.engine

import sealcore.tech.Write
import spinal.core._
import spinal.lib._

/** The writer's side of a mailbox RAM. It appends words, and on `clear` zeroes those it wrote.
  *
  * Reset clears the whole RAM. Words beyond its size are dropped.
  */
class Mailbox(words: Int, push: Flow[Bits], clear: Bool) extends Area {
  private val addressBits = log2Up(words)
  val used = Reg(UInt(addressBits + 1 bits)) init words
  val clearing = RegInit(True)

  private val appends = push.valid && !used.msb && !clearing
  private val erases = clearing && used =/= 0
  when(appends)(used := used + 1)
  when(erases)(used := used - 1)
  clearing := clear || erases

  val write = Reg(Write(addressBits, push.payload.getWidth))
  write.enable := appends || erases
  write.address := (used - clearing.asUInt).resized
  write.data := push.payload.andMask(appends)
}
