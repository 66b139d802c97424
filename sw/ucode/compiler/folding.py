"""Montgomery's reduction by R^2, for a modulus that leaves half of its second word free.

The lowest word of a sum is folded in as its product with 1 / R, which needs no multiplier to be
found. Only the second word is cancelled in Montgomery's way. That takes six slots in all.
"""

from collections import Counter

from ucode.compiler.graph import Graph, Node, move
from ucode.compiler.terms import Columns, columns
from ucode.compiler.words import CompileError, Sum, centred, constant, fitting
from ucode.machine import ENGINE

R = ENGINE.radix


def has_room(modulus: int) -> bool:
    return ENGINE.size_for(modulus) == ENGINE.size_for(modulus << ENGINE.word_bits // 2) == 2


def fold(graph: Graph, values: list[Sum], modulus: int) -> list[Sum]:
    """For each value, a number congruent to its linear part plus its products / R^2."""
    cuts = [_columns(value, modulus) for value in values]
    shared = _share_upper_columns(graph, values, cuts)
    trunk = len(graph.nodes)
    lows = graph.sums("carry", [cut[0] for cut in cuts])
    if shared:  # or the sums could hold every accumulator, and leave none for the shared words
        graph.nodes[trunk].after.append((shared[-1], 1))

    # A lone value has few others to fill its waits, so it spends a slot to save a pass.
    return [
        graph.number(_finish(graph, low, cut, modulus, hurries=len(values) == 1), bound)
        for low, cut, bound in zip(lows, cuts, (_bound(v, modulus) for v in values), strict=True)
    ]


def _columns(value: Sum, modulus: int) -> Columns:
    """Of the linear part, the lower words are small enough to join the result as they are."""
    lower, upper = Sum(), Sum()
    for word, weight in value.linear.items():
        first, *others = Sum.of(word).parts
        if len(others) > 1:
            raise CompileError("a number is too long for its modulus")
        lower, upper = lower + first * weight, sum((part * weight for part in others), upper)

    cut = columns(Sum(products=value.products))
    _add(cut, columns(lower), 2)
    _add(cut, columns(upper, lambda weight: centred(weight * R**3, modulus)))
    return cut


def _bound(value: Sum, modulus: int) -> int:
    linear = sum(ENGINE.bias * (abs(weight) * R**2 + modulus) for weight in value.linear.values())
    multiples = ENGINE.bias * R * (abs(_word_inverse(modulus)) + modulus)
    return fitting((Sum(products=value.products).bound + linear + multiples) // R**2, 2)


def _word_inverse(modulus: int) -> int:
    return centred(pow(R, -1, modulus), modulus)


def _add(cut: Columns, more: Columns, shift: int = 0) -> None:
    for place, column in more.items():
        cut[place + shift] += column


def _finish(graph: Graph, low: Node, cut: Columns, modulus: int, *, hurries: bool) -> list[Node]:
    """The result's two words, for a sum whose first column ends in `low`."""
    lowest, factor = graph.result(low, ENGINE.bias), _word_inverse(modulus)
    folded, inverse = columns(lowest * constant(factor)), pow(modulus, -1, R)
    early = [] if hurries else folded.pop(0)
    (last,) = graph.sums("low", [cut.pop(1, []) + early], low)

    multiplier = graph.result(last, ENGINE.bias) * constant(ENGINE.wrap(inverse))
    if hurries:
        multiplier += lowest * constant(ENGINE.wrap(factor * inverse))
    (q,) = graph.sums("low", [columns(multiplier)[0]])

    _add(cut, folded, 1)
    _add(cut, columns(-graph.result(q, ENGINE.bias) * constant(modulus)), 1)
    return graph.carried("low", [cut[1], cut[2], cut[3]], last)[1:]


def _share_upper_columns(graph: Graph, values: list[Sum], cuts: list[Columns]) -> list[Node]:
    """Sums can fork only before their first carry. So the terms that they share above it are added
    up once, into two words that each then takes in, if that saves slots."""
    products = values[0].products.items()
    common = Sum(
        products={k: w for k, w in products if all(v.products.get(k) == w for v in values)}
    )
    shared = columns(common)
    lowest = sum(abs(term.weight) for term in shared.pop(0, [])) * 2 * R  # more than its carry
    upper = [shared[1], shared[2]]
    saves = sum(map(len, upper)) * (len(cuts) - 1) > len(upper) * len(cuts)
    fits = common.bound // R + lowest <= ENGINE.largest(2)
    is_whole = all(Counter(shared[n]) <= Counter(cut[n]) for cut in cuts for n in shared)
    if not (saves and fits and is_whole):
        return []

    nodes = graph.carried("low", upper)
    for place, node in enumerate(nodes, 1):
        word = move(graph.result(node, ENGINE.bias).emitted)
        for cut in cuts:
            cut[place] = [*(Counter(cut[place]) - Counter(shared[place])).elements(), word]
    return nodes
