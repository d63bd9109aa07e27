"""Tables of the comparisons themselves: p-values, effects and counts of wins."""

import math
from collections.abc import Iterator, Sequence

from ecreport.compose.compare.main_table import algorithm_columns
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.effects import effect_size
from ecreport.compose.text.marks import (
    COUNTS,
    COUNTS_IN_WORDS,
    counts,
    explain_marks,
    hover,
    mark,
    own_mark,
    printed,
    unconfirmed_note,
    whose_counts,
)
from ecreport.compose.text.numbers import (
    UNDEFINED,
    Notation,
    bracket,
    decimals,
    notation_for,
    p_in_decimals,
    p_notation,
)
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.terms import compares_means, covers_problem, procedure, procedure_note
from ecreport.model.results.compare import COMPARISONS, Comparison
from ecreport.model.table import Cell, Column, Row, Table

_FAMILY_HEADINGS = {
    "reported": "As reported",
    "problem": "Corrected per problem",
    "none": "Uncorrected",
}


def p_value_table(context: Context, scope: Scope) -> Table:
    """Each rival against the control, on each problem."""
    effect = effect_size(context)

    def cell(problem: str, name: str) -> Cell:
        row = scope.against_control.get((problem, name))
        if row is None:
            return Cell(UNDEFINED)
        size = effect.of(row)[0]
        return Cell(
            p_in_decimals(row.p_adjusted, context.alpha),
            "" if math.isnan(size) else f"({decimals(size, 2)})",
            printed(context, mark(context, row)),
            detail=hover(context, scope.samples[problem][name], row),
            numbers=(row.p_adjusted,) if math.isnan(size) else (row.p_adjusted, size),
        )

    rows = tuple(
        Row(
            context.problem_labels(problem),
            tuple(cell(problem, name) for name in scope.rivals),
            band=band,
        )
        for problem, band in context.in_bands(scope.problems)
    )
    used = {cell.mark for row in rows for cell in row.cells}
    dashes = any(cell.text == UNDEFINED for row in rows for cell in row.cells)
    control = context.algorithm(scope.control or "")
    return Table(
        key=context.key("p-values", scope),
        caption=say(
            "{kind} *p*-values ({effect}) of each algorithm against {control} for {metric}.",
            effect=effect.name,
            kind="Adjusted"
            if context.settings.correction != "none" or covers_problem(scope)
            else "Unadjusted",
            control=control,
            metric=context.title(scope),
        ),
        stubs=context.problem_stubs,
        columns=algorithm_columns(context, scope, scope.rivals),
        rows=rows,
        note=say(
            "{effect} {marks}. {tested}{unconfirmed}{dashes}",
            effect=effect.explained("the column’s algorithm", control),
            unconfirmed=f" {unconfirmed_note(used)}".rstrip(),
            dashes=" A dash: no runs, or no test." if dashes else "",
            marks=explain_marks(context, scope, used, "the column’s algorithm"),
            tested=procedure_note(context, scope),
        ),
    )


def difference_name(scope: Scope) -> str:
    if scope.measure.kind == "success":
        return "difference in success rate"
    return "difference of means" if compares_means(scope) else "Hodges–Lehmann shift"


def difference_with_interval(context: Context, row: Comparison) -> tuple[str, str]:
    cell = _difference_cell(row, difference_notation(context, [row]))
    return cell.text, cell.spread


def difference_notation(context: Context, rows: Sequence[Comparison]) -> Notation:
    limits = [limit for row in rows for limit in (row.difference_low, row.difference_high)]
    estimates = [row.difference for row in rows]
    return notation_for(estimates, context.digits, limits, context.settings.notation)


def _difference_cell(row: Comparison, notation: Notation) -> Cell:
    values = (row.difference, row.difference_low, row.difference_high)
    estimate, low, high = map(notation, values)
    return Cell(estimate, bracket(low, high), numbers=values)


def comparison_table(context: Context, scope: Scope) -> Table:
    """Every comparison on a single problem, in full."""
    effect = effect_size(context)
    p_columns = {"*p*": "p", "Adjusted *p*": "p_adjusted"}
    if context.settings.correction == "none" or len(context.analysis.table(COMPARISONS)) == 1:
        del p_columns["Adjusted *p*"]
    rows, comparisons = [], scope.rows(COMPARISONS)
    p_values = [[getattr(row, name) for name in p_columns.values()] for row in comparisons]
    print_p = p_notation((p for own in p_values for p in own), context.alpha)
    notation = difference_notation(context, comparisons)
    for row, own in zip(comparisons, p_values, strict=True):
        sign = own_mark(row)
        verdict = {"?": "undefined", "=": "equivalent"}.get(sign, row.outcome)
        cells = (
            *(Cell(print_p(p), numbers=(p,)) for p in own),
            Cell(*effect.with_interval(row), numbers=effect.of(row)),
            _difference_cell(row, notation),
            Cell(verdict, mark=sign[1:], bold=row.outcome != "inconclusive"),
        )
        labels = ((context.algorithm(row.algorithm),), (context.algorithm(row.versus),))
        rows.append(Row(labels, cells))
    headings = (*p_columns, effect.heading, "Difference")
    return Table(
        key=context.key("p-values", scope),
        caption=say(
            "Tests and effect sizes, with {kind} intervals, for {metric}{where}.",
            kind=context.interval_kind,
            metric=context.title(scope),
            where=context.on_problem(scope.problems[0]),
        ),
        stubs=(("Algorithm",), ("Versus",)),
        columns=(*(Column(say(head)) for head in headings), Column(("Outcome",), align="left")),
        rows=tuple(rows),
        note=sentences(
            effect.explained("the first algorithm", "the second"),
            f"Difference: the {difference_name(scope)}, first minus second. The outcome is that of "
            "the first.",
            unconfirmed_note(row.cells[-1].mark for row in rows),
            procedure_note(context, scope),
        ),
    )


def wins_table(context: Context, scope: Scope) -> Table:
    """Every algorithm against every other, counted over problems."""

    def cell(name: str, rival: str) -> Cell:
        tally = scope.wins["reported"].get(name, {}).get(rival)
        return Cell("") if tally is None else Cell(str(tally), bold=tally.better > tally.worse)

    names = scope.algorithms
    return Table(
        key=context.key("wins", scope),
        caption=say(
            f"{COUNTS_IN_WORDS.capitalize()} ({COUNTS}) of the row’s algorithm against the "
            "column’s for {metric}, over {count} problems.",
            metric=context.title(scope),
            count=len(scope.problems),
        ),
        stubs=(("Algorithm",),),
        columns=tuple(Column((context.algorithm(name),), align="centre") for name in names),
        rows=tuple(
            Row(((context.algorithm(name),),), tuple(cell(name, rival) for rival in names))
            for name in names
        ),
        note=sentences("Bold: more wins than losses.", procedure_note(context, scope)),
    )


def _other_families(context: Context, scope: Scope) -> Iterator[str]:
    """The families that correct otherwise than the reported one, and than each other."""
    if context.settings.correction == "none":
        return
    several_budgets = len(context.settings.at) > 1
    problem_is_corrected = len(scope.algorithms) > 2 or several_budgets
    is_wider = context.settings.family != "problem" and (
        len(scope.problems) > 1 or context.settings.family == "study"
    )
    if is_wider and problem_is_corrected:
        yield "problem"
    # These tests have no uncorrected form.
    if not covers_problem(scope) and (is_wider or problem_is_corrected):
        yield "none"


def families_table(context: Context, scope: Scope) -> Iterator[Table]:
    """How the counts depend on the choice of the family."""
    families = ["reported", *_other_families(context, scope)]
    if len(families) == 1:
        return
    yield Table(
        key=context.key("corrections", scope),
        caption=say(
            f"{COUNTS_IN_WORDS.capitalize()} ({COUNTS}) {{whose}} for {{metric}}, under each "
            "correction.",
            whose=whose_counts(context),
            metric=context.title(scope),
        ),
        stubs=(("Algorithm",),),
        columns=tuple(Column((_FAMILY_HEADINGS[family],), align="centre") for family in families),
        rows=tuple(
            Row(
                ((context.algorithm(name),),),
                tuple(Cell(str(counts(context, scope.tally(name, each)))) for each in families),
            )
            for name in scope.rivals
        ),
        note=say("As reported: {tested}.", tested=procedure(context, scope)),
    )
