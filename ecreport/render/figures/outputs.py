"""Draws the figures in every form that is asked for."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from matplotlib import rc_context

from ecreport.model.errors import some_of
from ecreport.render.figures import pdf
from ecreport.render.figures.fonts import missing_characters
from ecreport.render.figures.layout import lay_out
from ecreport.render.figures.request import DrawnFigures, FigureRequest
from ecreport.render.figures.size import REPORT, figure_size
from ecreport.render.figures.sketch import Sketch
from ecreport.render.figures.svg import svg_element, svg_file


def ready_to_draw() -> Callable[[FigureRequest, Callable[[int], None]], DrawnFigures]:
    """The function for a `Worker` to call. Importing this module was all the preparation."""
    return draw_figures


def draw_figures(request: FigureRequest, progress: Callable[[int], None]) -> DrawnFigures:
    """Draw each figure in each form that is asked for.

    `progress` is told how many figures are done after each one.
    """
    plots, wanted, drawn = request.plots, request.drawings, DrawnFigures()
    if not plots:
        return drawn
    in_report = tuple(figure_size(plot, *REPORT) for plot in plots.values())
    at_venue = tuple(figure_size(plot, *request.venue) for plot in plots.values())
    characters: set[str] = set()
    with rc_context(pdf.SETTINGS):
        sizes_of = {"page": in_report, "venue": at_venue}
        # Equal lists of sizes share a document.
        documents = {sizes: pdf.FigurePages() for name, sizes in sizes_of.items() if name in wanted}
        for number, (key, plot) in enumerate(plots.items()):
            sketch_at = cache(partial(lay_out, plot))
            for sizes, document in documents.items():
                document.add(sketch_at(sizes[number]))
            if "screen" in wanted:
                drawn.svgs[key] = svg_element(sketch_at(in_report[number]), key)
            if "svg" in wanted:
                drawn.svg_files[key] = svg_file(sketch_at(at_venue[number]))
            if "png" in wanted:
                drawn.pngs[key] = _png(sketch_at(at_venue[number]))
            if "word" in wanted:
                drawn.word_pngs[key] = _png(sketch_at(in_report[number]))
            # A browser finds fonts of its own for an SVG.
            if not wanted <= {"screen", "svg"}:
                size = (in_report if wanted & {"page", "word"} else at_venue)[number]
                characters.update(*(label.text for label in sketch_at(size).all_labels()))
            progress(number + 1)
        written = {sizes: document.finish() for sizes, document in documents.items()}
    if "venue" in wanted:
        drawn.files.update(zip(plots, pdf.split(written[at_venue]), strict=True))
    pages = written[in_report] if "page" in wanted else b""
    return replace(drawn, pages=pages, notices=_notices("".join(characters)))


def _png(sketch: Sketch) -> bytes:
    from ecreport.render.figures.png import png_file

    return png_file(sketch)


def _notices(characters: str) -> tuple[str, ...]:
    missing = sorted(missing_characters(characters))
    if not missing:
        return ()
    return (
        f"No installed font has {some_of(missing)}, so the figures show a replacement mark. "
        "Install a font that has them, such as one of Noto's, or give such names a display name "
        "under [names] in ecreport.toml.",
    )
