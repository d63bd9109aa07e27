"""The command that plans the number of runs."""

from typing import Any

import click

from ecreport.cli.terminal import show


@click.command(short_help="Say how many runs an effect needs.")
@click.option("--a12", type=float, metavar="X", help="The Â₁₂ to detect with the rank test.")
@click.option("--cohens-d", type=float, metavar="X", help="Cohen's d to detect with the t test.")
@click.option("--runs", type=int, metavar="N", help="Give the smallest effect that N runs detect.")
@click.option(
    "--power", default=0.8, metavar="X", show_default=True, help="The chance to detect it."
)
@click.option(
    "--alpha", default=0.05, metavar="X", show_default=True, help="The significance level."
)
@click.option(
    "--comparisons", default=1, metavar="M", show_default=True, help="The size of the family."
)
def plan(**options: Any) -> None:
    """Say how many runs are needed to detect an effect, or what effect some runs can detect."""
    from ecreport.analysis.planning import plan as make_plan
    from ecreport.compose.text.planning import plan_in_words

    result = make_plan(**options)
    show([plan_in_words(**vars(result), runs_given=options["runs"] is not None)])
