"""Fp2 = Fp[i] / (i^2 + 1) and Fp12 = Fp2[w] / (w^6 - xi)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self

from ucode.algebra.element import Coordinate, FieldElement, coordinates_of
from ucode.algebra.field import LIGHT, Fp, settle
from ucode.compiler.terms import columns
from ucode.compiler.words import Sum


@dataclass(frozen=True, eq=False)
class Fp2(Coordinate):
    re: Fp
    im: Fp

    @property
    def coordinates(self) -> tuple[Fp, ...]:
        return self.re, self.im

    def rebuilt(self, coordinates: Iterator[Fp]) -> "Fp2":
        return Fp2(next(coordinates), next(coordinates))

    def settled(self) -> "Fp2":
        return Fp2(*settle(self.coordinates))

    def conjugate(self) -> "Fp2":
        return Fp2(self.re, -self.im)

    def adjugate(self) -> "Fp2":
        return self.conjugate()

    def times_square(self, other: "Fp2") -> "Fp2":
        """A heavy weight takes several slots on a product, and one on an operand."""
        is_heavy = any(isinstance(a.value, int) and abs(a.value) > LIGHT for a in self.coordinates)
        if is_heavy:
            return (self * other) * other
        forms, x = [self * (other * other)], other.as_operand()
        if self.re.value == self.im.value and isinstance(x.re.value, Sum):
            # A square of several words takes fewer slots than a product.
            shared, sums = 2 * (x.im * x.im), (x.re - x.im, x.re + x.im)
            forms.append(Fp2(*(self.re * (a * a - shared) for a in sums)))
        return min(forms, key=_slots)

    def __mul__(self, other: "Fp2") -> "Fp2":
        """Whichever textbook form takes the fewest slots, given what the pre-adders can do."""
        if any(all(a.is_small for a in factor.coordinates) for factor in (self, other)):
            return _schoolbook(self, other)
        a, b = self.as_operand(), other.as_operand()
        forms = [_schoolbook(a, b)]
        if all(isinstance(x.value, int) for x in forms[0].coordinates):
            return forms[0]
        for x, y in ((a, b), (b, a)):
            total, difference, cross = x.re + x.im, x.im - x.re, y.re + y.im
            if not (total.is_operand and difference.is_operand and cross.is_operand):
                continue
            if self is other:
                forms.append(Fp2(-(total * difference), 2 * (x.re * x.im)))
            shared = x.re * cross
            forms.append(Fp2(shared - total * y.im, shared + difference * y.re))
        return min(forms, key=_slots)


def _schoolbook(a: Fp2, b: Fp2) -> Fp2:
    return Fp2(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)


def _slots(a: Fp2) -> int:
    """The two sums can share terms of their lowest column."""
    re, im = columns(a.re.sum), columns(a.im.sum)
    lowest = Counter(re.pop(0, [])) | Counter(im.pop(0, []))
    return lowest.total() + sum(map(len, [*re.values(), *im.values()]))


@cache
def frobenius_factor(xi: Fp2, power: int) -> Fp2:
    """w^(p^power) / w."""
    exponent: int = (xi.re.field.modulus**power - 1) // 6
    return xi**exponent


@dataclass(frozen=True, eq=False)
class Fp12(FieldElement):
    """Schoolbook products beat Karatsuba's here: their sums are free, and each is reduced once.

    A coefficient known to be zero costs nothing, so sparse products need no formula of their own.
    """

    xi: Fp2
    c: tuple[Fp2, ...]  # of w^0 to w^5

    @property
    def coordinates(self) -> tuple[Fp, ...]:
        return coordinates_of(self.c[0::2] + self.c[1::2])

    def rebuilt(self, coordinates: Iterator[Fp]) -> "Fp12":
        parts = [self.xi.rebuilt(coordinates) for _ in self.c]
        return self.of(parts[k // 2 + 3 * (k % 2)] for k in range(6))

    def of(self, coefficients: Iterable[Fp2]) -> "Fp12":
        return Fp12(self.xi, tuple(coefficients))

    def settled(self) -> "Fp12":
        return self.of(a.settled() for a in self.c)

    def conjugate(self) -> "Fp12":
        """The p^6-th power, which in the cyclotomic subgroup is the inverse."""
        return self.of(-a if k % 2 else a for k, a in enumerate(self.c))

    def frobenius(self, power: int = 1) -> "Fp12":
        factor = frobenius_factor(self.xi, power)
        c = [a.conjugate() if power % 2 else a for a in self.as_operand().c]
        return self.of(a * factor**k for k, a in enumerate(c))

    def __mul__(self, other: Self) -> "Fp12":
        a, b, xi, zero = self.as_operand().c, other.as_operand().c, self.xi, self.xi.embed(0)

        def term(i: int, j: int) -> Fp2:
            if self is other and i == j:
                return a[i] * a[i] if i < 3 else xi.times_square(a[i])
            if self is other:  # the same product twice, which then takes one slot
                i, j = min(i, j), max(i, j)
            return a[i] * b[j] if i + j < 6 else (xi * a[i]) * b[j]

        return self.of(sum((term(i, (k - i) % 6) for i in range(6)), zero) for k in range(6))

    def even_adjugate(self) -> tuple["Fp12", Fp2]:
        """For an element of Fp6 = Fp2[w^2]: a factor that takes it into Fp2, and that product."""
        (a, b, c), xi, zero = (x.as_operand() for x in self.c[::2]), self.xi, self.xi.embed(0)
        parts = a * a - (xi * b) * c, xi.times_square(c) - a * b, b * b - a * c
        factor = self.of(x for part in parts for x in (part, zero))
        return factor, (self.of((a, zero, b, zero, c, zero)) * factor).c[0]

    def tripled_square(self) -> "Fp12":
        """3 z^2, where this is 3 z and z lies in the cyclotomic subgroup.

        Granger and Scott's formula, over Fp4 = Fp2[w^3]. Keeping z tripled absorbs its factor 3.
        """
        c, xi = self.as_operand().c, self.xi

        def even(k: int) -> Fp2:
            return c[k] * c[k] + xi.times_square(c[k + 3])

        return self.of(
            (
                even(0) - 2 * c[0],
                2 * ((xi * c[2]) * c[5] + c[1]),
                even(1) - 2 * c[2],
                2 * ((c[0] + xi.embed(1)) * c[3]),
                even(2) - 2 * c[4],
                2 * (c[1] * c[4] + c[5]),
            )
        )
