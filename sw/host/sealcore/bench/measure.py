"""Times one row on a device."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from golden import Refusal
from sealcore.bench.results import SIMULATION, Result
from sealcore.bench.row import Arguments, Inputs, Outputs, Row, Trial
from sealcore.bench.rows import FAMILY_OF, TARGETS
from sealcore.device import Device
from sealcore.errors import CommandError


@dataclass(frozen=True)
class Measurement:
    result: Result
    arguments: Arguments
    outputs: Outputs


def measure(
    device: Device, row: Row, seed: str, on_ready: Callable[[], object] = lambda: None
) -> Measurement:
    """Calls `on_ready` between the warm-up and the call that counts."""
    trial = row.prepare(Inputs(seed, row.name))
    warm_up = [] if row.is_long else [(row.op, trial.arguments)]
    try:
        for op, arguments in trial.before or warm_up:
            device.call(op, **arguments)
        on_ready()
        start = time.perf_counter()
        reply = device.call(row.op, **trial.arguments)
        seconds = time.perf_counter() - start
        _check(trial, reply.outputs)
    except CommandError as fault:
        raise CommandError(fault.error, f"{row.name}, with seed {seed!r}: {fault}") from None

    cycles = reply.import_cycles if row.is_import else reply.cycles
    must_us, goal_us = TARGETS.get(row.name, (None, None))
    result = Result(
        operation=row.name,
        family=FAMILY_OF[row.name],
        cycles=cycles,
        us=round(cycles / device.engine_mhz, 3),
        import_cycles=0 if row.is_import else reply.import_cycles,
        must_us=must_us,
        goal_us=goal_us,
        profile=None if row.is_import else reply.profile._asdict(),
        message_bytes=len(trial.arguments.get("msg", b"")),
        output_bytes=len(reply.outputs.get("out", b"")),
        wall_s=round(seconds, 3),
        device=SIMULATION,
        engine_mhz=device.engine_mhz,
        cpu_mhz=device.cpu_mhz,
        seed=seed,
        baselines={},
    )
    return Measurement(result, trial.arguments, reply.outputs)


def _check(trial: Trial, outputs: Outputs) -> None:
    try:
        if not trial.is_right(outputs):
            raise Refusal("it differs")
    except Refusal as cause:
        raise CommandError("wrong_result", f"the reference refuses the result ({cause})") from None
