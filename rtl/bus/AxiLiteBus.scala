package sealcore.bus

import sealcore.WipedStream
import spinal.core._
import spinal.lib._
import spinal.lib.bus.amba4.axilite._
import spinal.lib.bus.wishbone.Wishbone

/** AXI4-Lite, with the specification's pin names. No pin depends on another within a cycle. */
object AxiLiteBus extends Bus {
  def registerPort(name: String): AxiLiteRegisters =
    new AxiLiteRegisters(named(name, slave(AxiLite4(RegisterPort.addressBits, 32))))

  def memoryPort(name: String, dma: Wishbone): Unit =
    new AxiLiteBridge(dma, named(name, master(AxiLite4(32, 32)))).setName(s"${name}_bridge")

  private def named(name: String, pins: AxiLite4) = AxiLite4SpecRenamer(pins.setName(name))
}

/** The factory's read data follows the live register, so it is caught once and held for the master.
  * A read starts only when that is possible in the next cycle, as `RegisterMap` expects.
  */
class AxiLiteRegisters(val bus: AxiLite4) extends RegisterPort {
  val staged = AxiLite4(bus.config)
  staged.aw << bus.aw.halfPipe()
  staged.w << bus.w.wipedStage()
  staged.ar << bus.ar.haltWhen(bus.r.valid)
  bus.b << staged.b
  bus.r << staged.r.halfPipe()

  val busy = Seq(bus.aw, bus.w, bus.b, bus.ar, bus.r, staged.aw, staged.r).map(_.valid).orR
  val registers = new RegisterMap(new AxiLite4SlaveFactory(staged), bus.ar.addr)
}

/** Makes each access of a Wishbone master into one transaction. AXI cannot withdraw that, so one
  * that the master gives up on stays open, and its answer is dropped.
  */
class AxiLiteBridge(from: Wishbone, to: AxiLite4) extends Area {
  val answered = to.r.valid || to.b.valid
  val open = RegInit(False)
  val starting = from.CYC && from.STB && !open
  open clearWhen answered setWhen starting
  val wanted = RegInit(False) setWhen starting clearWhen !from.CYC

  val address = RegNextWhen(from.ADR, starting) << 2
  for ((channel, writes) <- Seq(to.ar -> false, to.aw -> true)) {
    channel.valid.setAsReg() init False
    channel.valid clearWhen channel.ready setWhen (starting && from.WE === Bool(writes))
    channel.addr := address
    channel.prot := 0
  }

  // The data is gone once it is taken, since a wipe does not reach here.
  to.w.valid.setAsReg() init False
  to.w.payload.setAsReg() init to.w.payload.getZero
  when(to.w.fire) {
    to.w.valid := False
    to.w.data := 0
  }
  when(starting && from.WE) {
    to.w.valid := True
    to.w.data := from.DAT_MOSI
    to.w.strb := from.SEL
  }

  to.r.ready := True
  to.b.ready := True
  val okay = Mux(to.r.valid, to.r.isOKAY(), to.b.isOKAY())
  from.ACK := answered && wanted && okay
  from.ERR := answered && wanted && !okay
  from.DAT_MISO := to.r.data
}
