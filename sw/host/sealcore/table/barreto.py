"""The schemes of Barreto et al., on either pairing curve."""

from sealcore.schema import Command, Output
from sealcore.scheme_table import AUTHORITY, CURVE, ID, scheme

COMMANDS = (
    *scheme("blmq", "setup extract sign verify", CURVE),
    Command(
        "blmq.identity",
        "Turns an identity into its public key.",
        (AUTHORITY, ID, CURVE),
        (Output("pk", "the public key"),),
    ),
    *scheme("schnorr_gt", "keygen sign verify", CURVE),
    *scheme("zheng_gt", "keygen signcrypt unsigncrypt", CURVE),
    *scheme("clsc", "setup request issue accept validate signcrypt unsigncrypt", CURVE),
)
