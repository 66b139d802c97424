package sealcore

import spinal.core._

/** What a command does with its bytes. docs/symmetric.md gives the sequences. */
object Op extends SpinalEnum(binarySequential) {
  // SpinalHDL would name the elements too late for the register map.
  private def named()(implicit name: sourcecode.Name) = newElement(name.value)

  val sha1, sha256, resume, absorb, finish = named()
  val aesKey, tdesKey, iv, ctr, cbcEncrypt, cbcDecrypt, target = named()
  val keccak, keccakResume, keccakAbsorb, keccakSqueeze, keccakSave = named()
  val ghashKey, ghashResume, ghash, gcmEncrypt, gcmDecrypt, gcmTag = named()

  def among(op: C, choices: E*): Bool = choices.map(op === _).reduce(_ || _)
  private def between(op: C, first: E, last: E) =
    op.asBits.asUInt >= first.position && op.asBits.asUInt <= last.position

  def isHash(op: C): Bool = op.asBits.asUInt <= finish.position
  def isKeccak(op: C): Bool = between(op, keccak, keccakSave)
  def isGcm(op: C): Bool = between(op, ghashKey, gcmTag)

  /** Whether `op` is of no use without `core`. */
  def needs(op: C, core: Core.Value): Bool = core match {
    case Core.sha => isHash(op)
    case Core.keccak => isKeccak(op)
    case Core.aes => op === aesKey
    case Core.tdes => op === tdesKey
    case Core.gcm => isGcm(op)
    case _ => False
  }
}

/** Up to four bytes of a command, the first on top and the missing ones zero. Only a command's last
  * chunk may be short, and a command of no bytes has one empty chunk.
  */
case class Chunk() extends Bundle {
  val op = Op()
  val data = Bits(32 bits)
  val size = UInt(3 bits)
  val last = Bool()

  /** Takes the top bytes of `word`: four, or `available` if that is fewer. */
  def fill(word: Bits, available: UInt): Unit = {
    size := Mux(available < 4, available.resize(3), U(4))
    data := word & Cat((3 to 0 by -1).map(i => (size > i) #* 8))
  }
}
