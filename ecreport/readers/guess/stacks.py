"""Tables of one shape to a stack, with the fields that their paths, sheets and titles give."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from ecreport.readers.context import find_name
from ecreport.readers.fields import Field, Stack, joined_cells, stacked
from ecreport.readers.guess.names import parts_of, span_within, without
from ecreport.readers.labels import blank, labels_of, names_in, starts_of, taken, used
from ecreport.readers.numbers import is_failure, is_number, text_of
from ecreport.readers.table import Cells, Heading, Table
from ecreport.readers.words.metric_names import mentions_metric
from ecreport.readers.words.vocabulary import role_of

Key = tuple[Heading, int]
"""A column's heading, and how many columns before it have the same."""

_SHARED = 0.6
"""Headers are alike if they share this much of the longer one."""


def stacks_of(tables: Sequence[Table], positions: dict[Table, int], pattern: str) -> list[Stack]:
    """`positions` numbers all the tables that were read. `pattern` is that of `--pattern`."""
    same: dict[tuple[object, ...], list[Table]] = {}
    for table in tables:
        depth = len(table.file.folders), len(table.titles) * (table.nesting == "key")
        kind: object = (table.tool, table.marks, *table.labels, *table.file.fields)
        kind = (kind, bool(table.sheet), table.header is None, None if table.tool else depth)
        same.setdefault((kind, table.header or len(table.columns)), []).append(table)
    alike: dict[object, list[tuple[set[Key], list[Table]]]] = {}
    for (kind, _), members in same.items():
        keys, labels = set(_keys(members[0])), _label_keys(members[0])
        found = alike.setdefault((kind, labels), [])
        match = next((own for own in found if _are_alike(keys - labels, own[0], members[0])), None)
        if match:
            match[1].extend(members)
        else:
            found.append((keys - labels, members))
    groups = [sorted(own, key=positions.__getitem__) for f in alike.values() for _, own in f]
    groups.sort(key=lambda own: positions[own[0]])
    return [_stack(own, positions, pattern) for own in groups]


def _keys(table: Table) -> list[Key]:
    if table.header and len(set(table.header)) == len(table.header):
        return [(heading, 0) for heading in table.header]
    seen, keys = Counter[Heading](), []
    for heading in table.header or [("",)] * len(table.columns):
        keys.append((heading, seen[heading]))
        seen[heading] += 1
    return keys


def _label_keys(table: Table) -> frozenset[Key]:
    """The columns that are plainly no results. Tables that differ in these differ in shape."""
    firsts = (text_of(cells[0]) for cells in table.columns)
    return frozenset(
        key
        for key, text in zip(_keys(table), firsts, strict=True)
        if role_of(" ".join(key[0])) not in (None, "clock", "budget")
        or (role_of(" ".join(key[0])) == "budget" and key[0] in (table.header or ())[:2])
        or (text and not is_number(text) and not is_failure(text))
    )


def _are_alike(keys: set[Key], others: set[Key], table: Table) -> bool:
    if table.tool:
        return False
    if table.header is None:
        return min(len(keys), len(others)) > 2
    if len(keys) == len(others) == 1:  # Each may be headed by the name of what it is of.
        return keys == others or not any(mentions_metric(" ".join(k[0])) for k in keys | others)
    shared = len(keys & others)
    return shared >= _SHARED * max(len(keys), len(others)) or shared == len(keys) == len(others)


def _stack(tables: list[Table], positions: dict[Table, int], pattern: str) -> Stack:
    sizes = [len(table.lines) for table in tables]
    table = np.repeat(np.array([positions[table] for table in tables], np.int32), sizes)
    columns = _with_merged_cells_filled(list(_columns(tables, sizes)), table)
    for position, column in enumerate((c for c in columns if not c.is_empty), 1):
        column.position = position
    first = tables[0]
    # What a pattern says of a file overrides what its table or its tool says.
    columns = [c for c in columns if not find_name(c.word, first.file.fields)]
    overridden = {role_of(name) for name in first.file.fields} - {None}
    given = {n: [t.labels[n] for t in tables] for n in first.labels if role_of(n) not in overridden}
    given |= {name: [table.file.fields[name] for table in tables] for name in first.file.fields}
    places = [Field(name, labels_of(own), "label", name) for name, own in given.items()]
    wholes = []
    for whole, parts in _named_places(tables, pattern):
        wholes += [whole] * (whole not in parts)
        places += parts
    taken_names = {column.name for column in columns}
    for field in (*places, *wholes):
        while field.name in taken_names:
            field.name = f"@{field.name}"
        taken_names.add(field.name)
        field.cells = field.cells.repeat(sizes)
    lines = stacked([np.asarray(table.lines, np.int32) for table in tables])
    return Stack(tables, columns, places, wholes, table, lines)


def _columns(tables: list[Table], sizes: list[int]) -> Iterator[Field]:
    shapes = {table.header or len(table.columns): table for table in tables}
    where = {shape: {key: n for n, key in enumerate(_keys(t))} for shape, t in shapes.items()}
    layouts = [where[table.header or len(table.columns)] for table in tables]
    keys = list(dict.fromkeys(key for own in where.values() for key in own))
    for number, key in enumerate(keys, 1):
        pieces: list[Cells] = [
            table.columns[own[key]] if key in own else [""] * len(table.lines)
            for table, own in zip(tables, layouts, strict=True)
        ]
        word = " ".join(filter(None, key[0]))
        is_everywhere = all(key in own for own in where.values())
        present = None if is_everywhere else np.repeat([key in own for own in layouts], sizes)
        cells = joined_cells(pieces)
        yield Field(
            word if word and not key[1] else str(number),
            cells,
            "column",
            word,
            tables[0].marks,
            key[0],
            present,
        )


def _with_merged_cells_filled(columns: list[Field], table: np.ndarray) -> list[Field]:
    """A name that is written once above blank cells, as merged cells are saved, fills them."""
    leads, sizes = True, [c for c in columns if role_of(c.word) in ("dimension", "objectives")]
    for n, column in enumerate(columns):
        role = role_of(column.word)
        is_label = role in ("algorithm", "problem", "metric") or column in sizes
        leads = leads and (bool(role) or column.is_empty or not column.is_numeric)
        if not (is_label or (leads and not role)) or not (empty := blank(column.labels)).any():
            continue
        starts, codes = starts_of(table), column.labels.codes
        if (~empty & ~starts_of(codes) & ~starts).any() or (empty & starts).any():
            continue
        stretches = np.diff(np.flatnonzero(~empty), append=len(empty))
        # A size such as M starts from the same value on each row that has a name.
        restarts = (np.array_equal(c.labels.codes == c.labels.codes[0], ~empty) for c in sizes)
        if 2 * (stretches > 1).sum() > len(stretches) or any(restarts):
            rows = np.maximum.accumulate(np.where(empty, 0, np.arange(len(empty))))
            columns[n] = replace(column, cells=used(taken(column.labels, rows)))
    return columns


def _levels(tables: list[Table]) -> Iterator[tuple[str, str, list[str]]]:
    """From the outside in: the field's name, its source, and a label for each table."""
    first = tables[0]
    depth = max(len(table.file.folders) for table in tables)
    padded = [(*[""] * depth, *table.file.folders)[-depth:] if depth else () for table in tables]
    folders = [list(own) for own in zip(*padded, strict=True)]
    varying = [own for own in folders if len(set(own)) > 1]
    for own in folders:
        number = next((n for n, other in enumerate(varying, 1) if other is own), 0)
        yield "folder" if number == len(varying) == 1 else f"folder{number}", "folder", own
    yield "file", "file", [table.file.stem for table in tables]
    if first.sheet:
        yield "sheet", "sheet", [table.sheet for table in tables]
    for word in dict.fromkeys(word for table in tables for word in table.stated):
        yield word, "stated", [table.stated.get(word, "") for table in tables]
    depth = max(len(table.titles) for table in tables)
    is_alone = depth == 1 and not (first.nesting == "key" and first.header)
    for n in range(depth):
        titles = [(*[""] * depth, *table.titles)[n - depth] for table in tables]
        yield first.nesting + str(n + 1) * (not is_alone), "title", titles
    if any(table.number > 1 for table in tables):
        yield "table", "table", [str(table.number) for table in tables]


def _named_places(tables: list[Table], pattern: str) -> Iterator[tuple[Field, list[Field]]]:
    """Each name of the tables, with its parts. Those that a pattern has explained have none."""
    outer: list[list[str]] = []
    explained = ("file", "folder")[: 1 + ("/" in pattern)] if tables[0].file.fields else ()
    for name, source, labels in _levels(tables):
        whole = Field(name, labels_of(labels), source)
        if source in explained or (source == "table" and _are_told_apart(tables)):
            yield whole, []
        elif source in ("stated", "table"):
            whole.word = name * (source == "stated")
            yield whole, [whole]
        else:
            rest = _without_repeats(labels, outer)
            outer += [own for own in (rest, labels) if len(set(own)) > 1]
            yield whole, fields_of_parts(whole, rest) if any(rest) else []
    paths = ["/".join(table.file.folders) + "/" for table in tables]
    shared = commonprefix(paths).rfind("/") + 1 if len(set(paths)) > 1 else 0  # noqa: RUF071
    yield Field("folder", labels_of([path[shared:-1] for path in paths]), "folder"), []


def _are_told_apart(tables: list[Table]) -> bool:
    return len({(t.file, t.sheet, t.titles, *t.stated.items()) for t in tables}) == len(tables)


def _without_repeats(labels: list[str], outer: list[list[str]]) -> list[str]:
    """`DE/DE_F1.txt` says no more than `DE/F1.txt`."""
    for others in reversed(outer):
        if span_within(labels[0], others[0]) and not others[0].isdecimal():
            pairs = dict.fromkeys(zip(labels, others, strict=True))
            spans = {pair: span for pair in pairs if (span := span_within(*pair))}
            if len(spans) == len(pairs):
                rest = {pair: without(pair[0], *span) for pair, span in spans.items()}
                labels = [rest[pair] for pair in zip(labels, others, strict=True)]
    return labels


def fields_of_parts(whole: Field, labels: Sequence[str]) -> list[Field]:
    """The fields that a name is made of. Where one part varies, it stands for the whole."""
    distinct = labels_of(labels)
    parts = parts_of(names_in(distinct))
    varying = [part for part in parts if part.varies] or parts[:1]
    fields = []
    for number, part in enumerate(sorted(parts, key=lambda part: part not in varying), 1):
        cells = taken(labels_of(part.labels), distinct.codes)
        if varying == [part] and not part.word:
            whole.cells = cells
            fields.append(whole)
        else:
            name = part.word or f"{whole.name}.{number}"
            fields.append(
                replace(whole, name=name, cells=cells, word=part.word, whole=whole, gap=part.gap)
            )
    # A part of a field that is itself in use needs no tie to it.
    return [replace(f, whole=None) if f.whole in fields else f for f in fields]
