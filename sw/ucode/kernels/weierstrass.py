"""Every operation of a Weierstrass curve of prime order, linked into one image."""

from ucode.algebra.field import count_nonzero
from ucode.algebra.weierstrass import Curve, Point
from ucode.compiler.link import Image, link
from ucode.compiler.routine import Block, Operation, Steps, separately
from ucode.compiler.trace import engine, is_odd
from ucode.compiler.words import Array, Sum
from ucode.kernels.booth import multiply
from ucode.kernels.comb import signed_comb
from ucode.kernels.dsa import dsa_operation
from ucode.kernels.points import affine_size, equation, make_affine, read_points, write_affine
from ucode.kernels.root import rooter
from ucode.kernels.scalars import scalar_operations
from ucode.kernels.transfer import read_elements, read_flag, write_element
from ucode.kernels.variable import Variable


def _decompress(curve: Curve) -> Operation:
    """Reads whether y is odd, and x."""
    field, like = curve.field, curve.generator
    point, (odd,) = Variable(like, affine_size(like)), Array(1, 1).cells
    root = rooter(field)

    @Block
    def read() -> None:
        engine().store(odd, read_flag())
        (x,) = read_elements(field, 1)
        point.set(like.of(x, field(0)))
        root.value.set(-equation(like.of(x, field(0))))

    @Block
    def choose_root() -> None:
        x, y = point.get().x, root.root.get()
        engine().check("not_on_curve", count_nonzero(equation(like.of(x, y))))
        point.set(like.of(x, y.replaced(-y, is_odd(y.to_integer() + Sum.of(odd)))))

    return {"decompress": [read, root.run, choose_root, write_affine(point)]}


def image(curve: Curve) -> Image:
    group, scalars, p = curve.group, curve.scalars, curve.field.modulus
    if (p.bit_length(), scalars.modulus.bit_length(), p % 4) != (256, 256, 3):
        raise ValueError("p and the order must have 256 bits, and p must be 3 modulo 4")
    total, point = Variable(group.start), Variable(group.start)
    read, divide = read_points([point]), make_affine([total])
    write = [divide, write_affine(total)]
    clear = Block(lambda: total.set(group.start), "image.clear")
    add = Block(lambda: total.set(total.get() + point.get()), "image.add")
    add_product = [read, multiply(point), add]
    base = signed_comb(group, scalars, total, Point.normalized, 2, combs=6)
    begin, columns = signed_comb(group, scalars, total, Point.normalized, 2, combs=2)
    double_base = [begin, read, multiply(point, beside=columns), add]

    @Block
    def write_r() -> None:
        """ECDSA's r: x modulo the order, or 0 for infinity."""
        write_element(scalars.from_integer(engine().exact(total.get().x.to_integer())))

    kernels: dict[str, Steps] = {
        "check": read,
        "add": [clear, [read, add] * 2, write],
        "multiply": [clear, add_product, write],
        "multiply_double": [clear, add_product, add_product, write],
        "multiply_base": [base, write],
        "multiply_double_base": [double_base, write],
        "commit": [base, divide, write_r],
        "commit_double": [double_base, divide, write_r],
    }
    return link(
        [
            *scalar_operations(scalars),
            dsa_operation(scalars),
            *separately(kernels),
            _decompress(curve),
        ]
    )
