"""Names such as `DE_F1_run3`, cut into the parts that they are made of."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, compress, takewhile
from math import prod
from operator import eq
from string import ascii_letters, digits

from ecreport.readers.numbers import counts_up
from ecreport.readers.words.dates import STAMP
from ecreport.readers.words.metric_names import is_metric, is_surely_metric
from ecreport.readers.words.vocabulary import (
    held_by,
    is_algorithm,
    is_name,
    is_parameter,
    is_problem,
    is_size,
    is_symbol,
    key_of,
    listed,
    mostly,
    pattern,
    role_of,
    statistic_of,
    words_of,
)

Cut = tuple[str, str, str]
"""What stands before a gap, the gap, and what stands after it."""

_EDGE = r"(?<![^\W_])(?:{})(?![^\W_])"
_GAPS = " _-.,"
_RUN = (
    r"(?:run|seed|trial|rep|repeat|repetition|replica|ejecucion|execucao|corrida|semilla|lauf)"
    r"[ _=#-]?(\d+)"
)
_INSTANCES = "|".join(sorted(listed("like_dimensions")))
_TAGS = {
    "date": f"(?<!seed[ _=-])({STAMP})",
    "run": _RUN,
    "fold": r"(?:fold|resample)[ _=-]?(\d+)",
    "dimension": rf"(?!(?-i:{_INSTANCES})(?!\d))(?:dimension|dim|d) ?[ _=-]? ?(\d+)"
    r"|(\d+)(?:[_-](?!(?:d|dim)[_-]\d))?(?:d|dim|dims|dimensional)",
}
_NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"
_ASSIGNMENT = re.compile(r"(?<![^\W_])(?:([A-Za-z]+_))?([A-Za-z][A-Za-z\d]*) ?= ?(?=[^=])")
_SETTING = re.compile(_EDGE.format(r"(?=(?:([A-Za-z]+_))?([A-Za-z]+)[_-]?\d)[^\W_]+"))
_GAP = re.compile(r"[\s_,]+(?:-\s+)?|-+|(?<!\d)\.|\.(?!\d)")
_GAP_KINDS = (
    r"\s+[-|]\s+",
    r"\s*[/|:;@]\s*",
    r"[\s_,]+(?:-\s+)?",
    r"\s*(?<!\de)-+\s*",
    r"(?<!\d)\.|\.(?!\d)",
    r"(?<=[a-z])(?=[A-Z]{2})|(?<=[^\W\d_])(?=\d+$)",
    r"[\s_,-]+|(?<=[^\W\d_])(?=\d+$)",
)
_COUNTED = re.compile(r"(?:[rst]|exp)?\d{1,12}")
_ANY_DOT = re.compile(r"\.")
_DOTTED = re.compile(r".*(?:\D\.|\.\D).*\.(?:0|[1-9]\d{0,3})")
_NUMBERS = re.compile(r"(?<![^\W_])\d[\d._-]*$")
_ID = re.compile(r"(?!\d*000$)\d{5,}|(?=.*\d)[\da-f]{7,}")
"""A random seed, the number of a job, or a hash."""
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


@lru_cache(maxsize=64)
def parts_of(names: tuple[str, ...]) -> list[Part]:
    """The parts of different names, without words such as `results`."""
    rest, tagged = list(names), []
    for word, tag in (*_TAGS.items(), *_assignments(names[0])):
        labels, others = _tagged(rest, tag, word == "date")
        if word == "run" and not labels:
            # Instances are called `r101` or `t2_r20_a` too.
            labels, others = _tagged(rest, rf"{tag}|(?-i:r)(\d+)")
            is_last = all(name.endswith(own) for name, own in zip(rest, labels, strict=False))
            is_run = min(map(int, labels), default=2) < 2 or (labels and is_last)
            if not is_run or all(is_problem(f"r{own}") for own in labels):
                labels, others = _with_some_runs(rest)
        # D1, D2 and D3 are data sets.
        if labels and (word != "dimension" or any(others) or "1" not in labels):
            rest = others
            tagged.append(Part(labels, word))
    rest, counted = _counted_behind_dot(rest)
    settings = _settings(rest[0])
    for word in () if _are_variants(rest, {*settings}) else dict.fromkeys(settings):
        # In DE_F1_F0.5 only the second F is a setting.
        number = r"\d\.\d+" if len(word) == 1 and settings.count(word) > 1 else _NUMBER
        labels, others = _tagged(rest, rf"(?-i:{word})[_-]?({number})")
        # A setting that alone tells the names apart stays in them, as in GA_pop50 and GA_pop100.
        if len(set(labels)) > 1 and (len(set(others)) > 1 or any(p.varies for p in tagged)):
            rest = others
            tagged.append(Part(labels, word))
    return [*(_split(rest, is_part=False) if any(rest) else ()), *counted, *tagged]


def likely_halves(names: list[str]) -> list[Part]:
    """The cut that leaves the fewest labels, where too few of their combinations prove it."""
    found = [cuts for cuts in _ways(names, is_last=False) if cuts and cuts[0][1]]
    found = [cuts for cuts in found if all(1 < n < len(names) for n in _sizes(cuts))]
    if not found:
        return []
    before, gaps, after = map(list, zip(*min(found, key=_count), strict=True))
    return [Part(before), Part(after, gap=gaps[0])]


def _sizes(cuts: list[Cut]) -> tuple[int, int]:
    return len({cut[0] for cut in cuts}), len({cut[2] for cut in cuts})


def _count(cuts: list[Cut]) -> tuple[int, int]:
    """How many labels and gaps it takes to write all the names, and how many names they make."""
    return sum(len({*own}) for own in zip(*cuts, strict=True)), prod(_sizes(cuts))


def _counted_behind_dot(names: list[str]) -> tuple[list[str], list[Part]]:
    """Where dots part the words, as in `DE.F3.1`, the last one is no decimal point."""
    if not all(map(_DOTTED.fullmatch, names)):
        return names, []
    rests, _, numbers = map(list, zip(*(name.rpartition(".") for name in names), strict=True))
    # In `DE.F_0.1` and `DE.F_0.2` it is one after all.
    wholes = {own[len(own.rstrip(digits)) :] for own in rests}
    is_decimal = len(wholes) == 1 and "" not in wholes
    found = [str(n) for n in sorted({*map(int, numbers)})]
    is_count = counts_up(found) and len(found) != 2
    return (rests, [Part(numbers, gap=".")]) if is_count and not is_decimal else (names, [])


def _tagged(names: list[str], tag: str, is_optional: bool = False) -> tuple[list[str], list[str]]:
    """What a tag says in each name, and the names without it. Nothing if some lack it."""
    search = re.compile(_EDGE.format(tag), re.IGNORECASE).search
    if not (any if is_optional else all)(map(search, names[:20])):
        return [], []
    matches = list(map(search, names))
    lacking = {name for name, match in zip(names, matches, strict=True) if not match}
    if len(lacking) > is_optional * len(names) / 2:
        return [], []
    labels = [next(filter(None, match.groups())) if match else "" for match in matches]
    rests = [without(n, *m.span()) if m else n for n, m in zip(names, matches, strict=True)]
    # A name with a date beside the same name without one is another version, and no other run.
    return ([], []) if lacking & {*compress(rests, matches)} else (labels, rests)


def _with_some_runs(names: list[str]) -> tuple[list[str], list[str]]:
    """A deterministic algorithm has no run in its names: `greedy_F1` beside `DE_F1_run3`."""
    labels, rests = _tagged(names, _RUN, is_optional=True)
    bare = [rest for rest, label in zip(rests, labels, strict=True) if not label]
    if not bare or any(held_by(n) or any(map(statistic_of, words_of(n))) for n in bare):
        return [], []
    # `DE_F1_old` and `overview` would be no further algorithms.
    cuts = _best_cuts(list(dict.fromkeys(rests)), is_last=False) or []
    tagged = {*compress(rests, labels)}
    sides = [{cut[side] for cut in cuts if "".join(cut) in tagged} for side in (0, 2)]
    fit = {"".join(cut) for cut in cuts if cut[0] in sides[0] or cut[2] in sides[1]}
    fits = all(name in fit or is_algorithm(name) for name in bare)
    is_new = not any(cut[n] in tagged for b in bare for cut in _gaps(_GAP, b) for n in (0, 2))
    return (labels, rests) if fits and is_new else ([], [])


def without(name: str, start: int, end: int) -> str:
    return (name[:start] + name[end:].lstrip(_GAPS)).strip(_GAPS)


def _plain(name: str) -> str:
    return name.lower().replace("-", "_")


def span_within(name: str, part: str) -> tuple[int, int] | None:
    """Where a name repeats another, such as its folder's, as whole words."""
    start = _plain(name).find(_plain(part)) if part else -1
    end = start + len(part)
    is_within_word = name[start - 1 : start].isalnum() or name[end : end + 1].isalnum()
    return None if start < 0 or is_within_word else (start, end)


def _assignments(name: str) -> Iterator[tuple[str, str]]:
    """The key of each `key=value`, and a pattern for it."""
    # What stands in brackets, as in `PSO (w=0.4)`, belongs to the name before it.
    name = re.sub(r"\([^()]*\)|\[[^][]*\]", "()", name)
    found = [(own.start(), own[1] or "", own[2]) for own in _ASSIGNMENT.finditer(name)]
    is_list = len(found) > 1 and name.count(",") + name.count(";") >= len(found) - 1
    keys = [
        before + key if _is_key(before + key) or (is_list and name[at - 1] in ",;") else key
        for at, before, key in found
    ]
    end = rf"(?=[\s_,;-]+(?:{'|'.join(keys)}) ?=|[,;]|$)"
    for key in keys:
        is_open = key != keys[-1] or name.startswith(key) or is_list
        yield (
            key,
            rf"(?-i:{key}) ?= ?({_NUMBER}(?![^\s_-])|"
            + (f".+?{end})" if is_open else r"[^\s_,]+)"),
        )


def _settings(name: str) -> list[str]:
    """The known words that stand before a number, as in `pop50`, outside a problem's name."""
    if re.search(r"n\d+-k\d", name):
        return []
    found = (next(filter(_is_key, (one + key, key)), "") for one, key in _SETTING.findall(name))
    return [key for key in found if len(key) > 1 or (key and re.search(rf"{key}[_-]?\d\.\d", name))]


def _are_variants(names: list[str], settings: set[str]) -> bool:
    """Whether all begin with one algorithm and its only setting, as `GA_pop50_F1` does."""
    if len(settings) != 1 or is_size(word := min(settings)) or role_of(word):
        return False
    start = re.match(rf"([^_]+)_{word}(?=[_-]?{'[0-9][.]' * (len(word) == 1)}\d)", names[0])
    return bool(start and is_algorithm(start[1]) and all(n.startswith(start[0]) for n in names))


def _is_key(word: str) -> bool:
    is_known = is_parameter(word) or is_symbol(word) or is_size(word)
    return (
        is_known or role_of(word) in ("budget", "dimension") or key_of(word) in listed("settings")
    )


def without_shared(names: list[str]) -> list[str]:
    """Without the words at either end that all names share, if the rest still reads as a name."""
    if any(pattern(kind).fullmatch(key_of(n)) for n in names for kind in ("problem", "algorithm")):
        return names  # Such as random_forest.
    for side in (0, 2):
        shared = [cut for cut in _gaps(_GAP, names[0]) if all(_shares(n, cut, side) for n in names)]
        if shared:
            cut = shared[0 if side else -1]
            size, length = len(cut[side] + cut[1]), len(_gaps(_GAP, cut[side])) + 1
            rests = [name[:-size] if side else name[size:] for name in names]
            is_lost = any(re.match(r"[^\W\d]?\d|.?$", own) and not is_name(own) for own in rests)
            is_own = is_name(cut[side]) and length < 3  # As in GA_roulette and GA_rank.
            is_apart = "_" in cut[1] and (length > 1 or len(names) > 2)
            if (is_apart or mostly(is_name, rests)) and not (is_lost or is_own):
                names = rests
    return names


def _shares(name: str, cut: Cut, side: int) -> bool:
    return name.endswith(cut[1] + cut[2]) if side else name.startswith(cut[0] + cut[1])


def _split(names: list[str], is_part: bool, is_last: bool = True) -> list[Part]:
    names, constants = _trimmed(names, is_part)
    distinct = list(dict.fromkeys(names))
    cuts = _best_cuts(distinct, is_last)
    if cuts is None:
        return [*_around_metric(names, is_part, is_last), *constants]
    by_name = dict(zip(distinct, cuts, strict=True))
    before, after = ([by_name[name][side] for name in names] for side in (0, 2))
    first, *others = _split(after, True, is_last)
    return [*_split(before, True, False), replace(first, gap=cuts[0][1]), *others, *constants]


def _around_metric(names: list[str], is_part: bool, is_last: bool) -> list[Part]:
    """A metric may stand anywhere in a name, as in `ga_big_time_v2` and `de_cost_new`."""
    labels, rests = {}, {}
    for name in dict.fromkeys(names):
        found = [own for own in re.finditer(r"[^\W_]+", name) if is_surely_metric(own[0])]
        if len(found) != 1 or found[0][0] == name:
            return [Part(names)]
        labels[name], rests[name] = found[0][0], without(name, *found[0].span())
    sizes = len({*labels.values()}), len({*rests.values()})
    if min(sizes) < 2 or len(labels) < _CROSSED * sizes[0] * sizes[1]:
        return [Part(names)]
    others = _split([rests[name] for name in names], is_part, is_last)
    return [*others, Part([labels[name] for name in names], gap="_")]


def _trimmed(names: list[str], is_part: bool) -> tuple[list[str], list[Part]]:
    """Without the words at either end that all names share and that are no part of a label."""
    constants = []
    for side in (0, 2):
        cut_off = partial(_at_gap, kind=_GAP, position=-bool(side))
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


def _best_cuts(names: list[str], is_last: bool) -> list[Cut] | None:
    """Of the ways to cut every name in two, the one with the most evidence."""
    if all(map(_NUMBERS.fullmatch, names)) and (cuts := _among_numbers(names)):
        return cuts
    if "" in names or all(map(pattern("problem").fullmatch, names)) or all(map(is_metric, names)):
        return None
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
    most = len(names) if are_runs else prod(_sizes(best)) / _CROSSED
    alike = (cuts for _, cuts in found if prod(_sizes(cuts)) <= most)
    return min((best, *(cuts for cuts in alike if any(map(eq, cuts, best)))), key=_count)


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


def _support(names: list[str], cuts: list[Cut]) -> float:
    before, after = ({cut[side] for cut in cuts} for side in (0, 2))
    fill = len(names) / (len(before) * len(after))
    # In a large study, a few labels may explain all names though many combinations are missing.
    is_sparse = fill >= _CROSSED / 2 and len(names) > 1.75 * (len(before) + len(after))
    is_crossed = min(len(before), len(after)) > 1 and (fill >= _CROSSED or is_sparse)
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
    if all(map(_NUMBERS.fullmatch, after)) and len({len(_gaps(_GAP, own)) for own in after}) > 1:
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
            yield _at_gap(names, kind, position)
            if len(counts) > 1:
                yield _at_gap(names, kind, -1 - position)
    for cuts in filter(None, (_at_gap(names, _ANY_DOT, position) for position in (0, -1))):
        # Between digits, a dot is a gap only if it is one in other names.
        yield None if all(cut[0][-1].isdigit() and cut[2][0].isdigit() for cut in cuts) else cuts
    yield from _at_shared(names)
    yield _at_some_numbers(names)
    yield _at_optional(names, is_last)


@lru_cache(maxsize=2**16)
def _gaps(kind: re.Pattern[str], name: str) -> list[Cut]:
    spans = (gap.span() for gap in kind.finditer(name[:200]))
    return [(name[:a], name[a:b], name[b:]) for a, b in spans if a and b < len(name)]


def _at_gap(names: list[str], kind: re.Pattern[str], position: int) -> list[Cut] | None:
    try:
        return [_gaps(kind, name)[position] for name in names]
    except IndexError:
        return None


def _at_first(names: list[str], test: Callable[[str], object]) -> list[Cut] | None:
    """At the first gap after which the rest of the name passes."""
    found = (next((c for c in _gaps(_GAP, name) if test(c[2])), None) for name in names)
    cuts = list(filter(None, takewhile(bool, found)))
    return cuts if len(cuts) == len(names) else None


def _at_shared(names: list[str]) -> Iterator[list[Cut]]:
    """Where both halves recur in other names, as in `L_SHADE_sphere` and `DE_bent_cigar`.

    Each cut of a typical name shows some labels of both sides, and so where the others are cut.
    """
    ways = [_gaps(_GAP, name) for name in names]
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
    ends = [(_gaps(_GAP, name) or [(name, "", "")])[-1] for name in names]
    cuts = [cut for cut in ends if _COUNTED.fullmatch(cut[2]) and not is_problem(cut[2])]
    if not len(names) / 2 < len(cuts) < len(names) or min(_sizes(cuts)) < 2:
        return None
    if len(cuts) < _CROSSED * prod(_sizes(cuts)) or {cut[0] for cut in cuts} & {*names}:
        return None
    by_name = {"".join(cut): cut for cut in cuts}
    return [by_name.get(name, (name, cuts[0][1], "")) for name in names]


def _at_optional(names: list[str], is_last: bool) -> list[Cut] | None:
    """Before an ending that about half of the names add to the others, as in `DE` and `DE-long`."""
    known = set(names)
    cuts = [next((c for c in _gaps(_GAP, name) if c[0] in known), (name, "", "")) for name in names]
    gaps = [cut[1] for cut in cuts if cut[1]]
    endings = {cut[2] for cut in cuts if cut[1]}
    if not (is_last or (len(endings) > 1 and all(map(_NUMBERS.fullmatch, endings)))):
        return None
    # A single `ours_v2` is a name of its own, but a single `GA_time` is not.
    if len(gaps) < 2 and not any(is_surely_metric(cut[2]) for cut in cuts):
        return None
    return [(before, max(gaps), after) for before, _, after in cuts]
