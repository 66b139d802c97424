"""RFC 7748's X25519."""

from sealcore.schema import Bytes, Command, Output, exactly

COMMANDS = (
    Command(
        "x25519",
        "Diffie and Hellman's function on Curve25519. It refuses a result of all zeros.",
        (
            Bytes("scalar", "a secret key, which is clamped", exactly(32)),
            Bytes("point", "a public key, by default the generator", exactly(32), optional=True),
        ),
        (Output("out", "the shared secret, or the public key"),),
    ),
)
