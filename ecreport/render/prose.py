"""Text as HTML, the PDF, Word, Excel and Markdown all need it."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote

from ecreport.model.document import CheckLine, Reference
from ecreport.model.text import Cite, Inline, Link, Name, Styled, Text

STATUS_WORDS = {"passed": "Passed", "flagged": "Flagged", "not-applicable": "Does not apply"}

# Text fonts lack most of these, and borrowed ones never match.
_SCRIPTS = re.compile("([₀-₉]+|[⁺⁻⁰¹²³⁴-⁹]+)")
_OTHER_SCRIPTS = re.compile("[\u0590-\u1cff\u2e80-\U0001d3ff\U0001d800-\U0010ffff]")
_RELATION = re.compile(" ([=<>≤≥]) ")
_UNBROKEN = "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}"
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class Span(NamedTuple):
    text: str
    tag: str = ""
    """`i`, `b`, `code`, `sub`, `sup`, `a`, `bdi` (a name in another script) or nothing."""
    target: str = ""
    """The id that an `a` leads to."""


def spans(text: Text) -> Iterator[Span]:
    """The text as stretches that each need at most one element."""
    for part in text:
        span = _span(part)
        if span.tag or span.text.isascii():
            yield span
            continue
        for index, piece in enumerate(_SCRIPTS.split(span.text)):
            if index % 2:
                yield Span(normalize("NFKC", piece), "sub" if "₀" <= piece[0] <= "₉" else "sup")
            elif piece:
                yield Span(piece)


def _span(part: Inline) -> Span:
    match part:
        case str():
            return Span(_RELATION.sub(_UNBROKEN, part))
        case Name() if _OTHER_SCRIPTS.search(part.text):
            return Span(part.text, "bdi")
        case Styled():
            return Span(part.text, {"italic": "i", "bold": "b", "code": "code"}[part.style])
        case Cite():
            return Span(part.text.replace(" ", "\N{NO-BREAK SPACE}"), "a", f"ref-{part.keys[0]}")
        case Link():
            unbroken = part.text.replace(" ", "\N{NO-BREAK SPACE}")
            return Span(unbroken, "a", f"{part.kind}-{part.key}")
    return Span(part.text)


def printable(text: str) -> str:
    """The text on one line, with � for each control character, most of which XML forbids."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def check_text(line: CheckLine) -> Text:
    """What follows a check's status. Its title says what is true when it passes."""
    if line.status == "flagged" and line.text:
        return line.text
    return (f"{line.title}. ", *line.text) if line.text else (f"{line.title}.",)


def reference_text(work: Reference) -> Text:
    """An entry of the bibliography, without its DOI."""
    start = f"{'; '.join(work.authors)} ({work.year}). "
    stop = " " if work.title[-1:] in ".?!" else ". "
    end = (
        (f" {work.volume}" if work.volume else "")
        + (f"({work.issue})" if work.issue else "")
        + (f", {re.sub('--?', '–', work.pages)}" if work.pages else "")
        + "."
    )
    if work.kind in ("book", "phdthesis"):
        kind = "PhD thesis, " if work.kind == "phdthesis" else ""
        return (start, Styled(work.title, "italic"), stop + kind + work.published_in + end)
    within = "In " if work.kind == "inproceedings" else ""
    return (start + work.title + stop + within, Styled(work.published_in, "italic"), end)


def doi_address(work: Reference) -> str:
    return f"https://doi.org/{quote(work.doi)}"
