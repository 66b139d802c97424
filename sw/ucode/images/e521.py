"""E-521, x^2 + y^2 = 1 - 376014 x^2 y^2 modulo 2^521 - 1, and its Kummer line."""

from ucode.algebra.edwards import Point
from ucode.algebra.field import Fp, PrimeField, count_nonzero, nonzero
from ucode.compiler.link import link
from ucode.compiler.routine import Block, Sequence, Steps, separately
from ucode.compiler.trace import engine, is_odd
from ucode.compiler.words import constant
from ucode.emit import Microcode
from ucode.kernels.digits import Recoder
from ucode.kernels.edwards import Accumulator, comb
from ucode.kernels.inversion import inverter
from ucode.kernels.kummer import Line
from ucode.kernels.root import rooter
from ucode.kernels.scalars import scalar_operations
from ucode.kernels.straus import straus
from ucode.kernels.transfer import read_elements, read_flag, reader, write_element
from ucode.kernels.variable import Variable

FIELD = PrimeField(2**521 - 1, "little")
SCALARS = PrimeField(
    2**519 - 337554763258501705789107630418782636071904961214051226618635150085779108655765,
    "little",
)
IDENTITY = Point.identity(1, FIELD(-376014))
GENERATOR = IDENTITY.affine(
    FIELD(
        0x752CB45C48648B189DF90CB2296B2878A3BFD9F42FC6C818EC8BF3C9C0C6203913 << 256
        | 0xF6ECC5CCC72434B1AE949D568FC99C6059D0FB13364838AA302A940A2F19BA6C
    ),
    FIELD(12),
)
COFACTOR_BITS = 2

_root, _inverse = rooter(FIELD), inverter(FIELD)


@Block
def _check_root() -> None:
    root = _root.root.get()
    engine().check("not_on_curve", count_nonzero(root * root - _root.value.get()))


def _decompress() -> Steps:
    """From x and the parity of y. y^2 = (1 - x^2) / v, so y = sqrt((1 - x^2) v) / v."""
    x, one = Variable(FIELD(0)), FIELD(1)

    @Block
    def square_of_y() -> None:
        xx = (x.get() * x.get()).settled()
        v = (one - IDENTITY.d * xx).settled()
        _inverse.value.set(v)
        _root.value.set((one - xx) * v)

    @Block
    def choose_sign() -> None:
        y, odd = (_root.root.get() * _inverse.value.get()).settled(), read_flag()
        engine().check("not_canonical", engine().exact(odd - odd * nonzero(y)))
        write_element(x.get())
        write_element(y.replaced(-y, is_odd(y.to_integer() + odd)))

    read_x = reader(FIELD, 1).at(x.start)
    return [read_x, square_of_y, _root.run, _check_root, _inverse.run, choose_sign]


def _edwards_kernels(acc: Accumulator[Fp], base: Steps) -> dict[str, Steps]:
    multiply = straus(GENERATOR.group, Recoder(SCALARS), acc.total, lambda p: [p], Point.addend)
    return {
        "decompress": _decompress(),
        "check": [acc.read, acc.check_order(SCALARS.modulus)],
        "add": [acc.read, acc.keep, acc.read, acc.add, acc.write],
        "multiply": [acc.read, multiply, acc.write],
        "multiply_cofactor": [acc.read, acc.times(1 << COFACTOR_BITS), multiply, acc.write],
        "multiply_base": [base, acc.write],
        "multiply_double": [acc.read, multiply, acc.keep, base, acc.add, acc.write],
    }


def _line_kernels(line: Line) -> dict[str, Steps]:
    u, product, fixed = line.ladder.base, line.product, Variable(line.product.like)
    read, write = reader(FIELD, 1).at(u.start), Sequence(line.divide, line.write)

    @Block
    def square_of_v() -> None:
        """B v^2 = u^3 + A u^2 + u, and B = 4 / (1 - d)."""
        cubic = u.get() * (u.get() * (u.get() + product.like.a) + FIELD(1))
        _root.value.set((FIELD(1) - IDENTITY.d) * cubic)
        line.ladder.begin(constant(SCALARS.modulus))

    @Block
    def check_infinity() -> None:
        """The ladder gives z = 0 for u = 0 too."""
        wrong = nonzero(product.get().z) + constant(1) - nonzero(u.get())
        engine().check("not_in_group", wrong)

    @Block
    def check_relation() -> None:
        """(0 : 0), which the ladder makes of u = 0, would satisfy it for any sum."""
        (expected,) = read_elements(FIELD, 1)
        residue = fixed.get().relation(product.get(), expected)
        engine().check("rejected", nonzero(residue) + constant(1) - nonzero(u.get()))

    return {
        "ladder_check": [
            read,
            square_of_v,
            _root.run,
            _check_root,
            line.ladder.run(),
            check_infinity,
        ],
        "ladder": [read, line.multiply(), write],
        "ladder_cofactor": [read, line.multiply(COFACTOR_BITS), write],
        "ladder_base": [line.multiply_base(product), write],
        "ladder_verify": [read, line.multiply(), line.multiply_base(fixed), check_relation],
    }


def microcode() -> Microcode:
    acc = Accumulator(IDENTITY)
    base = comb(GENERATOR, SCALARS, acc.total)
    kernels = _edwards_kernels(acc, base) | _line_kernels(Line(SCALARS, 521, base, acc.total))
    return Microcode(link([*scalar_operations(SCALARS), *separately(kernels)], "little"))
