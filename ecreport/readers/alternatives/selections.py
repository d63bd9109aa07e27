"""Which of an input's tables could be its results: a stack, a part of one, or several."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ecreport.readers.alternatives.weights import Clues, costs_of, weighed
from ecreport.readers.fields import Stack
from ecreport.readers.guess.selection.sides import held_by
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.dates import STAMP
from ecreport.readers.words.metric_names import is_effort, is_surely_metric, mentions_metric

_MOST_STACKS, _MOST_KINDS, _SAMPLED = 12, 8, 40
_STAMP = re.compile(STAMP, re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]+")
_KINDS: dict[str, Callable[[Table], str]] = {
    "by_format": lambda table: table.file.suffix,
    "by_file": lambda table: table.file.name,
    "by_tag": lambda table: "tagged" * bool(words.RUN_TAG.search(table.file.name)),
    "by_name": lambda table: " ".join(_LETTERS.findall(table.file.stem)),
    "by_last_word": lambda table: "".join(_LETTERS.findall(table.file.stem)[-1:]),
    "by_first_word": lambda table: "".join(_LETTERS.findall(table.file.stem)[:1]),
    "by_folder": lambda table: "".join(table.file.folders[-1:]),
    "by_content": lambda table: held_by(table) or "",
    "by_aside": lambda table: "aside" * _is_called(table, words.listed("aside").__contains__),
    "by_depth": lambda table: str(len(table.file.folders)),
    "by_length": lambda table: str(len(table.lines)),
    "by_title": lambda table: "".join(table.titles[-1:]) or table.sheet,
}
"""Tables of one shape may be of different kinds in these."""


@dataclass(frozen=True)
class Selection:
    tables: frozenset[Table]
    clues: Clues

    @property
    def score(self) -> float:
        return weighed(self.clues, "selection")

    @property
    def is_joined(self) -> bool:
        """Whether its tables are one stack only under an option that says they are the results."""
        return "joined" in self.clues


def ranked_selections(
    stacks: Sequence[Stack], joined: Sequence[Stack]
) -> list[tuple[float, Selection]]:
    """With the cost of each, the likeliest first. `joined` are the stacks under such an option."""
    found = selections(stacks, joined)
    costs = costs_of(np.array([own.score for own in found]))
    return [(float(costs[n]), found[n]) for n in np.argsort(costs, kind="stable")]


def selections(stacks: Sequence[Stack], joined: Sequence[Stack]) -> list[Selection]:
    longest, files = max(map(len, stacks)), {t.file for own in stacks for t in own.tables}
    top = min(len(file.folders) for file in files)

    def with_size(tables: Sequence[Table], clues: Clues) -> Selection:
        rows, own = sum(len(table.lines) for table in tables), {table.file for table in tables}
        sizes = {
            "rows": max(math.log10(min(rows / longest, 1)), -2),
            "files": len(own) / len(files),
            "several": len(tables) > 1,
            "deeper": min(len(file.folders) for file in own) > top,
        }
        return Selection(frozenset(tables), clues | sizes | _by_names(tables))

    columns = {stack: _by_columns(stack) for stack in stacks}
    whole = {stack: with_size(stack.tables, columns[stack]) for stack in stacks}
    likeliest = sorted(stacks, key=lambda own: -whole[own].score)
    found = [whole[stack] for stack in likeliest[:_MOST_STACKS]]
    divided = [(stack, columns[stack]) for stack in likeliest[:3]]
    for stack in sorted(joined, key=len, reverse=True)[:_MOST_STACKS]:
        members = [own for own in stacks if own.tables[0] in stack.tables]
        if len(members) > 1:
            # A file for each algorithm has about as many rows as the others.
            lengths = [len(own) / len(own.tables) for own in members]
            clues = {"joined": 1, "joined_unlike": min(math.log10(max(lengths) / min(lengths)), 2)}
            divided.append((stack, _by_columns(stack) | clues))
            found.append(with_size(stack.tables, divided[-1][1]))
    for stack, shared in divided[:5]:
        found += [with_size(own, shared | clues) for own, clues in _parts(stack)]
        found += [with_size(own, shared | {"latest": 1}) for own in _latest(stack)]
    for stack in likeliest[:3]:
        if len(group := [other for other in likeliest if _are_related(stack, other)]) > 1:
            tables = [table for other in group for table in other.tables]
            found.append(with_size(tables, columns[stack] | {"related": 1}))
    for group in ([own for own in likeliest if not held_by(own.tables[0])], likeliest):
        if len(group) > 1:
            tables = [table for other in group for table in other.tables]
            clues = {"unrelated": 1, "shapes": math.log(len(group) / 2)}
            found.append(with_size(tables, columns[group[0]] | clues))
    best: dict[frozenset[Table], Selection] = {}
    for own in found:
        first = best.setdefault(own.tables, own)
        if "part" in first.clues:  # One part may be of several kinds.
            best[own.tables] = max(first, own, key=lambda one: one.score)
    return list(best.values())


def _by_columns(stack: Stack) -> Clues:
    fields = (*stack.columns[:200], *stack.places)
    names = [own.word for own in fields if own.word]
    roles = {words.role_of(name) for name in names}
    texts = (f.examples[:_SAMPLED] for f in fields if f.source != "column" or not f.is_numeric)
    labels = [own for own in texts if len(own) > 1] + [names]
    ends = (*stack.columns[:1], *stack.columns[-1:])
    return {
        "tool": bool(stack.tool),
        "runs": bool(roles & {"run", "fold"}),
        "algorithm": "algorithm" in roles,
        "problem": "problem" in roles,
        "algorithms": any(sum(map(words.is_algorithm, own)) > 1 for own in labels),
        "problems": any(words.mostly(words.is_problem, own) for own in labels),
        "metrics": any(mentions_metric(name) and not is_effort(name) for name in names),
        "deviations": any(words.split_ends(name, _is_deviation) for name in names),
        "p_values": not words.listed("p_values").isdisjoint(map(words.key_of, names)),
        "bare_array": stack.is_bare and stack.tables[0].nesting == "key",
        "one_row": len(stack) == 1,
        "tours": stack.is_bare and all(map(_is_tour, stack.tables[:_MOST_KINDS])),
        "data_set": not roles & {"algorithm", "problem", "run"}
        and (
            any(words.key_of(own.word) in words.listed("targets") for own in ends)
            or stack.tables[0].file.suffix == ".arff"
        ),
    }


def _is_tour(table: Table) -> bool:
    """Whether it is a list of small whole numbers of which none recurs but the first."""
    cells = [text_of(cell) for cells in table.columns[:1000] for cell in cells[:1000]]
    if min(len(table.columns), len(table.lines)) > 1 or not all(map(str.isdecimal, cells)):
        return False
    return 10 < len(cells) - 1 <= len({*cells}) > max(map(float, cells)) / 3


def _is_deviation(name: str) -> bool:
    return words.statistic_of(name) == "std"


def _is_called(table: Table, test: Callable[[str], object]) -> bool:
    name = " ".join((table.file.stem, table.sheet, *table.titles[-1:]))
    return any(map(test, words.words_of(name)))


def _by_names(tables: Sequence[Table]) -> Clues:
    """The shares of the tables whose own names say something."""
    some = tables[:: 1 + len(tables) // _SAMPLED]
    held = [held_by(table) for table in some]

    def share(test: Callable[[str], object]) -> float:
        return sum(_is_called(table, test) for table in some) / len(some)

    return {
        "summaries": held.count("statistics") / len(some),
        "histories": held.count("histories") / len(some),
        "settings": (held.count("settings or logs") + held.count("seeds")) / len(some),
        "called_results": share(words.listed("results").__contains__),
        "called_metric": share(lambda word: is_surely_metric(word) and not is_effort(word)),
        "called_effort": share(is_effort),
        "called_aside": share(words.listed("aside").__contains__),
        "called_statistic": share(words.statistic_of),
    }


def _parts(stack: Stack) -> Iterator[tuple[list[Table], Clues]]:
    """The tables of each kind, and all but those."""
    for name, kind_of in _KINDS.items() if len(stack.tables) > 1 else ():
        kinds: dict[str, list[Table]] = {}
        for table in stack.tables:
            kinds.setdefault(kind_of(table), []).append(table)
        if not 1 < len(kinds) <= _MOST_KINDS:
            continue
        lengths = {kind: np.median([len(t.lines) for t in own]) for kind, own in kinds.items()}
        shared: Clues = {
            "part": 1,
            name: 1,
            "part_of_names": any(map(words.is_name, kinds)),
            "part_unlike": max(lengths.values()) > 1.5 * min(lengths.values()),
        }
        for kind, own in kinds.items():
            yield own, shared | {"part_tagged": kind == "tagged"}
            if len(kinds) > 2:
                rest = [table for table in stack.tables if kind_of(table) != kind]
                yield rest, shared | {"part_rest": 1}


def _latest(stack: Stack) -> Iterator[list[Table]]:
    """Where names differ only in a time stamp, the last of each, which may replace the others."""
    dated = sorted(stack.tables, key=lambda table: _STAMP.findall(table.file.name))
    lasts = {_STAMP.sub("", table.file.name): table.file for table in dated}
    if 1 < len(lasts) < len(files := {table.file for table in dated}) < 3 * len(lasts):
        files = {*lasts.values()}
        yield [table for table in stack.tables if table.file in files]


def _are_related(one: Stack, other: Stack) -> bool:
    """Whether their tables are saved alike and share many of their headings."""
    first, second = one.tables[0], other.tables[0]
    if first.file.suffix != second.file.suffix or held_by(first) != held_by(second):
        return False
    names, others = ({words.key_of(own.word) for own in s.columns} for s in (one, other))
    return 2 * len(names & others) >= min(len(names), len(others))
