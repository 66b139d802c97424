"""Seeded users of each scheme, and the calls that they make. Arguments have `batch`'s names."""

import inspect
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from golden.groups import PAIRINGS, curve_of
from golden.schemes import PAIRING_SCHEMES, model_of
from golden.schemes.common import Answer


@dataclass(frozen=True)
class Call:
    """`causes` are the errors that may refuse it: none, if it must work."""

    scheme: str
    op: str
    arguments: dict[str, Any]
    causes: tuple[str, ...] = ()
    seed: str = ""

    @property
    def request(self) -> dict[str, Any]:
        """For `sealcore batch`."""
        return {"op": f"{self.scheme}.{self.op}", **self.arguments}

    @property
    def curve(self) -> str:
        """The one that it names, or else that of its authority or its first key."""
        given = self.arguments
        key = given.get("authority") or given.get("sk") or given.get("pk", b"")
        return str(given["curve"]) if given.get("curve") in PAIRINGS else curve_of(key)

    @property
    def _method(self) -> Callable[..., Answer]:
        method: Callable[..., Answer] = getattr(model_of(self.scheme, self.curve), self.op)
        return method

    @property
    def is_random(self) -> bool:
        return "random" in inspect.signature(self._method).parameters

    def run(self, random: Callable[[int], bytes] | None = None) -> Answer:
        """The model's answer."""
        arguments = {name.replace("from", "from_"): v for name, v in self.arguments.items()}
        arguments.pop("curve", None)
        if self.is_random:
            arguments["random"] = random or Random(self.seed + repr(self.request)).randbytes
        return self._method(**arguments)

    @cached_property
    def answer(self) -> Answer:
        return self.run()

    @property
    def out(self) -> bytes:
        return self.answer["out"]

    def but(self, causes: str = "", /, **changes: Any) -> Self:
        """This call with other arguments. `causes` are separated by spaces; None drops one."""
        changed = self.arguments | {name.rstrip("_"): v for name, v in changes.items()}
        arguments = {name: v for name, v in changed.items() if v is not None}
        return replace(self, arguments=arguments, causes=tuple(causes.split()))


@dataclass
class World:
    """Alice sends `message` to Bob. In `certfree` she is certificateless, and he identity-based."""

    name: str
    message: bytes
    seed: str = ""
    curve: str = "bn254"
    """Of a pairing scheme."""
    calls: dict[str, Call] = field(default_factory=dict)
    """One honest call of each operation, in an order that a user could make them."""

    def __post_init__(self) -> None:
        self.model = model_of(self.name, self.curve)
        self.random = Random(self.seed + self.name).randbytes
        self.common: dict[str, bytes] = {}
        self._secret_keys: dict[bytes, bytes] = {}
        if self.has("setup"):
            self._trust(self._record("setup").answer)
        self.alice, self.bob, self.carol = map(self.enrol, (b"alice", b"bob", b"carol"))
        alice, bob, message = self.alice, self.bob, self.message
        if self.has("identity"):
            self._record("identity", id=b"alice")
        if self.has("validate"):
            self._record("validate", pk=alice["pk"])
        if self.has("sign") and not self.has("share"):
            signature = self._record("sign", sk=alice["sk"], msg=message).out
            self._record("verify", pk=alice["pk"], msg=message, sig=signature)
        if self.has("unsigncrypt"):
            sent = self._record("signcrypt", sk=alice["sk"], to=[bob["pk"]], msg=message).out
            self._record("unsigncrypt", sk=bob["sk"], from_=alice["pk"], msg=sent)
        if self.has("encrypt"):
            sent = self._record("encrypt", to=[bob["pk"]], msg=message).out
            self._record("decrypt", sk=bob["sk"], msg=sent)
        if self.has("offer"):
            self.calls |= self.exchange(alice, bob)
        if self.has("share"):
            self._open_jointly()

    def has(self, op: str) -> bool:
        return hasattr(self.model, op)

    def call(self, op: str, **arguments: Any) -> Call:
        if self.name in PAIRING_SCHEMES and op in ("setup", "keygen"):
            arguments = {"curve": self.curve} | arguments
        return Call(self.name, op, self.common, seed=self.seed).but(**arguments)

    def _record(self, op: str, **arguments: Any) -> Call:
        call = self.call(op, **arguments)
        self.calls.setdefault(op, call)
        return call

    def _trust(self, authority: Answer) -> None:
        self.master, self.authority = authority["sk"], authority["pk"]
        self.common = {"authority": self.authority}

    def enrol(self, id_: bytes) -> Answer:
        if self.has("keygen"):
            keys = self._record("keygen").run(self.random)
        elif self.has("extract") and (id_ == b"bob" or not self.has("request")):
            keys = self._record("extract", sk=self.master, id=id_).answer
        else:
            keys = self._grant(self._record("request", id=id_).answer)
        self._secret_keys[keys["pk"]] = keys["sk"]
        return keys

    def _grant(self, request: Answer) -> Answer:
        issued = self._record("issue", sk=self.master, msg=request["out"]).out
        return self._record("accept", state=request["state"], msg=issued).answer

    def exchange(self, a: Answer, b: Answer) -> dict[str, Call]:
        offer = self.call("offer", sk=a["sk"], peer=b["pk"])
        answer = self.call("answer", sk=b["sk"], peer=a["pk"], msg=offer.out)
        finish = replace(offer, op="finish").but(state=offer.answer["state"], msg=answer.out)
        confirm = self.call("confirm", state=answer.answer["state"], msg=finish.out)
        return {call.op: call for call in (offer, answer, finish, confirm)}

    def _open_jointly(self) -> None:
        holders, pk, message = (self.bob, self.carol), self.alice["pk"], self.message
        to = [holder["pk"] for holder in holders]
        sent = self._record("signcrypt", sk=self.alice["sk"], to=to, msg=message).out
        shares = [self._record("share", sk=holder["sk"], to=to, msg=sent).out for holder in holders]
        opened = self._record("combine", to=to[::-1], from_=pk, msg=sent, shares=shares)
        self._record("verify", pk=pk, msg=message, sig=opened.answer["sig"])

    # ---- Checking another implementation, whose random bytes are unknown ----

    def confirms(self, call: Call, answer: Answer) -> bool:
        """Whether the model can carry on from `answer` to one of `calls`, or else a `Refusal`.

        The call may have another message, and other receivers of this world.
        """
        if not call.is_random:
            return answer == call.answer
        given, calls = call.arguments, self.calls
        match call.op:
            case "setup":
                other = copy(self)
                other._trust(answer)
                return other._are_usable(other.enrol(b"bob"))
            case "keygen" | "extract" | "accept":
                return self._are_usable(answer)
            case "request":
                return self._are_usable(self._grant(answer))
            case "issue":
                return self._are_usable(calls["accept"].but(msg=answer["out"]).answer)
            case "sign":
                return calls["verify"].but(msg=given["msg"], sig=answer["out"]).out == b""
            case "signcrypt" | "encrypt":
                return self._opened(given["to"], answer["out"]) == {given["msg"]}
            case "offer":
                return self._agree(answer, calls["answer"].but(msg=answer["out"]).answer)
            case "answer":
                return self._agree(calls["offer"].answer, answer)
        raise NotImplementedError(call.op)

    def _are_usable(self, keys: Answer) -> bool:
        sk, pk, message = keys["sk"], keys["pk"], self.message
        if self.has("sign"):
            signature = self.call("sign", sk=sk, msg=message).out
            return self.call("verify", pk=pk, msg=message, sig=signature).out == b""
        sent = self.call("signcrypt", sk=sk, to=[pk], msg=message).out
        return self.call("unsigncrypt", sk=sk, from_=pk, msg=sent).out == message

    def _opened(self, to: list[bytes], sent: bytes) -> set[bytes]:
        """What the receivers read."""
        keys = [self._secret_keys[pk] for pk in to]
        if self.has("share"):
            shares = [self.call("share", sk=sk, to=to, msg=sent).out for sk in keys]
            return {self.calls["combine"].but(to=to, msg=sent, shares=shares).out}
        opening = self.calls.get("unsigncrypt") or self.calls["decrypt"]
        return {opening.but(sk=sk, msg=sent).out for sk in keys}

    def _agree(self, offer: Answer, answer: Answer) -> bool:
        finished = self.calls["finish"].but(state=offer["state"], msg=answer["out"]).answer
        confirmed = self.call("confirm", state=answer["state"], msg=finished["out"]).answer
        return finished["key"] == confirmed["key"]
