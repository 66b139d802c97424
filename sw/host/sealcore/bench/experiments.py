"""The papers' own experiments, as the series that a run's rows give."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from sealcore.bench.results import Result
from sealcore.bench.rows.groupsc import REVOKED
from sealcore.bench.rows.schemes import RECEIVERS
from sealcore.bench.tables import Results

Value = Callable[[Result], float]
RIVALS = "zheng_ec elgamal_ecdsa elgamal_ecschnorr zheng_dl elgamal_dsa elgamal_schnorr rsa"
SEG_STEPS = "keygen signcrypt signcrypt_to2 signcrypt_to10 unsigncrypt verify"


class Chart(NamedTuple):
    """Lines over numbers, or without an `x_label` bars over names."""

    title: str
    about: str
    unit: str
    series: Mapping[str, Mapping[str, float]]
    x_label: str = ""


def _us(result: Result) -> float:
    return result["us"]


def _overhead(result: Result) -> float:
    return result["output_bytes"] - result["message_bytes"]


def _charts(results: Results) -> Iterator[Chart]:
    def series(rows: Mapping[str, str], value: Value = _us) -> dict[str, float]:
        return {x: value(results[name]) for x, name in rows.items() if name in results}

    def by_receivers(op: str) -> dict[str, float]:
        return series({"1": op} | {str(n): f"{op}_to{n}" for n in RECEIVERS})

    def separately(op: str) -> dict[str, float]:
        return {n: int(n) * results[op]["us"] for n in by_receivers(op) if op in results}

    def rivals(op: str, value: Value = _us) -> dict[str, float]:
        return series({name: f"{name}.{op}" for name in RIVALS.split()}, value)

    yield Chart(
        "Time against receivers",
        "Group signcryption (Ricci et al.).",
        "µs",
        {op: by_receivers(f"groupsc.{op}") for op in ("signcrypt", "unsigncrypt")},
        "Receivers",
    )
    opening = "groupsc.unsigncrypt"
    yield Chart(
        "Time against revoked members",
        "Group signcryption (Ricci et al.).",
        "µs",
        {
            "unsigncrypt": series(
                {"0": opening} | {str(n): f"{opening}_revoked{n}" for n in REVOKED}
            )
        },
        "Revoked members",
    )
    for scheme in "seg", "kummer_seg":
        op = f"{scheme}.signcrypt"
        yield Chart(
            f"Broadcast against separate messages: {scheme}",
            "Elliott's experiment. Separate messages are multiples of the time for one.",
            "µs",
            {"one broadcast": by_receivers(op), "separate messages": separately(op)},
            "Receivers",
        )
    yield Chart(
        "Edwards against Kummer",
        "SEG signcryption on E-521 and on its Kummer line (Elliott).",
        "µs",
        {
            form: series({step: f"{scheme}.{step}" for step in SEG_STEPS.split()})
            for form, scheme in (("Edwards", "seg"), ("Kummer", "kummer_seg"))
        },
    )
    about = "Molenaar's experiment. Zheng's two schemes signcrypt; the others sign, then encrypt."
    title = "Signcryption against sign-then-encrypt"
    yield Chart(
        f"{title}: time", about, "µs", {op: rivals(op) for op in ("signcrypt", "unsigncrypt")}
    )
    added = {"ciphertext less message": rivals("signcrypt", _overhead)}
    yield Chart(f"{title}: bytes", about, "bytes", added)


def charts(results: Results) -> list[Chart]:
    """Those for which the run has at least two points."""
    return [
        chart
        for chart in _charts(results)
        if any(len(points) > 1 for points in chart.series.values())
    ]
