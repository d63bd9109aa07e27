"""For two objectives: the median attainment surfaces, and where two algorithms' runs differ."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ecreport.compose.context import Context
from ecreport.compose.figures import problem_grids
from ecreport.compose.fronts.points import (
    REFERENCE,
    axis_label,
    directions,
    in_group,
    in_setting,
    objectives_of,
    points_by,
    row_grids,
    thinned,
)
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.document import Figure
from ecreport.model.grid import Axis, Curve, Floats, Layer, Lines, Panel, Points, Region, Series
from ecreport.model.results.fronts import (
    ATTAINMENT,
    ATTAINMENT_DIFFERENCES,
    ATTAINMENT_LEVELS,
    REFERENCE_FRONTS,
    ObjectiveRange,
)
from ecreport.model.text import plain

_MOST_REFERENCE_POINTS = 300
_STRIP = 0.05
_RUN_ON = 0.05
"""A surface has no ends, and is drawn this share of the panel past all corners."""


class _Surfaces:
    """One group's median surfaces, on its problems with two objectives."""

    def __init__(self, context: Context, scope: Scope) -> None:
        self.context, self.scope = context, scope
        self.objectives = {name: own for name, own in objectives_of(scope).items() if len(own) == 2}
        self.corners = points_by(scope, ATTAINMENT, "problem", "algorithm")
        self.references = points_by(scope, REFERENCE_FRONTS, "problem")
        table = in_group(scope, ATTAINMENT_DIFFERENCES)
        self.differences = (
            {} if table.empty else dict(list(table.groupby("problem", observed=True)))
        )

    def panel(self, problem: str) -> Panel:
        reference = thinned(self.references[problem,], _MOST_REFERENCE_POINTS)
        curves = [
            Curve(self.context.series(name), steps[:, 0], steps[:, 1])
            for name, steps in self._staircases(problem, self.scope.control_last).items()
        ]
        behind = Points(REFERENCE, reference[:, 0], reference[:, 1], look="faint")
        return self._panel(problem, [behind, *curves])

    def difference_panels(self, problem: str) -> list[Panel]:
        own = self.differences[problem]
        versus = own["versus"].iloc[0]
        rivals = [name for name in self.scope.samples.get(problem, ()) if name != versus]
        return [self._pair(problem, name, versus, own[own["algorithm"] == name]) for name in rivals]

    def _pair(self, problem: str, name: str, versus: str, rectangles: pd.DataFrame) -> Panel:
        context, steps = self.context, self._staircases(problem, [versus, name])
        heights = [self.references[problem,][:, 1], *(own[:, 1] for own in steps.values())]
        shown = np.concatenate([*heights, rectangles["f2_low"], rectangles["f2_high"]])
        strip = _STRIP * np.ptp(shown)
        layers: list[Layer] = []
        for row, (each, side) in enumerate(((name, 1), (versus, -1)), 1):
            own = rectangles.assign(difference=side * rectangles["difference"])
            # Where both have converged the areas are thinner than a line, so a strip repeats them.
            largest = own.groupby(["f1_low", "f1_high"], as_index=False)[["difference"]].max()
            top = shown.min() - 1.2 * (row - 0.6) * strip
            own = pd.concat([own, largest.assign(f2_low=top - strip, f2_high=top)])
            layers += _regions(context.series(each), own)
        for each, own_steps in steps.items():
            x, y = own_steps.T
            layers.append(Lines(context.series(each), x, y, dashed=each == name))
        template = "{a}" if versus == self.scope.control else "{a} vs {b}"
        pair = say(template, a=context.algorithm(name), b=context.algorithm(versus))
        return self._panel(problem, layers, plain((*pair, *context.on_problem(problem))))

    def _panel(self, problem: str, layers: list[Layer], title: str = "") -> Panel:
        x, y = (Axis(axis_label(self.context, own), "linear") for own in self.objectives[problem])
        return Panel(tuple(layers), x, y, title)

    def _staircases(self, problem: str, names: list[str]) -> dict[str, Floats]:
        own = {
            name: self.corners[problem, name] for name in names if (problem, name) in self.corners
        }
        shown = np.concatenate([self.references[problem,], *own.values()])
        return {name: _staircase(own[name], shown, self.objectives[problem]) for name in own}


def attainment_figures(context: Context, scope: Scope) -> Iterator[Figure]:
    surfaces = _Surfaces(context, scope)
    if context.design.one_value_per_cell or not (problems := list(surfaces.objectives)):
        return
    setting = in_setting(context, scope)
    notes = sentences(directions(context), _failed_runs(context, scope))
    caption = say(
        "Median attainment surfaces{setting}. For each point on an algorithm’s line, at least half "
        "of its runs found one as good.",
        setting=setting,
    )
    yield from problem_grids(
        context, "attainment", scope, surfaces.panel, sentences(caption, notes), problems
    )
    best = say("the one with the best median {metric}", metric=context.metric(scope.measure.name))
    caption = say(
        "Where the attainment of each algorithm differs from that of {rival}{setting}. An area has "
        "the colour of the one that attains it in more runs, a shade darker for each quarter of "
        "the runs. The strips below repeat each one’s darkest shade above them. Lines are the "
        "median surfaces.",
        rival=best if scope.control is None else context.algorithm(scope.control),
        setting=setting,
    )
    yield from row_grids(
        context,
        "attainment-differences",
        scope,
        [name for name in problems if name in surfaces.differences],
        surfaces.difference_panels,
        sentences(caption, notes),
        0.75,
    )


def _failed_runs(context: Context, scope: Scope) -> str:
    has_failed = any(sample.failed for row in scope.samples.values() for sample in row.values())
    return "A failed run attains nothing." * (has_failed and context.settings.failed == "worst")


def _staircase(corners: Floats, shown: Floats, objectives: list[ObjectiveRange]) -> Floats:
    """The surface through its corners, by the first objective's values, to the panel's edges."""
    signs = np.array([-1 if each.better == "higher" else 1 for each in objectives])
    first, second = (corners * signs).T
    edge = (shown * signs).max(axis=0) + _RUN_ON * np.ptp(shown, axis=0)
    across = np.append(first.repeat(2), edge[0])
    up = np.append(edge[1], second.repeat(2))
    return np.asarray(np.column_stack([across, up]) * signs)[:: signs[0]]


def _regions(series: Series, rectangles: pd.DataFrame) -> Iterator[Region]:
    """A translucent layer for each level, so that larger differences are darker."""
    for level in range(1, ATTAINMENT_LEVELS + 1):
        own = rectangles[rectangles["difference"] * ATTAINMENT_LEVELS >= level]
        if len(own):
            x = own[["f1_low", "f1_high", "f1_high", "f1_low"]].to_numpy()
            yield Region(series, x, own[["f2_low", "f2_low", "f2_high", "f2_high"]].to_numpy())
