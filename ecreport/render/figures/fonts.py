"""The font of a text: one that comes with Matplotlib, or else an installed one."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.font_manager import (
    FontEntry,
    FontProperties,
    findfont,
    findSystemFonts,
    fontManager,
    get_font,
)

FAMILIES = ["STIXGeneral", "DejaVu Serif", "DejaVu Sans"]

_FILES = [
    str(Path(get_data_path(), "fonts", "ttf", name))
    for name in ("STIXGeneral.ttf", "DejaVuSerif.ttf", "DejaVuSans.ttf")
]
_REPLACEMENT = "\ufffd"


def font_for(text: str, size: float) -> FontProperties:
    """The font to set this text in.

    Naming the file, where one font is enough, saves a search of all installed fonts.
    """
    if _characters(_FILES[0]).issuperset(text):
        return FontProperties(fname=_FILES[0], size=size)
    return FontProperties(family=FAMILIES + installed_families(text), size=size)


def installed_families(text: str) -> list[str]:
    """The installed fonts that the text needs beyond Matplotlib's own."""
    families = (_family_with(character) for character in sorted(_not_in_our_fonts(text)))
    return [family for family in dict.fromkeys(families) if family]


def missing_characters(text: str) -> set[str]:
    """The text's characters that no font has."""
    return {each for each in _not_in_our_fonts(text) if _family_with(each) is None}


def drawable(text: str) -> str:
    """The text with a replacement mark for each character that no font has."""
    return text.translate(dict.fromkeys(map(ord, missing_characters(text)), _REPLACEMENT))


def _not_in_our_fonts(text: str) -> set[str]:
    missing = set(text) - {"\n"}
    for file in _FILES:
        missing = missing and missing - _characters(file)
    return missing


@cache
def _family_with(character: str) -> str | None:
    return next((name for name in _installed() if character in _family_characters(name)), None)


@cache
def _installed() -> list[str]:
    """The regular faces, those with serifs first, and of Noto CJK the Simplified Chinese one."""

    def is_usable(font: FontEntry) -> bool:
        regular = font.style == "normal" and font.weight in (400, "normal", "regular")
        # Colour emoji and placeholders draw no letters.
        ours = font.fname.startswith(get_data_path())
        return regular and not ours and "Emoji" not in font.name and "LastResort" not in font.fname

    # Matplotlib lists the fonts once, and so misses those that were installed later.
    for file in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(file)
    names = {font.name for font in fontManager.ttflist if is_usable(font)}
    return sorted(
        names, key=lambda name: ("Serif" not in name, "Mono" in name, " SC" not in name, name)
    )


@cache
def _family_characters(family: str) -> frozenset[str]:
    try:
        return _characters(findfont(FontProperties(family=[family]), fallback_to_default=False))
    except (OSError, RuntimeError, ValueError):
        # Matplotlib's list of fonts outlives the fonts.
        return frozenset()


@cache
def _characters(file: str) -> frozenset[str]:
    return frozenset(map(chr, get_font(file).get_charmap()))
