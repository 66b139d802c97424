package sealcore.cipher

import spinal.core._
import spinal.lib._

/** Three-key triple DES: each of three passes takes a cycle to fetch its key, and 16 rounds. */
class TdesCore extends Component {
  val io = BlockCipherIo(64)

  val key = Reg(Bits(192 bits)) init 0
  val keyWord = Counter(6)
  io.key.ready := True
  io.badKey := io.key.valid && (io.key.size =/= 4 || io.key.last =/= keyWord.willOverflowIfInc)
  when(io.key.valid) {
    key := (key ## io.key.data).resized
    keyWord.increment()
  }

  val fetching, working, finished, decrypting = RegInit(False)
  val pass = Counter(3)
  val round = Counter(16)
  val block = Reg(Bits(64 bits)) init 0
  val halves = Reg(Bits(56 bits)) init 0
  val backward = decrypting ^ (pass.value === 1)

  io.input.ready := !fetching && !working && !finished
  io.output.valid := finished
  io.output.payload := Des.leave(block)
  finished clearWhen io.output.ready

  when(io.input.fire) {
    block := Des.enter(io.input.payload)
    decrypting := io.decrypt
    fetching := True
  }
  when(fetching) {
    val fresh = Des.keyHalves(key.subdivideIn(64 bits)(Mux(decrypting, pass.value, 2 - pass.value)))
    halves := Mux(backward, fresh, Des.rotate(fresh, 1))
    fetching := False
    working := True
  }
  when(working) {
    val right = block(31 downto 0)
    val mixed = block(63 downto 32) ^ Des.feistel(right, halves)
    val short = Des.shortRotations.map(round.value === _).orR
    def rotated(by: Int) = Mux(backward, Des.rotate(halves, -by), Des.rotate(halves, by))

    block := right ## mixed
    halves := Mux(short, rotated(1), rotated(2))
    round.increment()
    when(round.willOverflowIfInc) {
      block := mixed ## right
      pass.increment()
      working := False
      fetching := !pass.willOverflowIfInc
      finished := pass.willOverflowIfInc
    }
  }
}
