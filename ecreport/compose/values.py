"""Every number of the report under a name, for a paper's prose."""

from collections.abc import Iterable, Iterator

from ecreport.compose.context import Context
from ecreport.compose.topics import topics_of
from ecreport.model.table import Cell, Table
from ecreport.model.text import Text, plain

Key = tuple[str, str, str, str]

_NAMED_IN_FULL = ("results-", "statistics-")
"""The largest tables, all of whose numbers have names by metric, problem and algorithm."""


def named_values(context: Context, tables: Iterable[Table]) -> dict[Key, str]:
    """The printed numbers, by metric, problem, algorithm and statistic, or by table and place."""
    values: dict[Key, str] = {}
    for table in tables:
        if not table.key.startswith(_NAMED_IN_FULL):
            values.update(_by_place(table))
    topics = topics_of(context)
    for scope in context.scopes:
        metric = scope.measure.name + ("" if scope.group is None else f"/{scope.group}")
        metric += "" if scope.budget is None else f"@{scope.budget:.12g}"
        for topic in topics:
            for problem, algorithm, name, text in topic.values(context, scope):
                values[metric, problem, algorithm, name] = text
    return values


def _by_place(table: Table) -> Iterator[tuple[Key, str]]:
    """A table's numbers by its key, the row's labels, the column's headings, and their part."""
    heads = [_path([column.spanner, column.head]) for column in table.columns]
    headings = [
        head if heads.count(head) == 1 else _path([(head,), column.subhead])
        for head, column in zip(heads, table.columns, strict=True)
    ]
    labels: list[Text] = []
    for row in (*table.rows, *table.footer):
        above = labels if row.continues else row.labels
        labels = [own or opening for own, opening in zip(row.labels, above, strict=True)]
        label = _path([row.band, *labels])
        for heading, cell in zip(headings, row.cells, strict=True):
            for part, text in _parts(cell):
                if any(map(str.isdigit, text)):
                    yield (table.key, label, heading, part), text


def _path(labels: Iterable[Text]) -> str:
    return "/".join(filter(None, map(plain, labels)))


def _parts(cell: Cell) -> Iterator[tuple[str, str]]:
    yield "value", cell.text
    spread = cell.spread.strip("()[]± ").split(", ")
    yield from zip(("low", "high") if len(spread) == 2 else ("spread",), spread, strict=False)
