"""The ways to cut each of some names in two, and the evidence for each."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, takewhile
from math import prod
from operator import eq
from string import ascii_letters

from ecreport.readers.numbers import counts_up
from ecreport.readers.words.metric_names import is_metric, is_surely_metric
from ecreport.readers.words.vocabulary import (
    is_algorithm,
    is_problem,
    listed,
    mostly,
    pattern,
)

Cut = tuple[str, str, str]
"""What stands before a gap, the gap, and what stands after it."""

GAP = re.compile(r"[\s_,]+(?:-\s+)?|(?<![\W_]\de)-+|(?<!\d)\.|\.(?!\d)")
_GAP_KINDS = (
    r"\s+[-|]\s+",
    r"\s*[/|:;@]\s*",
    r"[\s_,]+(?:-\s+)?",
    r"\s*(?<!\de)-+\s*",
    r"(?<!\d)\.|\.(?!\d)",
    r"(?<=[a-z])(?=[A-Z]{2})|(?<=[^\W\d_])(?=\d+$)",
    r"(?<![\W_]\de)[\s_,-]+|(?<=[^\W\d_])(?=\d+$)",
)
_COUNTED = re.compile(r"(?:[rst]|exp)?\d{1,12}")
_ANY_DOT = re.compile(r"\.")
_NUMBERS = re.compile(r"(?<![^\W_])\d[\d._-]*$")
_WORD_AND_NUMBERS = re.compile(r"(.{1,200}?)(_)([^\W\d_][^_]*)((?:_[\d.]+)+)")
_ID = re.compile(r"(?!\d*000$)\d{5,}|(?=.*\d)[\da-f]{7,}")
"""A random seed, the number of a job, or a hash."""
CROSSED = 0.75
"""Two parts are crossed if this share of their combinations occurs."""
_MOST_GAPS = 8
_MOST_SUPPORT = 4
"""That of a well-known problem which is fully crossed with the rest of the name."""


def best_cuts(names: list[str], is_last: bool) -> list[Cut] | None:
    """Of the ways to cut every name in two, the one with the most evidence."""
    if all(map(_NUMBERS.fullmatch, names)) and (cuts := _among_numbers(names)):
        return cuts
    if "" in names or all(map(pattern("problem").fullmatch, names)) or all(map(is_metric, names)):
        return None
    if cuts := _before_last_word(names):
        return cuts
    found = []
    for cuts in filter(None, _ways(names, is_last)):
        if support := _support(names, cuts):
            found.append((support, cuts))
            if support >= _MOST_SUPPORT:
                return cuts
    if not found:
        return None
    # Known words show where the cut belongs, and the fewest labels where exactly each name has it.
    best = max(found, key=lambda own: own[0])[1]
    # Numbers of runs are sparse wherever some algorithms have fewer.
    are_runs = all(cut[2].isdecimal() for cut in best)
    most = len(names) if are_runs else prod(_sizes(best)) / CROSSED
    alike = (cuts for _, cuts in found if prod(_sizes(cuts)) <= most)
    return min((best, *(cuts for cuts in alike if any(map(eq, cuts, best)))), key=_count)


def likely_cuts(names: list[str]) -> list[Cut] | None:
    """Those that leave the fewest labels, where too few of their combinations prove them."""
    found = [cuts for cuts in _ways(names, is_last=False) if cuts and cuts[0][1]]
    found = [cuts for cuts in found if all(1 < n < len(names) for n in _sizes(cuts))]
    return min(found, key=_count, default=None)


def _sizes(cuts: list[Cut]) -> tuple[int, int]:
    return len({cut[0] for cut in cuts}), len({cut[2] for cut in cuts})


def _count(cuts: list[Cut]) -> tuple[int, int]:
    """How many labels and gaps it takes to write all the names, and how many names they make."""
    return sum(len({*own}) for own in zip(*cuts, strict=True)), prod(_sizes(cuts))


def _among_numbers(names: list[str]) -> list[Cut] | None:
    """Some have more numbers: a seed behind a time limit, or settings before the run's number."""
    for gap in "_-":
        bare = {name for name in names if gap not in name}
        if bare and len(bare) < len(names):
            ends = [name.rpartition(gap) for name in names]
            if len(bare) > 2 and {cut[2] for cut in ends} == bare:
                return [(before, gap, after) for before, _, after in ends]
            return [name.partition(gap) for name in names] if gap == "_" else None
    return None


def _before_last_word(names: list[str]) -> list[Cut] | None:
    """As in `hep-th_exact_600` and `star_2_tabu_60_1`, where a few words have unequally many
    numbers behind them, and are crossed with what stands before them."""
    ends = list(takewhile(bool, map(_WORD_AND_NUMBERS.fullmatch, names)))
    found = [own.groups() for own in ends if own]
    if len(found) < len(names) or len({own[3].count("_") for own in found}) < 2:
        return None
    pairs = {(own[0], own[2]) for own in found}
    before, after = (len({own[side] for own in pairs}) for side in (0, 1))
    is_crossed = 1 < after < before and len(pairs) >= CROSSED * before * after
    return [(own[0], own[1], own[2] + own[3]) for own in found] if is_crossed else None


def _support(names: list[str], cuts: list[Cut]) -> float:
    before, after = ({cut[side] for cut in cuts} for side in (0, 2))
    fill = len(names) / (len(before) * len(after))
    # In a large study, a few labels may explain all names though many combinations are missing.
    is_sparse = fill >= CROSSED / 2 and len(names) > 1.75 * (len(before) + len(after))
    is_crossed = min(len(before), len(after)) > 1 and (fill >= CROSSED or is_sparse)
    if "_" not in cuts[0][1] and is_crossed and all(map(is_algorithm, names)):
        # NSGA-II and SPEA-II are no design.
        is_crossed = any(map(is_problem, after)) or all(map(str.isdecimal, after))
    if not any(cut[1] for cut in cuts) and cuts[0][2].isdecimal():
        return fill * (is_crossed and len(after) > 2 and not mostly(is_problem, names))
    for one, other in ((before, after), (after, before)) if cuts[0][1] else ():
        are_files = one is before and all(map(pattern("instance_file").search, one))
        if (are_files or mostly(pattern("problem").fullmatch, one)) and not mostly(
            is_problem, other
        ):
            # `sphere_shifted` is one name, unless its second half is borne out.
            if is_crossed or are_files or one is after or mostly(is_algorithm, other):
                # One program wrote the names, so ppo_lstm-Pong is cut at the gap of ppo-Pong.
                return 3 + fill - 0.2 * (len({cut[1] for cut in cuts}) > 1)
        elif all(map(is_metric, one)) and any(map(is_surely_metric, one)):
            return 2 + fill
    is_unique = len(after) == len(names) >= 2 * len(before) > 2
    if is_unique and all(map(_ID.fullmatch, after)) and len(names) > 5:
        return 2.0
    is_optional = "" in after and {cut[0] for cut in cuts if cut[2]}.isdisjoint(names)
    if is_optional and all(map(_COUNTED.fullmatch, after - {""})):
        # Two numbers, or those such as 1, 3 and 5, are as often variants.
        numbers = [str(n) for n in sorted({int(own.lstrip(ascii_letters)) for own in after - {""}})]
        are_runs = counts_up(numbers) or not listed("seeds").isdisjoint(numbers)
        return (1 + fill) * (are_runs and len(numbers) > 2)
    counts = len(after) > 1 and all(map(str.isdecimal, after)) and bool({"0", "1"} & after)
    if counts and len(after) < len(names) / 1.5 + all(map(is_algorithm, before)) * len(names):
        return 1 + fill
    if all(map(_NUMBERS.fullmatch, after)) and len({len(cuts_at(GAP, own)) for own in after}) > 1:
        # Only some algorithms have a seed, as in greedy_600 and tabu_600_1.
        return 1.9 * (1 < len(before) < len(names) / 3 and not any(map(_NUMBERS.search, before)))
    return fill if is_crossed else 0.0


def _ways(names: list[str], is_last: bool) -> Iterator[list[Cut] | None]:
    """None for a way that does not cut every name."""
    yield _at_first(names, is_problem)
    yield _at_first(names, _NUMBERS.fullmatch)
    for kind in map(re.compile, _GAP_KINDS):
        counts = {len(kind.findall(name)) for name in names}
        for position in range(min(*counts, _MOST_GAPS)):
            yield at_gap(names, kind, position)
            if len(counts) > 1:
                yield at_gap(names, kind, -1 - position)
    for cuts in filter(None, (at_gap(names, _ANY_DOT, position) for position in (0, -1))):
        # Between digits, a dot is a gap only if it is one in other names.
        yield None if all(cut[0][-1].isdigit() and cut[2][0].isdigit() for cut in cuts) else cuts
    yield from _at_shared(names)
    yield _at_some_numbers(names)
    yield _at_optional(names, is_last)


@lru_cache(maxsize=2**16)
def cuts_at(kind: re.Pattern[str], name: str) -> list[Cut]:
    spans = (gap.span() for gap in kind.finditer(name[:200]))
    return [(name[:a], name[a:b], name[b:]) for a, b in spans if a and b < len(name)]


def at_gap(names: list[str], kind: re.Pattern[str], position: int) -> list[Cut] | None:
    try:
        return [cuts_at(kind, name)[position] for name in names]
    except IndexError:
        return None


def _at_first(names: list[str], test: Callable[[str], object]) -> list[Cut] | None:
    """At the first gap after which the rest of the name passes."""
    found = (next((c for c in cuts_at(GAP, name) if test(c[2])), None) for name in names)
    cuts = list(filter(None, takewhile(bool, found)))
    return cuts if len(cuts) == len(names) else None


def _at_shared(names: list[str]) -> Iterator[list[Cut]]:
    """Where both halves recur in other names, as in `L_SHADE_sphere` and `DE_bent_cigar`.

    Each cut of a typical name shows some labels of both sides, and so where the others are cut.
    """
    ways = [cuts_at(GAP, name) for name in names]
    if not all(ways):
        return
    every = list(chain.from_iterable(ways))
    befores, afters = Counter(cut[:2] for cut in every), Counter(cut[1:] for cut in every)

    def recurs(cut: Cut) -> int:
        return (befores[cut[:2]] - 1) * (afters[cut[1:]] - 1)

    for model in sorted(max(ways, key=lambda own: max(map(recurs, own))), key=recurs)[:-4:-1]:
        starts = {cut[:2] for cut in every if cut[1:] == model[1:]}
        ends = Counter(cut[1:] for cut in every if cut[:2] in starts)
        ends = Counter({end: count for end, count in ends.items() if count > 1})
        fits = Counter(cut[:2] for cut in every if cut[1:] in ends)
        yield [max(own, key=lambda c: (fits[c[:2]] * ends[c[1:]], recurs(c))) for own in ways]


def _at_some_numbers(names: list[str]) -> list[Cut] | None:
    """A deterministic algorithm has no number, as `greedy` beside `DE_1`, `DE_2` and `GA_1`."""
    ends = [(cuts_at(GAP, name) or [(name, "", "")])[-1] for name in names]
    cuts = [cut for cut in ends if _COUNTED.fullmatch(cut[2]) and not is_problem(cut[2])]
    if not len(names) / 2 < len(cuts) < len(names) or min(_sizes(cuts)) < 2:
        return None
    if len(cuts) < CROSSED * prod(_sizes(cuts)) or {cut[0] for cut in cuts} & {*names}:
        return None
    by_name = {"".join(cut): cut for cut in cuts}
    return [by_name.get(name, (name, cuts[0][1], "")) for name in names]


def _at_optional(names: list[str], is_last: bool) -> list[Cut] | None:
    """Before an ending that about half of the names add to the others, as in `DE` and `DE-long`."""
    known = set(names)
    cuts = [
        next((c for c in cuts_at(GAP, name) if c[0] in known), (name, "", "")) for name in names
    ]
    gaps = [cut[1] for cut in cuts if cut[1]]
    endings = {cut[2] for cut in cuts if cut[1]}
    if not (is_last or (len(endings) > 1 and all(map(_NUMBERS.fullmatch, endings)))):
        return None
    # A single `ours_v2` is a name of its own, but a single `GA_time` is not.
    if len(gaps) < 2 and not any(is_surely_metric(cut[2]) for cut in cuts):
        return None
    return [(before, max(gaps), after) for before, _, after in cuts]
