"""The posterior simplex: each draw of the three outcomes' chances as a point in a triangle."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.compose.bayesian.results import (
    across_problems,
    equivalence_rule,
    probabilities,
    probability,
)
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.document import Figure
from ecreport.model.grid import UNNAMED, Axis, Grid, Lines, Note, Panel, Points
from ecreport.model.results.bayesian import BAYESIAN_DRAWS, BayesianComparison

_HEIGHT = math.sqrt(3) / 2
_CORNERS = np.array([(0, 0), (0.5, _HEIGHT), (1, 0)])
"""Of better, equivalent and worse."""


def simplex_figure(context: Context, scope: Scope) -> Iterator[Figure]:
    table = scope.table(BAYESIAN_DRAWS)
    if table.empty:
        return
    draws = dict(iter(table.groupby(["algorithm", "versus"], observed=True)))
    rows, panels = across_problems(scope), []
    for row in rows:
        if (own := draws.get((row.algorithm, row.versus))) is not None:
            panels.append(_panel(context, row, own[["better", "worse"]]))
        elif (own := draws.get((row.versus, row.algorithm))) is not None:
            panels.append(_panel(context, row, own[["worse", "better"]]))
    caption = say(
        "Posterior of the Bayesian signed-rank test for {metric}. Each of the {count} points is a "
        "draw of the chances that, on a new problem, the left or the right algorithm is better or "
        "the two are equivalent; the open marker is their mean. A number is the probability of "
        "the part of the triangle at its corner.",
        metric=context.title(scope),
        count=len(table) // len(draws),
    )
    extent = f"{len(panels)} of the {len(rows)} pairs are shown." * (len(panels) < len(rows))
    yield Figure(
        context.key("simplex", scope),
        sentences(caption, equivalence_rule(context, scope, "signed-rank"), extent),
        Grid(
            tuple(panels),
            columns=min(len(panels), 3 if len(panels) in (3, 5, 6, 9) else 4),
            aspect=1.0,
        ),
        "For each pair, a triangle with the posterior of better, equivalent and worse.",
    )


def _panel(context: Context, row: BayesianComparison, draws: pd.DataFrame) -> Panel:
    better, worse = draws.to_numpy(float).T
    x, y = (np.stack([better, 1 - better - worse, worse], axis=1) @ _CORNERS).T
    centre, gap = _CORNERS.mean(axis=0), (np.nan, np.nan)
    middles = (_CORNERS + np.roll(_CORNERS, 1, axis=0)) / 2
    borders = np.array([point for middle in middles for point in (centre, middle, gap)])
    left, top, right = (probability(context, p) for p in probabilities(row))
    own, rival = (context.algorithm(name).text for name in (row.algorithm, row.versus))
    series = replace(context.series(row.algorithm), label="")
    layers = (
        Points(series, x, y),
        Lines(UNNAMED, *_CORNERS[[0, 1, 2, 0]].T),
        Lines(UNNAMED, borders[:, 0], borders[:, 1], dashed=True),
        Points(UNNAMED, x.mean(keepdims=True), y.mean(keepdims=True), filled=False),
        Note(0.5, _HEIGHT, f"equivalent: {top}", "above"),
        # On two lines, so that long names do not meet.
        Note(-0.04, -0.08, f"{own}: {left}", "right"),
        Note(1.04, -0.2, f"{rival}: {right}", "left"),
    )
    x_axis, y_axis = Axis(hidden=True, include=(-0.04, 1.04)), Axis(hidden=True, include=(-0.26, 1))
    return Panel(layers, x_axis, y_axis, equal_units=True)
