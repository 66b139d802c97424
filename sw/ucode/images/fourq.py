"""FourQ. Points come and go as x and y. Only `decode` and `decompress` take an encoding."""

from ucode.algebra.edwards import Point
from ucode.algebra.fourq import COFACTOR, GROUP, IDENTITY, LATTICE, SCALARS, images
from ucode.compiler.link import link
from ucode.compiler.routine import Block, Operation, Steps, Unfinished
from ucode.emit import Microcode
from ucode.kernels.comb import signed_comb
from ucode.kernels.digits import Recoder
from ucode.kernels.edwards import Accumulator
from ucode.kernels.fourq_decoding import decompress
from ucode.kernels.scalars import scalar_operations
from ucode.kernels.straus import straus

WINDOW = 3  # wider digits would spend on four tables what they save
COMBS = 5
AFFINE = 6  # the coordinates of x, y and t


def microcode() -> Microcode:
    acc = Accumulator(IDENTITY)
    decompressed, recoder = decompress(acc.total), Recoder(SCALARS, LATTICE, width=WINDOW)
    multiply: Steps = [acc.read, straus(GROUP, recoder, acc.total, images, Point.addend)]
    base = signed_comb(GROUP, SCALARS, acc.total, lambda p: p.normalized().addend(), AFFINE, COMBS)
    add_multiple: Steps = [acc.keep, multiply, acc.add, acc.write]
    kernels: dict[str, Steps] = {
        "decompress": [decompressed, acc.write_affine],
        "decode": [decompressed, acc.check_order(SCALARS.modulus), acc.write_affine],
        "clear_cofactor": [acc.read, acc.times(COFACTOR), acc.write],
        "multiply": [multiply, acc.write],
        "multiply_base": [base, acc.write],
        "multiply_double": [multiply, add_multiple],
        "multiply_double_base": [base, add_multiple],
    }
    sums: Operation = {
        "sum_begin": Unfinished(Block(lambda: acc.total.set(IDENTITY), "sum_begin")),
        "sum_next": Unfinished(acc.keep, acc.read, acc.add),
        "sum_end": acc.write,
    }
    singles = [{name: steps} for name, steps in kernels.items()]
    return Microcode(link([*scalar_operations(SCALARS), *singles, sums], "little"))
