package sealcore.bus

import scala.collection.mutable.ArrayBuffer

import spinal.core._
import spinal.lib._
import spinal.lib.bus.misc.{BusSlaveFactory, SizeMapping}

/** One write to a window, at a word address within it. */
case class WindowWrite(words: Int) extends Bundle {
  val address = UInt(log2Up(words) bits)
  val data = Bits(32 bits)
}

/** Builds registers on any bus, and remembers them for the C header and the manual.
  *
  * @param nextRead
  *   the byte address that `factory` will read in the next cycle, for memories to start on
  */
class RegisterMap(factory: BusSlaveFactory, nextRead: UInt) {
  import RegisterMap._

  val entries = ArrayBuffer[Entry]()
  val constants = ArrayBuffer[(String, Long)]()
  private val doneFlags = ArrayBuffer[Bool]()
  private var nextOffset = 0

  private val id = register("ID", "A checksum of this map.")

  /** Fields take the next free bits, from bit 0. */
  class Register(entry: Entry) {
    private def place(name: String, access: String, width: Int, doc: String): Int = {
      val shift = entry.fields.map(_.width).sum
      require(shift + width <= 32, s"${entry.name} has no room for $name")
      entry.fields += Field(name, access, shift, width, doc)
      shift
    }

    /** High for one cycle at each write. */
    lazy val written: Bool = factory.isWriting(entry.offset)

    /** High for one cycle at each read. */
    lazy val taken: Bool = factory.isReading(entry.offset)

    def read(value: Data, name: String, doc: String): Unit =
      factory.read(value, entry.offset, place(name, "read", value.getBitsWidth, doc))

    /** A field of the word being written: it means something only while `written` is high. */
    def write[T <: Data](wire: T, name: String, doc: String): T =
      factory.nonStopWrite(wire, place(name, "write", wire.getBitsWidth, doc))

    /** The last word written. It cannot be read back. */
    def hold[T <: Data](kind: T): T = {
      val value = write(kind, "", "")
      RegNextWhen(value, written) init value.getZero
    }

    /** Bit 0 of a status register: set by `event`, and raising the interrupt until it is read. */
    def done(event: Bool): Unit = {
      require(entry.fields.isEmpty, s"DONE must be the first field of ${entry.name}")
      val flag = RegInit(False) clearWhen taken setWhen event
      read(flag, "DONE", "stays set, and raises the interrupt, until it is read")
      doneFlags += flag
    }
  }

  def register(name: String, doc: String): Register = new Register(allocate(name, 1, doc))

  /** Consecutive read-only words. */
  def array(name: String, doc: String, words: Seq[Bits]): Unit = {
    val entry = allocate(name, words.size, doc)
    entry.fields += wholeWord("read")
    for ((word, i) <- words.zipWithIndex) factory.read(word, entry.offset + 4 * i)
  }

  def writeWindow(name: String, doc: String, offset: Int, words: Int): Flow[WindowWrite] = {
    val port = Flow(WindowWrite(words))
    port.valid := False
    factory.onWritePrimitive(window(name, doc, offset, words, "write"), true, doc)(port.valid.set())
    port.address := factory.writeAddress()(2, log2Up(words) bits)
    factory.nonStopWrite(port.data)
    port
  }

  /** `read` gets a word address and must answer in the next cycle, as `Mem.readSync` does. */
  def readWindow(name: String, doc: String, offset: Int, words: Int)(read: UInt => Bits): Unit = {
    val data = read(nextRead(2, log2Up(words) bits))
    factory.readPrimitive(data, window(name, doc, offset, words, "read"), 0, doc)
  }

  /** A number for the C header. */
  def constant(name: String, value: Long): Unit = constants += name -> value

  /** High while any `done` flag is set. Take it after the last of them is made. */
  def interrupt: Bool = doneFlags.toSeq.orR

  /** Ends the map, and lets a driver tell whether it was built for it. */
  def seal(): Unit = {
    val layout = entries.map(e => (e.name, e.offset, e.words, e.fields.map(_.copy(doc = ""))))
    val checksum = Integer.toUnsignedLong((layout ++ constants).mkString.hashCode)
    id.read(B(checksum, 32 bits), "", "")
    constant("ID_VALUE", checksum)
  }

  private def allocate(name: String, words: Int, doc: String): Entry = {
    entries += Entry(name, nextOffset, words, doc)
    nextOffset += 4 * words
    entries.last
  }

  private def window(name: String, doc: String, offset: Int, words: Int, access: String) = {
    val size = 4 << log2Up(words)
    require(offset % size == 0, s"$name must be aligned to its $size bytes")
    for (other <- entries if offset < other.offset + 4 * other.words)
      require(offset + size <= other.offset, s"$name overlaps ${other.name}")
    entries += Entry(name, offset, words, doc, ArrayBuffer(wholeWord(access)))
    SizeMapping(offset, size)
  }
}

object RegisterMap {

  /** A field with no name is the whole word. */
  case class Field(name: String, access: String, shift: Int, width: Int, doc: String)

  case class Entry(
      name: String,
      offset: Int,
      words: Int,
      doc: String,
      fields: ArrayBuffer[Field] = ArrayBuffer()
  )

  private def wholeWord(access: String) = Field("", access, 0, 32, "")
}
