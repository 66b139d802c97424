"""Registers, errors, wiping and misuse of the command queue."""

import hashlib

from sim.bench import REG
from sim.symmetric import MODES, op, run, symmetric_test

OPS = [name.removeprefix("OP_") for name in vars(REG) if name.startswith("OP_")]
REFUSED = REG.STATUS_DONE | REG.STATUS_REFUSED
BUS_ERROR = REG.STATUS_DONE | REG.STATUS_BUS_ERROR


def test_bus(bus):
    run(__file__, bus)


async def check_recovery(bench):
    await bench.check_hash("sha256", bench.random.randbytes(9))
    await bench.check_crypt(*bench.random_case(*bench.random.choice(MODES), 20))


async def expect_failure(bench, status):
    assert await bench.status() == status
    assert await bench.status() == status, "an error lasts until a wipe"
    await bench.wipe()
    await check_recovery(bench)


async def start_long_jobs(bench):
    *_, key, iv, text = case = bench.random_case(*bench.random.choice(MODES), 64)
    await bench.command("sha256")
    await bench.send("absorb", text + key)
    await bench.set_key(case[0], key, iv)
    await bench.target(bench.memory.place(text, 1), len(text))
    await bench.send(case[1], text, flags=REG.COMMAND_SIGNAL)


@symmetric_test
async def done_stays_until_it_is_read(bench):
    await bench.command("sha256")
    await bench.idle(100)
    assert not bench.dut.irq.value, "nothing asked for a signal"
    await bench.command("finish", flags=REG.COMMAND_SIGNAL)
    await bench.idle(300)
    assert await bench.state() == hashlib.sha256().digest()
    await bench.write(REG.STATUS, 0)
    assert bench.dut.irq.value
    assert [await bench.read(REG.STATUS) for _ in range(2)] == [REG.STATUS_DONE, 0]
    assert not bench.dut.irq.value


@symmetric_test
async def polling_never_loses_done(bench):
    for delay in range(1, 5):
        await bench.command("sha1", flags=REG.COMMAND_SIGNAL)
        await bench.idle(delay)
        assert sum([await bench.read(REG.STATUS) for _ in range(40)]) == REG.STATUS_DONE


@symmetric_test
async def no_register_shows_a_key(bench):
    for cipher, mode in MODES:
        await bench.check_crypt(*bench.random_case(cipher, mode, 16))
        await bench.check_registers_are_blank()


@symmetric_test
async def wiping_leaves_no_trace(bench):
    """Two runs that differ only in their secrets end in the same state, bit for bit."""

    async def work(secret):
        for cipher, mode in MODES:
            key_size, iv_size = (32, 16) if cipher == "aes" else (24, 8)
            await bench.check_crypt(cipher, mode, secret[:key_size], secret[-iv_size:], secret)
        await bench.check_hash("sha256", secret, secret[:3])

    await bench.check_no_trace(work, "keys_columns")


@symmetric_test
async def wipe_or_reset_while_busy(bench):
    await bench.check_interruptions(
        lambda: start_long_jobs(bench), lambda: check_recovery(bench), range(1, 330, 3)
    )


@symmetric_test
async def bus_errors(bench):
    edge = bench.memory.BASE + bench.memory.SIZE
    for address in (0, edge - 6):
        await bench.command("sha256")
        await bench.command("absorb", address, 100)
        await expect_failure(bench, BUS_ERROR)
        await bench.set_key("aes", bytes(16), bytes(16))
        await bench.target(address, 100)
        await bench.send("ctr", bytes(100))
        await expect_failure(bench, BUS_ERROR)


@symmetric_test
async def reads_stop_at_the_last_byte(bench):
    for size in range(9):
        address = bench.memory.BASE + bench.memory.SIZE - size
        await bench.command("sha1")
        await bench.command("absorb", address, size)
        assert await bench.digest("sha1") == hashlib.sha1(bench.memory.get(address, size)).digest()


@symmetric_test
async def malformed_sequences_are_refused(bench):
    aes, tdes = [("aes_key", 16), ("iv", 16)], [("tdes_key", 24), ("iv", 8)]
    sequences = [
        *([(name, 16)] for name in ("absorb", "resume", "iv", "ctr", "cbc_encrypt")),
        [("finish", 0)],
        [("sha1", 0), ("finish", 0), ("absorb", 1)],
        *([("aes_key", size)] for size in (0, 15, 17, 20, 33, 36, 272)),
        *([("tdes_key", size)] for size in (0, 16, 23, 48)),
        [("aes_key", 16), ("ctr", 16)],
        [("aes_key", 16), ("iv", 12)],
        [*aes, ("aes_key", 16), ("ctr", 16)],
        [*aes, ("ctr", 0)],
        [*aes, ("cbc_encrypt", 15)],
        [*tdes, ("cbc_decrypt", 4)],
    ]
    for sequence in sequences:
        await bench.wipe()
        await bench.target(bench.memory.place(b""), 0)
        for name, size in sequence:
            await bench.send(name, bench.random.randbytes(size))
        await expect_failure(bench, REFUSED)
    for code in (len(OPS), 16 + op("sha1")):
        await bench.write(REG.COMMAND, code)
        await expect_failure(bench, REFUSED)


@symmetric_test
async def the_queue_holds_what_it_promises(bench):
    for count, status in ((REG.QUEUE_DEPTH, REG.STATUS_DONE), (REG.QUEUE_DEPTH + 1, REFUSED)):
        await bench.command("sha256")
        bench.memory.stall = 1
        await bench.idle(50)
        for i in range(count):
            await bench.send("absorb", b"x", flags=REG.COMMAND_SIGNAL * (i == count - 1))
        await bench.idle(5)
        bench.memory.stall = 0
        assert await bench.wait() == status


@symmetric_test
async def random_commands_never_hang(bench):
    random = bench.random
    for _ in range(60):
        bench.memory.stall = random.choice([0, 0.5])
        await bench.command("sha256")
        cipher, _, key, iv, _ = bench.random_case(*random.choice(MODES), 0)
        await bench.set_key(cipher, key, iv)
        await bench.target(bench.memory.BASE, bench.memory.SIZE)
        for name in random.choices([name for name in OPS if name != "TARGET"], k=6):
            await bench.send(name, random.randbytes(random.choice([0, 3, 8, 16, 16, 24, 32, 160])))
        assert await bench.status() in (REG.STATUS_DONE, REFUSED)
        await bench.wipe()
        await check_recovery(bench)
