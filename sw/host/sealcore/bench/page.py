"""The HTML report: one file that needs no other."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from sealcore.bench import experiments, plots, tables
from sealcore.bench.tables import Results
from sealcore.profile import PARTS


def write(results: Results, file: Path) -> None:
    loader = PackageLoader("sealcore.bench", "")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    page = environment.get_template("page.html").render(
        results=results,
        headline=[result for result in results.values() if result["goal_us"]],
        charts=experiments.charts(results),
        parts=PARTS,
        plots=plots,
        tables=tables,
    )
    file.write_text(page, "utf-8", "replace")
