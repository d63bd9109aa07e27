"""What each check says when it passes, when it is flagged, and what to do then."""

from collections.abc import Callable
from typing import NamedTuple

from ecreport.compose.text.numbers import decimals, exact, number, percent
from ecreport.model.checks import Check
from ecreport.model.plurals import counted


class Wording(NamedTuple):
    """The sentences of one check."""

    title: str
    """What is true when the check passes."""
    trouble: str
    """What is wrong; `{cases}` stands for the list of findings."""
    advice: str
    detail: Callable[[float], str] | None = None
    """A finding's value in words; `{effect}` stands for the name of the effect size."""
    caveat: bool = False
    """It changes how the results read, so the first page names its cases; others it only counts."""
    rare: bool = False
    """It concerns few kinds of study, so it is left out where it does not apply."""


def _runs(count: float) -> str:
    return counted(int(count), "run")


def _effect(value: float) -> str:
    return f"{{effect}} = {decimals(value, 2)}"


WORDINGS = {
    Check.FEW_RUNS: Wording(
        "At least 30 runs",
        "Fewer than 30 runs: {cases}.",
        "Small and medium effects will often be missed; `ecreport plan` gives the runs needed.",
        _runs,
    ),
    Check.UNEQUAL_RUNS: Wording(
        "Equal numbers of runs",
        "Fewer runs than other algorithms have: {cases}.",
        "The tests allow for this; make sure that no run went missing because of its result.",
        _runs,
    ),
    Check.FAILED_RUNS: Wording(
        "No failed runs",
        "Some runs failed and {treatment}: {cases}.",
        "Say so in the paper, with the reason.",
        _runs,
        caveat=True,
    ),
    Check.MISSING_SAMPLES: Wording(
        "Every algorithm of a table ran all its problems",
        "Problems that an algorithm did not run are left out of the mean ranks: {cases}.",
        "The head-to-head record still uses every problem that both algorithms ran.",
        caveat=True,
    ),
    Check.UNCORRECTED: Wording(
        "Multiple comparisons are corrected for",
        "No correction was made for many tests, so some wins may be due to chance: {cases}.",
        "Keep the default `--correction` and `--family`.",
        lambda count: f"{exact(count)} tests",
        caveat=True,
    ),
    Check.OUT_OF_REACH: Wording(
        "Significance is within reach",
        "With so few runs, {tests} significant, whatever the values: {cases}.",
        "Add runs, or make fewer comparisons with `--control`.",
        lambda count: f"it takes at least {_runs(count)} each",
        caveat=True,
    ),
    Check.RANKING_OUT_OF_REACH: Wording(
        "Enough problems to test the ranking",
        "With so few problems, {tests} significant across them: {cases}.",
        "Add problems, or read the mean ranks as a description.",
        lambda count: f"it takes at least {exact(count)} different problems",
        caveat=True,
    ),
    Check.NEGLIGIBLE_WIN: Wording(
        "No win is negligible",
        "Significant, but with a negligible effect: {cases}.",
        "Report the effect size beside the mark.",
        _effect,
    ),
    Check.UNEQUAL_SPREAD: Wording(
        "Wins hold with unequal spreads allowed for",
        "The Brunner–Munzel test, which allows for unequal spreads, does not support {tests} (‡): "
        "{cases}.",
        "Do not rest a claim on these, or use `--test brunner-munzel` throughout.",
        lambda p: f"adjusted p = {number(p)}",
        caveat=True,
    ),
    Check.LARGE_INCONCLUSIVE: Wording(
        "No large effect is inconclusive",
        "A large effect, but not significant: {cases}.",
        "Do not call these equal; a new study with more runs may decide them.",
        _effect,
    ),
    Check.MEDIAN_DISAGREES: Wording(
        "Marks agree with the medians",
        "The test and the medians disagree on the winner: {cases}.",
        "The marks follow the test; look at the histograms before naming a winner.",
    ),
    Check.MEAN_DISAGREES: Wording(
        "Marks agree with the means",
        "The test and the means disagree on the winner: {cases}.",
        "A few extreme runs can do this; say whether typical or average results matter.",
    ),
    Check.SKEWED: Wording(
        "No parametric test on skewed data",
        "A test of means is used on clearly skewed runs: {cases}.",
        "The test’s error rate and the mean’s interval may be off; prefer `--test wilcoxon`.",
        lambda skewness: f"skewness {decimals(skewness, 1)}",
        caveat=True,
    ),
    Check.SOLVED_BY_ALL: Wording(
        "No problem ends alike in every run",
        "Every algorithm always ends at the same value: {cases}.",
        "Such a problem only draws the mean ranks together; say so, or make it harder.",
        lambda value: f"all at {number(value)}",
    ),
    Check.DUPLICATE_RUNS: Wording(
        "No sign of duplicated runs",
        "Runs repeat each other, so they may not be independent: {cases}.",
        "Look for a reused seed or a copied file; until then the *p*-values cannot be trusted.",
        caveat=True,
    ),
    Check.TINY_SHIFT: Wording(
        "No win rests on the last digits",
        "A win by a shift that is tiny beside the spread: {cases}.",
        "If such differences mean nothing, set `--resolution` or `--floor`.",
        lambda shift: f"shift {number(abs(shift))}",
        caveat=True,
    ),
    Check.UNSUPPORTED_RANK: Wording(
        "Rank differences hold head to head",
        "A significant difference across problems that the sign test does not support: {cases}.",
        "It may rest on a few problems or on who else took part; cite the head-to-head record.",
        lambda p: f"sign test p = {number(p)}",
        caveat=True,
    ),
    Check.ONE_SIDED: Wording(
        "Tests are two-sided",
        "The tests are one-sided, so a difference the other way shows as inconclusive.",
        "That is sound only if the direction was chosen before the results were seen.",
        caveat=True,
    ),
    Check.DEPENDENT_FOLDS: Wording(
        "Folds are not taken as independent",
        "Folds share training data, and a test that ignores this finds too many differences.",
        "Use `--test corrected-t`, with `--folds` or `--test-fraction`.",
        caveat=True,
        rare=True,
    ),
    Check.UNDEFINED_TEST: Wording(
        "Every test is defined",
        "The test is undefined, and the comparison leaves the family: {cases}.",
        "Constant, infinite or failed runs do this; a rank test can compare them.",
        caveat=True,
        rare=True,
    ),
    Check.UNEQUAL_BUDGETS: Wording(
        "Equal budgets",
        "The algorithms had different budgets, so their final values are not like for like: "
        "{cases}.",
        "Compare them at one budget with `--at`.",
        lambda budget: f"stops at a budget of {exact(budget)} or less",
        caveat=True,
        rare=True,
    ),
    Check.WORSENING_TRACE: Wording(
        "Traces never get worse",
        "Some traces get worse at times, and are read as logged: {cases}.",
        "That suits a validation score; for an optimiser’s best so far use `--trace best`.",
        _runs,
        caveat=True,
        rare=True,
    ),
    Check.REFERENCE_FROM_RUNS: Wording(
        "The reference fronts are independent of the runs",
        "The reference front is made from the runs, so the indicators depend on who took part: "
        "{cases}.",
        "Adding or leaving out an algorithm can change every value, and even a winner. "
        "`--reference-front` fixes the front.",
        caveat=True,
        rare=True,
    ),
    Check.BEYOND_REFERENCE: Wording(
        "No run goes far beyond the reference front",
        "Some runs are far better in an objective than the whole reference front: {cases}.",
        "Check that the front is this problem’s, in the same units, and that `--better` is right.",
        lambda share: f"by {percent(share)} of its extent",
        caveat=True,
        rare=True,
    ),
    Check.ZERO_HYPERVOLUME: Wording(
        "Every run has a point within the reference point",
        "Some runs have a hypervolume of 0, and tie however far off they are: {cases}.",
        "IGD+ tells them apart, and so does a larger `--reference-point`.",
        _runs,
        rare=True,
    ),
    Check.ESTIMATED_HYPERVOLUME: Wording(
        "The hypervolumes are exact",
        "The hypervolume is approximated by sampling, since the exact one is out of reach: "
        "{cases}.",
        "Say so in the paper. Its errors are unbiased and independent, so the tests stay valid.",
        caveat=True,
        rare=True,
    ),
}
