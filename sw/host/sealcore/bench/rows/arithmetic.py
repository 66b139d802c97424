"""The rows that every group has: sums of multiples, and arithmetic modulo its order."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import add
from typing import Any

from golden.groups import Group
from sealcore.bench.row import Inputs, Prepare, Row, Trial, gives, row

AnyGroup = Group[Any]


def scalar(group: AnyGroup, inputs: Inputs) -> int:
    return inputs.randrange(1, group.order)


def element(group: AnyGroup, inputs: Inputs) -> Any:
    return group.G * scalar(group, inputs)


def multiples(group: AnyGroup, *terms: str) -> Prepare:
    """A sum. Each term names its arguments, as "k*p", "k*G" for the generator, or "1*p"."""

    def prepare(inputs: Inputs) -> Trial:
        arguments, products = {}, []
        for scalar_name, element_name in (term.split("*") for term in terms):
            k, base = 1, group.G
            if scalar_name != "1":
                k = scalar(group, inputs)
                arguments[scalar_name] = group.encode_scalar(k)
            if element_name != "G":
                base = element(group, inputs)
                arguments[element_name] = base.encode()
            products.append(base * k)
        return gives(reduce(add, products).encode(), **arguments)

    return prepare


def mul_rows(op: str, group: AnyGroup) -> Iterator[Row]:
    yield row(op, multiples(group, "scalar*point"))
    yield row(op, multiples(group, "scalar*G"), "_base")


def scalar_rows(curve: str, group: AnyGroup) -> Iterator[Row]:
    def formula(names: str, function: Callable[..., int], inputs: Inputs) -> Trial:
        numbers = {name: scalar(group, inputs) for name in names}
        arguments = {name: group.encode_scalar(number) for name, number in numbers.items()}
        return gives(group.encode_scalar(function(*numbers.values()) % group.order), **arguments)

    def from_hash(inputs: Inputs) -> Trial:
        wide = inputs.randbytes(group.wide_size)
        return gives(group.encode_scalar(group.reduce(wide)), msg=wide)

    yield row(f"{curve}.scalar_decode", partial(formula, "a", int))
    yield row(f"{curve}.scalar_from_hash", from_hash)
    yield row(f"{curve}.scalar_mul_add", partial(formula, "abc", lambda a, b, c: c + a * b))
    yield row(f"{curve}.scalar_mul_sub", partial(formula, "abc", lambda a, b, c: c - a * b))
    yield row(f"{curve}.scalar_invert", partial(formula, "a", group.invert))
