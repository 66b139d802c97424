"""One command in the soak: how to draw its arguments, damage them and predict its answer."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from golden import Refusal
from sealcore.schema import Bytes, BytesList, Choice, Number
from sealcore.table import COMMANDS

# How many times the soak makes a call. Hashes and ciphers fill what these leave.
CHEAP, USUAL, DEAR, RARE, ONCE = 50, 16, 6, 4, 1

LONGEST, MOST_ITEMS = 300, 3


@dataclass(frozen=True)
class Operation:
    """`model` takes the arguments by name, and the device's `random` if it asks for that. It gives
    `out` or all the outputs, or raises `Refusal`. `draw` gives the arguments that must be more than
    random bytes. `image` names the microcode that the engine needs."""

    name: str
    model: Callable
    times: int = 0
    image: str = ""
    draw: Callable = lambda random: {}

    @property
    def _table(self):
        return {argument.name: argument for argument in COMMANDS[self.name].arguments}

    def arguments(self, random):
        given, arguments = self.draw(random), {}
        for name, argument in self._table.items():
            if isinstance(argument, Choice):
                arguments |= {name: given[name]} if name in given else {}
            elif not argument.optional or random.random() < 0.7:
                arguments[name] = given[name] if name in given else _any_value(argument, random)
        return arguments

    def damaged(self, arguments, random):
        """One argument has a bit flipped or, where the host lets that through, a byte cut off."""
        names = [name for name, v in arguments.items() if v and isinstance(v, bytes | list)]
        if not names:
            return arguments
        name = random.choice(names)
        is_list = isinstance(arguments[name], list)
        items = list(arguments[name]) if is_list else [arguments[name]]
        index = random.randrange(len(items))
        item = bytearray(items[index])
        if len(item) - 1 in self._table[name].sizes and random.random() < 0.2:
            item.pop()
        elif item:
            item[random.randrange(len(item))] ^= 1 << random.randrange(8)
        items[index] = bytes(item)
        return arguments | {name: items if is_list else items[0]}

    def predict(self, arguments, generate):
        """The outputs, or the name of the error."""
        draws = "random" in inspect.signature(self.model).parameters
        try:
            answer = self.model(**arguments, **({"random": generate} if draws else {}))
        except Refusal as refusal:
            return str(refusal)
        return answer if isinstance(answer, dict) else {"out": answer}


def any_bytes(random, size):
    """Now and then all zeros or all ones."""
    return random.choices([random.randbytes(size), bytes(size), b"\xff" * size], [18, 1, 1])[0]


def pieces(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def any_message(random):
    return any_bytes(random, random.randrange(LONGEST))


def _any_value(argument, random):
    def short(numbers):
        return random.choice([n for n in numbers[:LONGEST] if n <= LONGEST])

    match argument:
        case Number(values=values):
            return short(values)
        case Bytes(sizes=sizes):
            return any_bytes(random, short(sizes))
        case BytesList(sizes=sizes, counts=counts):
            count = random.choice(counts[:MOST_ITEMS])
            return [any_bytes(random, short(sizes)) for _ in range(count)]
    raise TypeError(argument)
