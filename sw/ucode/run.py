"""Runs an image's kernels on the instruction-set model, as the driver does on the engine."""

import struct

from ucode.compiler import loader
from ucode.compiler.link import Image
from ucode.model import Model


class RefusalError(Exception):
    """One of a kernel's checks failed. The message is the check's name."""


def to_words(data: bytes) -> list[int]:
    return [word for (word,) in struct.iter_unpack(">I", data)]


class Runner:
    def __init__(self, image: Image) -> None:
        self.image, self.model = image, Model(image.program)
        for name, words in loader.runs(image.constants):
            self.model.run(image.kernels[name].entry, words)

    def __call__(self, name: str, *inputs: bytes) -> bytes:
        kernel = self.image.kernels[name]
        outbox = self.model.run(kernel.entry, to_words(b"".join(inputs)))
        for fault, failed in zip(kernel.checks, outbox, strict=False):
            if failed:
                raise RefusalError(fault)
        return struct.pack(f">{kernel.outputs}I", *outbox[len(kernel.checks) :])
