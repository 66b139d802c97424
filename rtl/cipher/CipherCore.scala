package sealcore.cipher

import sealcore.{ChunkCore, Core, Op}
import spinal.core._
import spinal.lib._

/** CTR and CBC over whichever cipher was keyed last. One block is gathered while a second is in the
  * cipher and a third leaves. A 64-bit block takes the low half of each register.
  */
class CipherCore(cores: Core.ValueSet) extends ChunkCore {
  private def wide() = Reg(Bits(128 bits)) init 0
  private def count() = Reg(UInt(5 bits)) init 0

  val aes = Option.when(cores(Core.aes))(new AesCore)
  val tdes = Option.when(cores(Core.tdes))(new TdesCore)
  private val byKey = aes.map(Op.aesKey -> _.io).toSeq ++ tdes.map(Op.tdesKey -> _.io)
  private val ciphers = byKey.map(_._2)

  val useTdes, hasKey, hasIv = RegInit(False)
  val chain = wide()
  val blockSize = Mux(useTdes, U(8), U(16))

  /** Which word of a register, counted from the bottom, holds a block's byte number `offset`. */
  private def wordAt(offset: UInt) = ~(offset(3 downto 2) | U(useTdes ## False))

  // Keys and output addresses bypass the blocks, so they wait for those before them.
  val chunk = io.input.payload
  val bypassing = Op.among(chunk.op, Op.aesKey, Op.tdesKey, Op.target)
  private def bypass(op: Op.E) = io.input.valid && io.idle && chunk.op === op
  for ((op, cipher) <- byKey) {
    cipher.key.valid := bypass(op)
    cipher.key.payload := chunk
    when(cipher.key.valid) {
      useTdes := Bool(op == Op.tdesKey)
      hasKey := True
      hasIv := False
    }
  }

  val gather = new Area {
    val block = wide()
    val size = count()
    val op = RegInit(Op.iv)
    val full, last = RegInit(False)
    val gcm, counting = RegInit(False)
    val anySize = Op.among(op, Op.ctr, Op.gcmEncrypt, Op.gcmDecrypt, Op.gcmTag)
    val bad = full && (size === 0 || (size =/= blockSize && !anySize) || (gcm && useTdes) ||
      !Mux(op === Op.iv, hasKey, hasIv))

    when(io.input.fire && !bypassing) {
      block.subdivideIn(32 bits)(wordAt(size)) := chunk.data
      size := size + chunk.size
      op := chunk.op
      gcm := Op.isGcm(chunk.op)
      counting := Op.isGcm(chunk.op) || chunk.op === Op.ctr
      last := chunk.last
      full := chunk.last || wordAt(size) === 0
    }
  }

  val scatter = new Area {
    val block = wide()
    val offset, left = count()
    val op = RegInit(Op.ctr)
    val valid, last = RegInit(False)
    val ending = left <= 4

    io.output.valid := valid || bypass(Op.target)
    io.output.payload := chunk
    when(valid) {
      io.output.op := op
      io.output.fill(block.subdivideIn(32 bits)(wordAt(offset)), left)
      io.output.last := last && ending
      when(io.output.ready) {
        offset := offset + 4
        left := left - 4
        valid := !ending
      }
    }
  }

  val crypt = new Area {
    val mask = wide() // joins the cipher's output
    val size = count()
    val op = RegInit(Op.ctr)
    val busy, last, feedback = RegInit(False)

    // Only within a command, and not if it feeds its output back, may two blocks overlap.
    val starting = gather.full && !gather.bad && (!busy || !(last || feedback))
    val counting = gather.counting
    val encrypting = gather.op === Op.cbcEncrypt
    val decrypting = gather.op === Op.cbcDecrypt
    val loadingIv = gather.full && gather.op === Op.iv && !busy
    val input = gather.block.andMask(!counting) ^ chain.andMask(!decrypting)

    for ((keyOp, cipher) <- byKey) {
      val chosen = useTdes === Bool(keyOp == Op.tdesKey)
      cipher.decrypt := decrypting
      cipher.input.valid := chosen && starting && gather.op =/= Op.iv
      cipher.input.payload := input.resized
      cipher.output.ready := !scatter.valid
    }

    val finished = ciphers.map(_.output.fire).orR
    when(finished) {
      scatter.block := mask ^ ciphers.map(_.output.payload.resize(128)).reduce(Mux(!useTdes, _, _))
      scatter.offset := 0
      scatter.left := size
      scatter.op := op
      scatter.last := last
      scatter.valid := True
      busy clearWhen !feedback
    }
    val feedingBack = RegNext(finished && feedback) init False
    when(feedingBack) {
      chain := scatter.block
      busy := False
    }

    val started = ciphers.map(_.input.fire).orR
    when(started) {
      mask := gather.block.andMask(counting) | chain.andMask(decrypting)
      size := gather.size
      op := gather.op
      last := gather.last
      feedback := encrypting
      busy := True
    }
    when(started || loadingIv) {
      val next = Mux(counting, B(chain.asUInt + 1), gather.block)
      chain(31 downto 0) := next(31 downto 0)
      when(!gather.gcm)(chain(127 downto 32) := next(127 downto 32)) // GCM counts in 32 bits
      hasIv := True
      gather.size := 0
      gather.full := False
    }
  }

  io.input.ready := chunk.op.mux(
    Op.aesKey -> (io.idle && ciphers.map(_.key.ready).andR),
    Op.tdesKey -> io.idle,
    Op.target -> (io.idle && io.output.ready),
    default -> !gather.full
  )
  io.idle := !gather.full && !crypt.busy && !scatter.valid
  io.refuse := gather.bad || ciphers.map(_.badKey).orR
}
