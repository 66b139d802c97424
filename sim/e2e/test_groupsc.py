"""Group signcryption in the firmware, through `sealcore batch`, against the golden model."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal
from golden import groupsc as model
from golden.drbg import SEED_SIZE, CtrDrbg
from golden.formats import HEADER_SIZE, Kind
from golden.groups import PAIRINGS
from golden.groupsc import SHA1_3DES, SHA256_AES, SUITES
from golden.pairings import encode_scalar
from golden.tests import groupsc_cases
from golden.tests.scheme_world import MESSAGE, flip, spoilt
from sealcore.device import simulated_device
from sealcore.schema import MAX_MESSAGE
from sealcore.table.groupsc import MAX_IDS, MAX_RECEIVERS
from sim.e2e.client import ROOT, run_program

each_suite = pytest.mark.parametrize("suite", SUITES, ids=lambda suite: suite.name)
on_bn254 = pytest.mark.parametrize("g", ["bn254"], indirect=True)
on_bls12_381 = pytest.mark.parametrize("g", ["bls12_381"], indirect=True)
on_both_curves = pytest.mark.parametrize("g", PAIRINGS, indirect=True)


@pytest.fixture(scope="module", params=["bn254", pytest.param("bls12_381", marks=pytest.mark.full)])
def g(request):
    return groupsc_cases.on(request.param)


def good_arguments(g):
    each = {
        "keygen": {},
        "join": {"sk": g.MANAGER},
        "signcrypt": {"sk": g.ALICE, "to": [g.TO_BOB], "msg": MESSAGE},
        "unsigncrypt": {"sk": g.BOB, "msg": g.SENT, "revoked": []},
        "trace": {"msg": g.SENT, "evidence": g.EVIDENCE, "members": [g.MALLORY_ID, g.ALICE_ID]},
    }
    return {operation: {"authority": g.AUTHORITY} | given for operation, given in each.items()}


@pytest.fixture(scope="module")
def ask(batch, g):
    """Runs an operation on good arguments, except for those given."""

    def ask(operation, **changes):
        return batch.ask(op=f"groupsc.{operation}", **good_arguments(g)[operation] | changes)

    return ask


def outputs(answer, *names):
    assert answer["ok"], answer
    return tuple(bytes.fromhex(answer[name]) for name in names)


def cause(answer):
    assert not answer["ok"]
    assert not {"out", "evidence", "id", "sk"} & answer.keys()
    return answer["error"]


def addresses(g, count):
    return [g.wrap(Kind.PUBLIC, ((n + 1) * g.G).encode()) for n in range(count)]


def ids(g, count):
    random = Random(count)
    return [encode_scalar(random.randrange(g.q)) for _ in range(count)]


# ---- Honest runs ----


def test_the_same_random_bytes_give_the_same_keys_and_ciphertexts(g):
    random = CtrDrbg(b"groupsc".ljust(SEED_SIZE, b"\0")).generate
    with simulated_device(seed="groupsc") as device:
        made = device.call("groupsc.setup", curve=g.curve)
        manager, authority = model.setup(random, g.curve)
        assert (made["sk"], made["pk"]) == (manager, authority)

        made = device.call("groupsc.keygen", authority=authority)
        assert (made["sk"], made["pk"]) == model.keygen(random, g.curve)

        made = device.call("groupsc.join", authority=authority, sk=manager)
        assert (made["sk"], made["id"]) == model.join(authority, manager, random)

        keys = {"authority": authority, "sk": made["sk"]}
        for suite in SUITES:
            for count, size in (1, 0), (1, 8), (2, 33), (7, 131):
                to, message = addresses(g, count), bytes(range(size))
                sent = device.call(
                    "groupsc.signcrypt", **keys, to=to, msg=message, suite=suite.name
                )
                assert sent["out"] == model.signcrypt(*keys.values(), to, message, suite, random)


@each_suite
@settings(max_examples=5, deadline=None, derandomize=True, database=None)
@given(message=st.binary(max_size=200), others=st.integers(0, 5), place=st.integers(0, 5))
def test_each_opens_what_the_other_made(g, ask, suite, message, others, place):
    to = addresses(g, others)
    to.insert(place, g.TO_BOB)
    (sent,) = outputs(ask("signcrypt", to=to, msg=message, suite=suite.name), "out")
    assert model.unsigncrypt(g.AUTHORITY, g.BOB, sent, suite=suite)[0] == message

    sent = g.signcrypt(to, suite=suite, message=message)
    opened = outputs(ask("unsigncrypt", msg=sent, suite=suite.name), "out", "evidence")
    assert opened == (message, model.unsigncrypt(g.AUTHORITY, g.BOB, sent, suite=suite)[1])


def test_nonces_are_fresh(ask):
    first, second = (model.Ciphertext.decode(*outputs(ask("signcrypt"), "out")) for _ in range(2))
    assert not {first.R, first.A1, first.B, first.c} & {second.R, second.A1, second.B, second.c}


@pytest.mark.parametrize("place", [0, 3, 4, 5])
def test_the_sender_is_found_anywhere_in_a_list(g, ask, place):
    listed = ids(g, 5)
    listed.insert(place, g.ALICE_ID)
    assert outputs(ask("trace", members=listed), "id") == (g.ALICE_ID,)
    assert cause(ask("unsigncrypt", revoked=listed)) == "revoked"


def test_a_list_without_the_sender(g, ask):
    assert outputs(ask("unsigncrypt", revoked=ids(g, 5)), "out") == (MESSAGE,)
    assert cause(ask("trace", members=ids(g, 5))) == "unknown_sender"
    assert cause(ask("trace", members=[])) == "unknown_sender"


@on_bn254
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


def test_bad_ciphertexts_are_refused(g, ask):
    for name, (sent, suite, expected) in g.BAD_CIPHERTEXTS.items():
        revoked = g.REVOKED if "revoked" in name else []
        answer = ask("unsigncrypt", msg=sent, revoked=revoked, suite=suite.name)
        assert cause(answer) == expected, name


def test_failures_after_the_secret_key_look_alike(g, ask):
    two = g.signcrypt([g.TO_BOB, g.TO_CAROL])
    answers = [
        ask("unsigncrypt", sk=g.DAVE, msg=two),
        ask("unsigncrypt", msg=flip(two, -1)),
        ask("unsigncrypt", msg=g.bad_padding(), suite=SHA1_3DES.name),
    ]
    assert len({(cause(answer), answer["message"]) for answer in answers}) == 1
    assert outputs(ask("unsigncrypt", msg=two), "out") == (MESSAGE,)


def test_the_weak_suite_is_never_a_default(g, ask):
    assert cause(ask("unsigncrypt", msg=g.signcrypt(suite=SHA1_3DES))) == "wrong_suite"
    assert model.Ciphertext.decode(*outputs(ask("signcrypt"), "out"), SHA256_AES)


def test_trace_verifies_first(g, ask):
    sent, evidence = g.framing()
    assert cause(ask("trace", msg=sent, evidence=evidence)) == "rejected"
    assert cause(ask("trace", evidence=flip(g.EVIDENCE, -1))) == "rejected"
    assert cause(ask("trace", authority=g.OTHER_AUTHORITY)) == "wrong_group"


@pytest.mark.full
@on_bn254
@each_suite
def test_no_byte_of_a_ciphertext_can_change(g, ask, suite):
    good = g.signcrypt([g.TO_BOB, g.TO_CAROL], suite=suite)
    for at in range(len(good)):
        with pytest.raises(Refusal) as expected:
            model.unsigncrypt(g.AUTHORITY, g.BOB, flip(good, at), suite=suite)
        assert cause(ask("unsigncrypt", msg=flip(good, at), suite=suite.name)) == str(
            expected.value
        )


# ---- Bad keys ----


def with_scalar(key, change):
    return key[:8] + encode_scalar(change(int.from_bytes(key[8:40]))) + key[40:]


def bad_elements(g):
    """Each key's point ends it."""
    G1, G2, _ = g.G.curve.groups
    for *where, key, group in [
        ("keygen", "authority", g.AUTHORITY, G2),
        ("signcrypt", "sk", g.ALICE, G1),
        ("signcrypt", "to", g.TO_BOB, G1),
        ("unsigncrypt", "sk", g.BOB, G1),
    ]:
        yield from ((*where, *case) for case in spoilt(key, len(key) - group.SIZE, group))


def bad_keys(g):
    """(operation, argument, what is wrong, value, cause)"""
    for *where, key in [
        ("keygen", "authority", g.AUTHORITY),
        ("join", "sk", g.MANAGER),
        ("signcrypt", "sk", g.ALICE),
        ("signcrypt", "to", g.TO_BOB),
        ("unsigncrypt", "sk", g.BOB),
        ("trace", "evidence", g.EVIDENCE),
    ]:
        yield *where, "cut", key[:-1], "bad_length"
        yield *where, "extended", key + b"\0", "bad_length"
        yield *where, "of another kind", g.SENT, "wrong_kind"
    for *where, key, mismatch in [
        ("join", "sk", g.MANAGER, "wrong_group"),
        ("signcrypt", "sk", g.ALICE, "wrong_group"),
        ("unsigncrypt", "sk", g.BOB, "damaged_key"),
    ]:
        yield *where, "scalar flipped", flip(key, 39), mismatch
        yield *where, "scalar 0", with_scalar(key, lambda k: 0), mismatch
        yield *where, "scalar + q", with_scalar(key, lambda k: k + g.q), "not_canonical"

    yield "keygen", "authority", "empty", b"", "bad_length"
    yield "keygen", "authority", "no header", g.AUTHORITY[HEADER_SIZE:], "bad_format"
    yield "keygen", "authority", "version 0", flip(g.AUTHORITY, 3), "unknown_version"
    yield "keygen", "authority", "an unknown curve", flip(g.AUTHORITY, 5), "wrong_curve"
    yield "join", "sk", "another group's", g.OTHER_MANAGER, "wrong_group"
    yield "signcrypt", "sk", "another group's", g.STRANGER, "wrong_group"
    yield "signcrypt", "sk", "a receiver's", g.BOB, "wrong_kind"
    yield "trace", "evidence", "no suite", flip(g.EVIDENCE, 7), "wrong_suite"
    plus_order = encode_scalar(int.from_bytes(g.ALICE_ID) + g.q)
    for where in ("unsigncrypt", "revoked"), ("trace", "members"):
        yield *where, "id + q", plus_order, "not_canonical"
        yield *where, "cut", g.ALICE_ID[1:], "bad_length"


def check_refusals(g, ask, cases):
    for operation, argument, fault, value, expected in cases:
        is_list = isinstance(good_arguments(g)[operation][argument], list)
        answer = ask(operation, **{argument: [value] if is_list else value})
        assert cause(answer) == expected, (operation, argument, fault)
        assert answer["message"].startswith(argument)


def test_a_bad_key_is_named(g, ask):
    check_refusals(g, ask, [*bad_keys(g), *bad_elements(g)])


def test_a_receiver_listed_twice_is_refused(g, ask):
    assert cause(ask("signcrypt", to=[g.TO_BOB, g.TO_CAROL, g.TO_BOB])) == "duplicate"


# ---- BLS12-381, as far as the quick tests go ----


@on_bls12_381
def test_a_message_on_bls12_381(g, ask):
    (sent,) = outputs(ask("signcrypt", to=[g.TO_CAROL, g.TO_BOB]), "out")
    opened = outputs(ask("unsigncrypt", msg=sent), "out", "evidence")
    assert opened == model.unsigncrypt(g.AUTHORITY, g.BOB, sent)
    assert opened[0] == MESSAGE


@on_bls12_381
def test_every_point_must_lie_in_its_subgroup(g, ask):
    last = {case[:2]: case for case in bad_elements(g)}  # a good point plus one of small order
    assert {case[-1] for case in last.values()} == {"not_in_group"}
    check_refusals(g, ask, last.values())
    forged = [(name, sent.encode()) for name, sent in g.outside_g1() if "T11" in name]
    assert forged
    for operation in "unsigncrypt", "trace":
        check_refusals(g, ask, ((operation, "msg", *case, "not_in_group") for case in forged))


@on_both_curves
def test_two_curves_are_refused_together(g, ask):
    (other,) = PAIRINGS.keys() - {g.curve}
    answers = {}
    for operation, theirs in good_arguments(groupsc_cases.on(other)).items():
        for name in theirs.keys() & {"sk", "to", "evidence", "msg" * (operation != "signcrypt")}:
            answers[operation, name] = ask(operation, **{name: theirs[name]})
    answers["keygen", "authority"] = ask("keygen", curve=other)
    assert len(answers) == 8
    for (_, name), answer in answers.items():
        assert cause(answer) == "wrong_curve"
        assert re.match(rf"{name}(\[0\])?: on another curve", answer["message"])


# ---- Limits and growth ----


@on_bn254
def test_limits(g, ask):
    assert cause(ask("signcrypt", to=[])) == "bad_length"
    assert cause(ask("signcrypt", to=[g.TO_BOB] * (MAX_RECEIVERS + 1))) == "bad_length"
    assert cause(ask("signcrypt", msg=bytes(MAX_MESSAGE + 1))) == "bad_length"
    assert cause(ask("unsigncrypt", revoked=g.REVOKED * (MAX_IDS + 1))) == "bad_length"


@pytest.mark.full
@on_bn254
@pytest.mark.parametrize(
    ("operation", "argument", "make", "small", "large"),
    [
        ("signcrypt", "msg", lambda _, size: Random(0).randbytes(size), 2**10, 2**20),
        ("signcrypt", "to", addresses, 10, 100),
        ("unsigncrypt", "revoked", ids, 100, 1000),
    ],
)
def test_time_grows_linearly(g, ask, operation, argument, make, small, large):
    answers = [ask(operation, **{argument: make(g, size)}) for size in (small, large)]
    assert all(answer["ok"] for answer in answers)
    assert answers[1]["cycles"] / large < 1.2 * answers[0]["cycles"] / small


@pytest.mark.full
@on_bn254
@each_suite
def test_a_mebibyte_to_a_hundred_receivers(g, ask, suite):
    message, to = Random(1).randbytes(2**20), [*addresses(g, 99), g.TO_BOB]
    (sent,) = outputs(ask("signcrypt", to=to, msg=message, suite=suite.name), "out")
    assert model.unsigncrypt(g.AUTHORITY, g.BOB, sent, suite=suite)[0] == message
    assert outputs(ask("unsigncrypt", msg=sent, suite=suite.name), "out") == (message,)


# ---- The C interface ----


def test_c_calls_in_place_unaligned_and_past_the_limits(g):
    source = Path(__file__).with_name("groupsc_calls.c").read_text()
    *failures, stack = run_program(f"#define CURVE (&sc_{g.curve})\n{source}").stdout.splitlines()
    assert not failures
    assert 1024 < int(stack.removeprefix("stack ")) < 8192


@pytest.mark.full
def test_the_manuals_example():
    (example,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/groupsc.md").read_text(), re.S)
    assert run_program(example).stdout == "Hello\n"


def test_batch_and_c_state_the_same_limits():
    source = """#include "groupsc.h"
        #include <stdio.h>
        int main(void) {
            printf("%d %d ", SC_GROUPSC_MAX_MESSAGE, SC_GROUPSC_MAX_RECEIVERS);
            printf("%d", SC_GROUPSC_MAX_IDS);
        }"""
    assert run_program(source).stdout == f"{MAX_MESSAGE} {MAX_RECEIVERS} {MAX_IDS}"
