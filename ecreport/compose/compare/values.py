"""The numbers of the samples and comparisons under their names, for a paper's prose."""

import math
from collections.abc import Iterator

from ecreport.compose.compare.notations import printers, problem_notation, running_time_notation
from ecreport.compose.compare.pair_tables import difference_notation
from ecreport.compose.compare.styles import statistic, style_of
from ecreport.compose.context import Context
from ecreport.compose.length import listed_problems
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import decimals, p_value, percent
from ecreport.compose.topics import ACROSS_PROBLEMS, NamedValue
from ecreport.model.results.compare import COMPARISONS, Comparison
from ecreport.model.results.targets import TARGETS

_STATISTICS = (
    *("median", "median_low", "median_high", "mean", "mean_low", "mean_high"),
    *("best", "worst", "q1", "q3", "std", "iqr"),
)
# TeX's memory for names is finite, so the pairs of a very wide study are left to data/.
_MOST_PAIRS = 5_000


def comparison_values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    yield from _of_samples(context, scope)
    if scope.control is not None or len(context.analysis.table(COMPARISONS)) <= _MOST_PAIRS:
        yield from _of_comparisons(context, scope)


def _of_samples(context: Context, scope: Scope) -> Iterator[NamedValue]:
    style = style_of(context, scope)
    centre, spread = printers(context, scope)
    in_main_table = dict.fromkeys(style.statistics, centre) | dict.fromkeys(style.spread, spread)
    for problem in listed_problems(context, scope.problems):
        notation = problem_notation(context, scope, problem)
        for algorithm, sample in scope.samples[problem].items():
            printed = scope.printed_samples[problem][algorithm]
            yield problem, algorithm, "n", str(sample.n)
            yield problem, algorithm, "failed", str(sample.failed)
            if scope.measure.kind == "success":
                for name, column in (
                    ("rate", "mean"),
                    ("rate_low", "mean_low"),
                    ("rate_high", "mean_high"),
                ):
                    yield problem, algorithm, name, percent(getattr(sample, column))
                continue
            for name in _STATISTICS:
                printer = in_main_table.get(name, notation)
                yield problem, algorithm, name, statistic(context, printed, name, printer)
    if scope.measure.kind == "time":
        rows = scope.rows(TARGETS, scope.measure.source)
        notation = running_time_notation(context, rows)
        for row in rows:
            for name in ("ert", "ert_low", "ert_high"):
                yield row.problem, row.algorithm, name, notation(getattr(row, name))
    if scope.is_compared and scope.control is None:
        for name in scope.algorithms:
            yield ACROSS_PROBLEMS, name, "unbeaten", str(scope.unbeaten(name))


def _of_comparisons(context: Context, scope: Scope) -> Iterator[NamedValue]:
    table = scope.table(COMPARISONS)
    listed = table["problem"].isin(listed_problems(context, scope.problems))
    for row in COMPARISONS.rows(table[listed]):
        versus = "" if scope.control is not None else f":{row.versus}"
        for name, text in _of_comparison(context, row, with_intervals=not versus):
            yield row.problem, row.algorithm, name + versus, text


def _of_comparison(
    context: Context, row: Comparison, with_intervals: bool
) -> Iterator[tuple[str, str]]:
    yield "p", p_value(row.p, context.alpha)
    yield "p_adjusted", p_value(row.p_adjusted, context.alpha)
    ends = ("", "_low", "_high") if with_intervals else ("",)
    notation = difference_notation(context, [row])
    for end in ends:
        yield "a12" + end, decimals(getattr(row, "a12" + end), 2)
        if not math.isnan(row.pairs_won):
            yield "pairs_won" + end, decimals(getattr(row, "pairs_won" + end), 2)
        yield "difference" + end, notation(getattr(row, "difference" + end))
