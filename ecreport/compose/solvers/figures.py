"""The cactus plot and the performance profile of Dolan and Moré."""

from collections.abc import Iterator

import numpy as np

from ecreport.compose.context import Context
from ecreport.compose.figures import best_few
from ecreport.compose.scope import Scope
from ecreport.compose.solvers.results import cutoff_of, solvers_of
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.document import Figure
from ecreport.model.grid import NEUTRAL, Axis, Curve, Grid, Panel, ReferenceLine, Series
from ecreport.model.results.solvers import CACTUS, PERFORMANCE_PROFILES, VIRTUAL_BEST

_MOST_CURVES = 12


def _shown(scope: Scope) -> tuple[list[str], str]:
    return best_few(scope, [row.algorithm for row in solvers_of(scope)], _MOST_CURVES)


def cactus_figure(context: Context, scope: Scope) -> Iterator[Figure]:
    table, (names, extent) = scope.table(CACTUS), _shown(scope)
    series = {name: context.series(name) for name in names}
    curves = [
        Curve(own, *rows[["solved", "time"]].to_numpy(float).T)
        for name, own in (series | {VIRTUAL_BEST: Series("Virtual best", NEUTRAL)}).items()
        if len(rows := table[table["algorithm"] == name])
    ]
    if not curves:
        return
    metric, cutoff = context.metric(scope.measure.name), cutoff_of(context, scope)
    panel = Panel(
        (ReferenceLine("y", cutoff), *curves),
        Axis("Instances solved", "linear", include=(0,), whole=True),
        Axis(metric.text, include=(cutoff,)),
    )
    caption = say(
        "Cactus plot for {title}: how many of the {count} instances a solver solves when each "
        "may take the {metric} on the vertical axis. Further right is better, and the dashed line "
        "is the cutoff.",
        title=context.title(scope),
        metric=metric,
        count=len(scope.problems),
    )
    alternative = "Each solver’s times in rising order, against the number of instances solved."
    key = context.key("cactus", scope)
    yield Figure(key, sentences(caption, extent), Grid((panel,)), alternative)


def profile_figure(context: Context, scope: Scope) -> Iterator[Figure]:
    table, (names, extent) = scope.table(PERFORMANCE_PROFILES), _shown(scope)
    if table.empty:
        return
    end, curves = max(2.0, 1.1 * table["ratio"].max()), []
    for name in names:
        ratio, share = table.loc[table["algorithm"] == name, ["ratio", "share"]].to_numpy(float).T
        # Every curve spans the axis, also that of a solver which is never the fastest.
        if not len(ratio) or ratio[0] > 1:
            ratio, share = np.append(1.0, ratio), np.append(0.0, share)
        steps = np.append(ratio, end), np.append(share, share[-1])
        curves.append(Curve(context.series(name), *steps, steps=True))
    panel = Panel(
        tuple(curves),
        Axis("Factor over the best solver", "log" if end > 10 else "linear"),
        Axis("Share of instances", "linear", include=(0, 1)),
    )
    caption = say(
        "Performance profile for {metric}: the share of the {count} instances that a solver solves "
        "within each factor of the best solver on that instance. A higher curve is better; it "
        "starts at the share on which the solver is the best.",
        metric=context.title(scope),
        count=len(scope.problems),
    )
    alternative = "The share of instances that each solver solves within a factor of the best."
    key = context.key("performance-profile", scope)
    yield Figure(key, sentences(caption, extent), Grid((panel,)), alternative)
