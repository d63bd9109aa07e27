"""Breaks text into lines, so that the width and height of every label are known."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ecreport.model.text import Name, Styled, Text
from ecreport.render.latex.escaping import escape, normalised
from ecreport.render.latex.fonts import Font
from ecreport.render.latex.prose import LONGEST_WORD, fragments, styled

_RAW = "raw"
_AFTER_SPACE = "after a space"
"""The style of an empty piece that opens a line which was broken at a space."""
_LATEX_COMMAND = re.compile(r"\\[A-Za-z]+(?=\{)|[{}$^_]")
_LATEX_SYMBOL = re.compile(r"\\[A-Za-z]+")
_TALL = re.compile(r"[^ -~−≈±–]")
_PLAIN = re.compile(r"[!-~−]+(?: [!-~−]+)*")
_TALL_LINE = 2.0
_TALL_RAW_LINE = 4.0


class WrappedText(NamedTuple):
    """A text broken into lines, with its size."""

    latex: tuple[str, ...]
    joints: tuple[str, ...]
    """What stands before each line when they run on as a paragraph."""
    width: float
    rows: int
    """How many lines tall it is; a display name in LaTeX may take several in one of `latex`."""
    excess: float
    """Height beyond those lines, for accents and formulas."""

    def height(self, leading: float) -> float:
        return self.rows * leading + self.excess

    def flow(self, start: int = 0, stop: int | None = None) -> str:
        """Some of the lines as a paragraph, which TeX can break where they end."""
        if len(self.latex) == 1:
            return "" if start else self.latex[0]
        pairs = list(zip(self.joints, self.latex, strict=True))[start:stop]
        return "".join(part for pair in pairs for part in pair)[len(pairs[0][0]) :] if pairs else ""


class _Piece(NamedTuple):
    text: str
    style: str
    width: float


@lru_cache(maxsize=4096)
def unbroken(text: Text, font: Font) -> WrappedText:
    """The text on one line."""
    if len(text) == 1 and isinstance(only := text[0], str) and _PLAIN.fullmatch(only):
        return WrappedText((escape(only),), ("",), font.width(only), 1, 0)
    return broken(text, font, math.inf)


@lru_cache(maxsize=4096)
def broken(
    text: Text, font: Font, limit: float, longest: int = LONGEST_WORD, at_joints: bool = False
) -> WrappedText:
    """The text in even lines of at most `limit`, unless a word of `longest` letters is wider.

    With `at_joints`, shorter words may be broken too, where they have a joint such as a hyphen.
    """
    words = list(_words(text, font, longest, at_joints))
    lines = _filled(words, limit)
    if len(lines) > 1:
        shortest = sum(map(_width, lines)) / len(lines)
        for share in (0.0, 0.25, 0.5, 0.75):
            even = _filled(words, min(shortest + share * (limit - shortest), limit))
            if len(even) == len(lines):
                lines = even
                break
    latex, widths, rows, excess = [], [0.0], 0, 0.0
    joints = tuple(" " if line[0].style == _AFTER_SPACE else r"\allowbreak{}" for line in lines)
    for line in lines:
        source, width = _latex(line), _width(line)
        is_raw = any(piece.style == _RAW for piece in line)
        if is_raw and width > limit and source.count(" ") > 1:
            rows, width = rows + math.ceil(1.5 * width / limit), limit
        is_tall = any(_TALL.search(piece.text) for piece in line)
        excess += _TALL_RAW_LINE if is_raw else _TALL_LINE * is_tall
        latex.append(source)
        widths.append(width)
    return WrappedText(tuple(latex), joints, max(widths), rows + len(lines), excess)


@lru_cache(maxsize=256)
def line_count(text: Text, font: Font, width: float) -> int:
    """At least as many lines as TeX needs for a paragraph."""
    words = list(_words(text, font, LONGEST_WORD))
    return sum(math.ceil(_width(line) / width) for line in _filled(words, 0.94 * width))


def _words(text: Text, font: Font, longest: int, at_joints: bool = False) -> Iterator[list[_Piece]]:
    """The stretches between places where a line may end. A space begins the next one."""
    word: list[_Piece] = []
    for part in text:
        if isinstance(part, Name) and part.latex is not None:
            word.append(_Piece(part.latex, _RAW, _raw_width(part.latex, font)))
            continue
        style = part.style if isinstance(part, Styled) else ""
        measure = (font.in_style(style) if style else font).width
        content = normalised(part if isinstance(part, str) else part.text)
        for index, token in enumerate(content.split(" ")):
            if index:
                yield word
                word = [_Piece(" ", style, measure(" "))]
            for position, fragment in enumerate(fragments(token, longest, at_joints)):
                if position:
                    yield word
                    word = []
                if fragment:
                    word.append(_Piece(fragment, style, measure(fragment)))
    yield word


def _raw_width(latex: str, font: Font) -> float:
    """A generous guess at the width of a user's LaTeX, since only TeX knows what it prints."""
    printed = _LATEX_SYMBOL.sub("M", _LATEX_COMMAND.sub("", latex))
    operators = sum(printed.count(sign) for sign in "+-=<>,") if "$" in latex else 0
    face = font.in_style("code" if "\\texttt" in latex else "bold")
    return face.width(printed) + 0.6 * font.size * operators


def _filled(words: list[list[_Piece]], limit: float) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = []
    used = math.inf
    for word in words:
        width = _width(word)
        if lines and used + width <= limit:
            lines[-1] += word
            used += width
        elif start := word[1:] if word and word[0].text == " " else word[:]:
            lines.append(
                start if len(start) == len(word) else [_Piece("", _AFTER_SPACE, 0), *start]
            )
            used = _width(start)
    return lines


def _width(pieces: list[_Piece]) -> float:
    return sum([piece.width for piece in pieces])


def _latex(line: list[_Piece]) -> str:
    runs: list[list[str]] = []
    for piece in line:
        if runs and runs[-1][0] == piece.style != _RAW:
            runs[-1][1] += piece.text
        else:
            runs.append([piece.style, piece.text])
    return "".join(_styled(text, style) for style, text in runs if style != _AFTER_SPACE)


def _styled(text: str, style: str) -> str:
    if style == _RAW:
        return f"{{{text}}}"
    return styled(escape(text), style) if style else escape(text)
