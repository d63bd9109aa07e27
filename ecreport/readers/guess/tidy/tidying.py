"""A table without what people add for readers: summaries, ranks and repeated columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, pairwise, zip_longest

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.guess.tidy.closing_statistics import (
    Columns,
    closing_statistics,
    starts_with_mean,
    values_of,
)
from ecreport.readers.guess.tidy.lists import with_dicts_unpacked, with_lists_unpacked
from ecreport.readers.guess.tidy.summary_rows import Summaries, side_table
from ecreport.readers.numbers import (
    UNSAVED_FORMULA,
    counts_up,
    is_failure,
    is_number,
    read_cell,
    text_of,
)
from ecreport.readers.table import UNNAMED, Cells, Table, header_of
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric, mentions_metric

_MOST_RUNS_SUMMED = 2_000
_BRACKETED = re.compile(r"([^(±]*\d%?)\s*\(([1-9]\d?(?:[.,][05])?)\)[^\d]*")
_PHRASE = re.compile(
    r"(\D*[ :=]|)([-+]?\d[\d.,]*(?:[eE][-+]?\d+)?)( [^\W\d]\D*|[mµn]?s|secs?|seconds|min|h|[kMG]B|)"
)
_DURATION = re.compile(r"(?:(\d+) days?,? )?(\d\d?):(\d\d):(\d\d(?:\.\d+)?)")
_FEWEST_RANKS = 6


def tidied(table: Table, context: Context) -> Table:
    _refuse_extra_cells(table, context)
    table = _with_counter_named(with_dicts_unpacked(_without_stray_cells(table, context)))
    table = _with_own_headings(table, context)
    if (columns := _as_text(table)) is not None:
        if side := side_table(columns):
            context.skip(
                f"{table.place()}, from column {side + 1} on", "statistics beside the runs"
            )
            blank = [n for n, row in enumerate(zip(*columns[:side], strict=True)) if not any(row)]
            table = _without_rows(_first_columns(table, side), blank)
            columns = _as_text(table) or []
        table = _without_summaries(table, columns, context)
    if len(table.lines) and not isinstance(table.columns[0], np.ndarray | pd.Categorical):
        table = _without_units(_without_summary_columns(table, context))
        _refuse_pairs_of_rows(table, context)
        for name, cells in zip(table.names, table.columns, strict=False):
            if cells[0] == cells[-1] == UNSAVED_FORMULA and not words.statistic_of(name):
                raise InputError(
                    f"{table.place(table.lines[0])}, column '{name}' is {UNSAVED_FORMULA}. Open "
                    "the workbook, and save it again."
                )
    return (
        with_lists_unpacked(_without_ranks(table, context), context) if len(table.lines) else table
    )


def _refuse_extra_cells(table: Table, context: Context) -> None:
    """If the cells that the header lacks are not the last, its names are over the wrong ones."""
    extra = tuple(name for name in table.names if name.startswith(UNNAMED))
    if extra and not {*extra} <= {*context.settings.column.get("ignore", ())}:
        raise DoubtError(
            f"{table.place(table.lines[0])} has {len(table.names)} cells under a header of "
            f"{len(table.names) - len(extra)}, as has every row. Name every column, or ignore "
            "the last if those are the unnamed ones.",
            [{"column": {"ignore": extra}}],
        )


def is_tidy(table: Table) -> bool:
    """A quick test for the tables that come in thousands: only their last rows could be means."""
    if table.tool or not table.is_plain:
        return bool(table.tool)
    last = table.columns[-1]
    if len(last) > _MOST_RUNS_SUMMED or (
        table.header and words.role_of(table.header[0][0]) == "budget"
    ):
        return True
    values = last.tolist() if isinstance(last, np.ndarray) else values_of(list(last))
    return not (starts_with_mean(values, len(table.columns) == 1))


def _as_text(table: Table) -> Columns | None:
    """The cells as typed; None for a long table in which no label could be a summary's."""
    arrays = [own for own in table.columns if isinstance(own, np.ndarray | pd.Categorical)]
    if arrays and len(table.lines) > _MOST_RUNS_SUMMED:
        for name, cells in zip_longest(table.names, table.columns, fillvalue=""):
            labels = cells.categories.tolist() if isinstance(cells, pd.Categorical) else ()
            names = [text for text in (*labels, text_of(cells[-1])) if text[:1] > "9"]
            is_counted = words.role_of(name) == "run" and is_number(text_of(cells[0]))
            if any(is_counted or words.statistic_of(text) for text in names[:_MOST_RUNS_SUMMED]):
                break
        else:
            return None
    return [
        list(map(text_of, own.tolist())) if hasattr(own, "tolist") else own for own in table.columns
    ]


def _without_rows(table: Table, rows: Sequence[int]) -> Table:
    if not rows:
        return table
    kept = np.delete(np.arange(len(table.lines)), rows)
    columns = [
        own[kept]
        if isinstance(own, np.ndarray | pd.Categorical)
        else [own[n] for n in kept.tolist()]
        for own in table.columns
    ]
    return replace(table, columns=columns, lines=np.asarray(table.lines)[kept])


def _first_columns(table: Table, count: int) -> Table:
    return replace(
        table, header=table.header and table.header[:count], columns=table.columns[:count]
    )


def _with_counter_named(table: Table) -> Table:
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


def _with_own_headings(table: Table, context: Context) -> Table:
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
    ]:
        table = replace(
            table,
            header=tuple(
                ("value" * numeric[n],) if n in repeats else h for n, h in enumerate(table.header)
            ),
        )
    return _with_repeats_told_apart(table, context)


def _with_repeats_told_apart(table: Table, context: Context) -> Table:
    """A heading that recurs, as in `DE,std,PSO,std`, belongs to the name before it."""
    assert table.header
    names = table.names
    counts = Counter(name for name in names if name)
    lasts = [heading[-1] for heading in table.header]
    header: list[tuple[str, ...]] = []
    columns: list[Cells] = []
    owner = ""
    has_spreads = any(n > 1 and words.statistic_of(name) == "std" for name, n in counts.items())
    measures = {name for name, n in counts.items() if n > 1 and is_metric(name)}
    if any(is_metric(name) and name not in measures for name in names):
        measures = set()
    for heading, name, cells in zip(table.header, names, table.columns, strict=True):
        kind, first = words.statistic_of(name), lasts.index(heading[-1])
        is_label = words.is_heading(heading[-1]) or not is_number(text_of(cells[0]))
        if (
            counts[name] > 1
            and not (kind or is_label)
            and len(set(cells)) > 1
            and heading in header
            and list(cells) == list(columns[header.index(heading)])
            and name not in measures
        ):
            continue  # One column was written twice.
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


def _without_summaries(table: Table, columns: Columns, context: Context) -> Table:
    lines = table.lines
    summaries = Summaries(table.names, columns, lambda n: table.place(lines[n]), context)
    found = summaries.labelled()
    if len(columns) > 1 and not any(own[0] for own in columns[1:]):
        # A list may close with a line such as `Time: 12.5`.
        found |= {
            n: columns[0][n]
            for n, cell in enumerate(columns[1])
            if cell and is_effort(columns[0][n])
        }
    found |= _rank_rows(table, columns, found, context)
    if not found and len(lines) <= _MOST_RUNS_SUMMED and not words.held_by(table.sheet):
        gaps = [n for n, (a, b) in enumerate(pairwise(lines), 1) if b > a + 1]
        found = summaries.unlabelled(gaps)
    for row, label in sorted(found.items()):
        context.skip(table.place(lines[row]), f"a summary ({label}), not a run")
    table = _without_rows(table, sorted(found))
    if found and table.header is None and len(table.lines):
        table.columns = [own for own in table.columns if any(map(text_of, own))]
    return table


def _rank_rows(
    table: Table, columns: Columns, known: dict[int, str], context: Context
) -> dict[int, str]:
    """Mean ranks under a table of single values, whatever they are called."""
    names, count = columns[0], len(columns) - 1
    if count < 3 or not table.header or is_number(names[-1]) or len(set(names)) < len(names):
        return {}
    values = np.array([values_of(own) for own in columns[1:]]).T
    in_range = (values.min(axis=1) >= 1) & (values.max(axis=1) <= count)
    totals = np.where(in_range[:, None], values, 0).sum(axis=1)
    are_ranks = np.isclose(totals, count * (count + 1) / 2, rtol=0, atol=0.011 * count)
    footer = np.logical_and.accumulate(are_ranks[::-1])[::-1]
    if in_range[~footer].any() or footer.all() or not footer.any():
        return {}
    found, settings = {}, context.settings
    for row in np.flatnonzero(footer).tolist():
        name = names[row]
        if row in known or "friedman" in name.casefold() or "rank" in name.casefold():
            found[row] = name
        elif settings.rows != "problems" and not any(
            name in own for own in settings.exclude.values()
        ):
            raise DoubtError(
                f"{table.place(table.lines[row])}: the numbers of '{name}' look like ranks.",
                [{"exclude": {table.names[0] or "1": (name,)}}, {"rows": "problems"}],
            )
    # A row such as Mean counts as a summary only at the end of a table, and now it is there.
    for row in reversed(range(int(footer.argmax()))):
        if not words.statistic_of(names[row]):
            break
        found[row] = names[row]
    return found


def _without_units(table: Table) -> Table:
    """Under a result's name, `1.5s` or `cost: 1.5` is 1.5 if every value has those same words."""
    columns = list(table.columns)
    for n, name in enumerate(table.names):
        if _DURATION.fullmatch(text_of(columns[n][0])) and is_effort(name):
            columns[n] = _in_seconds(list(map(text_of, columns[n])))
        first = _PHRASE.fullmatch(text_of(columns[n][0]))
        if first and first[0] != first[2] and mentions_metric(name):
            # Neither a name such as `Function 3`, nor a bound such as `< 1.5`.
            is_result = not re.search("[-<>≤≥]", first[1]) and (
                not first[1] or "." in first[2] or bool(re.search("[:=]", first[1]))
            )
            cells = {cell: _PHRASE.fullmatch(cell) for cell in map(text_of, columns[n])}
            others = [
                cell
                for cell, own in cells.items()
                if not own or own.group(1, 3) != first.group(1, 3)
            ]
            if all(is_failure(cell) or not cell for cell in others) and is_result:
                columns[n] = [own[2] if (own := cells[c]) else c for c in map(text_of, columns[n])]
    return replace(table, columns=columns)


def _in_seconds(cells: list[str]) -> list[str]:
    """Durations as Python prints them. Times of day have two digits, or start later than 0:59."""
    found = {cell: own for cell in cells if (own := _DURATION.fullmatch(cell))}
    if not any(cell.startswith(("0:", "0 days")) for cell in found):
        return cells
    units = (86_400, 3_600, 60, 1)
    seconds = {
        c: sum(Decimal(part) * unit for part, unit in zip(own.groups("0"), units, strict=True))
        for c, own in found.items()
    }
    return [str(seconds.get(cell, cell)) for cell in cells]


def _without_stray_cells(table: Table, context: Context) -> Table:
    """Beyond the header and a blank column, a few cells are someone's side calculation."""
    count = max((n for n, name in enumerate(table.names, 1) if name), default=0)
    if not 0 < count < len(table.columns) - 1 or any(map(text_of, table.columns[count])):
        return table
    filled = [sum(map(bool, map(text_of, cells))) for cells in table.columns[count:]]
    if not any(filled) or 2 * max(filled) > len(table.lines):
        return table
    context.skip(f"{table.place()}, from column {count + 2} on", "a few cells beside the table")
    return _first_columns(table, count)


def _without_summary_columns(table: Table, context: Context) -> Table:
    columns: Columns = table.columns  # type: ignore[assignment]
    first = next((n for n, cells in enumerate(columns) if is_number(cells[0])), 0)
    first += bool(len(table.lines) > 2 and counts_up(columns[first]))
    if table.header or len(columns) - first < 6:
        return table
    found = closing_statistics(list(zip(*columns[first:], strict=True)))
    if not found or (not found[1] and context.settings.across):
        return table
    place = f"{table.place()}, from column {first + found[0] + 1} on"
    if not found[1]:
        message = f"{place}: these look like statistics of the columns before. If so, remove them."
        raise DoubtError(message, [{"across": "runs"}])
    context.skip(place, "statistics beside the runs")
    return _first_columns(table, first + found[0])


def _refuse_pairs_of_rows(table: Table, context: Context) -> None:
    """Each name over one unnamed row: papers print the deviation so, and merged cells runs."""
    names, *rest = table.columns
    if (
        context.settings.rows
        or len(names) < 4
        or len(names) % 2
        or any(names[1::2])
        or not all(names[::2])
    ):
        return
    for name, cells in zip_longest(table.names[1:], rest):
        below = set(cells[1::2]) - {""}
        is_label = words.role_of(name or "") in ("run", "fold", "budget", "dimension", "objectives")
        if below and (is_label or not all(map(is_number, below))):
            return
    raise DoubtError(
        f"{table.place(table.lines[1])} could hold second runs or standard deviations. If they "
        "are deviations, add a column that says Mean and Std.",
        [{"rows": "runs"}],
    )


def _without_ranks(table: Table, context: Context) -> Table:
    """In `46.55 (2)` the bracket holds a rank, if it follows the order of the values in its row."""
    found = {}
    for position, cells in enumerate(table.columns):
        if isinstance(cells, np.ndarray) or not any("(" in cell for cell in cells[:3]):
            continue
        own = {row: _BRACKETED.fullmatch(cell) for row, cell in enumerate(cells) if "(" in cell}
        if all(own.values()):
            found[position] = {row: match for row, match in own.items() if match}
    rows: dict[int, list[tuple[float, float]]] = {}
    for matches in found.values():
        for row, match in matches.items():
            value, _, rank = read_cell(match[0], table.marks)
            rows.setdefault(row, []).append((value, rank))
    pairs = [pair for own in rows.values() for pair in own if not np.isnan(pair[0])]
    orders = {
        (a < b) == (rank_a < rank_b) and rank_a != rank_b
        for own in rows.values()
        for (a, rank_a), (b, rank_b) in combinations(own[:50], 2)
        if a != b
    }
    are_ranks = len(orders) == 1 and all(rank <= len(found) for _, rank in pairs)
    if are_ranks and len(pairs) >= _FEWEST_RANKS and len({rank for _, rank in pairs}) > 1:
        context.skip(f"{table.place()}, the numbers in brackets", "ranks, not standard deviations")
        columns = list(table.columns)
        for n, matches in found.items():
            columns[n] = [matches[r][1] if r in matches else c for r, c in enumerate(columns[n])]
        return replace(table, columns=columns)
    for matches in found.values():
        for row, match in matches.items():
            if match[2].isdecimal() and read_cell(match[1], table.marks)[0] % 1 > 0:
                raise InputError(
                    f"{table.place(table.lines[row])}: in '{match[0]}' the bracket could hold a "
                    "rank or a standard deviation. Remove ranks, and write deviations with ±."
                )
    return table
