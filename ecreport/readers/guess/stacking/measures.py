"""Headings that give the same measures of several things, as `DE_time` and `Cost (GA)` do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ecreport.readers.guess.stacking.names import without
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_metric, is_qualifier, mentions_metric

Pairs = dict[str, tuple[str, str]]
"""The two halves of each heading that has them."""

_WORD = re.compile(
    r"%|\d+\.\d+|[^\W_]+?(?:(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?![^\W_]))[+*']*"
)
_BETWEEN = re.compile(r"(?i)[ _-](?:minus|vs|versus)[ _-]")
_MOST_WORDS = 10
_MOST_WORK = 2000
"""Each measure that is tried costs as much as there are headings."""


def stretches(heading: str) -> Iterator[tuple[str, str]]:
    """Each stretch of a heading's words, the longer first, and what is left without it."""
    spans = [word.span() for word in _WORD.finditer(heading[:200])]
    if not heading.isascii():
        edges = words.chinese_edges(heading)
        spans = [
            own for a, b in spans for own in pairwise([a, *(n for n in edges if a < n < b), b])
        ]
    for length in range(len(spans) * (len(spans) <= _MOST_WORDS), 0, -1):
        for (start, _), (_, end) in zip(spans, spans[length - 1 :], strict=False):
            stretch = heading[start:end]
            stop = end + any(stretch.count(a) > stretch.count(b) for a, b in ("()", "[]"))
            rest = re.sub(r"\(\)|\[\]", "", without(heading, start, stop)).strip(" _-:/|")
            yield heading[start:stop], re.sub(r"^[(\[]([^()]*)[)\]]$", r"\1", rest)


def _alike(pairs: Pairs, spellings: dict[object, str]) -> Pairs:
    """With the first spelling of each name, so that `CK WT` and `ck_wt` are one."""

    def first(name: str) -> str:
        return spellings.setdefault(tuple(map(str.casefold, _WORD.findall(name))), name)

    return {heading: (first(one), first(other)) for heading, (one, other) in pairs.items()}


@lru_cache(maxsize=64)
def with_statistics(headings: tuple[str, ...]) -> Pairs:
    """What each heading is about, and its statistic, if something has a mean and a deviation."""
    # `Mean Fitness` is the mean of Fitness, unless the deviation is not called so too.
    for spare in (words.listed("of_what"), frozenset[str]()):
        pairs = _alike({h: pair for h in headings if (pair := _statistic_in(h, spare))}, {})
        has_mean = any(words.statistic_of(own) == "mean" for _, own in pairs.values())
        before = ""
        for heading in headings:
            about, statistic = pairs.get(heading, (heading, ""))
            kind = words.statistic_of(statistic)
            if kind == "std":  # It may be that of a column which does not say that it is a mean.
                about = about or before
                pairs[heading] = about, statistic
                pairs |= {own: (about, "mean") for own in headings if own == about and own}
            elif kind == "mean" or not (kind or has_mean):
                before = about if kind or is_metric(heading) else ""
        means, spreads = (
            {about for about, own in pairs.values() if words.statistic_of(own) == kind}
            for kind in ("mean", "std")
        )
        if means & spreads:
            unnamed = "value" * (len(means) > 1)
            kept = {own for own in means if not _is_between(own, means)}
            return {h: (own[0] or unnamed, own[1]) for h, own in pairs.items() if own[0] in kept}
    return {}


def _is_between(name: str, others: set[str]) -> bool:
    """As `DE_minus_GA` is beside `DE` and `GA`."""
    sides = _BETWEEN.split(name)
    return len(sides) == 2 and others.issuperset(sides)


def _statistic_in(heading: str, spare: frozenset[str]) -> tuple[str, str] | None:
    fused = [(heading[1:], "")] * (heading[:1] in "fF" and len(heading) > 3)  # Such as Favg.
    cuts = [
        cut for cut in (*stretches(heading), *fused) if spare.isdisjoint(words.words_of(cut[0]))
    ]
    # The mean of the best is a mean, and the deviation of a mean is a deviation.
    kinds = ("std", "mean", "other", "n")
    found = ((rest, own) for kind in kinds for own, rest in cuts if words.statistic_of(own) == kind)
    return next(found, None)


@lru_cache(maxsize=64)
def with_measures(headings: tuple[str, ...], lacks_algorithms: bool) -> Pairs:
    """The thing and the measure of the headings that cross them. A measure may have no name."""
    table: dict[str, dict[str, str]] = defaultdict(dict)
    spellings: dict[object, str] = {}
    for heading in headings:
        for cut in stretches(heading):
            thing, measure = _alike({heading: cut}, spellings)[heading]
            table[measure].setdefault(thing, heading)
    table = {measure: own for measure, own in table.items() if len(own) > 1}
    seeds = sorted(filter(_is_measure, table), key=lambda measure: -len(table[measure]))
    found = (_grown(seed, table, headings) for seed in seeds[: 3 + _MOST_WORK // len(headings)])
    plausible = (own for own in found if _is_plausible(own, headings, lacks_algorithms))
    return max(plausible, key=_evidence, default={})


def _grown(seed: str, table: dict[str, dict[str, str]], headings: Sequence[str]) -> Pairs:
    """The things that have one measure, with all the measures that several of them have."""
    things = table[seed].keys()
    measures = [m for m, own in table.items() if len(own.keys() & things) > 1]
    measures = [m for m in measures if not (words.is_parameter(m) or _is_comparison(m))]
    cells = [(t, m, heading) for m in measures for t, heading in table[m].items()]
    counts = Counter(thing for thing, _, _ in cells)
    cells.sort(key=lambda cell: len(cell[0]))  # `L_DE_time` is of L_DE, and not of DE.
    pairs = {h: (thing, measure) for thing, measure, h in cells if counts[thing] > 1}
    counts = Counter(thing for thing, _ in pairs.values())
    pairs = {h: pair for h, pair in pairs.items() if counts[pair[0]] > 1}
    # A thing may lack all measures but one. What describes the problem stands before the things.
    inside = [n for n, heading in enumerate(headings) if heading in pairs] or [0]
    places = {heading: n for n, heading in enumerate(headings)}
    used = {seed, *(measure for _, measure in pairs.values())}
    for thing, measure, heading in cells:
        is_among = inside[0] <= places[heading] and (measure or places[heading] < inside[-1])
        is_thing = words.is_algorithm(thing) or (is_among and is_plain(thing))
        if measure in used and is_thing and (thing in counts or not mentions_metric(thing)):
            pairs.setdefault(heading, (thing, measure))
    # Another program may call its measures otherwise, as in `ours_obj` beside `DE_cost`.
    known = {thing.casefold() for thing, _ in pairs.values()}
    for heading in (own for own in headings if own not in pairs and known):
        cuts = (cut for cut in stretches(heading) if is_metric(cut[1]) and not is_metric(cut[0]))
        thing, measure = next(cuts, ("", ""))
        is_new = len(words.words_of(thing)) == 1 and thing.casefold() not in known
        if is_new and words.is_algorithm(thing) and len(used) > 1:
            pairs[heading] = thing, measure
    kept = (own for own in headings if own in pairs and not words.is_optimum(pairs[own][0]))
    return {own: pairs[own] for own in kept if not _is_comparison(pairs[own][0])}


def is_about_another(heading: str, names: set[tuple[str, ...]]) -> bool:
    """Whether a heading adds a word of comparison to another, as `p-value GA` or `DE vs GA`."""
    own = words.words_of(heading)
    rests = [own[n:] for n in range(1, len(own)) if own[:n] in names]
    rests += [own[:n] for n in range(1, len(own)) if own[n:] in names]
    return any(_is_comparison("".join(rest)) or "vs" in (rest[0], rest[-1]) for rest in rests)


def _is_comparison(name: str) -> bool:
    return words.key_of(name) in words.listed("comparisons") | words.listed("p_values") | {"diff"}


def _is_measure(name: str) -> bool:
    is_known = mentions_metric(name) or words.role_of(name) == "clock" or words.is_run(name)
    return is_known or words.statistic_of(name) == "mean" or name in ("s", "ms", "sec")


@lru_cache(maxsize=2**15)
def is_plain(name: str) -> bool:
    """Whether a name may be a thing's, and is no word that is said of a measure."""
    is_bound = words.is_optimum(name) or words.key_of(name) in words.listed("bounds")
    is_about = is_qualifier(name) or mentions_metric(name) or words.statistic_of(name)
    is_initial = name == "P"  # A p-value has a small letter.
    return words.is_name(name) or is_initial or not (is_bound or is_about)


def _sides(pairs: Pairs) -> tuple[set[str], set[str]]:
    return {pair[0] for pair in pairs.values()}, {pair[1] for pair in pairs.values()}


def _is_plausible(pairs: Pairs, headings: Sequence[str], lacks_algorithms: bool) -> bool:
    things, measures = _sides(pairs)
    others = [heading for heading in headings if heading not in pairs]
    if len(things) < 2 or 2 * sum(map(is_plain, things)) <= len(things):
        return False  # Such as train_loss and test_loss.
    starts = tuple(map(str.casefold, things))
    if any(words.is_algorithm(h) and not h.casefold().startswith(starts) for h in others):
        return False
    is_known = words.mostly(words.is_name, things) or all(map(words.is_run, things))
    if len(measures) == 1:
        is_styled = not (any(map(str.islower, things)) or any(map(mentions_metric, others)))
        if not mentions_metric(min(measures)) or (others and not (is_known or is_styled)):
            return False
    if lacks_algorithms:
        return True
    # Beside a field of algorithms, such headings are as a rule the names of metrics.
    is_complete = not others and len(things) * len(measures) == len(pairs)
    is_clear = is_known and not any(map(mentions_metric, others))
    return is_clear or (is_complete and len(things) > 2 and all(map(is_plain, things)))


def _evidence(pairs: Pairs) -> tuple[float, float]:
    from statistics import fmean

    things, measures = _sides(pairs)
    missing = len(things) * len(measures) - len(pairs)
    named = fmean(map(words.is_name, things)) + fmean(map(is_plain, things))
    named += fmean(2 * is_metric(own) + _is_measure(own) for own in measures)
    return len(pairs) - missing / 4 + named + (len(measures) > 1), -fmean(map(len, things))
