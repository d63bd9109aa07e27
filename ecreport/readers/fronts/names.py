"""What the names of files, keys and columns say about fronts."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.context import find_name
from ecreport.readers.words.vocabulary import held_by, listed

# Of those that stand beside each other, the earliest holds the objectives: F before pf.
_OBJECTIVES = ("f", "fun", "obj", "objs", "objectives", "front", "fronts", "fitness", "y", "pf")
_VIOLATIONS = ("cv", "violation", "violations", "g", "con", "cons", "constraints")
_VARIABLES = ("x", "h", "var", "vars", "variables", "dec", "decs", "ps", "solutions")
_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]+(?![A-Za-z0-9])")
_REFERENCE = re.compile(
    r"(?<![a-z])(?:(?:ref|reference|true|optimal)[\W_]?(?:pareto[\W_]?)?(?:fronts?|pfs?|sets?)"
    r"|^references?$)(?![a-z])",
    re.IGNORECASE,
)
_OBJECTIVE_COLUMN = re.compile(r"(?:f|obj|objective|values?|y)[\s_.-]*\d+|\d+", re.IGNORECASE)


class Siblings(NamedTuple):
    """Names that differ from that of a front in one word, as pymoo's `F`, `X` and `CV` do."""

    violations: dict[str, str]
    """By the name of the front."""
    others: set[str]
    """All that hold no front."""


def siblings_of(names: Iterable[str]) -> Siblings:
    families: dict[tuple[str, str], dict[str, str]] = {}
    for name in names:
        for word in _WORD.finditer(name):
            rest = name[: word.start()], name[word.end() :]
            families.setdefault(rest, {})[word[0].casefold()] = name
    found = Siblings({}, set())
    for family in (family for family in families.values() if len(family) > 1):
        if front := next((family[word] for word in _OBJECTIVES if word in family), None):
            known = (*_OBJECTIVES, *_VIOLATIONS, *_VARIABLES)
            found.others.update({family[word] for word in known if word in family} - {front})
            if violation := next((family[word] for word in _VIOLATIONS if word in family), None):
                found.violations[front] = violation
    return found


def is_reference(name: str) -> bool:
    """Whether a file or a folder is named as a problem's true front."""
    return bool(_REFERENCE.search(name))


def is_about_results(stem: str) -> bool:
    """Whether a file is named as a description, as settings, as a log or as a list of seeds."""
    return stem.casefold() in listed("about") or held_by(stem) in ("settings or logs", "seeds")


def objectives_key(keys: Iterable[str]) -> str | None:
    """The key under which a record of one run holds its front."""
    folded = {re.sub(r"^(?:res|result|pareto)[._ ]?", "", key.casefold()): key for key in keys}
    return next((folded[word] for word in _OBJECTIVES if word in folded), None)


def violation_key(keys: Iterable[str]) -> str | None:
    folded = {key.casefold(): key for key in keys}
    return next((folded[word] for word in _VIOLATIONS if word in folded), None)


def objective_columns(header: Sequence[str], wanted: Sequence[str]) -> list[int] | None:
    """The positions of `--objectives`, or else of columns such as `f1` and `f2`; None if absent."""
    if wanted:
        found = [find_name(name, header) for name in wanted]
        present = [header.index(name) for name in found if name is not None]
        # A problem with fewer objectives lacks the last ones.
        return present if len(present) > 1 and None not in found[: len(present)] else None
    numbered = [n for n, name in enumerate(header) if _OBJECTIVE_COLUMN.fullmatch(name)]
    stems = {header[n].rstrip("0123456789") for n in numbered}
    if len(numbered) < 2 or len(stems) > 1:
        return None
    return sorted(numbered, key=lambda n: (len(header[n]), header[n]))


def are_positions(wanted: Sequence[str]) -> bool:
    """Whether `--objectives` counts the columns of files without a header, from 1."""
    return bool(wanted) and all(name.isdecimal() and int(name) > 0 for name in wanted)


def chosen_columns(points: np.ndarray, place: str, wanted: Sequence[str]) -> np.ndarray:
    """Those that `--objectives` picks or names, of points without a header."""
    if not len(points):
        return points
    if are_positions(wanted):
        return points[:, [int(name) - 1 for name in wanted if int(name) <= points.shape[1]]]
    refuse_unnamed_columns(points.shape[1], wanted, place)
    return points


def refuse_unnamed_columns(width: int, wanted: Sequence[str], place: str) -> None:
    if wanted and width > len(wanted):
        numbers = ",".join(str(number) for number in range(1, len(wanted) + 1))
        raise InputError(
            f"{place} has {width} columns and no header, and --objectives names {len(wanted)}. "
            f"Give a name for each, or the objectives' positions, as in --objectives {numbers}."
        )
