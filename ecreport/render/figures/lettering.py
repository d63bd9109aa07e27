"""Text measured in its fonts, fitted to the room it has, and broken into runs to draw."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from matplotlib.textpath import text_to_path

from ecreport.render.figures.fonts import font_for, missing_characters
from ecreport.render.figures.style import INK, SMALLEST_SIZE, TEXT_SIZE

LEADING = 1.1

# STIX lacks most raised and lowered digits, so they are set as small ordinary ones.
_RAISED, _LOWERED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_SCRIPT = re.compile(f"((?<=10)[{_RAISED}]+|[{_LOWERED}]+)")
_TO_ORDINARY = str.maketrans(_RAISED + _LOWERED, "−" + "0123456789" * 2)
_TO_RAISED = str.maketrans("-0123456789", _RAISED)
_SCRIPT_SIZE = 0.875
_LIGATURE = re.compile("(?<=f)(?=[fil])")
_BREAK = re.compile(r"(?<=[ _/,;=+-])(?! )|(?<=[a-z]\.)(?=[A-Za-z])|(?<=[a-z])(?=[A-Z(])")


class TextRun(NamedTuple):
    """Letters of one size on one baseline, which starts at (x, y)."""

    x: float
    y: float
    text: str
    size: float
    width: float
    turned: bool
    colour: str


@dataclass(frozen=True)
class Label:
    """Lines of text, centred on (x, y) across their direction. Turned text reads upward."""

    x: float
    y: float
    text: str
    size: float = TEXT_SIZE
    align: float = 0.5
    """The share of each line that comes before (x, y)."""
    turned: bool = False
    colour: str = INK

    def runs(self) -> Iterator[TextRun]:
        lines = self.text.split("\n")
        for number, line in enumerate(lines):
            baseline = self.size * (0.3 + LEADING * (number - (len(lines) - 1) / 2))
            along = -self.align * width(line, self.size)
            for text, rise in pieces(line):
                size = self.size * _SCRIPT_SIZE if rise else self.size
                down = baseline - rise * self.size
                dx, dy = (down, -along) if self.turned else (along, down)
                length = _piece_width(text) * size
                yield TextRun(
                    self.x + dx, self.y + dy, text, size, length, self.turned, self.colour
                )
                along += length


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_TO_RAISED)


@lru_cache(maxsize=4096)
def pieces(line: str) -> tuple[tuple[str, float], ...]:
    """The stretches of a line, each with its height above the baseline in ems."""
    found = []
    for number, text in enumerate(_SCRIPT.split(line)):
        if number % 2:
            found.append((text.translate(_TO_ORDINARY), 0.36 if text[0] in _RAISED else -0.18))
        elif text:
            found.append((text, 0.0))
    return tuple(found)


def width(text: str, size: float) -> float:
    return size * _width_in_ems(text)


def widest(texts: Sequence[str], size: float) -> float:
    return size * max(map(_width_in_ems, texts), default=0.0)


def height(texts: Sequence[str], size: float) -> float:
    return LEADING * size * max((text.count("\n") + 1 for text in texts if text), default=0)


def without_ligatures(text: str) -> list[str]:
    """Parts to set one by one. A ligature would cost a second font, and hinder searching."""
    return _LIGATURE.split(text)


def one_line(text: str) -> str:
    """A user's text with a single space for each stretch of spaces and control characters."""
    spaced = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join(unicodedata.normalize("NFC", "".join(spaced)).split())


@lru_cache(maxsize=256)
def fit(
    texts: tuple[str, ...], room: float, depth: float, size: float = TEXT_SIZE
) -> tuple[tuple[str, ...], float]:
    """Texts that each fit a box of `room` by `depth`, and their common size.

    They are wrapped, then set smaller; only what fits in no other way loses its middle.
    """
    texts = tuple(map(one_line, texts))
    size = min(size, depth / LEADING)
    while True:
        lines = max(int(depth / (LEADING * size)), 1)
        wrapped = tuple(_wrap(text, room / size, lines) for text in texts)
        if widest(wrapped, size) <= room:
            return wrapped, size
        if size <= SMALLEST_SIZE:
            return tuple(_cut(text, room / size, lines) for text in texts), size
        size = max(size - 0.5, SMALLEST_SIZE)


def _wrap(text: str, ems: float, lines: int) -> str:
    """The text in two even lines where it is too long for one and has a place to break."""
    if lines == 1 or _width_in_ems(text) <= ems:
        return text
    breaks = [found.start() for found in _BREAK.finditer(text) if found.start() < len(text)]
    options = [f"{text[:place].rstrip()}\n{text[place:]}" for place in breaks]
    return min(options, key=_width_in_ems, default=text)


def _cut(text: str, ems: float, lines: int) -> str:
    wrapped = _wrap(text, ems, lines)
    if _width_in_ems(wrapped) <= ems:
        return wrapped
    if lines > 1:
        half = len(text) // 2
        return "\n".join(_cut(part.strip(), ems, 1) for part in (text[:half], text[half:]))
    # No letter is narrower than a fifth of an em.
    for kept in range(min(len(text) - 1, int(5 * ems)), 0, -1):
        shorter = f"{text[: kept - kept // 2]}…{text[len(text) - kept // 2 :]}"
        if _width_in_ems(shorter) <= ems:
            return shorter
    return "…"


@lru_cache(maxsize=4096)
def _width_in_ems(text: str) -> float:
    return max(
        sum(_piece_width(piece) * (_SCRIPT_SIZE if rise else 1) for piece, rise in pieces(line))
        for line in text.split("\n")
    )


@lru_cache(maxsize=4096)
def _piece_width(text: str) -> float:
    """The width of a text.

    In ems. A browser may have a glyph that our fonts lack, and such glyphs are wide.
    """
    missing = missing_characters(text)
    # Matplotlib measures ink; between two bars, the ink spans the advance of the text.
    known = "".join("—" if each in missing else each for each in text)
    return sum(_ink_width(f"|{part}|") - _ink_width("||") for part in without_ligatures(known))


@lru_cache(maxsize=8)
def _ink_width(text: str) -> float:
    return text_to_path.get_text_width_height_descent(text, font_for(text, 1), ismath=False)[0]
