package sealcore

import java.nio.file.{Files, Path}

import sealcore.bus.RegisterText
import sealcore.engine.EngineConfig
import sealcore.memory.Cache
import sealcore.tech.Ecp5
import spinal.core._

/** Writes the Verilog and all that derives from it into a folder, by default build/rtl. */
object Generate {
  def config(folder: Path): SpinalConfig = SpinalConfig(
    targetDirectory = Files.createDirectories(folder).toString,
    defaultConfigForClockDomains = ClockDomainConfig(resetKind = SYNC),
    inlineRom = true,
    headerWithRepoHash = false
  )

  def main(args: Array[String]): Unit = {
    val folder = Path.of(args.headOption.getOrElse("build/rtl"))
    def write(name: String, text: String) = Files.writeString(folder.resolve(name), text)

    // The hash and cipher benches build much sooner without the engine.
    config(folder.resolve("symmetric")).generateVerilog(new Sealcore(None))

    for (width <- Seq(32, 128))
      config(folder).copy(privateNamespace = true).generateVerilog(new Cache(width))

    val top = config(folder).generateVerilog(new Sealcore(Some(EngineConfig()))).toplevel
    write("sealcore_regs.h", RegisterText.header(top.registers))
    write("registers.md", RegisterText.manual(top.registers))
    top.engine.foreach(engine => write("engine.json", engine.description))
  }
}

/** Writes the co-processor with the ECP5's primitives into a folder. */
object GenerateEcp5 {
  def main(args: Array[String]): Unit =
    Generate.config(Path.of(args.head)).generateVerilog(new Sealcore(Some(EngineConfig(Ecp5))))
}
