"""The effect size that a report prints: the share of pairs won for paired runs, or else Â₁₂."""

from typing import NamedTuple

from ecreport.compose.context import Context
from ecreport.compose.text.numbers import bracket, decimals
from ecreport.compose.text.phrases import Part, say
from ecreport.model.results.compare import Comparison
from ecreport.model.text import Text


class EffectSize(NamedTuple):
    """A measure from 0 to 1 of how often one algorithm's run is the better one."""

    column: str
    """Of `comparisons`; its interval is in the same name with `_low` and `_high`."""
    name: str
    heading: str
    definition: str

    def of(self, row: Comparison) -> tuple[float, float, float]:
        """The estimate and its limits."""
        estimate, low, high = (getattr(row, self.column + end) for end in ("", "_low", "_high"))
        return estimate, low, high

    def with_interval(self, row: Comparison) -> tuple[str, str]:
        estimate, low, high = (decimals(value, 2) for value in self.of(row))
        return estimate, bracket(low, high)

    def explained(self, one: Part, other: Part) -> Text:
        """`Â₁₂: the probability that a run of A is better than a run of B, ties counting half.`"""
        return say(f"{self.heading}: {self.definition}, ties counting half.", one=one, other=other)


A12 = EffectSize(
    "a12", "Â₁₂", "Â₁₂", "the probability that a run of {one} is better than a run of {other}"
)
PAIRS_WON = EffectSize(
    "pairs_won",
    "share of pairs won",
    "Pairs won",
    "the share of paired runs in which {one} is better than {other}",
)


def effect_size(context: Context) -> EffectSize:
    return PAIRS_WON if context.all_compared_in_pairs else A12
