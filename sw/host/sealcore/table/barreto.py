"""The schemes of Barreto et al., on BN254."""

from sealcore.scheme_table import scheme

COMMANDS = (
    *scheme("blmq", "setup extract sign verify"),
    *scheme("schnorr_gt", "keygen sign verify"),
    *scheme("zheng_gt", "keygen signcrypt unsigncrypt"),
    *scheme("clsc", "setup request issue accept validate signcrypt unsigncrypt"),
)
