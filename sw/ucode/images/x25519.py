"""RFC 7748's X25519. The curve is given in its Edwards form, from which the ladder's follows."""

from ucode.algebra import edwards
from ucode.algebra.field import PrimeField, nonzero
from ucode.compiler.link import link
from ucode.compiler.routine import Block, Steps, separately
from ucode.compiler.trace import engine
from ucode.compiler.words import constant
from ucode.emit import Microcode
from ucode.kernels.edwards import comb
from ucode.kernels.kummer import Line
from ucode.kernels.scalars import scalar_operations
from ucode.kernels.transfer import read_number
from ucode.kernels.variable import Variable

P = 2**255 - 19
FIELD = PrimeField(P, "little")
SCALARS = PrimeField(2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED, "little")
GENERATOR = edwards.Point.identity(-1, FIELD(-121665 * pow(121666, -1, P))).affine(
    FIELD(0x216936D3CD6E53FEC0A4E231FDD6DC5C692CC7609525A7B2C9562D608F25D51A),
    FIELD(4 * pow(5, -1, P)),
)


def microcode() -> Microcode:
    combed = Variable(GENERATOR.group.start)
    line = Line(SCALARS, 255, comb(GENERATOR, SCALARS, combed), combed)

    @Block
    def read_any_u() -> None:
        line.ladder.base.set(FIELD.from_integer(read_number(FIELD)))

    @Block
    def refuse_zero() -> None:
        engine().check("identity", constant(1) - nonzero(line.product.get().x))

    finish: Steps = [line.divide, refuse_zero, line.write]
    kernels: dict[str, Steps] = {
        "multiply": [read_any_u, line.multiply(), finish],
        "multiply_base": [line.multiply_base(line.product), finish],
    }
    return Microcode(link([*scalar_operations(SCALARS), *separately(kernels)], "little"))
