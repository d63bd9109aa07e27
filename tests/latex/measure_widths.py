"""Measures every character in every venue and engine, and keeps the widest of each typeface.

    python -m tests.latex.measure_widths

This only ever widens ecreport/render/latex/measured_widths.py, so run it once with Libertine
installed and once without. To start afresh, empty WIDTHS there.
"""

import re
import string
import tempfile
from pathlib import Path

from ecreport.model.settings import Settings
from ecreport.model.venues import VENUES
from ecreport.render.latex import measured_widths
from ecreport.render.latex.escaping import escape
from ecreport.render.latex.fonts import NORMAL_SIZE, SMALL_SIZE
from ecreport.render.latex.symbols import SYMBOLS
from ecreport.render.latex.templates import Templates
from tests.latex.tex import ENGINES, run

CHARACTERS = sorted(
    {*string.ascii_letters, *string.digits, *string.punctuation, " "} | SYMBOLS.keys()
)
SHAPES = [
    ("normal", NORMAL_SIZE, ""),
    ("small", SMALL_SIZE, ""),
    ("code", SMALL_SIZE, r"\ttfamily"),
    *(("emphasised", NORMAL_SIZE, shape) for shape in (r"\bfseries", r"\itshape", r"\scshape")),
    ("emphasised", SMALL_SIZE, r"\itshape"),
]


def measure(venue, engine, folder):
    """The widths in thousandths of an em, by character and face."""
    typeface = venue.typeface
    signs = {" ": r"\ "}
    lines = [
        rf"\documentclass[{venue.class_options}]{{{venue.document_class}}}",
        # IEEEtran widens the spaces of the encoding that the paper uses.
        r"\usepackage[T1]{fontenc}" if venue.document_class == "IEEEtran" else venue.page_setup,
        Templates(Settings()).fill("characters.tex", body=r"\_ \ecrare"),
        r"\def\measure#1#2{\setbox0\hbox{#2}\typeout{width #1 \the\wd0}}",
        r"\begin{document}Widths",
    ]
    for face, size, shape in SHAPES:
        lines.append(rf"{{{typeface.select}\fontsize{{{size}}}{{10}}\selectfont{shape}")
        for char in CHARACTERS:
            latex = signs.get(char) or escape(char)
            lines.append(rf"\measure{{{face} {size} {ord(char)}}}{{{latex}}}")
        lines.append("}")
    path = Path(folder) / "widths.tex"
    path.write_text("\n".join([*lines, r"\end{document}"]), encoding="utf-8")
    log = run(engine, path, passes=1)
    assert not (errors := re.findall(r"^! .*", log, re.MULTILINE)), errors
    widths = {}
    for face, size, code, width in re.findall(r"^width (\w+) (\d) (\d+) (.*)pt", log, re.MULTILINE):
        key = chr(int(code)), (typeface.name, face)
        widths[key] = max(widths.get(key, 0), round(1000 * float(width) / int(size)))
    return widths


def stored():
    return {
        (char, face): width
        for char, row in measured_widths.WIDTHS.items()
        for face, width in zip(measured_widths.FACES, row, strict=True)
    }


def main():
    widths = stored()
    with tempfile.TemporaryDirectory() as folder:
        for venue in VENUES.values():
            for engine in ENGINES:
                for key, width in measure(venue, engine, folder).items():
                    widths[key] = max(widths.get(key, 0), width)
    faces = tuple(sorted({face for _, face in widths}))
    rows = (
        f"    {char!r}: {tuple(widths[char, face] for face in faces)},\n" for char in CHARACTERS
    )
    Path(measured_widths.__file__).write_text(
        '"""Widths in thousandths of an em, written by tests/latex/measure_widths.py."""\n\n'
        f"FACES = {faces}\nWIDTHS = {{\n{''.join(rows)}}}\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
