"""The signs that stand for outcomes, and the sentence that explains them."""

from collections.abc import Collection, Iterable

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope, Tally
from ecreport.compose.text.effects import effect_size
from ecreport.compose.text.numbers import MINUS, bracket, decimals, p_relation
from ecreport.compose.text.phrases import joined, say
from ecreport.compose.text.terms import control_hypothesis
from ecreport.model.results.compare import Comparison, SampleSummary
from ecreport.model.results.declaration import MIRRORED
from ecreport.model.text import Text, plain

DAGGER = "†"
UNCONFIRMED = "‡"
_UNCONFIRMED_NOTE = (
    f"{UNCONFIRMED} Not significant by the Brunner–Munzel test, which allows for unequal spreads."
)
COUNTS = f"+/{MINUS}/≈"
COUNTS_IN_WORDS = "wins/losses/inconclusive"
"""Every table counts outcomes in this order, and under these signs and words."""
_SIGNS = {"better": "+", "worse": MINUS, "inconclusive": "≈"}
_TURNED = str.maketrans(f"+{MINUS}", f"{MINUS}+")
MEANINGS = {
    "+": "significantly better",
    MINUS: "significantly worse",
    "≈": "inconclusive",
    "=": "equivalent within the margin",
    "?": "the test is undefined",
}


def own_mark(comparison: Comparison) -> str:
    """The mark of a comparison's `algorithm`, whatever --marks says."""
    if comparison.method == "undefined":
        return "?"
    if comparison.outcome == "inconclusive" and comparison.equivalent:
        return "="
    return _SIGNS[comparison.outcome] + UNCONFIRMED * comparison.unconfirmed


def turned(symbol: str) -> str:
    """The same mark as the other algorithm of the pair has it."""
    return symbol.translate(_TURNED)


def mark(context: Context, comparison: Comparison) -> str:
    """A comparison's mark, said of the algorithm that `--marks` chooses."""
    return _as_chosen(context, own_mark(comparison))


def post_hoc_mark(context: Context, outcome: str, equivalent: bool) -> str:
    """The mark of a test across problems, as it stands in a cell."""
    return "=" if equivalent else printed(context, _as_chosen(context, _SIGNS[outcome]))


def _as_chosen(context: Context, own: str) -> str:
    return own if context.settings.marks == "algorithm" else turned(own)


def with_doubt(label: str, comparison: Comparison | None) -> str:
    """A row's label in a figure where a filled point stands for + or −, and the mark's ‡."""
    rest = own_mark(comparison)[1:] if comparison else ""
    return f"{label} {rest}" if rest else label


def unconfirmed_note(marks: Iterable[str]) -> str:
    """The meaning of ‡, if one of these marks has it."""
    return _UNCONFIRMED_NOTE if any(UNCONFIRMED in each for each in marks) else ""


def printed(context: Context, symbol: str) -> str:
    """A mark as it stands in a cell."""
    is_hidden = context.settings.hide_inconclusive and symbol == _SIGNS["inconclusive"]
    return "" if is_hidden else symbol


def counts(context: Context, tally: Tally) -> Tally:
    """An algorithm's outcomes against the control as tables count them: as their marks do."""
    if context.settings.marks == "control" and context.design.control is not None:
        return tally.turned
    return tally


def whose_counts(context: Context) -> Text:
    """`of each algorithm against DE`, or the other way round where the marks are the control's."""
    if context.design.control is None:
        return ("of each algorithm against all the others",)
    of_control = context.settings.marks == "control"
    template = (
        "of {who} against each algorithm" if of_control else "of each algorithm against {who}"
    )
    return say(template, who=context.algorithm(context.design.control))


def explain_inconclusive(context: Context) -> str:
    return f"{'no mark (≈)' if context.settings.hide_inconclusive else '≈'}: inconclusive"


def explain_signs(context: Context, scope: Scope, subject: str = "the column’s algorithm") -> Text:
    """What + and − mean, in words. A one-sided test can give only one of the two signs."""
    signs, outcomes = f"+ ({MINUS})", "better (worse)"
    of_control = context.settings.marks == "control"
    if hypothesis := control_hypothesis(context):
        outcomes = hypothesis if of_control else MIRRORED[hypothesis]
        signs = _SIGNS[outcomes]
    control = context.algorithm(scope.control or "")
    return say(
        f"{signs}: {{one}} is significantly {outcomes} than {{other}}",
        one=control if of_control else subject,
        other=subject if of_control else control,
    )


def explain_marks(context: Context, scope: Scope, used: Collection[str], subject: str) -> Text:
    """The meaning of each mark, of the rare ones only where they are used."""
    rare = {
        "=": "=: equivalent within the margin, and counted with ≈",
        "?": "?: the test is undefined for these runs, and counted with ≈",
    }
    meanings = [meaning for symbol, meaning in rare.items() if any(symbol in m for m in used)]
    return joined(
        [explain_signs(context, scope, subject), explain_inconclusive(context), *meanings], "; "
    )


def p_values_in_words(context: Context, comparison: Comparison) -> str:
    return (
        f"p {p_relation(comparison.p, context.alpha)}, "
        f"adjusted p {p_relation(comparison.p_adjusted, context.alpha)}"
    )


def effect_in_words(context: Context, estimate: float, low: float, high: float) -> str:
    interval = bracket(decimals(low, 2), decimals(high, 2))
    return f"{effect_size(context).name} = {decimals(estimate, 2)} {interval}"


def hover(context: Context, sample: SampleSummary, comparison: Comparison | None) -> str:
    """What a cell shows on a screen, and what a screen reader says of it."""
    name = context.algorithm(sample.algorithm).text
    where = plain(context.on_problem(sample.problem))
    size = f"n = {sample.n:,}" + (f" ({sample.failed:,} failed)" if sample.failed else "")
    if comparison is None:
        return f"{name}{where}: {size}"
    return (
        f"{name} against {context.algorithm(comparison.versus).text}{where}: "
        f"{MEANINGS[own_mark(comparison)[0]]}; {size}; {p_values_in_words(context, comparison)}; "
        f"{effect_in_words(context, *effect_size(context).of(comparison))}"
    )
