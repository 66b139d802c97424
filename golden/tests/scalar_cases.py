"""Numbers that try arithmetic modulo any prime."""

from random import Random


def limb_edges(modulus, bits=256):
    """Numbers of up to `bits` bits, around the modulus and across word and limb boundaries."""
    top = 2**bits
    places = 31, 32, 33, 65, 66, 128, 132, 230, 231, 253, 255, 263, 264, 297, 495, 520, 527
    powers = [2**n + d for n in places for d in (-1, 0)]
    multiples = [n * modulus + d for n in (1, 2, top // modulus) for d in (-1, 0, 1)]
    return [n for n in (0, 1, 2, modulus // 2, top - 1, *powers, *multiples) if n < top]


def hashes(order, bits=384):
    """Around multiples of q - 1, and halfway between them, where the quotient's rounding turns."""
    top, step = 2**bits, order - 1
    times = [0, 1, 2, 2**64, 2**128, Random(0).randrange(top // step), top // step]
    near = (n * step + half + d for n in times for half in (0, step // 2) for d in (-1, 0, 1))
    return [h for h in (*near, 2**128 - 1, (top >> 128) - 1, top - 1) if 0 <= h < top]
