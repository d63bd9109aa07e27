"""The columns that options name, and the names of problems, algorithms and runs they lead to."""

from dataclasses import dataclass

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.study import ONLY_PROBLEM
from ecreport.readers.assemble.labelling import joined_name
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.context import Context, find_name
from ecreport.readers.formats.grid import LAYOUTS
from ecreport.readers.labels import (
    Labels,
    blank,
    composed,
    constant,
    count_of,
    groups_of,
    labels_of_integers,
    names_in,
    positions_in,
    renamed,
    replaced,
    varies_in,
)
from ecreport.readers.meaning.privacy import no_such_label
from ecreport.readers.reading import NAMES
from ecreport.readers.words.vocabulary import role_of


@dataclass(frozen=True)
class Design:
    """Attributes, by the names that the input gives them."""

    group: str | None
    factors: tuple[str, ...]
    pairing: tuple[str, ...]
    group_parts: tuple[str, ...]
    """Those that the group is made of."""


def design_of(runs: Runs, context: Context) -> Design:
    settings = context.settings
    grouped = (_attribute(name, "--group-by", runs, context) for name in settings.group_by)
    parts = tuple(dict.fromkeys(grouped))
    factors = tuple(
        dict.fromkeys(_attribute(n, "--factor", runs, context) for n in settings.factor)
    )
    pairing = (_attribute(name, "--paired-by", runs, context) for name in settings.paired_by)
    for part in parts:
        if part in factors:
            raise InputError(f"'{part}' cannot be both a --factor and a column of --group-by.")
        if (empty := blank(runs.attributes[part])).any():
            place = runs.place(int(empty.argmax()), context)
            raise InputError(f"{place} has no {part} for --group-by. Fill it in, or leave it out.")
    design = Design(", ".join(parts) or None, factors, tuple(dict.fromkeys(pairing)), parts)
    if design.group:
        runs.attributes[design.group] = composed([("", runs.attributes[p]) for p in parts], "/")
    return design


def find_attribute(name: str, runs: Runs) -> str | None:
    role = role_of(name)
    alike = (own for own in runs.attributes if role == "dimension" == role_of(own))
    return find_name(name, runs.attributes) or next(alike, None)


def _attribute(name: str, option: str, runs: Runs, context: Context) -> str:
    if found := find_attribute(name, runs):
        return found
    role = role_of(name)
    is_meant = name.casefold() == role or runs.numbers["table"].min() < 0
    if role == "run" and option == "--paired-by" and is_meant:
        return "run"
    if (
        role in ("problem", "algorithm")
        and option != "--paired-by"
        and is_meant
        and not blank(runs.names[role]).any()
    ):
        runs.attributes[role] = runs.names[role]
        return role
    known = dict.fromkeys([*runs.attributes, *context.columns, "run"])
    raise no_such_label(option, name, known, is_stored=runs.numbers["table"].min() < 0)


def is_varying_size(name: str, labels: Labels) -> bool:
    return role_of(name) in ("objectives", "dimension") and len(set(names_in(labels)) - {""}) > 1


def problem_parts(runs: Runs, design: Design | None = None) -> list[str]:
    """The attributes that follow the problem's own name."""
    taken = (*design.group_parts, *design.factors, *design.pairing) if design else ()
    sizes = [name for name, labels in runs.attributes.items() if is_varying_size(name, labels)]
    return [name for name in dict.fromkeys((*runs.parts, *sizes)) if name not in taken]


def problem_names(runs: Runs, parts: list[str]) -> Labels:
    return composed([("", runs.names["problem"]), *((f"{p}=", runs.attributes[p]) for p in parts)])


def name_problems(runs: Runs, design: Design, context: Context) -> tuple[str, ...]:
    """Returns the attributes that the names are made of, if there are several."""
    parts = problem_parts(runs, design)
    own = runs.names["problem"]
    unnamed = blank(own)
    if unnamed.any() and not unnamed.all():
        row = int(unnamed.argmax())
        raise InputError(
            f"{runs.place(row, context)} does not say which problem it is of, and other input "
            "does. Add a column called problem, or take it from the file's name with --pattern"
            f"{runs.or_omit(row, context)}. {LAYOUTS}"
        )
    runs.names["problem"] = renamed(problem_names(runs, parts), lambda name: name or ONLY_PROBLEM)
    if not parts or unnamed.all():
        return tuple(parts)
    stored = runs.attributes.get(runs.problem_column, own)
    runs.attributes[runs.problem_column] = replaced(stored, blank(stored), own)
    return (runs.problem_column, *parts)


def name_algorithms(runs: Runs, design: Design, context: Context) -> None:
    """A factor joins the name of each algorithm that was run with several of its levels."""
    own = runs.names["algorithm"]
    algorithms = groups_of([own], len(runs))
    parts = [] if blank(own).all() else [("algorithm", own)]
    for factor in design.factors:
        levels = runs.attributes[factor]
        matters = varies_in(algorithms, levels.codes)[algorithms] | blank(own)
        if matters.any():
            parts.append((factor, replaced(levels, ~matters, constant("", len(runs)))))
    if parts:
        runs.names["algorithm"] = joined_name(parts)
    if (unnamed := blank(runs.names["algorithm"])).any():
        place = runs.place(int(unnamed.argmax()), context)
        raise InputError(f"{place} has neither an algorithm nor a level of a factor. Fill it in.")


def sample_labels(runs: Runs, design: Design) -> list[Labels]:
    group = [runs.attributes[design.group]] if design.group else []
    return [*group, *(runs.names[name] for name in NAMES[:3])]


def count_runs(runs: Runs, samples: list[Labels]) -> None:
    """Number the runs that have no number, within each sample."""
    unnumbered = blank(runs.names["run"])
    if unnumbered.any():
        counted = labels_of_integers(positions_in(groups_of(samples, len(runs))) + 1)
        runs.names["run"] = replaced(runs.names["run"], unnumbered, counted)


def name_runs(runs: Runs, design: Design) -> None:
    """Runs that share a number are told apart by what they are paired by."""
    labels = sample_labels(runs, design)
    count_runs(runs, labels)
    paired = [(name, runs.attributes[name]) for name in design.pairing if name in runs.attributes]
    if paired and count_of(groups_of([*labels, runs.names["run"]], len(runs))) < len(runs):
        others = [
            part for part in paired if not np.array_equal(part[1].codes, runs.names["run"].codes)
        ]
        runs.names["run"] = joined_name([*others, ("run", runs.names["run"])])
