"""Tables of one shape to a stack, with the fields that their paths, sheets and titles give."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from os.path import commonprefix

import numpy as np

from ecreport.readers.context import find_name
from ecreport.readers.fields import PLACES, Field, Stack, joined_cells, stacked
from ecreport.readers.guess.stacking.names import (
    likely_halves,
    parts_of,
    span_within,
    without,
    without_shared,
)
from ecreport.readers.guess.stacking.shapes import Group, groups_of_tables
from ecreport.readers.labels import (
    Labels,
    labels_of,
    names_in,
    starts_of,
    taken,
    used,
    where,
)
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Cells, Table
from ecreport.readers.words.metric_names import mentions_metric
from ecreport.readers.words.vocabulary import role_of

_DITTO = ("", '"', "''", "〃")
_MOST_SOUGHT = 50
_MOST_CUT, _LONGEST_CUT = 200_000, 300
"""A column with more different labels than this, or longer ones, has no parts."""


def stacks_of(
    tables: Sequence[Table], positions: dict[Table, int], pattern: str, are_results: bool = False
) -> list[Stack]:
    """`positions` numbers all the tables that were read. `pattern` is that of `--pattern`.

    With `are_results`, an option has chosen these tables, and more of them are joined.
    """
    groups = groups_of_tables(tables, are_results)
    stacks = [_stack(group, tables, positions, pattern) for group in groups]
    return sorted(stacks, key=lambda stack: positions[stack.tables[0]])


def _stack(
    group: Group, everything: Sequence[Table], positions: dict[Table, int], pattern: str
) -> Stack:
    tables = sorted(group.keys, key=positions.__getitem__)
    sizes = [len(table.lines) for table in tables]
    table = np.repeat(np.array([positions[table] for table in tables], np.int32), sizes)
    columns = _with_merged_cells_filled(list(_columns(tables, group, sizes)), table)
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
    for whole, parts in _named_places(tables, group, everything, pattern):
        wholes += [whole] * (whole not in parts)
        places += parts
    taken_names = {column.name for column in columns}
    for field in (*places, *wholes):
        while field.name in taken_names:
            field.name = f"@{field.name}"
        taken_names.add(field.name)
        field.cells = field.cells.repeat(sizes)
    for field in (own for own in places if own.source in PLACES and not own.word):
        field.cut = partial(_further_parts, others=taken_names)
    lines = stacked([np.asarray(table.lines, np.int32) for table in tables])
    return Stack(tables, columns, places, wholes, table, lines)


def _columns(tables: list[Table], group: Group, sizes: list[int]) -> Iterator[Field]:
    kinds = {id(own): own for own in map(group.keys.__getitem__, tables)}
    where = {kind: {key: n for n, key in enumerate(own)} for kind, own in kinds.items()}
    layouts = [where[id(group.keys[table])] for table in tables]
    keys = list(dict.fromkeys(key for own in where.values() for key in own))
    firsts: dict[str, np.ndarray | Labels] = {}
    for number, key in enumerate(keys, 1):
        word = " ".join(filter(None, key[0]))
        # Where a table lacks the column of algorithms or problems, its own name stands in.
        is_name = role_of(word) in ("algorithm", "problem")
        pieces: list[Cells] = [
            t.columns[own[key]] if key in own else [(t.sheet or t.file.stem) * is_name] * size
            for t, own, size in zip(tables, layouts, sizes, strict=True)
        ]
        is_everywhere = all(key in own for own in where.values())
        present = None if is_everywhere else np.repeat([key in own for own in layouts], sizes)
        cells = joined_cells(pieces)
        if word and key[1] and np.array_equal(cells, firsts[word]):
            continue  # The same column, saved twice.
        firsts.setdefault(word, cells)
        yield Field(
            word if word and not key[1] else str(number),
            cells,
            "column",
            word,
            tables[0].marks,
            key[0],
            present,
            cut=_further_parts,
        )


def _with_merged_cells_filled(columns: list[Field], table: np.ndarray) -> list[Field]:
    """A name that is written once above blank cells, as merged cells are saved, fills them."""
    leads, sizes = True, [c for c in columns if role_of(c.word) in ("dimension", "objectives")]
    for n, column in enumerate(columns):
        role = role_of(column.word)
        is_label = role in ("algorithm", "problem", "metric") or column in sizes
        leads = leads and (bool(role) or column.is_empty or not column.is_numeric)
        if not (is_label or (leads and not role)):
            continue
        if not (empty := where(column.labels, _DITTO.__contains__)).any():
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


def _levels(tables: list[Table], group: Group) -> Iterator[tuple[str, str, list[str]]]:
    """From the outside in: the field's name, its source, and a label for each table."""
    first = tables[0]
    padded = _padded({table.file.folders for table in tables})
    folders = [list(own) for own in zip(*(padded[t.file.folders] for t in tables), strict=True)]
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
    if names := [group.own_names[table] for table in tables if group.own_names]:
        is_news = not all(span_within(t.file.stem, n) for t, n in zip(tables, names, strict=True))
        yield from [("heading", "title", names)] * is_news
    if any(table.number > 1 for table in tables):
        yield "table", "table", [str(table.number) for table in tables]


def _padded(paths: set[tuple[str, ...]]) -> dict[tuple[str, ...], tuple[str, ...]]:
    """Paths of one length: a folder also names the level below it, where a path lacks that."""
    depth = max(map(len, paths))
    levels = [{path[n] for path in paths if len(path) == depth} for n in range(depth)]
    padded = {}
    for path in paths:
        at = len(path)
        while at and path[at - 1] in levels[at - 1 - len(path)]:
            at -= 1
        padded[path] = (*path[:at], *[path[at - 1] if at else ""] * (depth - len(path)), *path[at:])
    return padded


def _named_places(
    tables: list[Table], group: Group, everything: Sequence[Table], pattern: str
) -> Iterator[tuple[Field, list[Field]]]:
    """Each name of the tables, with its parts. Those that a pattern has explained have none."""
    outer: list[list[str]] = []
    explained = ("file", "folder")[: 1 + ("/" in pattern)] if tables[0].file.fields else ()
    for name, source, labels in _levels(tables, group):
        whole = Field(name, labels_of(labels), source)
        if source in explained or (source == "table" and _are_told_apart(tables)):
            yield whole, []
        elif source in ("stated", "table"):
            whole.word = name * (source == "stated")
            yield whole, [whole]
        else:
            rest = _without_repeats(labels, outer)
            outer += [own for own in (rest, labels) if len(set(own)) > 1]
            parts = fields_of_parts(whole, rest) if any(rest) else []
            if source == "file" and parts == [whole] and (halves := _halves(whole, rest, tables)):
                parts = halves
            elif source != "title" and whole in parts:
                whole.cells = _shortened(replace(whole).labels, tables, everything)
            yield whole, parts
    paths = ["/".join(table.file.folders) + "/" for table in tables]
    shared = commonprefix(paths).rfind("/") + 1 if len(set(paths)) > 1 else 0  # noqa: RUF071
    yield Field("folder", labels_of([path[shared:-1] for path in paths]), "folder"), []


def _shortened(labels: Labels, tables: list[Table], everything: Sequence[Table]) -> Labels:
    """Without the words that all the names share, unless other tables use these names too."""
    names = names_in(labels)
    if len(names) < 2 or (short := without_shared(names)) == names:
        return labels
    others = {*everything} - {*tables}
    texts = {text for t in others for text in (t.file.name, t.sheet, *t.titles, *t.names)}
    texts |= {text_of(cell) for t in others for cells in t.columns[:3] for cell in cells[:20]}
    sought = "|".join(map(re.escape, short[:_MOST_SOUGHT]))
    is_used = re.search(rf"(?<![^\W_])(?:{sought})(?![^\W_])", " ".join(texts))
    return labels if is_used else taken(labels_of(short), labels.codes)


def _are_told_apart(tables: list[Table]) -> bool:
    return len({(t.file, t.sheet, t.titles, *t.stated.items()) for t in tables}) == len(tables)


def _halves(whole: Field, labels: list[str], tables: list[Table]) -> list[Field]:
    """Names such as `atari-ppo`, cut by the algorithm that a column names, if the rest recurs."""
    name = next((own for own in tables[0].names if role_of(own) == "algorithm"), None)
    if not name or any(name not in table.by_name for table in tables):
        return []
    firsts = [text_of(table.by_name[name][0]) for table in tables]
    rests = _without_repeats(labels, [firsts])
    # In `ppo_tuned` beside `ppo_default` and `dqn_default`, the rest names a variant.
    shared = Counter(rest for rest, _ in {*zip(rests, firsts, strict=True)})
    if not all(rests) or sum(count > 1 for count in shared.values()) < 2:
        return []
    return [
        Field(f"{whole.name}.{n}", labels_of(own), whole.source, whole=whole, gap="_" * (n - 1))
        for n, own in enumerate((rests, firsts), 1)
    ]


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


def _further_parts(whole: Field, others: Container[str] = ()) -> list[Field]:
    """Such as `name.1`, `name.2` and `name.run`. They are sure if two vary, else likely."""
    if whole.is_numeric or not 2 < whole.levels <= _MOST_CUT:
        return []
    names = names_in(whole.labels)
    if max(map(len, names)) > _LONGEST_CUT:
        return []
    filled = tuple(filter(None, names))
    parts = [part for part in parts_of(filled) if part.varies]
    fields, numbers = [], (n for n in count(1) if f"{whole.name}.{n}" not in others)
    for part, number in zip(
        parts if len(parts) > 1 else likely_halves([*filled]), numbers, strict=False
    ):
        by_name = dict(zip(filled, part.labels, strict=True))
        cells = taken(labels_of([by_name.get(name, "") for name in names]), whole.labels.codes)
        name = f"{whole.name}.{part.word or number}"
        own = replace(whole, name=name, cells=cells, word=part.word, heading=(), cut=None)
        own.whole, own.gap = whole, part.gap
        fields.append(own)
    return fields


def fields_of_parts(whole: Field, labels: Sequence[str]) -> list[Field]:
    """The fields that a name is made of. Where one part varies, it stands for the whole."""
    distinct = labels_of(labels)
    parts = parts_of(tuple(names_in(distinct)))
    varying = [part for part in parts if part.varies] or parts[:1]
    fields = []
    for number, part in enumerate(sorted(parts, key=lambda part: part not in varying), 1):
        # Beside `GA_time`, the name `GA` stands for another metric, and for no further times.
        are_metrics = "" in part.labels and all(map(mentions_metric, filter(None, part.labels)))
        names = [own or "value" for own in part.labels] if are_metrics else part.labels
        cells = taken(labels_of(names), distinct.codes)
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
