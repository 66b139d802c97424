"""The compiler refuses a kernel whose control flow depends on a value that it reads or computes."""

import pytest

from ucode.algebra.field import PrimeField, nonzero
from ucode.algebra.tower import Fp2
from ucode.compiler.link import link
from ucode.compiler.routine import Block
from ucode.compiler.trace import is_negative
from ucode.compiler.words import CompileError
from ucode.kernels.transfer import read_integer

FIELD = PrimeField(2**127 - 1)
SECRETS = {
    "an integer": read_integer,
    "a sign": lambda: is_negative(read_integer()),
    "an element": lambda: FIELD.from_integer(read_integer()),
    "a test for zero": lambda: nonzero(FIELD.from_integer(read_integer())),
    "an element of Fp2": lambda: Fp2(FIELD.from_integer(read_integer()), FIELD(1)),
}
USES = {
    "if": lambda secret: 1 if secret else 0,
    "not": lambda secret: not secret,
    "or": lambda secret: secret or 1,
    "==": lambda secret: secret == 0,
    "!=": lambda secret: secret != FIELD(1),
    "<": lambda secret: secret < 5,
    "max": lambda secret: max(5, secret),
    "in": lambda secret: secret in (1, 2),
    "a loop's count": range,
    "an index": lambda secret: (1, 2)[secret],
    "a routine's repeats": lambda secret: link([{"kernel": Block(read_integer) * secret}]),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("secret", SECRETS)
def test_it_is_refused(secret, use):
    with pytest.raises(CompileError, match="control flow cannot depend"):
        link([{"kernel": Block(lambda: USES[use](SECRETS[secret]()))}])


def test_an_element_cannot_be_asked_for_its_value():
    with pytest.raises(CompileError, match="known only when the kernel runs"):
        link([{"kernel": Block(lambda: SECRETS["an element"]().known)}])
