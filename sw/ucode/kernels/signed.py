"""Double-and-add chains for public numbers."""

Chain = list[tuple[int, int]]


def _chain(number: int, width: int) -> tuple[int, Chain]:
    """The first digit, and the steps after it. Width 1 is plain binary."""
    chain, half = [], 1 << width - 1
    while number % 2 == 0 or number > half:
        digit = ((number + half) % (2 * half) - half if width > 1 else 1) if number % 2 else 0
        doublings = ((number - digit) & (digit - number)).bit_length() - 1
        chain.append((doublings, digit))
        number = (number - digit) >> doublings
    return number, chain[::-1]


def signed_digits(number: int) -> Chain:
    """From 1 to `number`: how often to double, then whether to add 1, 0 or -1.

    It takes the plain binary or the non-adjacent form, whichever has fewer steps.
    """
    chains = (_chain(number, width)[1] for width in (1, 2))
    return min(chains, key=lambda chain: sum(doublings + abs(digit) for doublings, digit in chain))


def windowed_digits(number: int) -> tuple[int, Chain]:
    """The same from an odd multiple, and with odd digits up to 7 if those repay their table."""

    def additions(form: tuple[int, Chain]) -> int:
        digits = [form[0], *(abs(digit) for _, digit in form[1] if digit)]
        return len(digits) + (max(digits) > 1) + max(digits) // 2

    return min((1, signed_digits(number)), _chain(number, 3), _chain(number, 4), key=additions)
