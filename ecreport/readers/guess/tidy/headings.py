"""Headings that stand among the cells, repeat a name, or belong to their neighbour."""

import re
from collections import Counter
from dataclasses import replace

from ecreport.readers.context import Context
from ecreport.readers.numbers import counts_up, is_number, text_of
from ecreport.readers.table import Cells, Table, header_of
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_metric


def with_counter_named(table: Table) -> Table:
    """In lines such as `Run 1: 46.5`, the word names the number that follows it."""
    if (
        table.header
        or len(table.columns) < 2
        or not words.is_heading(text_of(table.columns[0][0]).rstrip("0123456789:=# "))
    ):
        return table
    labels, *rest = (list(map(text_of, cells)) for cells in table.columns)
    if words.is_run(labels[0]):
        return table
    if len(set(labels)) == 1 and len(rest) > 1:
        labels = [f"{word} {number}" for word, number in zip(labels, rest.pop(0), strict=True)]
    parts = [words.numbered(label.rstrip(":=,.)")) or ("", "") for label in labels]
    word = parts[0][0]
    if words.role_of(word) not in ("run", "fold", "budget") or any(own != word for own, _ in parts):
        return table
    return replace(
        table, header=header_of(word, *[""] * len(rest)), columns=[[n for _, n in parts], *rest]
    )


def with_own_headings(table: Table, context: Context) -> Table:
    """Without the headings that mean something only with their neighbours or their file."""
    if not table.header:
        return table
    names = table.names
    # tsml heads its column of data sets "folds:", which says what stands to the right.
    is_corner = words.role_of(names[0]) in ("run", "fold") and counts_up(names[1:])
    if is_corner and not is_number(text := text_of(table.columns[0][0])) and not words.is_run(text):
        return replace(table, header=header_of("", *names[1:]), levels=(names[0].rstrip(":"),))
    # A heading that repeats the name of the file or the sheet differs in every table.
    own = [
        name.casefold()
        for name in (table.file.stem, table.sheet, *table.titles)
        if name and not words.role_of(name) and not is_metric(name)
    ]
    numeric = [is_number(text_of(cells[0])) for cells in table.columns]
    if repeats := [
        n
        for n, name in enumerate(names)
        if name.casefold() in own and (not numeric[n] or sum(numeric) == 1)
        if not text_of(table.columns[n][0]).startswith("[")
    ]:
        table = replace(
            table,
            header=tuple(
                ("value" * numeric[n],) if n in repeats else h for n, h in enumerate(table.header)
            ),
        )
    return _with_repeats_told_apart(table, context)


def with_numbered_headers(tables: list[Table], _: Context) -> list[Table]:
    """The same whole numbers over the fractions of every table name its columns."""
    bare = [own for own in tables if not (own.header or own.tool) and own.nesting != "key"]
    if len(bare) < 2 or any(len(own.lines) < 2 or len(own.columns) < 3 for own in bare):
        return tables

    def row(table: Table, n: int) -> list[str]:
        return [text_of(cells[n]) for cells in table.columns]

    names = row(bare[0], 0)
    if len({*names}) < len(names) or not all(map(str.isdecimal, names)):
        return tables
    if any(row(own, 0) != names for own in bare):
        return tables
    below = [cell for own in bare for cell in row(own, 1)]
    if 2 * sum(bool(re.search(r"[.,]0*[1-9]", cell)) for cell in below) <= len(below):
        return tables
    header = header_of(*names)
    headed = {
        own: replace(own, header=header, columns=[c[1:] for c in own.columns], lines=own.lines[1:])
        for own in bare
    }
    return [headed.get(own, own) for own in tables]


def _with_repeats_told_apart(table: Table, context: Context) -> Table:
    """A heading that recurs, as in `DE,std,PSO,std`, belongs to the name before it."""
    assert table.header
    names = table.names
    counts = Counter(name for name in names if name)
    lasts = [heading[-1] for heading in table.header]
    if len(set(lasts)) == len(lasts):
        return table
    header: list[tuple[str, ...]] = []
    columns: list[Cells] = []
    owner = ""
    has_spreads = any(n > 1 and words.statistic_of(name) == "std" for name, n in counts.items())
    measures = {name for name, n in counts.items() if n > 1}
    measures = {name for name in measures if is_metric(name) or words.role_of(name) == "clock"}
    if any(is_metric(name) and name not in measures for name in names):
        measures = set()
    for heading, name, cells in zip(table.header, names, table.columns, strict=True):
        kind, first = words.statistic_of(name), lasts.index(heading[-1])
        is_label = words.is_heading(heading[-1]) or not is_number(text_of(cells[0]))
        if name and is_label and lasts.count(heading[-1]) > 1:
            # Tables that stand side by side may each have the same labels.
            same = [n for n, last in enumerate(lasts) if last == heading[-1]]
            if all(list(table.columns[n]) == list(cells) for n in same):
                if cells is not table.columns[first] or heading[-1:] in header:
                    continue
                heading = heading[-1:]
        elif counts[name] > 1 and owner and (kind in ("std", "other") or name in measures):
            if kind == "other":
                context.skip(f"{table.place()}, column '{owner} {name}'", "a summary, not a result")
                continue
            heading = (owner, name)
        elif name and not (is_label or words.role_of(name) or words.is_optimum(name)):
            owner = name
            if not kind and (has_spreads or (measures and not is_metric(name))):
                heading = (name, "mean" if has_spreads else "value")
        header.append(heading)
        columns.append(cells)
    return replace(table, header=tuple(header), columns=columns)
