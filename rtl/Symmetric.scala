package sealcore

import sealcore.bus._
import sealcore.cipher.{CipherCore, GcmCore}
import sealcore.hash.{HashCore, KeccakCore}
import spinal.core._
import spinal.lib._

/** The hash and cipher cores behind one queue of commands, each of which streams bytes to a core. */
class Symmetric(registers: RegisterMap, cores: Core.ValueSet) extends Area {
  private val queueDepth = 32
  registers.constant("QUEUE_DEPTH", queueDepth)
  registers.constant("DMA_PATIENCE", MemoryMaster.patience)
  for (op <- Op.elements) registers.constant(s"OP_${RegisterText.upper(op.getName())}", op.position)

  private val address = registers.register("ADDRESS", "Where the next command's bytes are.")
  private val command = registers.register("COMMAND", "A write queues a command.")
  private val status = registers.register("STATUS", "The hash and cipher cores' state.")
  private val wipe = registers.register("WIPE", "A write stops and wipes them, and clears errors.")

  val opCode = command.write(UInt(5 bits), "OP", "what to do")
  val request = Flow(Command())
  request.valid := command.written
  request.op.assignFromBits(opCode.asBits.resized)
  request.immediate := command.write(Bool(), "IMMEDIATE", "repeat ADDRESS itself; read no memory")
  val signal = command.write(Bool(), "SIGNAL", "set DONE once the queue has run dry")
  request.size := command.write(Command.size, "SIZE", "how many bytes")
  request.address := address.hold(UInt(32 bits))

  // Commands are as late as the wipe, so that one written just after it survives.
  val wiping = RegNext(wipe.written) init False
  val staged = request.m2sPipe(holdPayload = true)
  val unknownOp = RegNext(command.written && opCode >= Op.elements.size) init False
  val signalled = RegNext(command.written && signal) init False

  val memory = new MemoryMaster
  memory.io.wipe := wiping

  val unit = new ResetArea(wiping, cumulative = true) {
    val queue = new StreamFifo(Command(), queueDepth, withAsyncRead = true)
    val dma = new Dma
    val hash = Option.when(cores(Core.sha))(new HashCore)
    val keccak = if (cores(Core.keccak)) new KeccakCore else new NoCore
    val cipher =
      if (cores(Core.gcm)) new GcmCore(cores)
      else if (cores(Core.aes) || cores(Core.tdes)) new CipherCore(cores)
      else new NoCore

    val overflow = Bool()
    queue.io.push << staged.toStream(overflow)
    dma.io.commands << queue.io.pop
    val op = dma.io.read.op
    val routes = StreamDemux(dma.io.read, U(Op.isKeccak(op) ## Op.isHash(op)), 3)
    cipher.io.input << routes(0)
    hash.fold[Unit](routes(1).freeRun())(_.io.input << routes(1))
    keccak.io.input << routes(2)

    // Output keeps the commands' order: Keccak's holds up the queue, but the ciphers' does not.
    val squeezing = keccak.io.output.valid && cipher.io.idle
    dma.io.write << StreamMux(U(squeezing), Seq(cipher.io.output, keccak.io.output))

    memory.io.accesses << dma.io.accesses
    dma.io.words << memory.io.words

    // One flag for each core, which a command sets if it needs that core in vain.
    val missing = Core.values.toSeq.map { core =>
      if (cores(core)) False else RegInit(False) setWhen (staged.valid && Op.needs(staged.op, core))
    }
    val refusals = hash.map(_.io.refuse).toSeq ++ Seq(keccak, cipher).map(_.io.refuse)
    val refused = RegInit(False) setWhen (overflow || unknownOp || refusals.orR)
    val halted = refused || missing.orR
    dma.io.halt := halted

    val idle = !queue.io.pop.valid && dma.io.idle && memory.io.idle &&
      hash.fold(True)(_.io.idle) && keccak.io.idle && cipher.io.idle
    val waiting = RegInit(False)
    val finished = waiting && (idle || halted || memory.io.error)
    waiting clearWhen finished setWhen signalled

    status.done(finished)
    status.read(memory.io.error, "BUS_ERROR", "memory gave an error or no answer")
    status.read(halted, "REFUSED", "a command was malformed, out of order or one too many")
    status.read(missing.asBits(), "MISSING", "or it needed one of these cores, as in FEATURES")
  }

  registers.array(
    "DIGEST",
    "The hash's state, in memory's byte order.",
    unit.hash.fold(Seq.fill(8)(B(0, 32 bits)))(_.io.state.toSeq.map(EndiannessSwap(_)))
  )
}
