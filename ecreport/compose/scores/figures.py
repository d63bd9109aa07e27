"""The figures of the scores: their intervals, their profiles and the learning curve."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.compose.context import Context
from ecreport.compose.figures import best_few
from ecreport.compose.scope import Scope
from ecreport.compose.scores.results import (
    NAMES,
    higher_is_better,
    is_scaled,
    median_caveat,
    scale_sentence,
    score_name,
    scored_problems,
    scores_of,
)
from ecreport.compose.text.phrases import capitalised, say, sentences
from ecreport.model.document import Figure
from ecreport.model.grid import Axis, Curve, Grid, IntervalBar, Panel, ReferenceLine
from ecreport.model.results.scores import SCORE_CURVES, SCORE_PROFILES
from ecreport.model.text import plain

_MOST_INTERVALS = 30
_MOST_CURVES = 12
_LOWEST_SCORE = -1.0


def interval_figure(context: Context, scope: Scope) -> Iterator[Figure]:
    names, extent = best_few(scope, list(scores_of(scope)["iqm"]), _MOST_INTERVALS)
    y = Axis(names=tuple(context.algorithm(name).text for name in names), shared=True)
    found = scores_of(scope)
    panels = [
        Panel(
            layers,
            Axis(score_name(context, scope), scale="linear"),
            y,
            plain(capitalised((NAMES[statistic],))),
        )
        for statistic, rows in found.items()
        if (
            layers := tuple(
                IntervalBar(context.series(name), place, row.value, row.low, row.high)
                for place, name in enumerate(names)
                if not math.isnan((row := rows[name]).value)
            )
        )
    ]
    if not panels:
        return
    has_limits = any(not math.isnan(row.low) for rows in found.values() for row in rows.values())
    intervals = f", with {context.interval_kind} bootstrap intervals" * has_limits
    better = "Higher is better" if higher_is_better(scope) else "Lower is better"
    caption = say(
        f"Scores{{metric}} over the {scored_problems(scope)}{intervals}. {better}"
        f"{', except for the optimality gap' * ('optimality_gap' in found)}.",
        metric=context.for_metric(scope),
    )
    yield Figure(
        context.key("score-intervals", scope),
        sentences(caption, median_caveat(scope), extent),
        Grid(tuple(panels), columns=len(panels), width="page"),
        "Each algorithm’s aggregate scores, with their intervals.",
    )


def _curves(
    context: Context, table: pd.DataFrame, names: list[str], x: str, y: str
) -> tuple[Curve, ...]:
    own = {name: table[table["algorithm"] == name] for name in names}
    return tuple(
        Curve(context.series(name), *rows[[x, y, "low", "high"]].to_numpy(float).T)
        for name, rows in own.items()
        if len(rows)
    )


def _bands(context: Context, table: pd.DataFrame) -> str:
    banded = table["low"].notna().any()
    return f", with pointwise {context.interval_kind} bootstrap bands" if banded else ""


def profile_figure(context: Context, scope: Scope) -> Iterator[Figure]:
    table = scope.table(SCORE_PROFILES)
    if table.empty:
        return
    names, extent = best_few(scope, list(scores_of(scope)["iqm"]), _MOST_CURVES)
    side = "above" if higher_is_better(scope) else "below"
    marks = (ReferenceLine("x", 1.0),) if is_scaled(context) else ()
    panel = Panel(
        (*marks, *_curves(context, table, names, "threshold", "share")),
        Axis(score_name(context, scope), scale="linear"),
        Axis(f"Share of runs {side} it", scale="linear", include=(0, 1)),
    )
    caption = say(
        f"Score profiles{{metric}}: the share of the runs on the {scored_problems(scope)} "
        f"that lie {side} each score{_bands(context, table)}. A higher curve is better.",
        metric=context.for_metric(scope),
    )
    yield Figure(
        context.key("score-profile", scope),
        sentences(caption, scale_sentence(context), extent),
        Grid((panel,)),
        f"The share of each algorithm’s runs {side} each score.",
    )


def curve_figure(context: Context, scope: Scope) -> Iterator[Figure]:
    table = scope.table(SCORE_CURVES)
    if table.empty or scope.budget != max(context.settings.at, default=None):
        return
    names, extent = best_few(scope, list(scores_of(scope)["iqm"]), _MOST_CURVES)
    label, curves = score_name(context, scope), _curves(context, table, names, "budget", "iqm")
    # Early results may lie thousands of times the scale below it, and would flatten the rest.
    is_cut = (
        is_scaled(context)
        and all(curve.y[-1] > _LOWEST_SCORE for curve in curves)
        and any((curve.y < _LOWEST_SCORE).any() for curve in curves)
    )
    if is_cut:
        curves = tuple(map(_above_lowest_score, curves))
    cut = "A curve begins where it stays above −1." * is_cut
    panel = Panel(
        tuple(replace(curve, steps=True) for curve in curves),
        Axis(context.budget_unit.text),
        Axis(f"IQM of {label[0].lower() + label[1:] if is_scaled(context) else label}", "linear"),
    )
    caption = say(
        f"The interquartile mean of the scores{{metric}} over the {scored_problems(scope)}, "
        f"against {{unit}}{_bands(context, table)}.",
        metric=context.for_metric(scope),
        unit=context.budget_unit,
    )
    yield Figure(
        context.key("score-curve", scope),
        sentences(caption, scale_sentence(context), cut, extent),
        Grid((panel,)),
        "Each algorithm’s interquartile mean against the budget.",
    )


def _above_lowest_score(curve: Curve) -> Curve:
    """The curve from where it stays above the lowest score that is shown, with its band."""
    assert curve.low is not None and curve.high is not None
    kept = slice(np.flatnonzero(curve.y < _LOWEST_SCORE).max(initial=-1) + 1, None)
    low = np.maximum(curve.low[kept], _LOWEST_SCORE)
    return replace(curve, x=curve.x[kept], y=curve.y[kept], low=low, high=curve.high[kept])
