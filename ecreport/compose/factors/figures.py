"""Parameter studies: mean ranks against each factor's levels, and the effects on each problem."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from ecreport.compose.context import Context
from ecreport.compose.figures import numbered, parts_of, problem_grids
from ecreport.compose.scope import Scope
from ecreport.compose.text.naming import slugs
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.terms import compares_means
from ecreport.model.document import Figure
from ecreport.model.grid import Axis, Curve, Grid, Panel, Series
from ecreport.model.results.factors import FACTOR_LEVELS, LEVEL_RANKS, FactorLevel, LevelRank
from ecreport.model.text import Name, Text, plain

_FACTORS_IN_A_FIGURE = 3
_ONLY_CURVE = Series("", 0)

Term = tuple[str, str]
"""A factor, and for an interaction the second one, each of whose levels has a curve."""


@dataclass
class _Cells:
    """One term's levels, which keep their places and colours on all problems, and its rows."""

    levels: dict[str, int] = field(default_factory=dict)
    by_levels: dict[str, None] = field(default_factory=dict)
    rows: dict[str, list[FactorLevel]] = field(default_factory=dict)


def level_rank_figures(context: Context, scope: Scope) -> Iterator[Figure]:
    by_factor: dict[str, list[LevelRank]] = {}
    for row in scope.rows(LEVEL_RANKS):
        by_factor.setdefault(row.factor, []).append(row)
    if not by_factor:
        return
    ranks = Axis("Mean rank", "linear", include=(1, len(scope.ranks)), reverse=True, whole=True)
    panels = [
        Panel(
            (
                Curve(
                    _ONLY_CURVE, np.arange(float(len(rows))), np.array([r.mean_rank for r in rows])
                ),
            ),
            Axis(factor, names=tuple(row.level for row in rows)),
            replace(ranks, shared=True),
        )
        for factor, rows in by_factor.items()
    ]
    caption = say(
        "Mean rank for {metric} over {count} problems, against each parameter’s level; 1 is best.",
        metric=context.title(scope),
        count=scope.ranked_problems,
    )
    averaged = "A point averages the mean ranks of all settings with that level."
    for part, suffix, number in numbered(parts_of(panels, 12)):
        text = sentences(caption, averaged if len(panels) > 1 else "", number.strip())
        key = context.key("level-ranks", scope, part=suffix)
        yield Figure(key, text, Grid(tuple(part)), plain(caption))


def effect_figures(context: Context, scope: Scope) -> Iterator[Figure]:
    """A grid of the problems for each term; a single problem has its factors side by side."""
    cells: dict[Term, _Cells] = {}
    for row in scope.rows(FACTOR_LEVELS):
        term = cells.setdefault((row.factor, row.by), _Cells())
        term.levels.setdefault(row.level, len(term.levels))
        term.by_levels[row.by_level] = None
        term.rows.setdefault(row.problem, []).append(row)
    slug = slugs({factor for factor, _ in cells} | {by for _, by in cells if by})
    for (factor, by), term in cells.items() if len(scope.problems) > 1 else ():
        kind = "interactions" if by else "effects"
        subject = say(
            "Interaction of {factor} and {by}" if by else "Effect of {factor}",
            factor=Name(factor),
            by=Name(by),
        )
        yield from problem_grids(
            context,
            kind,
            scope,
            partial(_panel, context, scope, term),
            _caption(context, scope, subject, ()),
            [*term.rows],
            f"{slug[factor]}-by-{slug[by]}" if by else slug[factor],
        )
    if len(scope.problems) == 1 or context.settings.each_problem:
        for problem in scope.problems:
            yield from _one_problem(context, scope, problem, cells)


def _one_problem(
    context: Context, scope: Scope, problem: str, cells: dict[Term, _Cells]
) -> Iterator[Figure]:
    terms = [term for term in cells if problem in cells[term].rows]
    main = [term for term in terms if not term[1]]
    # Panels share a legend, so interactions stand together only if their curves are of one factor.
    crossed = [
        [t for t in terms if t[1] == by] for by in dict.fromkeys(by for _, by in terms) if by
    ]
    for kind, title, groups in (
        ("effects", "Main effects", [main] if main else []),
        ("interactions", "Interactions", crossed),
    ):
        caption = _caption(context, scope, (title,), context.on_problem(problem))
        parts = [part for group in groups for part in parts_of(group, _FACTORS_IN_A_FIGURE)]
        for part, suffix, number in numbered(parts):
            panels = [_panel(context, scope, cells[term], problem) for term in part]
            grid = Grid(tuple(replace(each, y=replace(each.y, shared=True)) for each in panels))
            key = context.key(kind, scope, problem, suffix)
            yield Figure(key, sentences(caption, number.strip()), grid, plain(caption))


def _centre(scope: Scope) -> str:
    return "mean" if compares_means(scope) else "median"


def _caption(context: Context, scope: Scope, subject: Text, where: Text) -> Text:
    return say(
        f"{{subject}} for {{metric}}{{where}}: the {_centre(scope)} of the runs at each level, "
        f"with its {{kind}} interval; {scope.measure.better} is better.",
        subject=subject,
        metric=context.title(scope),
        where=where,
        kind=context.interval_kind,
    )


def _panel(context: Context, scope: Scope, cells: _Cells, problem: str) -> Panel:
    levels = cells.levels
    curves = []
    for number, by_level in enumerate(cells.by_levels):
        if points := [row for row in cells.rows[problem] if row.by_level == by_level]:
            label = f"{points[0].by} = {by_level}" if by_level else ""
            is_algorithm = by_level in context.study.algorithms
            series = context.series(by_level) if is_algorithm else Series(label, number)
            x = np.array([levels[point.level] for point in points], dtype=float)
            y, low, high = (
                np.array([getattr(point, _centre(scope) + end) for point in points], dtype=float)
                for end in ("", "_low", "_high")
            )
            curves.append(Curve(series, x, y, low, high))
    values = Axis(context.metric(scope.measure.name).text, context.settings.scale)
    return Panel(tuple(curves), Axis(cells.rows[problem][0].factor, names=tuple(levels)), values)
