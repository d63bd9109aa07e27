"""Splits a printed cell into its numbers, each with the Excel format that prints it alike."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from ecreport.model.table import Cell

_WORD = re.compile(r"(?:± )?\S+")
_NUMBER = re.compile(
    r"(?P<before>[\[(]?(?:± )?)(?P<bound>[<>]?)(?P<sign>[−+-]?)(?P<whole>0+(?:,000)*)"
    r"(?P<decimals>\.0+)?(?:[eE](?P<power>[−+-]?0+))?(?P<percent>%?)(?P<after>[\]),]*)"
)
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
_TO_FLOAT = str.maketrans("−", "-", "[]()±<>%, ")


class CellContent(NamedTuple):
    """What one cell of a sheet holds."""

    text: str
    number: float | None = None
    number_format: str = ""


def pieces(cell: Cell, is_name: bool) -> list[CellContent]:
    """The contents of the sheet's cells for one printed cell.

    `1.20 [0.9, 1.4]` is three numbers; words, and counts such as `3/1/8`, stay text.
    """
    if is_name and not cell.numbers:
        return [CellContent(f"{cell.text} {cell.spread}".rstrip())]
    words = [*_words(cell.text), *_words(cell.spread)]
    numeric = [place for place, word in enumerate(words) if _shape(word)]
    places = range(len(words)) if len(cell.numbers) == len(words) else numeric
    exact = dict(zip(places, cell.numbers, strict=True)) if len(places) == len(cell.numbers) else {}
    # The interval of a rate is printed without its per cent signs.
    is_rate = cell.text.endswith("%")
    return [_piece(word, exact.get(place, math.nan), is_rate) for place, word in enumerate(words)]


def _words(text: str) -> list[str]:
    words: list[str] = _WORD.findall(text)
    is_prose = len(words) > 1 and not (_shape(words[0]) and words[1][0] in "[(±") and text[0] != "["
    return [text] if is_prose else words


def _shape(word: str) -> re.Match[str] | None:
    return _parsed(word.translate(_AS_ZEROS))


@lru_cache(maxsize=1024)
def _parsed(zeros: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(zeros)


def _piece(word: str, exact: float, is_rate: bool) -> CellContent:
    shape = _shape(word)
    if shape is None:
        return CellContent(word)
    printed, is_percent = float(word.translate(_TO_FLOAT)), is_rate or bool(shape["percent"])
    if shape["bound"]:
        # The limit stands for any number beyond it, so without the number it stays text.
        limit = printed / 100 if is_percent else printed
        shown = f'[{shape["bound"]}{limit:G}]"{word}";General'
        return CellContent(word, exact, shown) if math.isfinite(exact) else CellContent(word)
    scale = 100 if is_percent else 1
    number = exact if _rounds_to(scale * exact, printed, shape) else printed / scale
    if not math.isfinite(number):
        return CellContent(word)
    return CellContent(word, number, _number_format(shape, is_percent))


def _rounds_to(number: float, printed: float, shape: re.Match[str]) -> bool:
    """Whether the printed number may stand for this one; whole numbers may end in false zeros."""
    last_digit = 10.0 ** -len((shape["decimals"] or ".")[1:])
    if shape["power"]:
        last_digit *= abs(printed)
    elif not shape["decimals"]:
        last_digit = max(abs(printed) / 2, 0.5)
    return abs(number - printed) <= last_digit


@lru_cache(maxsize=1024)
def _number_format(shape: re.Match[str], is_percent: bool) -> str:
    digits = ("#,##0" if "," in shape["whole"] else "0") + (shape["decimals"] or "")
    if shape["power"]:
        digits += "E+" + shape["power"].lstrip("−+-")
    before, after = (shape[side] and f'"{shape[side]}"' for side in ("before", "after"))
    digits += "%" * is_percent + after
    plus = "+" if shape["sign"] == "+" else ""
    # Without a section of its own, a minus sign would stand before the bracket.
    return f"{before}{plus}{digits};{before}-{digits}" if before or plus else digits
