"""The demo's steps for any scheme but groupsc. Its operations decide which are taken."""

from inspect import signature

from golden import Refusal
from golden.schemes import model_of
from sealcore.demo_groupsc import expect
from sealcore.device import Device
from sealcore.errors import CommandError
from sealcore.progress import ticking
from sealcore.report import Report
from sealcore.table import COMMANDS

Fields = dict[str, bytes]
Argument = bytes | list[bytes]


class Walk:
    def __init__(self, device: Device, report: Report, scheme: str, curve: str) -> None:
        """`curve` is empty in a scheme that has no choice of one."""
        self.device, self.report, self.scheme = device, report, scheme
        self.model = model_of(scheme, curve or "bn254")
        self.choices = {"curve": curve} if curve else {}
        self.common: Fields = {}
        self.master = b""

    def has(self, op: str) -> bool:
        return f"{self.scheme}.{op}" in COMMANDS

    def _on_device(self, title: str, op: str, arguments: dict[str, Argument]) -> Fields:
        named = {name.rstrip("_"): value for name, value in arguments.items()}
        with ticking(title):
            reply = self.device.call(f"{self.scheme}.{op}", **self.choices, **self.common, **named)
        self.report.row(title, "", reply.cycles)
        return reply.outputs

    def _on_model(self, op: str, arguments: dict[str, Argument]) -> Fields:
        return dict(getattr(self.model, op)(**self.common, **arguments))

    def step(self, title: str, op: str, **arguments: Argument) -> Fields:
        """The model repeats each step that draws no random numbers, which checks the others too."""
        answer = self._on_device(title, op, arguments)
        if "random" not in signature(getattr(self.model, op)).parameters:
            try:
                expect(self._on_model(op, arguments) == answer, f"the model's {op} differs")
            except Refusal as cause:
                expect(False, f"the model refuses what the firmware made ({cause})")
        return answer

    def refusal(self, title: str, op: str, **arguments: Argument) -> None:
        causes = []
        try:
            self._on_device(title, op, arguments)
        except CommandError as error:
            self.report.row(title, "", error.cycles)
            print(f"    {error.error} ({error.message})")
            causes.append(error.error)
        try:
            self._on_model(op, arguments)
        except Refusal as cause:
            causes.append(str(cause))
        expect(causes == ["rejected"] * 2, "the firmware or the model missed the change")

    def user(self, name: str, *, certificateless: bool = False) -> Fields:
        if self.has("keygen"):
            return self.step(f"{name} makes keys", "keygen")
        id_ = f"{name.lower()}@example.org".encode()
        if self.has("extract") and not (certificateless and self.has("request")):
            return self.step(
                f"The authority makes {name}'s keys", "extract", sk=self.master, id=id_
            )
        asked = self.step(f"{name} requests a key", "request", id=id_)
        issued = self.step("The authority answers", "issue", sk=self.master, msg=asked["out"])
        return self.step(f"{name} accepts", "accept", state=asked["state"], msg=issued["out"])

    def signing(self, alice: Fields, content: bytes) -> None:
        sig = self.step("Alice signs the file", "sign", sk=alice["sk"], msg=content)["out"]
        print(f"    the signature has {len(sig):,} bytes")
        self.step("Anyone verifies it", "verify", pk=alice["pk"], msg=content, sig=sig)
        other = content[1:] or b"!"
        self.refusal("It fails on another file", "verify", pk=alice["pk"], msg=other, sig=sig)

    def send(self, title: str, op: str, content: bytes, **keys: Argument) -> bytes:
        sent = self.step(title, op, **keys, msg=content)["out"]
        print(f"    the ciphertext is {len(sent) - len(content):,} bytes longer")
        return sent

    def receive(self, title: str, op: str, sent: bytes, content: bytes, **keys: Argument) -> Fields:
        opened = self.step(title, op, **keys, msg=sent)
        expect(opened["out"] == content, "the message changed on its way")
        changed = sent[:-1] + bytes([sent[-1] ^ 1])
        self.refusal("A changed ciphertext is refused", op, **keys, msg=changed)
        return opened

    def signcryption(self, alice: Fields, bob: Fields, content: bytes) -> None:
        holders = [bob, self.user("Carol")] if self.has("share") else [bob]
        to = [holder["pk"] for holder in holders]
        sent = self.send("Alice signcrypts the file", "signcrypt", content, sk=alice["sk"], to=to)
        keys: dict[str, Argument] = {"from_": alice["pk"]}
        if self.has("share"):
            shares = [
                self.step(f"{name} gives a share", "share", sk=holder["sk"], to=to, msg=sent)["out"]
                for name, holder in zip(("Bob", "Carol"), holders, strict=True)
            ]
            keys |= {"to": to, "shares": shares}
            opened = self.receive("The two shares open it", "combine", sent, content, **keys)
        else:
            opened = self.receive(
                "Bob opens it", "unsigncrypt", sent, content, sk=bob["sk"], **keys
            )
        if "sig" in opened:
            title = "Anyone verifies the detached signature"
            self.step(title, "verify", pk=alice["pk"], msg=content, sig=opened["sig"])

    def exchange(self, alice: Fields, bob: Fields) -> None:
        hers, his = {"sk": alice["sk"], "peer": bob["pk"]}, {"sk": bob["sk"], "peer": alice["pk"]}
        offer = self.step("Alice offers a key exchange", "offer", **hers)
        answer = self.step("Bob answers", "answer", **his, msg=offer["out"])
        a = self.step(
            "Alice has the key", "finish", **hers, state=offer["state"], msg=answer["out"]
        )
        b = self.step("Bob has it too", "confirm", state=answer["state"], msg=a["out"])
        expect(a["key"] == b["key"], "the two sides have different keys")

    def run(self, content: bytes) -> None:
        if self.has("setup"):
            authority = self.step("Set up an authority", "setup")
            self.master, self.common = authority["sk"], {"authority": authority["pk"]}
        alice = self.user("Alice", certificateless=True)
        if self.has("signcrypt"):
            self.signcryption(alice, self.user("Bob"), content)
        else:
            self.signing(alice, content)
        if self.has("encrypt"):
            bob = self.user("Bob")
            sent = self.send("Anyone encrypts the file for Bob", "encrypt", content, to=[bob["pk"]])
            self.receive("Bob decrypts it", "decrypt", sent, content, sk=bob["sk"])
            self.exchange(alice, bob)
