"""How wide text comes out, from widths that TeX measured."""

import unicodedata
from functools import cache
from typing import Literal

from ecreport.model.venues import Typeface
from ecreport.render.latex.escaping import stand_in
from ecreport.render.latex.measured_widths import FACES, WIDTHS

NORMAL_SIZE = 8
SMALL_SIZE = 7
"""The size of \\scriptsize in the classes, and the smallest that is used."""

Face = Literal["normal", "small", "emphasised", "code"]
"""`emphasised` is the widest of bold, italic and small capitals."""


class Font(dict[str, float]):
    """The width in points of each character."""

    def __init__(self, typeface: Typeface, face: Face, size: float) -> None:
        index = FACES.index((typeface.name, face))
        super().__init__({char: row[index] * size / 1000 for char, row in WIDTHS.items()})
        self.typeface = typeface
        self.size = size

    def __missing__(self, char: str) -> float:
        letters = stand_in(char)
        if letters:
            # An accent may stick out, as in ď and î.
            self[char] = self.width(letters) + 0.1 * self.size
        else:
            self[char] = self.size * (1.3 if unicodedata.category(char) == "So" else 1.0)
        return self[char]

    def width(self, text: str) -> float:
        return sum(map(self.__getitem__, text))

    def in_style(self, style: str) -> "Font":
        return font(self.typeface, "code" if style == "code" else "emphasised", self.size)

    # Fonts are made once each, so identity serves the caches that take them as arguments.
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


@cache
def font(typeface: Typeface, face: Face, size: float) -> Font:
    return Font(typeface, face, size)


def text_font(typeface: Typeface, size: float) -> Font:
    """The font of this size.

    Computer Modern is drawn wider at the small size, so that size has widths of its own.
    """
    return font(typeface, "small" if size == SMALL_SIZE else "normal", size)
