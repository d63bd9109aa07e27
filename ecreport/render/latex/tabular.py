"""The lines of one tabular, as LaTeX cells."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ecreport.model.table import Cell, Row
from ecreport.model.text import Text, plain
from ecreport.render.latex.cells import shaded
from ecreport.render.latex.layout import SPARE, ColumnLayout, ColumnSpan
from ecreport.render.latex.lines import WrappedText
from ecreport.render.latex.pages import Heights, TabularPart, opening_row

_WIDEST_PADDING = 14.0
_PARAGRAPH_ALIGNMENTS = {"l": "raggedright", "c": "centering", "r": "raggedleft"}


class TabularLine(NamedTuple):
    cells: list[str]
    space: float = 0
    """Above it, in points."""
    rules: str = ""
    """The rules under a line of spanning headings."""


@dataclass(frozen=True)
class Tabular:
    """One block of columns, with all rows or as many as a page takes."""

    columns: list[str]
    """Each column's part of the tabular's specification."""
    padding: float
    """At each side of a column, in points."""
    head: list[TabularLine]
    rows: list[TabularLine]
    footer: list[TabularLine]


def grid(heights: Heights, part: TabularPart, width: float) -> Tabular:
    """The part, with its columns spread to about this width."""
    layout, table = heights.layout, heights.layout.table
    spans = list(layout.spans(part.block))
    # None stands for the empty column between two spans.
    places = [i for span in spans for i in [None] * span.is_set_off + [*span.columns]]
    filled, count = layout.filled(part.block)
    padding = min(((width - filled) / count - SPARE) / 2, _WIDEST_PADDING)
    totals = table.footer if part.rows.stop == len(table.rows) else ()
    return Tabular(
        [*_stub_types(layout), *("c" if i is None else _column_type(layout, i) for i in places)],
        math.floor(10 * padding + 1e-6) / 10,
        _guarded([*_spanners(layout, spans), *_head(layout, places)]),
        _guarded(list(_rows(heights, places, part.rows))),
        _guarded([line for row in totals for line in _total(layout, places, row)]),
    )


def _guarded(lines: list[TabularLine]) -> list[TabularLine]:
    """The lines, with `{}` before a first cell that could be misread.

    The \\\\ or rule that ends a line would take a `[`, `*` or `(` after it as its own.

    pandoc takes a digit or a group after \\addlinespace in the same way.
    """
    for line in lines:
        first = line.cells[0][:1]
        if first and (first in "[*(" or (line.space and first in "{0123456789")):
            line.cells[0] = "{}" + line.cells[0]
    return lines


def _paragraph_type(align: str, anchor: str, width: float) -> str:
    setting = rf"\{_PARAGRAPH_ALIGNMENTS[align]}\arraybackslash"
    return f">{{{setting}}}{anchor}{{{_paragraph_width(width)}}}"


def _paragraph_width(width: float) -> str:
    return f"{width + SPARE - 0.1:.1f}pt"


def _label(lines: WrappedText, start: int = 0, stop: int | None = None) -> str:
    text = lines.flow(start, stop)
    return rf"\raggedright {text}" if text and lines.rows > 1 else text


def _stub_types(layout: ColumnLayout) -> Iterator[str]:
    for index, (labels, width) in enumerate(zip(layout.labels, layout.stub_widths, strict=True)):
        if any(lines.rows > 1 for lines in labels.values()):
            # With \raggedright here and not in the cells, pandoc would drop the labels of bands.
            yield f"p{{{_paragraph_width(width)}}}"
        else:
            texts = (plain(row.labels[index]) or "0" for row in layout.table.rows)
            yield "r" if index and all(text.isdigit() for text in texts) else "l"


def _column_type(layout: ColumnLayout, index: int) -> str:
    column = layout.columns[index]
    if column.is_paragraph:
        return _paragraph_type(column.align, "p" if column.cells_wrap else "b", column.width)
    return column.align


def _spanning(count: int, align: str, latex: str) -> str:
    return rf"\multicolumn{{{count}}}{{{align}}}{{{latex}}}"


def _spanners(layout: ColumnLayout, spans: list[ColumnSpan]) -> Iterator[TabularLine]:
    depth = max((len(span.heading.latex) for span in spans), default=0)
    for line in range(-depth, 0):
        cells, rules = [""] * len(layout.table.stubs), []
        last = len(cells)
        for heading, columns, is_set_off in spans:
            first, last = last + is_set_off + 1, last + is_set_off + len(columns)
            cells += [""] * is_set_off
            if len(heading.latex) < -line:
                cells += [""] * len(columns)
            else:
                cells.append(_spanning(len(columns), "c", heading.latex[line]))
                rules.append(rf"\cmidrule{{{first}-{last}}}")
        yield TabularLine(cells, rules=" ".join(rules) if line == -1 else "")


def _head(layout: ColumnLayout, places: Sequence[int | None]) -> Iterator[TabularLine]:
    stubs = [_label(own[stub]) for own, stub in zip(layout.labels, layout.table.stubs, strict=True)]
    yield TabularLine(stubs + ["" if i is None else layout.columns[i].head.flow() for i in places])
    subheads = ["" if i is None else layout.columns[i].subhead.flow() for i in places]
    if any(subheads):
        yield TabularLine([""] * len(stubs) + [text and rf"\textit{{{text}}}" for text in subheads])


def _rows(heights: Heights, places: Sequence[int | None], indices: range) -> Iterator[TabularLine]:
    layout, rows = heights.layout, heights.layout.table.rows
    is_stacked = layout.form == "stacked"
    for index in indices:
        row, is_on_top = rows[index], index == indices.start
        space = 0 if is_on_top else heights.spaces[index]
        if is_on_top or row.band != rows[index - 1].band:
            space += 0 if is_on_top else heights.band_space
            for text in heights.band_label(row.band).latex:
                count = len(row.labels) + len(places)
                yield TabularLine([_spanning(count, "l", rf"\textit{{{text}}}")], space)
                space = 0
        shown = _labels(layout, index, is_on_top)
        labels = [stub[label] for stub, label in zip(layout.labels, shown, strict=True)]
        cells = [("", "") if i is None else _cell(layout, i, row.cells[i]) for i in places]
        if not is_stacked:
            yield TabularLine(
                [_label(lines) for lines in labels] + [upper for upper, _ in cells], space
            )
            continue
        # A label of several lines goes on beside the spreads, which stay close to their centres.
        yield TabularLine(
            [_label(lines, 0, 1) for lines in labels] + [upper for upper, _ in cells], space
        )
        below = [_label(lines, 1) for lines in labels] + [lower for _, lower in cells]
        if any(below):
            yield TabularLine(below)


def _labels(layout: ColumnLayout, index: int, is_on_top: bool) -> Sequence[Text]:
    """The labels that a row prints.

    A row that continues another prints that one's labels only at the top of a page.
    """
    row = layout.table.rows[index]
    if not row.continues:
        return row.labels
    if not is_on_top:
        return ((), *row.labels[1:])
    opening = layout.table.rows[opening_row(layout, index)]
    return [own or above for own, above in zip(row.labels, opening.labels, strict=True)]


def _cell(layout: ColumnLayout, index: int, cell: Cell) -> tuple[str, str]:
    column = layout.columns[index]
    if column.numbers:
        upper, lower = column.numbers.latex(cell, column.align)
        if column.is_paragraph:
            return upper.replace(" ", "~"), lower.replace(" ", "~")
        return upper, lower
    return _words(layout, cell), shaded(cell, "")


def _words(layout: ColumnLayout, cell: Cell) -> str:
    latex = layout.words(cell).flow()
    return shaded(cell, rf"\textbf{{{latex}}}" if cell.bold and latex else latex)


def _total(layout: ColumnLayout, places: Sequence[int | None], row: Row) -> Iterator[TabularLine]:
    count = len(layout.table.stubs)
    totals = ["" if index is None else _words(layout, row.cells[index]) for index in places]
    for text in layout.footer_label(row).latex or ("",):
        yield TabularLine([_spanning(count, "l", text) if count > 1 else text, *totals])
        totals = [""] * len(places)
