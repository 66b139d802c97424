"""A calculator for any group, with one accumulator. Long chains of its steps take little code."""

from collections import defaultdict
from functools import cache
from typing import Generic

from ucode.algebra.element import E
from ucode.algebra.group import Group
from ucode.compiler.routine import Block, Loop, Sequence, Steps
from ucode.kernels.signed import windowed_digits
from ucode.kernels.variable import Variable


class Calculator(Generic[E]):
    """A block that no kernel calls is not compiled."""

    def __init__(self, group: Group[E], name: str, unrolled: int = 1) -> None:
        """In a block of `unrolled` doublings, each starts while the last is still being reduced."""
        self.group, self.name, self.unrolled = group, name, unrolled
        self.total = total = Variable(group.start)
        self.operand = operand = Variable(group.start, is_window=True)

        @cache
        def doublings(times: int) -> Loop:
            return Loop(lambda: total.set(group.doubled(total.get(), times)), f"{name} x{2**times}")

        @cache
        def endomorphism(power: int = 1) -> Block:
            return Block(lambda: total.set(group.endomorphism(total.get(), power)), f"{name} map")

        self._multiples: defaultdict[int, Variable[E]] = defaultdict(self.variable)
        self._doublings, self.endomorphism = doublings, endomorphism
        self._copy = Block(lambda: total.set(operand.get()), f"{name} copy")
        self._keep = Block(lambda: operand.set(total.get()), f"{name} keep")
        self._add = Block(lambda: total.set(group.add(total.get(), operand.get())), f"{name} add")
        self.negate = Block(lambda: total.set(group.negate(total.get())), f"{name} negate")

    def variable(self) -> Variable[E]:
        return Variable(self.group.start)

    def copy(self, value: Variable[E]) -> Steps:
        """The accumulator's registers become those of `value`."""
        return self._copy.at(value.start)

    def keep(self, value: Variable[E]) -> Steps:
        return self._keep.at(value.start)

    def load(self, value: Variable[E]) -> Steps:
        """The reverse of `save`."""
        return self.copy(value)

    def save(self, value: Variable[E]) -> Steps:
        """Keeps the accumulator in the form that `add` takes."""
        return self.keep(value)

    def add(self, value: Variable[E]) -> Steps:
        return self._add.at(value.start)

    def subtract(self, value: Variable[E]) -> Steps:
        return [self.negate, self.add(value), self.negate]

    def double(self, times: int = 1) -> Steps:
        whole, rest = divmod(times, self.unrolled)
        return [self._doublings(self.unrolled) * whole, self._doublings(1) * rest]

    def times(self, base: Variable[E], number: int) -> Sequence:
        """Multiplies the accumulator by a public number. It is saved in `base` first."""
        first, chain = windowed_digits(abs(number))
        largest = max(first, *(abs(digit) for _, digit in chain))
        table = {1: base} | {n: self._multiples[n] for n in range(3, largest + 1, 2)}
        steps: list[Steps] = [self.save(base)]
        if largest > 1:
            twice = self._multiples[2]
            steps += [self.double(), self.save(twice), self.add(base), self.save(table[3])]
            steps += [[self.add(twice), self.save(table[n])] for n in table if n > 3]
            steps.append(self.load(table[first]) if first != largest else [])

        is_negated = False  # the accumulator stays so from one subtraction to the next
        for doublings, digit in chain:
            steps.append(self.double(doublings))
            if digit:
                steps += [self.negate * (is_negated != (digit < 0)), self.add(table[abs(digit)])]
                is_negated = digit < 0
        return Sequence(steps, self.negate * (is_negated != (number < 0)))
