"""Scalars, powers and primes, against Python's integers."""

from itertools import count

from Crypto.Util.number import getPrime, isPrime

from golden import require
from sim.e2e.test_scalars import ORDERS
from sim.soak.operation import CHEAP, USUAL, Operation

EXPONENT = 65537


def scalars(order):
    q = order.q

    def operand(data, absent=0):
        number = absent if data is None else int.from_bytes(data, order.byte_order)
        require(number < 2**order.bits, "not_canonical")
        return number

    def decode(a):
        require(operand(a) < q, "not_canonical")
        return a

    def from_hash(msg):
        return order.encode(int.from_bytes(msg, order.byte_order) % (q - 1) + 1)

    def mul_add(a, b=None, c=None):
        return order.encode((operand(c) + operand(a) * operand(b, 1)) % q)

    def mul_sub(a, b=None, c=None):
        return order.encode((operand(c) - operand(a) * operand(b, 1)) % q)

    def invert(a):
        return order.encode(pow(operand(a), q - 2, q))

    def draw(random):
        limit = random.choice([q, 2**order.bits])
        return {name: order.encode(random.randrange(limit)) for name in "abc"}

    image = "modexp" if order.group == "dl" else order.group
    for model in decode, from_hash, mul_add, mul_sub, invert:
        yield Operation(f"{order.group}.scalar_{model.__name__}", model, CHEAP, image, draw)


def odd(modulus):
    require(int.from_bytes(modulus) % 2, "even_modulus")
    return int.from_bytes(modulus)


def power(base, exponent, modulus):
    return pow(int.from_bytes(base), int.from_bytes(exponent), odd(modulus))


def modexp(base, exponent, modulus):
    return power(base, exponent, modulus).to_bytes(len(modulus))


def modexp_double(base, exponent, base2, exponent2, modulus):
    product = power(base, exponent, modulus) * power(base2, exponent2, modulus)
    return (product % odd(modulus)).to_bytes(len(modulus))


def powers(random):
    """Moduli of every size, with short exponents, which keep them quick."""
    modulus = random.randbytes(random.randrange(512)) + bytes([random.getrandbits(8) | 1])
    exponents = {name: random.randbytes(random.randrange(5)) for name in ("exponent", "exponent2")}
    return {"modulus": modulus} | exponents


def modexp_crt(base, modulus, e, p, q, dp, dq, qinv):
    n, mod_p, mod_q = odd(modulus), power(base, dp, p), power(base, dq, q)
    root = ((mod_q + (mod_p - mod_q) * odd(q) * int.from_bytes(qinv)) % n).to_bytes(len(modulus))
    require(power(root, e, modulus) == int.from_bytes(base) % n, "damaged_key")
    return root


def crt_key(random):
    primes = (getPrime(128, random.randbytes) for _ in count())
    p, q = (next(n for n in primes if n % EXPONENT != 1) for _ in range(2))
    dp, dq = (pow(EXPONENT, -1, prime - 1) for prime in (p, q))
    key = {"p": p, "q": q, "dp": dp, "dq": dq, "qinv": pow(q, -1, p), "e": EXPONENT}
    return {"modulus": (p * q).to_bytes(32)} | {name: n.to_bytes(16) for name, n in key.items()}


def is_prime(n, rounds, random):
    """No number that `candidate` gives is a pseudoprime, so only primes draw random bases."""
    passes = isPrime(int.from_bytes(n))
    for _ in range(rounds if passes else 0):
        random(len(n) + 8)
    return bytes([passes])


def candidate(random):
    n = random.choice([getPrime(128, random.randbytes), random.getrandbits(128) | 1 << 127])
    return {"n": n.to_bytes(16), "rounds": random.randrange(3)}


OPERATIONS = [
    *(operation for order in ORDERS for operation in scalars(order)),
    Operation("modexp", modexp, USUAL, "modexp", powers),
    Operation("modexp_double", modexp_double, USUAL, "modexp", powers),
    Operation("modexp_crt", modexp_crt, USUAL, "modexp", crt_key),
    Operation("is_prime", is_prime, USUAL, "modexp", candidate),
]
