"""Costello and Longa's FourQ, with the endomorphisms that split its scalars into four.

The isogeny tau leads to a second curve, on which phi and psi are short formulas, and its dual leads
back. They act as multiplications only on the group of prime order.
"""

from ucode.algebra.edwards import Point
from ucode.algebra.field import PrimeField
from ucode.algebra.lattice import Lattice
from ucode.algebra.tower import Fp2

FIELD = PrimeField(2**127 - 1, "little")
SCALARS = PrimeField(0x29CBC14E5E0A72F05397829CBC14E5DFBD004DFE0F79992FB2540EC7768CE7, "little")
COFACTOR = 392

Triple = tuple[Fp2, Fp2, Fp2]  # projective x, y and z


def _number(re: int, im: int) -> Fp2:
    return Fp2(FIELD(re), FIELD(im))


def _surd(i: int, j: int, k: int, m: int) -> Fp2:
    """i + j sqrt(2) + k sqrt(5) + m sqrt(10)."""
    return _number(i + j * 2**64, (k + m * 2**64) * pow(-5, 2**125, FIELD.modulus))


IDENTITY = Point.identity(-1, _surd(322, 228, 144, 102))
GENERATOR = IDENTITY.affine(
    _number(0x1A3472237C2FB305286592AD7B3833AA, 0x1E1F553F2878AA9C96869FB360AC77F6),
    _number(0x0E3FEE9BA120785AB924A2462BCBB287, 0x6E1C4AF8630E024249A7C344844C8B5C),
)


def _tau(point: Point[Fp2]) -> Triple:
    scale = _number(0x1964DE2C3AFAD20C74DCD57CEBCE74C3, 0xC0000000000000012)
    x, y, z = point.x, point.y, point.z
    xx, yy, zz = ((c * c).settled() for c in (x, y, z))
    return (scale * x * y) * (xx - yy), (yy - xx - 2 * zz) * (xx + yy), (xx + yy) * (xx - yy)


def _tau_dual(x: Fp2, y: Fp2, z: Fp2) -> Point[Fp2]:
    scale = _number(0x4AA740EB230586529ECAA6D9DECDF034, 0x7FFFFFFFFFFFFFF40000000000000011)
    xx, yy, zz = ((c * c).settled() for c in (x, y, z))
    return IDENTITY.from_fractions(scale * x * y, 2 * zz + xx - yy, yy - xx, xx + yy)


def _phi(x: Fp2, y: Fp2, z: Fp2) -> Triple:
    yy, yz, zz = ((a * b).settled() for a, b in ((y, y), (y, z), (z, z)))

    def quartic(middle: Fp2, last: Fp2) -> Fp2:
        return yy * yy + (middle * yy + last * zz) * zz

    def difference_of_squares(c: Fp2, root: Fp2) -> Fp2:
        return quartic(2 * c - root * root, c * c)

    fifth = FIELD(pow(5, -1, FIELD.modulus))
    k = quartic(_surd(240, 170, 108, 76), _surd(3055, 2160, 1366, 966))
    h = quartic(_surd(24, 18, 12, 8), _surd(175, 120, 74, 54).scaled(fifth))
    m = difference_of_squares(_surd(21, 15, 10, 7), _surd(7, 5, 3, 2))
    n = difference_of_squares(_surd(3, 3, 2, 1), _surd(3, 2, 1, 1))
    x, y, z = _surd(9, -6, 4, -3) * x * y * k * m, _surd(15, 10, 6, 4) * zz * h * n, yz * k * n
    return x.settled().conjugate(), y.settled().conjugate(), z.settled().conjugate()


def _psi(x: Fp2, y: Fp2, z: Fp2) -> Triple:
    scale = _number(0x2AF99E9A83D54A02EDF07F4767E346EF, 0xDE000000000000013A)
    x, y, z = (c.settled().conjugate() for c in (x, y, z))
    xx, zz, c = x * x, z * z, _surd(9, 6, -4, -3)
    g, h = y * (xx + _surd(323, 228, -144, -102) * zz), c * zz - xx
    return scale * x * zz * h, g * (xx + c * zz), g * h


def images(point: Point[Fp2]) -> list[Point[Fp2]]:
    """The point times each of the lattice's eigenvalues."""
    there = _tau(point)
    turned = _phi(*there)
    return [point, *(_tau_dual(*image) for image in (turned, _psi(*there), _psi(*turned)))]


_PHI = 0x6D9069DC876C883C18F03C13D737624874F0B5E4DAA9BCDF0E63CE8997864  # a root of -80
_PSI = 0x18C475353519268C4C2510AB53B51ECB3688CA09EF0E885DC7F2B7CDFD2A88  # a root of 32

# The last image saves a trip there and back, which would multiply by 4. So this basis, reduced by
# LLL, is not the published one.
LATTICE = Lattice(
    SCALARS.modulus,
    (1, _PHI, _PSI, _PHI * _PSI * pow(4, -1, SCALARS.modulus)),
    [
        (-1654048424012240277, -1820148993080079917, 1069725215541315074, 85528741240627309),
        (-650487742939046294, 1397215820276968864, -523086274270593807, 2395297514764343620),
        (-2506872036284618516, -323272831362407268, -1121541082941595485, -1444813914304002753),
        (-702086543471562499, 3018044130475641212, 1743548558612724622, -750916537565543813),
    ],
)
