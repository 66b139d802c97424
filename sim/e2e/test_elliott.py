"""What is special to Elliott's schemes. test_schemes.py has all that they share with the others."""

from random import Random

import pytest

from golden.tests.scheme_cases import hostile
from golden.tests.scheme_world import MESSAGE, flip, world
from sim.e2e.c_program import initialiser, shown

BROADCASTS = ["seg", "kummer_seg"]


def agrees(device, call):
    """For a call that needs no random numbers."""
    assert device.call(call.request["op"], **call.arguments).outputs == call.answer


def test_a_signature_whose_nonce_is_zero_is_refused(batch):
    batch.refuses("rejected", "sig", **hostile("schnorr_e521")["signature with R O"].request)


@pytest.mark.parametrize("name", BROADCASTS)
def test_a_broadcast_from_a_stranger(batch, device, name):
    w = world(name)
    receivers = w.carol, w.bob, w.alice
    sent = batch.out(**w.calls["signcrypt"].but(to=[user["pk"] for user in receivers]).request)
    openings = [w.call("unsigncrypt", sk=user["sk"], msg=sent) for user in receivers]
    assert {(call.out, call.answer["pk"]) for call in openings} == {(MESSAGE, w.alice["pk"])}
    agrees(device, openings[1])


@pytest.mark.full
def test_many_holders_in_any_order(batch, device):
    w, random = world("joint_seg"), Random(0)
    holders = [w.enrol(b"") for _ in range(7)]
    keys = [holder["pk"] for holder in holders]
    sent = batch.out(**w.calls["signcrypt"].but(to=keys).request)
    shares = [w.call("share", sk=holder["sk"], to=keys, msg=sent).out for holder in holders]
    for to in sorted(keys), sorted(keys)[::-1], random.sample(keys, len(keys)):
        agrees(device, w.calls["combine"].but(to=to, msg=sent, shares=shares))
    for twice in keys:
        batch.refuses("duplicate", **w.calls["signcrypt"].but(to=[*keys, twice]).request)


def test_joint_opening_names_the_argument_at_fault(batch):
    share, combine = (world("joint_seg").calls[op] for op in ("share", "combine"))
    first, second = combine.arguments["shares"]
    batch.refuses("wrong_kind", "shares[1]", **combine.but(shares=[first, flip(second, 6)]).request)
    for call in share, combine:
        batch.refuses("wrong_kind", "msg", **call.but(msg=first).request)


@pytest.mark.full
def test_messages_in_place_and_nothing_left_after_a_refusal():
    sk, message = world("kummer_seg").alice["sk"], Random(0).randbytes(300)
    *opened, refused = shown(
        f"""
        static const uint8_t sk[] = {initialiser(sk)}, text[] = {initialiser(message)};
        static sc_secret_key key;
        OK(sc_random_seed(out));
        OK(sc_import_secret(&key, &sc_kummer_seg, NULL, (sc_span){{sk, sizeof sk}}));
        for (size_t shift = 0; shift < 400; shift += 113) {{
            sc_buffer sent = {{out + 1, 1024, 0}}, opened = {{out + 1 + shift, 1024, sizeof text}};
            memcpy(opened.data, text, sizeof text);
            OK(sc_signcrypt(&sent, &key, &key.public_key, 1, sc_written(&opened)));
            sent.data[sent.size - 1] ^= shift > 300;
            const sc_status status =
                sc_unsigncrypt(&opened, NULL, &key, &key.public_key, sc_written(&sent));
            CHECK(status == (shift > 300 ? SC_REJECTED : SC_OK));
            show(opened.data, sizeof text);
        }}""",
        '#include "scheme.h"',
    )
    assert opened == [message] * 3
    assert refused == bytes(len(message))
