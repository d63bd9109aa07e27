"""One table for a paper's main text: the counts, tests across problems and ranks of all groups."""

import math
from collections.abc import Iterator

from ecreport.compose.compare.main_table import rank_cell
from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import PostHocResult, post_hoc_verbs, post_hocs, reference_of
from ecreport.compose.rank.standings import scopes_over_groups, standing_of
from ecreport.compose.rank.table import head_to_head, rank_sum_cells
from ecreport.compose.scope import Scope, Tally
from ecreport.compose.text.marks import COUNTS, COUNTS_IN_WORDS, post_hoc_mark
from ecreport.compose.text.numbers import exact, p_in_decimals
from ecreport.compose.text.phrases import joined, say, sentences
from ecreport.compose.text.terms import (
    counts_functions,
    group_columns,
    procedure_note,
    ranked_by,
    ranking_procedure,
)
from ecreport.model.results.rank import OVERALL_HEAD_TO_HEAD, OVERALL_TESTS, HeadToHead
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Name, Text

_BLANK = Cell("")


def overview_tables(context: Context) -> Iterator[Table]:
    """A table for each metric and budget that has a ranking in several groups."""
    for scopes in scopes_over_groups(context):
        if sum(bool(scope.ranks) for scope in scopes) > 1:
            yield _overview(context, scopes)


def _overview(context: Context, scopes: list[Scope]) -> Table:
    rows = [row for scope in scopes for row in _of_group(context, scope)]
    rows += _of_all_groups(context, scopes)
    # Each test stands under its own name, so that no one reads the mark of one into the other.
    columns = [
        Column((COUNTS,), align="centre"),
        *(Column(say(head), spanner=("Signed-rank",)) for head in ("R⁺", "R⁻", "*p*")),
        Column(("Mean rank",)),
        Column((_test_name(context),), align="centre"),
    ]
    # With one value for each problem, there is no test on a problem and nothing to count.
    first = 0 if any(scope.is_compared for scope in scopes) else 1
    leading = next(scope for scope in scopes if scope.ranks)
    budget = () if leading.budget is None else context.budget(leading.budget)
    return Table(
        key=context.key("overview", leading, over_groups=True),
        caption=say(
            "Comparison across problems for {metric}, by {column}: {pair}.",
            metric=joined([context.metric(leading.measure.name), budget], " at "),
            column=group_columns(context),
            pair=say("{one} against {other}", **_sides(context, "each algorithm")),
        ),
        stubs=(("Algorithm",),),
        columns=tuple(columns[first:]),
        rows=tuple(Row(row.labels, row.cells[first:], band=row.band) for row in rows),
        note=_note(context, leading, [scope for scope in scopes if scope.is_compared]),
    )


def _sides(context: Context, rival: str) -> dict[str, Name | str]:
    """Whose wins the table counts, and against whom."""
    control = context.design.control
    reference = "the best ranked" if control is None else context.algorithm(control)
    if context.settings.marks == "control":
        return {"one": reference, "other": rival}
    return {"one": rival, "other": reference}


def _test_name(context: Context) -> str:
    return "Sign test" if context.design.ranking_test == "sign" else "Post-hoc"


def _of_group(context: Context, scope: Scope) -> Iterator[Row]:
    band = context.group(scope.group or "")
    reference = (reference_of(scope) if scope.ranks else scope.control) or ""
    records = head_to_head(context, scope) if scope.ranks else {}
    results = post_hocs(scope)
    for name in scope.control_last:
        tests = records.get(name), results.get((name, reference))
        total = _counts(context, [scope], name, reference)
        cells = total, *_across_problems(context, name, scope.ranks, *tests)
        yield Row(((context.algorithm(name),),), cells, band=band)


def _of_all_groups(context: Context, scopes: list[Scope]) -> Iterator[Row]:
    ranks, control = standing_of(context, scopes).ranks, context.design.control
    reference = control or min(ranks, key=ranks.__getitem__, default="")
    records, results = {}, {}
    if ranks:
        records = head_to_head(context, scopes[0], OVERALL_HEAD_TO_HEAD, reference)
        results = post_hocs(scopes[0], OVERALL_TESTS)
    for name in sorted(context.study.algorithms, key=lambda name: name == control):
        total = _counts(context, scopes, name, reference)
        if total.text or name in ranks:
            tests = records.get(name), results.get((name, reference))
            cells = total, *_across_problems(context, name, ranks, *tests)
            yield Row(((context.algorithm(name),),), cells, band=("All groups",))


def _counts(context: Context, scopes: list[Scope], name: str, reference: str) -> Cell:
    """An algorithm's outcomes against the reference on the problems of these groups."""
    found = (scope.wins.get("reported", {}).get(name, {}).get(reference) for scope in scopes)
    if not (tallies := [tally for tally in found if tally is not None]):
        return _BLANK
    total = sum(tallies, Tally())
    return Cell(str(total.turned if context.settings.marks == "control" else total))


def _across_problems(
    context: Context,
    name: str,
    ranks: dict[str, float],
    record: HeadToHead | None,
    result: PostHocResult | None,
) -> Iterator[Cell]:
    """An algorithm's signed-rank test, its mean rank, and the test that decides."""
    if record is None:
        yield from [_BLANK] * 3
    else:
        yield from rank_sum_cells(record)
        yield Cell(p_in_decimals(record.p, context.alpha), numbers=(record.p,))
    yield rank_cell(ranks.get(name, math.nan), min(ranks.values(), default=math.nan))
    if result is None:
        yield _BLANK
    else:
        # Its p-value as well would push the table out of one column in most venues.
        yield Cell(post_hoc_mark(context, result.outcome, result.equivalent))


def _note(context: Context, scope: Scope, compared: list[Scope]) -> Text:
    sides = _sides(context, "the row’s algorithm")
    verb, win, loss = post_hoc_verbs(context)
    unit = "function" if counts_functions(context) else "problem"
    hidden = "no mark" if context.settings.hide_inconclusive else "≈"
    counted = "once in each group" if context.settings.count_dimensions else "once"
    return sentences(
        say(f"{COUNTS}: {COUNTS_IN_WORDS} of {{one}} on the problems.", one=sides["one"])
        if compared
        else (),
        procedure_note(context, *compared) if compared else (),
        say(
            f"Signed-rank: R⁺ (R⁻) sums the ranks of the {unit}s on which {{one}} has the better "
            f"(worse) {ranked_by(context, scope)}; its *p* is uncorrected and decides no mark. "
            f"Bold: the best mean rank. {_test_name(context)}: by the two-sided {{test}} at "
            f"α = {{alpha}}, {{one}} {verb} significantly {win} (+) or {loss} (−), or it is "
            f"inconclusive ({hidden})"
            f"{'; =: equivalent within the margin' if context.settings.margin else ''}.",
            one=sides["one"],
            test=ranking_procedure(context),
            alpha=exact(context.alpha),
        ),
        f"The tests over all groups count each {unit} {counted}."
        if scope.rows(OVERALL_TESTS)
        else "",
    )
