"""The pairing curves, against mcl."""

from golden.outsiders import outsiders
from golden.pairings import BLS12_381, CURVES, SCALAR_SIZE, Target
from sim.soak.operation import DEAR, MOST_ITEMS, USUAL, Operation, any_bytes, pieces


def multiple(element, k):
    return element**k if isinstance(element, Target) else k * element


def any_element(group, random):
    """Now and then the identity."""
    k = random.randrange(group.curve.order) if random.random() < 0.95 else 0
    return multiple(group.generator(), k)


def any_pairs(curve, random):
    """As often as not, the product of their pairings is 1."""
    p, q, k = any_element(curve.G1, random), any_element(curve.G2, random), random.getrandbits(256)
    pairs = [(k * p, q), (-p, k * q), (p, q)]
    return pairs[: random.choice([2, random.randrange(len(pairs) + 1)])]


def multiplication(group):
    def model(scalar, point=None):
        element = group.decode(point) if point else group.generator()
        return multiple(element, int.from_bytes(scalar)).encode()

    def draw(random):
        strangers = outsiders(group) if random.random() < 0.1 else []
        return {"point": random.choice(strangers or [any_element(group, random)]).encode()}

    return model, draw


def addition(group):
    def draw(random):
        a, b = (any_element(group, random) for _ in range(2))
        return {"a": a.encode(), "b": random.choice([a, -a, b, b]).encode()}

    return lambda a, b: (group.decode(a) + group.decode(b)).encode(), draw


def on(curve):
    G1, G2, GT = curve.groups
    (g1_mul, _), (_, g1_terms) = multiplication(G1), addition(G1)

    def pairing(pairs):
        halves = ((pair[: G1.SIZE], pair[G1.SIZE :]) for pair in pieces(pairs, G1.SIZE + G2.SIZE))
        return curve.pairing(*((G1.decode(p), G2.decode(q)) for p, q in halves)).encode()

    def pairing_is_one(pairs):
        return bytes([pairing(pairs) == GT.identity().encode()])

    def some_pairs(random):
        return {"pairs": b"".join(p.encode() + q.encode() for p, q in any_pairs(curve, random))}

    def mul_many(jobs):
        return b"".join(g1_mul(job[:SCALAR_SIZE], job[SCALAR_SIZE:]) for job in jobs)

    def some_jobs(random):
        count = random.randrange(2 * MOST_ITEMS)
        points = [random.choice([b"", any_element(G1, random).encode()]) for _ in range(count)]
        return {"jobs": [any_bytes(random, SCALAR_SIZE) + point for point in points]}

    for name, model, draw in [
        ("g1_mul", *multiplication(G1)),
        ("g2_mul", *multiplication(G2)),
        ("gt_pow", *multiplication(GT)),
        ("pairing", pairing, some_pairs),
        ("pairing_is_one", pairing_is_one, some_pairs),
        ("g1_mul_many", mul_many, some_jobs),
        ("g1_add", *addition(G1)),
        ("g2_add", *addition(G2)),
        ("g1_negate", lambda a: (-G1.decode(a)).encode(), g1_terms),
    ]:
        times = DEAR if curve is BLS12_381 else USUAL
        yield Operation(f"{curve.name}.{name}", model, times, curve.name, draw)


OPERATIONS = [operation for curve in CURVES.values() for operation in on(curve)]
