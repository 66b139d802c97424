import spinal.core._
import spinal.lib._

package object sealcore {
  implicit class WipedStream[T <: Data](private val stream: Stream[T]) extends AnyVal {

    /** A register stage whose payload, unlike `m2sPipe`'s, is cleared by reset. */
    def wipedStage(): Stream[T] =
      stream.m2sPipe(holdPayload = true, initPayload = stream.payload.getZero)
  }
}
