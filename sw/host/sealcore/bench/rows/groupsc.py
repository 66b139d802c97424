"""Group signcryption, checked against the golden model on mcl."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from golden import groupsc as model
from golden.groups import PAIRINGS
from golden.suites import Suite
from sealcore.bench.row import MESSAGE_SIZE, SIZES, Inputs, Outputs, Row, Trial, row
from sealcore.bench.rows.arithmetic import scalar
from sealcore.bench.rows.schemes import RECEIVERS

REVOKED = 1, 10, 100, 1000


@dataclass(frozen=True)
class Setting:
    size: int = MESSAGE_SIZE
    receivers: int = 1
    others: int = 0  # the members who are revoked, or whom a trace tries too
    suite: Suite = model.SHA256_AES
    curve: str = "bn254"


class Group:
    """A member with a message for some receivers. Each method is one operation's trial."""

    def __init__(self, setting: Setting, inputs: Inputs) -> None:
        self.random, self.suite, self.curve = inputs.randbytes, setting.suite, setting.curve
        G1 = PAIRINGS[self.curve].G1
        self.manager, self.authority = model.setup(self.random, self.curve)
        self.member, self.id = model.join(self.authority, self.manager, self.random)
        receivers = [model.keygen(self.random, self.curve) for _ in range(setting.receivers)]
        self.keys, self.to = zip(*receivers, strict=True)
        self.others = [G1.encode_scalar(scalar(G1, inputs)) for _ in range(setting.others)]
        self.message = self.random(setting.size)
        self.common = {"authority": self.authority, "suite": self.suite.name}

    def _send(self) -> bytes:
        to, message = self.to, self.message
        return model.signcrypt(self.authority, self.member, to, message, self.suite, self.random)

    def _open(self, sent: bytes, sk: bytes) -> tuple[bytes, bytes]:
        return model.unsigncrypt(self.authority, sk, sent, suite=self.suite)

    def setup(self) -> Trial:
        return Trial(
            {"curve": self.curve}, lambda made: model.manager_key(made["pk"], made["sk"]) > 0
        )

    def keygen(self) -> Trial:
        return Trial(
            self.common, lambda made: model.receiver_key(made["sk"])[1] == model.address(made["pk"])
        )

    def join(self) -> Trial:
        def is_right(made: Outputs) -> bool:
            return model.member_key(self.authority, made["sk"])[0] == int.from_bytes(made["id"])

        return Trial(self.common | {"sk": self.manager}, is_right)

    def signcrypt(self) -> Trial:
        return Trial(
            {**self.common, "sk": self.member, "to": self.to, "msg": self.message},
            lambda sent: all(self._open(sent["out"], sk)[0] == self.message for sk in self.keys),
        )

    def unsigncrypt(self) -> Trial:
        sent, sk = self._send(), self.keys[-1]
        expected = {"out": self.message, "evidence": self._open(sent, sk)[1]}
        arguments = {**self.common, "sk": sk, "msg": sent, "revoked": self.others}
        return Trial(arguments, lambda opened: opened == expected)

    def trace(self) -> Trial:
        sent, members = self._send(), [*self.others, self.id]
        evidence = self._open(sent, self.keys[0])[1]
        arguments = {**self.common, "msg": sent, "evidence": evidence, "members": members}
        return Trial(arguments, lambda found: found == {"id": self.id})


def _trial(op: str, setting: Setting, inputs: Inputs) -> Trial:
    trial: Trial = getattr(Group(setting, inputs), op)()
    return trial


def rows() -> Iterator[Row]:
    both = {end: Setting(size) for end, size in SIZES.items()}
    both["_sha1_3des"] = Setting(8, suite=model.SHA1_3DES)
    both |= {f"_to{count}": Setting(receivers=count) for count in RECEIVERS}
    settings = {
        "setup": {"": Setting()},
        "keygen": {"": Setting()},
        "join": {"": Setting()},
        "signcrypt": both,
        "unsigncrypt": both | {f"_revoked{count}": Setting(others=count) for count in REVOKED},
        "trace": {"": Setting(), "_among10": Setting(others=9)},
    }
    for op, variants in settings.items():
        for end, setting in variants.items():
            yield row(f"groupsc.{op}", partial(_trial, op, setting), end)


def bls12_381_rows() -> Iterator[Row]:
    usual = Setting(curve="bls12_381")
    for op in "setup", "keygen", "join", "signcrypt", "unsigncrypt", "trace":
        yield row(f"groupsc.{op}", partial(_trial, op, usual), "_bls12_381")
    for op, end, setting in (
        ("signcrypt", "_to10", replace(usual, receivers=10)),
        ("unsigncrypt", "_revoked10", replace(usual, others=10)),
    ):
        yield row(f"groupsc.{op}", partial(_trial, op, setting), f"_bls12_381{end}")
