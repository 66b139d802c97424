"""The groups without a pairing, against the golden curves, and X25519 against OpenSSL."""

from hashlib import sha256

from golden import Refusal, e521, fourq, p256, require
from golden.formats import split
from golden.groups import DL, E521, FOURQ, KUMMER, P256
from sim.e2e.test_x25519 import x25519
from sim.soak.operation import DEAR, MOST_ITEMS, USUAL, Operation


class Arithmetic:
    """A golden group, on encodings."""

    def __init__(self, group):
        self.group, self.bits = group, min(8 * group.scalar_size, 521)

    def number(self, scalar):
        k = int.from_bytes(scalar, self.group.byte_order)
        require(k < 2**self.bits, "not_canonical")
        return k

    def element(self, point):
        return self.group.G if point is None else self.group.element.decode(point)

    def mul(self, scalar, point=None):
        return (self.element(point) * self.number(scalar)).encode()

    def mul_double(self, a, b, q, p=None):
        return (self.element(p) * self.number(a) + self.element(q) * self.number(b)).encode()

    def add(self, a, b):
        return (self.element(a) + self.element(b)).encode()

    def any_point(self, random):
        return (self.group.G * random.getrandbits(self.bits)).encode()

    def any_scalar(self, random):
        k = random.choices([random.getrandbits(self.bits), 0, self.group.order], [18, 1, 1])[0]
        return self.group.encode_scalar(k)

    def drawing(self, points, scalars=""):
        """Draws the arguments with these names."""
        sources = dict.fromkeys(points.split(), self.any_point)
        sources |= dict.fromkeys(scalars.split(), self.any_scalar)
        return lambda random: {name: source(random) for name, source in sources.items()}


def on_p256():
    curve, order = Arithmetic(P256), p256.ORDER

    def compress(point):
        require(curve.element(point), "identity")
        return curve.element(point).compress()

    def decompress(point):
        return p256.Point.decompress(point).encode()

    def compressed(random):
        return {"point": compress(curve.any_point(random))}

    def ecdsa_sign(sk, digest, random):
        x, e = P256.decode_scalar(sk), digest[:32].rjust(32, b"\0")
        require(x, "identity")
        hedge = random(32) + sk + e
        k = P256.reduce(b"".join(sha256(hedge + bytes([n])).digest() for n in (0, 1))[:48])
        r = (k * p256.G).x % order
        return r.to_bytes(32) + ((int.from_bytes(e) + r * x) * P256.invert(k) % order).to_bytes(32)

    def ecdsa_verify(pk, digest, sig):
        key, (r, s) = P256.decode(pk), P256.nonzero_scalars(*split(sig, 32, 32))
        a, b = (k * P256.invert(s) % order for k in (int.from_bytes(digest[:32]), r))
        require((a * p256.G + b * key).x % order == r)
        return b""

    def signed(random):
        sk, digest = random.randbytes(31).rjust(32, b"\0"), random.randbytes(32)
        sig = ecdsa_sign(sk, digest, random.randbytes)
        return {"pk": curve.mul(sk), "digest": digest, "sig": sig}

    for model, draw in [
        (curve.mul, curve.drawing("point", "scalar")),
        (curve.mul_double, curve.drawing("p q", "a b")),
        (curve.add, curve.drawing("a b")),
        (compress, curve.drawing("point")),
        (decompress, compressed),
        (ecdsa_sign, curve.drawing("", "sk")),
        (ecdsa_verify, signed),
    ]:
        yield Operation(f"p256.{model.__name__}", model, USUAL, "p256", draw)


def on_fourq():
    curve = Arithmetic(FOURQ)

    def total(points):
        return sum(map(curve.element, points), fourq.Point.identity()).encode()

    def terms(random):
        return {"points": [curve.any_point(random) for _ in range(random.randrange(MOST_ITEMS))]}

    def clear_cofactor(point):
        return (fourq.COFACTOR * fourq.Point.decode_on_curve(point)).encode()

    def outsider(random):
        return {"point": next(fourq.curve_points(random.getrandbits(120))).encode()}

    for name, model, draw in [
        ("mul", curve.mul, curve.drawing("point", "scalar")),
        ("mul_double", curve.mul_double, curve.drawing("p q", "a b")),
        ("sum", total, terms),
        ("clear_cofactor", clear_cofactor, outsider),
    ]:
        yield Operation(f"fourq.{name}", model, USUAL, "fourq", draw)


def on_e521():
    curve, line = Arithmetic(E521), Arithmetic(KUMMER)

    def mul_double(a, b, point):
        return curve.mul_double(a, b, point)

    def ladder_verify(sum, a, b, point):
        first = e521.ladder(line.number(a), KUMMER.G.x)
        second = e521.ladder(line.number(b), e521.decode_x(point))
        require(e521.is_sum_or_difference(first, second, e521.decode_any_x(sum)))
        return b""

    def relation(random):
        a, b, k = (random.randrange(e521.ORDER) for _ in range(3))
        total, point = ((KUMMER.G * n).encode() for n in (a + b * k, k))
        return {
            "sum": total,
            "point": point,
            "a": e521.encode_number(a),
            "b": e521.encode_number(b),
        }

    for name, model, draw in [
        ("mul", curve.mul, curve.drawing("point", "scalar")),
        ("mul_double", mul_double, curve.drawing("point", "a b")),
        ("add", curve.add, curve.drawing("a b")),
        ("ladder", line.mul, line.drawing("point", "scalar")),
        ("ladder_verify", ladder_verify, relation),
    ]:
        yield Operation(f"e521.{name}", model, DEAR, "e521", draw)


def in_the_prime_field():
    group = Arithmetic(DL)

    def pow_double(scalar, scalar2, point2, point=None):
        return group.mul_double(scalar, scalar2, point2, point)

    draw = group.drawing("point point2", "scalar scalar2")
    yield Operation("dl.pow", group.mul, DEAR, "modexp", draw)
    yield Operation("dl.pow_double", pow_double, DEAR, "modexp", draw)


def exchange(**arguments):
    try:
        return x25519(**arguments)
    except ValueError:
        raise Refusal("identity") from None


OPERATIONS = [
    *on_p256(),
    *on_fourq(),
    *on_e521(),
    *in_the_prime_field(),
    Operation("x25519", exchange, USUAL, "x25519"),
]
