"""Random bytes, and the noise that seeds them."""

from sealcore.schema import MAX_MESSAGE, Command, Number, Output, up_to

MAX_NOISE = 128 * 1024  # SP 800-90B asks for a million samples

COMMANDS = (
    Command(
        "random",
        "Bytes from the random generator.",
        (Number("len", "how many bytes to answer", up_to(MAX_MESSAGE)),),
        (Output("out", "the bytes"),),
    ),
    Command(
        "noise",
        "Raw samples from the noise source, for measuring it. They are not fit for keys.",
        (Number("len", "how many bytes to answer", up_to(MAX_NOISE, 4)),),
        (Output("out", "eight samples to a byte, the first on top"),),
    ),
)
