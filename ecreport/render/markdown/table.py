"""A table as a pipe table, which has no shading, spanning cells or rule above its totals."""

from collections.abc import Iterator

from ecreport.model.table import Cell, Column, Row, Table, bands
from ecreport.model.text import Text
from ecreport.render.markdown.text import block, escaped, inline, wrapped

_WIDEST_PADDED = 32
_SHADING_NOTES = {
    frozenset({1}): "Shaded cells are in italics here.",
    frozenset({2}): "Dark grey cells are underlined here.",
    frozenset({1, 2}): "Dark grey cells are underlined here, and light grey ones in italics.",
}


def table_blocks(table: Table) -> Iterator[str]:
    """The caption, the table and its note."""
    yield f"**Table {table.number}.** {inline(table.caption)}"
    head = [*map(_label, table.stubs), *map(_heading, table.columns)]
    rows = [head, *_rows(table)]
    widths = [min(max(3, *map(len, own)), _WIDEST_PADDED) for own in zip(*rows, strict=True)]
    aligns = ["left"] * len(table.stubs) + [column.align for column in table.columns]
    rows.insert(1, [_rule(align, width) for align, width in zip(aligns, widths, strict=True)])
    pads = [str.rjust if align == "decimal" else str.ljust for align in aligns]
    lines = (zip(pads, row, widths, strict=True) for row in rows)
    yield "\n".join(f"| {' | '.join(pad(text, n) for pad, text, n in line)} |" for line in lines)
    shades = frozenset(cell.shade for row in table.rows for cell in row.cells) - {0}
    if note := " ".join(filter(None, (block(table.note), _SHADING_NOTES.get(shades)))):
        yield note


def _rows(table: Table) -> Iterator[list[str]]:
    count = len(table.stubs) + len(table.columns)
    for label, rows in bands(table.rows):
        if label:
            yield [wrapped(_label(label), "**"), *[""] * (count - 1)]
        yield from (_row(table, row) for row in rows)
    yield from (_row(table, row) for row in table.footer)


def _row(table: Table, row: Row) -> list[str]:
    labels = ["" if row.continues and not i else _label(text) for i, text in enumerate(row.labels)]
    labels += [""] * (len(table.stubs) - len(labels))
    return labels + [_cell(cell, table.spread_as_subscript) for cell in row.cells]


def _label(text: Text) -> str:
    return inline(text, in_table=True).strip()


def _heading(column: Column) -> str:
    spanner = f"{_label(column.spanner)}: " if column.spanner else ""
    return (
        spanner + _label(column.head) + (f" ({_label(column.subhead)})" if column.subhead else "")
    )


def _cell(cell: Cell, subscript: bool) -> str:
    text = escaped(cell.text)
    text = wrapped(text, "*" * (2 * cell.bold + (cell.shade == 1)))
    if cell.shade == 2:
        text = f"<ins>{text}</ins>"
    if cell.spread:
        text += f"<sub>{escaped(cell.spread)}</sub>" if subscript else f" {escaped(cell.spread)}"
    return f"{text} {escaped(cell.mark)}" if cell.mark else text


def _rule(align: str, width: int) -> str:
    left, right = "-" if align == "decimal" else ":", "-" if align == "left" else ":"
    return left + "-" * (width - 2) + right
