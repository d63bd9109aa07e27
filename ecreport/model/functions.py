"""Which problems are one function in several dimensions, by their names."""

import re
from collections.abc import Sequence

DIMENSION_WORDS = (
    *("dimension", "dimensions", "dimensionality", "dim", "dims", "ndim"),
    *("nvar", "nvars", "numvariables", "d"),
)
OBJECTIVES_WORDS = ("objectives", "nobj", "nobjs", "numobjectives", "m")

# `n_var` and `num variables` are spellings of the same words.
_WORD = "|".join("[ _.]?".join(word) for word in (*DIMENSION_WORDS, *OBJECTIVES_WORDS))
_SIZE = re.compile(
    rf"(?<![^\W\d_])(?:{_WORD})(?:\s*(?P<stated>[=:])\s*|[ _-]?)(?P<after>\d+)(?:\.0)?(?![^\W_])"
    r"|(?<![\d.])(?P<before>\d+)(?:d|dims?|[ -](?:d|dims?)(?!\s*[=:]|[ _-]\d))(?![^\W_])",
    re.IGNORECASE,
)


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
    sizes = [list(_SIZE.finditer(name)) for name in problems]
    functions = [_SIZE.sub("", name) for name in problems]
    bare = [size for found in sizes for size in found if not size["stated"]]
    # `d0, d1, d2` and `set_d1, set_d2` count data sets, and `D10, D30` alone may do so too.
    is_index = any(int(size["after"] or size["before"]) < 2 for size in bare)
    if bare and (is_index or not all(re.search(r"[^\W_]", name) for name in functions)):
        return [_SIZE.sub(lambda size: "" if size["stated"] else size[0], p) for p in problems]
    return functions
