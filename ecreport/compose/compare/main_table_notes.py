"""The caption of the main table, and the note that explains its marks and cells."""

from collections.abc import Iterator

from ecreport.compose.compare.notations import main_notation
from ecreport.compose.compare.styles import SINGLE_VALUES, SUCCESS_RATES, Style
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.marks import (
    DAGGER,
    explain_marks,
    unconfirmed_note,
)
from ecreport.compose.text.numbers import UNDEFINED
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.terms import procedure_note, ranked_by, runs_of
from ecreport.model.table import Cell, Row
from ecreport.model.text import Text


def main_caption(context: Context, scope: Scope, style: Style) -> Text:
    """The caption of a scope's main table."""
    subject = "of {metric}" if style is not SINGLE_VALUES else "for {metric}"
    if scope.is_derived:
        subject = "for {metric}"
        if scope.measure.kind == "time":
            subject = f"of the time to the target {subject}"
    runs = "" if context.design.one_value_per_cell else f" over {runs_of(context, scope)}"
    if runs and scope.has_infeasible_runs:
        runs = f" over the feasible runs, and their share of {runs_of(context, scope)}"
    direction = "" if scope.is_derived else f"; {scope.measure.better} is better"
    return say(
        f"{{what}} {subject}{{where}}{{runs}}{direction}.",
        what=style.description.format(interval=context.interval_kind),
        metric=context.title(scope, scope.measure.source),
        where=context.on_problem(scope.problems[0]) if len(scope.problems) == 1 else "",
        runs=runs,
    )


def main_note(
    context: Context, scope: Scope, style: Style, rows: tuple[Row, ...], whose: str
) -> Text:
    """The note under a scope's main table."""
    cells = [cell for row in rows for cell in row.cells]
    used = {cell.mark for cell in cells}
    centre = "rate" if style is SUCCESS_RATES else style.centre
    parts: list[Text | str] = []
    if len(scope.algorithms) > 1:
        best = "value" if style.lines or style is SINGLE_VALUES else centre
        parts.append(f"Bold: the best {best}{', before rounding' * _bold_looks_tied(rows)}.")
    if scope.has_infeasible_runs:
        parts.append(
            "Bold, tests and ranks use all runs, with the infeasible behind the feasible and in "
            "order of their violation."
        )
    if scope.is_estimated:
        parts.append("Where the exact hypervolume is out of reach, it is approximated by sampling.")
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
        parts.append(f"{DAGGER} The printed {centre}s hide or contradict the test’s result.")
    parts.append(unconfirmed_note(used))
    parts += _odd_cells(context, scope, cells)
    if scope.ranks:
        parts.append(_rank_note(context, scope))
    return sentences(*parts)


def _bold_looks_tied(rows: tuple[Row, ...]) -> bool:
    """Whether some cell prints the same number as a bold one beside it, yet is not bold."""
    for row in rows:
        bold = {cell.text for cell in row.cells if cell.bold}
        if any(cell.text in bold and not cell.bold for cell in row.cells):
            return True
    return False


def _odd_cells(context: Context, scope: Scope, cells: list[Cell]) -> Iterator[str]:
    """The meaning of cells that hold no number, or seem to hold zero."""
    if any(cell.text == UNDEFINED for cell in cells):
        yield "A dash: no runs, or undefined for these runs."
    for word in ("failed", "unsolved"):
        if any(cell.text == word for cell in cells):
            meaning = f"; “{word}” stands for a statistic that falls on one"
            meaning *= not context.design.one_value_per_cell
            yield f"{word.capitalize()} runs rank last{meaning}."
    if context.settings.notation == "fixed" and scope.measure.kind != "success":
        notation = main_notation(context, scope)
        if notation.hides(number for cell in cells for number in cell.numbers):
            yield f"{notation(0)} also stands for values that round to it."


def _rank_note(context: Context, scope: Scope) -> str:
    ranked = scope.ranked_problems
    complete = ""
    if ranked < len(scope.problems):
        complete = f", on the {ranked:,} problems that all algorithms ran"
    once = ", and each function counts once" if scope.ranked_functions < ranked else ""
    return f"Ranks are by {ranked_by(context, scope)}{complete}{once}."
