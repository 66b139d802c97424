"""Gaussian integers. Modulo a prime that is 3 modulo 4 they are the field of p^2 elements."""

from dataclasses import dataclass

from golden import Refusal


@dataclass(frozen=True, slots=True)
class Gaussian:
    """Takes `%` and three-argument `pow` as an integer does, so one formula serves both."""

    real: int
    imag: int = 0

    def __bool__(self) -> bool:
        return bool(self.real or self.imag)

    def __add__(self, other: "Gaussian | int") -> "Gaussian":
        return Gaussian(self.real + other.real, self.imag + other.imag)

    def __sub__(self, other: "Gaussian | int") -> "Gaussian":
        return Gaussian(self.real - other.real, self.imag - other.imag)

    def __neg__(self) -> "Gaussian":
        return Gaussian(-self.real, -self.imag)

    def __mul__(self, other: "Gaussian | int") -> "Gaussian":
        a, b, c, d = self.real, self.imag, other.real, other.imag
        return Gaussian(a * c - b * d, a * d + b * c)

    def __mod__(self, p: int) -> "Gaussian":
        return Gaussian(self.real % p, self.imag % p)

    def __pow__(self, k: int, p: int) -> "Gaussian":
        if k == -1:
            return Gaussian(self.real, -self.imag) * pow(self.real**2 + self.imag**2, -1, p) % p
        result = Gaussian(1)
        for bit in f"{k:b}":
            result = result * result * (self if bit == "1" else 1) % p
        return result

    def square_root(self, p: int) -> "Gaussian":
        """One of the roots. With none, the point is not on its curve."""
        twist = pow(self, (p - 1) // 2, p) + 1
        fix = pow(twist, (p - 1) // 2, p) if twist % p else Gaussian(0, 1)
        root = pow(self, (p + 1) // 4, p) * fix % p
        if (root * root - self) % p:
            raise Refusal("not_on_curve")
        return root
