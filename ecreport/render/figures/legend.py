"""The names of series in columns, each after a sample of how it is drawn."""

import math
from collections.abc import Mapping

from numpy.typing import ArrayLike

from ecreport.model.grid import Box, Curve, Histogram, IntervalBar, Layer, Lines, Points, Series
from ecreport.render.figures import lettering, style
from ecreport.render.figures.estimates import LEGEND_KEY, LEGEND_ROW
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.shapes import Shape, boxes, line, markers
from ecreport.render.figures.sketch import Sketch

_SAMPLE = 16.0
_FEW_ROWS = 3


def series_line(x: ArrayLike, y: ArrayLike, series: Series) -> Shape:
    return line(x, y, style.colour(series), style.weight(series), style.dashes(series))


def series_markers(x: ArrayLike, y: ArrayLike, series: Series, radius: float = 1.5) -> list[Shape]:
    return markers(x, y, style.marker(series), style.colour(series), radius)


def _sample(layer: Layer, series: Series, left: float, y: float) -> list[Shape]:
    right, middle, colour = left + _SAMPLE, left + _SAMPLE / 2, style.colour(series)
    match layer:
        case Curve():
            return [series_line([left, right], y, series), *series_markers(middle, y, series)]
        case Lines():
            return [line([left, right], y, colour, style.STROKE, (3, 2) if layer.dashed else ())]
        case Points():
            return markers(right - 3, y, style.marker(series), colour, filled=layer.filled)
        case IntervalBar():
            stroke = line([left, right], y, colour, style.weight(series))
            return [stroke, *markers(middle, y, "circle", colour)]
    patch = boxes(left + 2, y - 3.2, right, y + 3.2, style.tint(series), colour)
    marked = isinstance(layer, Box | Histogram)
    return [patch, *(series_markers(middle + 1, y, series) if marked else [])]


def add_legend(sketch: Sketch, entries: Mapping[Series, Layer], title: str, most: float) -> float:
    """Put a legend no higher than `most` at the top of the sketch, and return where it ends."""
    top, room, middle = style.EDGE, sketch.width - 2 * style.EDGE, sketch.width / 2
    if not entries:
        return top
    if title:
        (text,), size = lettering.fit((title,), room, LEGEND_ROW)
        sketch.labels.append(Label(middle, top + LEGEND_ROW / 2, text, size))
        top += LEGEND_ROW
    names = tuple(lettering.one_line(series.label) for series in entries)
    fewest = math.ceil(len(names) / max((most - top) // 7, 1))
    rows_at = {
        size: math.ceil(len(names) / max(_columns_that_fit(names, room, size), fewest))
        for size in (style.TEXT_SIZE, style.LEGIBLE_SIZE)
    }
    # Smaller type is worth it where it shortens a tall legend.
    size = min(rows_at, key=lambda each: max(rows_at[each], _FEW_ROWS))
    rows = rows_at[size]
    columns = math.ceil(len(names) / rows)
    row = min(LEGEND_ROW, max((most - top) / rows, 7))
    limit = room if _needs(names, columns, size) <= room else room / columns - _SAMPLE - 6
    names, size = lettering.fit(names, min(limit, room - LEGEND_KEY), row, size)
    widths = [lettering.widest(names[column::columns], size) for column in range(columns)]
    key = min(LEGEND_KEY + 4, (room - sum(widths)) / columns)
    left = middle - (sum(widths) + key * (columns - 1) + _SAMPLE + 3) / 2
    for number, ((series, layer), name) in enumerate(zip(entries.items(), names, strict=True)):
        down, across = divmod(number, columns)
        x, y = left + sum(widths[:across]) + key * across, top + row * (down + 0.5)
        sketch.shapes += _sample(layer, series, x, y)
        sketch.labels.append(Label(x + _SAMPLE + 3, y, name, size, align=0))
    return top + row * rows + 2


def _needs(names: tuple[str, ...], columns: int, size: float) -> float:
    widths = (lettering.widest(names[first::columns], size) for first in range(columns))
    return sum(widths) + (_SAMPLE + 7) * columns


def _columns_that_fit(names: tuple[str, ...], room: float, size: float) -> int:
    even = sorted({math.ceil(len(names) / rows) for rows in range(1, len(names) + 1)})
    return max((columns for columns in even if _needs(names, columns, size) <= room), default=1)
