package sealcore.memory

import spinal.core._
import spinal.lib._

/** LiteDRAM's native port, which moves one beat of `width` bits for each command, in order.
  *
  * It waits for nobody: a write's data must be there when its command is, and what it reads must be
  * taken at once.
  */
case class DramPort(addressBits: Int, width: Int) extends Bundle with IMasterSlave {
  val command = Stream(DramCommand(addressBits))
  val write = Stream(MaskedData(width))
  val read = Flow(Bits(width bits))

  def asMaster(): Unit = {
    master(command, write)
    slave(read)
  }
}

case class DramCommand(addressBits: Int) extends Bundle {
  val isWrite = Bool()
  val address = UInt(addressBits bits)
}

case class MaskedData(width: Int) extends Bundle {
  val data = Bits(width bits)
  val mask = Bits(width / 8 bits)
}
