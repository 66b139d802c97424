"""RFC 9380's map from field elements to BLS12-381's twist."""

from ucode.algebra.field import nonzero
from ucode.algebra.tower import Fp2
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Sequence
from ucode.compiler.trace import engine, is_odd
from ucode.compiler.words import Sum, constant
from ucode.kernels.calculator import Calculator
from ucode.kernels.inversion import inverter
from ucode.kernels.lifting import Job, Lifter
from ucode.kernels.transfer import read_integer
from ucode.kernels.variable import Variable

HASH_WORDS = 16  # for each coordinate of u
A, B, Z = (0, 240), (1012, 1012), (-2, -1)
KERNEL_X = (-6, 6)  # of the isogeny, whose coefficients follow from it


def _sign(a: Fp2) -> Sum:
    """The RFC's sgn0: the parity of the first coordinate that is not zero."""
    return is_odd(a.im.replaced(a.re, nonzero(a.re)).to_integer())


def swu(lifter: Lifter, result: Variable[Point[Fp2]]) -> Job:
    """Reads the bytes of u, and maps it by Shallue, van de Woestijne and Ulas's simplified method.

    That lands on y^2 = x^3 + a x + b, from where an isogeny of degree 3 leads to `result`.
    """
    lane, field = lifter.lane, lifter.field
    a, b, z, kernel = (Fp2(field(re), field(im)) for re, im in (A, B, Z, KERNEL_X))
    shared, evaluate, one = inverter(field), lifter.evaluate(Point.infinity(a, b)), z.embed(1)
    coordinate = Variable(field(0), is_window=True)

    def ratio() -> Fp2:
        """Of the second candidate for x to the first."""
        return (z * (lane.u.get() * lane.u.get()).settled()).settled()

    @Block
    def read() -> None:
        coordinate.set(field.from_integer(read_integer(HASH_WORDS)))

    @Block
    def fraction() -> None:
        """x = -b / a (1 + 1 / d), or b / (z a) if d = 0. Only u = 0 gives that."""
        t = ratio()
        d = (t * t + t).settled()
        is_zero = engine().wrap(constant(1) - nonzero(lane.u.get()), bound=1)
        below = (d - z.rebuilt(c.masked(is_zero) for c in z.coordinates)).settled()
        lane.x.set((d + one) * (-b * a.inverse()))
        lane.w.set(below.adjugate())
        shared.value.set(below.norm())

    @Block
    def divide() -> None:
        lane.x.set(lane.x.get() * lane.w.get().scaled(shared.value.get()))

    @Block
    def choose() -> None:
        """If w is no square, the other candidate's is: it is w (z u^2)^3."""
        root, x, n = lifter.norm_root(), lane.x.get(), lane.u.get().norm().settled()
        is_other = nonzero(root * root - lane.w.get().norm())
        factor = (-(z.norm() ** 3)) ** ((field.modulus + 1) // 4)
        other = zip(x.coordinates, (x * ratio()).settled().coordinates, strict=True)
        lane.x.set(x.rebuilt(old.replaced(new, is_other) for old, new in other))
        lane.power.set(root.replaced(root * ((n * factor) * (n * n)), is_other))

    @Block
    def match_sign() -> None:
        differs = _sign(lane.u.get()) - _sign(lane.w.get())
        flip = engine().wrap(constant(1) - 2 * (differs * differs), bound=1)
        lane.w.set(z.rebuilt(c.masked(flip) for c in lane.w.get().coordinates))

    @Block
    def isogeny() -> None:
        """Velu's formulas, and then (x / 9, -y / 27). No point over Fp2 is in the kernel."""
        v, u = 2 * (3 * (kernel * kernel) + a), 4 * (kernel**3 + a * kernel + b)
        x, y = lane.x.get(), lane.w.get()
        d = (x - kernel).settled()
        square, linear = (d * d).settled(), (v * d + u).settled()
        cube = (square * d).settled()
        above = (x * square + linear).settled()
        result.set(result.like.of(3 * (d * above), y * (linear + u - cube), 27 * cube))

    reads = [read.at(cell) for cell in lane.u.array.cells[:: field.size]]
    keep_root = Block(lambda: lane.base.set(lane.power.get()), "swu.keep_root")
    return Job(
        Sequence(reads, fraction, shared.run, divide, evaluate),
        [choose, evaluate, keep_root],
        [match_sign, isogeny],
    )


def clear_cofactor(acc: Calculator[Point[Fp2]], u: int) -> Sequence:
    """Budroni and Pintore's multiple of P: (u - 1) (u P + psi P) + psi^2 (2 P) - P."""
    point, base, part = (acc.variable() for _ in range(3))
    to_u, psi = acc.times(base, u), acc.endomorphism(1)
    return Sequence(
        [acc.keep(point), to_u, acc.keep(part), acc.copy(point), psi, acc.add(part)],
        [to_u, acc.subtract(base), acc.subtract(point), acc.keep(part)],
        [acc.copy(point), acc.double(), psi * 2, acc.add(part)],
    )
