"""The options that change how results look, and which files are written."""

from dataclasses import dataclass
from typing import Literal

from ecreport.model.formats import DEFAULT_FORMATS, FORMATS, Format
from ecreport.model.option import option
from ecreport.model.reading_options import Named

VenueName = Literal[
    "article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"
]
Style = Literal[
    "median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"
]
NotationName = Literal["fixed", "scientific"]


@dataclass(frozen=True)
class DisplayName:
    """What to print in place of a name. `latex` is used as it stands, in LaTeX output alone."""

    text: str | None = None
    latex: str | None = None


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class PresentationOptions:
    venue: VenueName | float = option(
        "article",
        "The document class that tables and figures must fit, or a text width such as 430pt.",
        unit="pt",
        above=150,
        below=1500,
    )
    style: Style | None = option(None, "What a cell of the main table shows.")
    marks: Literal["algorithm", "control"] = option(
        "algorithm", "Whose win a + marks and the counts count: each algorithm's or the control's."
    )
    hide_inconclusive: bool = option(False, "Print no ≈ in the cells of tables.", "flag")
    notation: NotationName | None = option(
        None, "Print 56.9 or 5.69E+01; unless given, fixed where that suits a whole table."
    )
    digits: int | None = option(None, "Significant digits.", metavar="N", above=0, below=18)
    flat: bool = option(
        False, "Put all LaTeX files and figures directly in latex/, to copy beside a paper.", "flag"
    )
    panels: tuple[str, ...] = option(
        (), "The problems of a grid of plots for the main text.", "commas", metavar="F1,F5,F10"
    )
    panels_width: Literal["column", "page"] | None = option(
        None, "Whether that grid takes one column or spans the page."
    )
    each_problem: bool = option(
        False, "Give every problem its own figures and table, however many there are.", "flag"
    )
    scale: Literal["auto", "linear", "log"] = option(
        "auto", "The value axis of curves and box plots."
    )
    curves: Literal["median", "mean"] = option("median", "What a convergence curve follows.")
    bands: Literal["auto", "all", "control", "none"] = option(
        "auto", "Which convergence curves have a band between their quartiles."
    )
    colour: dict[str, tuple[str, ...]] = option(
        {}, "An algorithm's colour, such as DE=red or DE=#0072b2.", "pairs", metavar="NAME=COLOUR"
    )
    paper: Literal["a4", "letter"] = option("a4", "The page size of the PDF.")
    title: str | None = option(None, "The report's title.", metavar="TEXT")
    name: str | None = option(
        None, "A prefix for LaTeX labels and value keys, for several studies in one paper."
    )
    names: dict[Named, dict[str, DisplayName]] = option(
        {}, "Display names of algorithms, problems, metrics or groups.", "file"
    )
    captions: dict[str, str] = option({}, "Captions, by a table's or figure's key.", "file")
    notes: dict[str, str] = option({}, "Notes under tables, by the table's key.", "file")


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class OutputOptions:
    """These belong to one run of the program, so no archive stores them."""

    format: tuple[Format, ...] = option(
        DEFAULT_FORMATS,
        f"The formats to write, of {', '.join(FORMATS)}; the first four unless given.",
        "commas",
        metavar=",".join(DEFAULT_FORMATS),
    )
    no_figures: bool = option(False, "Draw no figures.", "flag")
    templates: str | None = option(
        None, "A folder of templates that replace the built-in ones.", metavar="DIR"
    )
    force: bool = option(False, "Replace files that were edited or are not ours.", "flag")
