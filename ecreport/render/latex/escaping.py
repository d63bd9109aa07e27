"""Plain Unicode to LaTeX that prints it as typed."""

import re
import unicodedata
from functools import lru_cache

from ecreport.render.latex.symbols import (
    ACCENTS,
    CEDILLA,
    OGONEK,
    RARE,
    SUBSCRIPTS,
    SUPERSCRIPTS,
    SYMBOLS,
)

_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")
_SPECIAL = re.compile(
    rf"Â₁₂|[{''.join(SUPERSCRIPTS)}]{{2,}}|[{''.join(SUBSCRIPTS)}]{{2,}}"
    r"|(?<![\w+])\+(?![\w+])|[^ !'-;=?-\[\]`-z]"
)
_LIGATURES = re.compile(r"[-‐–—](?=[-‐–—])|,(?=,)|'(?=')|[`!?](?=[`‘“])")
_FOREIGN = re.compile(r"\\ecchar\{(.)\}")
_ITALIC_CORRECTION = "\0"
_UNKNOWN = "\N{WHITE SQUARE}"
_TAKES_CEDILLA = "cgklnrst"


def normalised(text: str) -> str:
    """Composed characters, with one space for any run of spaces or line ends."""
    return _SPACES.sub(" ", unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    text = normalised(text).replace(_ITALIC_CORRECTION, _UNKNOWN)
    # An empty group would not keep `--` from becoming a dash under LuaLaTeX.
    text = _LIGATURES.sub(lambda match: match[0] + _ITALIC_CORRECTION, text)
    return _SPECIAL.sub(lambda match: _spell(match[0]), text)


def _spell(text: str) -> str:
    if text in SYMBOLS:
        return SYMBOLS[text]
    if text == _ITALIC_CORRECTION:
        return r"\/"
    if text == "+":
        return "$+$"
    if text == "Â₁₂":
        return r"$\hat{A}_{12}$"
    for sign, script in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS)):
        if text[0] in script:
            return f"${sign}{{{''.join(script[char] for char in text)}}}$"
    return _accented(text) or _foreign(text)


def _accented(char: str) -> str | None:
    parts = unicodedata.normalize("NFD", char)
    letter, accent = parts[0], parts[1:]
    if not (letter.isascii() and letter.isalpha() and accent in ACCENTS):
        return None
    if accent == CEDILLA and letter.lower() not in _TAKES_CEDILLA:
        return None
    command = f"\\{ACCENTS[accent]}{{{letter}}}"
    return RARE % command if accent == OGONEK else f"{{{command}}}"


def _foreign(char: str) -> str:
    """A character for the engines that read Unicode, with what the others print in its place."""
    # No engine reads these, and LuaTeX takes the replacement character for a decoding error.
    if unicodedata.category(char) in ("Cc", "Cs") or char == "\N{REPLACEMENT CHARACTER}":
        char = _UNKNOWN
    return f"\\ecchar{{{char}}}{{{stand_in(char) or '?'}}}"


def stand_in(char: str) -> str:
    """The ASCII letters or digits that a character is built on, if any."""
    parts = unicodedata.normalize("NFKD", char)
    return "".join(part for part in parts if part.isascii() and part.isalnum())


def foreign_characters(latex: str) -> list[str]:
    """The characters in escaped text that pdfLaTeX cannot set."""
    return _FOREIGN.findall(latex)
