"""The fields in the headings over the results, and the columns that each role leaves out."""

import re
from collections.abc import Callable
from itertools import takewhile

import numpy as np
import pandas as pd

from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.stacking.measures import is_comparison, with_measures, with_statistics
from ecreport.readers.guess.stacking.stacks import fields_of_parts
from ecreport.readers.labels import labels_of, varies_in
from ecreport.readers.numbers import counts_up
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import (
    direction_of,
    is_effort,
    is_qualifier,
    is_surely_metric,
    mentions_metric,
)

Names = dict[Field, str]

_UNIT = re.compile(r"\s*[(\[]\D*[)\]]$")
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
    word, numbered = numbered_columns(values)
    names, statistics = {column: column.word for column in values}, Names()
    if may_be_published and words.role_of(word) not in ("run", "fold"):
        names, statistics = _published(names, lacks_algorithms) or (names, {})
    is_list = len(numbered) == len(values) or len(values) == 1
    pairs = {} if is_list else with_measures(tuple(dict.fromkeys(names.values())), lacks_algorithms)
    if pairs and all(words.is_run(measure) for _, measure in pairs.values()):
        names, pairs = {column: name for column, name in names.items() if name in pairs}, {}
    if not (pairs or statistics):
        parts = _parts(whole, names) if len(values) > 1 else []
        if [part.word for part in parts] == ["dimension"]:
            return parts
        return parts if not is_list and _is_design(parts) else [whole]
    measures = {c: pairs[name][1] or "value" for c, name in names.items() if name in pairs}
    things = {c: pairs[name][0] for c, name in names.items() if name in pairs} or names
    statistics = {column: own for column, own in statistics.items() if column in things}
    parts = [part for part in _parts(whole, things) if part.levels > 1 or part.word]
    if not any(part.word or words.mostly(words.is_problem, part.examples) for part in parts):
        parts = [header_field("", things)]
    if measures:
        follows = all(c.word.casefold().startswith(m.casefold()) for c, m in measures.items())
        is_first = follows and len({*measures.values()}) > 1
        parts.insert(0 if is_first else len(parts), header_field("", measures))
    parts.sort(key=lambda part: bool(part.word))
    parts += [header_field("", statistics)] * bool(statistics)
    for number, part in enumerate(parts, 1):
        part.name = part.word or f"{whole.name}.{number}"
    return parts


def _published(names: Names, lacks_algorithms: bool) -> tuple[Names, Names] | None:
    """What each heading is about, and its statistic, if there are means and deviations."""
    pairs = with_statistics(tuple(names.values()))
    others = [name for name in names.values() if name not in pairs]
    about = {pair[0] for pair in pairs.values()}
    if not pairs or (len(about) == 1 and _is_aside(min(about), others, lacks_algorithms)):
        return None
    halves = [{c: pairs[name][n] for c, name in names.items() if name in pairs} for n in (0, 1)]
    return halves[0], halves[1]


def _is_aside(about: str, others: list[str], lacks_algorithms: bool) -> bool:
    """Whether a lone mean and deviation only accompany the results in the other columns."""
    if lacks_algorithms and sum(not mentions_metric(name) for name in others) > 1:
        return True
    is_main = not about or (mentions_metric(about) and not is_effort(about))
    return not is_main and any(direction_of(name) and not is_effort(name) for name in others)


def _parts(whole: Field, names: Names) -> list[Field]:
    own = header_field(whole.name, names)
    parts = fields_of_parts(own, [*names.values()])
    for part in parts:
        part.name = f"{whole.name}.1" if part is own else part.name
        part.by_column = dict(zip(names, part.labels.tolist(), strict=True))
        part.whole = whole
    return [_with_unnamed_metric(part) for part in parts]


def _with_unnamed_metric(part: Field) -> Field:
    """Beside `GA_time`, the column `GA` holds another metric, and no further times."""
    named = [name for name in part.examples if name]
    if not (0 < len(named) < part.levels and all(map(mentions_metric, named))):
        return part
    filled = header_field(part.name, {c: own or "value" for c, own in part.by_column.items()})
    filled.whole = part.whole
    return filled


def _is_design(parts: list[Field]) -> bool:
    """Whether the parts of headings are fields, as in `DE_F1`, and not those of `train_loss`."""
    varying = [part for part in parts if part.levels > 1]
    if len(parts) < 2:
        return False
    if any(
        p.word or counts_up(p.examples) or words.mostly(words.is_name, p.examples) for p in varying
    ):
        return True
    said = [[is_qualifier(n) or bool(words.statistic_of(n)) for n in p.examples] for p in varying]
    if any(2 * sum(own) > len(own) for own in said):
        return False
    return not any(mentions_metric(column.word) for column in parts[0].by_column)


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
        and not _is_among(column, "also_algorithms")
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
    return any(is_comparison("".join(rest)) for rest in rests)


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
