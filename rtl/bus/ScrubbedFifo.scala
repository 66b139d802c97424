package sealcore.bus

import sealcore.{Scrub, WipedStream}
import spinal.core._
import spinal.lib._

/** A FIFO that overwrites its contents after each reset, and takes nothing until it has. */
class ScrubbedFifo[T <: Data](payload: HardType[T], depth: Int) extends Area {
  val push, pop = Stream(payload)

  val fifo = new StreamFifo(payload, depth, withAsyncRead = true)
  val scrub = new Scrub(depth)
  fifo.io.push << push.haltWhen(scrub.active)
  pop << fifo.io.pop.haltWhen(scrub.active).wipedStage()
  fifo.io.flush := scrub.active && scrub.row.andR
  when(scrub.active) {
    fifo.io.push.valid := True
    fifo.io.push.payload := push.payload.getZero
  }

  def occupancy: UInt = fifo.io.occupancy
  def isEmpty: Bool = !pop.valid && (scrub.active || !fifo.io.pop.valid)
}
