"""The layers of one panel, as shapes and labels against its two axes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ecreport.model.grid import (
    Box,
    Curve,
    Histogram,
    IntervalBar,
    Lines,
    Note,
    Panel,
    Points,
    ReferenceLine,
    Region,
)
from ecreport.render.figures import axes, lettering, style
from ecreport.render.figures.boxes import box_shapes, histogram_shapes
from ecreport.render.figures.contents import in_drawing_order, lies_level
from ecreport.render.figures.curves import curve_shapes, level_shapes
from ecreport.render.figures.intervals import interval_shapes, undefined_notes
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.scales import Scale
from ecreport.render.figures.shapes import Shape, area, boxes, dots, line, markers, segments
from ecreport.render.figures.sketch import PlacedAxis

REGION_OPACITY = 0.18
REFERENCE_DASHES = (3.0, 2.0)
_NOTE_GAP = 3.0
_MOST_MARKERS = 150


def draw_layers(panel: Panel, x: PlacedAxis, y: PlacedAxis) -> tuple[list[Shape], list[Label]]:
    across, up, level = x.scale, y.scale, lies_level(panel)
    lined = axes.grid(x, up.start, up.end) if level else axes.grid(y, across.start, across.end)
    shapes, labels = [lined], []
    for stretch in in_drawing_order(panel):
        layers: list[Any] = stretch
        kind = type(layers[0])
        if kind is Note:
            labels += [_kept_within(_note(note, across, up), across, panel) for note in layers]
        elif kind in _BY_CATEGORY:
            # They are laid out level, and mirrored in the diagonal if they stand upright.
            found = _BY_CATEGORY[kind](layers, *((across, up) if level else (up, across)))
            shapes += found if level else [shape.transposed() for shape in found]
            labels += undefined_notes(layers, across, up) if kind is IntervalBar and level else []
        elif kind is Curve and panel.x.names:
            shapes += level_shapes(layers, across, up)
        else:
            shapes += _BY_PLACE[kind](layers, across, up)
    return shapes, labels


def _lines(layers: Sequence[Lines], across: Scale, up: Scale) -> list[Shape]:
    return [
        line(
            across.place(each.x), up.place(each.y), style.colour(each.series), style.RULE
        )._replace(dashes=REFERENCE_DASHES if each.dashed else (), opacity=each.opacity)
        for each in layers
    ]


def _points(layers: Sequence[Points], across: Scale, up: Scale) -> list[Shape]:
    shapes = []
    for each in sorted(layers, key=lambda layer: layer.series.prominent):
        x, y, colour = across.place(each.x), up.place(each.y), style.colour(each.series)
        radius = float(np.clip(np.sqrt(across.length * up.length / max(x.size, 1)) / 9, 0.7, 1.9))
        if each.look == "faint":
            diameter = float(np.clip(12 / np.sqrt(max(x.size, 1)), 1.1, 3))
            shapes.append(dots(x, y, colour, diameter)._replace(opacity=style.FAINT_OPACITY))
        elif each.look == "dots" or (x.size > _MOST_MARKERS and each.filled):
            shapes.append(dots(x, y, colour, 1.7 * radius))
        else:
            shapes += markers(x, y, style.marker(each.series), colour, radius, each.filled)
    return shapes


def _regions(layers: Sequence[Region], across: Scale, up: Scale) -> list[Shape]:
    return [
        area(across.place(each.x), up.place(each.y), style.colour(each.series), REGION_OPACITY)
        for each in layers
    ]


def _references(layers: Sequence[ReferenceLine], across: Scale, up: Scale) -> list[Shape]:
    shapes = []
    for each in layers:
        along, other = (across, up) if each.axis == "x" else (up, across)
        at = along.place(each.value)
        if each.to is None:
            shape = segments(at, other.start, at, other.end, style.GREY, dashes=REFERENCE_DASHES)
        else:
            strip = boxes(at, other.start, along.place(each.to), other.end, style.GREY)
            shape = strip._replace(opacity=0.12)
        shapes.append(shape if each.axis == "x" else shape.transposed())
    return shapes


Drawer = Callable[[Any, Scale, Scale], list[Shape]]
_BY_PLACE: dict[type, Drawer] = {
    Curve: curve_shapes,
    Lines: _lines,
    Points: _points,
    Region: _regions,
    ReferenceLine: _references,
}
_BY_CATEGORY: dict[type, Drawer] = {
    Box: box_shapes,
    Histogram: histogram_shapes,
    IntervalBar: interval_shapes,
}


def _note(note: Note, across: Scale, up: Scale) -> Label:
    text = "\n".join(map(lettering.one_line, note.text.split("\n")))
    size = style.TICK_SIZE
    rise = _NOTE_GAP - 1 + lettering.height([text], size) / 2
    dx, dy, align = {
        "centre": (0, 0, 0.5),
        "left": (-_NOTE_GAP, 0, 1),
        "right": (_NOTE_GAP, 0, 0),
        "above": (0, -rise, 0.5),
        "below": (0, rise, 0.5),
    }[note.side]
    return Label(float(across.place(note.x)) + dx, float(up.place(note.y)) + dy, text, size, align)


def _extent(label: Label, upright: bool) -> tuple[float, float]:
    """A label's least and greatest coordinate."""
    if upright:
        half = lettering.height([label.text], label.size) / 2
        return label.y - half, label.y + half
    width = lettering.width(label.text, label.size)
    return label.x - label.align * width, label.x + (1 - label.align) * width


def _kept_within(label: Label, across: Scale, panel: Panel) -> Label:
    if panel.x.hidden:
        return label
    (left, right), (least, most) = sorted((across.start, across.end)), _extent(label, False)
    return replace(label, x=label.x + max(left + 1 - least, 0) - max(most - right, 0))


def room_for_notes(panel: Panel, across: Scale, up: Scale) -> tuple[Scale, Scale]:
    """The scales, each hidden one shortened until the notes lie within its former span."""
    notes = [layer for layer in panel.layers if isinstance(layer, Note)]

    def shortened(scale: Scale, whole: Scale, labels: list[Label], upright: bool) -> Scale:
        reaches = [end for label in labels for end in _extent(label, upright)]
        low, high = sorted((whole.start, whole.end))
        before, after = max(low - min(reaches), 0), max(max(reaches) - high, 0)
        if before + after > 0.6 * scale.length:
            return scale
        if scale.start < scale.end:
            return replace(scale, start=scale.start + before, end=scale.end - after)
        return replace(scale, start=scale.start - after, end=scale.end + before)

    x, y = across, up
    # Shortening an axis moves a note less than its end, unless the note lies at that end.
    for _ in range(5 * bool(notes)):
        labels = [_note(note, x, y) for note in notes]
        x = shortened(x, across, labels, False) if panel.x.hidden else x
        y = shortened(y, up, labels, True) if panel.y.hidden else y
    return x, y
