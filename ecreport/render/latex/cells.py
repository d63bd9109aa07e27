"""A column of numbers as plain LaTeX cells.

The numbers of a column mostly have the same form, so they line up by themselves. Where one is
shorter than the others, `\\phantom` pads it. Widths depend only on a cell's shape, its text with
every digit a zero, and are worked out once for each shape.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ecreport.model.table import Cell
from ecreport.render.latex.escaping import escape
from ecreport.render.latex.fonts import SMALL_SIZE, Font, text_font

Form = Literal["inline", "subscript", "stacked"]
"""Where a spread goes: after its centre, lowered, or on a line of its own under it."""

_THIN_SPACE = 0.17
_BOLD_EXCESS = 0.08
"""In em. Bold digits are no wider than plain ones, but a bold E is."""
_NUMBER = re.compile(r"([<>≤≥]?[−+]?\d[\d,]*)(.*)")
_DIGITS_AND_SIGNS = re.compile(r"(?!.*,,)[0-9.,Ee−+ ()\[\]/]*")
# No font's plus is wider than its minus.
_TO_ZEROS = str.maketrans("123456789+", "000000000−")
_SIGNS = {"+": "+", "−": "-", "≈": r"\approx", "=": "=", "*": r"\ast", "?": "?"}
DAGGERS = {"†": r"\dagger", "‡": r"\ddagger"}
_GREYS = {1: 0.9, 2: 0.76}

Shape = tuple[str, str, str, bool]
"""A cell's text and spread with every digit a zero, its mark, and whether it is bold."""


def shape_of(cell: Cell) -> Shape:
    """What a cell's width depends on: its texts with each digit a zero, its mark and its weight."""
    return cell.text.translate(_TO_ZEROS), cell.spread.translate(_TO_ZEROS), cell.mark, cell.bold


class _Padding(NamedTuple):
    before: str = ""
    after: str = ""
    after_spread: str = ""
    under: str = ""
    """Before a spread that stands under its centre."""


class NumberColumn:
    """The measurements of a column whose numbers are aligned on their points."""

    def __init__(self, shapes: Iterable[Shape], font: Font, form: Form) -> None:
        self._font, self._form = font, form
        self._spread_font = text_font(font.typeface, SMALL_SIZE) if form == "subscript" else font
        shapes = sorted(shapes)
        parts = [found.groups() for text, *_ in shapes if (found := _NUMBER.match(text))]
        self._whole = max((part[0] for part in parts), key=font.width, default="")
        self._fraction = max((part[1] for part in parts), key=font.width, default="")
        self._spread = max((shape[1] for shape in shapes), key=font.width, default="")
        self._paddings: dict[Shape, _Padding] = {}
        measured = [self._measure(shape) for shape in shapes]
        self.width = max((width for width, _ in measured), default=0)
        ends = [end for _, end in measured if end is not None]
        self.is_ragged_left = len({part[0] for part in parts}) > 1
        self.is_ragged_right = bool(ends) and max(ends) - min(ends) > 0.1

    def _measure(self, shape: Shape) -> tuple[float, float | None]:
        """A cell's width and, for a number, where it would end if it were not bold."""
        text, spread, mark, bold = shape
        font, is_stacked = self._font, self._form == "stacked"
        before = after = after_spread = ""
        beside = "" if is_stacked else spread
        if found := _NUMBER.match(text):
            before, left = _phantom(found[1], self._whole, font, at_start=True)
            after, right = _phantom(found[2], self._fraction, font, at_start=False)
            if not (beside or mark) or (beside and self._form == "subscript"):
                after, right = "", font.width(found[2])
            width = left + right
        else:
            width = (font.in_style("bold") if bold else font).width(text)
        if beside or (mark and self._spread and not is_stacked):
            extent = self._spread_font.width(beside)
            if mark:
                after_spread, extent = _phantom(beside, self._spread, self._spread_font, False)
            width += font[" "] + extent
        if mark:
            width += _THIN_SPACE * font.size if is_stacked else font[" "]
            width += sum(font[sign if sign in DAGGERS else "≈"] for sign in mark)
        end = width
        if bold and found:
            is_digits = _DIGITS_AND_SIGNS.fullmatch(text)
            excess = font.in_style("bold").width(text) - font.width(text)
            width += _BOLD_EXCESS * font.size if is_digits else max(excess, 0)
        under = ""
        if is_stacked and spread:
            extent = font.width(_close(spread))
            if found and (opening := re.match(r"(?:\(|± )([\d,]+)[^ ]*$", spread)):
                whole = self._whole.lstrip("<>≤≥")
                if len(whole) > len(opening[1]):
                    under, padded = _phantom(opening[1], whole, font, at_start=True)
                    extent += padded - font.width(opening[1])
            width = max(width, extent)
        self._paddings[shape] = _Padding(before, after, after_spread, under)
        return width, end if found else None

    def latex(self, cell: Cell, align: str) -> tuple[str, str]:
        """The cell, and the one under it if its spread is stacked."""
        before, after, after_spread, under = self._paddings[shape_of(cell)]
        text = figures(cell.text, self._font)
        text = (before if align == "l" else "") + (rf"\textbf{{{text}}}" if cell.bold else text)
        text += after
        if self._form == "stacked":
            text += rf"\,{_mark(cell.mark)}" if cell.mark else ""
            spread = under + figures(_close(cell.spread), self._font) if cell.spread else ""
            return shaded(cell, text), shaded(cell, spread)
        if spread := figures(cell.spread, self._font):
            text += rf"\ecsub{{{spread}}}" if self._form == "subscript" else f" {spread}"
        elif after_spread and self._form == "inline":
            text += " "
        if cell.mark:
            is_lowered = self._form == "subscript" and after_spread
            text += rf"\ecsub{{{after_spread}}}" if is_lowered else after_spread
            text += f" {_mark(cell.mark)}"
        return shaded(cell, text), ""


def alignments(columns: Sequence[NumberColumn], alike: bool) -> list[str]:
    """For each column, the alignment that needs the least padding; one for all if `alike`."""
    aligns = [
        "l" if column.is_ragged_right else "r" if column.is_ragged_left else "c"
        for column in columns
    ]
    return [min(aligns, key="lrc".index)] * len(aligns) if alike and aligns else aligns


def _close(spread: str) -> str:
    return spread.replace("± ", "±")


def _phantom(text: str, widest: str, font: Font, at_start: bool) -> tuple[str, float]:
    """The padding that makes a text as wide as the widest, and the width of both together."""
    width = font.width(widest)
    lacking = width - font.width(text)
    if lacking < 0.1:
        return "", max(width, width - lacking)
    rest = list(widest[::-1] if at_start else widest)
    for char in text:
        if char not in rest:
            return rf"\hspace*{{{lacking:.1f}pt}}", width + 0.05
        rest.remove(char)
    return rf"\phantom{{{figures(''.join(rest), font)}}}", width


def figures(text: str, font: Font) -> str:
    """A number or a count, with real minus signs."""
    if _DIGITS_AND_SIGNS.fullmatch(text):
        return text.replace("+", font.typeface.plus).replace("−", font.typeface.minus)
    return font.typeface.plus.join(map(_escaped, text.split("+")))


def _escaped(text: str) -> str:
    if text.startswith("±") and _DIGITS_AND_SIGNS.fullmatch(text[1:]):
        return r"$\pm$" + text[1:].replace("−", "$-$")
    return escape(text)


@lru_cache
def _mark(mark: str) -> str:
    signs = mark.rstrip("".join(DAGGERS))
    if not set(signs) <= _SIGNS.keys():
        return escape(mark)
    raised = "".join(DAGGERS[dagger] for dagger in mark[len(signs) :])
    raised = f"^{{{raised}}}" if len(mark) > len(signs) + 1 else raised and f"^{raised}"
    return f"${''.join(_SIGNS[sign] for sign in signs)}{raised}$"


def shaded(cell: Cell, latex: str) -> str:
    """The cell's LaTeX on its shade of grey, if it has one."""
    return rf"\cellcolor[gray]{{{_GREYS[cell.shade]}}}{latex}" if cell.shade else latex
