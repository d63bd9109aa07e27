"""How well each role suits a field, by its name, its labels and the order of its values.

Scores are points that add up over the fields of a reading. A role that a field's scores do not
list is ruled out, and the role None stands for none.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ecreport.readers.fields import Field
from ecreport.readers.guess.roles.headers import numbered_columns
from ecreport.readers.guess.roles.order import MOST_PROBLEMS, Order, order_across
from ecreport.readers.labels import starts_of
from ecreport.readers.numbers import counts_up, is_failure, is_number
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_metric, is_surely_metric, mentions_metric

Scores = dict[str | None, float]

NAMED = 14.0
"""For the role that the field's own name states."""
KNOWN = 6.0
"""For a role of which most labels are well-known names. Other roles lose a little."""
HINTED = 3.0
"""For a role of which some labels are, or that a word in the field's name suggests."""
CLEAR = 3.0
"""The lead by which a reading is clearly right."""

_TEXT: Scores = {"algorithm": 0, "problem": 0, "metric": -4, "run": -5}
_NUMBERS: Scores = {"algorithm": -3, "problem": -1, "run": -3}
_SETTING: Scores = {"algorithm": 0.5, "problem": -1, "run": -6}
_COUNTER: Scores = {"algorithm": -3, "problem": -1, "run": 2}
_POSITION: Scores = {"run": 0, "problem": -4, "algorithm": -8, "budget": -8}
_FOUND = re.compile(r"^[\[({]|\w[;,|] ?\w|(?:\w+\W+){5}\w")
_AMOUNTS = words.word_set("n num number best final mean avg average total")
_MANY = 10
_FAR_APART = 50


def label_scores(field: Field, is_tidy: bool) -> Scores:
    """Of a field without a telling name. In a tidy table another column names the algorithms."""
    names = field.examples
    if field.word == "date" or field.source == "table" or _are_ordinals(names):
        return {"run": 1, "problem": -2, "algorithm": -2, None: 0}
    if _counts_members(field):
        return {"run": -CLEAR - 1, None: 0}
    if is_outcome(field):
        return {"algorithm": -CLEAR - 2, "problem": -CLEAR - 2, None: 0}
    if _is_switch(field):
        scores = dict(_SETTING)
    elif all(is_number(name) or is_failure(name) for name in names) and any(map(is_number, names)):
        scores = _by_numbers(field)
    else:
        scores = _by_labels(names, _TEXT)
        # A note that is part of the design is likelier to be a setting than a metric.
        scores["metric"] -= 2 * (scores["metric"] < 0 and words.is_bookkeeping(field.word))
        if is_tidy and field.source == "column" and scores["problem"] == 0 and field.levels < 5:
            scores["problem"] = -2  # It may as well be a setting of the algorithms.
        if scores["run"] == _TEXT["run"]:
            numbers = numbers_in(names)
            if _counts(numbers) or len(numbers) > _MANY * 3:
                scores["run"] = 0
            elif field.source != "column" and all(any(map(str.isdigit, own)) for own in names):
                scores["run"] = 0.5  # Such as a hash. The ranking takes this back if it recurs.
    role = words.role_of(field.word)
    if field.levels > len(names) < 500 and not (field.whole and scores["run"] >= 0):
        # A setting that only some algorithms have is blank for the others.
        scores |= {"algorithm": min(max(scores["algorithm"], 0), 0.4), "problem": -5, "run": -7}
    role = None if role == "run" and not field.is_numeric and scores["run"] < 0 else role
    if hint := role if role in scores else words.hinted_role(field.word):
        scores = {own: score - 1 for own, score in scores.items()} | {hint: scores[hint] + HINTED}
    # A program under test has versions too.
    is_version = words.key_of(field.word) == "version"
    scores |= {"problem": max(scores["problem"], scores["algorithm"] - 2)} if is_version else {}
    # Of two fields that say the same, the one with the plainest labels gives the names.
    shade = {"column": 0.0, "label": 0.0, "title": 0.02, "stated": 0.02}.get(field.source, 0.01)
    return {own: score - shade for own, score in scores.items()} | {None: 0}


def _counts_members(field: Field) -> bool:
    """The members of a population, or the routes of a solution, are not independent."""
    return words.key_of(field.word).removesuffix("id") in words.listed("members")


def _by_numbers(field: Field) -> Scores:
    name, names = field.word, field.examples
    if words.is_parameter(name) or words.is_symbol(name):
        return dict(_SETTING)
    if words.role_of(name) in ("budget", "clock"):
        return dict(_SETTING)
    scores = dict(_COUNTER if _counts(names) else _NUMBERS)
    if field.whole and not field.gap and not name:
        scores["run"] = -1  # The digits of `ab1` and `cd2` may just belong to these names.
    may_be_seeds = field.levels >= _MANY or not words.listed("seeds").isdisjoint(names)
    return scores | {"run": max(scores["run"], 0 if may_be_seeds else -3)}


def is_outcome(field: Field) -> bool:
    """Whether a column holds sentences or lists that come unevenly, as what runs have found."""
    if field.source != "column" or field.is_numeric or field.levels < 3:
        return False
    if words.hinted_role(field.word) or words.is_parameter(field.word) or "=" in field.examples[0]:
        return False
    if 3 * sum(bool(_FOUND.search(name)) for name in field.examples) < len(field.examples):
        return False
    codes = field.labels.codes
    counts = np.bincount(codes)
    is_even = counts.max() <= 1.25 * counts.min()
    return not is_even and 2 * starts_of(codes).sum() > len(codes) and "" not in field.first_cells


def _is_switch(field: Field) -> bool:
    name, levels = field.word, {*map(str.casefold, field.examples)}
    may_count = words.role_of(name) or words.hinted_role(name) or words.is_bookkeeping(name)
    return bool(name and not may_count and levels in ({"0", "1"}, {"false", "true"}))


def _by_labels(names: list[str], priors: Scores) -> Scores:
    others = [name for name in names if not words.statistic_of(name)]
    has_both = {"mean", "std"} <= {*map(words.statistic_of, names)}
    if len(names) > 1 and (not others or (has_both and all(map(is_metric, others)))):
        if "mean" in map(words.statistic_of, names):
            return _against(priors) | {"statistic": KNOWN, "metric": HINTED}
        return _against(priors) | {"metric": KNOWN}
    tests: dict[str, Callable[[str], object]] = {
        "problem": words.is_instance,
        "algorithm": words.is_algorithm,
        "metric": lambda name: is_surely_metric(name) or words.key_of(name) == "time",
    }
    shares = {
        role: sum(bool(test(name)) for name in names) / len(names) for role, test in tests.items()
    }
    known = list(filter(words.is_instance, names))
    if len(known) == 1 < len(names) and is_metric(known[0]):  # No suite has only F1.
        shares["problem"], shares["metric"] = 0, 1
    if shares["metric"]:  # Then `f1` and `precision` are metrics too.
        shares["metric"] = sum(map(is_metric, names)) / len(names)
    if not (shares["algorithm"] or shares["problem"]):
        has_one = any(
            words.is_algorithm(word)
            for name in names
            for word in words.words_of(name)[1:]
            if len(word) > 2
        )
        shares["algorithm"] = 0.01 * (
            has_one and len({words.words_of(name)[:1] for name in names}) == 1
        )
    if all(map(words.is_run, names)) or _are_partitions(names):
        shares["run"] = 2
    elif (
        len(names) > 1
        and not shares["algorithm"]
        and all(map(is_metric, names))
        and shares["problem"] < 1
    ):
        shares["metric"] = 1.5
    elif shares["metric"] < 0.5:
        share = sum(map(mentions_metric, names)) / len(names)
        if share == 1 and len(names) > 2 and not (shares["algorithm"] or shares["problem"]):
            return priors | {"metric": HINTED}
        # Among many names, a few have a metric's word by chance.
        shares["metric"] = min(share, 0.49) * (len(names) < 3 * _MANY or share > 0.2)
    role = max(shares, key=shares.__getitem__)
    if role in ("algorithm", "problem") and share_a_name(names, tests[role]):
        return priors | {role: priors[role] + HINTED / 2}
    if shares[role] >= 0.5:
        return _against(priors) | {role: KNOWN}
    return priors | ({role: priors[role] + HINTED} if shares[role] else {})


def _are_partitions(names: list[str]) -> bool:
    """Whether names such as `Fold 2-1` are a word for a run, and numbers."""
    return words.role_of(words.shared_stem(names)) in ("run", "fold")


def share_a_name(names: list[str], is_known: Callable[[str], object]) -> bool:
    """Whether only the word that all begin with is known, as in `GA_north` or `berlin52_fast`."""
    cut = [words.words_of(name) for name in names]
    if len(cut) < 2 or min(map(len, cut)) < 2 or len({own[0] for own in cut}) > 1:
        return False
    rests = {word for own in cut for word in own[1:]}
    is_sized = is_known is not words.is_algorithm and all(re.search(r"\d", own) for own in rests)
    return any(map(is_known, names)) and not (is_sized or any(map(is_known, rests)))


def _against(priors: Scores) -> Scores:
    return {role: score - 4 for role, score in priors.items()}


def numbers_in(names: list[str]) -> list[str]:
    """The number in each name, if that is all in which they differ."""
    pieces = [re.split(r"(\d+)", name) for name in names]
    varying = [own for own in zip(*pieces, strict=False) if len(set(own)) > 1]
    is_alike = len(set(map(len, pieces))) == len(varying) == 1
    return list(varying[0]) if is_alike and all(map(str.isdecimal, varying[0])) else []


def _counts(names: list[str]) -> bool:
    names = [name.removesuffix(".0") for name in names]
    numbers = sorted(int(name) for name in names if name.isdecimal() and len(name) < 10)
    return len(numbers) == len(names) > 1 and counts_up(map(str, numbers))


def _are_ordinals(names: list[str]) -> bool:
    return all(words.pattern("ordinal").fullmatch(words.key_of(name)) for name in names)


def header_scores(field: Field, is_bare: bool, down: Callable[[], Order]) -> Scores:
    values = list(field.by_column)
    names = field.examples
    word, members = numbered_columns(values) if names[0] == values[0].word else ("", {})
    role = words.role_of(field.word or word) or ("run" if words.is_run(f"{word}1") else None)
    if role in ("run", "fold", "budget", "clock") or word == "it":
        named = role if role in ("run", "fold") else "budget"
        return {named: NAMED if members or field.word else KNOWN}
    if field.word and role in ("algorithm", "problem", "metric"):
        return {role: NAMED}
    if field.word == "dimension":
        return {"size": NAMED}
    if not (is_bare or members or all(map(is_number, names))):
        return _by_headings(field)
    order = order_across([column.numbers.values for column in members or values])
    if order.agrees and down().drifts:
        order = replace(order, agrees=False)  # A run that leads at one step tends to at the next.
    if is_bare and ((order.drifts and len(values) < _MANY) or _is_lopsided(values)):
        # A few metrics have the same order on every row too.
        scores: Scores = {"metric": -1, "budget": -1.5, "run": -2, "problem": -3, "algorithm": -4}
        return scores | ({"statistic": -0.5} if _is_lopsided(values) else {})
    if is_bare:
        is_unlike = order.agrees and are_far_apart(values)
        return position_scores(order) | {
            "metric": -3 if is_unlike else -4,
            "algorithm": -5 if is_unlike else -4,
        }
    if (
        word
        and (scores := _by_labels(names, _TEXT))["run"] < _TEXT["run"]
        and max(scores, key=scores.__getitem__) != "metric"
    ):
        return scores  # Such as F1 and F2.
    numbers = list(members.values()) or names
    rises = all(float(a) < float(b) for a, b in pairwise(numbers)) if members else False
    if word in ("v", "var"):  # What R and MATLAB call columns that were given no names.
        scores = position_scores(order) | {"metric": -4}
    elif word:
        scores = {"algorithm": 0, "problem": 0, "metric": 0, "run": -0.5}
    else:
        scores = dict(_COUNTER if _counts(numbers) else _NUMBERS | {"run": -1})
        scores["run"] -= 2 * order.agrees
    return scores | ({"budget": 0 if order.one_way else -4} if rises else {})


def _by_headings(field: Field) -> Scores:
    names = field.examples
    scores = _by_labels(names, _TEXT | {"metric": 0})
    measures = sum(mentions_metric(name) or words.is_size(name) for name in names)
    if are_amounts(names) and scores["problem"] < HINTED:
        scores["problem"] -= CLEAR
    if measures and scores["problem"] == HINTED:
        scores["metric"] = HINTED
    if field.name == "key" and measures and scores["algorithm"] == KNOWN:
        # The scores of two models beside a time may all be measures of something else.
        scores["metric"] = KNOWN - 2
    return scores


def are_amounts(names: list[str]) -> bool:
    return sum(map(_is_amount, names)) > 1


def _is_amount(name: str) -> bool:
    """Whether a heading begins as `best_observation` or `n_moves` do, and no problem's name."""
    first, *rest = words.words_of(name) or ("",)
    return bool(rest) and first in _AMOUNTS and rest[-1].isalpha()


def _is_lopsided(values: list[Field]) -> bool:
    """Whether of two columns the first is always the larger, as a mean is beside its deviation."""
    if len(values) != 2:
        return False
    first, second = (column.numbers.values for column in values)
    return len(first) >= _MANY and bool((np.abs(first) > second).all())


def are_far_apart(values: list[Field]) -> bool:
    """Whether columns are so unlike that they may measure different things. That only raises a
    question: it never makes them metrics."""
    sizes = [np.abs(np.nan_to_num(column.numbers.values[:1000])).max() for column in values]
    return bool(max(sizes) / _FAR_APART > min(sizes))


def position_scores(order: Order) -> Scores:
    """Of rows or columns that have nothing but their position."""
    scores = dict(_POSITION)
    if order.drifts:
        scores["budget"] = 1 if order.is_curve else -1
        # The functions of a suite may be numbered by their optima, and so look like a curve.
        scores["problem"] = scores["budget"] - (2 if order.length <= MOST_PROBLEMS else 6)
        if order.is_curve and order.rests and order.falls and order.length > MOST_PROBLEMS:
            scores["run"] = -4  # Results that someone has sorted are fewer, or rise.
    elif order.agrees:
        scores["run"] = -4
    elif order.one_way:
        scores["budget"] = -4
    return scores


def counter_scores(field: Field, order: Order, has_runs: bool) -> Scores:
    """Of the column that rises among rows with the same labels."""
    key, scores = words.key_of(field.word), position_scores(order)
    if words.role_of(field.word) in ("budget", "clock"):
        # Many call a repetition an iteration or an episode.
        may_be_runs = key.startswith(("iter", "episode")) and not (
            has_runs or order.one_way or order.drifts
        )
        if not may_be_runs:
            # A few budgets without runs may be experiments, and a trace would report only one.
            are_limits = field.levels < _MANY and not has_runs and field.numbers.values.min() > 1
            return {"budget": NAMED, "problem": NAMED + 1.5} if are_limits else {"budget": NAMED}
        # Only many samples without any progress settle that.
        are_runs = key.startswith("iter") and order.is_level and not order.agrees
        are_runs = are_runs and field.numbers.values.max() <= field.levels <= 3 * _MANY + 1
        return {"budget": NAMED, "run": NAMED + 0.5 + CLEAR * are_runs}
    if _counts_members(field):
        return {"run": -CLEAR - 1}
    if not _counts(field.examples):
        if field.word and (words.is_size(field.word) or words.hinted_role(field.word) == "problem"):
            # Results grow with a size, so their trend says nothing. But `n` may count anything.
            budget = scores["budget"] if len(key) == 1 else min(scores["budget"], -1)
            return {"problem": HINTED, "budget": budget, "run": -3}
        if not words.is_bookkeeping(field.word):
            gaps = np.diff(np.unique(field.numbers.values))
            is_even = field.levels >= 5 and np.allclose(gaps[1:-1], gaps[1]) and gaps[1] != 1
            return _NUMBERS | {"budget": max(scores["budget"] + 3, -1 if is_even else -4)}
    if hint := words.hinted_role(field.word):
        return scores | {hint: HINTED}
    if field.word and (key in words.listed("counters") or not words.is_bookkeeping(field.word)):
        return scores | {"problem": -1}
    return scores | ({"budget": 4} if order.is_curve and not field.word else {})
