"""A plan for the number of runs, in words."""

from ecreport.compose.text.numbers import decimals, exact
from ecreport.model.plurals import counted


def plan_in_words(
    *,
    runs: int,
    a12: float | None,
    cohens_d: float | None,
    power: float,
    alpha: float,
    comparisons: int,
    runs_given: bool,
) -> str:
    level = f"α = {exact(alpha)}, two-sided"
    if comparisons > 1:
        level += f", shared by Bonferroni’s rule among {comparisons:,} comparisons"
    effects = [
        f"{name} = {decimals(size, 3) if runs_given else exact(size)} with the {test} test"
        for name, size, test in (("Â₁₂", a12, "Mann–Whitney"), ("Cohen’s d", cohens_d, "t"))
        if size is not None
    ]
    terms = f"power {exact(power)}; {level}"
    if runs_given:
        smallest = ", or ".join(effects)
        too_few = (
            " That is too few for the Mann–Whitney test, at any effect." if a12 is None else ""
        )
        return f"With {counted(runs, 'run')} each, you can detect {smallest} ({terms}).{too_few}"
    return f"{counted(runs, 'run')} of each algorithm are needed to detect {effects[0]} ({terms})."
