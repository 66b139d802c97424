"""The schemes of Barreto et al., on BN254."""

from sealcore.schema import Command, Output
from sealcore.scheme_table import AUTHORITY, ID, scheme

COMMANDS = (
    *scheme("blmq", "setup extract sign verify"),
    Command(
        "blmq.identity",
        "Turns an identity into its public key.",
        (AUTHORITY, ID),
        (Output("pk", "the public key"),),
    ),
    *scheme("schnorr_gt", "keygen sign verify"),
    *scheme("zheng_gt", "keygen signcrypt unsigncrypt"),
    *scheme("clsc", "setup request issue accept validate signcrypt unsigncrypt"),
)
