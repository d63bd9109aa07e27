"""Logs: lines of words with numbers among them, read by the templates of `--line`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, quoted, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.numbers import is_number, marks_of
from ecreport.readers.table import Table, header_of

NUMBER = r"[-+]?(?:\d++(?:[.,]\d++)?+|\.\d++)(?:[eE][-+]?\d++)?+%?|[-+]?(?i:inf|nan)\b"
_CAPTURE = re.compile(r"\{([^{}]*)\}|\*")
_LABELLED = re.compile(r"(?:[^\W\d]|[)\]])\w* ?\d* *(?:[:=]|-+>)[ \t]*[-+\[]?\.?\d")
_PROSE = re.compile(r"[^\W\d_]{2} [^\W\d_]{2,}:? [^\W\d_]+:? [^\W\d_]{2}|\d:? [^\W\d]{2,}:? +-?\d")
_LABEL_THEN_NUMBERS = re.compile(r"[^\W\d][\w.+-]*(?: #?\d+)? ?[:=][-+\d\s.,;eE%\[\]]+")
_JSON_LISTS = re.compile(r'\{"[^"]*": ?\[')
_SAMPLE, _PIECES = 4_000, 6
_KEYED_LINE = re.compile(r"\s*([^\W\d][^\d:=,;\t]*?)\s*[:=]\s*(\S.*?)\s*")
_PAIR = re.compile(r"([^\W\d][^:=\t,;|]*?) ?[:=] *([^\s,;|]*)")
_MOST_CAPTURES = 16
_COLON_ROW = re.compile(r"[^\s:;|=,]+ *(?:: *[^\s:;|=,]* *){2,}")
_CLOCK = re.compile(r"\d:\d\d:\d\d(?!\d)")
_COLON_LINES = 40


class LogError(InputError):
    """A text could not be read as a table, and may be a log. `sample` is its start and its end."""

    def __init__(self, message: str, sample: str) -> None:
        super().__init__(message)
        self.sample = sample


def sample_of(text: str) -> str:
    """Whole lines from the start, the end and some places between."""
    if len(text) <= _PIECES * _SAMPLE:
        return text
    starts = (n * (len(text) - _SAMPLE) // (_PIECES - 1) for n in range(1, _PIECES))
    pieces = [text[:_SAMPLE], *(text[at : at + _SAMPLE].partition("\n")[2] for at in starts)]
    return "\n".join([*(piece.rpartition("\n")[0] for piece in pieces[:-1]), pieces[-1]])


def is_log(text: str) -> bool:
    """A log has words between its numbers on most lines, where a table has them only in cells."""
    sample = sample_of(text)
    texts = sample.splitlines()
    lines = [line.strip()[:500] for line in texts[:80] + texts[80:][-20:] if re.search(r"\d", line)]
    lines = [line for line in lines if not line.startswith(("#", "%", "//"))]
    simple = [line for line in lines if _LABEL_THEN_NUMBERS.fullmatch(line)]
    worded = [line for line in lines if _LABELLED.search(line) or _PROSE.search(line)]
    # Split at its commas, a solution printed as JSON would make a table of hundreds of columns.
    solutions = set(filter(_JSON_LISTS.match, lines))
    if solutions and {*worded} - solutions == {*lines} - solutions != set():
        return True
    if 2 * len(worded) <= len(lines) or has_colons_between_cells(sample) or _are_rows(lines):
        return False
    for separator in ",;\t":
        counts = {line.count(separator) for line in lines}
        cells = lines[-1].split(separator)
        if min(counts) > 0 and any(
            is_number(cell.strip(' "'))
            for cell in cells[: None if len(counts) < 3 and separator != "\t" else 5]
        ):
            return False
    kinds = [re.split(r"[ :=]", line)[0] for line in simple]
    is_list = len(set(kinds)) <= 2 or all(len(line.split()) > 2 for line in simple)
    return (
        len(worded) > len(simple) + 1
        or not simple
        or (len(set(kinds)) < len(kinds) and not is_list)
    )


def has_colons_between_cells(text: str) -> bool:
    """As in `F1:0.5:0.7`, and not in `Run 1: cost: 5` or in times such as `00:01:30`."""
    lines = [line.strip() for line in text.split("\n", _COLON_LINES)[:_COLON_LINES]]
    lines = [line for line in lines[:-1] or lines if line and not line.startswith("#")]
    if len(lines) < 2 or len({line.count(":") for line in lines}) > 1:
        return False
    has_header = not any(is_number(cell.strip()) for cell in lines[0].split(":"))
    records = lines[has_header:]
    return all(map(_COLON_ROW.fullmatch, records)) and (
        has_header or not all(map(_CLOCK.search, records))
    )


def _are_rows(lines: list[str]) -> bool:
    """Whether lines such as `1 DE 0.5` are a table, in which a name stands between numbers."""
    rows = [line.split() for line in lines]
    if len(set(map(len, rows))) > 1 or any(map(_LABELLED.search, lines)):
        return False
    fixed = [own for own in zip(*rows, strict=True) if len({*own}) == 1 and not is_number(own[0])]
    return len(fixed) < 2 and all(is_number(row[0]) and is_number(row[-1]) for row in rows)


def read_record(text: str, file: InputFile, context: Context) -> list[Table]:
    """One run's file of lines such as `Best cost: 5`, as a row; no table if it is anything else."""
    lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
    pairs = [_KEYED_LINE.fullmatch(line) for line in lines]
    cells = {pair[1]: pair[2] for pair in pairs if pair}
    has_strays = any(
        re.search(r"\d", line) for line, pair in zip(lines, pairs, strict=True) if not pair
    )
    results = [key for key, cell in cells.items() if is_number(cell)]
    if has_strays or not results or not 1 < len(cells) == sum(map(bool, pairs)):
        return []
    columns = [[cell] for cell in cells.values()]
    marks = context.settings.decimal or marks_of(cells.values())
    return [Table(file, header_of(*cells), columns, [1], marks=marks, nesting="key")]


def read_pairs(text: str, file: InputFile, context: Context) -> list[Table]:
    """A log is a table as it stands if every line has the same keys: `solver=DE run=1 cost=5`."""
    lines = [line for line in sample_of(text).splitlines() if line.strip()]
    keys = {tuple(key for key, _ in _PAIR.findall(line[:2000])) for line in lines[:5] + lines[::20]}
    names = keys.pop()
    if keys or not 1 < len(set(names)) == len(names):
        raise LogError(
            f"{file.name} is a log and no table. Say which lines hold the results, as in "
            f'--line "Best cost: {{value}}"{file.or_omit}.',
            sample_of(text),
        )
    # A value ends at a separator, or before the next key.
    pairs = (rf"(?>.*?{re.escape(key)} ?[:=] *)" for key in names)
    regex = re.compile("^" + "".join(rf"{pair}([^\s,;|]*+)" for pair in pairs), re.MULTILINE)
    records = dict(_matches(_Template(names, regex), text))
    numbers = (n for n, line in enumerate(text.split("\n"), 1) if line.strip())
    if odd := next((n for n in numbers if n not in records), None):
        message = f"{file.name}, line {odd} lacks some of {quoted(names)}, which other lines have."
        raise LogError(
            f"{message} Mend it, or choose lines with --line{file.or_omit}.", sample_of(text)
        )
    columns = [list(cells) for cells in zip(*records.values(), strict=True)]
    marks = context.settings.decimal or "point"
    return [Table(file, header_of(*names), columns, list(records), marks=marks)]


@dataclass(frozen=True)
class _Template:
    names: tuple[str, ...]
    regex: re.Pattern[str]


@cache
def _compiled(template: str) -> _Template:
    """A template with words of its own is found anywhere in a line; any other is the whole line."""
    pieces = _CAPTURE.split(template.strip())
    literals, fields = pieces[::2], [(name or "").strip() for name in pieces[1::2]]
    names = tuple(filter(None, fields))
    if not 0 < len(set(names)) == len(names) <= len(fields) <= _MOST_CAPTURES:
        raise InputError(
            f"--line {template} needs 1 to {_MOST_CAPTURES} different names in braces, as in "
            '"Best cost run {run}: {value}".'
        )
    is_whole = not any(map(str.isalpha, "".join(literals)))
    texts = [r"[^\S\n]+".join(map(re.escape, re.split(r"\s+", own))) for own in literals]
    end = r"[^\S\n]*$" * is_whole
    regex = r"^[^\S\n]*" * (is_whole or not literals[0]) + texts[0]
    for n, name in enumerate(fields, 1):
        is_last, after = n == len(fields), texts[n]
        if name == "value":
            body = NUMBER if is_whole else rf"{NUMBER}|[^\s,;|]+"
            body = rf"(?:{body})" + r"(?![\d.]\d)" * (not after)
        elif is_last and not after:
            body = rf"(?:{NUMBER})(?=[\s,;|]|s\b|$)|.+" if not is_whole else ".+"
        else:
            body = ".{1,300}?"
        # An atomic group keeps the time linear in the length of a line.
        regex += f"(?>({body}){after}{end * is_last})" if name else f"(?>.*?{after}{end * is_last})"
    return _Template(names, re.compile(regex, re.MULTILINE))


def read_lines(text: str, file: InputFile, context: Context) -> list[Table]:
    """A table for each template with a value. The lines of the others label those below them."""
    templates = [_compiled(template) for template in context.settings.line]
    found = [dict(_matches(template, text)) for template in templates]
    has_values = ["value" in template.names for template in templates]
    if not any(has_values):
        has_values = [
            any(
                is_number(cell) and not context.is_heading(name)
                for name, cell in zip(template.names, next(iter(own.values()), ()), strict=False)
            )
            for template, own in zip(templates, found, strict=True)
        ]
    labels = [(t, own) for t, own, has in zip(templates, found, has_values, strict=True) if not has]
    tables = []
    for template, records in (
        p
        for p, has in zip(zip(templates, found, strict=True), has_values, strict=True)
        if has and p[1]
    ):
        columns: dict[str, list[str]] = {}
        for other, own in labels:
            current: tuple[str, ...] = ("",) * len(other.names)
            rows = []
            for line in sorted({*own, *records}):
                current = own.get(line, current) if line not in records else current
                rows += [current] * (line in records)
            columns |= dict(zip(other.names, map(list, zip(*rows, strict=True)), strict=True))
        columns |= zip(template.names, map(list, zip(*records.values(), strict=True)), strict=True)
        marks = context.settings.decimal or marks_of(columns[template.names[-1]][:999])
        tables.append(
            Table(
                file,
                header_of(*columns),
                list(columns.values()),
                list(records),
                marks=marks,
                is_plain=True,
            )
        )
    return tables


def _matches(template: _Template, text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The number of each line that matches, and what it gives."""
    line, position = 1, 0
    for count, match in enumerate(template.regex.finditer(text)):
        if not count % 2**16:
            refuse_too_many_values(count)
        line, position = line + text.count("\n", position, match.start()), match.start()
        yield line, tuple(map(str.strip, match.groups()))
