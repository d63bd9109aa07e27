"""Numbers the citations and lists the works cited."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecreport.model.document import Paragraph, Reference
from ecreport.model.text import Cite, Inline


def with_references(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], tuple[Reference, ...]]:
    """The paragraphs with their citations numbered in order of first use, and those works."""
    numbers: dict[str, int] = {}

    def numbered(part: Inline) -> Inline:
        if not isinstance(part, Cite):
            return part
        cited = sorted(numbers.setdefault(key, len(numbers) + 1) for key in part.keys)
        return Cite(tuple(sorted(part.keys, key=numbers.__getitem__)), str(cited))

    cited = [replace(each, text=tuple(map(numbered, each.text))) for each in paragraphs]
    works = _works()
    references = tuple(
        Reference(key=key, **{**works[key], "authors": tuple(works[key]["authors"])})
        for key in numbers
    )
    return cited, references


def _works() -> dict[str, Any]:
    """The works that can be cited: those listed here, and in any topic's own `references.toml`."""
    lists = Path(__file__).parent.parent.glob("*/references.toml")
    return {k: work for path in lists for k, work in tomllib.loads(path.read_text("utf-8")).items()}
