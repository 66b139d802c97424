"""Runs an image's kernels on the instruction-set model, as the driver does on the engine."""

from ucode.compiler import loader
from ucode.compiler.link import Image
from ucode.machine import ByteOrder
from ucode.model import Model


class RefusalError(Exception):
    """One of a kernel's checks failed. The message is the check's name."""


def to_words(data: bytes, byteorder: ByteOrder = "big") -> list[int]:
    return [int.from_bytes(data[at : at + 4], byteorder) for at in range(0, len(data), 4)]


class Runner:
    def __init__(self, image: Image) -> None:
        self.image, self.model = image, Model(image.program)
        for name, words in loader.runs(image.constants):
            self.model.run(image.kernels[name].entry, words)

    def __call__(self, name: str, *inputs: bytes) -> bytes:
        kernel, byteorder = self.image.kernels[name], self.image.byteorder
        outbox = self.model.run(kernel.entry, to_words(b"".join(inputs), byteorder))
        for fault, failed in zip(kernel.checks, outbox, strict=False):
            if failed:
                raise RefusalError(fault)
        return b"".join(word.to_bytes(4, byteorder) for word in outbox[len(kernel.checks) :])
