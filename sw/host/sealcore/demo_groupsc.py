"""The demo's steps for group signcryption, each checked against the golden model on mcl."""

from golden import Refusal
from golden import groupsc as model
from golden.suites import Suite
from sealcore.device import Device, Reply
from sealcore.errors import CommandError
from sealcore.progress import ticking
from sealcore.report import Report

DEFAULT_SUITE, PAPER_SUITE = model.SHA256_AES, model.SHA1_3DES
SHORT_MESSAGE = b"The next message, 32 bytes long."
PAPER_MESSAGE = b"8 bytes."


def expect(agreed: bool, otherwise: str) -> None:
    if not agreed:
        raise SystemExit(f"sealcore: self-check failed: {otherwise}")


class Group:
    """A manager, two members and a receiver on the device. mcl checks what each of them makes."""

    def __init__(self, device: Device, report: Report, curve: str) -> None:
        self.device, self.report = device, report
        self.revoked: list[bytes] = []
        manager = self.step("Set up a group", "setup", curve=curve)
        self.authority = manager["pk"]
        self.members = {
            number: self.step(
                f"Enrol member {number}", "join", authority=self.authority, sk=manager["sk"]
            )
            for number in (1, 2)
        }
        self.receiver = self.step("Make a receiver's keys", "keygen", authority=self.authority)
        model.manager_key(self.authority, manager["sk"])
        for member in self.members.values():
            model.member_key(self.authority, member["sk"])

    def step(self, title: str, name: str, **arguments: bytes | list[bytes] | str) -> Reply:
        operation = f"groupsc.{name}"
        with ticking(title):
            reply = self.device.call(operation, **arguments)
        self.report.row(title, operation, reply.cycles)
        return reply

    def send(self, title: str, member: int, message: bytes, suite: Suite = DEFAULT_SUITE) -> bytes:
        keys = {"authority": self.authority, "sk": self.members[member]["sk"]}
        to = [self.receiver["pk"]]
        return self.step(title, "signcrypt", **keys, to=to, msg=message, suite=suite.name)["out"]

    def send_with_mcl(self, member: int, message: bytes) -> bytes:
        sk = self.members[member]["sk"]
        return model.signcrypt(self.authority, sk, [self.receiver["pk"]], message)

    def open(self, title: str, sent: bytes, suite: Suite = DEFAULT_SUITE) -> Reply:
        keys = {"authority": self.authority, "sk": self.receiver["sk"]}
        return self.step(
            title, "unsigncrypt", **keys, msg=sent, revoked=self.revoked, suite=suite.name
        )

    def open_with_mcl(self, sent: bytes, suite: Suite = DEFAULT_SUITE) -> tuple[bytes, bytes]:
        return model.unsigncrypt(self.authority, self.receiver["sk"], sent, self.revoked, suite)

    def receive(
        self, title: str, sent: bytes, message: bytes, suite: Suite = DEFAULT_SUITE
    ) -> bytes:
        """Returns the evidence."""
        opened = self.open(title, sent, suite)
        expect(opened["out"] == message, "the message changed on its way")
        expect(self.open_with_mcl(sent, suite) == (message, opened["evidence"]), "mcl disagrees")
        return opened["evidence"]

    def trace(self, title: str, sent: bytes, evidence: bytes) -> int:
        """Returns the sender's number."""
        numbers = {member["id"]: number for number, member in self.members.items()}
        ids = list(numbers)
        found = self.step(
            title, "trace", authority=self.authority, msg=sent, evidence=evidence, members=ids
        )["id"]
        expect(found == model.trace(self.authority, sent, evidence, ids), "mcl traces another id")
        return numbers[found]

    def refuse(self, title: str, sent: bytes) -> None:
        causes = []
        try:
            self.open(title, sent)
        except CommandError as error:
            self.report.row(title, "", error.cycles)
            print(f"    {error.error} ({error.message})")
            causes.append(error.error)
        try:
            self.open_with_mcl(sent)
        except Refusal as cause:
            causes.append(str(cause))
        expect(causes == ["revoked"] * 2, "the firmware or mcl missed the revocation")


def walk_through(group: Group, content: bytes) -> None:
    sent = group.send("Member 2 signcrypts the file", 2, content)
    evidence = group.receive("The receiver opens it", sent, content)
    sender = group.trace("The manager traces it", sent, evidence)
    expect(sender == 2, "the wrong member was traced")

    print(f"    the sender is member {sender}, whom the manager now revokes")
    group.revoked.append(group.members[sender]["id"])
    sent = group.send("Member 2 signcrypts 32 bytes", 2, SHORT_MESSAGE)
    group.refuse("The receiver refuses them", sent)
    sent = group.send_with_mcl(1, SHORT_MESSAGE)
    group.receive("It still opens 32 bytes from member 1", sent, SHORT_MESSAGE)


def repeat_the_papers_measurement(group: Group) -> None:
    print("\nAs the paper measured: 8 bytes, SHA-1 and 3DES, nobody revoked")
    group.revoked.clear()
    sent = group.send("Signcrypt", 1, PAPER_MESSAGE, PAPER_SUITE)
    group.receive("Unsigncrypt", sent, PAPER_MESSAGE, PAPER_SUITE)


def run(device: Device, report: Report, curve: str, content: bytes) -> None:
    try:
        group = Group(device, report, curve)
        walk_through(group, content)
        if curve == "bn254":
            repeat_the_papers_measurement(group)
    except Refusal as cause:
        expect(False, f"mcl refuses what the firmware made ({cause})")
