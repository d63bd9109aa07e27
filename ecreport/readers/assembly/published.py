"""Results known only as a mean, a standard deviation and a number of runs."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.assembly.runs import Runs
from ecreport.readers.labels import count_of, names_in, where
from ecreport.readers.numbers import State, read_cell
from ecreport.readers.reading import Reading, quoted
from ecreport.readers.table import Table
from ecreport.readers.vocabulary import statistic_of

_BRACKETED = re.compile(r"([^(±]*\d%?)\s*\(([1-9]\d?(?:[.,][05])?)\)[^\d]*")
_FEWEST_RANKS = 6


def without_ranks(table: Table, reading: Reading) -> Table:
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
        reading.skip(f"{table.place()}, the numbers in brackets", "ranks, not standard deviations")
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


def with_statistics(records: Runs, reading: Reading) -> Runs:
    """Put each sample's statistics on the row of its mean. `n` is 0 where it is not known yet."""
    if "statistic" in records.names:
        records = _pivoted(records, reading)
    if "std" in records.numbers:
        n = records.numbers.get("n", np.full(len(records), np.nan))
        records.numbers["n"] = np.where(np.isnan(n), reading.settings.published_runs or 0, n)
    else:
        records.numbers.pop("n", None)
    return records


def _pivoted(records: Runs, reading: Reading) -> Runs:
    statistics = records.names.pop("statistic")
    samples = records.alike_in_labels()
    for kind in ("std", "n"):
        rows = where(statistics, lambda name, kind=kind: statistic_of(name) == kind)  # type: ignore[misc]
        if rows.any():
            found = np.full(count_of(samples), np.nan)
            found[samples[rows]] = records.numbers["value"][rows]
            records.numbers[kind] = found[samples]
    if others := [name for name in names_in(statistics) if statistic_of(name) in ("other", None)]:
        place = reading.tables[records.numbers["table"][0]].place()
        reading.skip(
            f"{place}, {quoted(others)}", "a published result needs only its mean, deviation and n"
        )
    return records.only(where(statistics, lambda name: statistic_of(name) == "mean"))


def _refuse_mixed_percentages(runs: Runs, reading: Reading) -> None:
    """Beside 95% in another column or file, a bare 93 may have lost its sign."""
    states, metrics = runs.numbers["state"], runs.names["metric"].codes
    if (percent := states == State.PERCENT).any():
        bare = (states == State.NUMBER) & (np.abs(runs.numbers["value"]) > 1)
        if (faulty := bare & np.isin(metrics, metrics[percent])).any():
            row = int(faulty.argmax())
            raise InputError(
                f"{runs.place(row, reading)}: {runs.numbers['value'][row]:g} of "
                f"{runs.names['algorithm'][row]} has no % sign, and others have. Write them alike."
            )


def settled(runs: Runs, reading: Reading) -> Runs:
    """Means without n are a table of single values, unless runs are to be compared with them."""
    _refuse_mixed_percentages(runs, reading)
    if "n" not in runs.numbers:
        return runs
    unknown = runs.is_published & np.isnan(runs.numbers["value"])
    for row in np.flatnonzero(unknown).tolist():
        reason = f"no published mean of {runs.names['algorithm'][row]}"
        reading.skip(runs.place(row, reading), reason, public=True)
    runs = runs.only(~unknown)
    if not len(runs):
        raise InputError("The input holds no values: every published mean is missing.")
    n, std = runs.numbers["n"], runs.numbers["std"]
    if (n == 0).all():
        reading.skip(
            "the standard deviations",
            "the number of runs is not given, so the means are only ranked; "
            "--published-runs N tests them",
            public=True,
        )
        del runs.numbers["n"], runs.numbers["std"]
        return runs
    published = runs.is_published
    faults = {
        "does not say of how many runs. Add --published-runs N, or a column n": n == 0,
        "needs a whole number of runs, at least 2": (n < 2) | (n != np.floor(n)) | np.isinf(n),
        "needs a standard deviation of 0 or more beside it": ~(std >= 0) | np.isinf(std),
        "is infinite. Correct it, or leave the cell empty": ~np.isfinite(runs.numbers["value"]),
    }
    for cause, faulty in faults.items():
        if (faulty & published).any():
            row = int((faulty & published).argmax())
            place = runs.place(row, reading)
            raise InputError(f"{place}: the mean of {runs.names['algorithm'][row]} {cause}.")
    return runs
