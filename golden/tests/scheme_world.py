"""Seeded users of each scheme, and the calls that they make. Arguments have `batch`'s names."""

import inspect
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from random import Random

from golden.schemes import SCHEMES

MESSAGE = b"meter 17 reads 4711 kWh"


@dataclass(frozen=True)
class Call:
    """`causes` are the errors that may refuse it: none, if it must work."""

    scheme: str
    op: str
    arguments: dict
    causes: tuple = ()

    @property
    def request(self):
        """For `sealcore batch`."""
        return {"op": f"{self.scheme}.{self.op}", **self.arguments}

    def run(self, random=None):
        """The model's answer."""
        method = getattr(SCHEMES[self.scheme], self.op)
        arguments = {name.replace("from", "from_"): v for name, v in self.arguments.items()}
        if "random" in inspect.signature(method).parameters:
            arguments["random"] = random or Random(repr(self.request)).randbytes
        return method(**arguments)

    @cached_property
    def answer(self):
        return self.run()

    @property
    def out(self):
        return self.answer["out"]

    def but(self, causes="", /, **changes):
        """This call with other arguments. `causes` are separated by spaces; None drops one."""
        changed = self.arguments | {name.rstrip("_"): v for name, v in changes.items()}
        arguments = {name: v for name, v in changed.items() if v is not None}
        return replace(self, arguments=arguments, causes=tuple(causes.split()))


@dataclass
class World:
    """Alice sends to Bob. In `certfree` she is certificateless, and he is identity-based."""

    name: str
    calls: dict = field(default_factory=dict)
    """One honest call of each operation, in an order that a user could make them."""

    def __post_init__(self):
        self.model, self.common = SCHEMES[self.name], {}
        self.random = Random(self.name).randbytes
        if self.has("setup"):
            self.master, self.authority = self._record("setup").answer.values()
            self.common = {"authority": self.authority}
        self.alice, self.bob, self.carol = map(self.enrol, (b"alice", b"bob", b"carol"))
        alice, bob = self.alice, self.bob
        if self.has("identity"):
            self._record("identity", id=b"alice")
        if self.has("validate"):
            self._record("validate", pk=alice["pk"])
        if self.has("sign") and not self.has("share"):
            signature = self._record("sign", sk=alice["sk"], msg=MESSAGE).out
            self._record("verify", pk=alice["pk"], msg=MESSAGE, sig=signature)
        if self.has("unsigncrypt"):
            sent = self._record("signcrypt", sk=alice["sk"], to=[bob["pk"]], msg=MESSAGE).out
            self._record("unsigncrypt", sk=bob["sk"], from_=alice["pk"], msg=sent)
        if self.has("encrypt"):
            sent = self._record("encrypt", to=[bob["pk"]], msg=MESSAGE).out
            self._record("decrypt", sk=bob["sk"], msg=sent)
        if self.has("offer"):
            self.calls |= self.exchange(alice, bob)
        if self.has("share"):
            self._open_jointly()

    def has(self, op):
        return hasattr(self.model, op)

    def call(self, op, **arguments):
        return Call(self.name, op, self.common).but(**arguments)

    def _record(self, op, **arguments):
        call = self.call(op, **arguments)
        self.calls.setdefault(op, call)
        return call

    def enrol(self, id_):
        if self.has("keygen"):
            return self._record("keygen").run(self.random)
        if self.has("extract") and (id_ == b"bob" or not self.has("request")):
            return self._record("extract", sk=self.master, id=id_).answer
        request = self._record("request", id=id_)
        issued = self._record("issue", sk=self.master, msg=request.out).out
        return self._record("accept", state=request.answer["state"], msg=issued).answer

    def exchange(self, a, b):
        offer = self.call("offer", sk=a["sk"], peer=b["pk"])
        answer = self.call("answer", sk=b["sk"], peer=a["pk"], msg=offer.out)
        finish = replace(offer, op="finish").but(state=offer.answer["state"], msg=answer.out)
        confirm = self.call("confirm", state=answer.answer["state"], msg=finish.out)
        return {call.op: call for call in (offer, answer, finish, confirm)}

    def _open_jointly(self):
        holders, pk = (self.bob, self.carol), self.alice["pk"]
        to = [holder["pk"] for holder in holders]
        sent = self._record("signcrypt", sk=self.alice["sk"], to=to, msg=MESSAGE).out
        shares = [self._record("share", sk=holder["sk"], to=to, msg=sent).out for holder in holders]
        opened = self._record("combine", to=to[::-1], from_=pk, msg=sent, shares=shares)
        self._record("verify", pk=pk, msg=MESSAGE, sig=opened.answer["sig"])


@cache
def world(name):
    return World(name)


def patch(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def flip(data, at):
    return patch(data, at % len(data), bytes([data[at] ^ 1]))
