package sealcore.tech

import spinal.core._

/** Xilinx's 7 series, whose tools infer all but the noise source's rings. */
object Xilinx extends Inferred with Oscillators {
  class LUT2(table: Bits) extends BlackBox {
    addGeneric("INIT", table)
    val I0, I1 = in(Bool())
    val O = out(Bool())
  }

  protected def nand(a: Bool, b: Bool): Bool = {
    val lut = new LUT2(B"4'h7").addAttribute("DONT_TOUCH", "TRUE").addAttribute("keep")
    lut.I0 := a
    lut.I1 := b
    CombInit(lut.O).addAttribute("ALLOW_COMBINATORIAL_LOOPS", "TRUE")
  }
}
