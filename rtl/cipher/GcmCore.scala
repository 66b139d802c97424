package sealcore.cipher

import sealcore.{ChunkCore, Core, Op}
import spinal.core._
import spinal.lib._

/** The ciphers, with GHASH joined to them for GCM. GHASH gets its key from the counter mode, and
  * its state leaves and returns only through that mode. Other commands pass with no delay.
  */
class GcmCore(cores: Core.ValueSet = Core.values) extends ChunkCore {
  val cipher = new CipherCore(cores)
  val ghash = new Ghash
  io.idle := cipher.io.idle && ghash.io.idle

  val chunk = io.input.payload
  val hashing = chunk.op === Op.ghash
  val tagging = chunk.op === Op.gcmTag
  val hasKey = RegInit(False)
  val word = Reg(UInt(2 bits)) init 0 // of its block that the chunk is
  when(io.input.fire) {
    word := (word + 1).andMask(!chunk.last)
    hasKey setWhen (chunk.op === Op.ghashKey) clearWhen Op.among(chunk.op, Op.aesKey, Op.tdesKey)
  }

  // Both a tag and more data wait for what GHASH has yet to get from the cipher.
  val routes = StreamDemux(io.input.haltWhen(tagging && !io.idle), U(hashing), 2)
  cipher.io.input << routes(0)
  when(tagging) {
    cipher.io.input.data := chunk.data ^ ghash.io.state.subdivideIn(32 bits)(~word)
  }

  val result = cipher.io.output
  val secret = Op.among(result.op, Op.ghashKey, Op.ghashResume)
  val (toMemory, toGhash) = StreamFork2(result)
  io.output << toMemory.throwWhen(secret)
  val hashed = toGhash.takeWhen(secret || result.op === Op.gcmEncrypt)
  ghash.io.input << StreamMux(U(cipher.io.idle), Seq(hashed, routes(1)))

  val keyless = !hasKey && Op.isGcm(chunk.op) && chunk.op =/= Op.ghashKey
  val tooLong = word.andR && !chunk.last &&
    Op.among(chunk.op, Op.ghashKey, Op.ghashResume, Op.gcmTag)
  io.refuse := cipher.io.refuse || (io.input.valid && (keyless || tooLong))
}
