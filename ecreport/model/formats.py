"""The list of output formats: what each needs and writes.

It stands in `model` because the --format option, the renderers and the bundle all read it.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

Format = Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"]

Drawing = Literal["screen", "page", "venue", "png", "svg", "word"]
"""A form in which the figures are drawn: as elements of a web page, as the pages of one PDF, each
as a PDF, PNG or SVG file that fits the venue, or as PNG at the report's size."""


@dataclass(frozen=True)
class OutputFormat:
    """What one value of `--format` writes, and what it needs for that."""

    paths: tuple[str, ...]
    """What it writes in the bundle. A `*` stands for any name, in subfolders too."""
    renderer: str | None
    """The module of `ecreport.render` whose `start` writes it; None if it shows no Document."""
    drawings: tuple[Drawing, ...] = ()
    is_default: bool = False
    includes: tuple[Format, ...] = ()
    """Other formats that are written with it, since it refers to their files."""


FORMATS: dict[Format, OutputFormat] = {
    "html": OutputFormat(("report.html",), "html", ("screen",), is_default=True),
    "latex": OutputFormat(("latex/*", "figures/*.pdf"), "latex", ("venue",), is_default=True),
    "pdf": OutputFormat(("report.pdf",), "pdf", ("page",), is_default=True),
    "csv": OutputFormat(("data/*",), None, is_default=True),
    "docx": OutputFormat(("report.docx",), "word", ("word",)),
    "xlsx": OutputFormat(("tables.xlsx",), "excel"),
    "markdown": OutputFormat(("report.md",), "markdown", includes=("png",)),
    "png": OutputFormat(("figures/*.png",), "png", ("png",)),
    "svg": OutputFormat(("figures/*.svg",), "svg", ("svg",)),
}
DEFAULT_FORMATS = tuple(name for name, each in FORMATS.items() if each.is_default)


def written_for(formats: Collection[str]) -> list[Format]:
    """These formats and those that they include, in the order of the list."""
    included = {each for name in FORMATS if name in formats for each in FORMATS[name].includes}
    return [name for name in FORMATS if name in formats or name in included]


def drawings_for(formats: Collection[Format]) -> frozenset[Drawing]:
    """The forms in which these formats need the figures."""
    return frozenset(drawing for name in written_for(formats) for drawing in FORMATS[name].drawings)


def needs_document(formats: Iterable[Format]) -> bool:
    return any(FORMATS[name].renderer for name in formats)
