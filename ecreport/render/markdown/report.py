"""The report as one Markdown file, whose pictures are those of `--format png`."""

import re
from collections.abc import Iterator

from ecreport.model.document import (
    Bibliography,
    Block,
    Checklist,
    Document,
    Facts,
    Figure,
    Paragraph,
    Reference,
    Section,
)
from ecreport.model.table import Table
from ecreport.model.text import plain
from ecreport.render.markdown.table import table_blocks
from ecreport.render.markdown.text import block, escaped, fence, heading, inline, wrapped
from ecreport.render.prose import STATUS_WORDS, check_text, doi_address, printable, reference_text


def markdown_report(document: Document) -> str:
    blocks = [heading((document.title,), 1), block(document.design)]
    blocks += [each for section in document.sections for each in _section(section, 2)]
    return "\n\n".join(blocks) + "\n"


def _section(section: Section, level: int) -> Iterator[str]:
    yield heading(section.title, level)
    for each in section.blocks:
        yield from _blocks(each)
    for subsection in section.subsections:
        yield from _section(subsection, level + 1)


def _blocks(content: Block) -> Iterator[str]:
    match content:
        case Paragraph(role="command"):
            command = printable(plain(content.text))
            yield f"{fence(command, 3)}sh\n{command}\n{fence(command, 3)}"
        case Paragraph():
            yield ("> " if content.role == "caveat" else "") + block(content.text)
        case Table():
            yield from table_blocks(content)
        case Figure():
            alternative = "".join(
                f"\\{piece}" if piece in ("[", "]") else escaped(piece)
                for piece in re.split(r"([\[\]])", content.alternative)
            )
            yield f"![{alternative}](figures/{content.key}.png)"
            yield f"**Figure {content.number}.** {inline(content.caption)}"
        case Checklist():
            yield "\n".join(
                f"- **{STATUS_WORDS[line.status]}:** {inline(check_text(line))}"
                for line in content.lines
            )
        case Facts():
            yield "\n".join(
                f"- {wrapped(inline(term) + ':', '**')} {inline(value)}"
                for term, value in content.entries
            )
        case Bibliography():
            works = enumerate(content.references, 1)
            yield "\n".join(f"{number}. {_reference(work)}" for number, work in works)


def _reference(work: Reference) -> str:
    doi = f" <{doi_address(work)}>" if work.doi else ""
    return inline(reference_text(work)) + doi
