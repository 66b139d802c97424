"""The package's Python interface."""

import hashlib

import pytest

import sealcore


def test_calls_and_refusals():
    with sealcore.connect() as device:
        reply = device.call("sha256", msg=b"abc")
        assert reply["out"] == hashlib.sha256(b"abc").digest()
        assert reply.cycles > 0
        for arguments, error in ({"msg": "abc"}, "bad_argument"), ({}, "missing_argument"):
            with pytest.raises(sealcore.CommandError) as refusal:
                device.call("sha256", **arguments)
            assert refusal.value.error == error
        assert device.call("info").number("engine_mhz") == device.engine_mhz


def test_a_seed_repeats_the_simulation_and_no_board():
    def draw(seed):
        with sealcore.connect(seed=seed) as device:
            return device.call("random", len=16)["out"]

    assert draw("one") == draw("one") != draw("two")
    with pytest.raises(ValueError, match="seed is for the simulation"):
        sealcore.connect("a port", seed="one")
