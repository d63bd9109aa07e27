"""Numbers with words around them, such as `1.5 s` or `cost: 1.5`, and durations."""

import re
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest

import numpy as np

from ecreport.readers.context import Context
from ecreport.readers.numbers import Marks, is_failure, is_number, is_plain, text_of
from ecreport.readers.table import Cells, Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, mentions_metric

_SECONDS = {
    unit: Decimal(seconds)
    for seconds, units in {
        "1e-9": "ns",
        "1e-6": "us µs μs",
        "1e-3": "ms msec milliseconds",
        "1": "s sec secs second seconds seg segundos",
        "60": "min mins minute minutes",
        "3600": "h hr hrs hour hours",
    }.items()
    for unit in units.split()
}
_QUALIFIERS = words.listed("qualifiers", "metrics")
_SIZE = re.compile(r"[kKMG]i?B")
_PHRASE = re.compile(
    r"([^-\d<>≤≥]*[ :=]|)([-+]?\d[\d.,]*(?:[eE][-+]?\d{1,3})?)"
    rf"( [^\W\d]\D*|{'|'.join(_SECONDS)}|{_SIZE.pattern}|)"
)
_DURATIONS = (
    re.compile(r"(?:(\d+) days?,? )?(\d\d?):(\d\d):(\d\d(?:\.\d+)?)"),
    re.compile(r"(?:(\d+)d ?)?(?:(\d+)h ?)?(\d+)m(?:in)? ?(\d+(?:\.\d+)?)s"),
)

Phrase = tuple[str, str, str]
"""The words before a number, the number, and its unit."""


def without_units(tables: list[Table], context: Context) -> list[Table]:
    """The bare numbers. Times in several units get that of their heading, or else seconds."""
    columns = {
        (table, n, name): cells
        for table in tables
        if not (table.is_plain or table.tool)
        for n, (name, cells) in enumerate(zip_longest(table.names, table.columns, fillvalue=""))
    }
    found = {key: own for key, cells in columns.items() if (own := _phrases(key[2], cells))}
    if not found:
        return tables
    # What is a duration in one table is no time of day in the others.
    known = {name for _, _, name in found}
    others = (key for key in columns if key[2] in known and key not in found)
    found |= {key: own for key in others if (own := _phrases(key[2], columns[key], True))}
    units: dict[str, set[str]] = defaultdict(set)
    for (_, _, name), phrases in found.items():
        units[_measure(name)].update(unit for _, _, unit in phrases.values())
    scales = {_SECONDS[unit] for own in units.values() for unit in own if unit in _SECONDS}
    headings = {name for table in tables for name in table.names}
    headings = {name for name in headings if _measure(name) in units and not _unit_in(name)}
    for table in tables:
        for n, name in enumerate(table.names):
            is_other = name in headings and (table, n, name) not in found
            if is_other and any(is_number(text_of(cell)) for cell in table.columns[n][:9]):
                units[_measure(name)].add("")
    bare = {table: replace(table, columns=list(table.columns)) for table, _, _ in found}
    for (table, n, name), phrases in found.items():
        numbers = {
            cell: _converted(number, unit, _unit_in(name) or "s", table.marks)
            if unit in _SECONDS and (len(scales) > 1 or _unit_in(name))
            else number
            for cell, (_, number, unit) in phrases.items()
        }
        # Other units, such as km and m or none at all, cannot be converted. The cells stay text.
        kinds = {unit in _SECONDS or unit for unit in units[_measure(name)]}
        if all(numbers.values()) and (len(kinds) == 1 or not _measure(name)):
            cells = [numbers.get(cell, cell) for cell in map(text_of, table.columns[n])]
            bare[table].columns[n] = cells  # type: ignore[index]
    return [bare.get(table, table) for table in tables]


def _measure(heading: str) -> str:
    """The words that say what is measured, so that `DE_time` and `GA_time` have the same."""
    parts = words.words_of(heading) if mentions_metric(heading) else ()
    return " ".join(own for own in parts if mentions_metric(own) or own in _QUALIFIERS)


def _unit_in(heading: str) -> str:
    """The unit of time that ends a heading. `min` is as often a minimum."""
    last = re.findall(r"[^\W_]+", heading)[1:][-1:]
    return next((word for word in last if word in _SECONDS and word != "min"), "")


def _converted(number: str, unit: str, wanted: str, marks: Marks) -> str:
    """Nothing for a number such as 1,234, whose marks could be either."""
    mark, other = ",." if marks.startswith("comma") else ".,"
    if _SECONDS[unit] == _SECONDS[wanted]:
        return number
    if other in number or number.count(mark) > 1:
        return ""
    value = Decimal(number.replace(mark, ".")) * _SECONDS[unit] / _SECONDS[wanted]
    return f"{value.normalize():f}".replace(".", mark)


def _phrases(name: str, cells: Cells, is_known: bool = False) -> dict[str, Phrase]:
    """Of each value in a column of results, if all have the same words or a unit of time."""
    if (isinstance(cells, np.ndarray) and cells.dtype != object) or is_plain(text_of(cells[0])):
        return {}
    first = next((c for c in map(text_of, cells[:9]) if c and not is_failure(c)), "")
    before, number, unit = _phrase(first) or ("", "", "")
    if mentions_metric(name):
        is_result = not before or "." in number or bool(re.search("[:=]", before))  # Not `Run 3`.
    else:
        is_result = unit in _SECONDS and not before and not words.is_heading(name)
    if not ((before or unit) and is_result):
        return {}
    texts = {cell for cell in map(text_of, set(cells)) if cell and not is_failure(cell)}
    phrases = {cell: own for cell in texts if (own := _phrase(cell))}
    wordings = {(own[0], own[2] in _SECONDS or own[2]) for own in phrases.values()}
    if _DURATIONS[0].fullmatch(first):
        times = [*filter(phrases.get, map(text_of, cells))]
        is_result = is_effort(name) and (is_known or _are_durations(times))
    elif not mentions_metric(name):
        # Limits such as 10s and 0.5s are labels, and repeat.
        is_result = 2 * sum("." in own[1] for own in phrases.values()) > len(cells)
    return phrases if is_result and len(phrases) == len(texts) and len(wordings) == 1 else {}


def _are_durations(cells: list[str]) -> bool:
    """Times of day have two digits for the hour, and follow each other."""
    is_early = min(cells).startswith("00:") and max(cells) < "1"
    is_short = is_early and (cells[0].startswith("00:00") or cells != sorted(cells))
    return is_short or any(cell.startswith(("0:", "0 days")) for cell in cells)


def _phrase(cell: str) -> Phrase | None:
    if duration := _DURATIONS[0].fullmatch(cell) or _DURATIONS[1].fullmatch(cell):
        parts = zip(duration.groups("0"), (86_400, 3_600, 60, 1), strict=True)
        return "", str(sum(Decimal(part) * seconds for part, seconds in parts)), "s"
    if not (own := _PHRASE.fullmatch(cell)):
        return None
    unit = own[3].strip()
    return own[1], own[2], unit.lower() if len(unit) > 2 and unit.lower() in _SECONDS else unit
