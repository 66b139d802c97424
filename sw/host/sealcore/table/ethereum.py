"""Ethereum's precompiles, its BLS signatures, and Groth16. docs/ethereum.md gives the bytes."""

from sealcore.schema import MAX_MESSAGE, Bytes, BytesList, Command, Output, exactly, up_to

MAX_SIGNERS = 65_536  # of one message
MAX_PAIRS = 10_000  # in the precompile, or keys with a message each
MAX_INPUTS = 10_000

CALL_DATA = Bytes("msg", "the contract's input, cut or padded with zeros", up_to(MAX_MESSAGE))
PAIRS = Bytes("msg", "G1‖G2 for each pair, imaginary halves first", up_to(192 * MAX_PAIRS, 192))

EVM = (
    Command("evm.ecadd", "EIP-196's addition.", (CALL_DATA,), (Output("out", "x‖y"),)),
    Command("evm.ecmul", "EIP-196's multiplication.", (CALL_DATA,), (Output("out", "x‖y"),)),
    Command(
        "evm.ecpairing",
        "EIP-197's check of a product of pairings.",
        (PAIRS,),
        (Output("out", "1 if the product is 1, or 0, in 32 bytes"),),
    ),
)

SK = Bytes("sk", "a secret key", exactly(32))
PK = Bytes("pk", "a public key", exactly(48))
MSG = Bytes("msg", "the message", up_to(MAX_MESSAGE))
SIG = Bytes("sig", "the signature", exactly(96))
SEED = Bytes("seed", "for the standard's KeyGen, by default random", range(32, 257), optional=True)
PUBLIC, EMPTY = Output("pk", "the public key"), Output("out", "empty")


def keys(limit: int) -> BytesList:
    return BytesList("pks", "public keys whose possession is proved", PK.sizes, range(1, limit + 1))


BLS = (
    Command("bls.keygen", "Makes keys.", (SEED,), (Output("sk", "the secret key"), PUBLIC)),
    Command("bls.public_key", "Gives a secret key's public key.", (SK,), (PUBLIC,)),
    Command("bls.sign", "Signs a message.", (SK, MSG), (Output("out", "the signature"),)),
    Command("bls.verify", "Fails unless the signature is good.", (PK, MSG, SIG), (EMPTY,)),
    Command("bls.pop_prove", "Proves possession of a key.", (SK,), (Output("out", "the proof"),)),
    Command(
        "bls.pop_verify",
        "Fails unless the proof of possession is good.",
        (PK, Bytes("sig", "the proof", SIG.sizes)),
        (EMPTY,),
    ),
    Command(
        "bls.aggregate",
        "Adds signatures.",
        (BytesList("sigs", "the signatures", SIG.sizes, range(1, MAX_SIGNERS + 1)),),
        (Output("out", "their aggregate"),),
    ),
    Command("bls.aggregate_keys", "Adds public keys.", (keys(MAX_SIGNERS),), (PUBLIC,)),
    Command(
        "bls.fast_aggregate_verify",
        "Fails unless every key signed the message.",
        (keys(MAX_SIGNERS), MSG, SIG),
        (EMPTY,),
    ),
    Command(
        "bls.aggregate_verify",
        "Fails unless each key signed its own message.",
        (
            keys(MAX_PAIRS),
            BytesList("msgs", "a message for each key", MSG.sizes, range(1, MAX_PAIRS + 1)),
            SIG,
        ),
        (EMPTY,),
    ),
    Command(
        "bls.hash_to_g2",
        "RFC 9380's BLS12381G2_XMD:SHA-256_SSWU_RO_.",
        (MSG, Bytes("dst", "the domain separation tag", range(1, 256))),
        (Output("out", "a point of bls12_381's G2, not compressed"),),
    ),
)

GROTH16 = Command(
    "groth16.verify",
    "Fails unless the proof is good. Points are encoded as in alt_bn128's operations.",
    (
        Bytes("pk", "alpha‖beta‖gamma‖delta‖IC", range(512, 512 + 64 * MAX_INPUTS + 1, 64)),
        Bytes("proof", "A‖B‖C", exactly(256)),
        BytesList("inputs", "big-endian public inputs", exactly(32), up_to(MAX_INPUTS), True),
    ),
    (EMPTY,),
)

COMMANDS = (*EVM, *BLS, GROTH16)
