package sealcore

import java.nio.file.{Files, Path}

import scopt.{OParser, Read}
import sealcore.bus.{Bus, RegisterText}
import sealcore.memory.Cache
import sealcore.tech.Technology
import spinal.core._

/** Writes one configuration's Verilog, and all that derives from it, into a folder. */
object Generate {
  def config(folder: Path): SpinalConfig = SpinalConfig(
    targetDirectory = Files.createDirectories(folder).toString,
    defaultConfigForClockDomains = ClockDomainConfig(resetKind = SYNC),
    inlineRom = true,
    headerWithRepoHash = false
  )

  def write(chosen: Config, folder: Path): Unit = {
    def text(name: String, text: String) = Files.writeString(folder.resolve(name), text)

    val top = config(folder).generateVerilog(new Sealcore(chosen)).toplevel
    text("sealcore_regs.h", RegisterText.header(top.registers))
    text("registers.md", RegisterText.manual(top.registers))
    text("engine.json", top.engine.description)
  }

  private case class Options(
      base: Config = Config(),
      changes: Seq[Config => Config] = Nil,
      folder: Path = Path.of("")
  ) {
    def change(how: Config => Config): Options = copy(changes = changes :+ how)
    def chosen: Config = Function.chain(changes)(base)
  }

  private def oneOf[T](named: Iterable[(String, T)]): Read[T] = Read.reads { name =>
    def unknown = s"Choose from ${named.map(_._1).mkString(", ")}."
    named.toMap.getOrElse(name.trim.toLowerCase, throw new IllegalArgumentException(unknown))
  }

  private val parser = {
    val builder = OParser.builder[Options]
    import builder._
    val cores = Read.immutableSeqRead(oneOf(Core.values.toSeq.map(core => core.toString -> core)))
    OParser.sequence(
      programName("sealcore.Generate"),
      opt("config")(oneOf(Config.named)).action((base, all) => all.copy(base = base)),
      opt("cores")(cores).action((cores, all) =>
        all.change(_.copy(cores = cores.to(Core.ValueSet)))
      ),
      opt("bus")(oneOf(Bus.named)).action((bus, all) => all.change(_.copy(bus = bus))),
      opt("technology")(oneOf(Technology.named)).action { (technology, all) =>
        all.change(old => old.copy(engine = old.engine.copy(technology = technology)))
      },
      arg[Path]("FOLDER").action((folder, all) => all.copy(folder = folder)),
      help("help").hidden(),
      checkConfig(_.chosen.fault.toLeft(()))
    )
  }

  def main(args: Array[String]): Unit = {
    val options = OParser.parse(parser, args, Options()).getOrElse(sys.exit(1))
    write(options.chosen, options.folder)
  }
}

/** Writes the SoC's caches into a folder. */
object GenerateCaches {
  def main(args: Array[String]): Unit =
    for (build <- Cache.variants)
      Generate.config(Path.of(args.head)).copy(privateNamespace = true).generateVerilog(build())
}
