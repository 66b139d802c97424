package sealcore.bus

/** A register map as a C header and as a page of the manual. */
object RegisterText {

  /** From cbcEncrypt to CBC_ENCRYPT. */
  def upper(name: String): String = name.replaceAll("([A-Z])", "_$1").toUpperCase

  def header(map: RegisterMap): String = {
    val layout = map.entries.flatMap { entry =>
      val size = Option.when(entry.words > 1)(s"${entry.name}_WORDS" -> entry.words.toLong)
      val fields = entry.fields.filter(_.name.nonEmpty).flatMap { field =>
        val name = s"${entry.name}_${field.name}"
        val mask = ((1L << field.width) - 1) << field.shift
        Seq(name -> mask, s"${name}_SHIFT" -> field.shift.toLong)
      }
      Seq(entry.name -> entry.offset.toLong) ++ size ++ fields
    }
    val defines = (layout ++ map.constants).map { case (name, value) =>
      f"#define SC_REG_$name 0x$value%xu"
    }
    s"""/* Generated from the RTL: registers' byte offsets, fields' masks, and constants. */
       |#ifndef SEALCORE_REGS_H
       |#define SEALCORE_REGS_H
       |
       |${defines.mkString("\n")}
       |
       |#endif
       |""".stripMargin
  }

  def manual(map: RegisterMap): String = {
    def row(cells: Any*) = cells.mkString("| ", " | ", " |\n")
    def head(cells: String*) = row(cells: _*) + row(cells.map(_ => "---"): _*)

    val registers = map.entries.flatMap { entry =>
      val name = if (entry.words > 1) s"${entry.name}[${entry.words}]" else entry.name
      val access = entry.fields.map(_.access).distinct.mkString(", ")
      row(f"0x${entry.offset}%05x", s"`$name`", access, entry.doc) +:
        entry.fields.filter(_.name.nonEmpty).map { field =>
          val top = if (field.width > 1) s"${field.shift + field.width - 1}:" else ""
          row("", s"[$top${field.shift}] `${field.name}`", field.access, field.doc)
        }
    }
    val constants = map.constants.map { case (name, value) => row(s"`$name`", value) }
    "# Registers\n\n" + head("Offset", "Name", "Access", "Meaning") + registers.mkString +
      "\n" + head("Constant", "Value") + constants.mkString
  }
}
