"""The command that plans the number of runs."""

from typing import Any

import click

from ecreport.cli.options import single_option
from ecreport.cli.terminal import show


@click.command(short_help="Say how many runs an effect needs.")
@single_option("--a12", type=float, metavar="X", help="The Â₁₂ to detect with the rank test.")
@single_option("--cohens-d", type=float, metavar="X", help="Cohen's d to detect with the t test.")
@single_option("--runs", type=int, metavar="N", help="Give the smallest effect that N runs detect.")
@single_option(
    "--power", type=float, default=0.8, metavar="X", help="The chance to detect it.  [default: 0.8]"
)
@single_option(
    "--alpha",
    type=float,
    default=0.05,
    metavar="X",
    help="The significance level.  [default: 0.05]",
)
@single_option(
    "--comparisons", type=int, default=1, metavar="M", help="The size of the family.  [default: 1]"
)
def plan(**options: Any) -> None:
    """Say how many runs are needed to detect an effect, or what effect some runs can detect."""
    from ecreport.analysis.planning import plan as make_plan
    from ecreport.compose.text.planning import plan_in_words

    result = make_plan(**options)
    show([plan_in_words(**vars(result), runs_given=options["runs"] is not None)])
