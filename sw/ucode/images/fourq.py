"""FourQ. Points come and go as x and y, other than to be decoded or decompressed."""

from ucode.algebra.edwards import Point
from ucode.algebra.fourq import COFACTOR, GENERATOR, IDENTITY, LATTICE, SCALARS, images
from ucode.compiler.link import link
from ucode.compiler.routine import Block, Operation, Steps, Unfinished, separately
from ucode.emit import Microcode
from ucode.kernels.digits import Recoder
from ucode.kernels.edwards import Accumulator, comb
from ucode.kernels.fourq_decoding import decompress
from ucode.kernels.scalars import scalar_operations
from ucode.kernels.straus import straus

WINDOW = 3  # wider digits would spend on four tables what they save


def microcode() -> Microcode:
    acc = Accumulator(IDENTITY)
    decompressed, recoder = decompress(acc.total), Recoder(SCALARS, LATTICE, width=WINDOW)
    times_scalar = straus(GENERATOR.group, recoder, acc.total, images, Point.addend)
    multiply: Steps = [acc.read, times_scalar]
    base = comb(GENERATOR, SCALARS, acc.total)
    add_multiple: Steps = [acc.keep, multiply, acc.add, acc.write]
    kernels: dict[str, Steps] = {
        "decompress": [decompressed, acc.write_affine],
        "decode": [decompressed, acc.check_order(SCALARS.modulus), acc.write_affine],
        "clear_cofactor": [acc.read, acc.times(COFACTOR), acc.write],
        "multiply": [multiply, acc.write],
        "decompress_multiply": [decompressed, acc.write_affine, times_scalar, acc.write],
        "multiply_base": [base, acc.write],
        "check_log": [acc.read, acc.keep, base, acc.require_equal],
        "multiply_double": [multiply, add_multiple],
        "multiply_double_base": [base, add_multiple],
    }
    sums: Operation = {
        "sum_begin": Unfinished(Block(lambda: acc.total.set(IDENTITY), "sum_begin")),
        "sum_next": Unfinished(acc.keep, acc.read, acc.add),
        "sum_end": acc.write,
    }
    return Microcode(link([*scalar_operations(SCALARS), *separately(kernels), sums], "little"))
