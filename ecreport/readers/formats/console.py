"""Text that was printed for a screen, without what only the screen needs."""

import re

from ecreport.model.errors import InputError
from ecreport.readers.files import InputFile
from ecreport.readers.numbers import PLAIN_NUMBER

_COLOUR = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_REDRAWN = re.compile(r"\r(?![\r\n])")
_ON_NEXT_LINE = re.compile(
    rf"([:=])([ \t\r]*+\n\s*+)({PLAIN_NUMBER})(?=[ \t\r]*+$)(?!\s*+[-+.\d])", re.MULTILINE
)
_R_VECTOR = re.compile(r"^ *\[1\] (.*(?:\n *\[(?!1\])\d+\] .*)*)", re.MULTILINE)
_R_INDEX = re.compile(r"(?<!\S)\[(?:(\d+),|,(\d+))\](?!\S)")
_MATLAB_DISPLAY = re.compile(r"^ +(1\.0e[-+]\d+ \*|Columns \d+ through \d+)\s*$", re.MULTILINE)


def without_colours(text: str) -> str:
    return _COLOUR.sub("", text) if "\x1b" in text else text


def as_log(text: str) -> str:
    """With a line for each state of a progress bar, and each value on the line of its name."""
    text = without_colours(_REDRAWN.sub("\n", text) if "\r" in text else text)
    if _ON_NEXT_LINE.search(text[:50_000] + text[-50_000:]):
        return _ON_NEXT_LINE.sub(r"\1 \3\2", text)
    return text


def without_console_marks(text: str, file: InputFile) -> str:
    """R numbers what it prints, as `[1]` and `[2,]`, and MATLAB puts names in `{'…'}`."""
    head = text[:6_000]
    if ("*" in head or "through" in head) and (mark := _MATLAB_DISPLAY.search(head)):
        raise InputError(
            f"{file.name} has MATLAB's '{mark[1]}', so its numbers are scaled or wrapped for the "
            f"screen. Save them with writematrix or save{file.or_omit}."
        )

    def vector(match: re.Match[str]) -> str:
        items = re.sub(r"\[\d+\]", "", match[1]).strip()
        return items.strip('"') if '"' in items or len(items.split()) < 2 else f"[{items}]"

    if "[1" in head and (_R_INDEX.search(head) or 2 * head.count("] ") > head.count("\n")):
        text = _R_INDEX.sub(lambda own: (own[1] or own[2]).rjust(len(own[0])), text)
        text = _R_VECTOR.sub(vector, text)
    if "___" in head:
        text = re.sub(r"\{'([^'\n]*)' *\}", lambda own: own[1].center(len(own[0])), text)
    return text
