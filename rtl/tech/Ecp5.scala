package sealcore.tech

import spinal.core._
import spinal.lib._

/** Lattice ECP5 primitives. */
object Ecp5 extends Technology with Oscillators {

  /** A primitive with one port for each bit, as all of Lattice's have. */
  class Primitive(definition: String, parameters: Seq[(String, Any)])(
      inputs: Seq[String],
      outputs: Seq[String]
  ) extends BlackBox {
    setDefinitionName(definition)
    addGenerics(parameters: _*)
    val pin: Map[String, Bool] =
      (inputs.map(name => name -> (in Bool ()).setName(name)) ++
        outputs.map(name => name -> (out Bool ()).setName(name))).toMap
  }

  private def pins(prefix: String, width: Int) = (0 until width).map(prefix + _)
  private def bus(prefix: String, value: Bits) = pins(prefix, value.getWidth).zip(value.asBools)

  private def instantiate(definition: String, parameters: (String, Any)*)(
      inputs: Seq[(String, Bool)],
      outputs: Seq[String]
  ): Bits = {
    val primitive = new Primitive(definition, parameters)(inputs.map(_._1), outputs)
    for ((name, value) <- inputs) primitive.pin(name) := value
    outputs.map(primitive.pin).asBits()
  }

  def multiply(a: Bits, aSigned: Boolean, b: Bits, bSigned: Boolean): Bits = instantiate(
    "MULT18X18D",
    Seq("INPUTA", "INPUTB", "OUTPUT").map(register => s"REG_${register}_CLK" -> "CLK0"): _*
  )(
    bus("A", a) ++ bus("B", b) ++ Seq(
      "SIGNEDA" -> Bool(aSigned),
      "SIGNEDB" -> Bool(bSigned),
      "SOURCEA" -> False,
      "SOURCEB" -> False,
      "CLK0" -> ClockDomain.current.readClockWire,
      "CE0" -> True,
      "RST0" -> False
    ),
    pins("P", 36)
  )

  protected def nand(a: Bool, b: Bool): Bool = {
    val lut = new Primitive("LUT4", Seq("INIT" -> B"16'h7777"))(Seq("A", "B", "C", "D"), Seq("Z"))
    lut.addAttribute("keep")
    for ((name, value) <- Seq("A" -> a, "B" -> b, "C" -> False, "D" -> False))
      lut.pin(name) := value
    lut.pin("Z")
  }

  private val ramAddressPins = 14
  private val ramWidthByAddressBits = Map(9 -> 36, 10 -> 18, 11 -> 9, 12 -> 4, 13 -> 2, 14 -> 1)

  /** Port A writes and port B reads. At 36 bits each borrows the other's data pins.
    *
    * A write needs no clock enable: until the next enabled cycle it only repeats itself.
    */
  def blockRam(write: Write, writeClock: ClockDomain, address: UInt, enable: Bool): Bits = {
    val addressBits = write.addressBits max 9
    val reads = enable && ClockDomain.current.isClockEnableActive
    val width = ramWidthByAddressBits(addressBits)
    def aligned(x: UInt) = (x.resize(addressBits) << (ramAddressPins - addressBits)).asBits
    def dataPins(prefix: String) = pins(prefix + "A", 18) ++ pins(prefix + "B", 18)
    val byteEnables = if (width >= 18) (1 << width / 9) - 1 else 0 // on the spare address pins

    val columns = write.data.subdivideIn(width bits, strict = false).map { data =>
      instantiate(
        "DP16KD",
        "DATA_WIDTH_A" -> width,
        "DATA_WIDTH_B" -> width,
        "REGMODE_A" -> "OUTREG",
        "REGMODE_B" -> "OUTREG",
        "GSR" -> "AUTO"
      )(
        dataPins("DI").zip(data.asBools) ++
          bus("ADA", aligned(write.address) | B(byteEnables, ramAddressPins bits)) ++
          bus("ADB", aligned(address)) ++ bus("CSA", B"000") ++ bus("CSB", B"000") ++ Seq(
            "CLKA" -> writeClock.readClockWire,
            "CEA" -> write.enable,
            "WEA" -> True,
            "OCEA" -> (if (width == 36) reads else False),
            "RSTA" -> False,
            "CLKB" -> ClockDomain.current.readClockWire,
            "CEB" -> reads,
            "WEB" -> False,
            "OCEB" -> reads,
            "RSTB" -> False
          ),
        (if (width == 36) dataPins("DO") else pins("DOB", width)).take(data.getWidth)
      )
    }
    Cat(columns)
  }
}
