package sealcore.formal

import java.nio.file.Path

import sealcore.Generate
import spinal.core._

/** A design under claims, each of which is an output. test_proofs.py shows that no `breaks_` output
  * can ever rise, and that every `reaches_` output can. Inputs are free, and so is each register's
  * first value. A clock's pin says whether it has an edge in this step of the prover.
  */
abstract class Proof extends Component {

  /** Steps with the prover, and starts from its registers' `init`. */
  val steps: ClockDomain = ClockDomain(
    in(Bool()).setName("step"),
    config = ClockDomainConfig(resetKind = BOOT)
  )

  steps.setSyncWith(ClockDomain.current)

  private val obeyed = True
  private val counts = obeyed && steps(RegInit(True) clearWhen !obeyed)

  /** Claims are judged only while this is high. */
  def judged: Bool

  def assuming(rule: Bool): Unit = obeyed clearWhen !rule
  def always(name: String, claim: Bool): Unit = show(s"breaks_$name", !claim)
  def sometimes(name: String, state: Bool): Unit = show(s"reaches_$name", state)

  def implies(premise: Bool, conclusion: Bool): Bool = !premise || conclusion

  /** For how many cycles `waiting` has been high. */
  def age(waiting: Bool, bits: Int = 5): UInt = {
    val count = Reg(UInt(bits bits)) init 0
    count := (count +| 1).andMask(waiting)
    count
  }

  private def show(name: String, signal: Bool) =
    out(Bool()).setName(name) := counts && judged && signal
}

/** A proof in one clock domain, which is reset in the first cycle and at any later one. */
abstract class SynchronousProof extends Proof {
  private val started = steps(RegNext(True) init False)
  assuming(clockDomain.readClockWire && (started || clockDomain.isResetActive))
  def judged: Bool = started

  def before(signal: Bool): Bool = RegNext(signal) init False

  /** What was offered in the last cycle, and not taken, is offered still. */
  def keeps(valid: Bool, taken: Bool, payload: Data): Bool =
    implies(before(valid && !taken), valid && payload.asBits === RegNext(payload.asBits))
}

/** Writes each proof's Verilog into a folder. */
object Proofs {
  def main(args: Array[String]): Unit = {
    val config = Generate.config(Path.of(args.head))
    config.generateVerilog(new WishboneSlave)
    config.generateVerilog(new AxiLiteSlave)
    config.generateVerilog(new WishboneMaster)
    config.generateVerilog(new AxiLiteMaster)
    config.generateVerilog(new Clocks(interval = 1))
    config.generateVerilog(new Clocks(interval = 3).setDefinitionName("CompactClocks"))
  }
}
