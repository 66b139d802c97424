package sealcore.memory

import spinal.core._
import spinal.lib._

/** The cache's side of the DRAM port: posted writes of a word, and reads of a line behind them. */
class DramQueues(port: DramPort) extends Area {
  import Cache._

  private val depth = 16
  private val beatWords = port.width / 32
  private val lineBeats = lineWords / beatWords

  val write = Flow(Store())
  val fetch = Flow(UInt(lineBits bits))
  val fetched = Flow(Bits(32 bits))

  val commands = StreamFifo(DramCommand(port.addressBits), depth)
  val stores = StreamFifo(Store(), depth)
  val beats = new StreamFifo(Bits(port.width bits), lineBeats, withAsyncRead = true)

  /** Whether a write may come in the next cycle. Two more may be on their way. */
  val hasRoom = RegNext(stores.io.occupancy <= depth - 3) init False

  val line = RegNextWhen(fetch.payload, fetch.valid)
  val asking = RegInit(False) setWhen fetch.valid
  val beat = Counter(lineBeats, inc = asking && commands.io.push.ready)
  asking clearWhen beat.willOverflow

  commands.io.push.valid := write.valid || asking
  commands.io.push.isWrite := !asking
  commands.io.push.address :=
    Mux(asking, line @@ beat.value, write.address.dropLow(log2Up(beatWords)).asUInt)
  port.command << commands.io.pop

  stores.io.push << write.toStream
  port.write.translateFrom(stores.io.pop) { (beat, store) =>
    val lane = store.address.resize(log2Up(beatWords))
    beat.data := store.data #* beatWords
    beat.mask := Cat((0 until beatWords).map(n => store.mask.andMask(lane === n)))
  }

  beats.io.push << port.read.toStream
  val words = Stream(Bits(32 bits))
  StreamWidthAdapter(beats.io.pop, words)
  fetched << words.toFlow
}
