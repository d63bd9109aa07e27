"""The notation of a main table, which the tables and named values of its samples follow."""

from dataclasses import replace
from functools import cache
from weakref import WeakKeyDictionary

from ecreport.compose.compare.styles import SUCCESS_RATES, Printer, Style, style_of
from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import Notation, notation_for, percent
from ecreport.model.results.targets import TargetResult

_MOST_DIGITS = 6
_MOST_HIDDEN = 0.25
"""The share of a table's significant differences that may be left to daggers."""
_OF_A_SAMPLE = ("best", "worst", "mean", "std", "q1", "q3", "iqr", "median_low", "median_high")

_chosen: WeakKeyDictionary[Scope, Notation] = WeakKeyDictionary()


def main_notation(context: Context, scope: Scope) -> Notation:
    """The notation of the means or medians in a scope's main table."""
    if scope not in _chosen:
        _chosen[scope] = _choose(context, scope, style_of(context, scope))
    return _chosen[scope]


def _choose(context: Context, scope: Scope, style: Style) -> Notation:
    samples = [sample for row in scope.printed_samples.values() for sample in row.values()]
    centres = [getattr(sample, style.centre) for sample in samples]
    others = [getattr(sample, name) for sample in samples for name in style.statistics]
    choice = context.settings.notation or ("scientific" if style.exponent else None)
    digits = context.settings.digits or _telling_digits(scope, style)
    notation = notation_for(centres, digits, others, choice)
    return replace(notation, exponent=style.exponent) if style.exponent else notation


def _telling_digits(scope: Scope, style: Style) -> int:
    """The style's digits, or more where they would hide many significant differences."""
    decided = [(scope.samples[problem], pairs) for problem, pairs in scope.decided.items() if pairs]

    @cache
    def alike(digits: int) -> int:
        count = 0
        for samples, pairs in decided:
            centres = {name: getattr(sample, style.centre) for name, sample in samples.items()}
            texts = {name: f"{centre:.{digits - 1}e}" for name, centre in centres.items()}
            count += sum(texts[winner] == texts[loser] for winner, loser in pairs)
        return count

    allowed = _MOST_HIDDEN * sum(len(pairs) for _, pairs in decided)
    if alike(style.digits) <= allowed:
        return style.digits
    allowed += alike(_MOST_DIGITS)
    return next(n for n in range(style.digits, _MOST_DIGITS + 1) if alike(n) <= allowed)


def printers(context: Context, scope: Scope) -> tuple[Printer, Printer]:
    """How the main table prints its centres, and how its spreads."""
    style = style_of(context, scope)
    if style is SUCCESS_RATES:
        return percent, lambda share: percent(share).removesuffix("%")
    notation = main_notation(context, scope)
    return notation, replace(notation, digits=style.spread_digits or notation.digits)


def problem_notation(context: Context, scope: Scope, problem: str) -> Notation:
    """The notation of one problem's statistics: the main table's, unless that would hide one."""
    notation = main_notation(context, scope)
    if notation.places is None or context.settings.notation:
        return notation
    samples = scope.printed_samples[problem].values()
    values = [getattr(sample, name) for sample in samples for name in ("median", *_OF_A_SAMPLE)]
    if notation.hides(values) or any(1e6 < abs(value) < float("inf") for value in values):
        return notation_for([sample.median for sample in samples], notation.digits, values)
    return notation


def running_time_notation(context: Context, rows: list[TargetResult]) -> Notation:
    limits = [limit for row in rows for limit in (row.ert_low, row.ert_high)]
    times = [row.ert for row in rows]
    return notation_for(times, context.digits, limits, context.settings.notation)
