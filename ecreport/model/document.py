"""The report, described once for every format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ecreport.model.grid import Grid
from ecreport.model.plots import Plot
from ecreport.model.screen import TableLinks
from ecreport.model.table import Table
from ecreport.model.text import Text


@dataclass(frozen=True)
class Paragraph:
    text: Text
    role: Literal["body", "finding", "caveat", "aside", "command"] = "body"


@dataclass(frozen=True)
class Figure:
    key: str
    """Unique in the document and made of a-z, 0-9 and hyphens, so safe in files and labels."""
    caption: Text
    plot: Plot
    alternative: str
    """What it shows, for those who cannot see it."""
    in_appendix: bool = True
    number: int = 0

    @property
    def anchors(self) -> dict[str, str]:
        """The id of each problem's panel in the HTML report, by the key of the problem."""
        panels = self.plot.panels if isinstance(self.plot, Grid) else ()
        keys = (panel.problem_key for panel in panels if panel.problem_key)
        return {key: panel_anchor(self.key, key) for key in keys}


def panel_anchor(figure_key: str, problem_key: str) -> str:
    return f"{figure_key}--{problem_key}"


@dataclass(frozen=True)
class CheckLine:
    title: str
    status: Literal["passed", "flagged", "not-applicable"]
    text: Text = ()
    """For a flagged line, the cases and what to do."""


@dataclass(frozen=True)
class Checklist:
    lines: tuple[CheckLine, ...]


@dataclass(frozen=True)
class Facts:
    """Terms, each with its value."""

    entries: tuple[tuple[Text, Text], ...]


@dataclass(frozen=True)
class Reference:
    """A work that the report cites."""

    key: str
    kind: Literal["article", "book", "inproceedings", "phdthesis"]
    authors: tuple[str, ...]
    """Each as `Family, Given`."""
    title: str
    published_in: str
    """The journal, the proceedings, the publisher or the university."""
    year: int
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""


@dataclass(frozen=True)
class Bibliography:
    """The works cited, numbered from 1 in this order."""

    references: tuple[Reference, ...]


Block = Paragraph | Table | Figure | Checklist | Facts | Bibliography


@dataclass(frozen=True)
class Section:
    """A heading with its blocks, and any subsections after them."""

    key: str
    """Top-level keys are `summary`, `results`, `ranking`, `problems`, `parameters`, `success`,
    `convergence`, `methods`, `checklist` and `provenance`."""
    title: Text
    blocks: tuple[Block, ...] = ()
    subsections: tuple["Section", ...] = ()
    """One level deep."""
    screen_only: bool = False
    """A subsection that would make a printed report too long. It holds no figure."""

    def all_blocks(self) -> Iterator[Block]:
        yield from self.blocks
        for subsection in self.subsections:
            yield from subsection.all_blocks()


@dataclass(frozen=True)
class Document:
    """The whole report, from which every format is rendered."""

    title: str
    design: Text
    """The design of the study in one line."""
    sections: tuple[Section, ...]
    references: tuple[Reference, ...]
    values: Mapping[tuple[str, str, str, str], str]
    """Rounded numbers for a paper's prose, by metric, problem, algorithm and statistic."""
    table_links: Mapping[str, TableLinks] = field(default_factory=dict)
    """For the HTML report, by the key of each main table."""
    abridged: Mapping[str, Table] = field(default_factory=dict)
    """What print has in place of a very long table, by its key."""

    def all_blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from section.all_blocks()

    @property
    def in_print(self) -> "Document":
        """Without the subsections that only the HTML report has, and with long tables abridged."""

        def printed(section: Section) -> Section:
            blocks = (
                self.abridged.get(block.key, block) if isinstance(block, Table) else block
                for block in section.blocks
            )
            subsections = (printed(each) for each in section.subsections if not each.screen_only)
            return replace(section, blocks=tuple(blocks), subsections=tuple(subsections))

        return replace(self, sections=tuple(map(printed, self.sections)), abridged={})

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.all_blocks() if isinstance(block, Table)]

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.all_blocks() if isinstance(block, Figure)]
