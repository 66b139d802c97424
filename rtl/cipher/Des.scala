package sealcore.cipher

import spinal.core._

/** The steps of FIPS 46-3, whose tables number bits from 1 at the top. */
object Des {
  private val initialOrder = Seq(58, 60, 62, 64, 57, 59, 61, 63).flatMap(_ to 1 by -8)
  private val finalOrder = (1 to 64).map(initialOrder.indexOf(_) + 1)
  private val expansion = for (box <- 0 to 7; bit <- 0 to 5) yield (4 * box + bit + 31) % 32 + 1
  private val diffusion = Seq(16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10, 2, 8, 24,
    14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25)
  private val choiceOne = Seq(57, 58, 59, 60).flatMap(_ to 1 by -8).take(28) ++
    Seq(63, 62, 61, 28).flatMap(_ to 1 by -8)
  private val choiceTwo =
    Seq(14, 17, 11, 24, 1, 5, 3, 28, 15, 6, 21, 10, 23, 19, 12, 4, 26, 8, 16, 7, 27, 20, 13, 2, 41,
      52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32)

  /** Four rows of hexadecimal digits each. */
  private val sBoxes = Seq(
    "e4d12fb83a6c5907 0f74e2d1a6cb9538 41e8d62bfc973a50 fc8249175b3ea06d",
    "f18e6b34972dc05a 3d47f28ec01a69b5 0e7ba4d158c6932f d8a13f42b67c05e9",
    "a09e63f51dc7b428 d709346a285ecbf1 d6498f30b12c5ae7 1ad069874fe3b52c",
    "7de3069a1285bc4f d8b56f03472c1ae9 a690cb7df13e5284 3f06a1d8945bc72e",
    "2c417ab6853fd0e9 eb2c47d150fa3986 421bad78f9c5630e b8c71e2d6f09a453",
    "c1af92680d34e75b af427c9561de0b38 9ef528c3704a1db6 432c95fabe17608d",
    "4b2ef08d3c975a61 d0b7491ae35c2f86 14bdc37eaf680592 6bd814a7950fe23c",
    "d2846fb1a93e50c7 1fd8a374c56b0e92 7b419ce206adf358 21e74a8dfc90356b"
  ).map(_.filter(_ != ' ').map(_.asDigit))

  def enter(block: Bits): Bits = permute(block, initialOrder)
  def leave(block: Bits): Bits = permute(block, finalOrder)

  /** A key's two halves of 28 bits. */
  def keyHalves(key: Bits): Bits = permute(key, choiceOne)

  /** Rotates both halves to the left. */
  def rotate(halves: Bits, by: Int): Bits =
    Cat(halves.subdivideIn(2 slices).map(_.rotateLeft(Math.floorMod(by, 28))))

  /** The rounds, from 0, after which the halves move by one bit and not two, in either direction. */
  val shortRotations = Seq(0, 7, 14)

  def feistel(half: Bits, keyHalves: Bits): Bits = {
    val mixed = permute(half, expansion) ^ permute(keyHalves, choiceTwo)
    val nibbles = mixed.subdivideIn(6 bits).zip(sBoxes.reverse).map { case (six, box) =>
      Mem(box.map(B(_, 4 bits))).readAsync(U(six(5) ## six(0) ## six(4 downto 1)))
    }
    permute(Cat(nibbles), diffusion)
  }

  private def permute(bits: Bits, order: Seq[Int]) =
    Cat(order.reverse.map(n => bits(widthOf(bits) - n)))
}
