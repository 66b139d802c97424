"""Group signcryption in the firmware, through `sealcore batch`, against the golden model."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal
from golden import bn254_outsiders as outsiders
from golden import groupsc as model
from golden.bn254 import G1, G2, ORDER, P, encode_scalar
from golden.drbg import SEED_SIZE, CtrDrbg
from golden.formats import Kind
from golden.groupsc import SHA1_3DES, SHA256_AES, SUITES
from golden.tests import groupsc_cases as cases
from golden.tests.groupsc_cases import (
    ALICE,
    ALICE_ID,
    AUTHORITY,
    BOB,
    MALLORY_ID,
    MANAGER,
    MESSAGE,
    REVOKED,
    TO_BOB,
    TO_CAROL,
    flip,
)
from sealcore.device import simulated_device
from sealcore.schema import MAX_MESSAGE
from sealcore.table.groupsc import MAX_IDS, MAX_RECEIVERS
from sim.e2e.client import ROOT, run_program

SENT = cases.signcrypt()
EVIDENCE = model.unsigncrypt(AUTHORITY, BOB, SENT)[1]
GOOD_ARGUMENTS = {
    "keygen": {},
    "join": {"sk": MANAGER},
    "signcrypt": {"sk": ALICE, "to": [TO_BOB], "msg": MESSAGE},
    "unsigncrypt": {"sk": BOB, "msg": SENT, "revoked": []},
    "trace": {"msg": SENT, "evidence": EVIDENCE, "members": [MALLORY_ID, ALICE_ID]},
}

each_suite = pytest.mark.parametrize("suite", SUITES, ids=lambda suite: suite.name)


@pytest.fixture(scope="module")
def ask(batch):
    """Runs an operation on good arguments, except for those given."""

    def ask(operation, **changes):
        arguments = {"authority": AUTHORITY} | GOOD_ARGUMENTS[operation] | changes
        return batch.ask(op=f"groupsc.{operation}", **arguments)

    return ask


def outputs(answer, *names):
    assert answer["ok"], answer
    return tuple(bytes.fromhex(answer[name]) for name in names)


def cause(answer):
    assert not answer["ok"]
    assert not {"out", "evidence", "id", "sk"} & answer.keys()
    return answer["error"]


def addresses(count):
    return [model.FORMAT.wrap(Kind.PUBLIC, ((n + 1) * model.G).encode()) for n in range(count)]


def ids(count):
    random = Random(count)
    return [encode_scalar(random.randrange(ORDER)) for _ in range(count)]


# ---- Honest runs ----


def test_the_same_random_bytes_give_the_same_keys_and_ciphertexts():
    random = CtrDrbg(b"groupsc".ljust(SEED_SIZE, b"\0")).generate
    with simulated_device(seed="groupsc") as device:
        made = device.call("groupsc.setup")
        manager, authority = model.setup(random)
        assert (made["sk"], made["pk"]) == (manager, authority)

        made = device.call("groupsc.keygen", authority=authority)
        assert (made["sk"], made["pk"]) == model.keygen(random)

        made = device.call("groupsc.join", authority=authority, sk=manager)
        assert (made["sk"], made["id"]) == model.join(authority, manager, random)

        keys = {"authority": authority, "sk": made["sk"]}
        for suite in SUITES:
            for count, size in (1, 0), (1, 8), (2, 33), (7, 131):
                to, message = addresses(count), bytes(range(size))
                sent = device.call(
                    "groupsc.signcrypt", **keys, to=to, msg=message, suite=suite.name
                )
                assert sent["out"] == model.signcrypt(*keys.values(), to, message, suite, random)


@each_suite
@settings(max_examples=5, deadline=None, derandomize=True, database=None)
@given(message=st.binary(max_size=200), others=st.integers(0, 5), place=st.integers(0, 5))
def test_each_opens_what_the_other_made(ask, suite, message, others, place):
    to = addresses(others)
    to.insert(place, TO_BOB)
    (sent,) = outputs(ask("signcrypt", to=to, msg=message, suite=suite.name), "out")
    assert model.unsigncrypt(AUTHORITY, BOB, sent, suite=suite)[0] == message

    sent = cases.signcrypt(to, suite=suite, message=message)
    opened = outputs(ask("unsigncrypt", msg=sent, suite=suite.name), "out", "evidence")
    assert opened == (message, model.unsigncrypt(AUTHORITY, BOB, sent, suite=suite)[1])


def test_nonces_are_fresh(ask):
    first, second = (model.Ciphertext.decode(*outputs(ask("signcrypt"), "out")) for _ in range(2))
    assert not {first.R, first.A1, first.B, first.c} & {second.R, second.A1, second.B, second.c}


@pytest.mark.parametrize("place", [0, 3, 4, 5])
def test_the_sender_is_found_anywhere_in_a_list(ask, place):
    listed = ids(5)
    listed.insert(place, ALICE_ID)
    assert outputs(ask("trace", members=listed), "id") == (ALICE_ID,)
    assert cause(ask("unsigncrypt", revoked=listed)) == "revoked"


def test_a_list_without_the_sender(ask):
    assert outputs(ask("unsigncrypt", revoked=ids(5)), "out") == (MESSAGE,)
    assert cause(ask("trace", members=ids(5))) == "unknown_sender"
    assert cause(ask("trace", members=[])) == "unknown_sender"


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("samples/groupsc-*.json")), ids=lambda path: path.stem
)
def test_every_format_version_still_opens(ask, path):
    sample = json.loads(path.read_text())
    authority = {"authority": sample["authority"]}
    assert ask("join", **authority, sk=sample["manager"])["ok"]
    assert ask("signcrypt", **authority, sk=sample["member"], to=[sample["address"]])["ok"]
    for sent in sample["sent"]:
        common = authority | {"msg": sent["ciphertext"]}
        opened = ask("unsigncrypt", **common, sk=sample["receiver"], suite=sent["suite"])
        assert (opened["out"], opened["evidence"]) == (sample["message"], sent["evidence"])
        traced = ask("trace", **common, evidence=sent["evidence"], members=[sample["id"]])
        assert traced["id"] == sample["id"]


# ---- Bad ciphertexts and evidence ----


@pytest.mark.parametrize("name", cases.BAD_CIPHERTEXTS)
def test_bad_ciphertext_is_refused(ask, name):
    sent, suite, expected = cases.BAD_CIPHERTEXTS[name]
    revoked = REVOKED if "revoked" in name else []
    assert cause(ask("unsigncrypt", msg=sent, revoked=revoked, suite=suite.name)) == expected


def test_failures_after_the_secret_key_look_alike(ask):
    two = cases.signcrypt([TO_BOB, TO_CAROL])
    answers = [
        ask("unsigncrypt", sk=cases.DAVE, msg=two),
        ask("unsigncrypt", msg=flip(two, -1)),
        ask("unsigncrypt", msg=cases.bad_padding(), suite=SHA1_3DES.name),
    ]
    assert len({(cause(answer), answer["message"]) for answer in answers}) == 1
    assert outputs(ask("unsigncrypt", msg=two), "out") == (MESSAGE,)


def test_the_weak_suite_is_never_a_default(ask):
    assert cause(ask("unsigncrypt", msg=cases.signcrypt(suite=SHA1_3DES))) == "wrong_suite"
    assert model.Ciphertext.decode(*outputs(ask("signcrypt"), "out"), SHA256_AES)


def test_trace_verifies_first(ask):
    sent, evidence = cases.framing()
    assert cause(ask("trace", msg=sent, evidence=evidence)) == "rejected"
    assert cause(ask("trace", evidence=flip(EVIDENCE, -1))) == "rejected"
    assert cause(ask("trace", authority=cases.OTHER_AUTHORITY)) == "wrong_group"


@pytest.mark.full
@each_suite
def test_no_byte_of_a_ciphertext_can_change(ask, suite):
    good = cases.signcrypt([TO_BOB, TO_CAROL], suite=suite)
    for at in range(len(good)):
        with pytest.raises(Refusal) as expected:
            model.unsigncrypt(AUTHORITY, BOB, flip(good, at), suite=suite)
        assert cause(ask("unsigncrypt", msg=flip(good, at), suite=suite.name)) == str(
            expected.value
        )


# ---- Bad keys ----


def with_scalar(key, change):
    return key[:8] + encode_scalar(change(int.from_bytes(key[8:40]))) + key[40:]


def ending_in(key, point):
    return key[: -len(point.encode())] + point.encode()


def bad_keys():
    """(operation, argument, what is wrong, value, cause)"""
    keys = [
        ("keygen", "authority", AUTHORITY, G2),
        ("join", "sk", MANAGER, None),
        ("signcrypt", "sk", ALICE, G1),
        ("signcrypt", "to", TO_BOB, G1),
        ("unsigncrypt", "sk", BOB, G1),
        ("trace", "evidence", EVIDENCE, None),
    ]
    for *where, key, group in keys:
        yield *where, "cut", key[:-1], "bad_length"
        yield *where, "extended", key + b"\0", "bad_length"
        yield *where, "of another kind", SENT, "wrong_kind"
        if group:
            x, *rest = group.generator().coordinates
            yield *where, "off the curve", flip(key, -1), "not_on_curve"
            yield *where, "x + p", ending_in(key, group((x + P, *rest))), "not_canonical"
            yield *where, "the identity", ending_in(key, group.identity()), "identity"
    for *where, key, mismatch in [
        ("join", "sk", MANAGER, "wrong_group"),
        ("signcrypt", "sk", ALICE, "wrong_group"),
        ("unsigncrypt", "sk", BOB, "damaged_key"),
    ]:
        yield *where, "scalar flipped", flip(key, 39), mismatch
        yield *where, "scalar 0", with_scalar(key, lambda k: 0), mismatch
        yield *where, "scalar + q", with_scalar(key, lambda k: k + ORDER), "not_canonical"

    mixed = model.group_key(AUTHORITY) + outsiders.twist_point_of_order(13)
    yield "keygen", "authority", "outside G2", ending_in(AUTHORITY, mixed), "not_in_group"
    yield "keygen", "authority", "empty", b"", "bad_length"
    yield "keygen", "authority", "no header", AUTHORITY[8:], "bad_format"
    yield (
        "keygen",
        "authority",
        "version 2",
        AUTHORITY[:3] + b"\2" + AUTHORITY[4:],
        "unknown_version",
    )
    yield "join", "sk", "another group's", cases.OTHER_MANAGER, "wrong_group"
    yield "signcrypt", "sk", "another group's", cases.STRANGER, "wrong_group"
    yield "signcrypt", "sk", "a receiver's", BOB, "wrong_kind"
    yield "trace", "evidence", "no suite", flip(EVIDENCE, 7), "wrong_suite"
    plus_order = encode_scalar(int.from_bytes(ALICE_ID) + ORDER)
    for where in ("unsigncrypt", "revoked"), ("trace", "members"):
        yield *where, "id + q", plus_order, "not_canonical"
        yield *where, "cut", ALICE_ID[1:], "bad_length"


@pytest.mark.parametrize(
    ("operation", "argument", "value", "expected"),
    [pytest.param(op, arg, *rest, id=f"{op} {arg}: {what}") for op, arg, what, *rest in bad_keys()],
)
def test_bad_key_is_named(ask, operation, argument, value, expected):
    is_list = isinstance(GOOD_ARGUMENTS[operation].get(argument), list)
    answer = ask(operation, **{argument: [value] if is_list else value})
    assert cause(answer) == expected
    assert answer["message"].startswith(argument)


def test_a_receiver_listed_twice_is_refused(ask):
    assert cause(ask("signcrypt", to=[TO_BOB, TO_CAROL, TO_BOB])) == "duplicate"


# ---- Limits and growth ----


def test_limits(ask):
    assert cause(ask("signcrypt", to=[])) == "bad_length"
    assert cause(ask("signcrypt", to=[TO_BOB] * (MAX_RECEIVERS + 1))) == "bad_length"
    assert cause(ask("signcrypt", msg=bytes(MAX_MESSAGE + 1))) == "bad_length"
    assert cause(ask("unsigncrypt", revoked=REVOKED * (MAX_IDS + 1))) == "bad_length"


@pytest.mark.full
@pytest.mark.parametrize(
    ("operation", "argument", "make", "small", "large"),
    [
        ("signcrypt", "msg", Random(0).randbytes, 2**10, 2**20),
        ("signcrypt", "to", addresses, 10, 100),
        ("unsigncrypt", "revoked", ids, 100, 1000),
    ],
)
def test_time_grows_linearly(ask, operation, argument, make, small, large):
    answers = [ask(operation, **{argument: make(size)}) for size in (small, large)]
    assert all(answer["ok"] for answer in answers)
    assert answers[1]["cycles"] / large < 1.2 * answers[0]["cycles"] / small


@pytest.mark.full
@each_suite
def test_a_mebibyte_to_a_hundred_receivers(ask, suite):
    message, to = Random(1).randbytes(2**20), [*addresses(99), TO_BOB]
    (sent,) = outputs(ask("signcrypt", to=to, msg=message, suite=suite.name), "out")
    assert model.unsigncrypt(AUTHORITY, BOB, sent, suite=suite)[0] == message
    assert outputs(ask("unsigncrypt", msg=sent, suite=suite.name), "out") == (message,)


# ---- The C interface ----


def test_c_calls_in_place_unaligned_and_past_the_limits():
    program = Path(__file__).with_name("groupsc_calls.c")
    command = ["make", "--no-print-directory", "run", f"PROGRAM={program}"]
    output = subprocess.check_output(command, cwd=ROOT, text=True)
    *failures, stack = output.splitlines()
    assert not failures
    assert 1024 < int(stack.removeprefix("stack ")) < 8192


def test_batch_and_c_state_the_same_limits():
    source = """#include "groupsc.h"
        #include <stdio.h>
        int main(void) {
            printf("%d %d ", SC_GROUPSC_MAX_MESSAGE, SC_GROUPSC_MAX_RECEIVERS);
            printf("%d", SC_GROUPSC_MAX_IDS);
        }"""
    assert run_program(source).stdout == f"{MAX_MESSAGE} {MAX_RECEIVERS} {MAX_IDS}"
