import pytest
from Crypto.Util.number import isPrime
from cryptography.hazmat.primitives.asymmetric import dsa, ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from hypothesis import example, given, settings
from hypothesis import strategies as st

from golden import Refusal, dl
from golden.schemes import PAIRING_SCHEMES, SCHEMES
from golden.tests.attacks.behnia import edge_users
from golden.tests.scheme_cases import hostile, mixed
from golden.tests.scheme_world import MESSAGE, world

EVERY_SCHEME = pytest.mark.parametrize(
    ("name", "curve"),
    [*((name, "bn254") for name in SCHEMES), *((name, "bls12_381") for name in PAIRING_SCHEMES)],
)
PAIRS = {"sign": "verify", "signcrypt": "unsigncrypt", "encrypt": "decrypt"}


@EVERY_SCHEME
@settings(max_examples=1, deadline=None, derandomize=True, database=None)
@given(st.binary(min_size=1, max_size=200))
@example(b"")
def test_messages_arrive(name, curve, message):
    calls = world(name, curve).calls
    for send, receive in PAIRS.items():
        if send == "sign" and send in calls:
            calls[receive].but(msg=message, sig=calls[send].but(msg=message).out).run()
        elif send in calls and receive in calls:
            assert calls[receive].but(msg=calls[send].but(msg=message).out).out == message


@pytest.mark.full
@EVERY_SCHEME
def test_hostile_calls_are_refused(name, curve):
    mixing = mixed(name, curve, "bn254") if curve != "bn254" else ()
    for title, call in (*hostile(name, curve).items(), *mixing):
        with pytest.raises(Refusal) as refusal:
            call.run()
            pytest.fail(f"accepted {title}")
        assert str(refusal.value) in call.causes, title


@pytest.mark.parametrize("name", ["seg", "kummer_seg"])
def test_each_receiver_of_a_broadcast_learns_the_sender_and_a_signature(name):
    w = world(name)
    sent = w.calls["signcrypt"].but(to=[w.bob["pk"], w.carol["pk"]]).out
    for user in w.bob, w.carol:
        opened = w.call("unsigncrypt", sk=user["sk"], msg=sent).answer
        assert (opened["out"], opened["pk"]) == (MESSAGE, w.alice["pk"])
    w.calls["verify"].but(sig=opened["sig"]).run()


def test_holders_open_together():
    calls = world("joint_seg").calls
    assert calls["combine"].out == MESSAGE
    calls["verify"].run()


def test_both_kinds_of_user_agree_on_a_key_in_either_role():
    w = world("certfree")
    for a, b in (w.alice, w.bob), (w.bob, w.alice):
        calls = w.exchange(a, b)
        assert calls["finish"].answer["key"] == calls["confirm"].answer["key"]


def test_the_first_last_and_repeated_indexes_make_working_keys():
    w = world("certfree")
    for user in edge_users(w):
        sent = w.calls["encrypt"].but(to=[user["pk"]]).out
        assert w.call("decrypt", sk=user["sk"], msg=sent).out == MESSAGE


@pytest.mark.filterwarnings("ignore:DSA is deprecated")
@pytest.mark.parametrize("name", ["elgamal_dsa", "elgamal_ecdsa"])
def test_openssl_accepts_the_baselines_signatures(name):
    w = world(name)
    A, B = w.model.secret_key(w.alice["sk"]), w.model.public_key(w.bob["pk"])
    raw = w.model.sign_for(A, B, MESSAGE, w.random)
    signature = utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    digest, given = w.model.suite.x("digest", A.name, B.name, MESSAGE), utils.Prehashed(SHA256())
    if name == "elgamal_dsa":
        group = dsa.DSAParameterNumbers(dl.P, dl.ORDER, dl.GENERATOR)
        dsa.DSAPublicNumbers(A.Y.value, group).public_key().verify(signature, digest, given)
    else:
        key = ec.derive_private_key(A.x, ec.SECP256R1()).public_key()
        key.verify(signature, digest, ec.ECDSA(given))


def test_the_prime_field_group_is_sound():
    assert (dl.P.bit_length(), dl.ORDER.bit_length()) == (2048, 256)
    assert isPrime(dl.P)
    assert isPrime(dl.ORDER)
    assert dl.GENERATOR > pow(dl.GENERATOR, dl.ORDER, dl.P) == 1


@pytest.mark.full
def test_no_earlier_counter_gives_a_prime():
    assert not any(isPrime(dl.candidate(counter)) for counter in range(dl.COUNTER))
