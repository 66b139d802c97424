"""Making an RSA key shows which candidates were discarded and why, but nothing of its primes."""

import pytest

from sim.secrets.compare import faults
from sim.secrets.twin import Secrets, Twin

# With about one seed in 130,000 the first two candidates are prime. These give p > q and p < q.
SEEDS = "rsa261459", "rsa514604"


@pytest.mark.full
def test_two_keys_that_need_no_discards_take_the_same_steps():
    a, b = (Twin(lambda t: t.call("rsa.keygen"), Secrets("a", seed)) for seed in SEEDS)
    assert not a.broke_off and not faults(a, b)
