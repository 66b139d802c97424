package sealcore.hash

import sealcore.{Chunk, Op}
import spinal.core._
import spinal.lib._

/** SHA-1's and SHA-256's compression: a round a cycle, and one more cycle a block. It takes whole
  * words as they come, so the first 16 rounds overlap the block's arrival.
  */
class Compressor extends Component {
  val io = new Bundle {
    val input = slave(Stream(Chunk()))
    val state = out(Vec(Bits(32 bits), 8))
    val idle = out(Bool())
  }

  private def words(count: Int) = Vec.fill(count)(Reg(UInt(32 bits)) init 0)
  private def choose[T <: Data](sha1: Bool)(part: Sha => T): T = Mux(sha1, part(Sha1), part(Sha256))

  val sha1 = RegInit(False)
  val chain, working = words(8)
  io.state := Vec(chain.map(_.asBits))

  val isMessage = io.input.op === Op.absorb || io.input.op === Op.finish

  val schedule = new Area {
    val round = Reg(UInt(7 bits)) init 0
    val history = words(16)
    val valid, last = RegInit(False)
    val expanding = round >= 16
    val open = !expanding && !last // the gap after a block is the cycle in which it is chained
    val step = expanding || (open && io.input.valid && isMessage)
    val ending = round === choose(sha1)(sha => U(sha.constants.size - 1, 7 bits))

    val table = Seq(Sha256, Sha1).flatMap(_.constants.padTo(128, BigInt(0)))
    val constants = Mem(table.map(U(_, 32 bits))).addAttribute("rom_style", "block")
    val constant = constants.readSync(U(sha1 ## round), step)
    val quarter = RegNextWhen(CountOne(Seq(20, 40, 60).map(round >= _)), step)

    valid := step
    last := ending
    when(step) {
      val expanded = choose(sha1)(_.expand(n => history(n - 1)))
      history := Vec(Mux(expanding, expanded, io.input.data.asUInt) +: history.init)
      round := Mux(ending, U(0), round + 1)
    }
  }

  val rounds = new Area {
    val valid = RegNext(schedule.valid) init False
    val last = RegNext(schedule.last) init False
    val input = RegNextWhen(schedule.history(0) + schedule.constant, schedule.valid) init 0
    val quarter = RegNextWhen(schedule.quarter, schedule.valid)
    when(valid) {
      working := choose(sha1)(sha => Vec(sha.round(working.toSeq, input, quarter)))
    }
  }

  val chaining = RegNext(rounds.last) init False
  when(chaining) {
    val sum = Vec(chain.indices.map(i => chain(i) + working(i)))
    chain := sum
    working := sum
  }

  val quiet = !schedule.expanding && !schedule.valid && !rounds.valid
  io.input.ready := Mux(isMessage, schedule.open, quiet)
  io.idle := quiet && !chaining && !io.input.valid

  // A new state reaches the working words by being chained with zeros.
  when(io.input.valid && !isMessage && quiet) {
    when(io.input.op === Op.resume) {
      chain := Vec(chain.tail :+ io.input.data.asUInt)
    } otherwise {
      sha1 := io.input.op === Op.sha1
      chain := choose(io.input.op === Op.sha1)(sha => Vec(sha.initial.map(U(_, 32 bits))))
    }
    working.foreach(_ := 0)
    chaining := True
    schedule.round := 0
  }
}
