"""What the typesetter hands back. Receiving it must not load the typesetter's libraries."""

from typing import NamedTuple


class Blank(NamedTuple):
    """The place of a figure: its page, counted from 0, and its box in PDF coordinates."""

    page: int
    left: float
    bottom: float
    right: float
    top: float


class LaidOut(NamedTuple):
    """The typeset pages, without their figures."""

    pdf: bytes
    blanks: dict[int, Blank]
    """By the figure's position in the document. A user's template may leave some out."""
