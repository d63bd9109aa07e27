"""The styles of the main table: which statistics a cell shows, and how."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import DEFAULT_DIGITS, UNDEFINED
from ecreport.compose.text.terms import compares_means
from ecreport.model.results.compare import SampleSummary

Printer = Callable[[float], str]
_QUANTILES = ("median", "median_low", "median_high", "q1", "q3", "iqr", "best", "worst")


@dataclass(frozen=True)
class Style:
    """What the cells of a main table show."""

    description: str
    """Starts a caption; `{interval}` stands for the kind of interval."""
    centre: str
    """A column of the summary, as are the `spread`s that fill `spread_form`."""
    spread: tuple[str, ...] = ()
    spread_form: str = "({})"
    digits: int = DEFAULT_DIGITS
    spread_digits: int | None = None
    exponent: str | None = None
    """The form of the exponent, in a style that is scientific whatever the values."""
    subscript: bool = False
    shades_places: bool = False
    """Shade the best and the second best, instead of the unbeaten."""
    lines: tuple[str, ...] = ()
    """Statistics that get a line each, the centre among them."""

    @property
    def statistics(self) -> tuple[str, ...]:
        """All that a table in this style prints."""
        return (*(self.lines or (self.centre,)), *self.spread)

    def print_spread(self, context: Context, sample: SampleSummary, printer: Printer) -> str:
        # Between infinite quartiles lies 0, which would read as runs that agree closely.
        if math.isinf(getattr(sample, self.centre)):
            return ""
        texts = [statistic(context, sample, name, printer) for name in self.spread]
        return "" if set(texts) <= {UNDEFINED} else self.spread_form.format(*texts)


STYLES = {
    "median-iqr": Style("Median (interquartile range)", "median", ("iqr",)),
    "mean-std": Style("Mean ± standard deviation", "mean", ("std",), "± {}"),
    "median-ci": Style(
        "Median [{interval} interval]", "median", ("median_low", "median_high"), "[{}, {}]"
    ),
    "mean-ci": Style("Mean [{interval} interval]", "mean", ("mean_low", "mean_high"), "[{}, {}]"),
    "median": Style("Median", "median"),
    "mean": Style("Mean", "mean"),
    "platemo": Style(
        "Mean (standard deviation)", "mean", ("std",), digits=5, spread_digits=3, exponent="e{:+d}"
    ),
    "jmetal": Style(
        "Median, with the interquartile range as a subscript,",
        "median",
        ("iqr",),
        "{}",
        spread_digits=2,
        exponent="e{:+03d}",
        subscript=True,
        shades_places=True,
    ),
    "cec": Style(
        "Best, worst, median, mean and standard deviation",
        "median",
        exponent="E{:+03d}",
        lines=("best", "worst", "median", "mean", "std"),
    ),
}
SINGLE_VALUES = Style("Results", "mean")
SUCCESS_RATES = replace(STYLES["mean-ci"], description="Success rate [{interval} Wilson interval]")


def style_of(context: Context, scope: Scope) -> Style:
    if context.design.one_value_per_cell:
        return SINGLE_VALUES
    if scope.measure.kind == "success":
        return SUCCESS_RATES
    if scope.measure.kind == "time":
        return STYLES["median-iqr"]
    means = compares_means(scope)
    style = STYLES[context.settings.style or ("mean-std" if means else "median-iqr")]
    return replace(style, centre="mean") if style.lines and means else style


def statistic(context: Context, sample: SampleSummary, name: str, printer: Printer) -> str:
    """One statistic of a sample in print, or a word for a value that falls on a failed run."""
    value: float = getattr(sample, name)
    if math.isnan(value) and sample.failed and context.settings.failed == "worst":
        no_interval = name.startswith("median_") and math.isnan(sample.median_coverage)
        is_one_run = name in _QUANTILES or context.design.one_value_per_cell
        if is_one_run and name != "iqr" and not no_interval:
            return "failed" if not context.settings.cutoff else "unsolved"
    return printer(value)
