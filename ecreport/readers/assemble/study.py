"""Runs to a Study: filtered, named, checked and put in order."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.study import Study
from ecreport.readers.assemble import checks, repeats
from ecreport.readers.assemble.design import (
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
from ecreport.readers.assemble.metrics import metrics_of, with_chosen_metrics
from ecreport.readers.assemble.optimum import Optima, attach_optimum
from ecreport.readers.assemble.published import settled
from ecreport.readers.assemble.runs import STORED_NUMBERS, Runs
from ecreport.readers.context import Context
from ecreport.readers.filters import account_for_filters, kept_by_filters, nothing_left
from ecreport.readers.labels import Labels, from_codes, names_in, taken, used
from ecreport.readers.words.vocabulary import role_of


def study_of(
    runs: Runs, optima: Optima | None, context: Context, base: Study | None
) -> tuple[Study, Runs]:
    """The study, and its runs with the places that they came from."""
    checks.settle_letter_case(runs, context)
    known = {role: names_in(runs.names[role]) for role in ("metric", "problem", "algorithm")}
    runs = with_chosen_metrics(runs, context)
    if context.settings.number_repeats:
        repeats.number_repeats(runs)
    runs = _filtered(runs, context, base)
    design = design_of(runs, context)
    own_names = runs.names["problem"]
    parts = name_problems(runs, design, context)
    name_algorithms(runs, design, context)
    if design.factors:
        checks.settle_letter_case(runs, context)
    checks.refuse_too_many_names(runs)
    attach_optimum(runs, own_names, design, optima, context)
    runs = repeats.without_copies(runs, design, context)
    repeats.refuse_unclear_pooling(runs, design, context)
    runs = settled(runs, context)
    name_runs(runs, design)
    repeats.refuse_repeats(runs, design, context)
    runs = checks.without_inapplicable(runs, design, context)
    if not len(runs):
        raise InputError("The input holds no values: every result is blank.")
    if design.group:
        runs.names = {"group": runs.attributes[design.group], **runs.names}
    _put_in_order(runs, known, context, base)
    return _study(runs, design, parts, context, base), runs


def _filtered(runs: Runs, context: Context, base: Study | None) -> Runs:
    def candidates(key: str) -> list[Labels]:
        name = find_attribute(key, runs)
        if name and name != runs.problem_column:
            return [runs.attributes[name]]
        if role_of(key) == "problem" or key.casefold() == runs.problem_column.casefold():
            return [runs.names["problem"], problem_names(runs, problem_parts(runs))]
        return []

    if "run" in map(role_of, (*context.settings.where, *context.settings.exclude)):
        named = (*context.settings.factor, *context.settings.group_by)
        apart = [*problem_parts(runs), *filter(None, (find_attribute(n, runs) for n in named))]
        count_runs(runs, [*runs.names.values(), *(runs.attributes[name] for name in apart)])
    runs = runs.only(kept_by_filters(runs.names, candidates, context, early=False))
    account_for_filters(context, base.skipped if base else ())
    if not len(runs):
        raise nothing_left(context, base.skipped if base else ())
    return runs


def _put_in_order(
    runs: Runs, known: dict[str, list[str]], context: Context, base: Study | None
) -> None:
    for role, labels in runs.names.items():
        if role == "run":
            continue
        names, wanted = names_in(labels), context.settings.order.get(role, ())  # type: ignore[call-overload]
        seen = [*names, *known.get(role, ()), *context.unchosen]
        seen += [name for values in context.offered.values() for name in values]
        if base is None and (unknown := [name for name in wanted if name not in set(seen)]):
            hint = did_you_mean(unknown[0], names)
            raise InputError(f"'order' names the {role} '{unknown[0]}', and there is none. {hint}")
        stored = base.runs[role].cat.categories if base and role in base.runs else ()
        runs.names[role] = _ordered(labels, [*wanted, *stored])


def _ordered(labels: Labels, first: Sequence[str]) -> Labels:
    names = names_in(labels)
    present = set(names)
    order = list(dict.fromkeys([*(name for name in first if name in present), *names]))
    if order == names:
        return labels
    return from_codes(pd.Index(order).get_indexer(pd.Index(names))[labels.codes], order)


def _study(
    runs: Runs, design: Design, parts: tuple[str, ...], context: Context, base: Study | None
) -> Study:
    metrics = metrics_of(runs, context, base)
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
        group_parts=design.group_parts if len(design.group_parts) > 1 else (),
        budget_name=None if runs.traces is None else runs.budget_name,
        factors=design.factors,
        pairing=design.pairing,
        resampling=runs.resampling,
    )
