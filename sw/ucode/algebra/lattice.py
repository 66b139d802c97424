"""The lattice that splits a scalar into short ones, one for each of several endomorphisms."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

Matrix = Sequence[Sequence[int]]


def _cofactor(matrix: Matrix, row: int) -> int:
    minor = [other[1:] for index, other in enumerate(matrix) if index != row]
    return (-1 if row % 2 else 1) * _determinant(minor)


def _determinant(matrix: Matrix) -> int:
    return sum(row[0] * _cofactor(matrix, i) for i, row in enumerate(matrix)) if matrix else 1


@dataclass(frozen=True)
class Lattice:
    """Each row v of `basis` is short, and sum(v[i] * eigenvalues[i]) = 0 modulo `order`."""

    order: int
    eigenvalues: Sequence[int]  # the first is 1
    basis: Matrix

    def __post_init__(self) -> None:
        if any(map(self.evaluate, self.basis)):
            raise ValueError("a basis vector does not lie in the lattice")

    @property
    def dimension(self) -> int:
        return len(self.basis)

    def evaluate(self, vector: Sequence[int]) -> int:
        return sum(a * b for a, b in zip(vector, self.eigenvalues, strict=True)) % self.order

    @property
    def coordinates_of_one(self) -> list[Fraction]:
        """(1, 0, ..., 0) in the basis. Babai's rounding multiplies these by the scalar."""
        volume = _determinant(self.basis)
        return [Fraction(_cofactor(self.basis, row), volume) for row in range(self.dimension)]

    def longest(self, rounding_error: Fraction) -> Fraction:
        """No short scalar is larger, if no coordinate is rounded by more than this."""
        columns = zip(*self.basis, strict=True)
        return rounding_error * max(sum(map(abs, column)) for column in columns)
