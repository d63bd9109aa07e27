"""What stops a study once its runs have their names: failures and near-equal names."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_ALGORITHMS, MAX_PROBLEMS, refuse_beyond
from ecreport.model.plurals import counted
from ecreport.readers.assemble.design import Design, sample_labels
from ecreport.readers.assemble.metrics import metrics_of
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context, quoted
from ecreport.readers.labels import (
    Labels,
    count_distinct,
    groups_of,
    names_in,
    renamed,
    taken,
    where,
)
from ecreport.readers.meaning.columns import without_constraints
from ecreport.readers.numbers import State
from ecreport.readers.words.metric_names import is_effort, is_success
from ecreport.readers.words.vocabulary import pattern

_TRIMMINGS = re.compile(
    r"^.*[/\\]|^<function | at 0x\w+>$|^f0*(?=\d+$)|(?<![\d.])0+(?=\d)|(?<=\d)\.0$"
)
_GAP = re.compile(r"(?<=[^\W_])[-_](?=[^\W_])")


def settle_letter_case(runs: Runs, context: Context) -> None:
    choice = context.settings.letter_case
    for role in ("metric", "algorithm", "problem"):
        labels = runs.names[role]
        first = _first_spellings(labels, _folded)
        if role == "problem":
            first = _across_gaps(labels, runs.names["algorithm"]) or first
        twin = next((name for name in first if first[name] != name), None)
        if twin is None or choice == "keep":
            continue
        if choice is None and role != "metric":
            place = runs.place(int(np.argmax(labels == twin)), context)
            raise DoubtError(
                f"{place}: the {role} '{twin}' is spelled almost like '{first[twin]}'.",
                [{"letter_case": "ignore"}, {"letter_case": "keep"}],
            )
        runs.names[role] = renamed(labels, first.__getitem__)


def _first_spellings(labels: Labels, form: Callable[[str], str]) -> dict[str, str]:
    by_form = {form(name): name for name in reversed(names_in(labels))}
    return {name: by_form[form(name)] for name in names_in(labels)}


def _across_gaps(problems: Labels, algorithms: Labels) -> dict[str, str] | None:
    """One program writes `F01` and another `data/f1.txt`. One with both means two things."""
    for form in (_without_trimmings, _without_gaps):
        first = _first_spellings(problems, form)
        if len({*first.values()}) == len(first):
            return None
        pairs = ([algorithms, own] for own in (problems, renamed(problems, first.__getitem__)))
        if len({count_distinct(own, len(problems)) for own in pairs}) == 1:
            return first
    return None


def _without_gaps(name: str) -> str:
    return _GAP.sub(" ", pattern("instance_file").sub("", _folded(name)))


def _without_trimmings(name: str) -> str:
    return _TRIMMINGS.sub("", _without_gaps(name))


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())


def refuse_too_many_names(runs: Runs) -> None:
    for role, limit in (("algorithm", MAX_ALGORITHMS), ("problem", MAX_PROBLEMS)):
        fix = f"Check the column of {role}s (--column {role}=NAME), or choose some with --where."
        refuse_beyond(limit, len(runs.names[role].categories), f"{role}s", fix)


def without_inapplicable(runs: Runs, design: Design, context: Context) -> Runs:
    """A metric that is blank for every algorithm on a problem does not apply there.

    Under `--failed` it means that no algorithm finished, unless another result shows that some did.
    """
    states = runs.numbers["state"]
    if states.max() < State.BLANK:
        return runs
    cells = groups_of(sample_labels(runs, design)[:-1], len(runs))
    applies = np.bincount(cells, (states != State.BLANK) & (states != State.DASH))[cells] > 0
    if context.settings.failed:
        own = without_constraints(names_in(runs.names["metric"]), context.settings)
        qualities = [name for name in own if not (is_effort(name) or is_success(name))]
        is_quality = where(runs.names["metric"], qualities.__contains__)
        group = sample_labels(runs, design)[:-3]
        problems = groups_of([*group, runs.names["problem"]], len(runs))
        finished = np.bincount(problems, is_quality & (states < State.BLANK))[problems] > 0
        applies |= ~(is_quality & finished)
    for code in np.unique(runs.names["metric"].codes[~applies]):
        rows = np.flatnonzero(~applies & (runs.names["metric"].codes == code))
        names = quoted(taken(runs.names["problem"], rows).unique())
        place = f"'{runs.names['metric'][rows[0]]}' on {names}"
        context.skip(place, "blank for every algorithm", public=True)
    return runs.only(applies)


def refuse_failures(runs: Runs, metrics: list[str], context: Context) -> None:
    failed = np.isnan(runs.numbers["value"]) & where(runs.names["metric"], metrics.__contains__)
    if context.settings.failed is None and failed.any():
        row = int(failed.argmax())
        own = runs.numbers["table"] == runs.numbers["table"][row]
        stray = runs.or_omit(row, context) if (own & ~failed).sum() < 2 else ""
        more = f", like {failed.sum() - 1:,} more" if failed.sum() > 1 else ""
        raise InputError(
            f"{runs.place(row, context)}: run {runs.names['run'][row]} of {runs.sample(row)} has "
            f"no value for '{runs.names['metric'][row]}'{more}. Add --failed worst to rank such "
            "runs last, or --failed drop to leave them out."
            + f" This input has hardly any values, so check it{stray}."
            * bool(stray)
        )
    if context.settings.failed is None and context.has_blank_cells:
        _refuse_leader_by_blanks(runs, context)


def _refuse_leader_by_blanks(runs: Runs, context: Context) -> None:
    """A blank cell is taken as not run, unless the best algorithm would be another if it failed."""
    frame = pd.DataFrame(runs.names | {"value": runs.numbers["value"]})
    cell = [role for role in ("group", "problem") if role in frame]
    for metric in metrics_of(runs, context, None):
        own = frame[frame["metric"] == metric.name]
        table = own.pivot_table("value", cell, "algorithm", "median", observed=True)
        ranks = table.rank(axis=1, ascending=metric.better == "lower", na_option="bottom")
        as_failed, as_not_run = ranks.mean(), ranks[table.notna().all(axis=1)].mean()
        if metric.better is None or as_not_run.isna().all():
            continue
        leader, other = str(as_not_run.idxmin()), str(as_failed.idxmin())
        blanks = int(table[leader].isna().sum())
        is_passed = as_not_run[leader] < as_not_run[other] and as_failed[other] < as_failed[leader]
        if blanks and is_passed:
            row = int(own.index[own["algorithm"] == leader][0])
            raise InputError(
                f"{runs.place(row, context)}: {leader} leads only because it has no value on "
                f"{counted(blanks, 'problem')}. If it failed there, add --failed worst. If it was "
                "not run, add --failed drop."
            )
