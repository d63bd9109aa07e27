"""Runs that stand in the input twice."""

import math

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.plurals import counted
from ecreport.model.study import ONLY_PROBLEM
from ecreport.readers.assemble.design import Design, sample_labels
from ecreport.readers.assemble.runs import FROM_ARCHIVE, Runs
from ecreport.readers.choices import Choice, DoubtError
from ecreport.readers.context import Context
from ecreport.readers.labels import (
    blank,
    composed,
    count_distinct,
    count_of,
    first_rows,
    groups_of,
    in_group_order,
    keys_of,
    labels_of_integers,
    positions_in,
    renamed,
    starts_of,
)

_MANY_PROBLEMS, _RARE = 6, 10
_TELLING, _CHANCE = 0.05, 1e-6
_START = 3
"""A list is suspected of beginning again where its first three values recur."""


def without_copies(runs: Runs, design: Design, context: Context) -> Runs:
    """Under `--restarted`, one copy of what a program has appended to its file again."""
    which, is_unnumbered = _kept_copy(context), blank(runs.names["run"])
    is_open = not (context.settings.rows or context.settings.column.get("run"))
    if not (which or (is_open and is_unnumbered.any())):
        return runs
    tables, labels = runs.numbers["table"], sample_labels(runs, design)
    samples = groups_of([tables, *labels], len(runs))
    kept = np.ones(len(runs), bool)
    if is_unnumbered.any():
        values = np.where(is_unnumbered, runs.numbers["value"], np.nan)
        kept = _one_copy_of_lists(runs, values, samples, design, context)
    if which:
        paired = [runs.attributes[name] for name in design.pairing if name in runs.attributes]
        alike = groups_of([samples, runs.names["run"], *paired], len(runs))
        is_earlier = positions_in(alike) + 1 < np.bincount(alike)[alike]
        # Without numbers, only a few stray rows among single values are no runs of their own.
        are_strays = is_open and _RARE * (is_earlier & is_unnumbered).sum() < len(runs)
        are_strays = are_strays and np.bincount(samples)[samples][is_unnumbered].max(initial=0) < 3
        kept &= ~(is_earlier & (~is_unnumbered | are_strays)) | (tables == FROM_ARCHIVE)
    if count := int((~kept).sum()):
        context.skip(f"--restarted {which}", f"leaves out {counted(count, 'value')}", public=True)
    return runs.only(kept)


def _kept_copy(context: Context) -> str | None:
    """Only the steps of a trace are averaged, and never runs."""
    return None if context.settings.restarted == "mean" else context.settings.restarted


def _one_copy_of_lists(
    runs: Runs, values: np.ndarray, samples: np.ndarray, design: Design, context: Context
) -> np.ndarray:
    """Made again with the same seeds, runs repeat their results in order, but not their times."""
    kept, which = np.ones(len(runs), bool), _kept_copy(context)
    if not (found := _begun_again(values, samples)):
        return kept
    positions = positions_in(samples)
    if not which:
        sample, starts = next(iter(found.items()))
        first, row = np.flatnonzero(samples == sample)[starts[:2]].tolist()
        raise DoubtError(
            f"{runs.place(row, context)}: from here on, the runs of {runs.sample(row)} repeat "
            f"those from {runs.place(first, context)}.",
            [{"restarted": "longest"}, {"rows": "runs"}],
        )
    *group, _, problems, algorithms = sample_labels(runs, design)
    cells = groups_of([runs.numbers["table"], *group, problems, algorithms], len(runs))
    lows, highs = np.zeros(count_of(cells), int), np.full(count_of(cells), len(runs))
    firsts = first_rows(samples)
    for sample, starts in found.items():
        lengths = np.diff(starts)
        at = -1 - (lengths[::-1].argmax() if which == "longest" else 0)
        lows[cells[firsts[sample]]], highs[cells[firsts[sample]]] = starts[at - 1], starts[at]
    return np.asarray((lows[cells] <= positions) & (positions < highs[cells]))


def _begun_again(values: np.ndarray, samples: np.ndarray) -> dict[int, list[int]]:
    """For each sample that is copies of one list, beyond chance: where they begin, and its end."""
    order = in_group_order(samples)
    values, samples = values[order], samples[order]
    bounds = np.append(np.flatnonzero(starts_of(samples)), len(samples))
    at = np.flatnonzero(values == np.repeat(values[bounds[:-1]], np.diff(bounds)))
    own = samples[at]
    at = at[(at >= bounds[own] + _START) & (at + _START <= bounds[own + 1])]
    for step in range(1, _START):
        at = at[values[at + step] == values[bounds[samples[at]] + step]]
    at = at[(values[at] != values[at + 1]) | (values[at] != values[at + 2])]
    found, chances = {}, []
    for again in np.split(at, np.flatnonzero(starts_of(samples[at])))[1:]:
        sample = int(samples[again[0]])
        whole = values[bounds[sample] : bounds[sample + 1]]
        starts = [0, *(again - bounds[sample]).tolist(), len(whole)]
        if (chance := _chance_of_copies(whole, starts)) < math.log(_TELLING):
            found[sample] = starts
            chances.append(chance)
    # Whole numbers, and shares such as k/30, recur by chance in some of many samples.
    ways = math.lgamma(len(bounds)) - math.lgamma(len(bounds) - len(found))
    if sum(chances) + ways - math.lgamma(len(found) + 1) >= math.log(_CHANCE):
        return {}
    # Equal values show no copies of their own, and were appended with the others.
    by_length = {starts[-1]: starts for starts in found.values()}
    for sample, whole in enumerate(np.split(values, bounds[1:-1])):
        if len(whole) in by_length and _chance_of_copies(whole, by_length[len(whole)]) <= 0:
            found.setdefault(sample, by_length[len(whole)])
    return found


def _chance_of_copies(values: np.ndarray, starts: list[int]) -> float:
    """The logarithm of the chance that runs repeat so; infinite if the parts are no copies."""
    *others, longest = sorted(np.split(values, starts[1:-1]), key=len)
    are_copies = all(np.array_equal(own, longest[: len(own)], equal_nan=True) for own in others)
    if not are_copies or np.isnan(values).all():
        return math.inf
    shares = np.unique(longest, return_counts=True)[1] / len(longest)
    return len(others[-1]) * math.log(shares @ shares)


def number_repeats(runs: Runs) -> None:
    """The second row of a table that is called `credit` becomes `credit (2)`."""
    earlier = positions_in(runs.alike_in_labels())
    suffixes = renamed(labels_of_integers(earlier + 1), lambda n: f"({n})" * (n != "1"))
    runs.names["problem"] = composed([("", runs.names["problem"]), ("", suffixes)])


def refuse_unclear_pooling(runs: Runs, design: Design, context: Context) -> None:
    """Runs without numbers show no repeats, so look for what would have been one."""
    if not blank(runs.names["run"]).any() or context.settings.column.get("run"):
        return
    runs = runs.only(~runs.is_published & (runs.numbers["table"] != FROM_ARCHIVE))
    samples, unnumbered = (
        groups_of(sample_labels(runs, design), len(runs)),
        blank(runs.names["run"]),
    )
    tables = runs.numbers["table"]
    firsts = first_rows(samples)[samples]
    apart = (tables != tables[firsts]) & unnumbered & runs.stand_among_others()
    apart |= unnumbered != unnumbered[firsts]
    sizes = np.bincount(samples)
    if not apart.any() and 2 * (sizes == 1).sum() > len(sizes) and context.settings.rows != "runs":
        lines = runs.numbers["line"]  # The items of one list are no repeated rows.
        apart = unnumbered & (lines != lines[firsts])
    if apart.any():
        row = int(apart.argmax())
        raise _repeated(runs, int(firsts[row]), row, context)


def refuse_repeats(runs: Runs, design: Design, context: Context) -> None:
    labels = sample_labels(runs, design)
    keys = np.sort(keys_of([*labels, runs.names["run"]], len(runs)), kind="stable")
    if (keys[1:] == keys[:-1]).any():
        groups = groups_of([*labels, runs.names["run"]], len(runs))
        firsts = first_rows(groups)[groups]
        row = int((firsts != np.arange(len(runs))).argmax())
        raise _repeated(runs, int(firsts[row]), row, context)
    if runs.is_published.any():
        samples = groups_of(labels, len(runs))
        if (shared := runs.is_published & (np.bincount(samples)[samples] > 1)).any():
            row = int(shared.argmax())
            raise InputError(
                f"{runs.place(row, context)} has a published mean of {runs.sample(row)}, which "
                "has other results too. Give it a name of its own, or leave one out with "
                "--exclude file=NAME."
            )


def _repeated(runs: Runs, first: int, row: int, context: Context) -> InputError:
    run = runs.names["run"][row]
    message = (
        f"{runs.place(row, context)} repeats {f'run {run} of ' * bool(run)}{runs.sample(row)} "
        f"from {runs.place(first, context)}. "
    )
    tables = runs.numbers["table"][[first, row]]
    if FROM_ARCHIVE in tables:
        return InputError(message + "Give new runs new numbers, and a new algorithm a new name.")
    choices: list[Choice] = [{"column": {"run": (*context.run_fields, "row")}}] * (
        "budget" not in context.settings.column
    )
    count = count_distinct(list(runs.names.values()), len(runs))
    if run and tables[0] == tables[1] and 3 * count <= len(runs):
        choices.insert(0, {"rows": "steps"})
    elif tables[0] == tables[1] and runs.names["problem"][row] != ONLY_PROBLEM:
        choices.insert(
            2 * len(runs.names["problem"].categories) < _MANY_PROBLEMS, {"number_repeats": True}
        )
    if tables[0] == tables[1]:
        values = pd.factorize(runs.numbers["value"], use_na_sentinel=False)[0]
        is_same = bool(run) and count_distinct([*runs.names.values(), values], len(runs)) == count
        if is_same or _RARE * (len(runs) - count) < len(runs):
            choices.insert(0 if is_same else 1, {"restarted": "last"})
    return DoubtError(message + "If that is a mistake, remove one of them.", choices)
