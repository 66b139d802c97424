"""Programs that owe nothing to the compiler. Each instruction issues as early as it may."""

from collections import defaultdict
from dataclasses import asdict
from itertools import product

from ucode.machine import ENGINE

LATENCY = asdict(ENGINE.latency)
LONGEST_PAUSE = ENGINE.instruction.size("pause") - 1
LOWEST, HIGHEST = -(1 << ENGINE.limb_bits - 1), (1 << ENGINE.limb_bits - 1) - 1
WORDS = -(-ENGINE.word_bits // 32)  # mailbox words in a register
NOTHING = {"subtractB": 1}

# Registers. No random instruction writes one below WRITABLE.
ZERO, ONE, HALF_RADIX, MODULUS, INVERSE = range(5)
CONSTANTS = range(HALF_RADIX, ENGINE.mailbox_words // WORDS)
FULL_SCALE = range(INVERSE + 1, INVERSE + 5)  # all limbs lowest, all highest, or alternating
WRITABLE = range(CONSTANTS.stop, ENGINE.registers)


def word(limbs):
    return sum(limb << n * ENGINE.limb_bits for n, limb in enumerate(limbs))


def constants(random):
    """The values of the registers in CONSTANTS."""
    count, edges = ENGINE.limbs, [LOWEST, HIGHEST, -1, 0, 1]
    modulus = random.getrandbits(ENGINE.word_bits) | 1
    values = [-ENGINE.radix // 2, modulus, pow(modulus, -1, ENGINE.radix)]
    values += [word(pair * (count // 2)) for pair in product([LOWEST, HIGHEST], repeat=2)]
    for first, second in (LOWEST, HIGHEST), (HIGHEST, LOWEST):
        values += [word([first] * run) for run in range(1, count)]
        values += [word([first] * (count // 2) + [second] * (count // 2))]
    while len(values) < len(CONSTANTS):
        values += [word(random.choices(edges[:kinds], k=count)) for kinds in (2, len(edges))]
        values += [random.choice([1, -1]) * (1 << random.randrange(ENGINE.word_bits)) - 1]
    return values[: len(CONSTANTS)]


def mailbox_words(values):
    return [value >> 32 * n & 0xFFFF_FFFF for value in values for n in range(WORDS)]


class Assembler:
    def __init__(self):
        self.code, self.cycle, self.ready = [], 0, defaultdict(int)
        self.pointer = self.start = 0

    @property
    def program(self):
        return [ENGINE.instruction.pack(**fields) for fields in self.code]

    def _append(self, op, fields):
        self.code.append({"pause": 0, **fields, "op": ENGINE.ops.index(op)})
        self.cycle += (LATENCY["jump"] if op in ("call", "ret") else 1) + self.code[-1]["pause"]

    def wait_until(self, cycle):
        while self.cycle < cycle:
            if len(self.code) == self.start or self.code[-1]["pause"] == LONGEST_PAUSE:
                self._append("point", {})
            else:
                self.code[-1]["pause"] += 1
                self.cycle += 1

    def emit(self, op, **fields):
        reads, writes = self._accesses(op, defaultdict(int, fields))
        self.wait_until(max((self.ready[name] for name in reads), default=0))
        self.ready |= {(kind, index): self.cycle + LATENCY[kind] for kind, index in writes}
        self._append(op, fields)

    def _accesses(self, op, fields):
        reads, writes = [("accumulator", fields["from"])], []
        a, b, dest, entries = fields["a"], fields["b"], fields["dest"], 1
        if fields["indexed"]:
            index, b = ENGINE.index.unpack(b), ZERO
            a += self.pointer * index["pointerToA"]
            dest += self.pointer * index["pointerToDest"]
            if index["digitToA"]:
                reads.append(("digit", index["digit"]))
                entries = 1 << ENGINE.digit_bits
        registers = [*range(a, a + entries), b, fields["c"], fields["d"]]
        reads += [("register", register % ENGINE.registers) for register in registers]
        if fields["to"]:
            writes.append(("accumulator", fields["to"]))
        if op in ("low", "carry", "high", "receive"):
            writes.append(("register", dest % ENGINE.registers))
        if op == "receive" and ENGINE.sources[fields["c"]] != "inbox":
            reads.append(("divsteps", 0))
        if op == "send":
            port = ENGINE.port.unpack(fields["dest"])
            sink = ENGINE.sinks[port["sink"]]
            reads += [("divsteps", 0)] * sink.startswith("divstep")
            writes += [("divsteps", 0)] * (sink == "divstepG")
            writes += [("digit", port["digit"])] * (sink == "digit")
        return reads, writes

    def point(self, a, *, relative=False):
        self.pointer = (a + self.pointer if relative else a) % ENGINE.registers
        self._append("point", {"a": a, "negate": not relative})

    def send(self, sink, digit=0, shift=0, **fields):
        port = ENGINE.port.pack(sink=ENGINE.sinks.index(sink), digit=digit, shift=shift)
        self.emit("send", **fields | {"dest": port})

    def receive(self, source, **fields):
        self.emit("receive", **NOTHING, c=ENGINE.sources.index(source), **fields)

    def _jump(self, op, fields):
        """Everything under way lands just as the jump does."""
        self.wait_until(max(self.ready.values(), default=0) - LATENCY["jump"])
        self._append(op, fields)

    def call(self, entry, times=1, pause=0):
        high, low = divmod(entry, ENGINE.near_registers)
        self._jump("call", {"b": times - 1, "c": low, "d": high, "pause": pause})

    def end(self, pause=0):
        """Ends a routine, and returns its entry."""
        self._jump("ret", {"pause": pause})
        entry, self.start = self.start, len(self.code)
        return entry

    def end_kernel(self):
        """The same, once the last word has reached the outbox."""
        self.wait_until(self.cycle + LATENCY["digit"] + LATENCY["jump"])
        return self.end()

    def echo(self, rounds=2, times=ENGINE.mailbox_words // 2):
        """A kernel that copies `rounds * times` words from the inbox to the outbox."""
        for n in range(rounds):
            self.receive("inbox", dest=WRITABLE[n])
        for n in range(rounds):
            self.send("outbox", a=WRITABLE[n], c=ONE)
        self.call(self.end(), times)
        return self.end_kernel()

    def make_zero_and_one(self, top, limb):
        """From the next word of the inbox, with no constant, through those two registers."""
        self.emit("low", **NOTHING, dest=ZERO)
        self.receive("inbox", dest=top)
        for n in range(ENGINE.limbs - 2):
            self.emit("high", a=limb if n else top, c=top, dest=limb)
        self.emit("high", a=limb, c=top, dest=ONE)

    def setup(self, values):
        """A kernel that fills every register, digit and accumulator, and the inbox it needs."""
        top, limb, *places = WRITABLE[: 2 + WORDS]
        received = WRITABLE[2 + WORDS :][:WORDS]
        to_pointer = {"indexed": 1, "b": ENGINE.index.pack(pointerToDest=1)}
        both = {"indexed": 1, "b": ENGINE.index.pack(pointerToA=1, pointerToDest=1)}

        for register in received:
            self.receive("inbox", dest=register)
        for register in received:
            self.emit("high", a=register, c=limb, dest=register)
        for n, (register, place) in enumerate(zip(received, places, strict=True)):
            self.emit("low", a=register, c=place, to=1, **{"from": min(n, 1)}, **to_pointer)
        self.point(1, relative=True)
        load = self.end()

        for n in range(len(CONSTANTS)):
            self.emit("low", a=n, c=ONE, dest=len(CONSTANTS) + n, **both)
        self.point(len(CONSTANTS), relative=True)
        copy = self.end()

        self.make_zero_and_one(top, limb)
        self.receive("inbox", dest=top)
        self.emit("high", a=top, c=limb, dest=top)
        self.emit("low", a=top, c=top, dest=top)
        for n, place in enumerate(places):
            self.emit("low", a=places[n - 1] if n else ONE, c=top if n else ONE, dest=place)
        self.point(CONSTANTS.start)
        self.call(load, len(CONSTANTS))
        self.point(CONSTANTS.start)
        self.call(copy, len(WRITABLE) // len(CONSTANTS))
        self.point(ENGINE.registers - 2 * len(CONSTANTS))
        self.call(copy)
        for n in range(max(ENGINE.digits, ENGINE.accumulators)):
            self.send("digit", n % ENGINE.digits, a=CONSTANTS[n], c=ONE, to=n % ENGINE.accumulators)
        return self.end_kernel(), [1, 1 << 16, *mailbox_words(values)]


class RandomAssembler(Assembler):
    """Prefers the newest results as operands, so most waits are exactly one latency long."""

    def __init__(self, random):
        super().__init__()
        self.random, self.recent, self.weights = random, [ONE], {0: 0}
        self.inputs = 0  # that the routine being written takes from the inbox

    def routine(self, steps, callees=()):
        """Writes one that calls each of `callees`, and returns its entry and its input's size."""
        random, self.inputs = self.random, 0
        kinds = {
            self.any_term: 16,
            self.ripple: 4,
            self.columns: 3,
            self.rounded: 3,
            self.shifted: 3,
            self.montgomery: 2,
            self.lookup: 3,
            self.move_pointer: 3,
            self.mailboxes: 2,
            self.divsteps: 1,
            self.heaviest: 1,
        }
        for callee in [None, *callees]:
            if callee:
                entry, inputs = callee
                times = random.randint(1, 2)
                self.call(entry, times, self.pause())
                self.inputs += times * inputs
            self.weights = {0: 0}
            self.point(random.randrange(ENGINE.registers))
            for kind in random.choices([*kinds], [*kinds.values()], k=steps):
                kind()
        return (self.end(self.pause()), self.inputs)

    def pause(self):
        return self.random.randint(0, LONGEST_PAUSE) if self.random.random() < 0.1 else 0

    def operand(self, limit=ENGINE.near_registers):
        random = self.random
        recent = [register for register in self.recent[-3:] if register < limit] or [ONE]
        pools = [recent, CONSTANTS, [ZERO, ONE], range(limit)]
        return random.choice(random.choices(pools, [1, 5, 1, 2])[0])

    def destination(self, limit=None):
        limit = limit or self.random.choice([ENGINE.near_registers, ENGINE.registers])
        self.recent.append(self.random.randrange(WRITABLE.start, limit))
        return self.recent[-1]

    def flags(self, *names):
        return {name: self.random.getrandbits(1) for name in names}

    def product(self):
        operands = {"a": self.operand(ENGINE.registers)} | {n: self.operand() for n in "bcd"}
        return operands | self.flags("subtractB", "subtractD", "negate", "double")

    def accumulated(self, fields, first=0):
        """Continues one of the newest sums, and leaves room for one more term."""
        usable = [n for n, weight in self.weights.items() if weight + 3 <= ENGINE.weight_limit]
        source = self.random.choice([0, *usable[-2:]])
        target = self.random.randrange(first, ENGINE.accumulators)
        if target:
            weight = self.weights[source] + 1 + fields["double"]
            self.weights.pop(target, None)
            self.weights[target] = weight
        return fields | {"from": source, "to": target, "pause": self.pause()}

    def indexed(self, fields, **index):
        """Adds the pointer at random, and keeps the registers that the fields name."""
        index = self.flags("pointerToA", "pointerToDest") | index
        a = fields["a"] - self.pointer * index["pointerToA"]
        dest = fields["dest"] - self.pointer * index["pointerToDest"]
        moved = {"a": a % ENGINE.registers, "dest": dest % ENGINE.registers}
        return fields | moved | {"indexed": 1, "b": ENGINE.index.pack(**index)}

    def any_term(self):
        if op := self.random.choice([None, None, "low", "carry"]):
            self.emit(op, **self.accumulated(self.product()), dest=self.destination())
        else:
            self.send("nowhere", **self.accumulated(self.product()))

    def columns(self):
        """A long number plus or minus one, which carries through each of its extreme words."""
        source, flags = 0, self.flags("subtractB", "negate")
        for column in range(self.random.randint(2, 4)):
            fields = {"a": self.random.choice(FULL_SCALE), "b": ZERO if column else ONE, "c": ONE}
            to = self.random.randrange(1, ENGINE.accumulators)
            self.emit("carry", **fields | flags | {"from": source}, to=to, dest=self.destination())
            source, self.weights[to] = to, 1
        self.rounded(self.product() | {"from": source, "to": source})
        del self.weights[source]

    def ripple(self):
        """A word plus or minus one carries through each of its extreme limbs."""
        fields = self.flags("subtractB", "negate")
        self.emit("low", a=self.operand(), b=ONE, c=ONE, dest=self.destination(), **fields)

    def shifted(self):
        """The same in the high half."""
        fields = {"a": self.operand(), "b": self.random.choice([ZERO, ONE]), "c": HALF_RADIX}
        fields |= self.flags("subtractB", "negate")
        self.emit("high", **fields, double=1, dest=self.destination())

    def _low_half(self, fields):
        self.emit("low", **fields, dest=self.destination(ENGINE.near_registers))
        return self.recent[-1]

    def _high_half(self, accumulator, a, c):
        self.emit("high", a=a, c=c, negate=1, dest=self.destination(), **{"from": accumulator})

    def rounded(self, fields=None):
        fields = fields or self.accumulated(self.product(), first=1)
        self._high_half(fields["to"], self._low_half(fields), ONE)

    def montgomery(self):
        fields = self.accumulated(self.product(), first=1)
        multiple = self._low_half({"a": self._low_half(fields), "c": INVERSE})
        self._high_half(fields["to"], multiple, MODULUS)

    def heaviest(self):
        """One extreme product, added until the sum is at the weight limit."""
        x, y = self.random.choices(self.random.choice([FULL_SCALE, CONSTANTS]), k=2)
        to = self.random.randrange(1, ENGINE.accumulators)
        fields = {"a": x, "b": x, "c": y, "d": y, "to": to} | self.flags("negate")
        doubles, single = divmod(ENGINE.weight_limit - 3, 2)
        for n in range(doubles + single):
            self.send("nowhere", **fields, double=n < doubles, **{"from": to if n else 0})
        self.emit("low", **fields | {"from": to, "to": 0}, double=1, dest=self.destination())
        if self.random.getrandbits(1):
            self.emit("carry", **fields | {"from": to}, dest=self.destination())
        self.rounded(fields | {"from": to})
        self.weights.pop(to, None)

    def lookup(self):
        random = self.random
        digit, shift = random.randrange(ENGINE.digits), random.randrange(ENGINE.port.size("shift"))
        self.send("digit", digit, shift, **self.accumulated(self.product()))
        for number in digit, random.randrange(ENGINE.digits):
            fields = self.accumulated(self.product()) | {"dest": self.destination()}
            self.emit("low", **self.indexed(fields, digit=number, digitToA=1))

    def move_pointer(self):
        self.point(self.random.randrange(ENGINE.registers), **self.flags("relative"))
        self.emit("low", **self.indexed(self.product() | {"dest": self.destination()}))

    def mailboxes(self):
        for _ in range(self.random.randint(0, 2)):
            self.receive("inbox", dest=self.destination())
            self.inputs += 1
        for _ in range(self.random.randint(0, 2)):
            self.send("outbox", **self.accumulated(self.product()))

    def divsteps(self):
        self.send("divstepReset", **NOTHING)
        for _ in range(self.random.randint(1, 3)):
            for sink in "divstepF", "divstepG":
                self.send(sink, **self.product())
            for entry in self.random.sample("UVQR", 4):
                self.receive(f"divstep{entry}", dest=self.destination())
