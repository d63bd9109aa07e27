"""Figures of the comparisons: the Â₁₂ heat map, the matrix of wins and the differences."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ecreport.compose.compare.pair_tables import difference_name
from ecreport.compose.context import Context
from ecreport.compose.figures import numbered, parts_of
from ecreport.compose.length import drawn_problems, not_drawn
from ecreport.compose.scope import Scope
from ecreport.compose.text.effects import effect_size
from ecreport.compose.text.marks import explain_signs, mark, own_mark, unconfirmed_note, with_doubt
from ecreport.compose.text.numbers import decimals
from ecreport.compose.text.phrases import capitalised, say, sentences
from ecreport.compose.text.terms import margin_of
from ecreport.model.document import Figure
from ecreport.model.grid import Axis, Grid, IntervalBar, Panel, ReferenceLine, Series
from ecreport.model.plots import HeatMap
from ecreport.model.results.compare import COMPARISONS, Comparison
from ecreport.model.text import plain

_MOST_COLUMNS = 30


def _tiles(
    rows: Sequence[str], columns: Sequence[str]
) -> list[tuple[Sequence[str], Sequence[str]]]:
    return [
        (down, across) for down in parts_of(rows) for across in parts_of(columns, _MOST_COLUMNS)
    ]


def a12_maps(context: Context, scope: Scope) -> Iterator[Figure]:
    control, effect = context.algorithm(scope.control or ""), effect_size(context)

    def mark_of(row: Comparison | None) -> str:
        return "" if row is None or row.outcome == "inconclusive" else mark(context, row)

    def text_of(value: float) -> str:
        # A dash beside a mark would read as a minus.
        return "" if math.isnan(value) else decimals(value, 2)

    known = scope.table(COMPARISONS)["a12"].notna()
    if not known.any():
        return
    complete = known.sum() == len(scope.problems) * len(scope.rivals)
    drawn = drawn_problems(context, scope.problems)
    for (problems, rivals), suffix, part in numbered(_tiles(drawn, scope.rivals)):
        grid = [[scope.against_control.get((p, name)) for name in rivals] for p in problems]
        values = [[math.nan if row is None else effect.of(row)[0] for row in line] for line in grid]
        marks = tuple(tuple(map(mark_of, line)) for line in grid)
        doubts = unconfirmed_note(each for line in marks for each in line)
        caption = say(
            "{effect} of each algorithm against {control} for {metric}: above 0.5, the algorithm’s "
            "runs tend to be better. {signs}.{blanks}{part}",
            effect=capitalised((effect.name,)),
            blanks="" if complete else " A cell is blank where there are no runs.",
            control=control,
            metric=context.title(scope),
            signs=explain_signs(context, scope, "the algorithm"),
            part=part,
        )
        plot = HeatMap(
            rows=tuple(context.problem(name).text for name in problems),
            columns=tuple(context.algorithm(name).text for name in rivals),
            values=np.array(values),
            scale="probability",
            texts=tuple(tuple(map(text_of, line)) for line in values),
            marks=marks,
            legend=f"{effect.heading} against {control.text}",
        )
        alternative = f"Heat map of {effect.name} against {control.text}, problems by algorithms."
        caption = sentences(caption, doubts, not_drawn(drawn, scope.problems))
        yield Figure(context.key("a12", scope, part=suffix), caption, plot, alternative)


def win_maps(context: Context, scope: Scope) -> Iterator[Figure]:
    def wins(name: str, rival: str) -> float:
        tally = scope.wins["reported"].get(name, {}).get(rival)
        return math.nan if tally is None else tally.better

    for (names, rivals), suffix, part in numbered(_tiles(scope.algorithms, scope.algorithms)):
        values = [[wins(name, rival) for rival in rivals] for name in names]
        caption = say(
            "Wins for {metric}: on how many of the {count} problems the row’s algorithm is "
            "significantly better than the column’s.{part}",
            count=len(scope.problems),
            metric=context.title(scope),
            part=part,
        )
        plot = HeatMap(
            rows=tuple(context.algorithm(name).text for name in names),
            columns=tuple(context.algorithm(name).text for name in rivals),
            values=np.array(values, dtype=float),
            scale="count",
            texts=tuple(tuple("" if math.isnan(v) else str(v) for v in line) for line in values),
            marks=(("",) * len(rivals),) * len(names),
            legend="Problems won",
            largest=len(scope.problems),
        )
        alternative = "Matrix of significant wins of each algorithm over each other."
        yield Figure(context.key("win-matrix", scope, part=suffix), caption, plot, alternative)


def difference_interval(series: Series, position: int, row: Comparison) -> IntervalBar:
    limits = row.difference_low, row.difference_high
    return IntervalBar(series, position, row.difference, *limits, row.outcome != "inconclusive")


def difference_plot(context: Context, scope: Scope) -> Figure:
    """The differences on a single problem."""
    intervals, rows = [], scope.rows(COMPARISONS)
    for position, row in enumerate(rows):
        first, second = context.series(row.algorithm), context.series(row.versus)
        pair = replace(first, label=with_doubt(f"{first.label} − {second.label}", row))
        intervals.append(difference_interval(pair, position, row))
    label = plain(capitalised((difference_name(scope),)))
    caption = say(
        "{what} for {metric}{where}, with {kind} intervals; {direction} favours the first "
        "algorithm. Filled points mark significant comparisons.",
        what=label,
        metric=context.title(scope),
        where=context.on_problem(scope.problems[0]),
        kind=context.interval_kind,
        direction="below zero" if scope.measure.better == "lower" else "above zero",
    )
    caption = sentences(caption, unconfirmed_note(map(own_mark, rows)))
    margin = margin_of(context, scope)
    guides = [*([ReferenceLine("x", -margin, margin)] if margin else []), ReferenceLine("x", 0)]
    pairs = Axis(names=tuple(each.series.label for each in intervals))
    plot = Grid((Panel((*guides, *intervals), Axis(label), pairs),))
    alternative = f"{label} between algorithms, each with its interval."
    return Figure(context.key("differences", scope), caption, plot, alternative)
