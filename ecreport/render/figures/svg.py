"""A sketch as an `<svg>` element that can stand beside others in an HTML page, or as a file."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from itertools import groupby

import numpy as np
from matplotlib.path import Path

from ecreport.model.document import panel_anchor
from ecreport.render.figures.lettering import Label, TextRun
from ecreport.render.figures.shapes import Shape
from ecreport.render.figures.sketch import Frame, Sketch
from ecreport.render.figures.style import INK, RULE, TICK_SIZE, WHITE

_FONTS = "STIXGeneral,'STIX Two Text','Times New Roman',Times,'Liberation Serif',Tinos,serif"
# After a move, further points are lines without saying so.
_COMMANDS = {int(Path.MOVETO): "m%d %d", int(Path.LINETO): " %d %d", int(Path.CLOSEPOLY): " %d %dz"}


def svg_element(sketch: Sketch, key: str) -> str:
    """The sketch as an `<svg>` element.

    It has no style sheet, and its only ids are those of the problems' panels.
    """
    problems = groupby(sketch.frames, lambda frame: frame.problem_key)
    return _svg(sketch, "".join(_panels(list(frames), key) for _, frames in problems))


def svg_file(sketch: Sketch) -> bytes:
    paper = f'<rect width="100%" height="100%" fill="{WHITE}"/>'
    panels = "".join(_drawn(frame.all_shapes(), frame.all_labels()) for frame in sketch.frames)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_svg(sketch, paper + panels)}\n'.encode()


def _svg(sketch: Sketch, panels: str) -> str:
    width, height = f"{sketch.width:g}", f"{sketch.height:g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" stroke-linejoin="round" font-family="{_FONTS}" '
        f'font-size="{TICK_SIZE:g}" text-rendering="geometricPrecision">'
        f"{panels}{_drawn(sketch.shapes, sketch.labels)}</svg>"
    )


def _panels(frames: list[Frame], figure_key: str) -> str:
    """The neighbouring panels of one problem, or of none."""
    drawn = "".join(_drawn(frame.all_shapes(), frame.all_labels()) for frame in frames)
    if not (problem := frames[0].problem_key):
        return drawn
    # The rectangles are what a pointer hits, and what a page can outline.
    areas = "".join(
        f'<rect x="{frame.left:.1f}" y="{frame.top:.1f}" width="{frame.right - frame.left:.1f}" '
        f'height="{frame.bottom - frame.top:.1f}" fill="none" pointer-events="all"/>'
        for frame in frames
    )
    anchor = panel_anchor(figure_key, problem)
    return f'<g id="{anchor}" data-problem="{problem}">{areas}{drawn}</g>'


def _drawn(shapes: Iterable[Shape], labels: Iterable[Label]) -> str:
    """The SVG of shapes and labels.

    Paths are in whole tenths of a point, which is finer than print and halves their bytes.
    """
    paths = _paths([shape for shape in shapes if len(shape.points)])
    texts = "".join(_text(run) for label in labels for run in label.runs())
    return (
        f'<g transform="scale(.1)" fill="none" stroke-width="{10 * RULE:g}">{paths}</g>'
        f'<g fill="{INK}">{texts}</g>'
    )


def _paths(shapes: list[Shape]) -> str:
    """Each point but a path's first is given by the step from the one before."""
    if not shapes:
        return ""
    tenths = np.rint(10 * np.concatenate([shape.points for shape in shapes])).astype(int)
    firsts = np.cumsum([0, *(len(shape.points) for shape in shapes[:-1])])
    steps = tenths - np.roll(tenths, 1, axis=0)
    steps[firsts] = tenths[firsts]
    return ("".join(map(_path, shapes)) % tuple(steps.ravel().tolist())).replace(" -", "-")


def _path(shape: Shape) -> str:
    """A `<path>` element, with a `%d` for each coordinate."""
    look = (shape.fill, shape.stroke, shape.weight, shape.dashes, shape.round_ends, shape.opacity)
    return f'<path d="{_commands(shape.codes.tobytes())}"{_attributes(*look)}/>'


@lru_cache(maxsize=256)
def _commands(codes: bytes) -> str:
    return codes.decode("latin-1").translate(_COMMANDS)


@cache
def _attributes(
    fill: str | None,
    stroke: str | None,
    weight: float,
    dashes: tuple[float, ...],
    round_ends: bool,
    opacity: float,
) -> str:
    values = {
        "fill": fill,
        "stroke": stroke,
        "stroke-width": stroke and weight != RULE and f"{10 * weight:.3g}",
        "stroke-dasharray": " ".join(f"{10 * dash:g}" for dash in dashes),
        "stroke-linecap": round_ends and "round",
        "opacity": opacity < 1 and f"{opacity:g}",
    }
    return "".join(f' {name}="{value}"' for name, value in values.items() if value)


def _text(run: TextRun) -> str:
    """A `<text>` element.

    The stated length keeps the layout whole in a browser that has only a wider font.
    """
    if run.turned:
        place = f'transform="translate({run.x:.1f} {run.y:.1f})rotate(-90)"'
    else:
        place = f'x="{run.x:.1f}" y="{run.y:.1f}"'
    look = "" if run.size == TICK_SIZE else f' font-size="{run.size:.3g}"'
    look += "" if run.colour == INK else f' fill="{run.colour}"'
    if len(run.text) > 2:
        look += f' textLength="{run.width:.1f}" lengthAdjust="spacingAndGlyphs"'
    # SVG drops a space at either end of a text, as beside a raised or lowered digit.
    text = re.sub("^ | $", "\xa0", escape(run.text, quote=False))
    return f"<text {place}{look}>{text}</text>"
