package sealcore.cipher

import spinal.core._

/** The steps of FIPS 197. A block or a column has its first byte on top. */
object Aes {
  private val powersOfThree = Seq.iterate(1, 255)(x => x ^ (x << 1) ^ (x >> 7) * 0x11b)

  private val sBox = Seq.tabulate(256) { x =>
    val inverse = if (x == 0) 0 else powersOfThree((255 - powersOfThree.indexOf(x)) % 255)
    val spread = (0 to 4).map(inverse << _).reduce(_ ^ _)
    (spread ^ (spread >> 8) ^ 0x63) & 0xff
  }
  private val bothBoxes = sBox ++ (0 to 255).map(sBox.indexOf(_))

  /** SubBytes or its inverse, a cycle later. Two bytes share the two ports of a block RAM. */
  def substitute(bytes: Bits, inverse: Bool, enable: Bool): Bits = Cat(
    bytes.subdivideIn(16 bits).flatMap { pair =>
      val table = Mem(bothBoxes.map(B(_, 8 bits))).addAttribute("rom_style", "block")
      pair.subdivideIn(8 bits).map(byte => table.readSync(U(inverse ## byte), enable))
    }
  )

  def shiftRows(block: Bits): Bits = permute(block, stride = 5)
  def unshiftRows(block: Bits): Bits = permute(block, stride = 13)

  def mixColumns(block: Bits): Bits = eachColumn(block) { column =>
    val pairs = column ^ column.rotateLeft(8)
    double(pairs) ^ column.rotateLeft(8) ^ pairs.rotateLeft(16)
  }

  /** The inverse polynomial is the forward one times 4x^2 + 5. */
  def unmixColumns(block: Bits): Bits = mixColumns(
    eachColumn(block)(column => column ^ double(double(column ^ column.rotateLeft(16))))
  )

  /** Each byte times x. */
  def double(bytes: Bits): Bits = {
    val carries = bytes & (B"8'h80" #* (widthOf(bytes) / 8))
    Seq(3, 4, 6, 7).map(carries |>> _).fold((bytes ^ carries) |<< 1)(_ ^ _)
  }

  private def eachColumn(block: Bits)(step: Bits => Bits) = Cat(
    block.subdivideIn(32 bits).map(step)
  )

  private def permute(block: Bits, stride: Int) = {
    val bytes = block.subdivideIn(8 bits).reverse
    Cat((15 to 0 by -1).map(i => bytes(i * stride % 16)))
  }
}
