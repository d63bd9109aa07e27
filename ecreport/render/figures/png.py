"""A sketch as a PNG for print."""

# Matplotlib's back ends have no annotations.
# mypy: allow-untyped-calls

from io import BytesIO

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from ecreport.render.figures import fonts, lettering
from ecreport.render.figures.sketch import Sketch
from ecreport.render.figures.style import WHITE

DOTS_PER_INCH = 320
"""Readers work it out from dots per metre, so 300 would come back as 299.9994."""


def png_file(sketch: Sketch) -> bytes:
    zoom = DOTS_PER_INCH / 72
    width, height = round(sketch.width * zoom), round(sketch.height * zoom)
    renderer = RendererAgg(width, height, DOTS_PER_INCH)
    np.asarray(renderer.buffer_rgba())[:] = 255
    upward = Affine2D().scale(zoom, -zoom).translate(0, height)
    for shape in sketch.all_shapes():
        pen = renderer.new_gc()
        pen.set_snap(False)
        pen.set_foreground(to_rgba(shape.stroke or WHITE, shape.opacity), isRGBA=True)
        pen.set_linewidth(shape.weight if shape.stroke else 0)
        pen.set_capstyle("round" if shape.round_ends else "butt")
        if shape.dashes:
            pen.set_dashes(0, shape.dashes)
        path = Path(shape.points, shape.codes)
        path.should_simplify = False
        fill = to_rgba(shape.fill, shape.opacity) if shape.fill else None
        renderer.draw_path(pen, path, upward, fill)
    with rc_context({"text.hinting": "no_hinting"}):
        for run in sketch.all_runs():
            pen, along = renderer.new_gc(), 0.0
            pen.set_foreground(run.colour)
            for part in lettering.without_ligatures(fonts.drawable(run.text)):
                x, y = (run.x, run.y - along) if run.turned else (run.x + along, run.y)
                font = fonts.font_for(part, run.size)
                renderer.draw_text(pen, x * zoom, y * zoom, part, font, 90 * run.turned)
                along += lettering.width(part, run.size)
    file = BytesIO()
    picture = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")
    picture.save(file, "png", dpi=(DOTS_PER_INCH, DOTS_PER_INCH), compress_level=3)
    return file.getvalue()
