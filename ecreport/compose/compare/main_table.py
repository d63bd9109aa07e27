"""The main table: problems by algorithms, with the marks of the tests."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from ecreport.compose.compare.styles import (
    SINGLE_VALUES,
    SUCCESS_RATES,
    Printer,
    Style,
    statistic,
    style_of,
)
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.marks import DAGGER, count_of_marks, explain_marks, hover, mark
from ecreport.compose.text.numbers import UNDEFINED, decimals, percent
from ecreport.compose.text.phrases import joined, say, sentences
from ecreport.compose.text.terms import procedure_note, ranked_by, runs_of
from ecreport.model.results.compare import SUMMARY, SampleSummary
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text

_MOST_DIGITS = 6
_WIDEST_SINGLE_ROW = 8
_LINE_NAMES = {"best": "best", "worst": "worst", "median": "median", "mean": "mean", "std": "s.d."}


def main_table(context: Context, scope: Scope) -> Table:
    style = style_of(context, scope)
    rows = tuple(row for name in scope.problems for row in _rows(context, scope, style, name))
    upright = len(rows) == 1 and len(scope.algorithms) > _WIDEST_SINGLE_ROW
    table = Table(
        key=context.key("results", scope),
        caption=_caption(context, scope, style),
        stubs=context.problem_stubs + (((),) if style.lines else ()),
        columns=algorithm_columns(context, scope, scope.control_last),
        rows=rows,
        footer=tuple(footer(context, scope, scope.control_last)),
        note=_note(context, scope, style, rows, "the row’s" if upright else "the column’s"),
        spread_as_subscript=style.subscript,
    )
    return _upright(table, context.title(scope)) if upright else table


def algorithm_columns(context: Context, scope: Scope, names: list[str]) -> tuple[Column, ...]:
    summary = scope.table(SUMMARY)
    published = set(summary["algorithm"][summary["published"]])
    columns = []
    for name in names:
        roles = {"control": name == scope.control, "as published": name in published}
        subhead = joined([role for role, applies in roles.items() if applies], ", ")
        columns.append(Column((context.algorithm(name),), subhead, pinned=name == scope.control))
    return tuple(columns)


def footer(context: Context, scope: Scope, names: list[str]) -> Iterator[Row]:
    """The counts of the marks or of the shaded cells above, and the mean ranks."""
    if len(scope.problems) < 2:
        return
    if scope.is_compared and scope.control is not None:
        counts = [
            "" if name == scope.control else count_of_marks(context, scope.tally(name))
            for name in names
        ]
        yield Row((("+/−/≈",),), tuple(Cell(count) for count in counts))
    elif scope.is_compared:
        rows = scope.samples.values()
        unbeaten = [sum(name in row and row[name].unbeaten for row in rows) for name in names]
        yield Row((("Unbeaten",),), tuple(Cell(str(count)) for count in unbeaten))
    if scope.ranks:
        best = min(scope.ranks.values())
        ranks = [scope.ranks.get(name, float("nan")) for name in names]
        yield Row((("Mean rank",),), tuple(Cell(decimals(r, 2), bold=r == best) for r in ranks))


def _upright(table: Table, heading: Text) -> Table:
    """Many algorithms on one problem read better down the page than across it."""
    rows = []
    for column, cell in zip(table.columns, table.rows[0].cells, strict=True):
        role = say(" ({role})", role=column.subhead) if column.subhead else ()
        rows.append(Row((column.head + role,), (cell,)))
    return replace(table, stubs=(("Algorithm",),), columns=(Column(heading),), rows=tuple(rows))


def _rows(context: Context, scope: Scope, style: Style, problem: str) -> Iterator[Row]:
    samples = scope.samples[problem]
    centre, spread = printers(context, scope, style, problem)
    printed = {name: statistic(context, s, style.centre, centre) for name, s in samples.items()}
    unexplained = _unexplained(scope, style, problem, printed)

    def centre_cell(name: str, sample: SampleSummary) -> Cell:
        comparison = scope.against_control.get((problem, name))
        sign = "" if comparison is None else mark(context, comparison)
        return Cell(
            printed[name],
            style.print_spread(context, sample, spread),
            sign + DAGGER if name in unexplained else sign,
            _place(sample, style.centre) == 1 and len(samples) > 1,
            _shade(scope, style, sample),
            "" if context.design.one_value_per_cell else hover(context, sample, comparison),
        )

    def cell(name: str, line: str) -> Cell:
        if name not in samples:
            return Cell(UNDEFINED)
        if line == style.centre:
            return centre_cell(name, samples[name])
        best = _place(samples[name], line) == 1 and len(samples) > 1
        return Cell(statistic(context, samples[name], line, centre), bold=best)

    labels = context.problem_labels(problem)
    for index, line in enumerate(style.lines or (style.centre,)):
        cells = tuple(cell(name, line) for name in scope.control_last)
        shown = labels if index == 0 else ((),) * len(labels)
        line_label = ((_LINE_NAMES[line],),) if style.lines else ()
        yield Row(shown + line_label, cells, continues=index > 0)


def printers(context: Context, scope: Scope, style: Style, problem: str) -> tuple[Printer, Printer]:
    """A row's notation, with the fewest digits that show what its marks and bold cells claim."""
    if style is SUCCESS_RATES:
        return percent, lambda share: percent(share).removesuffix("%")
    samples = scope.samples[problem]
    base = context.settings.digits or style.digits
    if context.settings.digits:
        return style.notations(samples.values(), base, base)
    best = [name for name, sample in samples.items() if _place(sample, style.centre) == 1]
    pairs = [(bold, name) for bold in best[:1] for name in samples if name not in best]
    pairs += scope.decided[problem]

    def alike(pairs: list[tuple[str, str]], digits: int) -> list[tuple[str, str]]:
        shown = {n: f"{getattr(s, style.centre):.{digits - 1}e}" for n, s in samples.items()}
        return [(one, other) for one, other in pairs if shown[one] == shown[other]]

    digits = base
    if alike(pairs, base):
        hopeless = set(alike(pairs, _MOST_DIGITS))
        pairs = [pair for pair in pairs if pair not in hopeless]
        while digits < _MOST_DIGITS and alike(pairs, digits):
            digits += 1
    return style.notations(samples.values(), digits, base)


def _unexplained(scope: Scope, style: Style, problem: str, printed: dict[str, str]) -> set[str]:
    """The cells whose significant outcome the printed centres hide or contradict."""
    places = {name: _place(sample, style.centre) for name, sample in scope.samples[problem].items()}
    return {
        winner if loser == scope.control else loser
        for winner, loser in scope.decided[problem]
        if printed[winner] == printed[loser] != UNDEFINED or places[winner] > places[loser]
    }


def _place(sample: SampleSummary, name: str) -> float:
    return getattr(sample, f"{name}_place", float("nan"))


def _shade(scope: Scope, style: Style, sample: SampleSummary) -> Literal[0, 1, 2]:
    if style.shades_places:
        place = _place(sample, style.centre)
        return 2 if place == 1 else 1 if place == 2 else 0
    return 1 if scope.is_compared and scope.control is None and sample.unbeaten else 0


def _caption(context: Context, scope: Scope, style: Style) -> Text:
    subject = "of {metric}" if style is not SINGLE_VALUES else "for {metric}"
    if scope.is_derived:
        subject = "for {metric}"
        if scope.measure.kind == "time":
            subject = f"of the time to the target {subject}"
    direction = "" if scope.is_derived else f"; {scope.measure.better} is better"
    return say(
        f"{{what}} {subject}{{where}}{{runs}}{direction}.",
        what=style.description.format(interval=context.interval_kind),
        metric=context.title(scope, scope.measure.source),
        where=context.on_problem(scope.problems[0]) if len(scope.problems) == 1 else "",
        runs="" if context.design.one_value_per_cell else f" over {runs_of(context, scope)}",
    )


def _note(context: Context, scope: Scope, style: Style, rows: tuple[Row, ...], whose: str) -> Text:
    cells = [cell for row in rows for cell in row.cells]
    used = {cell.mark for cell in cells}
    centre = "rate" if style is SUCCESS_RATES else style.centre
    parts: list[Text | str] = []
    if len(scope.algorithms) > 1:
        parts.append(f"Bold: the best {centre if style.spread else 'value'}, before rounding.")
    if style.shades_places:
        parts.append("Dark and light grey: the best and the second best.")
    if scope.is_compared:
        if scope.control is not None:
            parts.append((*explain_marks(context, scope, used, f"{whose} algorithm"), "."))
        elif not style.shades_places:
            parts.append("Shaded: no other algorithm is significantly better (unbeaten).")
        elif len(scope.problems) > 1:
            parts.append("Unbeaten: problems on which no algorithm is significantly better.")
        parts.append(procedure_note(context, scope))
    if any(DAGGER in sign for sign in used):
        parts.append(
            f"{DAGGER} The test, which uses every run, finds a difference that the printed "
            f"{centre}s hide or contradict."
        )
    if any(cell.text == UNDEFINED for cell in cells):
        parts.append("A dash: no runs, or undefined for these runs.")
    if any(cell.text == "failed" for cell in cells):
        parts.append("Failed runs rank last; “failed” stands for a statistic that falls on one.")
    if scope.ranks:
        parts.append(_rank_note(context, scope))
    return sentences(*parts)


def _rank_note(context: Context, scope: Scope) -> str:
    ranked = scope.ranked_problems
    complete = ""
    if ranked < len(scope.problems):
        complete = f", on the {ranked:,} problems that all algorithms ran"
    return f"Ranks are by {ranked_by(context, scope)}{complete}; 1 is best."
