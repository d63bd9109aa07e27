"""The files of latex/."""

from collections.abc import Callable, Iterator, Mapping

from ecreport.model.document import Document, Paragraph
from ecreport.model.errors import some_of
from ecreport.model.settings import Settings
from ecreport.render.latex import Written
from ecreport.render.latex.escaping import foreign_characters
from ecreport.render.latex.floats import contents, floats_of, half_width, pair_figures
from ecreport.render.latex.tables import table_sources
from ecreport.render.latex.templates import Templates
from ecreport.render.latex.values import arrange

MOST_VALUES_LOADED = 150_000
"""More would crowd the tables out of the memory that pdfLaTeX and XeLaTeX start with."""


def ready_to_write() -> Callable[[Document, Settings, object], Written]:
    """Compile the templates, and return the function for a `Worker` to call."""
    Templates(Settings()).compile_all()
    return lambda document, settings, progress: latex_files(
        document, settings, table_sources(document.tables, settings)
    )


def latex_files(document: Document, settings: Settings, sources: Mapping[str, str]) -> Written:
    """All files of latex/, given each table's LaTeX by its key."""
    templates = Templates(settings)
    loads_values = len(document.values) <= MOST_VALUES_LOADED
    paths, venue = templates.paths, templates.venue
    every = [item for section in document.sections for item in floats_of(section, venue, sources)]
    floats = [item for item in every if item.block.in_appendix]
    wide = any(item.wide for item in floats)
    # A user's own look for figures must reach them all.
    if wide and not templates.is_replaced("figure.tex"):
        pair_figures(floats, venue)
    contexts: dict[str, dict[str, object]] = {
        "preamble.tex": {"loads_values": loads_values, "packages": _packages(sources)},
        "main.tex": {"summary": _paragraphs(document, "summary")},
        "appendix.tex": {
            "floats": floats,
            "wide": wide,
            "half_width": half_width(venue),
            "contents": contents(floats, venue),
        },
        "methods.tex": {"paragraphs": _paragraphs(document, "methods")},
        "values.tex": {"numbers": arrange(document.values, settings.name)},
        "references.bib": {},
    }
    texts = {paths.float("table", table.key): sources[table.key] for table in document.tables}
    for item in every:
        if item.kind == "figure":
            texts[paths.float("figure", item.block.key)] = templates.fill(
                "one_figure.tex", document=document, floats=floats, item=item, wide=item.wide
            )
    for name, context in contexts.items():
        texts[paths.file(name)] = templates.fill(name, document=document, **context)
    notices = list(_notices(texts, loads_values))
    return {f"latex/{name}": text.encode() for name, text in texts.items()}, notices


def _packages(sources: Mapping[str, str]) -> list[str]:
    """The packages that these tables need beyond the usual ones."""
    needs = {"colortbl": r"\cellcolor", "rotating": r"\begin{sidewaystable"}
    return [name for name, use in needs.items() if any(use in text for text in sources.values())]


def _paragraphs(document: Document, key: str) -> list[Paragraph]:
    sections = (section for section in document.sections if section.key == key)
    blocks = (block for section in sections for block in section.all_blocks())
    return [block for block in blocks if isinstance(block, Paragraph)]


def _notices(texts: Mapping[str, str], loads_values: bool) -> Iterator[str]:
    foreign = dict.fromkeys(char for text in texts.values() for char in foreign_characters(text))
    if foreign:
        shown = (char if char.isprintable() else f"U+{ord(char):04X}" for char in foreign)
        yield (
            f"pdfLaTeX cannot set {some_of(shown)}, and prints ? or a plain letter instead. "
            "Compile with XeLaTeX or LuaLaTeX and a font that has them, or give a display name "
            "in the settings file."
        )
    if not loads_values:
        yield (
            f"latex/values.tex holds over {MOST_VALUES_LOADED:,} numbers, which may exhaust "
            "pdfLaTeX's memory, so preamble.tex leaves it out. To use \\ecvalue, input it yourself "
            "and compile with LuaLaTeX."
        )
