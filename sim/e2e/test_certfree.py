"""What is special to certfree. test_schemes.py has all that it shares with the other schemes."""

from itertools import product
from pathlib import Path

import pytest

from golden.tests.attacks.behnia import edge_users
from golden.tests.scheme_world import MESSAGE, world
from sim.e2e.c_program import initialiser
from sim.e2e.client import run_program


@pytest.fixture(scope="module")
def w():
    return world("certfree")


@pytest.mark.full
def test_calls_in_place_and_with_short_buffers(w):
    program = Path(__file__).with_name("certfree_calls.c").read_text()
    for name, data in ("AUTHORITY", w.authority), ("SECRET_KEY", w.bob["sk"]):
        program += f"const sc_span {name} = {{(uint8_t[]){initialiser(data)}, {len(data)}}};\n"
    result = run_program(program)
    assert result.stdout == "done\n", result.stderr


@pytest.mark.full
def test_the_first_entry_the_last_and_a_repeated_one(batch, w):
    for user in edge_users(w):
        sent = batch.out(**w.call("encrypt", to=[user["pk"]], msg=MESSAGE).request)
        assert w.call("decrypt", sk=user["sk"], msg=sent).out == MESSAGE


@pytest.mark.full
def test_every_operation_between_both_kinds_of_user(batch, w):
    """The firmware plays one side at a time, and the model the other."""

    def ask(call):
        answer = batch.ask(**call.request)
        assert answer["ok"], answer
        return {name: bytes.fromhex(answer[name]) for name in call.answer}

    for a, b in product((w.alice, w.bob), repeat=2):
        sig = ask(w.call("sign", sk=a["sk"], msg=MESSAGE))["out"]
        sent = ask(w.call("encrypt", to=[b["pk"]], msg=MESSAGE))["out"]
        assert ask(w.call("verify", pk=a["pk"], msg=MESSAGE, sig=sig)) == {"out": b""}
        assert ask(w.call("decrypt", sk=b["sk"], msg=sent)) == {"out": MESSAGE}

        steps = w.exchange(a, b)
        assert ask(steps["finish"]) == steps["finish"].answer
        answer = ask(steps["answer"])
        finish = steps["finish"].but(msg=answer["out"]).answer
        confirm = steps["confirm"].but(state=answer["state"], msg=finish["out"])
        assert ask(confirm) == {"key": finish["key"]}
