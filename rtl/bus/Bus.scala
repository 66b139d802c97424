package sealcore.bus

import spinal.core._
import spinal.lib.bus.wishbone.Wishbone

/** A kind of bus. Each method gives the current component pins whose names start with `name`. */
trait Bus {
  def registerPort(name: String): RegisterPort

  /** The pins through which `dma` reaches memory. */
  def memoryPort(name: String, dma: Wishbone): Unit
}

object Bus {
  val named: Map[String, Bus] = Map("wishbone" -> WishboneBus, "axi4lite" -> AxiLiteBus)
}

/** A register map behind a bus's pins, for whole words only. */
trait RegisterPort extends Area {
  def registers: RegisterMap

  /** High while the bus asks for a register. */
  def busy: Bool
}

object RegisterPort {

  /** Of a byte's address. */
  val addressBits = 18
}
