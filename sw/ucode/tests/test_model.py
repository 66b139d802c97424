"""The model refuses whatever the hardware would leave undefined."""

import pytest

from ucode.compiler.encode import Instruction, call, paused, send_fields
from ucode.machine import ENGINE
from ucode.model import HazardError, Model

LATENCY = ENGINE.latency
NOTHING = {"subtractB": 1}
RET = Instruction("ret")
ZERO, ONE, FREE = range(3)


def run(*code, inbox=()):
    model = Model([instruction.pack() for instruction in (*code, RET)])
    model.registers.values[:FREE], model.f = (0, 1), 1
    model.run(0, inbox)
    return model


def receive(source):
    return Instruction("receive", NOTHING | {"c": ENGINE.sources.index(source), "dest": FREE})


def dependent(kind):
    """An instruction, one that depends on it, and the least distance between them."""
    write = Instruction("low", {"a": ONE, "c": ONE, "dest": FREE})
    digit = {"indexed": 1, "b": ENGINE.index.pack(digit=3, digitToA=1)}
    if kind in "abcd":
        return write, Instruction("sum", {kind: FREE}), LATENCY.register
    if kind == "accumulator":
        return Instruction("sum", {"to": 1}), Instruction("sum", {"from": 1}), LATENCY.accumulator
    if kind == "digit":
        return Instruction("send", send_fields(kind, 3)), Instruction("sum", digit), LATENCY.digit
    return Instruction("send", send_fields("divstepG")), receive(kind), LATENCY.divsteps


KINDS = [*"abcd", "accumulator", "digit", *(f"divstep{entry}" for entry in "UVQR")]


@pytest.mark.parametrize("kind", KINDS)
def test_a_read_one_cycle_early(kind):
    first, second, latency = dependent(kind)
    assert run(*paused(first, latency - 1), second).cycle == latency + 1
    with pytest.raises(HazardError, match="read 1 too early"):
        run(*paused(first, latency - 2), second)


@pytest.mark.parametrize("kind", KINDS)
def test_a_read_before_any_write(kind):
    with pytest.raises(HazardError, match="before it is written"):
        run(dependent(kind)[1])


@pytest.mark.parametrize("sink", ["divstepReset", "divstepF"])
def test_a_write_to_the_divsteps_one_cycle_early(sink):
    first, _, latency = dependent("divstepU")
    second = Instruction("send", send_fields(sink))
    assert run(*paused(first, latency - 1), second).cycle == latency + 1
    with pytest.raises(HazardError, match="while it runs"):
        run(*paused(first, latency - 2), second)


def test_two_batches_of_divsteps_on_one_f():
    batch, _, latency = dependent("divstepU")
    with pytest.raises(HazardError, match="fresh f"):
        run(*paused(batch, latency), dependent("divstepU")[0])


def test_a_jump_counts_towards_the_latency():
    def across_a_call(distance):
        first, second, _ = dependent("a")
        before = paused(first, distance - LATENCY.jump - 1)
        return run(*before, call(len(before) + 2), RET, second)

    assert across_a_call(LATENCY.register).writes[0].value == 1
    with pytest.raises(HazardError, match="read 1 too early"):
        across_a_call(LATENCY.register - 1)


def test_a_sum_one_term_too_heavy():
    def terms(count):
        fields = [{"a": ONE, "c": ONE, "from": min(n, 1), "to": 1} for n in range(count)]
        return run(*(Instruction("sum", each, LATENCY.accumulator) for each in fields))

    assert terms(ENGINE.weight_limit).accumulators.values[1] == ENGINE.weight_limit
    with pytest.raises(HazardError, match="more terms"):
        terms(ENGINE.weight_limit + 1)


def test_calls_one_level_too_deep():
    def nested(depth):
        return run(*(step for n in range(depth) for step in (call(2 * n + 2), RET)))

    assert nested(ENGINE.stack_depth - 1).cycle == 2 * (ENGINE.stack_depth - 1) * LATENCY.jump
    with pytest.raises(HazardError, match="nest too deeply"):
        nested(ENGINE.stack_depth)


def test_sums_that_must_be_zero():
    with pytest.raises(HazardError, match="low half is not zero"):
        run(Instruction("high", {"a": ONE, "c": ONE, "dest": FREE}))
    term = Instruction("sum", {"a": ONE, "c": ONE, "to": 1}, LATENCY.accumulator)
    with pytest.raises(HazardError, match="sum that is not zero"):
        run(term, Instruction("receive", receive("inbox").fields | {"from": 1}), inbox=[1])


def test_the_inbox_must_be_used_up_exactly():
    assert run(receive("inbox"), inbox=[5]).writes[0].value == 5 * ENGINE.top_limb
    with pytest.raises(HazardError, match="inbox is empty"):
        run(receive("inbox"))
    with pytest.raises(HazardError, match="left in the inbox"):
        run(receive("inbox"), inbox=[5, 6])


def test_a_field_too_wide_for_its_instruction():
    with pytest.raises(ValueError, match="does not fit"):
        Instruction("sum", {"b": ENGINE.near_registers}).pack()
