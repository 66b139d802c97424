package sealcore.memory

import sealcore.bus.Dma
import spinal.core._
import spinal.lib._
import spinal.lib.bus.wishbone._

object Cache {
  val lineWords = Dma.burstWords
  val addressBits = 23 // of a word in 32 MiB
  val lineBits = addressBits - log2Up(lineWords)

  val busConfig = WishboneConfig(addressBits, 32, selWidth = 4, useCTI = true)

  def lineOf(address: UInt): UInt = address.dropLow(log2Up(lineWords)).asUInt

  case class Store() extends Bundle {
    val address = UInt(addressBits bits)
    val data = Bits(32 bits)
    val mask = Bits(4 bits)
  }

  /** 64 KiB for each width of DRAM port, and 8 KiB for a small chip. soc/memory.py picks one. */
  val variants: Seq[() => Cache] = Seq(
    () => new Cache(32),
    () => new Cache(128),
    () => new Cache(128, ways = 1, sets = 128).setDefinitionName("SmallCache128")
  )
}

/** Main memory's cache, between Wishbone and a DRAM port of `portWidth` bits.
  *
  * A write is acknowledged at once. It always goes on to the DRAM, so that a wipe reaches both
  * copies, and takes no line. A read that hits is answered two cycles later, and the rest of its
  * burst at a word a cycle. A miss replaces the set's oldest line, then starts the read again.
  */
class Cache(portWidth: Int, ways: Int = 4, sets: Int = 256) extends Component {
  import Cache._
  setDefinitionName(s"Cache$portWidth")

  private def setOf(line: UInt) = line.resize(log2Up(sets))
  private def tagOf(line: UInt) = True ## line.dropLow(log2Up(sets)) // zero marks an empty way

  case class Entry() extends Bundle {
    val tags = Vec(Bits(1 + lineBits - log2Up(sets) bits), ways)
    val oldest = UInt(log2Up(ways) bits)
  }

  val io = new Bundle {
    val bus = slave(Wishbone(busConfig))
    val dram = master(DramPort(addressBits - log2Up(portWidth / 32), portWidth))
  }
  noIoPrefix()

  val queues = new DramQueues(io.dram)
  val request = io.bus.CYC && io.bus.STB

  // At most one of these is set. A master that withdraws its read finds the cache idle again.
  val clearing = RegInit(True)
  val idle, looking, streaming, missing, filling = RegInit(False)

  val startsWrite = idle && request && io.bus.WE && queues.hasRoom
  val writing = RegNext(startsWrite) init False
  val startsRead = idle && request && !io.bus.WE && !writing

  // The bus's previous cycle, and what the directory says of it.
  val access = Reg(Store())
  access.address := io.bus.ADR
  access.data := io.bus.DAT_MOSI
  access.mask := io.bus.SEL
  val line = lineOf(access.address)

  val directory = Mem(Entry(), sets)
  val entry = directory.readSync(setOf(lineOf(io.bus.ADR)))
  val hits = B(entry.tags.map(_ === tagOf(line)))

  // The data RAMs lie far apart, so all that they see comes from these registers.
  val ram = new Area {
    val set = Reg(UInt(log2Up(sets) bits))
    val word = Reg(UInt(log2Up(lineWords) bits))
    val way = Reg(Bits(ways bits))
    val data = Reg(Bits(32 bits))
    val mask = RegNext(B"0000")

    val outputs = for (n <- 0 until ways) yield {
      val words = Mem(Bits(32 bits), sets * lineWords).setName(s"way_$n")
      words.readWriteSync(set @@ word, data, True, way(n), mask)
    }

    def seek(address: UInt): Unit = {
      set := setOf(lineOf(address))
      word := address.resized
    }
  }

  io.bus.ACK := startsWrite || (streaming && request)
  io.bus.DAT_MISO := OHMux.or(ram.way, ram.outputs)

  queues.write.valid := writing
  queues.write.payload := access
  queues.fetch.valid := missing
  queues.fetch.payload := line

  ram.data := Mux(filling, queues.fetched.payload, access.data)
  when(idle)(ram.seek(Mux(writing, access.address, io.bus.ADR)))
  when(writing || looking)(ram.way := hits)
  when(looking || streaming || queues.fetched.valid)(ram.word := ram.word + 1)
  when(writing)(ram.mask := access.mask)
  when(queues.fetched.valid)(ram.mask.setAll())

  val replaced = CombInit(entry)
  replaced.oldest.removeAssignments() := (entry.oldest + 1).resized
  replaced.tags(entry.oldest) := tagOf(line)
  when(missing) {
    ram.way := UIntToOh(entry.oldest)
    ram.word.setAll() // each word that arrives steps it first
  }

  val cleared = Counter(sets, inc = clearing)
  directory.write(
    address = Mux(clearing, cleared.value, ram.set),
    data = Mux(clearing, replaced.getZero, replaced),
    enable = clearing || missing
  )

  val goesOn = request && io.bus.CTI === B"010" && !Dma.endsBurst(io.bus.ADR)
  val filled = queues.fetched.valid && ram.word === lineWords - 2
  clearing clearWhen cleared.willOverflow
  looking := startsRead
  streaming := (looking && request && hits.orR) || (streaming && goesOn)
  missing := looking && request && !hits.orR
  filling := missing || (filling && !filled)
  idle := (idle && !startsRead) || (looking && !request) || (streaming && !goesOn) || filled ||
    cleared.willOverflow
}
