"""Sets a column's cells: numbers on their decimal points, spreads and marks in slots of their own.

The table's template defines the commands used here. Each slot is as wide as a sample, the widest
text that the column has for it, so that TeX aligns the cells in whatever font it has.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ecreport.model.table import Cell
from ecreport.model.venues import Typeface
from ecreport.render.latex.escaping import escape
from ecreport.render.latex.fonts import SMALL_SIZE, Font, text_font
from ecreport.render.latex.lines import Lines, broken, stacked

Form = Literal["inline", "subscript", "stacked", "interval"]
"""Where a spread goes: after its centre, lowered, under it on the point, or under it centred."""

SLOT_GAP = 2.0
"""Before a spread, and on both sides of a mark, lest it pass for the next number's sign."""
_WORD_OVERHANG = 4
_NUMBER = re.compile(r"([(\[<>≤≥±]? ?[−+]?\d[\d,]*)(.*)")
_DIGITS_AND_SIGNS = re.compile(r"(?!.*,,)[0-9.,e−+ ()\[\]/]*")
# No font's plus is wider than its minus.
_TO_ZEROS = str.maketrans("123456789+", "000000000−")
_SIGNS = {"+": "+", "−": "-", "≈": r"\approx", "=": "=", "*": r"\ast", "?": "?", "†": r"^\dagger"}


class Slots(NamedTuple):
    """The samples of a column of numbers, as LaTeX."""

    whole: str
    fraction: str
    spread: str
    """All of a spread or, for one under its centre, the part from the point on."""
    mark: str


class Shape(NamedTuple):
    """The distinct texts of a column with every digit a zero, which is all that widths need."""

    texts: tuple[str, ...]
    spreads: tuple[str, ...]
    marks: tuple[str, ...]
    words: tuple[str, ...]
    """Cells that hold no number and nothing else; these are centred."""


def shape_of(cells: Sequence[Cell]) -> Shape:
    def zeroed(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted({text.translate(_TO_ZEROS) for text in texts} - {""}))

    return Shape(
        zeroed(cell.text for cell in cells if not _is_word(cell)),
        zeroed(cell.spread for cell in cells),
        tuple(sorted({cell.mark for cell in cells} - {""})),
        zeroed(cell.text for cell in cells if _is_word(cell)),
    )


def _is_word(cell: Cell) -> bool:
    return not (cell.spread or cell.mark or _NUMBER.match(cell.text))


@dataclass(frozen=True)
class CellSetter:
    font: Font
    form: Form

    @property
    def is_stacked(self) -> bool:
        return self.form in ("stacked", "interval")

    @property
    def typeface(self) -> Typeface:
        return self.font.typeface

    def slots(self, shape: Shape) -> tuple[Slots, float]:
        """The samples that make room for every cell of a column, and the column's width."""
        small = text_font(self.typeface, SMALL_SIZE)
        parts = [_at_point(text) for text in shape.texts]
        whole, left = self._widest([part[0] for part in parts], self.font)
        fraction, right = self._widest([part[1] for part in parts], self.font)
        marked = max(shape.marks, key=self._mark_width, default="")
        after = 2 * SLOT_GAP + self._mark_width(marked) if marked else 0
        if self.form == "stacked":
            parts = [_at_point(text) for text in shape.spreads]
            opening, before = self._widest([part[0] for part in parts], self.font)
            spread, below = self._widest([part[1] for part in parts], small)
            whole = opening if before > left else whole
            width = max(left, before) + max(right + after, below)
        elif self.form == "interval":
            spread, below = self._widest(shape.spreads, small)
            width = max(left + right + after, below)
        else:
            beside = small if self.form == "subscript" else self.font
            spread, extent = self._widest(shape.spreads, beside)
            width = left + right + (SLOT_GAP + extent if spread else 0) + after
        words = max(map(self.font.in_style("bold").width, shape.words), default=0)
        return Slots(whole, fraction, spread, _mark(marked)), max(width, words)

    def _widest(self, texts: Iterable[str], font: Font) -> tuple[str, float]:
        widest = max(texts, key=font.number_width, default="")
        return _figures(widest, self.typeface), font.number_width(widest)

    def _mark_width(self, mark: str) -> float:
        return sum(self.font["†" if sign == "†" else "≈"] for sign in mark)

    def number(self, cell: Cell, shape: Shape) -> str:
        """A cell of a column of numbers."""
        if _is_word(cell):
            return _shaded(cell, _emboldened(cell, escape(cell.text)))
        centre = self._on_point(cell.text)
        if shape.spreads or shape.marks:
            on_point = self.form == "stacked"
            spread = (
                self._on_point(cell.spread) if on_point else _figures(cell.spread, self.typeface)
            )
            latex = f"\\eccell{{{centre}}}{{{spread}}}{{{_mark(cell.mark)}}}"
        else:
            latex = f"\\ecnumber{{{centre}}}"
        if cell.bold and _is_plain_number(cell.text):
            latex = r"\ecbest" + latex
        elif cell.bold:
            latex = r"\let\ecface\ecstrong" + latex
        return _shaded(cell, latex)

    def _on_point(self, text: str) -> str:
        """TeX aligns on the first point, so without one, what follows the units takes no room."""
        found = _NUMBER.match(text)
        if not text or (found and found[2][:1] in ("", ".")):
            return _figures(text, self.typeface)
        if found:
            whole, rest = (_figures(part, self.typeface) for part in found.groups())
            return f"{whole}{{\\rlap{{{rest}}}}}"
        return f"\\rlap{{\\kern-{_WORD_OVERHANG}pt {_figures(text, self.typeface)}}}"

    def words(self, cell: Cell, align: str, limit: float) -> Lines:
        """A cell that is not aligned on a point, as one piece of LaTeX."""
        text = " ".join(filter(None, (cell.text, cell.spread, cell.mark)))
        if _is_plain_number(text) and self.font.number_width(text) <= limit:
            latex = _figures(text, self.typeface)
            latex = f"\\ecbold{{{latex}}}" if cell.bold else latex
            return Lines((_shaded(cell, latex),), self.font.number_width(text), 1, 0)
        lines = broken((text,), self.font.in_style("bold") if cell.bold else self.font, limit)
        latex = _emboldened(cell, stacked(lines.latex, "t", align))
        return lines._replace(latex=(_shaded(cell, latex),))


def _is_plain_number(text: str) -> bool:
    """Whether TeX can embolden it character by character."""
    return " " not in text and _DIGITS_AND_SIGNS.fullmatch(text) is not None


def _at_point(text: str) -> tuple[str, str]:
    """What stands before and after the point. A word starts where the units would."""
    found = _NUMBER.match(text)
    return (found[1], found[2]) if found else ("0", text)


def _figures(text: str, typeface: Typeface) -> str:
    if _DIGITS_AND_SIGNS.fullmatch(text):
        return text.replace("−", typeface.minus).replace("+", typeface.plus)
    pieces = re.split(r"([−+])", text)
    signs = {"−": typeface.minus, "+": typeface.plus}
    return "".join(signs.get(piece) or escape(piece) for piece in pieces).replace("$ ", r"$\,")


@lru_cache
def _mark(mark: str) -> str:
    if set(mark) <= _SIGNS.keys():
        return f"${''.join(_SIGNS[sign] for sign in mark)}$" if mark else ""
    return escape(mark)


def _emboldened(cell: Cell, latex: str) -> str:
    return f"\\ecstrong{{{latex}}}" if cell.bold else latex


def _shaded(cell: Cell, latex: str) -> str:
    if not cell.shade:
        return latex
    return f"\\{'eclight' if cell.shade == 1 else 'ecdark'}{{{latex}}}"
