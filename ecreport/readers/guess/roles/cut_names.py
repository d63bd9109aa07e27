"""Whether a part of a name may just tell the variants of an algorithm apart.

`greedy_cost` may hold a metric or an objective, and `SARSA_step4` a budget or a setting.
"""

import re
from collections import Counter

from ecreport.readers.fields import Field
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.guess.stacking.names import likely_halves, parts_of
from ecreport.readers.labels import count_distinct
from ecreport.readers.numbers import counts_up
from ecreport.readers.reading import Reading
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import (
    direction_of,
    is_qualifier,
    is_surely_metric,
    mentions_metric,
)

_FEW = 5
_USUAL_DIMENSION = 10
_SPARSE = 0.65


def may_name_variants(guess: Guess, reading: Reading) -> list[Field]:
    """The parts of names whose role other names contradict, or that are too few to show it."""
    return [
        own
        for own, role in reading.roles
        if own not in guess.stated and own is not guess.whole
        if (role == "metric" and _is_contradicted(own, guess, reading))
        or (own.source == "header" and _may_be_setting(own, role, reading))
        or (role == "size" and may_size_model(own, guess))
        or (role in ("problem", "size") and _may_be_miscut(own, guess, reading))
    ]


def may_be_joined(names: list[str]) -> bool:
    """Whether names have halves of which some are crossed, though too few to be sure of it."""
    halves = likely_halves(names)
    return 0 < sum(len({*own.labels} - {""}) for own in halves) <= len(names) * 7 // 6


def has_parts(column: Field) -> bool:
    """Whether its labels surely have parts, or are more than their likely halves."""
    if 0 < sum(own.levels for own in column.parts) < column.levels:
        return True
    return bool(column.parts) and sum(own.varies for own in parts_of((*column.examples,))) > 1


def _may_be_miscut(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether a part of the problems was cut from a name that may belong to one side alone."""
    others = [f for f in reading.of("algorithm") if f.whole is one.whole and f.levels > 1]
    if not (one.whole and others and one.levels > 1):
        return False
    if not one.word and any(f.levels > 1 and f not in others for f in reading.of("algorithm")):
        return True  # In `GA/iris_knn`, the classifier may belong to either side.
    order = [own for own, _ in reading.roles if own is one or own in others]
    if not one.word and order[0] is not one and order[-1] is not one and not order[-1].word:
        return True
    codes, length = [own.labels for own in others], len(one.cells)
    crossed = count_distinct(codes, length) * one.levels
    return count_distinct([*codes, one.labels], length) < _SPARSE * crossed


def may_size_model(one: Field, guess: Guess) -> bool:
    """Data sets have no dimension to choose, so that of `DT_d3` or `PCA_10d` may be the model's."""
    if one.word != "dimension" or not one.whole or one.levels < 2:
        return False
    has_rivals = any(own.get("algorithm", 0) > 1 for own in guess.scores.values())
    is_behind_name = any(f.whole is one.whole and f.levels == 1 for f in guess.stack.places)
    if is_behind_name and not has_rivals and one.numbers.values.max() < _USUAL_DIMENSION:
        return True  # Otherwise `minimax_d2` and `minimax_d4` would leave nothing to compare.
    names = [own.word for own in guess.stack.columns]
    has_data = any(words.role_of(own) == "problem" and "data" in own.casefold() for own in names)
    said = {word for name in names for word in words.words_of(name)}
    return has_data and bool(said & {"fold", *words.listed("classification", "metrics")})


def _is_contradicted(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether a path names one metric and the headings another."""
    if one.source == "column" or not any(map(is_surely_metric, one.examples)):
        return False
    if one.source != "header":
        headings = [own.word for own in reading.values if not reading.across]
        return one.levels > 1 and any(map(_names_a_metric, headings))
    named = [
        own.text_at(0)
        for own in guess.stack.places
        if own.levels == 1 and direction_of(own.text_at(0))
    ]
    return bool(named) and not any(_agree(a, b, one.levels) for a in named for b in one.examples)


def _names_a_metric(heading: str) -> bool:
    is_plain = is_qualifier(heading) or words.key_of(heading) in words.listed("values")
    return mentions_metric(heading) and not (is_plain or words.statistic_of(heading))


def _agree(place: str, part: str, count: int) -> bool:
    """`accuracy.csv` may have `SVM_acc`, and `error.csv` have `DE_fitness`."""
    keys = words.key_of(place), words.key_of(part)
    is_alike = keys[0] in keys[1] or keys[1] in keys[0]
    direction = direction_of(part)
    return is_alike or not direction or (count == 1 and direction == direction_of(place))


def _may_be_setting(one: Field, role: str, reading: Reading) -> bool:
    """Whether a few numbers behind algorithms in the headings are unlike steps, sizes or runs."""
    has_algorithms = any(own.source == "header" for own in reading.of("algorithm"))
    if not (has_algorithms and 1 < one.levels < _FEW):
        return False
    numbers = [own for name in one.examples for own in re.findall(r"\d+", name)[-1:]]
    if role == "size":
        return all(int(own) < _USUAL_DIMENSION for own in numbers)
    if role == "run":
        is_seed = "seed" in f"{one.word} {one.examples[0]}".casefold()
        return bool(numbers) and not (is_seed or counts_up(numbers))
    return role == "budget"


def hold_metrics(one: Field, reading: Reading) -> bool:
    """Whether names such as `GA_cost` and `GA_time` may say what the values are."""
    found = [{*filter(is_surely_metric, words.words_of(name)[1:])} for name in one.examples]
    are_many = one.source == "header" or 2 * sum(map(bool, found)) >= len(found)
    if not are_many or len({frozenset(own) for own in found if own}) < 2:
        return False
    said = {word for own in found for word in own}
    return bool(reading.across) or not all(
        direction_of(own.word) and said.isdisjoint(words.words_of(own.word))
        for own in reading.values
    )


def hold_variants(header: Field) -> bool:
    """Whether headings such as `baseline_mae` and `tuned_mae` compare what the rows were run as."""
    cut = {words.words_of(name) for name in header.examples}
    variants = {own for own in cut if len(own) > 1 and words.tells_of_method(own[0])}
    starts, ends = {own[0] for own in variants}, Counter(own[1:] for own in variants)
    has_baseline = not starts.isdisjoint(("baseline", "default", "original", "vanilla"))
    return has_baseline and any(n > 1 and mentions_metric(" ".join(e)) for e, n in ends.items())
