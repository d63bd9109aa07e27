"""What was read, in words."""

from collections.abc import Sequence

import numpy as np

from ecreport.model.errors import some_of
from ecreport.model.plurals import counted
from ecreport.model.settings import Settings
from ecreport.model.study import ONLY_PROBLEM, Study
from ecreport.readers.assemble.runs import labels_in
from ecreport.readers.labels import groups_of

_BRIEF_REASONS = 4
_LONGEST_NAME = 32


def describe(study: Study, settings: Settings, full: bool) -> list[str]:
    """A few lines for `build`, or the full account for `inspect`."""
    names = f"Algorithms: {some_of(study.algorithms, 12)}"
    lines = [_headline(study), *(_contents(study) if full else [names]), *_directions(study, full)]
    lines += _fronts(study)
    if failed := int(study.runs["value"].isna().sum()):
        fate = "ranked last" if settings.failed == "worst" else "left out"
        what = "Failed" if "discarded" in study.runs else "Without a value"
        lines.append(f"{what}, and {fate}: {counted(failed, 'run')}.")
    if infeasible := _infeasible(study, settings):
        lines.append(f"Infeasible, and ranked behind feasible runs: {counted(infeasible, 'run')}.")
    return lines + _skipped(study, full)


def _fronts(study: Study) -> list[str]:
    if study.fronts is None:
        return []
    sides = [
        f"{some_of(names, 6)} {verb}"
        for better, verb in (("lower", "minimised"), ("higher", "maximised"))
        if (names := [each.name for each in study.objectives if each.better == better])
    ]
    given = study.reference_from or "as given"
    reference = "the best points of all runs" if study.reference_fronts is None else given
    return [
        f"Computed from fronts of {counted(len(study.fronts), 'point')}: {'; '.join(sides)}",
        f"Reference fronts: {reference}",
    ]


def _infeasible(study: Study, settings: Settings) -> int:
    if "violation" not in study.runs:
        return 0
    runs = study.runs[study.runs["violation"] > settings.violation_tolerance]
    return int(runs["metric"].value_counts().max())


def in_brief(study: Study, metrics: Sequence[str], chooses_files: bool) -> str:
    """What a reading gives, with enough names to recognise it by."""
    chosen = f", from {counted(len(study.sources), 'file')}" * chooses_files
    return f"{_size(study)}, of {some_of(map(_short, metrics), 3)}{chosen}"


def _short(name: str) -> str:
    """Long names tend to share their start or their end, so both are kept."""
    name, half = " ".join(name.split()), _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _named(names: Sequence[str], noun: str, most: int) -> str:
    most -= most > 2 and sum(map(len, names[:most])) > 2 * _LONGEST_NAME
    shown = ", ".join(map(_short, names[:most])) + ", …" * (len(names) > most)
    return counted(len(names), noun) + f" ({shown})" * (most > 0 and names != [ONLY_PROBLEM])


def _headline(study: Study) -> str:
    sources = f", from {counted(len(study.sources), 'file')}" * bool(study.sources)
    return f"Read {_size(study, most=0)}{sources}."


def _size(study: Study, most: int = 3) -> str:
    text = _named(study.algorithms, "algorithm", most)
    text += f" on {_named(study.problems, 'problem', min(most, 2))}"
    if study.groups:
        text += f" in {counted(len(study.groups), 'group')}"
    if len(study.runs):
        names = [name for name in ("group", "metric", "problem", "algorithm") if name in study.runs]
        sizes = np.bincount(groups_of(list(labels_in(study.runs, names).values()), len(study.runs)))
        least = f"{sizes.min():,} to " * (int(sizes.min()) != int(sizes.max()))
        text += f", {least}{sizes.max():,} runs each" if sizes.max() > 1 else ", as single values"
    if study.published is not None:
        text += f", {counted(len(study.published), 'published mean')}"
    if study.traces is not None:
        text += f", with traces over {study.budget_name}"
    return text


def _contents(study: Study) -> list[str]:
    by_layout: dict[str, list[str]] = {}
    for source in study.sources:
        by_layout.setdefault(source.layout, []).append(source.name)
    lines = [f"Layout of {some_of(names, 2)}: {layout}" for layout, names in by_layout.items()]
    in_use = {
        *study.problem_parts,
        *study.factors,
        *study.pairing,
        *study.resampling,
        study.group_name,
    }
    listed: dict[str, Sequence[str]] = {
        "Algorithms": study.algorithms,
        "Problems": [name for name in study.problems if name != ONLY_PROBLEM],
        f"Groups by {study.group_name}": study.groups,
        "Factors": study.factors,
        "Paired by": study.pairing,
        "Resampled by": study.resampling,
        "Other labels": [name for name in study.attributes.columns if name not in in_use],
    }
    lines += [f"{title}: {some_of(names, 200)}" for title, names in listed.items() if names]
    if len(study.runs):
        lines.append(f"Runs: {some_of(study.runs['run'].cat.categories, 5)}")
        lines.append(f"Values: {len(study.runs):,}")
    return lines


def _directions(study: Study, full: bool) -> list[str]:
    titles = {
        "lower": "Lower is better",
        "higher": "Higher is better",
        None: "Direction unknown (add --better lower or --better higher)",
    }
    by_direction = {
        better: [
            m.name + " (true or false)" * m.binary for m in study.metrics if m.better == better
        ]
        for better in titles
        if better or full
    }
    return [
        f"{titles[better]}: {', '.join(names)}" for better, names in by_direction.items() if names
    ]


def _skipped(study: Study, full: bool) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for entry in study.skipped:
        by_reason.setdefault(entry.reason, []).append(entry.place)
    if full:
        return [f"Skipped {entry.place}: {entry.reason}" for entry in study.skipped]
    lines = []
    for reason, places in list(by_reason.items())[:_BRIEF_REASONS]:
        first = places[0] if len(places[0]) < 100 else places[0][:99] + "…"
        most = 1 if sum(map(len, places[:3])) > 3 * _LONGEST_NAME else 3
        lines.append(f"Skipped {some_of([first, *places[1:]], most)}: {reason}")
    if len(by_reason) > _BRIEF_REASONS:
        lines.append("More was skipped; `ecreport inspect` lists it all.")
    return lines
