package sealcore

import sealcore.bus.{Bus, WishboneBus}
import sealcore.engine.EngineConfig

/** What a co-processor may leave out, in the order of the bits of `FEATURES`. */
object Core extends Enumeration {
  val engine, sha, keccak, aes, tdes, gcm = Value
}

/** All that can be chosen. None of it changes the register map, so one firmware serves them all. */
case class Config(
    bus: Bus = WishboneBus,
    cores: Core.ValueSet = Core.values,
    engine: EngineConfig = EngineConfig()
) {
  def fault: Option[String] =
    if (cores.isEmpty) Some("A co-processor needs at least one core.")
    else Option.when(cores(Core.gcm) && !cores(Core.aes))("The core gcm needs the core aes.")
}

object Config {
  val named: Map[String, Config] = Map(
    "default" -> Config(),
    "compact" -> Config(cores = Core.engine + Core.sha + Core.aes, engine = EngineConfig.compact)
  )
}
