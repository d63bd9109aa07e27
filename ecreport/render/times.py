"""How wide text is in Times, in ems, to line up digits and fit tables without opening a font."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import east_asian_width

_CHARACTERS_BY_WIDTH = {
    0.25: " \N{NO-BREAK SPACE}.,'|",
    0.28: "/\\:;ijlt",
    0.333: "!()[]-`Ifr",
    0.39: "Js",
    0.444: 'acez?"',
    0.5: "0123456789bdghknopquvxy#$*_{}^–†",
    0.564: "+−±<>=≈≤≥~FPS",
    0.611: "ELTZ",
    0.667: "BCR",
    0.78: "m&",
    0.833: "%",
    0.944: "MW@",
}
_WIDTHS = {each: width for width, some in _CHARACTERS_BY_WIDTH.items() for each in some}
_OF_OTHER_LETTERS = 0.722
_WHOLE_PART = re.compile(r"[(<>± ]*[−+-]?\d+(?:,\d{3})*")
_AS_ZEROS = str.maketrans("123456789", "0" * 9)


def width(text: str) -> float:
    return _width(text.translate(_AS_ZEROS))


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    return sum(
        _WIDTHS.get(each) or (1 if east_asian_width(each) in "WF" else _OF_OTHER_LETTERS)
        for each in text
    )


def whole_part(text: str) -> str:
    """What stands before a number's decimal point; nothing for words and intervals."""
    found = _WHOLE_PART.match(text)
    return found[0] if found else ""


class PointAlignment:
    """Pads centred numbers to one width, so that their decimal points stand under one another."""

    def __init__(self, texts: Iterable[str]) -> None:
        shapes = {text.translate(_AS_ZEROS) for text in texts}
        whole = {shape: _width(whole_part(shape)) for shape in shapes}
        numbers = {s: (before, _width(s) - before) for s, before in whole.items() if before}
        left = max((before for before, _ in numbers.values()), default=0)
        right = max((after for _, after in numbers.values()), default=0)
        self._padding = {s: (left - own[0], right - own[1]) for s, own in numbers.items()}
        self.width = max([left + right, *map(_width, shapes)])

    def padding(self, text: str) -> tuple[float, float]:
        """The space to leave before and after one of the texts; none for words."""
        return self._padding.get(text.translate(_AS_ZEROS), (0, 0))
