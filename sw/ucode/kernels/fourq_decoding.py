"""From FourQlib's encoding, which is y and a sign, to the point."""

from ucode.algebra.edwards import Point
from ucode.algebra.field import Fp, count_nonzero, nonzero
from ucode.algebra.fourq import FIELD, IDENTITY
from ucode.algebra.tower import Fp2
from ucode.compiler.routine import Block, Loop, Sequence
from ucode.compiler.trace import engine, is_negative
from ucode.compiler.words import Array, Sum, centred, constant
from ucode.kernels.transfer import check_below, read_number
from ucode.kernels.variable import Variable
from ucode.machine import ENGINE

BITS = FIELD.modulus.bit_length()


def _product_of_products(left: Fp, right: Fp) -> Fp:
    """Four passes in the place of six: both go unreduced, and their product's two words are then
    reduced together. Those meet only constants, so Montgomery's multiplier is one pass away."""
    p, radix = FIELD.modulus, ENGINE.radix
    low, high = engine().wrap(left.unreduced().sum * right.unreduced().sum, size=2).parts

    def folded(factor: int) -> Sum:
        a, b = (ENGINE.wrap(centred(pow(radix, -n, p), p) * factor) for n in (2, 1))
        return low * constant(a) + high * constant(b)

    multiple = folded(1) - engine().wrap(folded(pow(p, -1, radix))) * constant(p)
    return Fp(FIELD, engine().quotient(multiple, multiple.bound // radix))


class _Roots:
    """After `begin(a)` and `run`, `root` is a^((p + 1) / 4) and `reciprocal` is a^((p - 3) / 4)."""

    def __init__(self) -> None:
        self.root, self.reciprocal = Variable(FIELD(0)), Variable(FIELD(0))
        self.run = Loop(self._square_twice) * ((BITS - 3) // 2)

    def begin(self, a: Fp) -> None:
        self.root.set(a * a)
        self.reciprocal.set(a)

    def _square_twice(self) -> None:
        root = self.root.get()
        self.root.set(_product_of_products(root * root, root * root))
        self.reciprocal.set(_product_of_products(self.reciprocal.get() * root, root * root))


def _has_bit(value: Sum, place: int) -> Sum:
    """1 or 0, for the highest bit that `value` can have."""
    return is_negative(constant((1 << place) - 1) - value)


def decompress(point: Variable[Point[Fp2]]) -> Sequence:
    """Refuses what is not the encoding of a point of the curve. It does not check the order.

    The curve gives x^2 = w / n with n in Fp. With t = w.re + sqrt(norm(w)), the square of
    t + i w.im is 2 t w, so what is left is to divide that by a root of 2 t n.
    """
    roots, sign = _Roots(), Array(1, 1)
    y, w, n = Variable(IDENTITY.y), Variable(IDENTITY.x), Variable(FIELD(0))

    @Block
    def read() -> None:
        re, last = read_number(FIELD), read_number(FIELD)
        bit = _has_bit(last, BITS)
        im = engine().exact(last - bit * constant(1 << BITS))
        check_below(FIELD.modulus, re, im)
        engine().store(sign.cells[0], bit)
        given = Fp2(FIELD.from_integer(re), FIELD.from_integer(im)).settled()
        square, one = given * given, given.embed(1)
        above, below = square - one, IDENTITY.d * square + one
        fraction = (above * below.adjugate()).settled()
        y.set(given)
        w.set(fraction)
        n.set(below.norm())
        roots.begin(fraction.norm())

    @Block
    def halve_angle() -> None:
        """If w is real, t may be 0. The norm's other root then gives 2 w."""
        re, im = w.get().coordinates
        t = Fp(FIELD, (re + roots.root.get()).reduced())
        t = (2 * re).replaced(t, nonzero(t))
        w.set(Fp2(t, im))
        roots.begin(2 * (t * n.get()))

    @Block
    def finish() -> None:
        """If 2 t n is no square, its roots are i times those of its negative."""
        half, one = FIELD((FIELD.modulus + 1) // 2), FIELD(1)
        reciprocal = roots.reciprocal.get()
        legendre = roots.root.get() * reciprocal
        x = (w.get().scaled(half * reciprocal) * Fp2(one + legendre, one - legendre)).settled()
        engine().check("not_on_curve", count_nonzero(IDENTITY.affine(x, y.get()).equation()))

        leading, bit = x.im.replaced(x.re, nonzero(x.re)), Sum.of(sign.cells[0])
        engine().check("not_canonical", engine().exact(bit - bit * nonzero(leading)))
        differs = bit - _has_bit(leading.to_integer(), BITS - 1)
        flip = engine().wrap(constant(1) - 2 * (differs * differs), bound=1)
        point.set(IDENTITY.affine(x.rebuilt(a.masked(flip) for a in x.coordinates), y.get()))

    return Sequence(read, roots.run, halve_angle, roots.run, finish)
