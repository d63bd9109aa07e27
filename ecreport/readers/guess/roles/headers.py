"""The fields in the headings over the results."""

import re

from ecreport.model.settings import Settings
from ecreport.readers.fields import Field, Stack, header_field
from ecreport.readers.guess.roles.named import is_asked_for
from ecreport.readers.guess.stacking.measures import (
    is_about_another,
    with_measures,
    with_statistics,
)
from ecreport.readers.guess.stacking.stacks import fields_of_parts
from ecreport.readers.numbers import counts_up
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import (
    direction_of,
    is_effort,
    is_metric,
    is_qualifier,
    mentions_metric,
)

Names = dict[Field, str]

_UNIT = re.compile(r"\s*[(\[]\D*[)\]]$")
_NUMBERED = re.compile(rf"(.+?)[ _-]((?i:{words.RUN_WORD}|fold[ _-]?)?\d+)")


def whole_header(stack: Stack, values: list[Field]) -> Field:
    is_bare = not any(column.word for column in values)
    name = "column" if is_bare else "key" if stack.tables[0].nesting == "key" else "header"
    labels = {c: str(n) if is_bare else c.name for n, c in enumerate(values, 1)}
    return header_field(name if stack.find(name) is None else f"@{name}", labels)


def header_parts(
    whole: Field, settings: Settings, may_be_published: bool, lacks_algorithms: bool
) -> list[Field]:
    """A field for each row of the header, or for each part of headings such as `DE_error`."""
    values = list(whole.by_column)
    if max(len(column.heading) for column in values) > 1:
        return _rows_of_header(whole)
    word, numbered = numbered_columns(values)
    names, statistics = {column: column.word for column in values}, Names()
    if may_be_published and words.role_of(word) not in ("run", "fold"):
        asked = [own.word for own in values if is_asked_for(own, settings)]
        names, statistics = _published(names, asked, lacks_algorithms) or (names, {})
    is_list = len(numbered) == len(values) or len(values) == 1
    things, measures, numbers = ({}, {}, {}) if is_list else _measured(names, lacks_algorithms)
    if measures and all(map(words.is_run, measures.values())):
        names, things, measures = {column: names[column] for column in things}, {}, {}
    if not (measures or statistics):
        parts = _parts(whole, names) if len(values) > 1 else []
        if [part.word for part in parts] == ["dimension"]:
            return parts
        return parts if not is_list and _is_design(parts) else [whole]
    things = things or names
    parts = [part for part in _parts(whole, things) if part.levels > 1 or part.word]
    if not any(part.word or words.mostly(words.is_problem, part.examples) for part in parts):
        parts = [header_field("", things)]
    if measures:
        follows = all(c.word.casefold().startswith(m.casefold()) for c, m in measures.items())
        is_first = follows and len({*measures.values()}) > 1
        parts.insert(0 if is_first else len(parts), header_field("", measures))
    parts.sort(key=lambda part: bool(part.word))
    parts += [header_field("", {c: own[c] for c in things}) for own in (numbers, statistics) if own]
    for number, part in enumerate(parts, 1):
        part.name = part.word or f"{whole.name}.{number}"
    return parts


def _rows_of_header(whole: Field) -> list[Field]:
    depth = max(len(column.heading) for column in whole.by_column)
    values = [column for column in whole.by_column if len(column.heading) == depth]
    tops = {words.words_of(column.heading[0]) for column in values}
    values = [c for c in values if not is_about_another(c.heading[0], tops)]
    # Groups of columns that share no heading with the first hold something else.
    first = {c.heading[-1] for c in values if c.heading[0] == values[0].heading[0]}
    alike = {c.heading[0] for c in values if c.heading[-1] in first}
    alike |= {c.heading[0] for c in values if len(alike) > 1 and words.is_algorithm(c.heading[0])}
    values = [column for column in values if column.heading[0] in alike or len(alike) == 1]
    headings = {column: column.heading for column in values}
    # A baseline may have one column, where the others have a result and a time.
    lone = [c for c in whole.by_column if len(c.heading) == 1 and words.is_algorithm(c.word)]
    results = [own.heading[-1] for own in values if not is_effort(own.heading[-1])]
    if depth == 2 and results and not any(map(words.is_name, results)):
        main = next((own for own in results if words.statistic_of(own) == "mean"), results[0])
        headings |= {c: (c.word, main) for c in lone if c.word not in alike and len(alike) > 1}
    headings = dict(sorted(headings.items(), key=lambda item: item[0].position))
    levels = [{column: own[n] for column, own in headings.items()} for n in range(depth)]
    return [header_field(f"{whole.name}{n}", own) for n, own in enumerate(levels, 1)]


def _measured(names: Names, lacks_algorithms: bool) -> tuple[Names, Names, Names]:
    """The thing, the measure and any number of each heading, as in `DE_time` or `DE_time_3`."""
    ends = {c: end for c, name in names.items() if (end := _NUMBERED.fullmatch(name))}
    stems = {column: end[1] for column, end in ends.items()}
    if len(ends) == len(names) > len({*stems.values()}):
        things, measures, _ = _measured(stems, lacks_algorithms)
        if len(things) == len(names) and len({*measures.values()}) > 1:
            return things, measures, {column: end[2] for column, end in ends.items()}
    pairs = with_measures(tuple(dict.fromkeys(names.values())), lacks_algorithms)
    found = {column: pairs[name] for column, name in names.items() if name in pairs}
    return {c: p[0] for c, p in found.items()}, {c: p[1] or "value" for c, p in found.items()}, {}


def _published(
    names: Names, asked: list[str], lacks_algorithms: bool
) -> tuple[Names, Names] | None:
    """What each heading is about, and its statistic, if there are means and deviations."""
    pairs = with_statistics(tuple(names.values()))
    others = [name for name in names.values() if name not in pairs]
    about = {pair[0] for pair in pairs.values()}
    if not pairs or (len(about) == 1 and _is_aside(min(about), others, lacks_algorithms)):
        return None
    more = [name for name in others if name in asked] + _further_metrics(about, others)
    if more := more + _further_algorithms(about, others):
        mean = next(own for _, own in pairs.values() if words.statistic_of(own) == "mean")
        pairs = {h: (own[0] or "value", own[1]) for h, own in pairs.items()}
        pairs |= {name: (name, mean) for name in more}
    halves = [{c: pairs[name][n] for c, name in names.items() if name in pairs} for n in (0, 1)]
    return halves[0], halves[1]


def _further_algorithms(about: set[str], others: list[str]) -> list[str]:
    """Beside `GA_mean` and `GA_std`, `greedy` has no deviation, and `GA_time` is something else."""
    starts = {words.words_of(own)[:1] for own in about}
    new = [name for name in others if words.words_of(name)[:1] not in starts]
    new = [name for name in new if not any(map(is_effort, words.words_of(name)))]
    are_names = all(map(words.is_algorithm, about)) and not any(map(mentions_metric, about))
    return list(filter(words.is_algorithm, new)) * are_names


def _further_metrics(about: set[str], others: list[str]) -> list[str]:
    """Test_MAE is a result too, though only CV_MAE has a deviation.

    Unknown names stay out, because a bare `--better` would give them a direction.
    """
    if "" in about or any(map(words.is_name, about - {*filter(is_metric, about)})):
        return []
    said = {word for own in about for word in words.words_of(own) if mentions_metric(word)}
    more = [n for n in others if direction_of(n) or said.intersection(words.words_of(n))]
    return [name for name in more if not is_effort(name)] * any(map(mentions_metric, about))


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
    return parts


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
