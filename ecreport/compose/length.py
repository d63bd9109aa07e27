"""Keeps the tables of a very large study to a length that can be read."""

from collections.abc import Sequence
from dataclasses import replace

from ecreport.compose.context import Context
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.table import Row, Table, bands
from ecreport.model.text import Text

_FEWEST_PROBLEMS = 30
# Samples, each an algorithm on a problem, over all metrics and groups.
_MOST_DRAWN = 3_600
_MOST_LISTED = 50_000
# Cells in print: of one table before it counts as long, and of all long tables before they are cut.
_LONG_TABLE = 2_500
_MOST_PRINTED = 8_000
_IN_FULL = {"html": "report.html", "xlsx": "tables.xlsx", "latex": "latex/tables/"}


def drawn_problems(context: Context, problems: Sequence[str]) -> Sequence[str]:
    """Those of one scope's problems that have a panel in its figures."""
    return _first_problems(context, problems, _MOST_DRAWN)


def listed_problems(context: Context, problems: Sequence[str]) -> Sequence[str]:
    """Those of one scope's problems that have a row in its tables, and named values."""
    return _first_problems(context, problems, _MOST_LISTED)


def _first_problems(context: Context, problems: Sequence[str], most: int) -> Sequence[str]:
    """All of them, or the first of each class if the study has more than `most` samples."""
    scopes = context.own_scopes
    algorithms = max(10, *(len(scope.algorithms) for scope in scopes))
    if algorithms * sum(len(scope.problems) for scope in scopes) <= most:
        return problems
    if context.settings.each_problem:
        return problems
    classes: dict[Text, list[str]] = {}
    for problem, label in context.in_bands(problems):
        classes.setdefault(label, []).append(problem)
    counts = _shared(list(map(len, classes.values())), most // (algorithms * len(scopes)))
    kept = {name for own, n in zip(classes.values(), counts, strict=True) for name in own[:n]}
    return [problem for problem in problems if problem in kept]


def _shared(sizes: list[int], room: int) -> list[int]:
    """How many to keep of each class: as evenly as their sizes allow, and a round number in all."""
    left, counts = max(room - room % _FEWEST_PROBLEMS, _FEWEST_PROBLEMS), [0] * len(sizes)
    for place, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        counts[index] = min(sizes[index], -(-left // (len(sizes) - place)))
        left -= counts[index]
    return counts


def _first_of(shown: int, total: int, things: str, by_class: bool) -> str:
    """`The first 30 of the 200 problems`, to begin a sentence."""
    if by_class:
        return f"The first {things} of each class, {shown:,} of {total:,} in all,"
    return f"The first {shown:,} of the {total:,} {things}"


def _left_out(shown: Sequence[str], problems: Sequence[str], predicate: str) -> Text:
    if len(shown) == len(problems):
        return ()
    by_class = list(shown) != list(problems[: len(shown)])
    return say(f"{_first_of(len(shown), len(problems), 'problems', by_class)} {predicate}")


def not_drawn(drawn: Sequence[str], problems: Sequence[str]) -> Text:
    """A sentence for a figure's caption, if some problems are left out."""
    rest = "`--panels` or `--each-problem` draws others, and `data/` has them all"
    return _left_out(drawn, problems, f"are drawn; {rest}.")


def not_listed(listed: Sequence[str], problems: Sequence[str]) -> Text:
    """A sentence for a table's caption, if some problems are left out."""
    return _left_out(listed, problems, "are listed; totals and `data/` cover them all.")


def abridgements(context: Context, tables: Sequence[Table]) -> dict[str, Table]:
    """What print has in place of each long table, by its key, if they would fill too many pages."""
    long = [table for table in tables if _cells(table) > _LONG_TABLE]
    if context.settings.each_problem or sum(map(_cells, long)) <= _MOST_PRINTED:
        return {}
    return {table.key: _abridged(context, table, _MOST_DRAWN / len(long)) for table in long}


def _cells(table: Table) -> int:
    return len(table.rows) * len(table.columns)


def _abridged(context: Context, table: Table, most_cells: float) -> Table:
    classes = [_entries(rows) for _, rows in bands(table.rows)]
    total = sum(map(len, classes))
    counts = _shared(list(map(len, classes)), int(total * most_cells / _cells(table)))
    if sum(counts) == total:
        return table
    kept = (entry for own, count in zip(classes, counts, strict=True) for entry in own[:count])
    has_problems = table.stubs[: len(context.problem_stubs)] == context.problem_stubs
    first = _first_of(sum(counts), total, "problems" if has_problems else "rows", len(classes) > 1)
    where = [f"`{file}`" for name, file in _IN_FULL.items() if name in context.settings.format]
    rest = say(
        f"{first} are printed{', and the totals cover them all' * bool(table.footer)}. "
        f"The rest is in {' and in '.join([*where[:1], '`data/`'])}."
    )
    rows = tuple(row for entry in kept for row in entry)
    return replace(table, rows=rows, caption=sentences(table.caption, rest))


def _entries(rows: list[Row]) -> list[list[Row]]:
    """Each row with those that continue it."""
    entries: list[list[Row]] = []
    for row in rows:
        if not (row.continues and entries):
            entries.append([])
        entries[-1].append(row)
    return entries
