"""A figure and a table of statistics for each problem."""

import math
from collections.abc import Iterator

import numpy as np

from ecreport.compose.compare.notations import problem_notation
from ecreport.compose.compare.pair_figures import difference_interval, numbered, parts_of
from ecreport.compose.compare.pair_tables import difference_name
from ecreport.compose.compare.styles import statistic
from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import omnibus_result
from ecreport.compose.scope import Scope
from ecreport.compose.text.marks import a12_with_interval
from ecreport.compose.text.numbers import bracket
from ecreport.compose.text.phrases import capitalised, say, sentences
from ecreport.model.document import Figure, Paragraph, Section
from ecreport.model.plots import DistributionPlot, Interval, Sample
from ecreport.model.results.compare import OMNIBUS, OmnibusResult, SampleSummary
from ecreport.model.results.problems import CLUSTERS
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text, plain

_HEADINGS = {"best": "Best", "worst": "Worst", "mean": "Mean", "std": "s.d.", "median": "Median"}
# A figure of each problem belongs in the paper's appendix only while they are few.
_MOST_IN_APPENDIX = 60

READING_GUIDE = Paragraph(
    (
        "A box spans the quartiles, its whiskers reach the extreme finite runs, and the bar under "
        "it is the median’s interval. Dots are runs; beyond 200, evenly spaced ones stand for the "
        "rest. Histograms share their bins, and each is scaled to its own tallest bar.",
    ),
    "aside",
)


def problem_sections(context: Context) -> Iterator[Section]:
    if context.design.one_value_per_cell:
        return
    scopes = [scope for scope in context.own_scopes if scope.measure.kind == "value"]
    few = sum(len(scope.problems) for scope in scopes) <= _MOST_IN_APPENDIX
    for scope in scopes:
        omnibus = {row.problem: row for row in scope.rows(OMNIBUS)}
        clusters = {(r.problem, r.algorithm): r.cluster for r in scope.rows(CLUSTERS)}
        for problem in scope.problems:
            figures = _figures(context, scope, problem, few) if context.draws else ()
            table = _table(context, scope, problem, omnibus.get(problem), clusters)
            title = _title(context, scope, problem, len(scopes) > 1)
            yield Section(context.key("problem", scope, problem), title, (*figures, table))


def _title(context: Context, scope: Scope, problem: str, several_scopes: bool) -> Text:
    if not context.names_problems:
        return context.title(scope)
    name = capitalised(context.problem_in_prose(problem))
    return (
        say("{name}: {metric}", name=name, metric=context.title(scope)) if several_scopes else name
    )


def _figures(context: Context, scope: Scope, problem: str, in_appendix: bool) -> Iterator[Figure]:
    summaries = scope.samples[problem]
    samples = [
        _sample(context, scope, summaries[name]) for name in scope.control_last if name in summaries
    ]
    compared = any(sample.difference for sample in samples)
    control = context.algorithm(scope.control or "")
    subject = context.title(scope) + context.on_problem(problem)
    template = "Results for {subject}: box plots with the median’s {kind} interval"
    if compared:
        template += ", histograms, and the {difference} from {control} (filled if significant)."
    else:
        template += ", and histograms."
    if any(summary.published for summary in summaries.values()):
        template += " A published result shows its mean and the mean’s interval."
    for part, suffix, part_number in numbered(parts_of(samples)):
        caption = say(
            template + "{part}",
            subject=subject,
            kind=context.interval_kind,
            difference=difference_name(scope),
            control=control,
            part=part_number,
        )
        plot = DistributionPlot(
            context.metric(scope.measure.name).text,
            tuple(part),
            f"Difference from {control.text}" if compared else "",
        )
        leading = [name for name, summary in summaries.items() if summary.median_place == 1]
        alternative = f"Box plots and histograms of {plain(subject)}."
        if leading:
            alternative += f" Best median: {plain(context.algorithms(leading))}."
        yield Figure(
            context.key("runs", scope, problem, suffix), caption, plot, alternative, in_appendix
        )


def _sample(context: Context, scope: Scope, summary: SampleSummary) -> Sample:
    series = context.series(summary.algorithm)
    cell = (summary.problem, summary.algorithm)
    comparison = scope.against_control.get(cell)
    values = scope.runs.get(cell, np.empty(0))
    if summary.published:
        centre = Interval(series, summary.mean, summary.mean_low, summary.mean_high)
    else:
        centre = Interval(series, summary.median, summary.median_low, summary.median_high)
    difference = None if comparison is None else difference_interval(series, comparison)
    return Sample(values, summary.q1, summary.q3, centre, difference)


def _table(
    context: Context,
    scope: Scope,
    problem: str,
    omnibus: OmnibusResult | None,
    clusters: dict[tuple[str, str], int],
) -> Table:
    samples = scope.samples[problem]
    notation = problem_notation(context, scope, problem)
    compared = scope.is_compared and scope.control is not None
    failures = any(sample.failed for sample in samples.values())

    def row(sample: SampleSummary) -> Row:
        counts = (sample.n, sample.failed) if failures else (sample.n,)
        cells = [Cell(f"{count:,}", numbers=(count,)) for count in counts]
        cells += [
            Cell(statistic(context, sample, name, notation), numbers=(getattr(sample, name),))
            for name in _HEADINGS
        ]
        limits = (statistic(context, sample, f"median_{end}", notation) for end in ("low", "high"))
        cells.append(Cell(bracket(*limits)))
        if compared:
            comparison = scope.against_control.get((problem, sample.algorithm))
            known = comparison is not None and not math.isnan(comparison.a12)
            cells.append(
                Cell(" ".join(a12_with_interval(comparison)) if comparison and known else "")
            )
        if clusters:
            cells.append(Cell(str(clusters.get((problem, sample.algorithm), ""))))
        return Row(((context.algorithm(sample.algorithm),),), tuple(cells))

    columns = [Column(say("*n*")), *([Column(("Failed",))] if failures else [])]
    columns += [Column((heading,)) for heading in _HEADINGS.values()]
    columns.append(Column(("Median’s interval",), align="centre"))
    notes = [] if omnibus is None else [(*capitalised(omnibus_result(context, omnibus)), ".")]
    if compared:
        columns.append(Column(("Â₁₂",), align="centre"))
        control = context.algorithm(scope.control or "")
        notes.append(say("Â₁₂ is against {who}; above 0.5 is better.", who=control))
    if clusters:
        columns.append(Column(("Cluster",)))
        notes.append(("Scott–Knott cluster 1 is the best.",))
    caption = say(
        "Statistics of {metric}{where}, with {kind} intervals.",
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
