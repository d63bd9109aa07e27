"""Rows such as Mean and Std, which stand among runs and are none."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.guess.tidy.closing_statistics import (
    Columns,
    closing_statistics,
    mean_of,
    slack_of,
    values_of,
)
from ecreport.readers.numbers import counts_up, is_failure, is_number
from ecreport.readers.table import Table
from ecreport.readers.words.metric_names import is_effort, is_metric
from ecreport.readers.words.vocabulary import (
    is_bookkeeping,
    is_problem,
    is_run,
    key_of,
    listed,
    numbered,
    role_of,
    statistic_of,
    words_of,
)

Statistic = Callable[[list[float]], float]

_MOST_AT_THE_END = 12


@dataclass(frozen=True)
class Summaries:
    """The search for such rows in one table. It stops where the evidence is weak."""

    names: Sequence[str]
    columns: Columns
    place: Callable[[int], str]
    context: Context

    def labelled(self) -> dict[int, str]:
        """The position and the label of each row that says what it is."""
        found: dict[int, str] = {}
        for position, cells in enumerate(self.columns):
            words = {
                cell for cell in set(cells) if cell[-1:] > "9" or cell[:1] > "9" or "/" in cell
            }
            if words := {word for word in words - self._excluded if statistic_of(word)}:
                found |= {row: cells[row] for row in self._with_words(position, words)}
        for position in range(len(self.columns) if len(self.columns) > 1 else 0):
            if self._numbers_runs(position):
                found |= self._out_of_number(self.columns[position], found)
        found |= self._block_means(found)
        found |= self._footer(found)
        found |= self._under_summary(found)
        return found | self._computed_footer(found)

    def _block_means(self, known: dict[int, str]) -> dict[int, str]:
        """The last row of every block, if it is the mean: unnamed, or named like `F1 average`."""
        names = self.columns[0]
        if known or is_number(names[0]) or not names[0] or [*names[1:2]] not in ([""], [names[0]]):
            return {}
        starts = [0]
        for row, name in enumerate(names):
            first = names[starts[-1]]
            if name not in ("", first) and not statistic_of(name.replace(first, "")):
                starts.append(row)
        found: dict[int, str] = {}
        for start, end in pairwise([*starts, len(names)]):
            rest = (row for row in range(start, end) if names[row] not in ("", names[start]))
            mean = next(rest, end - 1)
            if mean - start < 3 or not self._sums_up(
                start, mean, [mean_of], least=1 + (len(starts) < 3)
            ):
                return {}
            found |= {row: names[row] or "with no label" for row in range(mean, end)}
        # Small whole numbers are often the mean of a few others.
        is_named = any(names[row] not in ("", names[row - 1]) for row in found)
        means = values_of([cells[row] for cells in self.columns[1:] for row in found])
        return found if is_named or any(own % 1 > 0 for own in means) else {}

    def _under_summary(self, known: dict[int, str]) -> dict[int, str]:
        """Last rows without a name, where all others have one, go on with the summary above."""
        names, start = self.columns[0], max(known, default=0) + 1
        is_footer = len(names) - _MOST_AT_THE_END < start > 3 and not is_number(names[0])
        if not (is_footer and all(names[:start])) or any(names[start:]):
            return {}
        if any(any(cells[start:]) and not cells[start - 1] for cells in self.columns):
            return {}  # It has a label, such as the number of a run, that the summary lacks.
        return dict.fromkeys(range(start, len(names)), f"under {known[start - 1]}")

    def _computed_footer(self, known: dict[int, str]) -> dict[int, str]:
        """Under rows that each have a name of their own, their means or sums and what follows."""
        names = next((cells for cells in self.columns[:2] if not is_number(cells[0])), ())
        if len(set(names[:_MOST_AT_THE_END]) - {""}) < 3:
            return {}
        first = max(3, len(names) - _MOST_AT_THE_END)
        for start in range(first, min(known, default=len(names))):
            # Without a name, a row of the best values is no result either.
            kinds = (mean_of, sum) if names[start] else (mean_of, sum, min, max)
            if not self._sums_up(0, start, kinds, least=2 if names[start] else 1):
                continue
            if len({*names[:start]} - {""}) < start or names[start] in self._excluded:
                return {}
            for row in range(start + 1, len(names)) if names[start] else ():
                if row not in known and not self._sums_up(0, start, kinds, row):
                    return {}  # It may be the subtotal of a group, and rows of results follow.
            return {row: names[row] or "with no label" for row in range(start, len(names))}
        return {}

    def _footer(self, known: dict[int, str]) -> dict[int, str]:
        """Last rows with phrases such as `times best`, which leave many cells blank."""
        names, found = self.columns[0], {}
        for row in range(len(names) - 1, max(len(names) - _MOST_AT_THE_END, 2), -1):
            blanks = sum(not own[row] and bool(own[0]) for own in self.columns)
            if row not in known and not (" " in names[row] and 4 * blanks > len(self.columns) > 3):
                break
            found[row] = names[row]
        is_telling = any(
            statistic_of(word) for row in found.keys() - known for word in words_of(names[row])
        )
        return found | known if is_telling else {}

    def unlabelled(self, gaps: Iterable[int] = ()) -> dict[int, str]:
        """The last rows, if they are statistics of the others. `gaps` follow a blank line."""
        start, is_sure = closing_statistics(self.columns, gaps) or (0, False)
        if is_sure:
            return dict.fromkeys(range(start, len(self.columns[0])), "of the rows above")
        settings = self.context.settings
        if start and settings.rows is None and "row" not in settings.exclude:
            rows = tuple(str(n + 1) for n in range(start, len(self.columns[0])))
            raise DoubtError(
                f"{self.place(start)}: from here on, the rows look like statistics of those above.",
                [{"exclude": {"row": rows}}, {"rows": "runs"}],
            )
        return {}

    def _name(self, position: int) -> str:
        return self.names[position] if position < len(self.names) else ""

    def _doubt(self, row: int, cells: Sequence[str]) -> InputError:
        position = next(n for n, own in enumerate(self.columns) if own is cells)
        return DoubtError(
            f"{self.place(row)}: the row with '{cells[row][:60]}' could be a run or a summary. If "
            "it is a run, write it like the others.",
            [{"exclude": {self._name(position) or str(position + 1): (cells[row],)}}],
        )

    @property
    def _excluded(self) -> set[str]:
        return set(chain(*self.context.settings.exclude.values()))

    def _with_words(self, position: int, words: set[str]) -> list[int]:
        cells, role = self.columns[position], role_of(self._name(position))
        rows = [row for row, cell in enumerate(cells) if cell in words]
        others = set(cells) - words - {""}
        if len(rows) * 2 > len(cells) and all(is_effort(own) or is_metric(own) for own in others):
            return []  # A table of statistics, and perhaps of times, is a published one.
        if role is None and self._holds_notes(position):
            return self._with_notes(cells, rows, is_design=bool(others))
        is_series = len({(numbered(cell) or [cell])[0] for cell in others}) == 1 < len(others)
        if (
            is_series
            and position == 0
            and len(others) + len(rows) + 1 >= len(cells)
            and not is_problem(min(others))
        ):
            return rows  # Such as Part 1, Part 2 and Mean.
        if all(is_number(cell) or is_run(cell) for cell in others):
            return rows
        if role == "problem" and {statistic_of(word) for word in words} == {"mean"}:
            return rows  # The average of each group of problems.
        # "best" may be a level of a factor and "Mean" a baseline, so a name must be out of place.
        gaps = [row for row in rows if any(not own[row] and own[0] for own in self.columns)]
        # A name that labels complete rows too is a real one, and its gaps are failed runs.
        real = {cells[row] for row in {*rows} - {*gaps}}
        gaps = [row for row in gaps if cells[row] not in real and 2 * len(gaps) <= len(cells)]
        has_one_row_each = 2 * len(others) > len(cells) - len(rows)
        if len(gaps) == len(rows) or (role in ("algorithm", "metric") and has_one_row_each):
            return gaps
        may_be_problem = rows == [len(cells) - 1] and key_of(cells[-1]) in listed("also_problems")
        kinds = (sum, min, max, np.median, np.ptp)
        if may_be_problem and has_one_row_each and not self._sums_up(0, rows[0], kinds):
            return gaps
        at_the_end = rows[0] >= len(cells) - _MOST_AT_THE_END and rows[-1] == len(cells) - 1
        once_each = max(Counter(cells[row] for row in rows).values()) == 1
        at_the_top = rows[0] == 0 and position == 0 and has_one_row_each and len(others) > 2
        return rows if (at_the_end or at_the_top) and once_each else gaps

    def _holds_notes(self, position: int) -> bool:
        """Labels stand before the results, and notes behind them."""
        firsts = [is_number(cells[0]) for cells in self.columns]
        is_last = not any(firsts[position:]) or not is_number(self.columns[-1][-1])
        is_numbered = "run" in map(role_of, self.names[:position])
        is_note = is_last or is_numbered or is_bookkeeping(self._name(position))
        return is_note and any(firsts[:position]) and not firsts[position]

    def _with_notes(self, cells: Sequence[str], rows: list[int], is_design: bool) -> list[int]:
        """A note such as `best` points at a run, unless its row is unlike those of the runs."""
        counters = [own for n, own in enumerate(self.columns) if self._numbers_runs(n)]
        if counters:
            found = [row for row in rows if not _is_run_label(counters[0][row])]
        else:
            closes = rows[0] == len(cells) - len(rows)
            found = rows if closes and any(statistic_of(cells[n]) == "mean" for n in rows) else []
            if closes and not found and not is_design:
                raise self._doubt(rows[0], cells)
        for row in () if is_design else sorted({*rows} - {*found}):
            if statistic_of(cells[row]) in ("mean", "std"):
                raise self._doubt(row, cells)
        return found

    def _numbers_runs(self, position: int) -> bool:
        cells, name = self.columns[position], self._name(position)
        if role_of(name) in ("run", "fold"):
            return all(map(_is_run_label, cells[:2]))
        is_first = position == 0 and (not name or is_bookkeeping(name)) and len(cells) > 3
        return is_first and (counts_up(cells[:3]) or all(map(is_run, cells[:3])))

    def _out_of_number(self, cells: Sequence[str], known: dict[int, str]) -> dict[int, str]:
        """Labels that break the numbering of the runs, in whatever language."""
        strays = {
            cell
            for cell in set(cells) - self._excluded - {""}
            if cell.endswith("%")
            or not (cell[0].isdigit() or is_number(cell) or is_run(cell) or is_failure(cell))
        }
        found: dict[int, str] = {}
        start = 0
        for row, cell in enumerate(cells if strays or known else ()):
            if cell == cells[0]:
                start = row
            follows = (row - 1 in found or row - 1 in known) and self._has_no_new_name(row, cells)
            if row in known or not (cell in strays or (follows and not cell)):
                continue
            if not (
                follows
                or statistic_of(cell)
                or is_effort(cell)
                or self._sums_up(start, row, [mean_of, sum])
            ):
                raise self._doubt(row, cells)
            found[row] = cell or "with no label"
        return found

    def _has_no_new_name(self, row: int, labels: Sequence[str]) -> bool:
        others = (
            cells for cells in self.columns if cells is not labels and not is_number(cells[0])
        )
        return all(cells[row] in ("", cells[row - 1]) for cells in others)

    def _sums_up(
        self, start: int, end: int, kinds: Sequence[Statistic], row: int = 0, least: int = 1
    ) -> bool:
        """Whether `row`, or else `end`, sums up the rows from `start`, in `least` columns."""
        found = 0
        for cells in reversed(self.columns):
            if not is_number(cells[start]) or not is_number(cells[row or end]):
                continue
            *runs, last = values = values_of([*cells[start:end], cells[row or end]])
            if math.isfinite(sum(values)) and len(set(values)) > 1:
                slack = min(slack_of(last), (max(runs) - min(runs)) / 200)
                if all(abs(kind(runs) - last) > slack for kind in kinds):
                    return False
                found += 1
        return found >= least


def _is_run_label(cell: str) -> bool:
    return cell.removesuffix(".0").isdecimal() or is_run(cell)


def side_table(columns: Columns) -> int | None:
    """The first column of a small table of statistics that stands to the right of the runs."""
    for position in range(2, len(columns) - 1):
        cells = columns[position]
        if cells[-1] and any(columns[position - 1]):
            continue
        rows = [row for row, cell in enumerate(cells) if cell]
        words = [cells[row] for row in rows]
        if not any(statistic_of(word) == "mean" for word in set(words)):
            continue
        right = {n for own in columns[position + 1 :] for n, c in enumerate(own) if is_number(c)}
        has_runs = any(
            len(set(own)) > 2 and all(is_number(own[row]) for row in rows) and not counts_up(own)
            for own in columns[:position]
        )
        is_short = 2 * len(rows) <= len(cells) or len(set(words)) == len(words)
        if right and right <= set(rows) and has_runs and is_short:
            return position
    return None


def without_default_headers(tables: list[Table], context: Context) -> list[Table]:
    """pandas heads a list with `0`. Only the lists together show that it is no run."""
    lists = [t for t in tables if t.header is None and len(t.columns) == 1 and len(t.lines) > 2]
    lists = [table for table in lists if table.unit != "record" and not table.tool]
    counted = [t for t in lists if t.columns[0][0] == str(len(t.lines) - 1)]
    is_open = not (context.settings.rows or "row" in context.settings.exclude)
    if is_open and len(counted) == len(lists) > 1:
        raise DoubtError(
            f"{lists[0].place(lists[0].lines[0])}: this could be a run, or the number of the runs.",
            [{"exclude": {"row": ("1",)}}, {"rows": "runs"}],
        )
    headed = [t for t in lists if t.columns[0][0] == "0" and "0" not in t.columns[0][1:]]
    if not headed or context.settings.rows == "steps" or "row" in context.settings.exclude:
        return tables
    # pandas writes a run of zero as 0.0, like the other floats.
    floats = not any(str(cell).isdecimal() for t in headed for cell in t.columns[0][1:])
    if floats and len(headed) == len(lists) > 1:
        for table in headed:
            context.skip(table.place(table.lines[0]), "the header 0 that pandas writes, not a run")
        rest = {t: replace(t, columns=[t.columns[0][1:]], lines=t.lines[1:]) for t in headed}
        return [rest.get(table, table) for table in tables]
    later = sum("0" in table.columns[0][1:] for table in lists)
    if len(headed) <= later + (len(lists) > 1) or context.settings.rows == "runs":
        return tables
    raise DoubtError(
        f"{headed[0].place(headed[0].lines[0])}: 0 could be a run, or pandas' header.",
        [{"exclude": {"row": ("1",)}}] * (len(headed) == len(lists)) + [{"rows": "runs"}],
    )
