"""Arithmetic modulo each group's order through `sealcore batch`, against Python's integers."""

from random import Random
from typing import NamedTuple

import pytest

from golden import e521, fourq, p256
from golden.pairings import CURVES
from golden.tests.scalar_cases import hashes, limb_edges
from sim.e2e.c_program import initialiser, shown
from ucode.images.modexp import DL


class Order(NamedTuple):
    group: str
    q: int
    size: int
    byte_order: str

    @property
    def held_size(self):
        return self.size + -self.size % 4

    @property
    def bits(self):
        """Of the operands that the driver takes."""
        return min(8 * self.size, 521)

    def encode(self, number, name="a"):
        return number.to_bytes(self.held_size + 16 if name == "msg" else self.size, self.byte_order)

    def request(self, op, **numbers):
        fields = {name: self.encode(number, name) for name, number in numbers.items()}
        return {"op": f"{self.group}.scalar_{op}"} | fields


ORDERS = [
    *(Order(name, curve.order, 32, "big") for name, curve in CURVES.items()),
    Order("p256", p256.ORDER, 32, "big"),
    Order("x25519", 2**252 + 27742317777372353535851937790883648493, 32, "little"),
    Order("e521", e521.ORDER, 66, "little"),
    Order("dl", DL.order, 32, "big"),
    Order("fourq", fourq.ORDER, 32, "little"),
]
pytestmark = pytest.mark.parametrize("order", ORDERS, ids=lambda order: order.group)


def test_arithmetic(batch, order):
    def result(op, **numbers):
        out = batch.out(**order.request(op, **numbers))
        assert len(out) == order.size
        return int.from_bytes(out, order.byte_order)

    q, random, edges = order.q, Random(0), limb_edges(order.q, order.bits)
    for a in edges:
        b, c = random.choice(edges), random.getrandbits(order.bits)
        assert result("mul_add", a=a, b=b, c=c) == (c + a * b) % q
        assert result("mul_sub", a=c, b=a, c=b) == (b - c * a) % q
        assert result("mul_add", a=a, c=b) == (a + b) % q
        assert result("mul_sub", a=a, b=b) == -a * b % q
        assert result("invert", a=a) == pow(a, q - 2, q)
        if a < q:
            assert result("decode", a=a) == a
        else:
            batch.refuses("not_canonical", "a", **order.request("decode", a=a))
    for h in hashes(q, 8 * order.held_size + 128):
        assert result("from_hash", msg=h) == h % (q - 1) + 1


def test_constant_time(batch, order):
    numbers = Random(0).randrange(order.q), 0, 1, order.q - 1, 2**order.bits - 1
    for op, names in {"invert": "a", "mul_sub": "abc", "from_hash": ["msg"]}.items():
        answers = batch.warm_answers(
            [order.request(op, **dict.fromkeys(names, k)) for k in numbers]
        )
        assert len({answer["cycles"] for answer in answers}) == 1, op


def test_wrong_lengths(batch, order):
    calls = {"decode": "a", "invert": "a", "mul_add": "abc", "mul_sub": "abc", "from_hash": ["msg"]}
    for op, names in calls.items():
        good = order.request(op, **dict.fromkeys(names, 1))
        for name in names:
            for wrong in good[name][1:], good[name] + b"\0", good[name] * 2:
                batch.refuses("bad_length", name, **good | {name: wrong})


def test_decoding_in_place_fills_the_last_word(order):
    k = order.encode(order.q - 2)
    results = shown(f"""
        static const uint8_t k[] = {initialiser(k)};
        for (size_t offset = 0; offset < 4; offset++) {{
            memset(out, 0xa5, 100);
            memcpy(out + offset, k, sizeof k);
            OK(sc_scalar_decode(out, &sc_{order.group}_order, out + offset));
            show(out, sc_{order.group}_order.held_size);
        }}""")
    assert results == [k.ljust(order.held_size, b"\0")] * 4
