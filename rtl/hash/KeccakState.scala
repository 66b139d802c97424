package sealcore.hash

import spinal.core._
import spinal.lib._

/** Adds `data` to one byte of the state. */
case class ByteAccess() extends Bundle {
  val index = UInt(log2Up(Keccak.stateSize) bits)
  val data = Bits(8 bits)
}

/** Keccak's state and its permutation, folded by slices.
  *
  * The lanes lie in small RAMs with two banks, so rho is mostly an offset to an address. A pass
  * takes 12 cycles to move the state from one bank to the other through rho, pi, chi, iota and the
  * next round's theta. The first pass is theta alone, and the last has no theta.
  */
class KeccakState extends Component {
  val io = new Bundle {
    val clear, permute = in(Bool()) // only while `idle`

    /** Not while `running`. Unless `idle`, its index modulo 8 must differ from the last two's. */
    val access = slave(Flow(ByteAccess()))
    val byte = out(Bits(8 bits)) // what the last cycle's access found
    val running, idle = out(Bool())
  }
  import Keccak._

  // Clearing is the last two passes with zeros for data. Reset starts it too.
  private val firstClearingPass = rounds - 1
  private val firstStep = 4 // of a pass; steps 8 to 15 write bytes 0 to 7
  val running, clearing = RegInit(True)
  val pass = Reg(UInt(5 bits)) init firstClearingPass
  val step = Reg(UInt(4 bits)) init firstStep
  val bank, rotating, spreading = RegInit(False)

  when(running) {
    step := step + 1
    when(step.andR) {
      val ending = pass === rounds
      step := firstStep
      pass := pass + 1
      bank := !bank
      rotating := !ending
      spreading := pass < rounds - 1
      running := !ending
      clearing clearWhen ending
    }
  }
  when(io.clear || io.permute) {
    running := True
    clearing := io.clear
    spreading := io.permute
    pass := U(firstClearingPass, 5 bits).andMask(io.clear)
  }

  // Lanes that rho turns by the same number of whole bytes share a RAM.
  private val groups = Seq.tabulate(8)(n => (0 until lanes).filter(rotations(_) / 8 == n))
  private def unpack(words: Seq[Bits]): Lanes = lane => {
    val group = rotations(lane) / 8
    words(group)(8 * groups(group).indexOf(lane), 8 bits)
  }
  val memories = groups.map(group => Mem(Bits(8 * group.size bits), 16))
  memories.foreach(_.addAttribute("ram_style", "distributed"))

  // Rho and theta each need the byte before, so a pass reads ten bytes, from byte 6 on.
  val read = new Area {
    val index = Mux(running, step.resize(3) + 2, io.access.index.resize(3))
    val words = memories.zipWithIndex.map { case (memory, back) =>
      val row = U(bank ## (index - U(back, 3 bits).andMask(rotating)))
      memory.readSync(row, running || io.access.valid)
    }
    val table = Mem((BigInt(0) +: constants).padTo(32, BigInt(0)).map(B(_, 64 bits)))
    val constant = table.readSync(pass, running)
    val access = io.access.m2sPipe(holdPayload = true)
    access.data.init(0)
    val lane = access.index(7 downto 3)
    io.byte := Vec.tabulate(lanes)(unpack(words))(lane)
  }

  val mix = new Area {
    val before = read.words.map(RegNextWhen(_, running))
    val bytes = Vec.fill(lanes)(Reg(Bits(8 bits)))
    val row = Reg(UInt(4 bits))
    val valid = RegNext(Mux(running, (step + 1).msb, read.access.valid)) init False

    // What an access adds goes to the lane where these meet.
    val added = Vec.fill(5)(Reg(Bits(8 bits)))
    val planes = Reg(Bits(5 bits))

    when(running || read.access.valid) {
      val constant = read.constant.subdivideIn(8 bits)(step.resize(3) + 1)
      val mixed = iota(chi(pi(rho(unpack(read.words), unpack(before)))), constant)
      for (i <- 0 until lanes) bytes(i) := Mux(rotating, mixed(i), unpack(read.words)(i))
      when(running) {
        row := U(!bank ## (step.resize(3) + 1))
        added.foreach(_ := 0)
        planes.setAll()
      } otherwise {
        def among(choices: Range) = B(choices.map(BigInt(1) << _).sum, 32 bits)(read.lane)
        row := U(bank ## read.access.index.resize(3))
        for (i <- 0 until 5) {
          added(i) := read.access.data.andMask(among(column(i)))
          planes(i) := among(5 * i until 5 * i + 5)
        }
      }
      when(clearing)(bytes.foreach(_ := 0))
    }
  }

  val write = new Area {
    val before = Seq.fill(5)(Reg(Bool()))
    val added = CombInit(mix.added)
    for (x <- 0 until 5) {
      when(running)(before(x) := column(x).map(mix.bytes(_).msb).reduce(_ ^ _))
      when(spreading)(added(x) := theta(mix.bytes(_), before, x))
    }
    for ((memory, group) <- memories.zip(groups)) {
      val bytes = group.map(i => mix.bytes(i) ^ added(i % 5).andMask(mix.planes(i / 5)))
      memory.write(mix.row, Cat(bytes), mix.valid)
    }
  }

  io.running := running
  io.idle := !running && !read.access.valid
}
