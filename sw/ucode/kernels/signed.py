"""Double-and-add chains for public numbers."""


def signed_digits(number: int) -> list[tuple[int, int]]:
    """From 1 to `number`: how often to double, then whether to add 1, 0 or -1.

    It takes the plain binary or the non-adjacent form, whichever has fewer steps.
    """
    chains = []
    for signed in (False, True):
        chain, rest = [], number
        while rest > 1:
            digit = (2 - rest % 4 if signed else 1) if rest % 2 else 0
            doublings = ((rest - digit) & (digit - rest)).bit_length() - 1
            chain.append((doublings, digit))
            rest = (rest - digit) >> doublings
        chains.append(chain[::-1])
    return min(chains, key=lambda chain: sum(doublings + abs(digit) for doublings, digit in chain))
