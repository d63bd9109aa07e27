"""Puts the sections in order, and numbers their tables and figures."""

from collections.abc import Callable, ItemsView, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import count
from typing import TypeVar

from ecreport.compose.checks.checklist import check_lines
from ecreport.compose.compare.screen import table_links
from ecreport.compose.context import Context
from ecreport.compose.filters import filters_in_caption
from ecreport.compose.length import abridgements
from ecreport.compose.methods import method_paragraphs
from ecreport.compose.provenance import provenance_blocks
from ecreport.compose.summary import design_line, summary_blocks
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.text.references import with_references
from ecreport.compose.topics import topics_of
from ecreport.compose.values import named_values
from ecreport.model.analysis import Analysis
from ecreport.model.document import (
    Bibliography,
    Block,
    Checklist,
    Document,
    Figure,
    Section,
)
from ecreport.model.settings import Settings
from ecreport.model.table import Table
from ecreport.model.text import plain

Key = TypeVar("Key")
Value = TypeVar("Value")


class _OnFirstUse(Mapping[Key, Value]):
    """What only one format needs, so that the others neither pay nor wait for it."""

    def __init__(self, make: Callable[[], dict[Key, Value]]) -> None:
        self._made = cache(make)

    def __getitem__(self, key: Key) -> Value:
        return self._made()[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._made())

    def items(self) -> ItemsView[Key, Value]:
        return self._made().items()

    def __len__(self) -> int:
        return len(self._made())


def compose(analysis: Analysis, settings: Settings) -> Document:
    return document_of(Context(analysis, settings))


def document_of(context: Context) -> Document:
    methods, references = with_references(method_paragraphs(context))
    bibliography = (Bibliography(references),) if references else ()
    sections = (
        Section("summary", ("Summary",), tuple(summary_blocks(context))),
        *(section for topic in topics_of(context) for section in topic.sections(context)),
        Section("methods", ("Methods",), (*methods, *bibliography)),
        Section("checklist", ("Checklist",), (Checklist(tuple(check_lines(context))),)),
        Section("provenance", ("Provenance",), tuple(provenance_blocks(context))),
    )
    document = Document(
        title=context.settings.title or _default_title(context),
        design=design_line(context),
        sections=_numbered([s for s in sections if s.blocks or s.subsections], context),
        references=references,
        values={},
    )
    return replace(
        document,
        abridged=abridgements(context, document.in_print.tables),
        table_links=_OnFirstUse(lambda: table_links(context, document)),
        values=_OnFirstUse(lambda: named_values(context, document.tables)),
    )


def _default_title(context: Context) -> str:
    names = context.study.algorithms
    if context.study.factors:
        return "Parameter study"
    if len(names) > 3:
        return f"Comparison of {len(names)} algorithms"
    template = "Results of {names}" if len(names) == 1 else "Comparison of {names}"
    return plain(say(template, names=context.algorithms(names)))


def _numbered(sections: list[Section], context: Context) -> tuple[Section, ...]:
    """Number the tables and figures, and give them the user's captions and notes.

    A table may be copied into a paper alone, so each caption says what filters left out.
    """
    settings, filters = context.settings, filters_in_caption(context)
    tables, figures = count(1), count(1)

    def finished(block: Block) -> Block:
        if isinstance(block, Table) and (note := settings.notes.get(block.key)) is not None:
            block = replace(block, note=(note,) if note else ())
        if isinstance(block, Table | Figure):
            caption = sentences(block.caption, filters) if filters else block.caption
            if block.key in settings.captions:
                caption = (settings.captions[block.key],)
            number = next(tables if isinstance(block, Table) else figures)
            return replace(block, number=number, caption=caption)
        return block

    def walk(section: Section, on_screen: bool) -> Section:
        due = section.screen_only == on_screen
        blocks = tuple(map(finished, section.blocks)) if due else section.blocks
        subsections = tuple(walk(each, on_screen) for each in section.subsections)
        return replace(section, blocks=blocks, subsections=subsections)

    # What is left out in print is numbered last, so that the printed numbers have no gaps.
    for on_screen in (False, True):
        sections = [walk(section, on_screen) for section in sections]
    return tuple(sections)
