"""A table of statistics for each problem."""

import math
from collections.abc import Iterator

from ecreport.compose.compare.notations import problem_notation
from ecreport.compose.compare.styles import statistic
from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import omnibus_result
from ecreport.compose.scope import Scope
from ecreport.compose.text.effects import effect_size
from ecreport.compose.text.numbers import bracket
from ecreport.compose.text.phrases import capitalised, say, sentences
from ecreport.model.results.compare import OMNIBUS, OmnibusResult, SampleSummary
from ecreport.model.results.problems import CLUSTERS
from ecreport.model.table import Cell, Column, Row, Table

_HEADINGS = {"best": "Best", "worst": "Worst", "mean": "Mean", "std": "s.d.", "median": "Median"}


def statistics_tables(context: Context, scope: Scope) -> Iterator[tuple[str, Table]]:
    """Each problem with its table."""
    omnibus = {row.problem: row for row in scope.rows(OMNIBUS)}
    clusters = {(row.problem, row.algorithm): row.cluster for row in scope.rows(CLUSTERS)}
    for problem in scope.problems:
        yield problem, _table(context, scope, problem, omnibus.get(problem), clusters)


def _table(
    context: Context,
    scope: Scope,
    problem: str,
    omnibus: OmnibusResult | None,
    clusters: dict[tuple[str, str], int],
) -> Table:
    samples = scope.printed_samples[problem]
    notation = problem_notation(context, scope, problem)
    compared = scope.is_compared and scope.control is not None
    effect = effect_size(context)
    failures = any(sample.failed for sample in scope.samples[problem].values())

    def row(sample: SampleSummary) -> Row:
        counts = [sample.n, *[scope.samples[problem][sample.algorithm].failed] * failures]
        if scope.has_infeasible_runs:
            own = scope.feasibility.get((problem, sample.algorithm))
            counts.append(own.feasible if own else sample.n)
        cells = [Cell(f"{count:,}", numbers=(count,)) for count in counts]
        cells += [
            Cell(statistic(context, sample, name, notation), numbers=(getattr(sample, name),))
            for name in _HEADINGS
        ]
        limits = (statistic(context, sample, f"median_{end}", notation) for end in ("low", "high"))
        cells.append(Cell(bracket(*limits), numbers=(sample.median_low, sample.median_high)))
        if compared:
            comparison = scope.against_control.get((problem, sample.algorithm))
            if comparison is None or math.isnan(comparison.a12):
                cells.append(Cell(""))
            else:
                text = " ".join(effect.with_interval(comparison))
                cells.append(Cell(text, numbers=effect.of(comparison)))
        if clusters:
            cells.append(Cell(str(clusters.get((problem, sample.algorithm), ""))))
        return Row(((context.algorithm(sample.algorithm),),), tuple(cells))

    columns = [Column(say("*n*")), *([Column(("Failed",))] if failures else [])]
    columns += [Column(("Feasible",))] * scope.has_infeasible_runs
    columns += [Column((heading,)) for heading in _HEADINGS.values()]
    columns.append(Column(("Median’s interval",), align="centre"))
    notes = [] if omnibus is None else [(*capitalised(omnibus_result(context, omnibus)), ".")]
    if compared:
        columns.append(Column((effect.heading,), align="centre"))
        control = context.algorithm(scope.control or "")
        notes.append(say(f"{effect.heading}: against {{who}}; above 0.5 is better.", who=control))
    if clusters:
        columns.append(Column(("Cluster",)))
        notes.append(("Scott–Knott cluster 1 is the best.",))
    if any(s.n and not s.failed and math.isnan(s.median_coverage) for s in samples.values()):
        notes.append(("A dash for an interval: too few runs.",))
    caption = say(
        "Statistics of {metric}{where}{runs}, with {kind} intervals.",
        runs=" over the feasible runs" * scope.has_infeasible_runs,
        metric=context.title(scope),
        where=context.on_problem(problem),
        kind=context.interval_kind,
    )
    return Table(
        context.key("statistics", scope, problem),
        caption,
        (("Algorithm",),),
        tuple(columns),
        tuple(row(samples[name]) for name in scope.control_last if name in samples),
        note=sentences(*notes),
        in_appendix=len(scope.problems) == 1,
    )
