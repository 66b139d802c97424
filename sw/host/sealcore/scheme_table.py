"""The commands that schemes have in common. sw/firmware/commands/schemes.c serves them."""

from dataclasses import replace

from sealcore.schema import MAX_MESSAGE, Bytes, BytesList, Choice, Command, Output, Shared, up_to

MAX_ID = 1024
KEY = up_to(64 * 1024)  # loose, so that the firmware can say which kind of key it expected

PAIRING_CURVES = "bn254", "bls12_381"
CURVE = Choice(
    "curve",
    "by default that of the keys, or without keys bn254 (mcl's, not Ethereum's)",
    ("auto", *PAIRING_CURVES),
)
AUTHORITY = Bytes("authority", "the authority's public key", KEY)
MASTER = Bytes("sk", "the authority's secret key", KEY)
ID = Bytes("id", "the user's identity", up_to(MAX_ID))
MESSAGE = Bytes("msg", "the message", up_to(MAX_MESSAGE))
CIPHERTEXT = Bytes("msg", "the ciphertext", up_to(MAX_MESSAGE + 128 * 1024))
KEYS = (Output("sk", "the secret key"), Output("pk", "the public key"))


def key(name: str, about: str) -> Bytes:
    return Bytes(name, about, KEY)


def _common(receivers: int) -> tuple[Command, ...]:
    to = BytesList("to", "the receivers' public keys", KEY, range(1, receivers + 1))
    return (
        Command("keygen", "Makes a user's keys.", (), KEYS),
        Command("setup", "Makes an authority's keys.", (), KEYS),
        Command("extract", "Makes an identity-based user's keys.", (MASTER, ID), KEYS),
        Command(
            "request",
            "Asks the authority for a certificateless key.",
            (ID,),
            (Output("state", "secret, and kept for `accept`"), Output("out", "the request")),
        ),
        Command(
            "issue",
            "Answers a request.",
            (MASTER, key("msg", "the request")),
            (Output("out", "the answer, which is secret"),),
        ),
        Command(
            "accept",
            "Checks the authority's answer, and makes the user's keys.",
            (key("state", "from `request`"), key("msg", "the answer")),
            KEYS,
        ),
        Command(
            "validate",
            "Checks a public key.",
            (key("pk", "the public key"),),
            (Output("id", "its user's identity"),),
        ),
        Command(
            "sign",
            "Signs a message.",
            (key("sk", "the signer's secret key"), MESSAGE),
            (Output("out", "the signature"),),
        ),
        Command(
            "verify",
            "Refuses a signature unless it is good.",
            (key("pk", "the signer's public key"), MESSAGE, key("sig", "the signature")),
            (Output("out", "empty"),),
        ),
        Command(
            "encrypt", "Encrypts a message.", (to, MESSAGE), (Output("out", "the ciphertext"),)
        ),
        Command(
            "decrypt",
            "Decrypts a message.",
            (key("sk", "the receiver's secret key"), CIPHERTEXT),
            (Output("out", "the message"),),
        ),
        Command(
            "signcrypt",
            "Signs and encrypts a message.",
            (key("sk", "the sender's secret key"), to, MESSAGE),
            (Output("out", "the ciphertext"),),
        ),
        Command(
            "unsigncrypt",
            "Decrypts a message, and checks who sent it.",
            (
                key("sk", "the receiver's secret key"),
                key("from", "the sender's public key"),
                CIPHERTEXT,
            ),
            (Output("out", "the message"),),
        ),
    )


def scheme(name: str, operations: str, *extra: Choice, receivers: int = 1) -> tuple[Command, ...]:
    """The named operations of the C constant `sc_<name>`. With "setup" it has an authority.

    Each of them also takes the `extra` arguments.
    """
    common = {command.name: command for command in _common(receivers)}
    names = operations.split()
    return tuple(
        replace(
            common[op],
            name=f"{name}.{op}",
            arguments=(AUTHORITY,) * ("setup" in names and op != "setup")
            + common[op].arguments
            + extra,
            handler=Shared(op, "sc_scheme", f"sc_{name}"),
        )
        for op in names
    )
