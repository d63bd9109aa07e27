"""Plots of every kind, ordinary and hard."""

from dataclasses import replace

import numpy as np

from ecreport.model.document import Figure
from ecreport.model.grid import (
    NEUTRAL,
    UNNAMED,
    Axis,
    Box,
    Curve,
    Grid,
    Histogram,
    IntervalBar,
    Lines,
    Note,
    Panel,
    Points,
    ReferenceLine,
    Region,
    Series,
)
from ecreport.model.plots import HeatMap, RankDiagram

INF, NAN = np.inf, np.nan
ZERO = (ReferenceLine("x", 0),)
SHORT = ["GA", "DE", "PSO", "CMA-ES", "NSGA_II", "(μ+λ)-ES", "L-SHADE", "jSO", "MOEA/D", "Random"]
AWKWARD = ["$x^$", "<script>", "A&B 50%", r"a\$b$ {c}", "Жук ∑ Ünal ѩ"]


def names(count, long=False):
    if long:
        return [f"Adaptive_DE/current-to-pbest/1 NP=100 {number:02}" for number in range(count)]
    return SHORT[:count] if count <= 10 else [f"Alg{number}" for number in range(count)]


def series(labels):
    return [Series(label, number) for number, label in enumerate(labels)]


def box(named, position, values, every_run=False):
    """Order statistics stand in for the quantiles; failed runs sort last."""
    ordered = np.sort(np.asarray(values, dtype=float))
    q1, low, median, high, q3 = (
        float(ordered[int(share * ordered.size)]) for share in (0.25, 0.33, 0.5, 0.67, 0.75)
    )
    limits = (low, high) if every_run else (NAN, NAN)
    return Box(named, position, ordered[::-1], q1, median, q3, limits, every_run)


def distribution(columns, labels=None, control=True, title="error"):
    named = series(labels or names(len(columns)))
    boxes = [box(each, row, columns[row], True) for row, each in enumerate(named)]
    rows = Axis(names=tuple(each.label for each in named), shared=True)
    bars = [Histogram(each.series, each.position, each.values) for each in boxes]
    panels = [Panel(tuple(layers), Axis(title), rows) for layers in (boxes, bars)]
    if control:
        base, shifts = boxes[-1], []
        for each in boxes[:-1]:
            low = each.median_interval[0] - base.median_interval[1]
            high = each.median_interval[1] - base.median_interval[0]
            shift = each.median - base.median
            shifts.append(IntervalBar(each.series, each.position, shift, low, high, low * high > 0))
        panels.append(Panel((ReferenceLine("x", 0), *shifts), Axis(f"Difference in {title}"), rows))
    return Grid(tuple(panels), columns=len(panels), width="page")


def box_grid(samples, labels=None, scale="auto"):
    """A panel for each list of samples."""
    named = series(labels or names(len(samples[0])))
    across = Axis(names=tuple(each.label for each in named))
    return Grid(
        tuple(
            Panel(
                tuple(box(named[place], place, runs) for place, runs in enumerate(columns)),
                across,
                Axis("error", scale),
                f"F{number}",
                f"problem-f{number}",
            )
            for number, columns in enumerate(samples, 1)
        )
    )


def normal(count, runs=30):
    rng = np.random.default_rng(count)
    return [rng.normal(5 + rng.normal(), 0.6, runs) for _ in range(count)]


def with_zeros():
    rng = np.random.default_rng(1)
    columns = [10 ** rng.normal(centre, 1, 51) for centre in (-7, -3, 0, 2, -5, 1)]
    columns[0][:30] = 0
    columns[4][:] = 0
    return columns


def with_failures(count=5):
    columns = normal(count)
    columns[0][:3], columns[1][:10], columns[2][:2], columns[3][:] = INF, NAN, -INF, NAN
    return columns


def with_published():
    plot = distribution(normal(4), control=False)
    boxes, bars = plot.panels
    known = IntervalBar(boxes.layers[-1].series, 3, 8.0, 7.5, 8.5)
    boxes = replace(boxes, layers=(*boxes.layers[:3], known))
    return replace(plot, panels=(boxes, replace(bars, layers=bars.layers[:3])))


def intervals(labels, limits=None, guides=ZERO):
    limits = limits or [(0.3 * r - 0.5, 0.3 * r - 0.9, 0.35 * r - 0.1) for r in range(len(labels))]
    rows = [
        IntervalBar(each, row, *limits[row], row not in (1, 2, 3))
        for row, each in enumerate(series(labels))
    ]
    return Grid((Panel((*guides, *rows), Axis("difference"), Axis(names=tuple(labels))),))


def rank_diagram(labels, means, bars=(), **marks):
    printed = tuple(f"{mean:.2f}" for mean in means)
    return RankDiagram(tuple(series(labels)), tuple(means), printed, bars, **marks)


def ranks(labels, control=None):
    count = len(labels)
    means = np.linspace(1 + 0.1 * count, 0.92 * count, count).tolist()
    if control is not None:
        differing = tuple(row for row in range(count) if abs(row - control) > 2)
        return rank_diagram(labels, means, control=control, differs_from_control=differing)
    reach = max(count // 3, 1)
    bars = tuple((first, first + reach) for first in range(0, count - reach, 1 + (count < 20)))
    ruler = {"critical_difference": 0.3 * count, "critical_label": f"CD = {0.3 * count:.2f}"}
    return rank_diagram(labels, means, bars, **ruler)


def heat_map(rows, columns, scale="probability"):
    values = np.random.default_rng(2).random((len(rows), len(columns)))
    marks = np.where(values > 0.75, "+", np.where(values < 0.25, "−", ""))
    legend, largest, form = "Â₁₂ against the control", 1.0, "{:.2f}"
    if scale == "count":
        values, marks = np.round(30 * values), np.full(values.shape, "")
        legend, largest, form = "problems on which the row beats the column", 30.0, "{:.0f}"
    values[0, 0], marks[0, 0] = NAN, ""
    texts = tuple(tuple("" if np.isnan(v) else form.format(v) for v in row) for row in values)
    marks = tuple(map(tuple, marks.tolist()))
    return HeatMap(tuple(rows), tuple(columns), values, scale, texts, marks, legend, largest)


def convergence(labels, steps=100, scale="value"):
    x = np.geomspace(10, 1e5, steps) if steps <= 100 else np.linspace(100, 1e5, steps)
    curves = []
    for row, each in enumerate(series(labels)):
        speed = (row + 1) / len(labels)
        y = 1e3 * 10 ** (-13 * speed * (x / 1e5) ** 0.5)
        y[y < 1e-8] = 0
        if scale == "value":
            curves.append(Curve(each, x, y, y / 3, y * 3, steps > 20))
        elif scale == "share":
            curves.append(Curve(each, x, np.round(speed * (x / 1e5) ** 0.3, 1), steps=True))
        else:
            curves.append(Curve(each, x, 1 + row * (1 - 0.3 * np.sin(np.log(x)) ** 2)))
    up = {
        "value": Axis(scale),
        "share": Axis(scale, "linear", include=(0, 1)),
        "rank": Axis(scale, "linear", reverse=True, whole=True),
    }
    target = [ReferenceLine("y", 1e-6)] if scale == "value" else []
    return Grid((Panel((*target, *curves), Axis("evaluations"), up[scale]),))


def curve_grid(count, labels):
    (panel,) = convergence(labels, steps=14).panels
    budgets = Axis("evaluations", "linear", shared=True)
    return Grid(tuple(replace(panel, x=budgets, title=f"F{n + 1}") for n in range(count)))


def narrow_ranges(scale):
    x = np.linspace(0, 3e5, 30)
    ends = [(90, 3), (420, 400), (100.0000002, 100.0000001), (5, 0), (3e7, 1e7), (-3, -20), (2, 2)]
    curves = [Curve(Series("GA", 0), x, np.linspace(*pair, 30)) for pair in ends]
    return Grid(tuple(Panel((each,), Axis("budget"), Axis("y", scale), "F1") for each in curves))


def factors(levels):
    x = np.arange(len(levels), dtype=float)

    def curve(label, number):
        y = 2 + np.sin(x + number)
        return Curve(Series(label, number), x, y, y - 0.3, y + 0.4)

    crossed = tuple(curve(label, number) for number, label in enumerate(["0.1", "0.5", "0.9"]))
    panels = {"population": (curve("", 0),), "mutation": (curve("", 1),), "size": crossed}
    up = Axis("error", shared=True)
    return Grid(
        tuple(Panel(each, Axis(name, names=tuple(levels)), up) for name, each in panels.items()),
        "crossover rate",
    )


def broken_curves():
    x = np.arange(1.0, 9)
    y = np.array([INF, INF, 5, 4, NAN, 3, 2, -1])
    curves = (
        Curve(Series("GA", 0), x, y, y - 1, y + 1, steps=True),
        Curve(Series("DE", 1), x[:1], y[2:3]),
        Curve(Series("PSO", 2), x, y + 3, y + 2, y + 4),
    )
    return Grid((Panel(curves, Axis("generation"), Axis("cost")),))


def fronts():
    x, rng = np.linspace(0, 1, 40), np.random.default_rng(3)
    reference = Lines(Series("Reference", NEUTRAL), x, 1 - x**0.5)
    found = [Points(each, x, 1 - x**0.5 + 0.1 * rng.random(40)) for each in series(names(2))]
    panel = Panel((reference, *found), Axis("first"), Axis("second"), "ZDT1")
    return Grid((panel,) * 3, aspect=1)


def simplex():
    x, y, hidden = np.array([0, 1, 0.5, 0]), np.array([0, 0, 0.866, 0]), Axis(hidden=True)
    cloud = Points(UNNAMED, *np.random.default_rng(4).normal(0.35, 0.05, (2, 300)))
    notes = (
        Note(0, 0, "NSGA-II is better\n0.55", "below"),
        Note(1, 0, "MOEA/D is better", "right"),
        Note(0.5, 0.866, "equivalent", "above"),
    )
    layers = (Region(UNNAMED, x, y), Lines(UNNAMED, x, y), cloud, *notes)
    return Grid((Panel(layers, hidden, hidden, equal_units=True),), aspect=0.8)


PROBLEMS = [f"F{number}" for number in range(1, 31)]
UNBOUNDED = [(1, -INF, 3), (INF, 2, INF), (NAN, NAN, NAN), (-2, NAN, NAN)]

CASES = {
    "ten": distribution(normal(10)),
    "two": distribution(normal(2)),
    "no-control": distribution(normal(7), control=False),
    "zeros": distribution(with_zeros()),
    "failures": distribution(with_failures()),
    "published": with_published(),
    "awkward": distribution(normal(5), AWKWARD),
    "constant": distribution([[0.0] * 30] * 3),
    "single-runs": distribution([[2.5], [2.5]]),
    "nothing-finite": distribution([[NAN] * 5, [INF] * 5]),
    "near-constant": distribution([100 + 1e-8 * each for each in normal(3)]),
    "negative": distribution([-each for each in with_zeros()[1:4]]),
    "both-signs": distribution([(-1) ** row * each for row, each in enumerate(with_zeros())]),
    "all-floats": distribution([np.geomspace(1e-300, 1e300, 30), np.geomspace(1e-5, 1e5, 30)]),
    "huge": distribution([1e307 * (each - 5) for each in normal(3)], control=False),
    "tiny": distribution([1e-300 * each for each in normal(3)]),
    "whole-numbers": distribution([np.round(2 * each) for each in normal(4)]),
    "deep": distribution(normal(2, 100_000)),
    "long-names": distribution(with_failures(), names(5, long=True)),
    "fifty": distribution(with_failures(50), names(50, long=True)),
    "intervals": intervals(names(6), guides=[ReferenceLine("x", -0.25, 0.25)]),
    "one-interval": intervals(names(1)),
    "fifty-intervals": intervals(names(50, long=True), guides=()),
    "unbounded": intervals(names(4), UNBOUNDED),
    "upsets": rank_diagram(
        names(5), [2, 2, 2.1, 4.4, 4.5], ((1, 2),), links=((0, 2),), upsets=((4, 3),)
    ),
    "ranks": ranks(names(7)),
    "two-ranks": replace(ranks(names(2)), critical_difference=2.4),
    "control-ranks": ranks(names(10), control=3),
    "long-ranks": ranks(names(6, long=True)),
    "fifty-ranks": ranks(names(50, long=True)),
    "hundred-ranks": ranks(names(100)),
    "effects": heat_map(PROBLEMS, names(9)),
    "few-effects": heat_map(PROBLEMS[:3], names(1)),
    "wins": heat_map(names(7), names(7), "count"),
    "long-effects": heat_map(names(4, long=True), names(6, long=True)),
    "fifty-wins": heat_map(names(50, long=True), names(50, long=True), "count"),
    "fifty-effects": heat_map(PROBLEMS, names(49)),
    "convergence": convergence(names(10)),
    "dense-convergence": convergence(names(3), steps=20_000),
    "fifty-curves": convergence(names(50, long=True)),
    "rank-curves": convergence(names(5), scale="rank"),
    "share-curves": convergence(AWKWARD, scale="share"),
    "broken-curves": broken_curves(),
    "curve-grid": curve_grid(8, names(9)),
    "box-grid": box_grid([with_zeros(), normal(6), with_failures(6)] * 2 + [normal(6)]),
    "long-titles": Grid(
        tuple(
            replace(panel, title=f"org.apache.commons.lang3.time.Parser{panel.title}")
            for panel in curve_grid(6, names(3)).panels
        )
    ),
    "two-boxes": box_grid([normal(2), [1e5 * each for each in normal(2)]]),
    "narrow-linear": narrow_ranges("linear"),
    "narrow-log": narrow_ranges("log"),
    "fronts": fronts(),
    "simplex": simplex(),
    "factors": factors(["20", "50", "100"]),
    "long-levels": factors(names(4, long=True)),
}


def figures(*keys):
    return [Figure(key, (), CASES[key], "") for key in keys]
