"""The methods, as paragraphs that can go into a paper."""

from collections.abc import Iterator

import pandas as pd

from ecreport.compose.context import Context
from ecreport.compose.filters import filters_in_methods
from ecreport.compose.text.numbers import confidence, exact
from ecreport.compose.text.phrases import joined, listed, say, sentences
from ecreport.compose.text.terms import (
    counted_groups,
    entrants,
    runs_of,
    success_rule,
)
from ecreport.compose.topics import topics_of
from ecreport.model.document import Paragraph
from ecreport.model.floors import floor_of
from ecreport.model.option import for_metric
from ecreport.model.plurals import counted
from ecreport.model.results.compare import SUMMARY
from ecreport.model.study import CUT_SHORT
from ecreport.model.text import Name, Text


def method_paragraphs(context: Context) -> list[Paragraph]:
    version = context.analysis.versions.get("ecreport", "")
    paragraphs = [sentences(_design(context), *_preparation(context), *_description(context))]
    if origins := [text for topic in topics_of(context) for text in topic.preparation(context)]:
        first = sentences(_design(context), *origins, *_preparation(context))
        paragraphs = [first, sentences(*_description(context))]
    for topic in topics_of(context):
        begun = () if topic.starts_paragraph else paragraphs.pop()
        paragraphs.append(sentences(begun, *topic.methods(context)))
    paragraphs = [text for text in paragraphs if text]
    paragraphs[-1] = sentences(paragraphs[-1], f"The analysis was made with ecreport {version}.")
    return [Paragraph(text) for text in paragraphs]


def _design(context: Context) -> Text:
    study = context.study
    measures = list({scope.measure.name: scope.measure for scope in context.own_scopes}.values())
    directions = [
        say(f"{better} is better for {{names}}", names=listed(names, len(names)))
        for better in ("lower", "higher")
        if (names := [context.metric(m.name) for m in measures if m.better == better])
    ]
    one_value = context.design.one_value_per_cell
    runs = "one value" if one_value else runs_of(context, *context.own_scopes)
    groups: Text = ()
    if study.group_name:
        groups = (" at ", *counted_groups(context))
    design = say(
        f"The study covers {entrants(context)} on {counted(len(study.problems), 'problem')}"
        f"{{groups}}, with {runs} each; {{directions}}.",
        groups=groups,
        directions=joined(directions, ", and "),
    )
    return design if one_value else sentences(design, _pairing(context))


def _pairing(context: Context) -> Text:
    design, folds = context.design, context.settings.folds
    template = (
        "Runs were paired by {by}." if design.paired_by else "Runs were treated as independent."
    )
    if design.test_fraction:
        resampling = f"Each resample held out {100 * design.test_fraction:.3g}% of the data."
        if folds:
            resampling = f"The resamples are folds of {folds}-fold cross-validation."
        template = f"{resampling} {template.replace('Runs', 'Results')}"
    return say(template, by=listed([Name(column) for column in design.paired_by]))


def _preparation(context: Context) -> Iterator[Text | str]:
    settings = context.settings
    yield filters_in_methods(context)
    if "optimum" in context.study.runs:
        yield "Each problem’s optimum was subtracted from its values."
    for metric in context.study.metrics:
        if metric.binary:
            continue
        name = context.metric(metric.name)
        if floor := floor_of(metric, settings):
            bound = f"{'up to' if metric.precision else 'below'} {exact(floor)}"
            yield say(f"Magnitudes of {{name}} {bound} were set to 0.", name=name)
        if step := for_metric(settings.resolution, metric.name):
            yield say(f"Values of {{name}} were rounded to multiples of {exact(step)}.", name=name)
    yield from _endings(context)
    # Each budget is another look at the same runs, so only the last counts.
    last = {(scope.measure.name, scope.group): scope for scope in context.own_scopes}
    if failed := sum(int(scope.table(SUMMARY)["failed"].sum()) for scope in last.values()):
        fate = "ranked behind every finished run" if settings.failed == "worst" else "left out"
        extent = "in all" if len(context.study.metrics) == 1 else "over all metrics"
        what = "Failed runs" if "discarded" in context.study.runs else "Runs without a value"
        yield f"{what} ({failed:,} {extent}) were {fate}."
    published = context.analysis.table(SUMMARY)["published"].any()
    if published and not context.design.one_value_per_cell:
        yield "Some samples are known only by their published mean, standard deviation and size."


def _endings(context: Context) -> Iterator[Text | str]:
    """Which runs were taken for failures though they have a value."""
    runs = context.study.runs
    failed = []
    if "discarded" in runs:
        endings = runs.get("status", pd.Series("", runs.index)).astype(str)
        has_successes = endings.isin(endings[runs["value"].notna()].unique())
        failed = endings.mask(has_successes, "")[runs["discarded"].notna()].unique().tolist()
    if "" in failed:
        yield "The time of a run without a result was counted as failed too."
    if statuses := [Name(status) for status in failed if status not in (CUT_SHORT, "")]:
        template = "A run failed if it ended with the status {statuses}."
        yield say(template, statuses=listed(statuses, 12, last="or"))
    if CUT_SHORT in failed:
        yield "A run failed if its trace ends far before the others, short of their best value."
    if context.settings.cut_short == "by-design" and context.study.traces is not None:
        yield "A run that ended early keeps its last value."


def _description(context: Context) -> Iterator[Text | str]:
    if context.design.one_value_per_cell:
        return
    kinds = {scope.measure.kind for scope in context.scopes}
    level = confidence(context.alpha)
    if "value" in kinds:
        yield say(
            f"The {level} intervals are from order statistics for medians and from Student’s *t* "
            "for means."
        )
    if context.design.test_fraction and context.study.format_1:
        yield "The intervals of medians, means and Â₁₂ treat the resamples as independent."
    elif context.design.test_fraction:
        yield say("These intervals allow for the resamples’ shared training data [@nadeau2003].")
    derived = {scope.measure.source: scope for scope in context.derived_scopes}
    for scope in derived.values():
        yield success_rule(context, scope)
    if "success" in kinds:
        yield say(f"Success rates have {level} Wilson intervals [@wilson1927].")
    if context.settings.simultaneous:
        yield "All intervals of a table were widened by Bonferroni’s rule, to hold at once."
