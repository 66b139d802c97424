package sealcore.hash

import sealcore.{ChunkCore, Op}
import spinal.core._

/** The sponge of SHA-3, SHAKE, cSHAKE and KMAC, a byte a cycle. A chunk that makes output stays at
  * the input until that has left, with the sponge's bytes added to its own.
  */
class KeccakCore extends ChunkCore {
  private def byte() = Reg(UInt(8 bits)) init 0

  object Phase extends SpinalEnum {
    val closed, absorbing, padding, squeezing = newElement()
  }
  val phase = RegInit(Phase.closed)
  val rate, domain = byte()
  val position = byte() // in the block
  val offset = byte() // in the state, while it is saved or resumed
  val taken = Reg(UInt(3 bits)) init 0 // of the chunk's bytes
  val full, fresh = RegInit(False)

  val chunk = io.input.payload
  val starting = chunk.op === Op.keccak
  val absorbing = chunk.op === Op.keccakAbsorb
  val copying = Op.among(chunk.op, Op.keccakResume, Op.keccakSave)
  val emitting = Op.among(chunk.op, Op.keccakSqueeze, Op.keccakSave)

  val state = new KeccakState
  val settling = RegInit(False) clearWhen state.io.idle
  val open = io.input.valid && !full && !settling && !state.io.running

  val padding = chunk.op === Op.keccakSqueeze && phase =/= Phase.squeezing
  val exhausted = taken === chunk.size
  val taking = open && !starting && !padding && !exhausted
  val endsBlock = position === rate - 1

  val access = state.io.access
  access.valid := taking || (open && padding)
  access.index := Mux(copying, offset, position)
  access.data := chunk.data.subdivideIn(8 bits)(~taken.resize(2)).andMask(!emitting)
  when(padding)(access.data := endsBlock ## domain.resize(7).andMask(phase === Phase.absorbing))

  // After a command or a byte of padding the index jumps, so that access must land first.
  settling setWhen ((io.input.fire && chunk.last) || (open && padding))

  when(taking)(taken := taken + 1)
  when(taking && copying)(offset := offset + 1)
  when(access.valid && !copying) {
    position := Mux(padding, rate - 1, position + 1).andMask(!endsBlock)
    full := endsBlock
    when(padding)(phase := Mux(endsBlock, Phase.squeezing, Phase.padding))
  }
  state.io.permute := full && state.io.idle
  full clearWhen state.io.permute

  val gather = new Area {
    val word = Reg(Bits(32 bits)) init 0
    val arriving = RegNext(taking && emitting) init False
    val complete = RegInit(False) setWhen (arriving && exhausted)
    when(arriving)(word.subdivideIn(8 bits)(~(taken - 1).resize(2)) := state.io.byte)
    when(io.output.fire) {
      word := 0
      complete := False
    }
  }
  io.output.valid := gather.complete
  io.output.payload := chunk
  io.output.data.removeAssignments() := chunk.data ^ gather.word

  when(emitting && chunk.size =/= 0) {
    io.input.ready := io.output.fire
  } otherwise {
    val ending = starting || exhausted || (absorbing && taken === chunk.size - 1)
    io.input.ready := open && !padding && ending
  }
  when(io.input.fire) {
    taken := 0
    when(chunk.last) {
      offset := 0
      fresh := starting
    }
  }

  state.io.clear := open && starting
  when(state.io.clear) {
    val settings = chunk.data.asUInt.subdivideIn(8 bits)
    rate := settings(0)
    domain := settings(1)
    position := settings(2)
    phase := Mux(settings(3).lsb, Phase.squeezing, Phase.absorbing)
  }

  val badSettings = rate >= Keccak.stateSize || position >= rate || domain === 0 || domain.msb
  val badSize = (starting && !(chunk.last && chunk.size === 4)) ||
    (copying && chunk.last =/= (offset === Keccak.stateSize))
  val badOrder =
    (!starting && phase === Phase.closed) || (chunk.op === Op.keccakResume && !fresh) ||
      (absorbing && phase =/= Phase.absorbing)
  val refused = RegInit(False)
  when(fresh)(refused setWhen badSettings)
  when(io.input.valid)(refused setWhen (badOrder || (io.input.ready && badSize)))
  io.refuse := refused
  io.idle := !full && state.io.idle && !settling
}
