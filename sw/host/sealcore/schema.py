"""What the command table is written with."""

from dataclasses import dataclass

MIB = 1 << 20
MAX_MESSAGE = 8 * MIB
MAX_REQUEST = 10 * MIB  # all arguments together


def exactly(size: int) -> range:
    return range(size, size + 1)


def up_to(limit: int, step: int = 1) -> range:
    return range(0, limit + 1, step)


def in_words(numbers: range) -> str:
    *others, last = (f"{number:,}" for number in (numbers if len(numbers) <= 3 else numbers[-1:]))
    if len(numbers) <= 3:
        return f"{', '.join(others)} or {last}" if others else last
    bounds = f"{numbers[0]:,} to {last}" if numbers[0] else f"at most {last}"
    return f"a multiple of {numbers.step} and {bounds}" if numbers.step > 1 else bounds


@dataclass(frozen=True)
class Bytes:
    name: str
    about: str
    sizes: range
    optional: bool = False
    is_row: bool = False
    """It is items of `sizes.step` bytes end to end, and a message names the one that is bad."""

    @property
    def allowed_counts(self) -> range:
        return up_to(1) if self.optional else exactly(1)

    @property
    def shape(self) -> str:
        return f"{in_words(self.sizes)} bytes"


@dataclass(frozen=True)
class BytesList:
    name: str
    about: str
    sizes: range
    counts: range
    optional: bool = False

    @property
    def allowed_counts(self) -> range:
        return up_to(self.counts[-1]) if self.optional else self.counts

    @property
    def shape(self) -> str:
        return f"a list of {in_words(self.allowed_counts)}, each {in_words(self.sizes)} bytes"


@dataclass(frozen=True)
class Choice:
    """One of a few names. Left out, it is the first."""

    name: str
    about: str
    options: tuple[str, ...]
    optional = True

    @property
    def shape(self) -> str:
        return " or ".join(f'"{option}"' for option in self.options)


@dataclass(frozen=True)
class Number:
    name: str
    about: str
    values: range
    optional = False

    @property
    def shape(self) -> str:
        return f"a whole number, {in_words(self.values)}"


Argument = Bytes | BytesList | Choice | Number


@dataclass(frozen=True)
class Output:
    name: str
    about: str
    is_number: bool = False
    flags: tuple[str, ...] = ()  # the names of a number's bits: `batch` lists those that are set


@dataclass(frozen=True)
class Shared:
    """A handler that serves several commands. Its request's `subject` points to a C constant that
    tells them apart, and an argument that only the others take is empty."""

    name: str
    subject_type: str
    subject: str


@dataclass(frozen=True)
class Command:
    name: str
    about: str
    arguments: tuple[Argument, ...] = ()
    outputs: tuple[Output, ...] = ()
    handler: Shared | None = None
