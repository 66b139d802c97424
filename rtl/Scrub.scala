package sealcore

import spinal.core._

/** Reset does not clear a RAM, so after each reset this visits its `rows`, a power of two. */
class Scrub(rows: Int) extends Area {
  val active = RegInit(True)
  val row = Reg(UInt(log2Up(rows) bits)) init 0
  when(active) {
    row := row + 1
    active := !row.andR
  }
}
