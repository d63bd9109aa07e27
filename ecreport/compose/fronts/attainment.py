"""For two objectives: the median attainment surfaces, and where two algorithms' runs differ."""

from collections.abc import Iterator
from dataclasses import replace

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
_RUN_ON = 0.05
"""A surface has no ends, and is drawn this share of the panel past all corners."""


def attainment_figures(context: Context, scope: Scope) -> Iterator[Figure]:
    if context.design.one_value_per_cell:
        return
    objectives = {name: own for name, own in objectives_of(scope).items() if len(own) == 2}
    surfaces = points_by(scope, ATTAINMENT, "problem", "algorithm")
    references = points_by(scope, REFERENCE_FRONTS, "problem")
    table = in_group(scope, ATTAINMENT_DIFFERENCES)
    differences = {} if table.empty else dict(list(table.groupby("problem", observed=True)))

    def panel(problem: str, layers: list[Layer]) -> Panel:
        x, y = (Axis(axis_label(context, each), "linear") for each in objectives[problem])
        return Panel(tuple(layers), x, y)

    def staircases(problem: str, names: list[str]) -> dict[str, Floats]:
        own = {name: surfaces[problem, name] for name in names if (problem, name) in surfaces}
        shown = np.concatenate([references[problem,], *own.values()])
        return {name: _staircase(own[name], shown, objectives[problem]) for name in own}

    def surface_panel(problem: str) -> Panel:
        reference = thinned(references[problem,], _MOST_REFERENCE_POINTS)
        curves = [
            Curve(context.series(name), steps[:, 0], steps[:, 1])
            for name, steps in staircases(problem, scope.control_last).items()
        ]
        behind = Points(REFERENCE, reference[:, 0], reference[:, 1], faint=True)
        return panel(problem, [behind, *curves])

    def difference_panels(problem: str) -> list[Panel]:
        own, panels = differences[problem], []
        versus = own["versus"].iloc[0]
        for name in scope.samples.get(problem, {}).keys() - {versus}:
            rectangles = own[own["algorithm"] == name]
            layers: list[Layer] = [
                *_regions(context.series(name), rectangles, 1),
                *_regions(context.series(versus), rectangles, -1),
                *(
                    Lines(context.series(each), steps[:, 0], steps[:, 1])
                    for each, steps in staircases(problem, [name, versus]).items()
                ),
            ]
            pair = say("{a} vs {b}", a=context.algorithm(name), b=context.algorithm(versus))
            title = plain((*pair, *context.on_problem(problem)))
            panels.append(
                (scope.algorithms.index(name), replace(panel(problem, layers), title=title))
            )
        return [each for _, each in sorted(panels, key=lambda entry: entry[0])]

    setting, failed = in_setting(context, scope), _failed_runs(context, scope)
    caption = sentences(
        say(
            "Median attainment surfaces{setting}: at least half of an algorithm’s runs found a "
            "point as good as any on its line.",
            setting=setting,
        ),
        directions(context),
        failed,
    )
    if objectives:
        yield from problem_grids(
            context, "attainment", scope, surface_panel, caption, [*objectives]
        )
    rival = say("the one with the best median {metric}", metric=context.metric(scope.measure.name))
    caption = sentences(
        say(
            "Where the attainment of each algorithm differs from that of {rival}{setting}. An area "
            "has the colour of the one that attains it in more runs, a shade darker for each "
            "quarter of the runs. Lines are the median surfaces.",
            rival=rival if scope.control is None else context.algorithm(scope.control),
            setting=setting,
        ),
        directions(context),
        failed,
    )
    problems = [name for name in objectives if name in differences]
    yield from row_grids(
        context, "attainment-differences", scope, problems, difference_panels, caption, 0.85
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


def _regions(series: Series, rectangles: pd.DataFrame, side: int) -> Iterator[Region]:
    """A translucent layer for each level, so that larger differences are darker."""
    for level in range(1, ATTAINMENT_LEVELS + 1):
        own = rectangles[side * rectangles["difference"] * ATTAINMENT_LEVELS >= level]
        if len(own):
            x = own[["f1_low", "f1_high", "f1_high", "f1_low"]].to_numpy()
            yield Region(series, x, own[["f2_low", "f2_low", "f2_high", "f2_high"]].to_numpy())
