"""Which tables are one stack, though they differ in some of their columns."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ecreport.readers.guess.stacking.matching import (
    Matched,
    common_headings,
    is_text,
    matched_headers,
)
from ecreport.readers.numbers import counts_up, read_cell, text_of
from ecreport.readers.table import Heading, Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.dates import MOMENT
from ecreport.readers.words.metric_names import is_effort, mentions_metric

Key = tuple[Heading, int]
"""A column's heading, and how many columns before it have the same."""

_NOTE = re.compile(rf"\[.{{9}}|{MOMENT.pattern}")
"""A solution or a time of day."""
_SHARED = 0.6
"""Tables have the same results if they share this much of the longer list."""
_SAMPLED = 20
_MOST_GROUPS, _MOST_MEMBERS = 200, 20
"""A shape is compared with no more than these."""


@dataclass(eq=False)
class _Shape:
    """Tables with the same header, and what their columns are for. Notes are in none of these."""

    tables: list[Table]
    header: Matched | None
    keys: dict[str, str] = field(default_factory=dict)
    """The columns that locate a row, each with the role that its name suggests, if any."""
    texts: set[str] = field(default_factory=set)
    """Other labels, such as settings that only some algorithms have."""
    results: set[str] = field(default_factory=set)
    """The columns of numbers. A numbered series counts as one, however long it is."""
    metrics: dict[str, str] = field(default_factory=dict)
    """The results that are named like metrics, with their headings."""

    def sort_columns(self) -> None:
        table, header = self.tables[0], self.header
        names = [" ".join(own) for own in header.reduced] if header else [""] * len(table.columns)
        ids, series = header.ids if header else names, dict[str, list[str]]()
        for n, (id_, name, cells) in enumerate(zip(ids, names, table.columns, strict=True)):
            id_, role, first = id_ or f"?{n}", words.role_of(name), text_of(cells[0])
            is_blank = not any(map(text_of, cells[:_SAMPLED]))
            if role not in (None, "clock", "budget") or (role == "budget" and n < 2):
                self.keys[id_] = role or ""
            elif not name.strip() and (is_text(first) or (n == 0 and _are_sizes(table))):
                self.keys[id_] = ""
            elif header and not (n or name.strip()) and counts_up(map(text_of, cells[:_SAMPLED])):
                continue  # The index that pandas writes.
            elif header and (_NOTE.match(first) or (is_blank and not mentions_metric(name))):
                continue
            elif is_text(first):
                self.texts.add(id_)
            else:
                series.setdefault(re.sub(r"\d+$", "#", id_), []).append(id_)
                self.metrics |= {id_: name} if mentions_metric(name) else {}
        for stem, members in series.items():
            self.results |= {stem} if len(members) > 2 else {*members}

    @cached_property
    def held(self) -> str | None:
        """What its name says it holds, if no results."""
        return words.held_by(self.tables[0].sheet or self.tables[0].file.stem)

    @cached_property
    def sort_of_rows(self) -> tuple[object, ...]:
        """Runs, folds, steps, means with deviations and rows of metrics are not mixed."""
        table = self.tables[0]
        roles = [words.role_of(name) for name in table.names]
        sizes = [len({*map(text_of, cells[:3])}) for cells in table.columns]
        moving = {role for role, size in zip(roles, sizes, strict=False) if size > 1}
        is_trace = "budget" in moving and not moving & {"algorithm", "problem", "run", "fold"}
        is_summary = any(words.split_ends(name, _is_deviation) for name in table.names)
        spreads = (read_cell(text_of(cells[0]), table.marks)[2] for cells in table.columns)
        is_summary |= not all(map(math.isnan, spreads))
        return self.held, is_trace, is_summary, "metric" in roles, "fold" in roles


@dataclass
class Group:
    """The tables of one stack."""

    keys: dict[Table, tuple[Key, ...]]
    """Of the columns of each table, under the headings that the stack gives them."""
    own_names: dict[Table, str]
    """What its headings call each table, as `DE` in `DE_time` and `DE_cost`."""


def groups_of_tables(tables: Sequence[Table], are_results: bool) -> list[Group]:
    """`are_results`: an option says that all these tables hold results, so less must agree."""
    headers = matched_headers(tables, are_results)
    paths = Counter(own[:2] for own in {(*_path(t), t.file.suffix) for t in tables})
    twins = {table.file.suffix for table in tables if paths[_path(table)] > 1}
    shapes: dict[tuple[object, object], _Shape] = {}
    for table in tables:
        header, file = headers.get(table), table.file
        # Of `a.sol` and `a.trace`, each holds something else.
        suffix = None if header else file.suffix * (file.suffix in twins)
        kind = table.tool, table.marks, *table.labels, *file.fields, bool(table.sheet), suffix
        depth = len(file.folders), len(table.titles) * (table.nesting == "key")
        ids = header.ids if header else len(table.columns)
        shapes.setdefault((kind, (table.tool or depth, ids)), _Shape([], header)).tables.append(
            table
        )
    kinds = Counter(sort for sort, _ in shapes)
    alike: dict[object, list[list[_Shape]]] = {}
    for (sort, _), shape in shapes.items():
        if kinds[sort] > 1:
            shape.sort_columns()
        groups = alike.setdefault(sort, [])
        recent = groups[-_MOST_GROUPS:]
        if group := next((own for own in recent if _joins(shape, own, are_results)), None):
            group.append(shape)
        else:
            groups.append([shape])
    return [_group(own, headers) for groups in alike.values() for own in groups]


def _joins(shape: _Shape, group: list[_Shape], are_results: bool) -> bool:
    members = group[: _MOST_MEMBERS * are_results]
    fits = _are_alike(group[0], shape) or any(_share_results(own, shape) for own in members)
    return fits and not shape.tables[0].tool and _are_level(group[0].tables, shape.tables)


def _group(shapes: list[_Shape], headers: dict[Table, Matched]) -> Group:
    tables = [table for shape in shapes for table in shape.tables]
    forms = list(dict.fromkeys(headers[table] for table in tables if table in headers))
    common = common_headings(forms)
    layouts = {form: _counted([common[id_] for id_ in form.ids]) for form in forms}
    bare = {n: _counted([("",)] * n) for n in {len(table.columns) for table in tables}}
    keys = {t: layouts[headers[t]] if forms else bare[len(t.columns)] for t in tables}
    is_named = len({form.own_name for form in forms}) > 1 and all(f.own_name for f in forms)
    return Group(keys, {table: headers[table].own_name for table in tables if is_named})


def _counted(headings: list[Heading]) -> tuple[Key, ...]:
    seen, keys = Counter[Heading](), []
    for heading in headings:
        keys.append((heading, seen[heading]))
        seen[heading] += 1
    return tuple(keys)


def _path(table: Table) -> tuple[tuple[str, ...], str]:
    return table.file.folders, table.file.stem


def _are_alike(one: _Shape, other: _Shape) -> bool:
    """Whether the same keys locate the same results, so that no question is needed."""
    if one.keys.keys() != other.keys.keys():
        return False
    if one.texts != other.texts:
        # Each algorithm may have a table with columns for its own settings.
        roles = {*one.keys.values()}
        is_one_algorithm = bool(roles & {"problem", "run"}) and "algorithm" not in roles
        is_same = bool(one.metrics) and one.metrics.keys() == other.metrics.keys()
        return is_one_algorithm and is_same and not (one.held or other.held)
    if one.results == other.results or not one.header:
        return one.results == other.results
    if len(one.results) == len(other.results) == 1:  # Each is headed by what it is of.
        return not (one.metrics or other.metrics or "#" in min(one.results) + min(other.results))
    # Records under the names of one file leave out what they have no value for.
    first = one.tables[0]
    size = min if first.file is other.tables[0].file and first.nesting == "key" else max
    longest = max(size(len(one.results), len(other.results)), 2)
    return len(one.results & other.results) >= _SHARED * longest


def _share_results(one: _Shape, other: _Shape) -> bool:
    """Whether both have some key and some result. A time counts only if there is nothing else."""
    if not (one.header or other.header):  # As `F1 3.5` beside `F1 3.2 3.9 3.4`.
        return bool(one.keys) and one.keys == other.keys and one.held == other.held
    names = (own.metrics.values() for own in (one, other))
    mains = [{words.key_of(name) for name in own if not is_effort(name)} for own in names]
    shared = {own for own in one.results & other.results if not own.startswith("?")}
    if all(mains):
        shared = mains[0] & mains[1]
    elif any(mains):
        shared -= {*one.metrics}
    labels = [{*own.keys, *own.texts} for own in (one, other)]
    has_key = bool(labels[0] & labels[1]) or not (one.keys and other.keys)
    return bool(shared) and has_key and one.sort_of_rows == other.sort_of_rows


def _are_sizes(table: Table) -> bool:
    """Whether a table without a header has whole numbers first, and then decimals."""
    ends = (table.columns[0], table.columns[-1])
    whole = [all(text_of(cell).isdecimal() for cell in own[:_SAMPLED]) for own in ends]
    return not table.header and len(table.lines) > 3 and whole == [True, False]


def _is_deviation(name: str) -> bool:
    return words.statistic_of(name) == "std"


def _are_level(tables: list[Table], others: list[Table]) -> bool:
    """Whether tables lie equally deep, or have the same names in a variant's subfolder."""
    one, other = tables[0], others[0]
    if "key" in (one.nesting, other.nesting) and (
        len(one.titles) * (one.nesting == "key") != len(other.titles) * (other.nesting == "key")
    ):
        return False
    if len(one.file.folders) == len(other.file.folders):
        return True
    stems, other_stems = ({table.file.stem for table in own} for own in (tables, others))
    folders = {*one.file.folders[1:]} ^ {*other.file.folders[1:]}
    if any(words.held_by(name) or words.pattern("copy").search(f"a {name}") for name in folders):
        return False
    # Algorithms that recur in a subfolder are as likely an earlier attempt.
    shared = stems & other_stems
    has_folders = bool(one.file.folders and other.file.folders)
    return has_folders and len(shared) > 1 and not any(map(words.is_algorithm, shared))
