package sealcore.formal

import sealcore.bus._
import spinal.core._
import spinal.lib._

/** A register port with one register of each kind behind it, whose reads must match a model. A lost,
  * repeated or misdirected access would show in them.
  */
abstract class Slave extends SynchronousProof {
  private val (sumAt, readsAt, windowAt, nowhere) = (4, 8, 0x100, 0x200)
  def number(): UInt = UInt(3 bits)
  def count(event: Bool): UInt = Counter(8, event).value

  /** Write number n carries n, and only the even ones go to a register. */
  def addressOfWrite(n: UInt): UInt =
    Mux(n.lsb, U(nowhere), U(sumAt)).resize(RegisterPort.addressBits)

  /** `read` gives the address and data of each read as it ends. It is `calm` if it met no write. */
  def check(registers: RegisterMap, wrote: Bool, read: Bool, calm: Bool)(
      address: UInt,
      data: Bits
  ): Unit = {
    val (adder, counter) = (registers.register("SUM", ""), registers.register("READS", ""))
    val sum, expected = Reg(number()) init 0
    val term = adder.write(number(), "", "")
    when(adder.written)(sum := sum + term + 1)
    adder.read(sum, "", "")
    counter.read(count(counter.taken), "", "")
    registers.readWindow("WINDOW", "", windowAt, 8)(word => RegNext(word.asBits).resize(32))

    val writes = count(wrote)
    when(wrote && !writes.lsb)(expected := expected + writes + 1)
    val (readsSum, readsCount) = (read && calm && address === sumAt, read && address === readsAt)
    val readsWindow = read && address.dropLow(5) === windowAt / 32

    always("each_write_acts_once", implies(readsSum, data(3, 3 bits).asUInt === expected))
    always("each_read_acts_once", implies(readsCount, data.asUInt === count(readsCount)))
    always("windows_give_their_word", implies(readsWindow, data.asUInt === address(2, 3 bits)))
    sometimes("a_sum_of_three", readsSum && writes === 5)
    sometimes("a_third_read", readsCount && data === 2)
    sometimes("a_window", readsWindow && data === 5)
  }
}

class WishboneSlave extends Slave {
  val port = WishboneBus.registerPort("bus")
  import port.bus

  val request = bus.CYC && bus.STB
  val wrote = bus.ACK && bus.WE
  val writes = count(wrote)
  assuming(!judged || keeps(request, bus.ACK, bus.WE ## bus.ADR ## bus.DAT_MOSI))
  assuming(
    implies(bus.WE, port.address === addressOfWrite(writes) && bus.DAT_MOSI.asUInt === writes)
  )

  always(
    "answers_requests_in_two_cycles",
    implies(bus.ACK, request) && age(request && !bus.ACK) < 2
  )
  check(port.registers, wrote, bus.ACK && !bus.WE, calm = True)(port.address, bus.DAT_MISO)
}

class AxiLiteSlave extends Slave {
  val port = AxiLiteBus.registerPort("bus")
  import port.bus._

  val (addresses, words, responses) = (count(aw.fire), count(w.fire), count(b.fire))
  for (channel <- Seq(aw, w, ar))
    assuming(!judged || keeps(channel.valid, channel.ready, channel.payload))
  assuming(aw.addr === addressOfWrite(addresses) && w.data.asUInt === words)

  val (hasAddress, hasWord) = (addresses =/= responses, words =/= responses)
  val reading = RegInit(False) clearWhen r.fire setWhen ar.fire
  val writing = hasAddress || hasWord
  val calm = RegInit(False) setWhen ar.fire clearWhen writing

  always("holds_its_answers", Seq(b, r).map(c => keeps(c.valid, c.ready, c.payload)).andR)
  always(
    "answers_only_requests",
    implies(b.valid, hasAddress && hasWord) && implies(r.valid, reading)
  )
  always("reads_one_at_a_time", !(reading && ar.fire))
  always("answers_okay", implies(b.valid, b.isOKAY()) && implies(r.valid, r.isOKAY()))
  always("answers_a_read_in_time", age((ar.valid || reading) && !r.valid) < 3)
  always(
    "answers_a_write_in_time",
    age((aw.valid || hasAddress) && (w.valid || hasWord) && !b.valid) < 3
  )
  sometimes("a_held_read_and_write", before(r.isStall && b.isStall))
  check(port.registers, b.fire, r.fire, calm)(RegNextWhen(ar.addr.clearedLow(2), ar.fire), r.data)
}
