"""Reads tables back from the HTML, the LaTeX and the PDF, with none of the code that wrote them.

Each reader gives a table as blocks. A block maps each column's heading to its cells from the top
down, and a cell is its text without spaces, whether it is bold, and its shade.
"""

import io
import re
from collections import defaultdict
from itertools import groupby
from unicodedata import normalize

import pdfplumber
import tinyhtml5

_TABLE_SIZES = (8.25, 7.5)
_GREYS = {0.9: 1, 0.77: 2}
_TEX_SYMBOLS = {
    r"\approx": "≈",
    r"\dagger": "†",
    r"\pm": "±",
    r"\infty": "∞",
    r"\ddagger": "‡",
    "--": "–",
    r"\hat{A}": "Â",
    r"\textless": "<",
    r"\%": "%",
    "$-$": "−",
    "$-^": "−",
    "^{-}": "−",
    "'": "’",
}


def squeezed(text):
    """The text without spaces, and with a mark last even where it stands above a spread."""
    text = "".join(normalize("NFKC", text).split())
    # A spreadsheet has one way to write an exponent.
    text = re.sub(r"(?<=\d)e(?=[−+]\d)", "E", text)
    return re.sub(r"(?<=.)([+−≈=?*][†‡]*|[†‡]+)([(\[±].*)$", r"\2\1", text)


def parse_html(content):
    return tinyhtml5.parse(content.decode(), namespace_html_elements=False)


def text_of(element):
    return "".join(element.itertext())


def html_columns(page, table):
    element = page.find(f".//figure[@id='table-{table.key}']//table")
    heads = [squeezed(text_of(th)) for th in element.findall("thead/tr/th")[len(table.stubs) :]]
    rows = [
        [
            (
                squeezed(text_of(td)),
                td.find("b") is not None,
                {"light": 1, "dark": 2}.get(td.get("class"), 0),
            )
            for td in tr.findall("td")
        ]
        for tr in (*element.findall("tbody/tr"), *element.findall("tfoot/tr"))
    ]
    return _merged([(heads, rows)])[0]


def _merged(stretches):
    """Stretches with the same headings are one block, which pages have cut."""
    blocks = defaultdict(list)
    for heads, rows in stretches:
        blocks[tuple(heads)] += rows
    return [
        dict(zip(heads, zip(*rows, strict=True), strict=True)) for heads, rows in blocks.items()
    ]


def _tex_text(source):
    source = re.sub(
        r"\\(?:phantom|hspace\*|cellcolor\[gray\]|multicolumn\{\d\})\{.*?\}", "", source
    )
    for command, symbol in _TEX_SYMBOLS.items():
        source = source.replace(command, symbol)
    return squeezed(re.sub(r"\\[a-zA-Z]+|\\.|[{}$^_~]", "", source))


def _tex_cell(source):
    shade = 1 if "[gray]{0.9}" in source else 2 if "[gray]" in source else 0
    return _tex_text(source), r"\textbf" in source, shade


def _tex_lines(part):
    lines = (line.removesuffix(r"\\") for line in part.splitlines() if line.endswith(r"\\"))
    return [line.split(" & ") for line in lines]


def latex_blocks(source, table):
    stretches, skip = [], len(table.stubs)
    for body in re.findall(r"\\toprule\n(.*?)\\bottomrule", source, re.DOTALL):
        head, lines, *footer = map(_tex_lines, body.split("\\midrule\n"))
        heads = [_tex_text("".join(parts)) for parts in zip(*head, strict=True)][skip:]
        rows = []
        for line in lines:
            if "".join(line[:skip]).strip():
                rows.append(line[skip:])
            else:
                rows[-1] = ["".join(pair) for pair in zip(rows[-1], line[skip:], strict=True)]
        rows += [line[1:] for part in footer for line in part]
        stretches.append((heads, [[_tex_cell(cell) for cell in row] for row in rows]))
    return _merged(stretches)


class Phrase:
    """Characters on one baseline with no gap between them that could part two columns."""

    def __init__(self, characters, shades):
        self.text = "".join(character["text"] for character in characters)
        self.left, self.right = characters[0]["x0"], characters[-1]["x1"]
        self.centre = (self.left + self.right) / 2
        self.baseline = characters[0]["matrix"][5]
        self.bold = "Bold" in characters[0]["fontname"]
        self.shade = max(
            (
                level
                for box, level in shades
                if box["x0"] < self.centre < box["x1"] and box["y0"] < self.baseline < box["y1"]
            ),
            default=0,
        )


def _lines(page):
    """The page's lines in the order that a reader copies them, each as its size and phrases."""
    shades = [
        (box, level)
        for box in page.rects
        if (level := _GREYS.get(round(box["non_stroking_color"][0], 2)))
    ]
    lines = []
    for character in page.chars:
        if not character["text"].isspace():
            if not lines or abs(character["matrix"][5] - lines[-1][0][0]["matrix"][5]) > 4.5:
                lines.append([[character]])
            elif character["x0"] - lines[-1][-1][-1]["x1"] > 0.5 * lines[-1][0][0]["size"]:
                lines[-1].append([character])
            else:
                lines[-1][-1].append(character)
    return [
        (round(line[0][0]["size"], 2), [Phrase(characters, shades) for characters in line])
        for line in lines
    ]


def pdf_stretches(content):
    """By table number: the lines of each stretch of it that has a heading of its own."""
    stretches, number = defaultdict(list), None
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        for page in pdf.pages:
            for in_table, group in groupby(_lines(page), lambda line: line[0] in _TABLE_SIZES):
                lines = [phrases for _, phrases in group]
                if in_table:
                    stretches[number].append(lines)
                    continue
                for line in lines:
                    if caption := re.match(r"Table(\d+)\.", line[0].text):
                        number = int(caption[1])
    return stretches


def pdf_blocks(stretches, table):
    """Each cell goes to the heading that it stands under, as in a reader's eye."""
    first = squeezed("".join(getattr(part, "text", part) for part in table.stubs[0]))
    return _merged(_pdf_stretch(lines, first, table) for lines in stretches)


def _pdf_stretch(lines, first_stub, table):
    depth = 1 + next(index for index, line in enumerate(lines) if line[0].text == first_stub)
    named = sum(bool(stub) for stub in table.stubs)
    heads = [[phrase] for phrase in lines[depth - 1][named:]]

    def under(phrase):
        return min(range(len(heads)), key=lambda i: abs(heads[i][-1].centre - phrase.centre))

    def is_label(phrase):
        first = heads[0][-1]
        pitch = heads[1][-1].centre - first.centre if len(heads) > 1 else 80
        return phrase.left < lines[depth - 1][named - 1].right + 1 or (
            phrase.text.rstrip(".").replace(".", "").isalpha()
            and phrase.centre < first.centre - pitch / 3
        )

    for line in reversed(lines[: depth - 1]):
        for phrase in line:
            heads[under(phrase)].insert(0, phrase)
    names = ["".join(phrase.text for phrase in head) for head in heads]
    rows = []
    for line in lines[depth:]:
        if is_label(line[0]):
            rows.append([[] for _ in heads])
        for phrase in line:
            if not rows:
                names[under(phrase)] += phrase.text
            elif not is_label(phrase):
                rows[-1][under(phrase)].append(phrase)
    return [squeezed(name) for name in names], [list(map(_pdf_cell, row)) for row in rows]


def _pdf_cell(phrases):
    text = squeezed("".join(phrase.text for phrase in phrases))
    return text, any(p.bold for p in phrases), max((p.shade for p in phrases), default=0)
