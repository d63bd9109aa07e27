"""The fields in the headings over the results, and the columns that each role leaves out."""

import re
from collections.abc import Callable
from itertools import takewhile

import numpy as np
import pandas as pd

from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.stacks import fields_of_parts
from ecreport.readers.labels import labels_of, varies_in
from ecreport.readers.numbers import counts_up
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import (
    direction_of,
    is_metric,
    is_qualifier,
    is_surely_metric,
    mentions_metric,
)

Halves = dict[Field, tuple[str, str]]

_UNIT = re.compile(r"\s*[(\[]\D*[)\]]$")
_ENDING = re.compile(r"(.+)[_ .-]+\(?(\w+)\)?(?: ?\((?:%|m?s|secs?)\))?")
_WITHOUT_GAP = (
    re.compile(r"(.+?) ?[(\[](.+)[)\]]"),
    re.compile(r"(\w+?[a-z\d])([A-Z]\w+)"),
    re.compile(r"(\w+[a-zA-Z\d])([A-Z][a-z]+)"),
)
_NEAR = 4
"""Results on one row are comparable if they differ by no more than this factor."""


def header_field(name: str, labels: dict[Field, str]) -> Field:
    return Field(name, labels_of(list(labels.values())), "header", by_column=labels)


def whole_header(stack: Stack, values: list[Field]) -> Field:
    is_bare = not any(column.word for column in values)
    name = "column" if is_bare else "key" if stack.tables[0].nesting == "key" else "header"
    labels = {c: str(n) if is_bare else c.name for n, c in enumerate(values, 1)}
    return header_field(name if stack.find(name) is None else f"@{name}", labels)


def header_parts(whole: Field, may_be_published: bool, lacks_algorithms: bool) -> list[Field]:
    """A field for each row of the header, or for each part of headings such as `DE_error`."""
    values = list(whole.by_column)
    depth = max(len(column.heading) for column in values)
    if depth > 1:
        values = [column for column in values if len(column.heading) == depth]
        # Groups of columns that share no heading with the first hold something else.
        first = {c.heading[-1] for c in values if c.heading[0] == values[0].heading[0]}
        alike = {c.heading[0] for c in values if c.heading[-1] in first}
        values = [column for column in values if column.heading[0] in alike or len(alike) == 1]
        levels = [{column: column.heading[n] for column in values} for n in range(depth)]
        return [header_field(f"{whole.name}{n}", own) for n, own in enumerate(levels, 1)]
    pairs = _published(values, lacks_algorithms) if may_be_published else {}
    if lacks_algorithms:
        pairs = pairs or _with_measures(values) or _crossed_with_metrics(values)
    if pairs:
        halves = ({column: pair[n] for column, pair in pairs.items()} for n in (0, 1))
        return [header_field(f"{whole.name}.{n}", own) for n, own in enumerate(halves, 1)]
    parts = _parts(whole, values) if len(values) > 1 else []
    if [part.word for part in parts] == ["dimension"]:
        return parts
    if len(values) == 1 or len(numbered_columns(values)[1]) == len(values):
        return [whole]
    compound = [column for column in values if len(words.words_of(column.word)) > 1]
    if len(parts) == 1 and lacks_algorithms and len(values) > len(compound) > len(values) / 2:
        # A column such as `capacity` may stand beside DE_cost, DE_time, GA_cost and GA_time.
        own = _parts(whole, compound)
        is_metrics = [all(map(mentions_metric, part.examples)) for part in own if part.levels > 1]
        parts = own if any(is_metrics) and not all(is_metrics) else parts
    if len(parts) == 1:
        return [whole]
    parts[0].name = f"{whole.name}.1" if parts[0].name == whole.name else parts[0].name
    varying = [part for part in parts if part.levels > 1]
    if _crosses_measures(varying, len(values)) or any(
        part.word or counts_up(part.examples) or words.mostly(words.is_name, part.examples)
        for part in varying
    ):
        return parts
    if any(all(is_qualifier(n) or words.statistic_of(n) for n in p.examples) for p in varying):
        return [whole]  # Such as train_loss and test_loss.
    if len(varying) == 1 and varying[0].levels > 2:
        return parts  # One measure of several things, as in `Score - Ant`.
    return parts if lacks_algorithms or not any(map(mentions_metric, whole.examples)) else [whole]


def _crosses_measures(parts: list[Field], columns: int) -> bool:
    """Whether headings give some measures of several things, as `Score - Ant` and `Rank - Ant`."""
    if len(parts) != 2 or parts[0].levels * parts[1].levels != columns:
        return False
    few, many = sorted(parts, key=lambda part: part.levels)
    is_plain = not any(mentions_metric(name) or is_qualifier(name) for name in many.examples)
    return many.levels > 2 and is_plain and any(map(is_metric, few.examples))


def _published(values: list[Field], lacks_algorithms: bool) -> Halves:
    """What each heading is about, and its statistic, if there are means and deviations."""
    if words.role_of(numbered_columns(values)[0]) in ("run", "fold"):
        return {}
    pairs = {c: pair for c in values if (pair := _statistic_in(c.word))}
    for column, (rest, ending) in _endings(values).items():
        if words.statistic_of(ending) == "std":
            pairs[column] = rest, ending
            pairs |= {c: (rest, "mean") for c in values if c.word == rest}
    others = [c.word for c in values if c not in pairs and not mentions_metric(c.word)]
    has_both = {"mean", "std"} <= {words.statistic_of(pair[1]) for pair in pairs.values()}
    if not has_both or (lacks_algorithms and len(others) > 1):
        return {}
    return {column: pair for column, pair in pairs.items() if pair[0]} or pairs


def _with_measures(values: list[Field]) -> Halves:
    """Of headings such as DE, DE_time, GA and GA_time."""
    endings = _endings(values)
    stems = {rest for rest, ending in endings.values() if mentions_metric(ending)}
    if len(stems) < 2 or any(map(mentions_metric, stems)):
        return {}
    pairs = {column: endings.get(column, (column.word, "value")) for column in values}
    return {column: pair for column, pair in pairs.items() if pair[0] in stems}


def _crossed_with_metrics(values: list[Field]) -> Halves:
    """The halves of headings such as `Cost (DE)` or `deCost`, if each name has each metric."""
    for form in _WITHOUT_GAP:
        pairs = {c: (cut[1], cut[2]) for c in values if (cut := form.fullmatch(c.word))}
        one, other = ({pair[n] for pair in pairs.values()} for n in (0, 1))
        if len(one) * len(other) == len(pairs) == len(values):
            for metrics, names in ((one, other), (other, one)):
                is_plain = any(mentions_metric(n) or is_qualifier(n) for n in names)
                if len(names) > 1 and all(map(is_surely_metric, metrics)) and not is_plain:
                    return pairs
    return {}


def _parts(whole: Field, values: list[Field]) -> list[Field]:
    names = header_field(whole.name, {column: whole.by_column[column] for column in values})
    parts = fields_of_parts(names, [column.word for column in values])
    for part in parts:
        part.by_column = dict(zip(values, part.labels.tolist(), strict=True))
        part.whole = whole
    return parts


def _endings(values: list[Field]) -> Halves:
    """The headings that add a word to another, as `DE_time` does to `DE`, in their two parts."""
    names = {column.word for column in values}
    cuts = {column: _ENDING.fullmatch(column.word) for column in values}
    return {column: (cut[1], cut[2]) for column, cut in cuts.items() if cut and cut[1] in names}


def _statistic_in(name: str) -> tuple[str, str] | None:
    """The rest of a heading such as `mean_error`, and its statistic."""
    pair = words.split_ends(name, lambda end: end != name and words.statistic_of(end))
    is_whole = words.statistic_of(name) and not (pair and is_surely_metric(pair[0]))
    is_fused = not (pair or is_whole) and name[:1] in "fF" and len(name) > 3  # Such as Favg.
    return (
        ("", name)
        if is_whole
        else ("", name[1:])
        if is_fused and words.statistic_of(name[1:])
        else pair
    )


def numbered_columns(values: list[Field]) -> tuple[str, dict[Field, str]]:
    """The word and the numbers of headings such as Run1, Run2, …, if they make up the results."""
    families: dict[str, dict[Field, str]] = {}
    for column in values:
        if parts := words.numbered(_UNIT.sub("", column.word)):
            families.setdefault(words.key_of(parts[0]), {})[column] = parts[1]
    word, members = max(families.items(), key=lambda item: len(item[1]), default=("", {}))
    others = [column for column in values if not words.statistic_of(column.word)]
    is_known = words.role_of(word) or words.is_run(f"{word}1")
    is_most = len(members) >= 0.6 * len(others)
    is_most &= len(members) > 4 or not any(
        mentions_metric(c.word) for c in others if c not in members
    )
    return (word, members) if len(members) > 1 and (is_known or is_most) else ("", {})


def beside_names(
    values: list[Field], samples: np.ndarray, role: str
) -> tuple[dict[Field, str], list[Field]]:
    """The columns that are no algorithms, or no problems; and those that may be none."""
    reason = f"not one of the {role}s; --column value=NAME,… names them"
    found = {
        column: reason
        for column in values
        if words.role_of(column.word) in ("budget", "clock")
        and (len(column.word) > 2 or column.is_whole)
    }
    found |= {column: reason for column in values if _is_about_another(column, values)}
    values = [column for column in values if column not in found]
    if role == "problem":
        summaries = [c for c in values if words.statistic_of(c.word) and len(c.word) > 1]
        return found | dict.fromkeys(summaries if len(values) > 2 else (), reason), []
    leading = _unlike_the_rest(values)
    suspects = [column for column in values if column in leading or _is_suspect(column.word)]
    rivals = [column for column in values if column not in suspects]
    if not (rivals and suspects):
        return found, []
    table = pd.DataFrame(dict(enumerate(column.numbers.values for column in rivals)))
    doubtful = []
    with np.errstate(invalid="ignore", over="ignore"):
        has_mean = any(_is_among(c, "centres") and _sums_up(c, table) for c in suspects)
        for column in suspects:
            varies = bool(varies_in(samples, column.labels.codes).any())
            leads = column.position < rivals[0].position
            is_count = column.is_whole and not any(own.is_whole for own in rivals)
            if _is_derived(column, table, has_mean, is_count) or (
                _describes(column)
                and not varies
                and (is_count or words.key_of(column.word) != "opt")
            ):
                found[column] = reason
            elif not (_is_near(column, table) and _may_compete(column, varies, leads)):
                doubtful.append(column)
    return found, doubtful


def _is_about_another(column: Field, values: list[Field]) -> bool:
    """Whether a heading adds a word of comparison to another, as in `p-value GA`."""
    own = words.words_of(column.word)
    names = {words.words_of(other.word) for other in values} if len(own) > 1 else set()
    rests = [own[n:] for n in range(1, len(own)) if own[:n] in names]
    rests += [own[:n] for n in range(1, len(own)) if own[n:] in names]
    return any("".join(rest) in words.listed("comparisons") | {"pvalue", "pval"} for rest in rests)


def _unlike_the_rest(values: list[Field]) -> list[Field]:
    """The first columns, if they hold numbers of another kind, as those that describe a problem."""

    def prefix(test: Callable[[Field], object]) -> list[Field]:
        return list(takewhile(lambda own: test(own) and not words.is_name(own.word), values))

    def is_share(column: Field) -> bool:
        numbers = column.numbers.values
        return not (numbers > 1).any() and bool(np.mean(numbers > 1 / _NEAR) > 0.5)

    found = prefix(lambda own: own.is_whole)
    found = [own for own in found if own.numbers.values.max() > 1 and len(found) < len(values)]
    for is_alike in (lambda own: own.is_whole, is_share):
        first = prefix(lambda own, test=is_alike: not test(own))  # type: ignore[misc]
        if len(values) > 2 * len(first) and all(map(is_alike, values[len(first) :])):
            found += first
    return found


def _is_among(column: Field, *lists: str) -> bool:
    return any(words.key_of(column.word) in words.listed(name) for name in lists)


def _is_suspect(name: str) -> bool:
    lists = ("comparisons", "spreads", "also_algorithms")
    is_word = any(words.key_of(name) in words.listed(own) for own in lists)
    is_result_of_all = is_surely_metric(name) and direction_of(name) and not words.is_name(name)
    is_about = words.is_optimum(name) or words.is_parameter(name) or words.is_size(name)
    return bool(is_word or is_result_of_all or is_about or words.statistic_of(name))


def _describes(column: Field) -> bool:
    name = column.word
    is_about = words.is_optimum(name) or words.is_parameter(name)
    is_about = is_about or (words.is_size(name) and column.is_whole)
    return is_about and not _is_among(column, "also_algorithms")


def _is_derived(column: Field, rivals: pd.DataFrame, has_mean: bool, is_count: bool) -> bool:
    if _is_among(column, "centres", "extremes"):
        return _sums_up(column, rivals)
    if _is_among(column, "spreads"):
        return has_mean
    if _is_among(column, "also_algorithms"):
        return is_count and column.word.casefold().startswith("rank")
    return _is_among(column, "comparisons") or words.statistic_of(column.word) is not None


def _may_compete(column: Field, varies: bool, leads: bool) -> bool:
    if _is_among(column, "spreads"):
        return leads  # What is computed from other columns stands behind them.
    if _describes(column):
        return varies and words.is_optimum(column.word)
    return _is_among(column, "also_algorithms") or not _is_suspect(column.word)


def _sums_up(column: Field, rivals: pd.DataFrame) -> bool:
    """Whether it is the mean, the median or an extreme of each row, but for rounding."""
    values = column.numbers.values
    decimals = (n for n in range(5) if np.allclose(values, values.round(n), 1e-12, 0, True))
    unit = 10.0 ** -next(decimals, np.inf)
    kinds = ("mean", "median") if _is_among(column, "centres") else ("min", "max")
    return any(
        (np.isclose(values, rivals.agg(kind, axis=1), 5e-3, unit / 2) | np.isnan(values)).all()
        for kind in kinds
    )


def _is_near(column: Field, rivals: pd.DataFrame) -> bool:
    values, sizes = np.abs(column.numbers.values), rivals.abs()
    is_far = (values < sizes.min(axis=1) / _NEAR) | (values > sizes.max(axis=1) * _NEAR)
    return bool(is_far.mean() < 0.5)
