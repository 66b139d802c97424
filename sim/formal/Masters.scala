package sealcore.formal

import sealcore.bus._
import spinal.core._
import spinal.lib._
import spinal.lib.bus.amba4.axilite.AxiLite4

/** The DMA's master, given any accesses and a wipe at any cycle. Its patience is made short. */
abstract class Master extends SynchronousProof {
  val patience = 4
  val master = new MemoryMaster(patience)
  import master.io.{bus, error, idle, words}

  val accesses = slave(Stream(Fragment(Access())))
  val wipe = in(Bool())
  master.io.accesses << accesses
  master.io.wipe := wipe

  val open = RegInit(False) clearWhen (bus.CYC && bus.ACK) setWhen accesses.fire
  val taken = RegNextWhen(accesses.payload, accesses.fire)
  val wiped = RegInit(False) clearWhen accesses.fire setWhen wipe // since `taken`
  val waited = age(bus.CYC && !bus.ACK)
  val failed = bus.CYC && !bus.ACK && (bus.ERR || waited > patience)
  val stopped = RegInit(False) setWhen (failed && !wiped) clearWhen wipe
  val request = bus.WE ## bus.ADR ## bus.SEL ## bus.DAT_MOSI ## bus.CTI

  always("holds_its_request", keeps(bus.CYC, bus.ACK || failed, request) && bus.STB === bus.CYC)
  always("gives_up", implies(bus.CYC, waited <= patience + 1))
  always(
    "makes_each_access_once",
    implies(bus.CYC, open && bus.ADR === taken.address && bus.WE === taken.mask.orR)
  )
  always(
    "loses_no_access",
    implies(open && !wiped, !idle && (!accesses.fire || bus.CYC && bus.ACK))
  )
  always("rests_after_a_burst", implies(before(bus.CYC && bus.ACK && bus.CTI === 7), !bus.CYC))
  always("reports_a_failure", error === stopped && implies(stopped, !bus.CYC))
  always("passes_only_wanted_words", words.valid === (bus.CYC && bus.ACK && !bus.WE && !wiped))
  always("takes_more_or_fails", age(!accesses.ready && !error && !wipe) <= patience + 6)
  sometimes("a_timeout", failed && !bus.ERR)
  sometimes("a_wiped_read", bus.CYC && bus.ACK && !bus.WE && wiped)
  sometimes("a_word_after_an_error", words.valid && RegInit(False).setWhen(error))
}

class WishboneMaster extends Master {
  val memory = spinal.lib.master(cloneOf(master.io.bus))
  memory <> master.io.bus
  assuming(!(memory.ACK && memory.ERR))
}

class AxiLiteMaster extends Master {
  val memory = spinal.lib.master(AxiLite4(32, 32))
  val bridge = new AxiLiteBridge(master.io.bus, memory)
  import master.io.bus
  import memory.{ar, aw, b, r, w}

  val reading = RegInit(False) setWhen ar.fire clearWhen r.fire
  val hasAddress = RegInit(False) setWhen aw.fire clearWhen b.fire
  val hasWord = RegInit(False) setWhen w.fire clearWhen b.fire
  assuming(implies(r.valid, reading) && implies(b.valid, hasAddress && hasWord))

  val address = RegNextWhen(Mux(ar.fire, ar.addr, aw.addr), ar.fire || aw.fire)
  val word = RegNextWhen(w.strb ## w.data, w.fire)
  val itsAnswer = address === bus.ADR << 2 && Mux(
    bus.WE,
    b.fire && b.isOKAY() === bus.ACK && word === bus.SEL ## bus.DAT_MOSI,
    r.fire && r.isOKAY() === bus.ACK && r.data === bus.DAT_MISO
  )
  val underWay = Seq(ar.valid, reading, aw.valid, hasAddress, w.valid, hasWord).orR

  always("holds_each_channel", Seq(ar, aw, w).map(c => keeps(c.valid, c.ready, c.payload)).andR)
  always(
    "one_at_a_time",
    CountOne(Seq(ar.valid, reading, aw.valid, hasAddress)) <= 1 && !(w.valid && hasWord)
  )
  always("address_and_word_go_together", (aw.valid || hasAddress) === (w.valid || hasWord))
  always("asks_at_once", age(bus.CYC && !underWay) < 2)
  always("takes_only_its_answer", implies(bus.CYC && (bus.ACK || bus.ERR), itsAnswer))
  sometimes("a_late_answer", r.fire && bus.CYC && !bus.ACK && !bus.ERR)
  sometimes("a_write", b.fire && bus.CYC && bus.ACK)
}
