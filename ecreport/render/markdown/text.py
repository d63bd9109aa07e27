"""Text as Markdown, in which a user's names stay text."""

import re
from itertools import groupby

from ecreport.model.text import Styled, Text, plain
from ecreport.render.prose import printable

# Only what would be read as syntax is escaped, so that the file itself stays readable.
_SYNTAX = re.compile(
    r"""[\\`*|~$^@]
    | (?<![^\W_])_ | _(?![^\W_])    # emphasis; not inside a word
    | <(?![ \d])                    # HTML and autolinks; not p < 0.05
    | &(?=\#?\w+;)                  # entities
    | \](?=[(\[:{]) | \[(?=[\^!\[]) # links, footnotes and alerts
    | :(?=//|[\w+-]+:)              # bare addresses and emoji
    | (?<=www)\.""",
    re.VERBOSE | re.IGNORECASE,
)
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>+=-]))")
_DELIMITERS = {"italic": "*", "bold": "**"}


def escaped(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", printable(text))


def inline(text: Text, in_table: bool = False) -> str:
    """The text as Markdown within a line.

    Neighbouring parts are escaped as one, since syntax may span them.
    """
    pieces = []
    for is_styled, parts in groupby(text, lambda part: isinstance(part, Styled)):
        if is_styled:
            pieces += [_styled(part, in_table) for part in parts if isinstance(part, Styled)]
        else:
            pieces.append(escaped(plain(tuple(parts))))
    return "".join(pieces)


def block(text: Text) -> str:
    """The text as Markdown that starts a line, where more characters have a meaning."""
    return _BLOCK_START.sub(r"\1\\", inline(text).strip())


def heading(text: Text, level: int) -> str:
    return "#" * level + " " + re.sub("[#{]", r"\\\g<0>", inline(text).strip())


def wrapped(markdown: str, delimiter: str) -> str:
    """The text between two delimiters, with its spaces outside them.

    Emphasis holds only where no space touches its delimiters from inside.
    """
    core = markdown.strip()
    return markdown.replace(core, delimiter + core + delimiter, 1) if core else markdown


def fence(code: str, least: int) -> str:
    """More backticks than the code has in a row."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _styled(part: Styled, in_table: bool) -> str:
    if part.style != "code":
        return wrapped(escaped(part.text), _DELIMITERS[part.style])
    code = printable(part.text).replace("|", r"\|" if in_table else "|")
    ticks, padding = fence(code, 1), " " * ("`" in code)
    return code and ticks + padding + code + padding + ticks
