"""The stored points of one group, arranged for its figures, and the grids that show them."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ecreport.compose.context import Context
from ecreport.compose.figures import numbered, parts_of, problem_panel
from ecreport.compose.length import not_drawn
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.document import Figure
from ecreport.model.fronts import INDICATORS, OBJECTIVE_COLUMNS
from ecreport.model.grid import NEUTRAL, Floats, Grid, Panel, Series, columns_for
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.fronts import OBJECTIVES, ObjectiveRange
from ecreport.model.text import Text, plain
from ecreport.model.venues import venue_of

REFERENCE = Series("Reference front", NEUTRAL)

_MOST_PANELS = 240
"""Of one kind in a report, unless every problem is asked for: about ten pages."""
_WIDEST_PAGE = 480
_BESIDE_A_PANEL = 31
_AROUND_A_PANEL = 25
_LEGEND = 30
_MOST_ON_A_PAGE = 30


def indicator_names(context: Context) -> list[str]:
    """The metrics that were computed from fronts, in the study's order."""
    runs = context.study.runs
    computed = set(runs["metric"][runs["front"] >= 0].unique())
    return [metric.name for metric in context.study.metrics if metric.name in computed]


def front_scopes(context: Context) -> list[Scope]:
    """For each group, the scope of the first indicator at the last budget."""
    first = next(iter(indicator_names(context)), INDICATORS["hv"].metric)
    return list({s.group: s for s in context.own_scopes if s.measure.name == first}.values())


def in_group(scope: Scope, declared: ResultTable[Any]) -> pd.DataFrame:
    """The rows of a result table for the scope's group."""
    table = scope.analysis.table(declared)
    return table[table["group"] == scope.group] if "group" in table else table


def objectives_of(scope: Scope) -> dict[str, list[ObjectiveRange]]:
    """Each problem's objectives, unless every run failed and so it has no reference front."""
    found: dict[str, list[ObjectiveRange]] = {}
    for row in OBJECTIVES.rows(in_group(scope, OBJECTIVES)):
        if not math.isnan(row.ideal):
            found.setdefault(row.problem, []).append(row)
    return found


def points_by(scope: Scope, declared: ResultTable[Any], *keys: str) -> dict[Any, Floats]:
    """A table's points, by the tuple of their labels in these columns."""
    table = in_group(scope, declared)
    if table.empty:
        return {}
    points = table[[name for name in OBJECTIVE_COLUMNS if name in table]].to_numpy()
    found = table.groupby(list(keys), observed=True).indices.items()
    return {
        key if isinstance(key, tuple) else (key,): points[rows][:, ~np.isnan(points[rows[0]])]
        for key, rows in found
    }


def thinned(points: Floats, most: int) -> Floats:
    """At most about so many points, evenly spread through the list, with every extreme one."""
    if len(points) <= most:
        return points
    # Even steps would pick stripes out of a front that was sampled on a grid.
    chosen = (np.arange(most) * (math.sqrt(5) - 1) / 2 % 1 * len(points)).astype(int)
    return points.take(np.union1d(chosen, [*points.argmin(axis=0), *points.argmax(axis=0)]), axis=0)


def row_grids(
    context: Context,
    kind: str,
    scope: Scope,
    problems: Sequence[str],
    panels_of: Callable[[str], list[Panel]],
    caption: Text,
    aspect: float,
    part: str = "",
) -> Iterator[Figure]:
    """Grids in which each problem has several panels: first the `--panels`, then all problems."""
    selected = [name for name in context.panels if name in problems]
    share = _MOST_PANELS // (len(scope.algorithms) * max(len(context.study.groups), 1))
    drawn = problems if context.settings.each_problem else problems[: max(share, 1)]
    venue = venue_of(context.settings.venue)
    for prefix, names, note in (
        ("selected-", selected, ()),
        ("", drawn, not_drawn(drawn, problems)),
    ):
        rows = [
            [problem_panel(context, scope, name, panel) for panel in panels_of(name)]
            for name in names
        ]
        if not any(rows):
            continue
        width = context.settings.panels_width if prefix else None
        room = venue.figure_column_width if width == "column" else venue.figure_width
        room = min(room, _WIDEST_PAGE)
        together = max(map(len, rows))
        columns = columns_for(max(together, 2), sum(map(len, rows)), room)
        across = min(max(room / columns - _BESIDE_A_PANEL, 72), 135)
        lines = round((venue.figure_height - _LEGEND) / (aspect * across + _AROUND_A_PANEL))
        most = min(columns * max(lines, 1), _MOST_ON_A_PAGE)
        for some, suffix, number in numbered(_pages(rows, most)):
            key = context.key(prefix + kind, scope, part="-".join(filter(None, (part, suffix))))
            grid = Grid(tuple(some), together=together, aspect=aspect, width=width or "auto")
            shown = f"{plain(caption)} Panels: {', '.join(panel.title for panel in some)}."
            yield Figure(key, sentences(caption, note, number.strip()), grid, shown, not prefix)


def _pages(rows: list[list[Panel]], most: int) -> list[list[Panel]]:
    """The panels of each page. A problem's panels stay on one page if they fit."""
    rows = [row for row in rows if row]
    if (longest := max(map(len, rows))) > most:
        return [list(part) for row in rows for part in parts_of(row, most)]
    return [[panel for row in page for panel in row] for page in parts_of(rows, most // longest)]


def in_setting(context: Context, scope: Scope) -> Text:
    """The scope's group in brackets, as ` (M = 3)`; empty without groups."""
    return () if scope.group is None else say(" ({group})", group=context.group(scope.group))


def directions(context: Context) -> str:
    """A sentence for a caption on which objectives are maximised; empty if none is."""
    better = {objective.better for objective in context.study.objectives}
    if better == {"lower"}:
        return ""
    return "Higher is better." if better == {"higher"} else "An arrow marks a maximised objective."


def axis_label(context: Context, objective: ObjectiveRange) -> str:
    is_mixed = len({each.better for each in context.study.objectives}) > 1
    return objective.objective + " ↑" * (is_mixed and objective.better == "higher")


def within_range(value: float, extent: float, digits: int) -> str:
    """An end of a range, to so many digits of the range's extent: 9e-15 to 1.0007 is 0 to 1."""
    if extent:
        value = round(value, digits - 1 - math.floor(math.log10(abs(extent)) + 0.05))
    return exact(value + 0.0)
