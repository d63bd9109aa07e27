"""The section of main tables, each followed by its tests."""

from collections.abc import Iterator

from ecreport.compose.compare.main_table import main_table
from ecreport.compose.compare.pair_figures import a12_maps, difference_plot, win_maps
from ecreport.compose.compare.pair_tables import (
    comparison_table,
    families_table,
    p_value_table,
    wins_table,
)
from ecreport.compose.context import Context
from ecreport.compose.length import drawn_problems
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import say
from ecreport.model.document import Block, Paragraph
from ecreport.model.results.compare import COMPARISONS

# Beyond these sizes the pairs are left to data/, so that the report does not grow with them.
_MOST_LISTED_PAIRS = 45
_MOST_ALGORITHMS_IN_MATRIX = 20


def result_blocks(context: Context, scope: Scope) -> Iterator[Block]:
    yield main_table(context, scope)
    if not scope.is_compared:
        return
    families = families_table(context, scope) if len(scope.table(COMPARISONS)) > 1 else ()
    if len(scope.problems) == 1:
        yield from _one_problem(context, scope)
        yield from families
    elif scope.control is not None:
        # It varies the main table's counts, and so the p-values can have a page to themselves.
        yield from families
        if context.draws:
            yield from a12_maps(context, scope)
        if len(drawn_problems(context, scope.problems)) == len(scope.problems):
            yield p_value_table(context, scope)
        else:
            text = say("The *p*-value of each comparison is in `data/comparisons.csv`.")
            yield Paragraph(text, "aside")
    else:
        if context.draws:
            yield from win_maps(context, scope)
        if len(scope.algorithms) <= _MOST_ALGORITHMS_IN_MATRIX:
            yield wins_table(context, scope)
        yield from families


def _one_problem(context: Context, scope: Scope) -> Iterator[Block]:
    pairs = len(scope.table(COMPARISONS))
    if scope.control is not None or pairs <= _MOST_LISTED_PAIRS:
        yield comparison_table(context, scope)
    else:
        text = say("The {count} pairs are listed in `data/comparisons.csv`.", count=pairs)
        yield Paragraph(text, "aside")
    # With a control, the problem's own figure shows the differences.
    if context.draws and scope.control is None and pairs <= _MOST_LISTED_PAIRS:
        yield difference_plot(context, scope)
