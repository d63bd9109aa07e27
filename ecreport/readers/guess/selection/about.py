"""Which stacks are only about the results: their copies, summaries, tests and histories.

The finest stacks are the study. A coarser one is about it if three things hold:

- It has no algorithm, problem or measure that the study lacks.
- It cannot be further runs.
- Something shows what it is: its numbers are the study's or are computed from them, it has nothing
  but tests and ranks, or it is named as a summary.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ecreport.readers.fields import Field, Stack
from ecreport.readers.files import InputFile
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.guess.selection.contents import (
    Contents,
    distinct,
    is_label,
    occurs_in,
    whole_key,
)
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import direction_of, is_effort, mentions_metric

TWIN = "has the same numbers as other tables, under other names"
"""The one finding that is a question. With any other the stack is left out."""
_MOST_CELLS, _MOST_STACKS = 1_000_000, 30
_NUMBER = re.compile(r"\d(?![A-Z]{4})")
_NO_NAMES = words.word_set("global pooled tie tied draw equal empate neither")
_COUNTS = words.word_set("n # num number count win wins loss losses tie ties")
_SPLITS = words.listed("splits") - {"train", "training"}
_FROM_ANY_MEASURE = words.word_set(
    "gap gaps error err regret rpd arpd success successes solved feasible converged"
)


def about_the_study(stacks: Mapping[Stack, str | None]) -> dict[Stack, str]:
    """Why each such stack is left out. `stacks` has what each is named as, if not as results."""
    cells = sum(len(s) * len(s.columns) for s, held in stacks.items() if held != "histories")
    is_small = len(stacks) <= _MOST_STACKS and cells <= _MOST_CELLS
    if len(stacks) < 2 or not (is_small or (any(stacks.values()) and not all(stacks.values()))):
        return {}
    parts = [Contents(s, held, is_small and held != "histories") for s, held in stacks.items()]
    first, *rest = sorted(parts, key=_fineness, reverse=True)
    study, found = _Study([first]), {}
    for side in rest:
        # The user has named such a file, but not each of its sheets.
        given = {file for file in side.files if file.given}
        is_named = not (given <= study.files or side.held)
        is_open = (is_small or side.held) and not (is_named or side.stack.tool)
        if is_open and (reason := _relation(side, study)):
            found[side.stack] = reason
        elif is_small or not side.held:
            study = _Study([*study.parts, side])
    return found


def _fineness(part: Contents) -> tuple[object, ...]:
    if not part.is_small:
        return False, not part.held, part.held != "histories"
    count = len(distinct([own.numbers.values for own in part.results]))
    is_read = bool(part.guess and count)
    roles = sum(map(bool, map(named_role, part.labels)))
    return True, is_read, part.has_runs, count, not part.held, len(part.numbers), roles


@dataclass
class _Study:
    """The stacks that are kept so far."""

    parts: list[Contents]

    @cached_property
    def files(self) -> set[InputFile]:
        return {file for own in self.parts for file in own.files}

    @cached_property
    def names(self) -> set[str]:
        return {name for own in self.parts for name in own.names}

    @cached_property
    def whole_names(self) -> set[str]:
        return {name for own in self.parts for name in own.whole_names}

    @cached_property
    def algorithms(self) -> set[str]:
        fields = (own for part in self.parts for own in part.favouring("algorithm"))
        return {name for own in fields for name in own.examples if any(map(str.isalpha, name))}

    def knows(self, name: str) -> bool:
        number = words.is_problem(name) and words.numbered(name)
        return (
            words.key_of(name) in self.names
            or self.names.issuperset({*words.words_of(name)} - {"vs"})
            or bool(number and number[1].lstrip("0") in self.names)
        )

    def holding(self, columns: list[Field], kind: str) -> list[Field]:
        """The columns whose numbers are all among the study's `numbers` or `summaries`."""
        pool = distinct([getattr(own, kind) for own in self.parts if columns])
        return [own for own in columns if occurs_in(own, pool)]


def _relation(side: Contents, study: _Study) -> str | None:
    named = side.held and f"{side.held}, not results"
    if side.held == "histories":
        has_more = _count_runs(side) > max(map(_count_runs, study.parts)) > 0
        return None if has_more or _has_new_names(side, study) else named
    if side.is_small and _only_describes(side):
        return named or "has no column of results"
    place = study.parts[0].stack.place if len(study.parts) == 1 else "the other tables"
    if _is_copy(side, study):
        if _has_same_algorithms(side, study):
            return f"repeats values of {place}"
        if not (side.held or all(own.is_whole for own in side.values)):
            return TWIN
    if _is_summary(side, study):
        return named or f"is computed from {place}"
    return None


def _count_runs(part: Contents) -> int:
    fields = (*part.stack.places, *part.stack.columns)
    return max((own.levels for own in fields if named_role(own) == "run"), default=0)


def _is_copy(side: Contents, study: _Study) -> bool:
    # The ends of traces may be the very results, and a trace has more than the results.
    if not (side.is_small and any(own.is_trace == side.is_trace for own in study.parts)):
        return False
    copied = study.holding(side.values, "numbers")
    # An earlier attempt, such as `runs_partial.csv`, has the same results in other times.
    is_earlier = all(words.pattern("copy").search(file.stem) for file in side.files)
    return bool(copied) and all(
        own in copied or (is_earlier and _is_time(own) and study.knows(own.word))
        for own in side.results
    )


def _is_summary(side: Contents, study: _Study) -> bool:
    has_curves = side.is_trace and not any(own.is_trace for own in study.parts)
    if not side.held and (side.numbers_runs or has_curves):
        return False
    summed = study.holding(side.values if side.is_small else [], "summaries")
    rest = [own for own in side.results if own not in summed]
    if _has_new_column(side, summed, study) or _has_new_measure(rest, study):
        return False
    is_coarser = any(own.has_runs or len(side.stack) < len(own.stack) for own in study.parts)
    is_known = _has_same_algorithms(side, study)
    copied = study.holding(summed, "numbers")
    # The summary of a single run may state a result that its trace was too coarse to record.
    stated = [c for c in side.values if whole_key(c.word) in study.whole_names and _is_measure(c)]
    if _count_runs(side) > 1 and not all(c in summed or c.is_whole or _is_time(c) for c in stated):
        return False
    # Where every row sums up runs of the study, so does what stands beside that.
    proofs = [own for own in summed if own not in copied]
    is_proven = any(not rest or np.isfinite(own.numbers.values).all() for own in proofs)
    if is_proven and (is_coarser or not rest):
        return not _has_new_names(side, study, may_be_renamed=True)
    has_measures = any(map(_is_measure, rest))
    if is_coarser and _compares(side, rest) and not has_measures:
        # Several unknown columns before a p-value may be the algorithms that it compares.
        return (is_known or len(rest) < 2) and not _has_new_names(side, study)
    if not side.held or _has_new_algorithms(side, study):
        return False
    is_test = all(words.listed("tests").intersection(words.words_of(f.stem)) for f in side.files)
    # A file that the two share names the algorithm and the problem for both.
    if (is_test and not has_measures) or side.files <= study.files:
        return not _has_new_names(side, study)
    # Results that are not the study's are those of another experiment, whatever their name.
    unknown = [own for own in rest if not (_is_count(own) or _is_time(own))]
    if any(map(_is_measure, unknown)) or len(unknown) > 1:
        is_plain = all(map(study.knows, _words_in_paths(side)))
        return is_known and is_plain and not side.is_small  # The numbers were not compared.
    return is_known or not any(map(_is_measure, summed))


def _words_in_paths(side: Contents) -> set[str]:
    """Those that may tell one experiment from another."""
    names = {name for file in side.files for name in (*file.folders[1:], file.stem)}
    found = {word for name in names for word in words.words_of(name)}
    return {own for own in found - words.listed("noise") if not words.held_by(own)}


def _is_count(column: Field) -> bool:
    own = words.words_of(column.word)
    return column.is_whole and not _COUNTS.isdisjoint(own)


def _has_same_algorithms(side: Contents, study: _Study) -> bool:
    return _names_algorithms(side, study) and not _has_new_names(side, study)


def _only_describes(side: Contents) -> bool:
    """Whether a table has nothing but labels, sizes and optima, and no results written as text."""
    tests = (words.role_of, words.is_optimum, words.is_size, words.is_parameter)
    others = [own for own in side.stack.columns if not any(test(own.word) for test in tests)]
    is_algorithm = any(words.is_algorithm(file.stem) for file in side.files)
    if is_algorithm or {"algorithm", "run"} & {*map(named_role, side.stack.columns)}:
        return False
    if not side.guess:
        return not any(
            mentions_metric(own.word) or any(map(_NUMBER.match, own.first_cells)) for own in others
        )
    if len(side.results) > 1 or side.has_runs:
        return False
    # A lone heading that repeats the name of its file, as in `bks.csv`, has become `value`.
    if all(words.is_optimum(file.stem) for file in side.files):
        others = [own for own in others if own.word != "value"]
    elif any(words.role_of(file.stem) != "problem" for file in side.files):
        return False
    return not any(map(_is_measure, others))


def _names_algorithms(side: Contents, study: _Study) -> bool:
    """Otherwise its file may be called after another algorithm."""
    names = study.algorithms
    if not names:
        return bool(side.held)
    found = [
        n for n in names if words.key_of(n) in side.names or {*words.words_of(n)} <= side.names
    ]
    # One name within another, as DE is in `DE_paper.csv`, is no proof.
    return len(found) >= min(2, len(names)) or not side.whole_names.isdisjoint(
        map(whole_key, names)
    )


def _has_new_algorithms(side: Contents, study: _Study) -> bool:
    """Whether a well-known algorithm is named that the study lacks."""
    names = [name for own in side.labels for name in own.examples]
    names += [name for own in side.values for name in own.heading]
    return any(
        len(words.words_of(name)) == 1 and not (words.role_of(name) or study.knows(name))
        for name in filter(words.is_algorithm, names)
    )


def _has_new_names(side: Contents, study: _Study, may_be_renamed: bool = False) -> bool:
    """A column of verdicts has none of the study's names. One with many of them has new ones."""
    for own in side.labels:
        names = list(filter(_may_be_name, own.examples))
        if named_role(own) == "algorithm":  # `DE (paper)` is not DE, nor is SHADE L-SHADE.
            known = [whole_key(name) in study.whole_names for name in names]
        else:
            known = [study.knows(name) for name in names if not words.held_by(name)]
        is_name = is_label(own) and (any(known) or not (may_be_renamed or own.is_numeric))
        if not all(known) and (is_name or (side.results and 2 * sum(known) >= len(known))):
            return True
    return not may_be_renamed and _has_new_algorithms(side, study)


def _may_be_name(label: str) -> bool:
    """A total or a verdict, such as `Overall`, `tie` or `+`, names no algorithm or problem."""
    key = words.key_of(label)
    is_total = words.pattern("all_problems").fullmatch(key)
    return any(map(str.isalnum, key)) and not (is_total or key in _NO_NAMES)


def _has_new_column(side: Contents, summed: list[Field], study: _Study) -> bool:
    """Whether a column among those of the study's algorithms or problems may be of another."""
    problems = (
        name for part in study.parts for f in part.favouring("problem") for name in f.examples
    )
    names = (*study.algorithms, *(name for name in problems if not name.isdecimal()))
    keys = sorted(map(words.words_of, names), key=len, reverse=True)
    rests: dict[Field, frozenset[str]] = {}
    for column in side.values:
        own = frozenset(words.words_of(column.word))
        if name := next((key for key in keys if key and own.issuperset(key)), None):
            rests[column] = own.difference(name)
    # What is said of one algorithm is said of the others too, as in `DE_std` and `GA_std`.
    counts = Counter(rests.values())
    return any(
        counts[rests[own]] < 2 and not study.knows(own.word)
        if own in rests
        else own in side.results and not words.statistic_of(own.word)
        for own in side.values
        if rests and own not in summed
    )


def _has_new_measure(columns: list[Field], study: _Study) -> bool:
    """Whether the main metric may be among some columns, as an accuracy beside the study's loss."""
    measures = [own for own in columns if _is_measure(own) and not _is_time(own)]
    if all(map(_is_time, (own for part in study.parts for own in part.results))):
        return bool(measures) or any(study.knows(c.word) and not _is_time(c) for c in columns)
    found = {
        word for own in measures if direction_of(own.word) for word in words.words_of(own.word)
    }
    columns = [own for part in study.parts for own in part.stack.columns]
    splits = _SPLITS.difference(*(words.words_of(own.word) for own in columns))
    return any(map(direction_of, found - study.names - _FROM_ANY_MEASURE)) or bool(found & splits)


def _is_time(column: Field) -> bool:
    return any(map(is_effort, words.words_of(column.word)))


def _is_measure(column: Field) -> bool:
    own = words.words_of(column.word)
    is_statistic = any(word in words.listed("extremes") | words.listed("centres") for word in own)
    return (not own or is_statistic or mentions_metric(column.word)) and own != ("loss",)


def _compares(side: Contents, results: list[Field]) -> bool:
    """Whether a table is one of tests or ranks."""
    names = [words.key_of(own.word) for own in side.values]
    shares = (c for c in side.stack.columns if "p" in words.words_of(c.word) and not c.is_whole)
    if any(name in words.listed("p_values") for name in names) or any(
        own.is_numeric and not (np.abs(own.numbers.values - 0.5) > 0.5).any() for own in shares
    ):
        return True
    if not results:
        return any("rank" in name for name in names)
    if len(results) < 4 and "tie" in {name.rstrip("s") for name in names}:
        return True
    count, sums = len(results), sum(own.numbers.values for own in results)
    return count > 2 and bool(np.all(sums == count * (count + 1) / 2))
