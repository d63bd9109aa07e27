"""The links between a main table and its problems, and the data behind choosing an algorithm."""

from collections import defaultdict
from typing import NamedTuple

from ecreport.model.document import Document
from ecreport.model.screen import AllPairs, ProblemRow, TableLinks
from ecreport.model.table import Table


class Destination(NamedTuple):
    label: str
    id: str


class ProblemLinks(NamedTuple):
    """What stands with a problem's own table of statistics."""

    row: ProblemRow
    links: list[Destination]
    """To its row of the main table, and to its figures."""
    pairs: AllPairs | None
    """None if it has no table of pairs."""


class Links:
    def __init__(self, document: Document) -> None:
        self._tables = {table.key: table for table in document.tables}
        self._links = document.table_links
        self._sections = {each.key for top in document.sections for each in top.subsections}
        self._problems = {
            row.statistics_key: ProblemLinks(
                row,
                [
                    Destination(f"Its row in Table {self._tables[key].number}", row_id(row)),
                    *(Destination(*figure) for figure in row.figures),
                ],
                links.pairs if row.numbers else None,
            )
            for key, links in self._links.items()
            for row in links.problems
        }

    def problem(self, table: Table) -> ProblemLinks | None:
        """The problem whose statistics this table holds."""
        return self._problems.get(table.key)

    def rows(self, table: Table) -> dict[int, tuple[str, str]]:
        """By the index of a problem's first row: its id, and where its label leads, if anywhere."""
        links = self._links.get(table.key)
        if links is None:
            return {}
        return {
            row.rows[0]: (row_id(row), "" if links.algorithms_are_rows else self._first(row))
            for row in links.problems
        }

    def offers_choice(self, table: Table) -> bool:
        return table.key in self._links and self._links[table.key].pairs is not None

    def data(self, table: Table) -> dict[str, object] | None:
        """What the script needs of a main table, ready for JSON."""
        links = self._links.get(table.key)
        if links is None:
            return None
        problems = [
            {
                "key": row.key,
                "name": row.name,
                "where": row.where,
                "rows": [row.rows.start, row.rows.stop],
                "marked": row.marked_row,
                "links": self._destinations(row),
            }
            for row in links.problems
        ]
        return {"problems": problems, "upright": links.algorithms_are_rows, "pairs": _pairs(links)}

    def _first(self, row: ProblemRow) -> str:
        return next((each.id for each in self._destinations(row)), "")

    def _destinations(self, row: ProblemRow) -> list[Destination]:
        figures = [Destination(*figure) for figure in row.figures]
        if row.statistics_key not in self._tables:
            return figures
        label = "Statistics and pairs" if row.numbers else "Statistics"
        target = row.key if row.key in self._sections else f"table-{row.statistics_key}"
        return [Destination(label, target), *figures]


def row_id(row: ProblemRow) -> str:
    return f"row-{row.key}"


def _pairs(links: TableLinks) -> dict[str, object] | None:
    """The results of all pairs, ready for JSON.

    Each text is listed once. A problem's pairs give its place in that list, row by row.
    """
    if links.pairs is None:
        return None
    places: defaultdict[str, int] = defaultdict(lambda: len(places), {"": 0})
    marks = [[places[mark] for own in row.marks for mark in own] for row in links.problems]
    numbers = [[pair for own in row.numbers for pair in own] for row in links.problems]
    return {
        "algorithms": links.pairs.algorithms,
        "countsLabel": links.pairs.counts_label,
        "counts": links.pairs.counts,
        "meanings": links.pairs.meanings,
        "note": links.pairs.table_note,
        "marks": marks,
        "effects": [[places[pair.effect] if pair else 0 for pair in own] for own in numbers],
        "tests": [[places[pair.test] if pair else 0 for pair in own] for own in numbers],
        "texts": list(places),
    }
