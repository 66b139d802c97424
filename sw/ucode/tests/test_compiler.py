"""The compiler refuses what it cannot prove, and keeps the meaning of what it accepts."""

from itertools import permutations, product

import pytest

from ucode.compiler.link import link
from ucode.compiler.routine import Advance, Block, Loop, Point, Sequence
from ucode.compiler.trace import engine, is_negative
from ucode.compiler.words import Array, CompileError, Sum, constant
from ucode.kernels.transfer import read_integer, write_integer
from ucode.machine import ENGINE
from ucode.run import Runner

BOUND = 2**256 - 1
LARGEST_WORD = ENGINE.largest()


def words(count, bound=BOUND):
    return [Sum.of(cell) for cell in Array(count, bound).cells]


def refused(message):
    return pytest.raises(CompileError, match=message)


def compile_block(body):
    return Block(body).compiled


def keep(value):
    engine().store(Array(1, ENGINE.bias).cells[0], value)


def outputs(steps, *inputs):
    data = Runner(link([{"kernel": steps}]))("kernel", *(n.to_bytes(32) for n in inputs))
    return [int.from_bytes(data[start : start + 32]) for start in range(0, len(data), 32)]


def reading(array):
    return Block(lambda: [engine().store(cell, read_integer()) for cell in array.cells])


def writing(array):
    return Block(lambda: [write_integer(engine().load(cell)) for cell in array.cells])


def test_a_word_that_may_overflow():
    (large,), (bit,) = words(1, LARGEST_WORD - 1), words(1, 1)
    compile_block(lambda: keep(large + bit))
    with refused("may not fit"):
        compile_block(lambda: keep(large + 2 * bit))
    with refused("too large for its sign"):
        compile_block(lambda: is_negative(large + 2 * bit))
    with refused("constant does not fit"):
        Array.of([LARGEST_WORD + 1])


def test_a_sum_that_may_overflow():
    a, b = words(2, ENGINE.radix // 2 - 1)
    compile_block(lambda: keep(engine().montgomery([a * b], 3)[0]))
    with refused("exceed its variable's bound"):
        compile_block(lambda: keep(engine().rounded(3 * a * b)))
    with refused("may not fit"):
        compile_block(lambda: engine().montgomery([2 * a * b], 3))


@pytest.mark.parametrize("signs", list(product([1, -1], repeat=3)))
def test_a_bound_is_the_most_that_any_values_give(signs):
    bounds = 3, 5, 7, 11

    def formula(a, b, c, d):
        return a * b * signs[0] + (c * d) * 2 * signs[1] + a * signs[2]

    corners = product(*((-bound, bound) for bound in bounds))
    largest = max(abs(formula(*values)) for values in corners)
    assert formula(*(words(1, bound)[0] for bound in bounds)).bound == largest


def test_a_variable_that_may_overflow():
    cell = Array(1, 100).cells[0]
    compile_block(lambda: engine().store(cell, constant(100)))
    with refused("exceed its variable's bound"):
        compile_block(lambda: engine().store(cell, constant(-101)))


def test_too_many_terms():
    def squares(array):
        total = sum((Sum.of(cell) * Sum.of(cell) for cell in array.cells), Sum())
        return Block(lambda: write_integer(engine().rounded(total)))

    array = Array(ENGINE.weight_limit - 1, BOUND)
    expected = (array.size * BOUND**2 + ENGINE.bias) // ENGINE.radix
    fill = Block(lambda: [engine().store(cell, constant(BOUND)) for cell in array.cells])
    assert outputs([fill, squares(array)]) == [expected]
    with refused("more terms"):
        outputs(squares(Array(ENGINE.weight_limit, BOUND)))


def test_a_product_of_three():
    a, b, c = words(3, 1)
    with refused("must be emitted"):
        a * b * c


def test_a_value_that_crosses_blocks():
    leaked = []
    compile_block(lambda: leaked.append(read_integer()))
    with refused("from another block"):
        compile_block(lambda: write_integer(leaked[0]))


def test_stores_to_a_constant_or_twice():
    cell = Array(1, 9).cells[0]
    with refused("a constant is stored to"):
        compile_block(lambda: engine().store(Array.of([9]).cells[0], constant(1)))
    with refused("a variable twice"):
        compile_block(lambda: [engine().store(cell, constant(n)) for n in (1, 2)])


def test_a_digit_past_its_table():
    table = Array.of(range(100, 109))

    def look_up(first):
        def body():
            digit = engine().digit(read_integer() * constant(ENGINE.radix >> 3), 3)
            write_integer(engine().lookup(table.cells[first], digit))

        return Block(body)

    assert outputs(look_up(1) * 8, *range(8)) == [*range(101, 109)]
    with refused("past the end of its table"):
        outputs(look_up(2))


@pytest.mark.parametrize("entry", range(4))
def test_a_lookup_sees_the_old_value_of_every_entry(entry):
    table = Array(4, BOUND)

    @Block
    def look_up_and_overwrite():
        digit = engine().digit(read_integer() * constant(ENGINE.radix >> 2), 2)
        write_integer(engine().lookup(table.cells[0], digit))
        engine().store(table.cells[entry], constant(99))

    steps = [reading(table), look_up_and_overwrite, look_up_and_overwrite]
    assert outputs(steps, 10, 11, 12, 13, entry, entry) == [10 + entry, 99]


def test_a_window_outside_its_array():
    array, window = Array(4, BOUND), Array(2, BOUND, is_window=True)
    write = writing(window)
    assert outputs([reading(array), write.at(array.cells[2])], 5, 6, 7, 8) == [7, 8]
    for steps in (
        write,
        write.at(array.cells[3]),
        [Point(array.cells[0]), Sequence(write, Advance(1)) * 4],
        [Point(array.cells[0]), Advance(-1), write],
    ):
        with refused("outside the array"):
            outputs([reading(array), steps], 5, 6, 7, 8)


def test_a_window_with_another_bound():
    array = Array(1, BOUND - 1)
    with refused("through the window"):
        outputs(reading(Array(1, BOUND, is_window=True)).at(array.cells[0]))
    with refused("through the window"):
        outputs(writing(Array(1, BOUND - 2, is_window=True)).at(array.cells[0]))


def test_a_window_on_a_constant():
    table = Array.of([BOUND])
    with refused("constant"):
        outputs(reading(Array(1, BOUND, is_window=True)).at(table.cells[0]), 1)


def test_a_window_on_a_variable_that_the_block_names():
    (cell,), (window,) = Array(1, BOUND).cells, Array(1, BOUND, is_window=True).cells
    with refused("overlaps"):
        outputs(Block(lambda: engine().store(window, Sum.of(cell))).at(cell))


def test_a_loop_that_writes_through_its_window():
    body = reading(Array(1, BOUND, is_window=True)).body
    with refused("a loop cannot write"):
        outputs(Loop(body).at(Array(1, BOUND).cells[0]), 1)


@pytest.mark.parametrize("kind", [Block, Loop])
def test_more_repeats_than_one_call_holds(kind):
    counter, most = Array(1, BOUND), ENGINE.instruction.size("b")
    (cell,) = counter.cells
    count = kind(lambda: engine().store(cell, engine().wrap(Sum.of(cell) + constant(1), BOUND)))
    for times in most, most + 1, 2 * most + 9:
        assert outputs([reading(counter), count * times, writing(counter)], 7) == [7 + times]


def test_a_check_after_a_result():
    check = Block(lambda: engine().check("fault", constant(1)))
    with refused("checks must come before"):
        outputs([Block(lambda: write_integer(constant(1))), check])


def test_more_than_the_engine_holds():
    with refused("does not fit the mailbox"):
        outputs(Block(lambda: write_integer(constant(1))) * (ENGINE.mailbox_words // 8 + 1))
    with refused("out of registers"):
        outputs(
            reading(Array(1, BOUND, is_window=True)).at(Array(ENGINE.registers, BOUND).cells[0])
        )
    with refused("do not fit the program memory"):
        outputs([Advance(1)] * ENGINE.program_words)


@pytest.mark.parametrize("computed", [False, True])
def test_a_block_sees_the_old_value_of_every_variable(computed):
    array, values = Array(4, BOUND), [BOUND, 1, 2**200, 77]

    def permuting(order):
        def body():
            for cell, source in zip(array.cells, order, strict=True):
                value = Sum.of(array.cells[source])
                if computed:
                    value = engine().quotient(value * constant(ENGINE.radix // 4) * 4, BOUND)
                engine().store(cell, value)

        return Block(body)

    orders, read, write = [*permutations(range(4))], reading(array), writing(array)
    run = Runner(link({str(order): [read, permuting(order), write]} for order in orders))
    encoded = [value.to_bytes(32) for value in values]
    for order in orders:
        assert run(str(order), *encoded) == b"".join(encoded[source] for source in order)
