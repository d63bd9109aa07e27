"""The scatter of two algorithms, with a point for each problem."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.terms import ranked_by
from ecreport.model.document import Figure
from ecreport.model.grid import UNNAMED, Axis, Floats, Grid, Lines, Panel, Points
from ecreport.model.plurals import counted
from ecreport.model.results.scores import SCALES

_LOGARITHMIC_FROM = 100
"""The ratio of the largest value to the smallest."""


def scatter_figure(context: Context, scope: Scope) -> Iterator[Figure]:
    """The control, or else the best ranked algorithm, against the best of the others."""
    if len(scope.ranks) < 2 or scope.measure.kind != "value":
        return
    first, second, *_ = sorted(scope.ranks, key=lambda name: name != context.settings.control)
    values, scaled = _values(scope, first, second)
    finite = np.unique(values[np.isfinite(values)])
    if not len(finite):
        return
    wide = finite[0] >= 0 and finite[-1] > _LOGARITHMIC_FROM * finite[finite > 0].min(
        initial=np.inf
    )
    centre = ranked_by(context, scope)
    what = "score" if scaled else context.metric(scope.measure.name).text
    x, y = (
        Axis(
            f"{context.algorithm(name).text}: {what}",
            "log" if wide else "linear",
            include=(finite[0], finite[-1]),
        )
        for name in (second, first)
    )
    # The line passes through many of the values, since an axis with room for 0 bends.
    diagonal = finite[np.linspace(0, len(finite) - 1, 50).astype(int)]
    points = Points(replace(context.series(first), label=""), values[:, 1], values[:, 0])
    panel = Panel((Lines(UNNAMED, diagonal, diagonal, dashed=True), points), x, y)
    side = "above" if scaled or scope.measure.better == "higher" else "below"
    caption = say(
        f"The {centre}{' score' * scaled} of {{first}} against that of {{second}}{{metric}}, "
        f"on each of {counted(len(values), 'problem')}. {{first}} is better {side} the diagonal.",
        first=context.algorithm(first),
        second=context.algorithm(second),
        metric=context.for_metric(scope),
    )
    edge = "Failed and unsolved runs lie on the edge." * (not np.isfinite(values).all())
    yield Figure(
        context.key("scatter", scope),
        sentences(caption, edge),
        Grid((panel,), aspect=1.0),
        f"A scatter of {x.label} and {y.label}, with a point for each problem.",
    )


def _values(scope: Scope, *names: str) -> tuple[Floats, bool]:
    """A row for each problem that both ran, and whether the values are scores."""
    scales = {row.problem: (row.low, row.high) for row in scope.rows(SCALES)}
    failed = math.inf if scope.measure.better == "lower" else -math.inf
    rows = []
    for problem, samples in scope.samples.items():
        own = [samples[name] for name in names if name in samples]
        if sum(sample.n > 0 or sample.published for sample in own) == 2:
            centres = np.array([getattr(sample, scope.measure.rank_by) for sample in own])
            low, high = scales.get(problem, (0, 1))
            rows.append((np.where(np.isnan(centres), failed, centres) - low) / (high - low))
    return np.array(rows), bool(scales)
