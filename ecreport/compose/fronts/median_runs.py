"""The front of each algorithm's median run, over the reference front."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ecreport.compose.context import Context
from ecreport.compose.fronts.points import (
    REFERENCE,
    axis_label,
    directions,
    in_setting,
    objectives_of,
    points_by,
    row_grids,
    thinned,
    within_range,
)
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.document import Figure
from ecreport.model.grid import UNNAMED, Axis, Floats, Layer, Lines, Note, Panel, Points, Series
from ecreport.model.results.fronts import MEDIAN_FRONTS, REFERENCE_FRONTS, ObjectiveRange
from ecreport.model.text import plain

_MOST_POINTS = 1000
_MOST_REFERENCE_POINTS = 500
_MOST_LINES = 300
_MOST_REFERENCE_LINES = 60
_FAR_OFF = 1.0
"""A front that reaches this many extents past the reference front gets axes of its own."""
# Seen from the side of the worst corner, 30° above: where a unit of each objective goes on paper.
_VIEW = np.array([(-0.707, -0.354), (0.707, -0.354), (0.0, 0.866)])


class _Shown(NamedTuple):
    """What one panel shows."""

    series: Series
    front: Floats
    reference: Floats
    objectives: Sequence[ObjectiveRange]
    labels: Sequence[str]
    ends: Floats
    """Two rows: the least and the greatest value that the axes must reach."""


def median_run_figures(context: Context, scope: Scope) -> Iterator[Figure]:
    objectives = objectives_of(scope)
    fronts = points_by(scope, MEDIAN_FRONTS, "problem", "algorithm")
    references = points_by(scope, REFERENCE_FRONTS, "problem")

    def panels_of(draw: Callable[[_Shown], Panel], problem: str) -> list[Panel]:
        reference, own = references[problem,], objectives[problem]
        names = [name for name in scope.control_last if name in scope.samples.get(problem, ())]
        shown = [fronts.get((problem, name), reference[:0]) for name in names]
        labels = [axis_label(context, objective) for objective in own]
        panels = []
        for name, front, ends in zip(names, shown, _ends(reference, shown), strict=True):
            # The title names the algorithm, so the legend need not.
            series = replace(context.series(name), label="")
            title = plain((context.algorithm(name), *context.on_problem(problem)))
            panel = draw(_Shown(series, front, reference, own, labels, ends))
            panels.append(replace(panel, title=title if len(front) else f"{title} (failed)"))
        return panels

    kinds = {min(len(own), 4) for own in objectives.values()}
    for width, (part, draw, aspect, how) in _KINDS.items():
        caption = sentences(
            say(
                "The front of each algorithm’s median run by {metric}{setting}, over the reference "
                "front.",
                metric=context.metric(scope.measure.name),
                setting=in_setting(context, scope),
            ),
            how,
            directions(context) if width < 4 else "",
        )
        problems = [name for name, own in objectives.items() if min(len(own), 4) == width]
        yield from row_grids(
            context,
            "fronts",
            scope,
            problems,
            partial(panels_of, draw),
            caption,
            aspect,
            part if len(kinds) > 1 else "",
        )


def _ends(reference: Floats, fronts: list[Floats]) -> list[Floats]:
    """The limits of each front's axes, which are shared unless a front would squash the others."""
    low, high = reference.min(axis=0), reference.max(axis=0)
    slack = _FAR_OFF * (high - low)
    is_near = [bool(((f >= low - slack) & (f <= high + slack)).all()) for f in fronts]
    near = np.concatenate([reference, *(f for f, own in zip(fronts, is_near, strict=True) if own)])
    spanned = [
        near if own else np.concatenate([reference, front])
        for front, own in zip(fronts, is_near, strict=True)
    ]
    return [np.array([points.min(axis=0), points.max(axis=0)]) for points in spanned]


def _plane(shown: _Shown) -> Panel:
    x, y = (
        Axis(label, "linear", include=tuple(ends))
        for label, ends in zip(shown.labels, shown.ends.T.tolist(), strict=True)
    )
    return Panel(_clouds(shown, lambda points: points), x, y)


def _clouds(shown: _Shown, placed: Callable[[Floats], Floats]) -> tuple[Layer, ...]:
    reference = placed(thinned(shown.reference, _MOST_REFERENCE_POINTS))
    front = placed(thinned(shown.front, _MOST_POINTS))
    return (
        Points(REFERENCE, reference[:, 0], reference[:, 1], look="faint"),
        Points(shown.series, front[:, 0], front[:, 1], look="dots"),
    )


def _space(shown: _Shown) -> Panel:
    """The three walls behind the points, which meet in the best corner."""
    is_maximised = np.array([objective.better == "higher" for objective in shown.objectives])
    best, worst = np.where(is_maximised, shown.ends[::-1], shown.ends)
    span = np.where(worst == best, 1.0, worst - best)
    a, b, c = _VIEW
    gap, corner = np.full(2, np.nan), np.zeros(2)
    axes = np.array([corner, a, gap, corner, b, gap, corner, c])
    rim = np.array([a, a + b, b, b + c, c, c + a, a])
    spans = [
        " to ".join(within_range(end, extent, 2) for end in ends)
        for *ends, extent in zip(best.tolist(), worst.tolist(), span.tolist(), strict=True)
    ]
    texts = [f"{label}\n{text}" for label, text in zip(shown.labels, spans, strict=True)]
    layers = (
        Lines(UNNAMED, rim[:, 0], rim[:, 1], opacity=0.4),
        Lines(UNNAMED, axes[:, 0], axes[:, 1]),
        *_clouds(shown, lambda points: (points - best) / span @ _VIEW),
        Note(a[0], a[1] - 0.12, texts[0], "below"),
        Note(b[0], b[1] - 0.12, texts[1], "below"),
        Note(c[0], c[1], texts[2].replace("\n", ": "), "above"),
    )
    return Panel(layers, Axis(hidden=True), Axis(hidden=True), equal_units=True)


def _parallel(shown: _Shown) -> Panel:
    ideal, nadir = np.array([(each.ideal, each.nadir) for each in shown.objectives]).T
    span = np.where(nadir == ideal, 1.0, nadir - ideal)

    def lines(series: Series, points: Floats, opacity: float) -> Lines:
        places = np.append(np.arange(1.0, len(span) + 1), np.nan)
        scaled = np.column_stack([(points - ideal) / span, np.full(len(points), np.nan)])
        return Lines(series, np.tile(places, len(points)), scaled.ravel(), opacity=opacity)

    front = thinned(shown.front, _MOST_LINES)
    layers = (
        lines(REFERENCE, thinned(shown.reference, _MOST_REFERENCE_LINES), 0.35),
        lines(shown.series, front, min(0.15 + 20 / max(len(front), 1), 0.7)),
    )
    ends = (shown.ends - ideal) / span
    scaled = Axis("Scaled value", "linear", include=(float(ends.min()), float(ends.max())))
    return Panel(layers, Axis("Objective", "linear", whole=True), scaled)


_KINDS: dict[int, tuple[str, Callable[[_Shown], Panel], float, str]] = {
    2: ("2d", _plane, 0.75, ""),
    3: ("3d", _space, 1.15, "The axes meet at the best values."),
    4: (
        "parallel",
        _parallel,
        0.65,
        "Each line is a point. The objectives are scaled so that the reference front reaches from "
        "0, its best value, to 1.",
    ),
}
"""By the number of objectives: the end of the key, the panel, its aspect, and how to read it."""
