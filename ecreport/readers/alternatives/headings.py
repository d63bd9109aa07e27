"""What the columns of results could be: metrics, algorithms, problems, runs or steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd

from ecreport.readers.alternatives import clues
from ecreport.readers.alternatives.splits import Splits, stated_role
from ecreport.readers.alternatives.weights import Clues, weighed
from ecreport.readers.fields import Field
from ecreport.readers.guess.roles import headers
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.labels import groups_of
from ecreport.readers.words import vocabulary as words

_ROLES = ("metric", "algorithm", "problem", "run", "budget")
_MOST_KEPT, _MOST_PARTS, _MOST_COMPARED, _MOST_CELLS = 12, 4, 60, 30_000
_NEAR = 4
"""The results of two algorithms on one row mostly differ by less than this factor."""
_CORRELATED = 0.3


@dataclass(frozen=True)
class Across:
    """Some columns of results, and the role of each field of their headings."""

    values: tuple[Field, ...]
    roles: dict[Field, str]
    clues: list[tuple[str, Clues]]
    """With the role that each set is weighed for."""
    needs_naming: bool = False

    @property
    def score(self) -> float:
        return sum(weighed(own, role) for role, own in self.clues)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many different labels the headings have for each role."""
        fields = {role: [f for f in self.roles if self.roles[f] == role] for role in _ROLES}
        return {
            role: len({*zip(*(map(f.by_column.get, self.values) for f in own), strict=True)}) or 1
            for role, own in fields.items()
        }


def acrosses(splits: Splits) -> list[Across]:
    """The likeliest first."""
    guess, stack, values = splits.guess, splits.stack, splits.results
    values = [*headers.numbered_columns(values)[1]] or values
    if stack.tool or any(own in guess.stated for own in guess.header):
        found = list(_with_roles(splits, guess.header, {}))
    else:
        whole = guess.whole if values == guess.columns.values else _whole(splits, values)
        found = list(_with_roles(splits, [whole], {}))
        if cutting := guess.cutting_into_parts:
            parts = headers.header_parts(whole, guess.settings, *cutting)
            if parts != [whole]:
                found += _with_roles(splits, parts, {})
        if "value" not in guess.stated.values():
            if not values[0].word and values[0] in splits.labels and len(values) > 1:
                found += _with_roles(splits, [_whole(splits, values[1:])], {"behind_label": 1})
            if (every := _with_repeating(splits)) != values:
                found += _with_roles(splits, [_whole(splits, every)], {"widened": 1})
            for alike in _alike(splits):
                found += _with_roles(splits, [_whole(splits, alike)], {"narrowed": 1})
    return sorted(found, key=lambda own: -own.score)[:_MOST_KEPT]


def _whole(splits: Splits, values: list[Field]) -> Field:
    return headers.whole_header(splits.stack, values)


def _with_roles(splits: Splits, fields: list[Field], kind: Clues) -> Iterator[Across]:
    values = tuple(fields[0].by_column)
    fields = [own for own in fields if own.levels > 1][:_MOST_PARTS]
    kind = kind | {"left_out": len({*splits.results} - {*values}) / len(splits.results)}
    kind["labels_as_results"] = len({*values} - {*splits.results}) / len(values)
    found = {own: _clues_of(own, fields, splits) for own in fields}
    needs_naming = not kind.keys().isdisjoint(("narrowed", "widened", "behind_label"))
    are_alike = "narrowed" in kind or "widened" in kind
    allowed = [
        [role] if (role := stated_role(splits.guess, own)) else _open_roles(own, are_alike)
        for own in fields
    ]
    for roles in product(*allowed):
        if roles.count("budget") < 2 and set(roles) <= set(_ROLES):
            given = dict(zip(fields, roles, strict=True))
            own = [(role, found[field]) for field, role in given.items()]
            yield Across(values, given, [("design", kind), *own], needs_naming)


def _open_roles(own: Field, are_alike: bool) -> list[str]:
    """Columns that were picked for their like numbers are no metrics, and steps have numbers."""
    has_numbers = all(any(map(str.isdigit, name)) for name in own.examples[1:3])
    ruled_out = {"metric": are_alike, "budget": not has_numbers}
    return [role for role in _ROLES if not ruled_out.get(role)]


def _clues_of(own: Field, fields: list[Field], splits: Splits) -> Clues:
    columns = list(own.by_column)
    word = own.word or (headers.numbered_columns(columns)[0] if len(fields) == 1 else "")
    found = clues.named(Field(own.name, own.cells, "header", word))
    found |= clues.labelled(own.labels.categories[:500].tolist(), own.levels)
    found["keys"] = own.name == "key" and bool(splits.positions.any())
    found["some_metrics"] = found.get("metrics", 0) > 0
    if not any(column.word for column in columns):
        found |= {"counts": 0, "numbers": 0, "bare": 1}
    columns = columns[:: 1 + len(columns) // (3 * _MOST_COMPARED)]
    rows = splits.rows[:: 1 + len(splits.rows) * len(columns) // _MOST_CELLS]
    matrix = np.column_stack([column.numbers.values[rows] for column in columns])

    def codes(field: Field) -> np.ndarray:
        return np.tile(pd.factorize(np.array([field.by_column[c] for c in columns]))[0], len(rows))

    lines = np.arange(len(rows)).repeat(len(columns))
    others = groups_of([lines, *(codes(f) for f in fields if f is not own)], matrix.size)
    ranks = pd.Series(matrix.ravel()).rank(pct=True)
    effects = clues.effects(codes(own), others, np.nan_to_num([ranks - ranks.mean()]))
    # Metrics differ in scale as problems do, but mostly stand in the header.
    found |= effects | {"header_explains": effects.get("explains", 0)}
    sizes = pd.Series(np.abs(matrix.ravel())).replace([0, np.inf], np.nan).groupby(others)
    found["near"] = float((sizes.max() / _NEAR < sizes.min()).mean())
    found |= clues.beside([own for split in splits.found for own in split.members.values()])
    found["far"] = clues.spread_in_size(codes(own), matrix.ravel())
    found["mixed"] = len({column.is_whole for column in columns}) > 1
    return found


def _with_repeating(splits: Splits) -> list[Field]:
    """With the columns that look like settings, as those of deterministic algorithms do."""
    guess = splits.guess
    others = (own for own in splits.labels if own.source == "column" and own.is_numeric)
    others = (own for own in others if own.word and not (named_role(own) or own in guess.stated))
    return sorted({*splits.results, *guess.columns.values, *others}, key=lambda own: own.position)


def _alike(splits: Splits) -> Iterator[list[Field]]:
    """The columns that are most like each other, if some are not. Of bare ones, also the last."""
    columns = splits.results
    if len(columns) > 1 and len(columns) < _MOST_PARTS * 2 and not columns[-1].word:
        yield columns[-1:]
    columns = _with_repeating(splits)
    if not 2 < len(columns) <= _MOST_COMPARED:
        return
    with np.errstate(all="ignore"):
        sizes = np.log(np.abs([column.numbers.values[splits.rows[:500]] for column in columns]))
        gaps = np.abs(sizes[:, None] - sizes)
        is_near = 2 * (gaps < np.log(_NEAR)).sum(axis=2) > np.isfinite(gaps).sum(axis=2)
    ranks = splits.ranks(columns)
    lengths = np.linalg.norm(ranks, axis=1)
    together = ranks @ ranks.T >= _CORRELATED * np.outer(lengths, lengths)
    seen = [splits.results]
    for linked in (is_near & together, is_near):
        groups = {tuple(np.flatnonzero(row)) for row in np.linalg.matrix_power(linked, 4)}
        groups = {own for own in groups if len(own) > 1}
        for group in sorted(groups, key=lambda own: (-len(own), own))[:2]:
            own = [columns[n] for n in group if not words.statistic_of(columns[n].word)]
            if len(own) > 1 and own not in seen:
                seen.append(own)
                yield own
