"""Cells to numbers, exactly, however they are spelled."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache
from typing import Literal

import numpy as np
import pandas as pd

Marks = Literal["point", "comma", "comma-ungrouped", "unclear"]
"""A table's decimal mark. `1.234` is ambiguous under `comma-ungrouped`, `1,234` under `unclear`."""


class State(IntEnum):
    NUMBER = 0
    PERCENT = 1
    TRUTH = 2
    BLANK = 3
    DASH = 4
    FAILED = 5
    AMBIGUOUS = 6
    UNREADABLE = 7


@dataclass(frozen=True)
class Numbers:
    values: np.ndarray
    states: np.ndarray
    spreads: np.ndarray | None = None
    """The second number of cells such as `1.2 ± 0.4`."""

    def take(self, positions: np.ndarray) -> "Numbers":
        spreads = None if self.spreads is None else self.spreads[positions]
        return Numbers(self.values[positions], self.states[positions], spreads)


PLAIN_NUMBER = r"-?\d++(?:\.\d*+)?+(?:[eE][-+]?\d++)?+"
UNSAVED_FORMULA = "a formula with no saved value"

_FAILURE = re.compile(
    r"""[-+]?nan(\(ind\))?|\#?n[/.]?a\.?|<na>|null|none|nil|missing|[-–—?.]|--+
    |time[d\ ]*-?out|t/?o|dnf|fail(ed|ure)?|crash(ed)?|err(or)?|oom|killed|aborted
    |mem(ory)?[\ -]?out|m/?o|out[\ -]of[\ -]memory|unsolved|infeasible|\#(div/0|num|value)!""",
    re.IGNORECASE | re.VERBOSE,
)
_TRUTHS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_SPELLING = str.maketrans(
    {"−": "-", "–": "-", "∞": "inf", "\u00a0": " ", "\u202f": " ", "’": "'", "．": "."}
)
_NUMBER = re.compile(
    r"'?([-+]?) ?(\d[\d.,' ]*?|[.,]\d+)(?:[ed]([-+]?\d{1,4})| ?[x×*] ?10\^([-+]?\d{1,4}))? ?(%?)",
    re.IGNORECASE,
)
_WITH_SPREAD = re.compile(r"(.+?)\s*(?:(?:±|\+/?-|\\pm)\s*(.+?)|\(±?(.+?)\))")
_MARK = r"[-+=≈~*†‡•◦∘○●↑↓▲▼△▽]"
_MARKS = re.compile(rf"(?:\s|{_MARK}|[(\[]{_MARK}+[)\]])+$")
_RANK = re.compile(r"\s*[(\[]\d{1,3}(?:\.[05])?[)\]]$")
_LATEX = (
    (r"\\(?:\w*color|cite\w*|label|\w*note|phantom|rotatebox)(?:\[[^][]*\])?\{[^{}]*\}", ""),
    (r"(?<!\\)\$", ""),
    (r"\s+", " "),
    (r" ?\\(?:times|cdot)\s*10\^\{?([-+]?\d+)", r"e\1"),
    (r"(?:_\{)?\\(?:text)?pm(?![a-z])", "±"),
    (
        r"\\(?:(?:text|math)(?:bf|it|rm|tt|sc|sf)?|bf(?:series)?|bm|bold(?:math|symbol)|emph"
        r"|it|num|underline|tiny|small|(?:script|footnote)size|makecell|shortstack)(?![a-z])"
        r"|\\[\\ ,;]|~",
        " ",
    ),
    (r"\\approx", "≈"),
    (r"\\infty", "inf"),
    (r"\\(?=[%_&#$])|[{}]", ""),
    (r"(?<=[\d)]) *\^[^\d±(]*+(?!\d)|\^(?=[+*-] *$)", ""),
    (r"\s+", " "),
    (r"(?<=\() | (?=[)%])", ""),
)
_PRINTED = re.compile(
    r"(?:(?:np|numpy)\.(?:float|int)\d+|tensor|array)\(\[?([^\s,]+?)\]?(?:, \w+=.*)?\)"
    r"|\[ ?(\S*[.e]\S*?) ?\]|\((\S+),\)"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?")
is_plain = re.compile(PLAIN_NUMBER).fullmatch
_COUNT = re.compile(r"0|[1-9]\d{0,14}")
_ONE_MARK = re.compile(r"\d*[.,]?\d*")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_LONGEST = 400


def is_failure(text: str) -> bool:
    return _FAILURE.fullmatch(text) is not None


def is_number(text: str) -> bool:
    """Whether a cell holds a value under some decimal mark."""
    return bool(is_plain(text)) or read_cell(text, "point")[1] <= State.TRUTH


def is_count(text: str) -> bool:
    """Whether it is a whole number that a float gives back as typed, unlike 007."""
    return _COUNT.fullmatch(text) is not None


def read_cell(text: str, marks: Marks) -> tuple[float, State, float]:
    """A cell's value, its state and its spread."""
    if not text:
        return math.nan, State.BLANK, math.nan
    value, state = _read_number(text, marks)
    if state != State.UNREADABLE or len(text) > _LONGEST:
        return value, state, math.nan
    if is_failure(text):
        return math.nan, State.FAILED if text.strip("-–—") else State.DASH, math.nan
    if text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()], State.TRUTH, math.nan
    if printed := _PRINTED.fullmatch(text):
        return *_read_number(printed[printed.lastindex or 0], marks), math.nan
    return _read_published(text, marks)


def without_latex(text: str) -> str:
    """A cell without its type faces, colours and footnotes. Other commands stay as they are."""
    for pattern, plain in _LATEX:
        text = re.sub(pattern, plain, text)
    return text.strip()


@lru_cache(maxsize=2**14)
def _read_published(text: str, marks: Marks) -> tuple[float, State, float]:
    """A cell as papers print it: with a spread, a rank, or the mark of a test."""
    plain = without_latex(text) if "\\" in text or "$" in text or "{" in text else text
    text = _MARKS.sub("", plain.translate(_SPELLING))
    unranked = _MARKS.sub("", _RANK.sub("", text))
    if match := _WITH_SPREAD.fullmatch(unranked) or _WITH_SPREAD.fullmatch(text):
        second = match[2] or match[3]
        is_relative = second.endswith("%") and not match[1].endswith("%")
        if is_relative and match[3] and "±" not in text:  # As a cost with its gap: 840 (2.2%).
            return *_read_number(match[1], marks), math.nan
        first = match[1] + "%" * is_relative
        mean, state = _read_number(first, marks)
        spread, other = _read_number(second + "%" * (state == 1 and second[-1] != "%"), marks)
        return mean, max(state, other), spread
    if text.isdecimal() and text != plain:
        return math.nan, State.UNREADABLE, math.nan  # 3600+ is a limit, and 2* may be a name.
    return *_read_number(text, marks), math.nan


def _read_number(text: str, marks: Marks) -> tuple[float, State]:
    if len(text) > _LONGEST or "_" in text:
        return math.nan, State.UNREADABLE
    if not text.isascii():
        text = text.translate(_SPELLING)
    if marks in ("point", "unclear") or "." not in text:
        with suppress(ValueError):
            value = float(text)
            return value, State.FAILED if math.isnan(value) else State.NUMBER
    if not (match := _NUMBER.fullmatch(text)):
        return math.nan, State.UNREADABLE
    sign, digits, exponent, power, percent = match.groups()
    if _EITHER.fullmatch(digits) and not (exponent or power):
        mark = digits[-4]
        if (marks, mark) in (("unclear", ","), ("comma-ungrouped", ".")):
            return math.nan, State.AMBIGUOUS
        if (marks, mark) in (("point", ","), ("comma", ".")):
            digits = digits.replace(mark, "")
    elif not _ONE_MARK.fullmatch(digits):
        if not (grouped := _GROUPED.fullmatch(digits)):
            return math.nan, State.UNREADABLE
        digits = digits.replace(grouped[1], "")
    shift = int(exponent or power or 0) - 2 * bool(percent)
    value = float(Decimal(f"{sign}{digits.replace(',', '.')}e{shift}"))
    return value, State.PERCENT if percent else State.NUMBER


def read_cells(texts: np.ndarray, marks: Marks) -> Numbers:
    """Read an array of strings."""
    if marks in ("point", "unclear") and "_" not in "".join(texts):
        with suppress(ValueError):
            return of_floats(texts.astype(np.float64), State.FAILED)
    codes, distinct = pd.factorize(texts)
    read = np.array([read_cell(text, marks) for text in distinct], np.float64).reshape(-1, 3)[codes]
    values, states, spreads = read[:, 0], read[:, 1].astype(np.int8), read[:, 2]
    if (states == State.PERCENT).any():
        # Beside 95%, a bare 93 may have lost its sign.
        states[(states == State.NUMBER) & (np.abs(values) > 1)] = State.UNREADABLE
    return Numbers(values, states, None if np.isnan(spreads).all() else spreads)


def of_floats(values: np.ndarray, missing: State = State.BLANK) -> Numbers:
    return Numbers(values, np.isnan(values).view(np.int8) * np.int8(missing))


def _shows(mark: str) -> re.Pattern[str]:
    """Numbers in which this mark cannot be grouping thousands."""
    return re.compile(
        rf"^[-+−]?(?:(?:0?|\d{{4,}}|\d{{1,3}}(?:[^\S\n]\d{{3}})+)[{mark}]\d+|\d+[{mark}](?:\d\d?|\d{{4,}}|\d+(?=[eEdD])))"
        rf"(?:[eEdD][-+−]?\d+)? ?(?:%|±.*|\(.*|{_MARK}+)?$",
        re.MULTILINE,
    )


_DECIMAL_COMMA, _DECIMAL_POINT = _shows(","), _shows(".")
_GROUPING_POINT = re.compile(r"^[-+−]?\d{1,3}(?:\.\d{3})+(?:,\d+|\.\d{3})$", re.MULTILINE)
_GROUPING_COMMA = re.compile(r"^[-+−]?\d{1,3}(?:,\d{3})+(?:\.\d+|,\d{3})$", re.MULTILINE)


def marks_of(cells: Iterable[str]) -> Marks:
    """The decimal mark that a table's own cells show."""
    text = "\n".join(cells)
    if "," not in text:
        return "point"
    commas, points = len(_DECIMAL_COMMA.findall(text)), len(_DECIMAL_POINT.findall(text))
    if _GROUPING_POINT.search(text) and commas >= points:
        return "comma"
    if commas > points:
        return "comma-ungrouped"
    return "point" if not commas and (points or _GROUPING_COMMA.search(text)) else "unclear"


def text_of(value: object) -> str:
    """A typed cell as the text that would be typed for it."""
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(float(value)).removesuffix(".0")
    return "" if value is None else str(value).strip()


def digits_in(cell: str) -> int:
    """How many digits a number is typed with, without the zeros at either end."""
    return len(cell.strip("-0.").replace(".", ""))


def counts_up(cells: Iterable[str]) -> bool:
    """Whether the cells are 0, 1, 2, … or 1, 2, 3, …"""
    texts = list(cells)
    first = int(texts[0] == "1") if texts else 0
    return bool(texts) and all(text == str(n) for n, text in enumerate(texts, first))
