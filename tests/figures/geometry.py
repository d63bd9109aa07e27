"""What a PDF reader finds on a figure's page."""

import re

import numpy as np
import pypdfium2

from ecreport.render.figures.outputs import draw_figures
from ecreport.render.figures.request import FigureRequest
from ecreport.render.figures.size import REPORT, Room


def draw(plots, *, screen=False, page=False, venue=None):
    asked = {"screen": screen, "page": page, "venue": venue}
    drawings = {name for name, wanted in asked.items() if wanted}
    return draw_figures(FigureRequest(plots, drawings, Room(*venue or REPORT)), lambda done: None)


def first_page(content):
    return pypdfium2.PdfDocument(content)[0]


def text_of(content):
    return first_page(content).get_textpage().get_text_bounded()


def collisions(boxes, tolerance=0.25):
    """Pairs of boxes, each as left, bottom, right and top, that overlap."""
    boxes = np.array(boxes).reshape(-1, 4)
    common = np.minimum(boxes[:, None, 2:], boxes[:, 2:]) - np.maximum(
        boxes[:, None, :2], boxes[:, :2]
    )
    return np.argwhere(np.triu((common > tolerance).all(axis=2), 1)).tolist()


def faults(content):
    """Texts that overlap, and any ink at or beyond the edge of the page."""
    page = first_page(content)
    text = page.get_textpage()
    boxes = [text.get_rect(number) for number in range(text.count_rects())]
    found = []
    for one, other in collisions(boxes):
        texts = [text.get_text_bounded(*boxes[each]) for each in (one, other)]
        # An f leans over the next letter, which is set on its own where the two could ligate.
        if not (other == one + 1 and re.search("f[fil]", "".join(texts))):
            found.append(texts)
    width, height = page.get_size()
    page.set_mediabox(-20, -20, width + 20, height + 20)
    page.set_cropbox(-20, -20, width + 20, height + 20)
    ink = page.pdf[0].render(scale=1, grayscale=True).to_numpy().squeeze() < 200
    assert ink[20:-20, 20:-20].any()
    ink[20:-20, 20:-20] = False
    return found + ["clipped"] * bool(ink.any())
