"""What papers print beside their values: ranks under the table, ranks and gaps in brackets."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.guess.tidy.closing_statistics import (
    Columns,
    values_of,
)
from ecreport.readers.numbers import is_number, read_cell, text_of
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words

_BRACKETED = re.compile(r"([^(±]*\d%?)\s*\(([1-9]\d?(?:[.,][05])?)\)[^\d]*")
_PERCENT = re.compile(r"([\d.,]+)\s*\(([-+−]?[\d.,]+) ?%\)")
_TWO_NAMES = re.compile(r"(.*?)(\w+) ?\(([\w .]+)\)")
_TWO_RESULTS = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_SECOND_RESULTS = words.listed("centres") | words.listed("extremes")
_FEWEST_RANKS, _FEWEST_PERCENT, _MOST_CELLS, _ROUNDING = 6, 10, 500, 1e-3


def rank_rows(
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


def without_ranks(table: Table, context: Context) -> Table:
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


def with_brackets_apart(table: Table) -> Table:
    """Under `GA best (avg)`, the cell `7542 (7723.2)` holds two results and no deviation."""
    header, columns = [], []
    for heading, cells in zip(table.header or (), table.columns, strict=False):
        named = _TWO_NAMES.fullmatch(heading[-1])
        # `Time (min)` has a unit in its brackets.
        is_pair = named and named[3] != "min" and _are_two_statistics(named[2], named[3])
        pairs = [_TWO_RESULTS.fullmatch(text_of(cell)) for cell in (cells if is_pair else ())]
        if not (named and pairs and all(pairs)):
            header.append(heading)
            columns.append(cells)
            continue
        names = named[1] + named[2], named[1] + named[3]
        header += [(*heading[:-1], name) for name in names]
        columns += [[own[n] for own in pairs if own] for n in (1, 2)]
    is_changed = len(columns) > len(table.columns)
    return replace(table, header=tuple(header), columns=columns) if is_changed else table


def _are_two_statistics(one: str, other: str) -> bool:
    return {words.key_of(one), words.key_of(other)} <= _SECOND_RESULTS


def _are_gaps(values: np.ndarray, percents: np.ndarray, places: np.ndarray) -> bool:
    """Whether most cells lead back to the same optimum as a neighbour in their row or column."""
    values, percents, places = values[:_MOST_CELLS], percents[:_MOST_CELLS], places[:_MOST_CELLS]
    rows, columns = (np.abs(own[:, None] - own) for own in places.T)
    are_rivals = ((rows == 0) | ((columns == 0) & (rows == 1))) & (percents[:, None] != percents)
    optima = [values / (1 + sign * percents / 100) for sign in (1, -1)]
    shared = [are_rivals & (np.abs(own[:, None] / own - 1) < _ROUNDING) for own in optima]
    return any(2 * own.any(axis=1).sum() > are_rivals.any(axis=1).sum() for own in shared)


def with_deviations_in_percent(table: Table, context: Context) -> Table:
    """In `78.8 (1.2%)` the bracket holds a deviation, unless it is the gap to a shared optimum."""
    found = {
        (row, position): match
        for position, cells in enumerate(table.columns)
        if not isinstance(cells, np.ndarray) and any("%)" in text_of(cell) for cell in cells[:3])
        for row, cell in enumerate(cells)
        if (match := _PERCENT.fullmatch(text_of(cell)))
    }
    if not found:
        return table
    pairs = [[read_cell(own[n], table.marks)[0] for n in (1, 2)] for own in found.values()]
    values, percents = np.array(pairs).T
    is_plain = all(own[2][0].isdigit() for own in found.values()) and (percents % 1).any()
    are_shares = ((values > _FEWEST_PERCENT) & (values <= 100) & (2 * percents < values)).all()
    if not (is_plain and are_shares) or _are_gaps(values, percents, np.array(list(found))):
        context.skip(f"{table.place()}, the percentages in brackets", "not taken for deviations")
        return table
    columns = list(table.columns)
    for n in {position for _, position in found}:
        columns[n] = [
            " ± ".join(found[row, n].groups()) if (row, n) in found else cell
            for row, cell in enumerate(columns[n])
        ]
    return replace(table, columns=columns)
