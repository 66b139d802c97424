"""A table of steps with their cycles and time, beside the figures that others have published."""

from sealcore.device import Device
from sealcore.published import FIGURES

PLATFORMS = {"MultOS ML4 card": "smart card", "Raspberry Pi": "Raspberry Pi"}
ROW = "{:<46}{:>12}{:>12}{:>13}{:>14}"


class Report:
    """Prints each row at once, so that the table also shows how far a run has come."""

    def __init__(self, device: Device, port: str | None, scheme: str) -> None:
        self.device = device
        self.port = port
        self.published = {
            (figure.operation, figure.platform): figure
            for figure in FIGURES
            if figure.operation.startswith(f"{scheme}.") and figure.platform in PLATFORMS
        }

    def head(self) -> None:
        platforms = PLATFORMS.values() if self.published else ("", "")
        titles = ROW.format("Step", "cycles", "time", *platforms).rstrip()
        kind = "simulated" if self.port is None else "counted"
        print(ROW.format("", kind, kind, *(name and "published" for name in platforms)).rstrip())
        print(titles, "-" * len(titles), sep="\n", flush=True)

    def row(self, title: str, operation: str, cycles: int) -> None:
        time = f"{cycles / self.device.engine_mhz / 1000:.3f} ms"
        figures = (self.published.get((operation, platform)) for platform in PLATFORMS)
        cells = (f"{figure.bound} {figure.value} ms" if figure else "" for figure in figures)
        print(ROW.format(title, f"{cycles:,}", time, *cells).rstrip(), flush=True)

    def notes(self) -> None:
        engine, cpu = self.device.engine_mhz, self.device.cpu_mhz
        source = (
            "simulating its RTL. Nothing ran on a physical board"
            if self.port is None
            else f"the cycle counter of the device on {self.port}"
        )
        print(f"""
Sealcore's figures come from {source}.
The engine runs at {engine} MHz and the CPU at {cpu} MHz. Cycles are the engine's, and cover the
whole C call once its keys are imported.""")
        if self.published:
            print("""
The published figures are from
"Privacy-Enhancing Signcryption Scheme" by Ricci, Dzurenda, Hajny and Malina:""")
        for figure in self.published.values():
            print(f"  {figure.operation}, {figure.platform} ({figure.source}):\n    {figure.note}")
