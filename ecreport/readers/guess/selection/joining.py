"""Whether stacks of different shapes make one study. Where they may not, that is a question."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import quoted
from ecreport.readers.fields import Stack
from ecreport.readers.guess.selection.globs import EVERYTHING
from ecreport.readers.labels import Labels, names_in
from ecreport.readers.reading import RUN_ROLES, Reading
from ecreport.readers.words.vocabulary import is_algorithm

_MOST_COMPARED = 20


def refuse_unlike_roles(readings: Mapping[Stack, Reading]) -> None:
    """A column that names algorithms or problems in one table must do so in the others."""
    for stack, other in permutations([*readings][:_MOST_COMPARED], 2):
        for role in ("algorithm", "problem"):
            names = [f.name for f in readings[stack].of(role) if f in stack.columns]
            twins = (own for own in other.columns if own.word in names and not own.is_empty)
            if odd := [own for own in twins if not readings[other].role_of(own)]:
                raise DoubtError(
                    f"'{odd[0].name}' names the {role}s in {stack.place}, and not in "
                    f"{other.place}.",
                    [{"column": {role: tuple(names)}}],
                )


def refuse_unlike_namings(readings: Mapping[Stack, Reading]) -> None:
    """Among files that are named after their algorithms, one more file is as likely one more
    algorithm as a table of several, unless its headings are known or it holds only means."""
    by_file = [
        stack
        for stack, reading in readings.items()
        if len(stack.tables) > 1 and {own.source for own in reading.of("algorithm")} == {"file"}
    ]
    for stack, reading in readings.items() if by_file else ():
        file, headings = stack.tables[0].file, [own.word for own in reading.values]
        is_wide = reading.across == "algorithm" and reading.of(*RUN_ROLES) and not file.given
        if is_wide and not any(map(is_algorithm, headings)):
            raise DoubtError(
                f"{stack.place}: {quoted(headings, 3)} could be algorithms, or what is measured.",
                [EVERYTHING],
            )


def refuse_strangers(stacks: Sequence[Stack], labels: Sequence[Mapping[str, Labels]]) -> None:
    """They must agree in two of the three roles. `labels` has those of each stack, by role."""
    files = {table.file for stack in stacks for table in stack.tables}
    are_given = len(files) >= len(stacks) and all(file.given for file in files)
    if len(labels) == 1 or are_given or all(stack.tool for stack in stacks):
        return
    roles = ("algorithm", "problem", "metric")
    names = [[{*map(str.casefold, names_in(own[role]))} for role in roles] for own in labels]
    joined, rest = names[:1], names[1:]
    for own in joined:
        near = [other for other in rest if _are_related(own, other)]
        joined += near
        rest = [other for other in rest if other not in near]
    # A lone row beside several problems would leave an algorithm or a metric with one value.
    has_holes = any(len(s) == 1 for s in stacks) and any(len(own[1]) > 2 for own in names)
    if rest or has_holes:
        raise DoubtError(
            "The input has tables of different shapes, which have little in common.",
            [EVERYTHING],
        )


def _are_related(one: list[set[str]], other: list[set[str]]) -> bool:
    shared = [bool(a & b) for a, b in zip(one, other, strict=True)]
    if not shared[0] and len(one[0]) > 1 and _cores(one[0]) == _cores(other[0]):
        return False  # Such as the curves DE_all and GA_all beside DE_final and GA_final.
    return shared[0] + shared[1] + (shared[2] or "" in one[2] | other[2]) >= 2


def _cores(names: set[str]) -> set[frozenset[str]]:
    """The words of each name that not all have."""
    cut = [frozenset(re.findall(r"[^\W_]+", name)) for name in names]
    common = frozenset.intersection(*cut) if cut else frozenset()
    return {own - common for own in cut}
