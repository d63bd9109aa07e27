"""The sentence of the methods on the tests of a parameter study."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.factors.effects import term_correction
from ecreport.compose.text.phrases import listed, say
from ecreport.model.results.factors import FACTORIAL
from ecreport.model.text import Name, Text


def factor_methods(context: Context) -> Iterator[Text]:
    if context.analysis.table(FACTORIAL)["p"].isna().all():
        return
    anova = (
        "repeated-measures or split-plot ANOVA with the Greenhouse–Geisser correction "
        "[@greenhouse1959]"
        if context.design.paired_by
        else "Type III ANOVA with sum-to-zero contrasts and HC3 errors [@mackinnon1985]"
    )
    yield say(
        f"Main effects and interactions of {{factors}} were tested on each problem by {anova}, "
        "and by the rank-based ANOVA-type statistic [@brunner1997], with {correction}.",
        correction=term_correction(context),
        factors=listed([Name(factor) for factor in context.study.factors]),
    )
