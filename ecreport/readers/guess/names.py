"""Names such as `DE_F1_run3`, cut into the parts that they are made of."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ecreport.readers.words.metric_names import is_metric, is_surely_metric
from ecreport.readers.words.vocabulary import (
    is_algorithm,
    is_name,
    is_problem,
    key_of,
    listed,
    mostly,
    pattern,
)

Cut = tuple[str, str, str]
"""What stands before a gap, the gap, and what stands after it."""

_EDGE = r"(?<![^\W_])(?:{})(?![^\W_])"
_GAPS = " _-.,"
_TAGS = {
    "date": r"(\d{4}[-_.]?[01]\d[-_.]?[0-3]\d"
    r"(?:[T _-]+\d\d(?:[-_.:h]?\d\d){1,2}(?:[._]\d{3,6})?)?)",
    "run": r"(?:run|seed|trial|rep|repetition)[ _=-]?(\d+)|(?-i:r)(\d+)",
    "fold": r"(?:fold|resample)[ _=-]?(\d+)",
    "dimension": r"(?:dimension|dim|d) ?[ _=-]? ?(\d+)|(\d+)[_-]?(?:d|dim|dims|dimensional)",
}
_ASSIGNMENT = re.compile(r"(?<![^\W_])([A-Za-z]+) ?= ?[^=]")
_GAP = re.compile(r"[\s_,]+(?:-\s+)?|-+|(?<!\d)\.|\.(?!\d)")
_GAP_KINDS = (
    r"\s+[-|]\s+",
    r"[\s_,]+(?:-\s+)?",
    r"\s*(?<!\de)-+\s*",
    r"(?<!\d)\.|\.(?!\d)",
    r"(?<=[a-z])(?=[A-Z]{2})|(?<=[^\W\d_])(?=\d+$)",
)
_CROSSED = 0.75
"""Two parts are crossed if this share of their combinations occurs."""
_MOST_GAPS = 8
_MOST_SUPPORT = 4
"""That of a well-known problem which is fully crossed with the rest of the name."""


@dataclass(frozen=True)
class Part:
    labels: list[str]
    """One for each name."""
    word: str = ""
    """What the names call it, as `run` in `run3`."""
    gap: str = ""

    @property
    def varies(self) -> bool:
        return len(set(self.labels)) > 1


def parts_of(names: Sequence[str]) -> list[Part]:
    """The parts of different names, without words such as `results`."""
    rest, tagged = list(names), []
    for word, tag in (*_TAGS.items(), *_assignments(names[0])):
        search = re.compile(_EDGE.format(tag), re.IGNORECASE).search
        if not all(map(search, rest)):
            continue
        matches = [match for name in rest if (match := search(name))]
        labels = [next(filter(None, match.groups())) for match in matches]
        others = [without(match.string, *match.span()) for match in matches]
        # D1, D2 and D3 are data sets.
        if word != "dimension" or any(others) or "1" not in labels:
            rest = others
            tagged.append(Part(labels, word))
    return [*(_split(rest, is_part=False) if any(rest) else ()), *tagged]


def without(name: str, start: int, end: int) -> str:
    return (name[:start] + name[end:].lstrip(_GAPS)).strip(_GAPS)


def span_within(name: str, part: str) -> tuple[int, int] | None:
    """Where a name repeats another, such as its folder's, as whole words."""
    start = name.casefold().find(part.casefold()) if part else -1
    end = start + len(part)
    is_within_word = name[start - 1 : start].isalnum() or name[end : end + 1].isalnum()
    return None if start < 0 or is_within_word else (start, end)


def _assignments(name: str) -> list[tuple[str, str]]:
    keys = _ASSIGNMENT.findall(name)
    value = r"(.+)" if len(keys) == 1 and name.startswith(keys[0]) else r"([^\s_,]+)"
    return [(key, f"{key} ?= ?{value}") for key in keys]


def _split(names: list[str], is_part: bool) -> list[Part]:
    names, constants = _trimmed(names, is_part)
    distinct = list(dict.fromkeys(names))
    cuts = _best_cuts(distinct)
    if cuts is None:
        return [Part(names), *constants]
    by_name = dict(zip(distinct, cuts, strict=True))
    before, after = ([by_name[name][side] for name in names] for side in (0, 2))
    first, *others = _split(after, is_part=True)
    return [*_split(before, is_part=True), replace(first, gap=cuts[0][1]), *others, *constants]


def _trimmed(names: list[str], is_part: bool) -> tuple[list[str], list[Part]]:
    """Without the words at either end that all names share and that are no part of a label."""
    constants = []
    for side in (0, 2):
        cut_off = _at_gap(_GAP, -bool(side))
        while (ends := cut_off([min(names), max(names), names[-1]])) and len(
            {cut[side] for cut in ends}
        ) == 1:
            if not (cuts := cut_off(distinct := list(dict.fromkeys(names)))):
                break
            word, rests = cuts[0][side], [cut[2 - side] for cut in cuts]
            is_noise = key_of(word) in listed("noise") or re.fullmatch(r"\d*runs", word)
            is_spare = is_part and len(cuts) > 1 and "_" in cuts[0][1] and not is_name(word)
            is_spare = is_spare and not any(rest[0].isdigit() for rest in rests)
            is_measure = is_surely_metric(word) and not mostly(is_metric, distinct)
            if any(cut[side] != word for cut in cuts) or not (is_noise or is_measure or is_spare):
                break
            names = list(map(dict(zip(distinct, rests, strict=True)).__getitem__, names))
            if is_measure:
                constants.append(Part([word] * len(names)))
    return names, constants


def _best_cuts(names: list[str]) -> list[Cut] | None:
    """Of the ways to cut every name in two, the one with the most evidence."""
    if "" in names or all(map(pattern("problem").fullmatch, names)) or all(map(is_metric, names)):
        return None
    best, found = 0.0, None
    for way in _ways(names):
        if (cuts := way(names)) and (support := _support(names, cuts)) > best:
            best, found = support, cuts
        if best >= _MOST_SUPPORT:
            break
    return found


def _support(names: list[str], cuts: list[Cut]) -> float:
    before, after = ({cut[side] for cut in cuts} for side in (0, 2))
    fill = len(names) / (len(before) * len(after))
    is_crossed = min(len(before), len(after)) > 1 and fill >= _CROSSED
    if "_" not in cuts[0][1] and is_crossed and all(map(is_algorithm, names)):
        # NSGA-II and SPEA-II are no design.
        is_crossed = any(map(is_problem, after)) or all(map(str.isdecimal, after))
    if not cuts[0][1] and cuts[0][2].isdecimal():
        return fill * (is_crossed and len(after) > 2 and not mostly(is_problem, names))
    for one, other in ((before, after), (after, before)) if cuts[0][1] else ():
        if mostly(pattern("problem").fullmatch, one) and not mostly(is_problem, other):
            # `sphere_shifted` is one name, unless its second half is borne out.
            if is_crossed or one is after or mostly(is_algorithm, other):
                return 3 + fill
        elif all(map(is_metric, one)) and any(map(is_surely_metric, one)):
            return 2 + fill
    counts = len(after) > 1 and all(map(str.isdecimal, after)) and bool({"0", "1"} & after)
    if counts and len(after) < len(names) / 1.5 + all(map(is_algorithm, before)) * len(names):
        return 1 + fill
    return fill if is_crossed else 0.0


def _ways(names: list[str]) -> Iterator[Callable[[list[str]], list[Cut] | None]]:
    yield _at_problem
    for kind in map(re.compile, _GAP_KINDS):
        counts = {len(kind.findall(name)) for name in names}
        for position in range(min(*counts, _MOST_GAPS)):
            yield _at_gap(kind, position)
            if len(counts) > 1:
                yield _at_gap(kind, -1 - position)
    yield _at_shared
    yield _at_optional


@lru_cache(maxsize=2**16)
def _gaps(kind: re.Pattern[str], name: str) -> list[Cut]:
    spans = (gap.span() for gap in kind.finditer(name[:200]))
    return [(name[:a], name[a:b], name[b:]) for a, b in spans if a and b < len(name)]


def _at_gap(kind: re.Pattern[str], position: int) -> Callable[[list[str]], list[Cut] | None]:
    def cut(names: list[str]) -> list[Cut] | None:
        try:
            return [_gaps(kind, name)[position] for name in names]
        except IndexError:
            return None

    return cut


def _at_problem(names: list[str]) -> list[Cut] | None:
    """Before the first word that starts the name of a well-known problem."""
    cuts = []
    for name in names:
        if not (cut := next((cut for cut in _gaps(_GAP, name) if is_problem(cut[2])), None)):
            return None
        cuts.append(cut)
    return cuts


def _at_shared(names: list[str]) -> list[Cut] | None:
    """Where both halves recur in other names, as in `L_SHADE_sphere` and `DE_bent_cigar`."""
    ways = [_gaps(_GAP, name) for name in names]
    if not all(ways):
        return None
    befores, afters = (Counter(cut[side] for own in ways for cut in own) for side in (0, 2))

    def support(cut: Cut) -> tuple[bool, int]:
        counts = befores[cut[0]], afters[cut[2]]
        return min(counts) > 1, counts[0] * counts[1]

    return [max(own, key=support) for own in ways]


def _at_optional(names: list[str]) -> list[Cut] | None:
    """Before an ending that about half of the names add to the others, as in `DE` and `DE-long`."""
    known = set(names)
    cuts = [next((c for c in _gaps(_GAP, name) if c[0] in known), (name, "", "")) for name in names]
    gap = max(cut[1] for cut in cuts)
    return [(before, gap, after) for before, _, after in cuts] if gap else None
