"""Text with a point on each line, in which blank lines or comments separate the runs."""

import re
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.plurals import counted
from ecreport.readers.files import InputFile

_DECIMAL_COMMAS = re.compile(r"\d\s+[-+]?\d")
"""Numbers that spaces separate, so that a comma can only be a decimal mark."""
_NEAR = 0.1
_BRACKETS = str.maketrans("", "", "[]()")


class PointSets(NamedTuple):
    points: np.ndarray
    lines: np.ndarray
    """The number of each point's line."""
    sizes: list[int]
    """How many points each set has."""
    names: list[str]
    """The words of a comment just above the first point, where `numpy.savetxt` puts a header."""


def point_sets(file: InputFile, encoding: str | None, headless: bool = False) -> PointSets | None:
    """None unless every line is blank, a comment, or the same count of plain numbers.

    `headless` says that the program which wrote it writes no header.
    """
    text = file.read_text(encoding).translate(_BRACKETS)
    lines = [line.strip() for line in text.splitlines()]
    filled = [number for number, line in enumerate(lines) if line and line[0] != "#"]
    if not filled:
        return PointSets(np.empty((0, 0)), np.empty(0, int), [0], [])
    above = lines[filled[0] - 1].lstrip("#") if filled[0] else ""
    rows = [lines[number].rstrip(";,") for number in filled]
    if rows[0][:1] == "," and _counts_columns(rows[0][1:]) and len(rows) > 1:
        rows, filled = [row.partition(",")[2] for row in rows[1:]], filled[1:]  # pandas's index
    delimiter = next((mark for mark in ";," if mark in rows[0]), None)
    if delimiter == ";" or _DECIMAL_COMMAS.search(rows[0]):
        rows = [row.replace(",", ".") for row in rows]
        delimiter = delimiter if delimiter == ";" else None
    try:
        points = np.loadtxt(rows, delimiter=delimiter, ndmin=2)
    except ValueError:
        return None
    if not headless and _counts_columns(rows[0]) and _is_header(rows[1:], points, file):
        points, filled = points[1:], filled[1:]
    places = groupby(number - position for position, number in enumerate(filled))
    sizes = [len(list(own)) for _, own in places]
    # On Windows, Python's csv module can leave a blank line after every row.
    sizes = [len(filled)] if len(sizes) == len(filled) else sizes
    return PointSets(points, np.array(filled, int) + 1, sizes, re.findall(r"[^\s,;]+", above))


def _counts_columns(row: str) -> bool:
    return row == ",".join(map(str, range(max(row.count(","), 1) + 1)))


def _is_header(body: list[str], points: np.ndarray, file: InputFile) -> bool:
    """`0,1` is the header that pandas writes, and also an end of the Pareto front of ZDT1."""
    first, others = points[0], points[1:]
    cells = [cell for row in body for cell in row.split(",")]
    # Python prints up to 17 digits, and would have printed the point as 0.0,1.0.
    is_python = any(len(cell.strip("-0.").partition("e")[0]) > 15 for cell in cells)
    is_python = is_python and not any(cell.lstrip("-").isdecimal() for cell in cells)
    if is_python or len(first) > 2 or not body:
        return True
    corner = np.array([others[:, 0].min(), others[:, 1].max()])
    is_end = (np.abs(first - corner) <= _NEAR * np.ptp(others, axis=0)).all()
    if (others <= first).all(axis=1).any():
        return True  # As a point it would not count.
    if "1,0" in body or (is_end and not (others > first).all(axis=1).any()):
        return False
    raise InputError(
        f"{file.name}: the first line, 0,1, could be a header or a point. Write a header as f1,f2 "
        "or leave it out, and write a point as 0.0,1.0."
    )


def broken_text(file: InputFile, encoding: str | None) -> InputError:
    """Why `point_sets` refuses a file."""
    cause = _faulty_line(file.read_text(encoding).translate(_BRACKETS))
    return InputError(f"{file.name}{cause}. Correct it{file.or_omit}.")


def _faulty_line(text: str) -> str:
    width = None
    for number, line in enumerate(text.splitlines(), 1):
        cells = re.findall(r"[^\s,;]+", line.partition("#")[0])
        for cell in cells:
            try:
                float(cell)
            except ValueError:
                return f", line {number}: '{cell[:40]}' is no number"
        width = width or len(cells)
        if cells and len(cells) != width:
            found = counted(len(cells), "number")
            return f", line {number} has {found}, and the lines before have {width}"
    return " mixes commas and spaces between its numbers"
