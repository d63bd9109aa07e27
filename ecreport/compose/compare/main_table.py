"""The main table: problems by algorithms, with the marks of the tests."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from ecreport.compose.compare.main_table_notes import main_caption, main_note
from ecreport.compose.compare.notations import printers
from ecreport.compose.compare.styles import Style, statistic, style_of
from ecreport.compose.context import Context
from ecreport.compose.length import listed_problems, not_listed
from ecreport.compose.scope import Scope
from ecreport.compose.text.marks import (
    COUNTS,
    DAGGER,
    UNCONFIRMED,
    counts,
    hover,
    mark,
    printed,
)
from ecreport.compose.text.numbers import UNDEFINED, decimals, percent
from ecreport.compose.text.phrases import joined, say, sentences
from ecreport.model.results.compare import SUMMARY, SampleSummary
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text

_WIDEST_SINGLE_ROW = 8
_NO_RUNS = Cell(UNDEFINED)
_LINE_NAMES = {"std": "s.d."}


def main_table(context: Context, scope: Scope) -> Table:
    style = style_of(context, scope)
    rows = tuple(_rows(context, scope, style))
    upright = len(rows) == 1 and len(scope.algorithms) > _WIDEST_SINGLE_ROW
    table = Table(
        key=context.key("results", scope),
        caption=sentences(
            main_caption(context, scope, style),
            not_listed(listed_problems(context, scope.problems), scope.problems),
        ),
        stubs=context.problem_stubs + (((),) if len(_lines(context, scope, style)) > 1 else ()),
        columns=algorithm_columns(context, scope, scope.control_last),
        rows=rows,
        footer=tuple(footer(context, scope, scope.control_last)),
        note=main_note(context, scope, style, rows, "the row’s" if upright else "the column’s"),
        spread_as_subscript=style.subscript,
    )
    return _upright(table, context.title(scope)) if upright else table


def algorithm_columns(
    context: Context,
    scope: Scope,
    names: list[str],
    align: Literal["decimal", "centre"] = "decimal",
) -> tuple[Column, ...]:
    summary = scope.table(SUMMARY)
    published = set(summary["algorithm"][summary["published"]])
    columns = []
    for name in names:
        roles = {"control": name == scope.control, "as published": name in published}
        subhead = joined([role for role, applies in roles.items() if applies], ", ")
        columns.append(
            Column((context.algorithm(name),), subhead, align, pinned=name == scope.control)
        )
    return tuple(columns)


def footer(context: Context, scope: Scope, names: list[str]) -> Iterator[Row]:
    """The counts of the marks or of the shaded cells above, and the mean ranks."""
    if len(scope.problems) < 2:
        return
    if scope.is_compared and scope.control is not None:
        cells = (
            Cell("" if name == scope.control else str(counts(context, scope.tally(name))))
            for name in names
        )
        yield Row(((COUNTS,),), tuple(cells))
    elif scope.is_compared:
        unbeaten = map(scope.unbeaten, names)
        yield Row((("Unbeaten",),), tuple(Cell(str(count), numbers=(count,)) for count in unbeaten))
    if scope.ranks:
        best = min(scope.ranks.values())
        ranks = [scope.ranks.get(name, float("nan")) for name in names]
        yield Row((("Mean rank",),), tuple(rank_cell(rank, best) for rank in ranks))


def rank_cell(rank: float, best: float) -> Cell:
    return Cell(decimals(rank, 2), bold=rank == best, numbers=(rank,))


def _upright(table: Table, heading: Text) -> Table:
    """A table of one problem with a row for each algorithm, as suits many algorithms."""
    rows = []
    for column, cell in zip(table.columns, table.rows[0].cells, strict=True):
        role = say(" ({role})", role=column.subhead) if column.subhead else ()
        rows.append(Row((column.head + role,), (cell,)))
    return replace(table, stubs=(("Algorithm",),), columns=(Column(heading),), rows=tuple(rows))


def _lines(context: Context, scope: Scope, style: Style) -> tuple[str, ...]:
    """The statistics that have a line each."""
    has_shares = scope.has_infeasible_runs and not context.design.one_value_per_cell
    return (*(style.lines or (style.centre,)), *["feasible"] * has_shares)


def _rows(context: Context, scope: Scope, style: Style) -> Iterator[Row]:
    lines = _lines(context, scope, style)
    for problem, band in context.in_bands(listed_problems(context, scope.problems)):
        labels = context.problem_labels(problem)
        for index, line in enumerate(lines):
            of_line = {style.centre: _centre_cells, "feasible": _share_cells}.get(
                line, _other_cells
            )
            found = of_line(context, scope, style, problem, line)
            cells = tuple(found.get(name, _NO_RUNS) for name in scope.control_last)
            shown = labels if index == 0 else ((),) * len(labels)
            line_label = ((_LINE_NAMES.get(line, line),),) if len(lines) > 1 else ()
            yield Row(shown + line_label, cells, continues=index > 0, band=band)


def _centre_cells(
    context: Context, scope: Scope, style: Style, problem: str, line: str
) -> dict[str, Cell]:
    """The cells that carry the spreads and the marks, by algorithm."""
    samples = scope.printed_samples[problem]
    centre, spread = printers(context, scope)
    texts = {name: statistic(context, sample, line, centre) for name, sample in samples.items()}
    unexplained = _unexplained(scope, style, problem, texts)
    for name in samples if scope.has_infeasible_runs else ():
        row = scope.feasibility.get((problem, name))
        if row and row.n and not row.feasible:
            texts[name] = "infeasible" if row.mean_violation > 0 else "failed"
    unconfirmed = _beaten_only_unconfirmed(scope, problem)

    def cell(name: str, sample: SampleSummary) -> Cell:
        comparison = scope.against_control.get((problem, name))
        sign = (
            UNCONFIRMED * (name in unconfirmed)
            if comparison is None
            else printed(context, mark(context, comparison))
        )
        after = style.print_spread(context, sample, spread)
        return Cell(
            texts[name],
            after,
            sign + DAGGER if name in unexplained else sign,
            _place(sample, line) == 1 and len(samples) > 1,
            _shade(scope, style, sample),
            "" if context.design.one_value_per_cell else hover(context, sample, comparison),
            tuple(getattr(sample, each) for each in (line, *(style.spread if after else ()))),
        )

    return {name: cell(name, sample) for name, sample in samples.items()}


def _other_cells(
    context: Context, scope: Scope, style: Style, problem: str, line: str
) -> dict[str, Cell]:
    """The cells of a further statistic that has a line of its own, by algorithm."""
    samples = scope.printed_samples[problem]
    centre, _ = printers(context, scope)
    return {
        name: Cell(
            statistic(context, sample, line, centre),
            bold=_place(sample, line) == 1 and len(samples) > 1,
            numbers=(getattr(sample, line),),
        )
        for name, sample in samples.items()
    }


def _share_cells(
    context: Context, scope: Scope, style: Style, problem: str, line: str
) -> dict[str, Cell]:
    """The share of feasible runs, by algorithm."""
    rows = (scope.feasibility.get((problem, name)) for name in scope.samples[problem])
    return {
        row.algorithm: Cell(percent(row.feasible_share), numbers=(row.feasible_share,))
        for row in rows
        if row and row.n
    }


def _unexplained(scope: Scope, style: Style, problem: str, texts: dict[str, str]) -> set[str]:
    """The cells whose significant outcome the printed centres hide or contradict."""
    places = {name: _place(sample, style.centre) for name, sample in scope.samples[problem].items()}
    return {
        winner if loser == scope.control else loser
        for winner, loser in scope.decided[problem]
        if texts[winner] == texts[loser] != UNDEFINED or places[winner] > places[loser]
    }


def _beaten_only_unconfirmed(scope: Scope, problem: str) -> set[str]:
    """In a table without a control, the cells that lose their shading by unconfirmed wins alone."""
    if scope.control is not None or problem not in scope.unconfirmed:
        return set()
    unconfirmed = set(scope.unconfirmed[problem])
    confirmed = {loser for _, loser in set(scope.decided[problem]) - unconfirmed}
    return {loser for _, loser in unconfirmed} - confirmed


def _place(sample: SampleSummary, name: str) -> float:
    return getattr(sample, f"{name}_place", float("nan"))


def _shade(scope: Scope, style: Style, sample: SampleSummary) -> Literal[0, 1, 2]:
    if style.shades_places:
        place = _place(sample, style.centre)
        return 2 if place == 1 else 1 if place == 2 else 0
    return 1 if scope.is_compared and scope.control is None and sample.unbeaten else 0
