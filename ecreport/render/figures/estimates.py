"""The room that text takes, in big points, estimated without opening a font."""

from collections.abc import Iterable
from unicodedata import east_asian_width

COLUMN_WIDTH = 240
"""Of a figure that needs no more. Two of them stand side by side in the report."""
AXIS_HEIGHT = 26
TWO_LINES = 19
LEGEND_ROW = 10
LEGEND_KEY = 26
"""The width that a legend's entry takes besides its name."""

_LETTER_WIDTH = 4.4


def longest(names: Iterable[str], most: int = 48) -> float:
    """The width of the longest name, of which at `most` so many letters count."""
    return min(max(map(_letters, names), default=0), most) * _LETTER_WIDTH


def _letters(name: str) -> float:
    """A name's width in average letters.

    Capitals are a fifth wider than other letters, and East Asian characters twice as wide.
    """
    return sum(2 if east_asian_width(c) in "WF" else 1.2 if c.isupper() else 1 for c in name)


def extra_for_names(widest: float, column: float) -> float:
    """The height that the names of columns need beyond one line: for a second, or turned."""
    if widest <= column:
        return 0
    if widest <= 1.5 * column and widest > 50:
        return 9
    return 0.6 * widest if column >= TWO_LINES and widest > 110 else widest - 4
