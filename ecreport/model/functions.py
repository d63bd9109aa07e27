"""Which problems are one function in several dimensions, by their names."""

import re
import unicodedata
from collections.abc import Sequence

DIMENSION_WORDS = (
    *("dimension", "dimensions", "dimensionality", "dim", "dims", "ndim", "ndims"),
    *("numdims", "numdimensions", "dimensao", "nvar", "nvars", "numvariables", "d"),
)
OBJECTIVES_WORDS = ("objectives", "nobj", "nobjs", "numobjectives", "m")

# `n_var` and `num variables` are spellings of the same words.
_WORD = "|".join("[ _.]?".join(word) for word in (*DIMENSION_WORDS, *OBJECTIVES_WORDS))
_AFTER = "d|dims?|dimensions?|dimensional"
_SIZE = re.compile(
    rf"(?<![^\W\d_])(?:{_WORD})"
    r"(?:\s*(?P<stated>[=:])\s*|\.? |[_-]?)(?P<after>\d+)(?:\.0)?(?![^\W_])"
    rf"|(?<![\d.])(?P<before>\d+)(?:{_AFTER}|[ -](?:{_AFTER})(?!\s*[=:]|\.?[ _-]\d))(?![^\W_])",
    re.IGNORECASE,
)
# These may count anything, so they are a dimension only after a function's name.
_STATED_COUNT = re.compile(
    r"[ _,(]+(?:n|(?:problem[ _]?)?size|(?:n[ _]?)?(?:variables|vars|bits))\s*=\s*\d+(?!\S*=)\)?",
    re.IGNORECASE,
)
_BARE_COUNT = re.compile(r"([^\W\d_]+|f\d+)[ _/(-]+(\d+)\)?", re.IGNORECASE)
_USUAL_DIMENSIONS = {2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 200, 300, 500, 1000}


def dimension_of(problem: str, group_name: str | None, group: str | None) -> int | None:
    """The dimension that a problem's name states, or else its group; None if neither does."""
    columns, values = (group_name or "").split(", "), (group or "").split("/")
    for text in (problem, *(f"{a}={b}" for a, b in zip(columns, values, strict=False)), *values):
        for size in _SIZE.finditer(text):
            if re.sub(r"[\W\d_]", "", size[0]).lower() in DIMENSION_WORDS:
                return int(size["after"] or size["before"])
    return None


def functions_of(problems: Sequence[str]) -> list[str]:
    """Each name without its dimension and number of objectives: `F1` for `F1 D=10` or `F1_10D`."""
    if stems := _stems_of_grid(problems):
        return stems
    problems = [name if name.isascii() else _plain_dimension(name) for name in problems]
    problems = [
        name if "=" in name.split(" ")[0] else _STATED_COUNT.sub("", name) for name in problems
    ]
    sizes = [list(_SIZE.finditer(name)) for name in problems]
    functions = [_SIZE.sub("", name) for name in problems]
    bare = [size for found in sizes for size in found if not size["stated"]]
    # `d0, d1, d2` and `set_d1, set_d2` count data sets, and `D10, D30` alone may do so too.
    is_index = any(int(size["after"] or size["before"]) < 2 for size in bare)
    if bare and (is_index or not all(re.search(r"[^\W_]", name) for name in functions)):
        return [_SIZE.sub(lambda size: "" if size["stated"] else size[0], p) for p in problems]
    return functions


def _plain_dimension(name: str) -> str:
    """`Dimensión` and `dimensão` without their accents."""

    def plain(word: re.Match[str]) -> str:
        return unicodedata.normalize("NFKD", word[0]).encode("ascii", "ignore").decode()

    return re.sub(r"(?i)dimens[^\W\d_]+", plain, name)


def _stems_of_grid(problems: Sequence[str]) -> list[str] | None:
    """`F1` for `F1_10`, if each of several functions has the same usual dimensions."""
    found = [match for name in problems if (match := _BARE_COUNT.fullmatch(name))]
    stems, counts = [match[1] for match in found], {int(match[2]) for match in found}
    is_grid = len(set(stems)) * len(counts) == len(found) == len(problems) and len(set(stems)) > 1
    is_usual = counts <= _USUAL_DIMENSIONS and max(counts, default=0) >= 10
    return stems if is_grid and is_usual and not _SIZE.search(problems[0]) else None
