"""The templates of `--line`, and the tables that they take from a log."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, repeat

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_VALUES
from ecreport.readers.context import Context, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.numbers import is_count, is_number, marks_of
from ecreport.readers.table import Cells, Table, header_of

NUMBER = r"[-+]?(?:\d++(?:[.,]\d++)?+|\.\d++)(?:[eE][-+]?\d++)?+%?|[-+]?(?i:inf|nan)\b"
MOST_CAPTURES = 16
_CAPTURE = re.compile(r"\{([^{}]*)\}|(?<!\*)\*(?!\*)")
_GAP = r"[^\S\n]"
_TIME_STAMP = r"[-\d/.\[ T]*+:\d\d:[-\d.,Z\]:| \t]++"
_MANY_ROWS = 20_000


@dataclass(frozen=True)
class Template:
    names: tuple[str, ...]
    regex: re.Pattern[str]


@lru_cache(maxsize=256)
def compiled(template: str) -> Template:
    """A template with words is found anywhere in a line, unless ^ or $ ties it to an end."""
    text = template.strip()
    pieces = _CAPTURE.split(text.removeprefix("^").removesuffix("$"))
    literals, fields = pieces[::2], [(name or "").strip() for name in pieces[1::2]]
    names = tuple(filter(None, fields))
    if not 0 < len(set(names)) == len(names) <= len(fields) <= MOST_CAPTURES:
        raise InputError(
            f"--line {template} needs 1 to {MOST_CAPTURES} different names in braces, as in "
            '"Best cost run {run}: {value}".'
        )
    is_whole = not any(map(str.isalpha, "".join(literals)))
    texts = list(map(_literal, literals))
    texts[-1] += r"(?!\w)" * (literals[-1] == ".") + rf"{_GAP}*$" * (is_whole or text[-1] == "$")
    regex = texts[0]
    if text[0] == "^" and regex[:1].isalpha():
        regex = rf"^{_GAP}*+(?:{_TIME_STAMP})?{regex}"
    elif is_whole or text[0] == "^" or not literals[0]:
        regex = rf"^{_GAP}*+{regex}"
    elif word := re.match(r"\w+", regex):
        # Behind the word, the check of its start lets the search skip from word to word.
        regex = rf"{word[0]}(?<!\w{word[0]}){regex[word.end() :]}"
    number = rf"(?:{NUMBER})(?![.,]\d)"
    for name, after in zip(fields, texts[1:], strict=True):
        if name == "value":
            body = NUMBER if is_whole else rf"{number}|[^\s;|]*[^\s,;|]"
        elif not any(literals) and len(fields) == 1:
            body = r"[./]*+[^\W\d][\w.+/\\-]*+"
        elif not after:
            body = rf"{number}(?=[\s,;|)\]}}]|s\b|$)|.+"
        else:
            body = rf"{number}|.{{1,300}}?"
        # An atomic group keeps the time linear in the length of a line.
        regex += f"(?>{_GAP}*+({body}){after})" if name else f"(?>.*?{after})"
    return Template(names, re.compile(regex, re.MULTILINE))


def _literal(text: str) -> str:
    """Spaces stand for any number of them, and for none where they pad what follows a key."""
    regex = f"{_GAP}+".join(map(re.escape, re.split(r"\s+", text)))
    return regex.removesuffix(f"{_GAP}+") if text.rstrip().endswith((":", "=")) else regex


@dataclass(eq=False)
class Matches:
    """The lines of a text that a template matches, and the cells that they give."""

    lines: list[int]
    columns: dict[str, list[str]]


def read_lines(text: str, file: InputFile, context: Context) -> list[Table]:
    """A row for each block of result lines, with the names that the other lines give it."""
    templates = list(map(compiled, context.settings.line))
    found = [own for template in templates if (own := matches_of(template, text)).lines]
    if any("value" in template.names for template in templates):
        results = [own for own in found if "value" in own.columns]
    else:
        results = [own for own in found if _has_results(own, context)]
        most = max(results, key=lambda own: len(own.lines), default=None)
        results = [own for own in results if most and not _is_setting(own, most, context)]
    labels = [own for own in found if own not in results]
    tables = []
    while results:
        # Lines that come far less often, such as those after a trace, are a table of their own.
        count = max(len(own.lines) for own in results)
        block = _joined([own for own in results if 2 * len(own.lines) >= count], labels)
        results = [own for own in results if 2 * len(own.lines) < count]
        columns = {name: cells for own in labels for name, cells in _labels(own, block.lines)}
        columns |= block.columns
        cells = (cell for own in block.columns.values() for cell in own[:999])
        marks = context.settings.decimal or marks_of(cells)
        is_long = len(block.lines) > _MANY_ROWS and marks == "point"
        held = [_as_numbers(own) if is_long else own for own in columns.values()]
        tables += [Table(file, header_of(*columns), held, block.lines, marks=marks, is_plain=True)]
    return tables


def _as_numbers(cells: list[str]) -> Cells:
    """An array is many times faster to work with. Names such as 007 or 0.10 stay as typed."""
    head = set(cells[:_MANY_ROWS])
    if 2 * len(head) < _MANY_ROWS and not all(map(is_count, head)):
        return cells
    try:
        numbers = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return cells
    return numbers if np.isfinite(numbers).all() else cells


def _has_results(found: Matches, context: Context) -> bool:
    return any(
        not context.is_heading(name)
        and (context.is_metric(name) or is_number(cells[0]) or is_number(cells[-1]))
        for name, cells in found.columns.items()
    )


def _is_setting(found: Matches, results: Matches, context: Context) -> bool:
    """As `alpha = 0.5` is, above several results."""
    is_above = found.lines[0] < results.lines[0] and len(found.lines) < len(results.lines)
    return is_above and not any(map(context.is_metric, found.columns))


def _joined(parts: list[Matches], labels: list[Matches]) -> Matches:
    """A row ends at a title, where a name comes again, or where the lines start over."""
    if len(parts) == 1:
        return parts[0]
    parts.sort(key=lambda own: own.lines[0])
    lines: list[int] = []
    rows: list[dict[str, str]] = []
    matches = sorted(
        (line, k, n) for k, own in enumerate(parts) for n, line in enumerate(own.lines)
    )
    titles = sorted(n for own in labels if own.lines[0] < parts[0].lines[0] for n in own.lines)
    last = (0, len(parts))
    for line, k, n in matches:
        cells = {name: own[n] for name, own in parts[k].columns.items()}
        title = bisect_right(titles, line)
        if title != last[0] or k <= last[1] or _differ(cells, rows[-1]):
            lines.append(line)
            rows.append({})
        rows[-1] |= cells
        last = title, k
    names = dict.fromkeys(name for own in parts for name in own.columns)
    return Matches(lines, {name: [row.get(name, "") for row in rows] for name in names})


def _differ(cells: dict[str, str], row: dict[str, str]) -> bool:
    return cells.keys() <= row.keys() or any(row.get(n, cell) != cell for n, cell in cells.items())


def _labels(label: Matches, lines: list[int]) -> Iterator[tuple[str, list[str]]]:
    """A line labels the results below it, or those above if such lines always come after them."""
    if label.lines[0] > lines[0] and label.lines[-1] > lines[-1]:
        places = np.searchsorted(label.lines, lines)
    else:
        places = np.searchsorted(label.lines, lines, "right") - 1
    for name, cells in label.columns.items():
        yield name, np.array([*cells, ""], object)[places].tolist()


def matches_of(template: Template, text: str) -> Matches:
    # Splitting gives the text between the matches and their cells, without an object for each.
    pieces, step = template.regex.split(text, MAX_VALUES + 1), len(template.names) + 1
    refuse_too_many_values(len(pieces) // step)
    lines = list(accumulate(map(str.count, pieces[:-1:step], repeat("\n")), initial=1))[1:]
    columns = (list(map(str.strip, pieces[n::step])) for n in range(1, step))
    return Matches(lines, dict(zip(template.names, columns, strict=True)))
