"""The runs on each problem: grids of box plots, and one problem's runs in detail."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ecreport.compose.compare.pair_figures import difference_interval
from ecreport.compose.compare.pair_tables import difference_name
from ecreport.compose.context import Context
from ecreport.compose.figures import MOST_UPRIGHT_BOXES, numbered, parts_of, problem_grids
from ecreport.compose.scope import Scope
from ecreport.compose.text.marks import unconfirmed_note, with_doubt
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.document import Figure
from ecreport.model.grid import Axis, Box, Grid, Histogram, IntervalBar, Panel, ReferenceLine
from ecreport.model.results.compare import SampleSummary
from ecreport.model.text import plain

_PUBLISHED = "A published result shows its mean and the mean’s interval."
_INFEASIBLE = "Infeasible runs rank behind feasible ones, and are counted beside the axis."


def box_grids(context: Context, scope: Scope) -> Iterator[Figure]:
    samples = [sample for row in scope.samples.values() for sample in row.values()]
    for names, suffix, number in numbered(parts_of(scope.control_last)):
        caption = sentences(
            say(
                "Box plots of {metric}; {direction} is better. A box spans the quartiles, with a "
                "line at the median; dots are runs over 1.5 interquartile ranges beyond it.",
                metric=context.title(scope),
                direction=scope.measure.better,
            ),
            _PUBLISHED if any(sample.published for sample in samples) else "",
            _INFEASIBLE * scope.has_infeasible_runs,
            number.strip().replace("Part", "Algorithms, part"),
        )
        panel_of = partial(_box_panel, context, scope, names)
        yield from problem_grids(context, "boxes", scope, panel_of, caption, part=suffix)


def _box_panel(context: Context, scope: Scope, algorithms: Sequence[str], problem: str) -> Panel:
    """One problem's box plots.

    Every algorithm keeps its place, also on a problem that it did not run.
    """
    summaries = scope.samples[problem]
    boxes = tuple(
        _box(context, scope, summaries[name], position, in_detail=False)
        for position, name in enumerate(algorithms)
        if name in summaries
    )
    names = tuple(context.algorithm(name).text for name in algorithms)
    if len(names) > MOST_UPRIGHT_BOXES:
        return Panel(boxes, _value_axis(context, scope), Axis(names=names, shared=True))
    return Panel(boxes, Axis(names=names), _value_axis(context, scope))


def _value_axis(context: Context, scope: Scope) -> Axis:
    return Axis(context.metric(scope.measure.name).text, context.settings.scale)


def _box(
    context: Context, scope: Scope, sample: SampleSummary, position: int, in_detail: bool
) -> Box | IntervalBar:
    series = context.series(sample.algorithm)
    if sample.published:
        return IntervalBar(series, position, sample.mean, sample.mean_low, sample.mean_high)
    values = scope.runs.get((sample.problem, sample.algorithm), np.empty(0))
    limits = (sample.median_low, sample.median_high) if in_detail else (np.nan, np.nan)
    quartiles = sample.q1, sample.median, sample.q3
    infeasible = scope.infeasible_counts.get((sample.problem, sample.algorithm), 0)
    return Box(series, position, values, *quartiles, limits, in_detail, infeasible)


def run_figures(context: Context, scope: Scope, problem: str) -> Iterator[Figure]:
    """One problem: every run in a box plot, histograms, and the differences from the control."""
    summaries = scope.samples[problem]
    control = context.algorithm(scope.control or "")
    subject = context.title(scope) + context.on_problem(problem)
    leading = [name for name, summary in summaries.items() if summary.median_place == 1]
    alternative = f"Box plots and histograms of {plain(subject)}."
    if leading:
        alternative += f" Best median: {plain(context.algorithms(leading))}."
    samples = [summaries[name] for name in scope.control_last if name in summaries]
    for part, suffix, number in numbered(parts_of(samples)):
        panels = _run_panels(context, scope, part)
        template = "Results for {subject}: box plots with the median’s {kind} interval"
        if len(panels) > 2:
            template += ", histograms, and the {difference} from {control} (filled if significant)."
        else:
            template += ", and histograms."
        caption = say(
            template + "{doubts}{published}{infeasible}{part}",
            doubts=f" {unconfirmed_note(panels[0].y.names)}".rstrip(),
            subject=subject,
            kind=context.interval_kind,
            difference=difference_name(scope),
            control=control,
            published=f" {_PUBLISHED}" if any(sample.published for sample in part) else "",
            infeasible=f" {_INFEASIBLE}" * scope.has_infeasible_runs,
            part=number,
        )
        grid = Grid(panels, columns=len(panels), width="page")
        yield Figure(context.key("runs", scope, problem, suffix), caption, grid, alternative)


def _run_panels(
    context: Context, scope: Scope, samples: Sequence[SampleSummary]
) -> tuple[Panel, ...]:
    comparisons = [scope.against_control.get((s.problem, s.algorithm)) for s in samples]
    names = (context.algorithm(sample.algorithm).text for sample in samples)
    rows = Axis(names=tuple(map(with_doubt, names, comparisons)), shared=True)
    values = _value_axis(context, scope)
    boxes = tuple(_box(context, scope, s, row, in_detail=True) for row, s in enumerate(samples))
    bars = tuple(Histogram(b.series, b.position, b.values) for b in boxes if isinstance(b, Box))
    key = context.key("problem", scope, samples[0].problem)
    panels = (Panel(boxes, values, rows, problem_key=key), Panel(bars, values, rows))
    differences = [
        difference_interval(context.series(sample.algorithm), row, comparison)
        for row, (sample, comparison) in enumerate(zip(samples, comparisons, strict=True))
        if comparison
    ]
    if not differences:
        return panels
    label = f"Difference from {context.algorithm(scope.control or '').text}"
    return (*panels, Panel((ReferenceLine("x", 0), *differences), Axis(label), rows))
