"""What constraints add: who found no feasible solution, and how infeasible runs were ranked."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import exact, percent
from ecreport.compose.text.phrases import listed, say, sentences, share_of
from ecreport.compose.text.terms import compares_means
from ecreport.compose.topics import NamedValue, Topic
from ecreport.model.results.feasibility import Feasibility
from ecreport.model.text import Text

_MOST_NAMED = 3


def _final_samples(context: Context) -> list[Feasibility]:
    """Each sample once: in the metric with the most, at the last budget."""
    last = {(scope.measure.name, scope.group): scope for scope in context.own_scopes}
    by_metric: dict[str, list[Feasibility]] = {}
    for (metric, _), scope in last.items():
        by_metric.setdefault(metric, []).extend(scope.feasibility.values())
    return min(by_metric.values(), key=lambda rows: sum(row.feasible - row.n for row in rows))


def _finding(context: Context) -> Text:
    samples = _final_samples(context)
    if not samples:
        return ()
    feasible, total = sum(row.feasible for row in samples), sum(row.n for row in samples)
    never: dict[str, dict[str, None]] = {}
    for row in samples:
        if row.n and not row.feasible:
            never.setdefault(row.algorithm, {})[row.problem] = None
    cases = [
        say("{who} on {where}", who=context.algorithm(name), where=context.problems(problems, 3))
        if context.names_problems
        else (context.algorithm(name),)
        for name, problems in never.items()
    ]
    where = " in some group" if context.study.groups else ""
    return sentences(
        f"A feasible solution was found in {share_of(feasible, total, 'run')}.",
        say(
            f"None was found{where} by {{cases}}.", cases=listed(cases, _MOST_NAMED, separator="; ")
        )
        if cases
        else (),
    )


def _methods(context: Context) -> Iterator[Text | str]:
    if not context.has_infeasible_runs:
        yield "No run violated its constraints."
        return
    tolerance = context.settings.violation_tolerance
    rule = f"its constraint violation was at most {exact(tolerance)}"
    yield say(
        f"A run was feasible if {rule if tolerance else 'it violated no constraint'}. Tests, ranks "
        "and effect sizes follow Deb’s rules [@deb2000]: a feasible run beats an infeasible one, "
        "and of two infeasible runs the one with the smaller violation is better."
    )
    yield (
        "A sample whose median or mean rests on an infeasible run ranks behind the others, by its "
        "share of feasible runs and then by its mean violation."
    )
    if any(compares_means(scope) for scope in context.own_scopes):
        yield "A test of means is undefined for a sample with an infeasible run."
    if context.derived_scopes:
        yield "Only a feasible solution can reach a target."


def _values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    for (problem, algorithm), row in scope.feasibility.items():
        yield problem, algorithm, "feasible", str(row.feasible)
        yield problem, algorithm, "feasible_share", percent(row.feasible_share)


TOPIC = Topic(closing_finding=_finding, methods=_methods, values=_values)
