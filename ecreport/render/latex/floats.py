"""The room that each table and figure takes, and their arrangement in the appendix."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ecreport.model.document import Figure, Section
from ecreport.model.errors import InputError
from ecreport.model.table import Table
from ecreport.model.text import Text
from ecreport.model.venues import BIG_POINTS_PER_POINT, Venue
from ecreport.render.figures.size import figure_size
from ecreport.render.latex.pages import caption_height

_GAP_IN_A_PAIR = 10.0
_ALIKE = 1.3
"""The most that one figure of a pair may be taller than the other, as a factor."""
_FILLS_A_PAGE = 0.7
_MOST_LISTED = 25
"""In each column."""
_END_OF_CLAUSE = re.compile(r"[.:;](?: |$)")


@dataclass(eq=False)
class Float:
    kind: str
    block: Table | Figure
    wide: bool
    height: float = 0
    """Of a figure whose long caption leaves less room than it was drawn for; else 0."""
    size: tuple[float, float] = (0, 0)
    """The width and height of a figure."""
    beside: "Float | None" = None
    """A later figure that shares this one's float in the appendix."""
    is_beside: bool = False


def floats_of(section: Section, venue: Venue, sources: Mapping[str, str]) -> list[Float]:
    """A section's floats. Figures that fill a page come before the smaller ones.

    LaTeX keeps figures in their order, so a small one between two such would stand alone on a page.
    """
    floats = [
        _figure(block, venue)
        if isinstance(block, Figure)
        else Float("table", block, "table*}" in sources[block.key])
        for block in section.all_blocks()
        if isinstance(block, Table | Figure)
    ]
    figures = [item for item in floats if item.kind == "figure"]
    ordered = iter(sorted(figures, key=lambda i: i.size[1] < _FILLS_A_PAGE * venue.text_height))
    return [next(ordered) if item.kind == "figure" else item for item in floats]


def _figure(figure: Figure, venue: Venue) -> Float:
    size = figure_size(
        figure.plot, venue.figure_width, venue.figure_height, venue.figure_column_width
    )
    width, height = (length / BIG_POINTS_PER_POINT for length in size)
    wide = venue.is_wide(width)
    measure = venue.text_width if wide else venue.column_width
    room = venue.text_height - caption_height(figure.caption, venue, measure)
    if room < min(height, venue.text_height / 4):
        raise InputError(
            f"The caption of figure {figure.key} leaves the figure no room on a page. "
            "Give a shorter one in the settings file."
        )
    return Float("figure", figure, wide, int(room) if room < height else 0, (width, height))


def half_width(venue: Venue) -> float:
    """The width of each of two figures that stand side by side."""
    return (venue.text_width - _GAP_IN_A_PAIR) / 2


def pair_figures(floats: list[Float], venue: Venue) -> None:
    """Set narrow figures of about one height side by side, for floats that span the page."""
    waiting: list[Float] = []
    for item in _narrow(floats, venue):
        height = item.size[1]
        alike = (first for first in waiting if 1 / _ALIKE < first.size[1] / height < _ALIKE)
        if first := next(alike, None):
            waiting.remove(first)
            first.beside, item.is_beside = item, True
        else:
            waiting.append(item)


def _narrow(floats: list[Float], venue: Venue) -> Iterator[Float]:
    half = half_width(venue)
    for item in floats:
        width, height = item.size
        if item.kind == "figure" and width <= half:
            caption = caption_height(item.block.caption, venue, half)
            # The two captions start level, so either may stand under the taller figure.
            if _ALIKE * height + caption <= venue.text_height:
                yield item


def contents(floats: list[Float], venue: Venue) -> list[tuple[str, str, Text]]:
    """The kind, key and first words of as many floats as one page can list, tables first."""
    printed = [one for item in floats if not item.is_beside for one in (item, item.beside) if one]
    printed.sort(key=lambda item: item.kind != "table")
    most = _MOST_LISTED * (2 if venue.column_width < venue.text_width else 1)
    return [(one.kind, one.block.key, _first_clause(one.block.caption)) for one in printed[:most]]


def _first_clause(caption: Text) -> Text:
    for index, part in enumerate(caption):
        if isinstance(part, str) and (end := _END_OF_CLAUSE.search(part)):
            return (*caption[:index], part[: end.start()])
    return caption
