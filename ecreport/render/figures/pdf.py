"""Sketches as the pages of one PDF, whose fonts are subset and embedded once."""

# Matplotlib's back ends have no annotations.
# mypy: allow-untyped-calls

from functools import cache, lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from matplotlib.path import Path

from ecreport.render.figures import fonts, lettering
from ecreport.render.figures.lettering import TextRun
from ecreport.render.figures.shapes import Shape
from ecreport.render.figures.sketch import Sketch

SETTINGS: dict[Any, int] = {"pdf.fonttype": 42, "ps.fonttype": 42}
"""TrueType rather than Type 3 fonts. Matplotlib's PDF writer consults both."""

_NO_METADATA = dict.fromkeys(["Creator", "Producer", "CreationDate"])
_OPERATORS = {
    int(Path.MOVETO): "%d %d m ",
    int(Path.LINETO): "%d %d l ",
    int(Path.CLOSEPOLY): "%d %d l h ",
}


class FigurePages(PdfFile):
    """A PDF with a page for each sketch. Use it while Matplotlib has the `SETTINGS`.

    Matplotlib typesets the text and embeds the fonts. Paths are written here, ten times as fast.
    """

    def __init__(self) -> None:
        self._buffer = BytesIO()
        self._recording: list[bytes] | None = None
        self._typeset: dict[tuple[str, float, bool], bytes] = {}
        super().__init__(self._buffer, _NO_METADATA)

    def add(self, sketch: Sketch) -> None:
        width, height = sketch.width / 72, sketch.height / 72
        self.newPage(width, height)
        shapes = list(sketch.all_shapes())
        points = np.concatenate([np.empty((0, 2)), *(shape.points for shape in shapes)])
        tenths = np.rint(10 * points).astype(int).ravel().tolist()
        paths = "".join(map(self._path, shapes)) % tuple(tenths)
        # The unit is a tenth of a point, which is finer than print, and y runs downward.
        parts = [f"q 0.1 0 0 -0.1 0 {sketch.height:g} cm 1 j\n{paths}Q\n".encode()]
        renderer, colour = RendererPdf(self, 72, height, width), None
        for run in sketch.all_runs():
            if run.colour != colour:
                colour = run.colour
                parts.append(f"{_components(colour)} rg\n".encode())
            operators = self._operators(run, renderer)
            parts.append(
                b"q 1 0 0 1 %.2f %.2f cm\n%bQ\n" % (run.x, sketch.height - run.y, operators)
            )
        self.write(b"".join(parts))

    def finish(self) -> bytes:
        self.finalize()
        self.close()
        if fonts.installed_families("".join(text for text, *_ in self._typeset)):
            from ecreport.render.figures.truetype import with_truetype_fonts

            return with_truetype_fonts(self._buffer.getvalue())
        return self._buffer.getvalue()

    def write(self, data: bytes) -> None:
        if self._recording is None:
            super().write(data)
        else:
            self._recording.append(data)

    def _path(self, shape: Shape) -> str:
        """What draws the shape, with a `%d` for each coordinate."""
        pen = _pen(shape.fill, shape.stroke, shape.weight, shape.dashes, shape.round_ends)
        if shape.opacity < 1:
            pen += self.alphaState((shape.opacity, shape.opacity)).pdfRepr().decode() + " gs "
        paint = "B" if shape.fill and shape.stroke else "f" if shape.fill else "S"
        return f"q {pen}{_template(shape.codes.tobytes())}{paint} Q\n"

    def _operators(self, run: TextRun, renderer: RendererPdf) -> bytes:
        """What draws the run at the origin. Typesetting is slow, and most texts come again."""
        key = (run.text, run.size, run.turned)
        if key not in self._typeset:
            along = 0.0
            self._recording = []
            for part in lettering.without_ligatures(fonts.drawable(run.text)):
                x, y, angle = (0.0, along, 90) if run.turned else (along, 0.0, 0)
                renderer.draw_text(renderer.gc, x, y, part, fonts.font_for(part, run.size), angle)
                along += lettering.width(part, run.size)
            self._typeset[key], self._recording = b"".join(self._recording), None
        return self._typeset[key]


@lru_cache(maxsize=256)
def _template(codes: bytes) -> str:
    return codes.decode("latin-1").translate(_OPERATORS)


@cache
def _components(colour: str) -> str:
    return " ".join(f"{level / 255:.3g}" for level in bytes.fromhex(colour[1:]))


@cache
def _pen(
    fill: str | None, stroke: str | None, weight: float, dashes: tuple[float, ...], rounded: bool
) -> str:
    pen = f"{_components(fill)} rg " if fill else ""
    if stroke:
        pen += f"{_components(stroke)} RG {10 * weight:.3g} w " + "1 J " * rounded
    if dashes:
        pen += f"[{' '.join(f'{10 * dash:g}' for dash in dashes)}] 0 d "
    return pen


def split(document: bytes) -> list[bytes]:
    """Each page as a PDF of its own."""
    import pikepdf

    files = []
    with pikepdf.open(BytesIO(document)) as whole:
        for page in whole.pages:
            with pikepdf.new() as single:
                single.pages.append(page)
                file = BytesIO()
                single.save(file, deterministic_id=True, min_version=whole.pdf_version)
            files.append(file.getvalue())
    return files
