"""The report's plots, drawn by Matplotlib."""

import base64
import io
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sealcore.bench.experiments import Chart
from sealcore.bench.results import Kind, Result
from sealcore.bench.tables import Results, number
from sealcore.published import FIGURES

WIDE, NARROW = 11.5, 5.4  # inches
THOUSANDS = "{x:,.0f}"
KINDS: tuple[tuple[Kind, str, str], ...] = (
    ("software", "the same SoC without the co-processor", "s"),
    ("host", "this host", "^"),
)


def _axes(width: float, height: float) -> Axes:
    axes = Figure((width, height), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return axes


def _list_down(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)


def _address(axes: Axes) -> str:
    """The plot as a data URL, which keeps its styles and ids apart from the page's."""
    figure, svg = axes.figure, io.BytesIO()
    assert isinstance(figure, Figure)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def experiment(chart: Chart) -> str:
    axes = _axes(NARROW, 3.6)
    if chart.x_label:
        for label, points in chart.series.items():
            axes.plot([*map(int, points)], [*points.values()], "o-", label=label)
        axes.set(xlabel=chart.x_label, ylabel=chart.unit, ylim=(0, None))
        axes.yaxis.set_major_formatter(THOUSANDS)
        axes.grid(alpha=0.3)
        return _address(axes)

    names = list({name: None for points in chart.series.values() for name in points})
    height = 0.8 / len(chart.series)
    for index, (label, points) in enumerate(chart.series.items()):
        places = [names.index(name) - 0.4 + (index + 0.5) * height for name in points]
        bars = axes.barh(places, [*points.values()], height, label=label)
        axes.bar_label(bars, fmt="{:,.0f}", padding=2, fontsize=8)
    _list_down(axes, names)
    axes.set(xlabel=chart.unit, xmargin=0.12)
    axes.xaxis.set_major_formatter(THOUSANDS)
    return _address(axes)


def targets(headline: Sequence[Result]) -> str:
    """Each time as a multiple of its goal, the worst first."""
    goals = {result["operation"]: result["goal_us"] or 1 for result in headline}
    rows = sorted(headline, key=lambda result: goals[result["operation"]] / result["us"])
    names = [result["operation"] for result in rows]
    axes = _axes(WIDE, 1.2 + 0.24 * len(rows))
    ratios = [result["us"] / goals[result["operation"]] for result in rows]
    bars = axes.barh(range(len(rows)), ratios, 0.7, label="measured")
    times = [f"{number(result['us'])} µs" for result in rows]
    axes.bar_label(bars, times, label_type="center", color="white", fontsize=8)
    musts = [(result["must_us"] or 0) / goals[result["operation"]] for result in rows]
    axes.plot(musts, range(len(rows)), "|", color="C3", markersize=12, mew=2, label="must")
    axes.axvline(1, color="C2", label="goal", zorder=0)
    _list_down(axes, names)
    axes.set_xlabel("Time over goal")
    return _address(axes)


def baselines(results: Results) -> str:
    """Every row that has a baseline, with a mark of its own for each kind."""
    kinds: dict[tuple[str, str], list[tuple[str, float]]] = {
        ("published by others", "x"): [
            (figure.operation, figure.us)
            for figure in FIGURES
            if figure.operation in results and figure.us and not figure.bound
        ],
        **{
            (label, marker): [
                (name, result["baselines"][kind]["us"])
                for name, result in results.items()
                if kind in result["baselines"]
            ]
            for kind, label, marker in KINDS
        },
    }
    compared = {name for points in kinds.values() for name, _ in points}
    names = [name for name in results if name in compared]
    axes = _axes(WIDE, 1.5 + 0.24 * len(names))
    axes.semilogx([results[name]["us"] for name in names], range(len(names)), "o", label="Sealcore")
    for colour, ((label, marker), points) in enumerate(kinds.items(), 1):
        if points:
            places = [names.index(name) for name, _ in points]
            axes.plot([us for _, us in points], places, f"{marker}C{colour}", label=label)
    _list_down(axes, names)
    axes.set_xlabel("µs, on a logarithmic scale")
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.tick_params(labeltop=True)
    axes.grid(alpha=0.3)
    return _address(axes)
