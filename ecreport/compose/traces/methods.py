"""The sentences of the methods on how traces were read."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import listed, say
from ecreport.compose.traces.leaders import traced_scopes
from ecreport.model.text import Text


def trace_methods(context: Context) -> Iterator[Text | str]:
    traced = traced_scopes(context)
    if not traced:
        return
    words = {
        "best": "the best value so far",
        "logged": "the value last logged",
        "mean": f"the mean of the last {context.settings.last} records",
    }
    readings = dict.fromkeys(words[scope.measure.trace or "logged"] for scope in traced)
    when: Text = ("its end",)
    if budgets := [exact(budget) for budget in context.settings.at]:
        when = say("{unit} = {at}", unit=context.budget_unit, at=listed(budgets, len(budgets)))
    yield say(
        f"Traces were read as step functions of {' or '.join(readings)}, and each run’s value was "
        "taken at {when}.",
        when=when,
    )
    if any(scope.measure.kind == "time" for scope in context.scopes):
        yield say(
            "The expected running time is the budget spent by all runs divided by the number of "
            "successes [@hansen2021], with a bootstrap interval (seed {seed}); in the rank test "
            "on the time to the target, unsuccessful runs come last.",
            seed=str(context.settings.seed),
        )
