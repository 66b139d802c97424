package sealcore.bus

import spinal.core._

/** Where the time goes. Each of the CPU's cycles counts for the first user of it, if there is one. */
class Counters(registers: RegisterMap, users: Seq[(String, String, Bool)]) extends Area {
  private val earlier = users.scanLeft(False) { case (any, (_, _, busy)) => any || busy }

  val counts =
    for (((name, what, busy), taken) <- users.zip(earlier)) yield {
      val count = Reg(UInt(32 bits)) init 0
      when(RegNext(busy && !taken) init False)(count := count + 1)
      registers.register(s"COUNT_$name", s"The CPU's cycles in which $what.").read(count, "", "")
      count
    }
}
