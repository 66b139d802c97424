package sealcore.engine

import sealcore.tech.{Replica, Write}
import spinal.core._
import spinal.lib._

/** The registers and the two pre-adders: x = r[a] ± r[b] and y = r[c] ± r[d].
  *
  * Each read port has its own copy of the registers. Only port a reaches them all, so tables live
  * above the others' range.
  */
case class RegisterFile(config: EngineConfig) extends Component {
  import config.{addressesAt, limbBits, limbs, operandsAt, technology}

  val io = new Bundle {
    val nextRead = in(Instruction()) // a cycle ahead of `addressesAt`
    val nextWrite = slave Flow (cloneOf(nextRead.dest)) // a cycle ahead of its word
    val word = in Vec (SInt(limbBits bits), limbs)
    val x, y = out Vec (SInt(limbBits + 1 bits), limbs)
  }

  /** Limbs that share a copy of the address registers. */
  private val limbsPerGroup = 2

  private val subtract = Delay(io.nextRead, operandsAt - addressesAt)

  val groups = for (group <- (0 until limbs).grouped(limbsPerGroup).toSeq) yield new Area {
    val dest = Replica.of(io.nextWrite.payload)

    private def port(next: UInt) = {
      val address = Replica.of(next)
      val enable =
        Replica.of(io.nextWrite.valid && !io.nextWrite.payload.dropLow(next.getWidth).orR)
      for (limb <- group) yield {
        val write = Write(address.getWidth, limbBits)
        write.enable := enable
        write.address := dest.resized
        write.data := io.word(limb).asBits
        technology.blockRam(write, clockDomain, address, True).asSInt
      }
    }

    private def preAdd(out: Vec[SInt], left: UInt, right: UInt, nextSubtracts: Bool): Unit =
      for ((limb, l, r) <- group.lazyZip(port(left)).lazyZip(port(right))) {
        val minus = Replica.of(nextSubtracts)
        val total = (l @@ minus) +^ ((r ^ S(minus #* limbBits)) @@ minus)
        out(limb) := RegNext(total.dropLow(1).asSInt)
      }

    preAdd(io.x, io.nextRead.a, io.nextRead.b, subtract.subtractB)
    preAdd(io.y, io.nextRead.c, io.nextRead.d, subtract.subtractD)
  }
}
