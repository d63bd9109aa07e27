"""What stops a study once its runs have their names: repeats, failures and near-equal names."""

import unicodedata

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_ALGORITHMS, MAX_PROBLEMS, refuse_beyond
from ecreport.model.study import ONLY_PROBLEM
from ecreport.readers.assembly.design import Design, sample_labels
from ecreport.readers.assembly.runs import FROM_ARCHIVE, Runs
from ecreport.readers.labels import (
    blank,
    composed,
    first_rows,
    groups_of,
    keys_of,
    labels_of_integers,
    names_in,
    positions_in,
    renamed,
    taken,
    where,
)
from ecreport.readers.layouts.columns import place_name
from ecreport.readers.layouts.doubts import advice_on
from ecreport.readers.meaning.columns import without_constraints
from ecreport.readers.metric_names import is_effort, is_success
from ecreport.readers.numbers import State
from ecreport.readers.reading import Reading, quoted, typed
from ecreport.readers.vocabulary import role_of


def settle_letter_case(runs: Runs, reading: Reading) -> None:
    choice = reading.settings.letter_case
    for role in ("metric", "algorithm", "problem"):
        labels = runs.names[role]
        by_form = {_folded(name): name for name in reversed(names_in(labels))}
        first = {name: by_form[_folded(name)] for name in names_in(labels)}
        twin = next((name for name in first if first[name] != name), None)
        if twin is None or choice == "keep":
            continue
        if choice is None and role != "metric":
            place = runs.place(int(np.argmax(labels == twin)), reading)
            raise InputError(
                f"{place}: the {role} '{twin}' is spelled almost like '{first[twin]}'. "
                "Add --letter-case ignore if they are one, or --letter-case keep."
            )
        runs.names[role] = renamed(labels, first.__getitem__)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())


def refuse_too_many_names(runs: Runs) -> None:
    for role, limit in (("algorithm", MAX_ALGORITHMS), ("problem", MAX_PROBLEMS)):
        fix = f"Check the column of {role}s (--column {role}=NAME), or choose some with --where."
        refuse_beyond(limit, len(runs.names[role].categories), f"{role}s", fix)


def number_repeats(runs: Runs) -> None:
    """The second row of a table that is called `credit` becomes `credit (2)`."""
    earlier = positions_in(runs.alike_in_labels())
    suffixes = renamed(labels_of_integers(earlier + 1), lambda n: f"({n})" * (n != "1"))
    runs.names["problem"] = composed([("", runs.names["problem"]), ("", suffixes)])


def refuse_unclear_pooling(runs: Runs, design: Design, reading: Reading) -> None:
    """Runs without numbers show no repeats, so look for what would have been one."""
    if not blank(runs.names["run"]).any() or reading.settings.column.get("run"):
        return
    runs = runs.only(blank(runs.names["run"]) & ~runs.is_published)
    samples = groups_of(sample_labels(runs, design), len(runs))
    tables = runs.numbers["table"]
    firsts = first_rows(samples)[samples]
    apart = (tables != tables[firsts]) & runs.stand_among_others()
    sizes = np.bincount(samples)
    if not apart.any() and 2 * (sizes == 1).sum() > len(sizes) and reading.settings.rows != "runs":
        apart = firsts != np.arange(len(runs))
    if apart.any():
        row = int(apart.argmax())
        raise _repeated(runs, int(firsts[row]), row, reading)


def refuse_repeats(runs: Runs, design: Design, reading: Reading) -> None:
    labels = sample_labels(runs, design)
    keys = np.sort(keys_of([*labels, runs.names["run"]], len(runs)), kind="stable")
    if (keys[1:] == keys[:-1]).any():
        groups = groups_of([*labels, runs.names["run"]], len(runs))
        firsts = first_rows(groups)[groups]
        row = int((firsts != np.arange(len(runs))).argmax())
        raise _repeated(runs, int(firsts[row]), row, reading)
    if runs.is_published.any():
        samples = groups_of(labels, len(runs))
        if (shared := runs.is_published & (np.bincount(samples)[samples] > 1)).any():
            row = int(shared.argmax())
            raise InputError(
                f"{runs.place(row, reading)} has a published mean of {_sample(runs, row)}, which "
                "has other results too. Give it a name of its own, or leave one out with "
                "--exclude file=NAME."
            )


def _sample(runs: Runs, row: int) -> str:
    problem = str(runs.names["problem"][row])
    return str(runs.names["algorithm"][row]) + f" on {problem}" * (problem != ONLY_PROBLEM)


def _repeated(runs: Runs, first: int, row: int, reading: Reading) -> InputError:
    run = runs.names["run"][row]
    what = f"run {run} of " if run else ""
    message = (
        f"{runs.place(row, reading)} repeats {what}{_sample(runs, row)} from "
        f"{runs.place(first, reading)}. "
    )
    return InputError(message + _what_separates(runs, first, row, reading))


def _what_separates(runs: Runs, first: int, row: int, reading: Reading) -> str:
    groups = groups_of(list(runs.names.values()), len(runs))
    repeats = groups == groups[row]
    differing = [name for name, labels in runs.attributes.items() if np.ptp(labels.codes[repeats])]
    positions = runs.numbers["table"][[first, row]]
    if FROM_ARCHIVE in positions and not differing:
        return "Give new runs new numbers, and a new algorithm a new name."
    tables = [reading.tables[position] for position in positions if position != FROM_ARCHIVE]
    if len(tables) == 2:
        places = (
            p for p in ("sheet", "folder", "file") if len({place_name(t, p) for t in tables}) > 1
        )
        differing += list(places)[:1]
    has_algorithms = "algorithm" in map(role_of, reading.columns)
    if len(differing) > 1 and not has_algorithms and set(differing) <= runs.attributes.keys():
        factors = " ".join(f"--factor {typed(name)}" for name in differing)
        return f"{quoted(differing)} would separate them. If they are parameters, add {factors}."
    if differing:
        name = min(differing, key=lambda name: role_of(name) == "run")
        problem = [runs.problem_column] * (runs.problem_column in reading.columns)
        run = [own for table in tables[-1:] for own in table.names if role_of(own) == "run"][:1]
        return (
            f"The column '{name}' would separate them. "
            f"{advice_on(name, [*problem, *runs.parts], run)} "
            f"If it names algorithms, add --column {typed('algorithm=' + name)}."
        )
    if positions[0] == positions[1]:
        return (
            "Remove one of them, or add the column that tells them apart. If they are different "
            "problems of one name, add "
            "--number-repeats; if the rows are steps of one run, add --rows steps."
        )
    return "Remove one of them, or add a column that tells them apart."


def without_inapplicable(runs: Runs, design: Design, reading: Reading) -> Runs:
    """A metric that is blank for every algorithm on a problem does not apply there.

    Under `--failed` it means that no algorithm finished, unless another result shows that some did.
    """
    states = runs.numbers["state"]
    if states.max() < State.BLANK:
        return runs
    cells = groups_of(sample_labels(runs, design)[:-1], len(runs))
    applies = np.bincount(cells, (states != State.BLANK) & (states != State.DASH))[cells] > 0
    if reading.settings.failed:
        own = without_constraints(names_in(runs.names["metric"]), reading.settings)
        qualities = [name for name in own if not (is_effort(name) or is_success(name))]
        is_quality = where(runs.names["metric"], qualities.__contains__)
        group = sample_labels(runs, design)[:-3]
        problems = groups_of([*group, runs.names["problem"]], len(runs))
        finished = np.bincount(problems, is_quality & (states < State.BLANK))[problems] > 0
        applies |= ~(is_quality & finished)
    for code in np.unique(runs.names["metric"].codes[~applies]):
        rows = np.flatnonzero(~applies & (runs.names["metric"].codes == code))
        problems = quoted(taken(runs.names["problem"], rows).unique())
        place = f"'{runs.names['metric'][rows[0]]}' on {problems}"
        reading.skip(place, "blank for every algorithm", public=True)
    return runs.only(applies)


def refuse_failures(runs: Runs, metrics: list[str], reading: Reading) -> None:
    failed = np.isnan(runs.numbers["value"]) & where(runs.names["metric"], metrics.__contains__)
    if reading.settings.failed is None and failed.any():
        row = int(failed.argmax())
        own = runs.numbers["table"] == runs.numbers["table"][row]
        stray = runs.or_omit(row, reading) if (own & ~failed).sum() < 2 else ""
        more = f", like {failed.sum() - 1:,} more" if failed.sum() > 1 else ""
        raise InputError(
            f"{runs.place(row, reading)}: run {runs.names['run'][row]} of {_sample(runs, row)} has "
            f"no value for '{runs.names['metric'][row]}'{more}. Add --failed worst to rank such "
            "runs last, or --failed drop to leave them out."
            + f" This input has hardly any values, so check it{stray}."
            * bool(stray)
        )
