"""Makes up the PDF's pages, floating tall figures so that they leave no gap behind them.

WeasyPrint has no page floats. So the report is typeset in chunks, of which each begins on the page
and at the height where the last one ended. Every tall figure starts a chunk, and the room that is
left for it is then known. Lengths are in CSS pixels.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ecreport.model.document import Block, Document, Figure, Section
from ecreport.model.table import Table
from ecreport.render.figures.size import COLUMN_WIDTH, REPORT_HEIGHT, REPORT_WIDTH, figure_size
from ecreport.render.pdf.weasyprint_setup import TemplateRenderer

POINTS_PER_PIXEL = 0.75
_TALL = 0.28
_HARMLESS_GAP = 0.35
_HEADING_AND_CAPTION = 110
_ABOVE_FIGURE = 17
_FEWEST_LINES = 150
_MOST_CELLS = 8000
_LONG_TABLE = 16


class Heading(NamedTuple):
    section: Section
    number: int | None
    """None for a subsection."""


class Pair(NamedTuple):
    """Narrow figures that follow one another, and so stand side by side."""

    left: Figure
    right: Figure


Item = Heading | Pair | Block


class Sheet:
    """A page of the report: pages of WeasyPrint's, printed over one another."""

    def __init__(self, page: Any) -> None:
        self.width, self.height, self.bleed = page.width, page.height, page.bleed
        self.forms = page.forms
        self.bookmarks: list[tuple[int, str, tuple[float, float], str]] = []
        self.links: list[object] = []
        self.anchors: dict[str, tuple[float, ...]] = {}
        self.on_painted: Callable[[], None] = lambda: None
        self._layers: list[Any] = []
        self.add(page)

    def add(self, page: Any) -> None:
        self._layers.append(page)
        self.bookmarks += page.bookmarks
        self.links += page.links
        self.anchors |= page.anchors

    def paint(self, stream: Any, scale: float) -> None:
        for page in self._layers:
            page.paint(stream, scale)
        self.on_painted()


class Paginator:
    """Typesets the report chunk by chunk, and keeps the pages so far in `sheets`."""

    def __init__(self, renderer: TemplateRenderer) -> None:
        self._renderer = renderer
        frame = renderer.lay_out("pdf/frame.html").pages[0].anchors["frame"]
        self.left, self.top, right, bottom = map(float, frame)
        self._width, self._height = right - self.left, bottom - self.top
        self._filled = 0.0
        self.sheets: list[Sheet] = []

    def chunks(self, document: Document) -> list[list[Item]]:
        """The report, cut before tall figures and long tables, and now and then for progress."""
        chunks: list[list[Item]] = [[]]
        cells = 0
        for item in _items(document):
            last = chunks[-1]
            floats_over = any(map(self._is_tall, last[-3:]))
            if self._is_tall(item) or (not floats_over and (_is_long(item) or cells > _MOST_CELLS)):
                cut = len(last) - _leading_headings(last[::-1])
                if cut:
                    chunks[-1:] = last[:cut], last[cut:]
                cells = 0
            chunks[-1].append(item)
            cells += weight(item)
        return chunks

    def add(self, chunk: list[Item]) -> None:
        """Typeset a chunk where the last ended, floating a tall figure that does not fit there."""
        first = _leading_headings(chunk)
        room = self._height - self._filled
        if (
            self.sheets
            and any(map(_is_long, chunk[first : first + 1]))
            and room < _HARMLESS_GAP * self._height
        ):
            self._flow(self._typeset(chunk, 0), onto_last=False)
            return
        if not self._floats(chunk, first):
            self._flow(self._typeset(chunk, self._filled))
            return
        rest = chunk[:first] + chunk[first + 1 :]
        figure = self._typeset([chunk[first]], 0)
        inset = self._end(figure[-1])
        if not first and len(figure) == 1 and inset + _ABOVE_FIGURE <= room:
            self._flow(self._typeset(chunk, self._filled))
            return
        needed = max(map(_height, rest)) + _FEWEST_LINES
        shares_its_page = len(figure) == 1 and inset + needed <= self._height
        pages = self._typeset(rest, self._filled, inset if shares_its_page else 0)
        self._flow(pages[:1])
        self.sheets += map(Sheet, figure)
        self._filled = inset
        self._flow(pages[1:], onto_last=shares_its_page)

    def _is_tall(self, item: Item) -> bool:
        return _height(item) > _TALL * self._height

    def _floats(self, chunk: list[Item], first: int) -> bool:
        following = chunk[first + 1 :]
        if not (self.sheets and following) or (first and isinstance(following[0], Heading)):
            return False
        # A figure of results would be lost among the methods and their references.
        if isinstance(following[0], Heading) and following[0].section.key == "methods":
            return False
        room, height = self._height - self._filled, _height(chunk[first])
        return _HARMLESS_GAP * self._height < room < height + _HEADING_AND_CAPTION

    def _typeset(self, items: Sequence[Item], start: float, inset: float = 0) -> list[Any]:
        chunk = self._renderer.lay_out(
            "pdf/report.html",
            items=items,
            opening=not self.sheets,
            width=self._width * POINTS_PER_PIXEL,
            height=self._height * POINTS_PER_PIXEL,
            start=min(start, self._height),
            second_top=self.top + inset if inset else None,
        )
        return list(chunk.pages)

    def _flow(self, pages: list[Any], onto_last: bool = True) -> None:
        for index, page in enumerate(pages):
            if index == 0 and onto_last and self.sheets:
                self.sheets[-1].add(page)
            else:
                self.sheets.append(Sheet(page))
            self._filled = self._end(page)

    def _end(self, page: Any) -> float:
        end = page.anchors.pop("end", None)
        return float(end[1] - self.top) if end else self._height


def size_of(figure: Figure) -> tuple[float, float]:
    """A figure's width and height in points."""
    return figure_size(figure.plot, REPORT_WIDTH, REPORT_HEIGHT)


def weight(item: Item) -> int:
    """Roughly the work of typesetting an item, in table cells."""
    return len(item.rows) * len(item.columns) if isinstance(item, Table) else 40


def _items(document: Document) -> Iterator[Item]:
    for number, section in enumerate(document.sections, 1):
        yield Heading(section, number)
        yield from _paired(section.blocks)
        for subsection in section.subsections:
            yield Heading(subsection, None)
            yield from _paired(subsection.blocks)


def _paired(blocks: Sequence[Block]) -> list[Item]:
    items: list[Item] = []
    for block in blocks:
        match items[-1:], block:
            case [Figure() as left], Figure() as right if _is_narrow(left) and _is_narrow(right):
                items[-1] = Pair(left, right)
            case _:
                items.append(block)
    return items


def _is_narrow(figure: Figure) -> bool:
    return size_of(figure)[0] <= COLUMN_WIDTH


def _height(item: Item) -> float:
    if isinstance(item, Pair):
        return max(map(_height, item))
    return size_of(item)[1] / POINTS_PER_PIXEL if isinstance(item, Figure) else 0


def _is_long(item: Item) -> bool:
    if not isinstance(item, Table):
        return False
    return sum(1 + any(cell.spread for cell in row.cells) for row in item.rows) > _LONG_TABLE


def _leading_headings(items: Sequence[Item]) -> int:
    return next((i for i, item in enumerate(items) if not isinstance(item, Heading)), len(items))
