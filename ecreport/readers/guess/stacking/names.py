"""Names such as `DE_F1_run3`, cut into the parts that they are made of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import compress
from string import digits

from ecreport.readers.guess.stacking.cuts import (
    CROSSED,
    GAP,
    Cut,
    at_gap,
    best_cuts,
    cuts_at,
    likely_cuts,
)
from ecreport.readers.numbers import counts_up
from ecreport.readers.words.dates import STAMP
from ecreport.readers.words.metric_names import is_metric, is_surely_metric
from ecreport.readers.words.vocabulary import (
    RUN_WORD,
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

_EDGE = r"(?<![^\W_])(?:{})(?![^\W_])"
_GAPS = " _-.,"
_RUN = rf"{RUN_WORD}(\d+)"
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
_DOTTED = re.compile(r".*(?:\D\.|\.\D).*\.(?:0|[1-9]\d{0,3})")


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
            has_problems = all(any(map(is_problem, words_of(own))) for own in others)
            if not is_run or (all(is_problem(f"r{own}") for own in labels) and not has_problems):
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
    """The two parts that names may have, if they have no sure ones."""
    if not (cuts := likely_cuts(names)):
        return []
    return [Part([cut[0] for cut in cuts]), Part([cut[2] for cut in cuts], gap=cuts[0][1])]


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
    cuts = best_cuts(list(dict.fromkeys(rests)), is_last=False) or []
    tagged = {*compress(rests, labels)}
    sides = [{cut[side] for cut in cuts if "".join(cut) in tagged} for side in (0, 2)]
    fit = {"".join(cut) for cut in cuts if cut[0] in sides[0] or cut[2] in sides[1]}
    fits = all(name in fit or is_algorithm(name) for name in bare)
    is_new = not any(cut[n] in tagged for b in bare for cut in cuts_at(GAP, b) for n in (0, 2))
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
        shared = [
            cut for cut in cuts_at(GAP, names[0]) if all(_shares(n, cut, side) for n in names)
        ]
        if shared:
            cut = shared[0 if side else -1]
            size, length = len(cut[side] + cut[1]), len(cuts_at(GAP, cut[side])) + 1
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
    cuts = best_cuts(distinct, is_last)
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
    if min(sizes) < 2 or len(labels) < CROSSED * sizes[0] * sizes[1]:
        return [Part(names)]
    others = _split([rests[name] for name in names], is_part, is_last)
    return [*others, Part([labels[name] for name in names], gap="_")]


def _trimmed(names: list[str], is_part: bool) -> tuple[list[str], list[Part]]:
    """Without the words at either end that all names share and that are no part of a label."""
    constants = []
    for side in (0, 2):
        cut_off = partial(at_gap, kind=GAP, position=-bool(side))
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
