"""A table without what people add for readers: summaries, side calculations and ranks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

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
from ecreport.readers.guess.tidy.headings import with_counter_named, with_own_headings
from ecreport.readers.guess.tidy.lists import with_dicts_unpacked, with_lists_unpacked
from ecreport.readers.guess.tidy.printed_marks import (
    rank_rows,
    with_brackets_apart,
    with_deviations_in_percent,
    without_ranks,
)
from ecreport.readers.guess.tidy.summary_rows import Summaries, side_table
from ecreport.readers.numbers import UNSAVED_FORMULA, counts_up, is_number, text_of
from ecreport.readers.table import UNNAMED, Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort

_MOST_RUNS_SUMMED, _MOST_UNNAMED_COLUMNS = 2_000, 50_000


def tidied(table: Table, context: Context) -> Table:
    _refuse_extra_cells(table, context)
    is_stated = context.settings.across or context.settings.rows or context.settings.column
    if len(table.columns) > _MOST_UNNAMED_COLUMNS and not (table.header or is_stated):
        raise InputError(
            f"{table.place()} has {len(table.columns):,} columns without names. Say what they are, "
            f"with --across steps or --across runs{table.or_omit}."
        )
    table = with_counter_named(with_dicts_unpacked(_without_stray_cells(table, context)))
    table = with_own_headings(table, context)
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
        table = _without_summary_columns(table, context)
        _refuse_pairs_of_rows(table, context)
        for name, cells in zip(table.names, table.columns, strict=False):
            if cells[0] == cells[-1] == UNSAVED_FORMULA and not words.statistic_of(name):
                raise InputError(
                    f"{table.place(table.lines[0])}, column '{name}' is {UNSAVED_FORMULA}. Open "
                    "the workbook, and save it again."
                )
    if not len(table.lines):
        return table
    table = with_deviations_in_percent(without_ranks(with_brackets_apart(table), context), context)
    return with_lists_unpacked(table, context)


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
    found |= rank_rows(table, columns, found, context)
    if not found and len(lines) <= _MOST_RUNS_SUMMED and not words.held_by(table.sheet):
        gaps = [n for n, (a, b) in enumerate(pairwise(lines), 1) if b > a + 1]
        found = summaries.unlabelled(gaps)
    for row, label in sorted(found.items()):
        context.skip(table.place(lines[row]), f"a summary ({label}), not a run")
    table = _without_rows(table, sorted(found))
    if found and table.header is None and len(table.lines):
        table.columns = [own for own in table.columns if any(map(text_of, own))]
    return table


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
