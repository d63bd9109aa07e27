"""Runs to a Study: filtered, named, checked and put in order."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.study import Source, Study
from ecreport.readers.assembly import checks
from ecreport.readers.assembly.design import (
    Design,
    count_runs,
    design_of,
    find_attribute,
    name_algorithms,
    name_problems,
    name_runs,
    problem_names,
    problem_parts,
)
from ecreport.readers.assembly.metrics import metrics_of, with_chosen_metrics
from ecreport.readers.assembly.optimum import attach_optimum
from ecreport.readers.assembly.published import settled
from ecreport.readers.assembly.runs import STORED_NUMBERS, Runs
from ecreport.readers.assembly.selection import account_for_filters, kept_by_filters, nothing_left
from ecreport.readers.files import InputFile
from ecreport.readers.labels import Labels, from_codes, names_in, taken, used
from ecreport.readers.meaning import interpreted
from ecreport.readers.reading import Reading
from ecreport.readers.vocabulary import role_of


def study_of(
    runs: Runs,
    optima: InputFile | None,
    sources: tuple[Source, ...],
    reading: Reading,
    base: Study | None,
) -> Study:
    checks.settle_letter_case(runs, reading)
    known = {role: names_in(runs.names[role]) for role in ("metric", "problem", "algorithm")}
    runs = with_chosen_metrics(runs, reading)
    if reading.settings.number_repeats:
        checks.number_repeats(runs)
    runs = _filtered(runs, reading, base)
    design = design_of(runs, reading)
    own_names = runs.names["problem"]
    parts = name_problems(runs, design, reading)
    name_algorithms(runs, design, reading)
    if design.factors:
        checks.settle_letter_case(runs, reading)
    checks.refuse_too_many_names(runs)
    attach_optimum(runs, own_names, design, optima, reading)
    checks.refuse_unclear_pooling(runs, design, reading)
    runs = settled(runs, reading)
    name_runs(runs, design)
    checks.refuse_repeats(runs, design, reading)
    runs = checks.without_inapplicable(runs, design, reading)
    if not len(runs):
        raise InputError("The input holds no values: every result is blank.")
    if design.group:
        runs.names = {"group": runs.attributes[design.group], **runs.names}
    _put_in_order(runs, known, reading, base)
    study = replace(_study(runs, design, parts, reading, base), sources=sources)
    study = interpreted(study, reading.settings, base)
    checks.refuse_failures(runs, [metric.name for metric in study.metrics], reading)
    return study


def _filtered(runs: Runs, reading: Reading, base: Study | None) -> Runs:
    def candidates(key: str) -> list[Labels]:
        name = find_attribute(key, runs)
        if name and name != runs.problem_column:
            return [runs.attributes[name]]
        if role_of(key) == "problem" or key.casefold() == runs.problem_column.casefold():
            return [runs.names["problem"], problem_names(runs, problem_parts(runs))]
        return []

    if "run" in map(role_of, (*reading.settings.where, *reading.settings.exclude)):
        named = (*reading.settings.factor, *reading.settings.group_by)
        apart = [*problem_parts(runs), *filter(None, (find_attribute(n, runs) for n in named))]
        count_runs(runs, [*runs.names.values(), *(runs.attributes[name] for name in apart)])
    runs = runs.only(kept_by_filters(runs, candidates, reading, early=False))
    account_for_filters(reading, base.skipped if base else ())
    if not len(runs):
        raise nothing_left(reading, base.skipped if base else ())
    return runs


def _put_in_order(
    runs: Runs, known: dict[str, list[str]], reading: Reading, base: Study | None
) -> None:
    for role, labels in runs.names.items():
        if role == "run":
            continue
        names, wanted = names_in(labels), reading.settings.order.get(role, ())  # type: ignore[call-overload]
        seen = [*names, *known.get(role, ()), *reading.unchosen]
        seen += [name for values in reading.offered.values() for name in values]
        if base is None and (unknown := [name for name in wanted if name not in set(seen)]):
            hint = did_you_mean(unknown[0], names)
            raise InputError(f"'order' names the {role} '{unknown[0]}', and there is none. {hint}")
        stored = base.runs[role].cat.categories if base and role in base.runs else ()
        runs.names[role] = _ordered(labels, [*wanted, *stored])


def _ordered(labels: Labels, first: Sequence[str]) -> Labels:
    names = names_in(labels)
    present = set(names)
    order = list(dict.fromkeys([*(name for name in first if name in present), *names]))
    return from_codes(pd.Index(order).get_indexer(pd.Index(names))[labels.codes], order)


def _study(
    runs: Runs, design: Design, parts: tuple[str, ...], reading: Reading, base: Study | None
) -> Study:
    metrics = metrics_of(runs, reading, base)
    published, is_published = None, runs.is_published
    if is_published.any():
        names = {role: labels for role, labels in runs.names.items() if role != "run"}
        rows, numbers = np.flatnonzero(is_published), runs.numbers
        published = pd.DataFrame(
            {role: taken(labels, rows) for role, labels in names.items()}
            | {"mean": numbers["value"][rows], "std": numbers["std"][rows]}
            | {"n": numbers["n"][rows].astype(np.int64)}
        )
        if "optimum" in numbers:
            published["optimum"] = numbers["optimum"][rows]
        runs = runs.only(~is_published)
        runs.names |= {
            role: taken(own, np.flatnonzero(~is_published)) for role, own in names.items()
        }
    numbers = {name: runs.numbers[name] for name in STORED_NUMBERS if name in runs.numbers}
    if runs.traces is None:
        numbers.pop("spent", None)
    index = pd.RangeIndex(len(runs))
    return Study(
        runs=pd.DataFrame(
            runs.names | {n: v.copy() for n, v in numbers.items()}, index, copy=False
        ),
        attributes=pd.DataFrame({n: used(own) for n, own in runs.attributes.items()}, index),
        metrics=metrics,
        traces=runs.traces,
        published=published,
        problem_parts=parts,
        group_name=design.group,
        budget_name=None if runs.traces is None else runs.budget_name,
        factors=design.factors,
        pairing=design.pairing,
        resampling=runs.resampling,
    )
