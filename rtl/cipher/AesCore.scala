package sealcore.cipher

import spinal.core._

/** AES. A round takes one cycle to encrypt and two to decrypt, and the next block enters as the
  * last one leaves. The state lives in the S-boxes' output registers.
  */
class AesCore extends Component {
  val io = BlockCipherIo(128)

  val keys = new AesKeys(io.key)
  io.badKey := keys.bad

  val working, finished, decrypting = RegInit(False)
  val round = Reg(UInt(4 bits)) init 0
  val roundKey = keys.roundKey(round)
  val firstKey =
    keys.roundKey(Mux(keys.expanding, keys.lagging(5 downto 2), keys.rounds.andMask(io.decrypt)))
  keys.earlier := firstKey

  // Decryption's longer round rests halfway, in `unmixed`.
  val halfway = RegInit(False)
  val unmixed = Reg(Bits(128 bits)) init 0

  val next = Bits(128 bits)
  val advancing = working && (!decrypting || halfway)
  val state = Aes.substitute(
    next,
    inverse = Mux(working, decrypting, io.decrypt),
    enable = advancing || io.input.fire || keys.scrub.active
  )
  val shifted = Aes.shiftRows(state)
  when(!working) {
    next := io.input.payload ^ firstKey
  } elsewhen (decrypting) {
    next := Aes.unmixColumns(unmixed)
  } otherwise {
    next := Aes.mixColumns(shifted) ^ roundKey
  }

  io.output.valid := finished
  io.output.payload := Mux(decrypting, unmixed, shifted ^ roundKey)
  io.input.ready := !working && !keys.busy && (!finished || io.output.ready)
  finished clearWhen io.output.ready

  when(working) {
    val ending = Mux(decrypting, round === 0, round === keys.rounds - 1)
    working := !ending
    finished := ending
    halfway := !halfway
    when(advancing) {
      round := Mux(decrypting, round - 1, round + 1)
    } otherwise {
      unmixed := Aes.unshiftRows(state) ^ roundKey
    }
  }
  when(io.input.fire) {
    working := True
    decrypting := io.decrypt
    halfway := False
    round := Mux(io.decrypt, keys.rounds - 1, U(1))
  }
}
