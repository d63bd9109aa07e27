"""A plot as an ordinary Matplotlib figure, for users to adjust."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike

from ecreport.model.grid import Floats
from ecreport.model.plots import Plot
from ecreport.render.figures import fonts, lettering, style
from ecreport.render.figures.layout import lay_out
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.pdf import SETTINGS
from ecreport.render.figures.scales import LogScale, Scale
from ecreport.render.figures.shapes import Shape
from ecreport.render.figures.size import REPORT_HEIGHT, REPORT_WIDTH, figure_size
from ecreport.render.figures.sketch import (
    BARE_TICK_LENGTH,
    LABEL_GAP,
    TICK_LENGTH,
    Frame,
    PlacedAxis,
    Sketch,
)

_LOOK: dict[Any, Any] = {
    "font.size": style.TEXT_SIZE,
    "mathtext.fontset": "stix",
    "text.color": style.INK,
    "axes.edgecolor": style.INK,
    "axes.linewidth": style.RULE,
    "axes.facecolor": "none",
    "figure.dpi": 150,
}
_ALIGNMENTS = {0: "left", 0.5: "center", 1: "right"}


class ReportFigure(Figure):
    """A figure that is saved without Type 3 fonts, and shows in a notebook without pyplot."""

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with matplotlib.rc_context(SETTINGS):
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def matplotlib_figure(plot: Plot) -> Figure:
    """The plot at the report's size, with an Axes for each panel, in the data's own units."""
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_LOOK)
        sketch = lay_out(plot, figure_size(plot, REPORT_WIDTH, REPORT_HEIGHT))
        text = "".join(label.text for label in sketch.all_labels())
        matplotlib.rcParams["font.family"] = fonts.FAMILIES + fonts.installed_families(text)
        figure = ReportFigure(figsize=(sketch.width / 72, sketch.height / 72))
        page = Affine2D().scale(1 / sketch.width, -1 / sketch.height).translate(0, 1)
        for frame in sketch.frames:
            _add_axes(figure, frame, sketch)
        for shape in sketch.shapes:
            figure.add_artist(_patch(shape, shape.points, page + figure.transFigure))
        for label in sketch.labels:
            x, y = page.transform((label.x, label.y))
            figure.text(x, y, _escaped(label.text), **_type(label))
    return figure


def _add_axes(figure: Figure, frame: Frame, sketch: Sketch) -> None:
    left, width, height = frame.left, frame.x.scale.length, frame.y.scale.length
    corner = (left / sketch.width, 1 - frame.bottom / sketch.height)
    axes = figure.add_axes((*corner, width / sketch.width, height / sketch.height))
    axes.spines[:].set_visible(False)
    to_x = _set_up(axes, frame.x, (left, left + width))
    to_y = _set_up(axes, frame.y, (frame.bottom, frame.top))
    within = Affine2D().translate(-left, -frame.bottom).scale(1 / width, -1 / height)
    for shape in frame.shapes:
        points = np.column_stack([to_x(shape.points[:, 0]), to_y(shape.points[:, 1])])
        patch = axes.add_artist(_patch(shape, points, axes.transData))
        shares = within.transform(shape.points)
        patch.set_clip_on(frame.x.side != "top" and bool((abs(shares - 0.5) <= 0.501).all()))
    for label in frame.labels:
        x, y = within.transform((label.x, label.y))
        axes.text(x, y, _escaped(label.text), transform=axes.transAxes, **_type(label))
    for (axis, edge), real in zip(frame.axes(), (axes.xaxis, axes.yaxis), strict=True):
        for shape in axis.breaks(edge):
            patch = _patch(shape, within.transform(shape.points), axes.transAxes)
            axes.add_artist(patch).set(clip_on=False, zorder=3)
        if axis.title:
            real.set_label_text(_escaped(axis.title.text), **_type(axis.title))
            real.set_label_coords(*within.transform((axis.title.x, axis.title.y)))


def _set_up(
    axes: Axes, axis: PlacedAxis, ends: tuple[float, float]
) -> Callable[[ArrayLike], Floats]:
    """Give the Axes one axis's scale, limits and ticks; returns the map from points to data."""
    name = "y" if axis.side == "left" else "x"
    scale, exact = axis.scale, _fits_in_floats(axis.scale)

    def to_data(positions: ArrayLike) -> Floats:
        warped = scale.warped_at(positions)
        return scale.unwarp(warped) if exact else warped

    if exact and isinstance(scale, LogScale):
        set_scale = axes.set_yscale if name == "y" else axes.set_xscale
        if scale.low > 0:
            set_scale("log")
        else:
            set_scale("function", functions=(scale.warp, scale.unwarp))
    real: Any = axes.yaxis if name == "y" else axes.xaxis
    labelled = [tick for tick in axis.ticks if tick.text]
    real.set_ticks_position(axis.side)
    length = TICK_LENGTH * axis.ruled
    pad = LABEL_GAP - length - (name == "x")
    real.set_tick_params(which="both", width=style.RULE, color=style.INK, direction="out")
    real.set_tick_params(
        length=length, pad=pad, labelsize=axis.size, labelrotation=90 * axis.turned
    )
    real.set_tick_params(which="minor", length=BARE_TICK_LENGTH)
    places = to_data([tick.position for tick in labelled])
    real.set_ticks(
        places,
        ["" if axis.silent else _escaped(tick.text) for tick in labelled],
        linespacing=lettering.LEADING,
    )
    bare = to_data([tick.position for tick in axis.ticks if not tick.text])
    real.set_ticks(bare, [""] * bare.size, minor=True)
    axes.set(**{f"{name}lim": to_data(ends)})
    axes.spines[axis.side].set_visible(axis.ruled)
    return to_data


def _fits_in_floats(scale: Scale) -> bool:
    """Whether Matplotlib can have this axis in the data's units without overflowing."""
    if isinstance(scale, LogScale):
        return -280 < scale.floor < 280 - max(scale.high, -scale.low) + scale.gap
    return abs(scale.shift) < 900


def _patch(shape: Shape, points: Floats, transform: Transform) -> PathPatch:
    return PathPatch(
        Path(points, shape.codes),
        transform=transform,
        facecolor=(shape.fill, shape.opacity) if shape.fill else "none",
        edgecolor=(shape.stroke, shape.opacity) if shape.stroke else "none",
        linewidth=shape.weight,
        linestyle=(0, [dash / shape.weight for dash in shape.dashes]) if shape.dashes else "-",
        capstyle="round" if shape.round_ends else "butt",
        joinstyle="round",
        snap=False,
    )


def _type(label: Label) -> dict[str, Any]:
    return {
        "size": label.size,
        "color": label.colour,
        "ha": _ALIGNMENTS[label.align],
        "va": "center",
        "rotation": 90 * label.turned,
        "rotation_mode": "anchor",
        "linespacing": lettering.LEADING,
    }


def _escaped(text: str) -> str:
    """The text as Matplotlib takes it.

    Only raised and lowered digits are set as mathematics; a user's dollar sign is text.
    """

    def written(piece: str, rise: float) -> str:
        if rise:
            return f"${'^' if rise > 0 else '_'}{{{piece.replace('−', '{-}')}}}$"
        return fonts.drawable(piece).replace("$", r"\$")

    lines = (lettering.pieces(line) for line in text.split("\n"))
    return "\n".join("".join(written(*piece) for piece in line) for line in lines)
