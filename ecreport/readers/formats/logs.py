"""Logs: lines of words with numbers among them. Some are tables as they stand."""

import re
from collections import Counter

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, quoted
from ecreport.readers.files import InputFile
from ecreport.readers.formats.console import as_log
from ecreport.readers.formats.line_templates import Template, matches_of
from ecreport.readers.formats.separators import has_colons_between_cells
from ecreport.readers.numbers import is_number, marks_of
from ecreport.readers.table import Table, header_of

_LABELLED = re.compile(
    r"(?:[^\W\d]|[)\]])\w* ?\d*['\"]?[ .]*(?:[:=\uff1a]|-+>)[ \t]*(?:[\w.]*\()?[-+\[]?\.?\d"
)
_PROSE = re.compile(r"[^\W\d_]{2} [^\W\d_]{2,}:? [^\W\d_]+:? [^\W\d_]{2}|\d:? [^\W\d]{2,}:? +-?\d")
_JSON_LISTS = re.compile(r'\{"[^"]*": ?\[')
_LABEL_THEN_NUMBERS = re.compile(r"[^\W\d][\w.+-]*(?: #?\d+)? ?[:=][-+\d\s.,;eE%\[\]]+")
_SENTENCE = re.compile(r"(?=[^\t;|]*$)[^\W\d_]{3,}(?: [^\W\d_]+)* [-\d.e+]+,? [^\W\d_]{2}")
_STATEMENT = re.compile(
    r"(?<!\w)([^\W\d][\w ]{0,40}?)(?:['\"]? ?[:=] *| +)(?:[\w.]*[(\[])?-?\d[\d.e+-]*+(?!,?\w\w)"
)
_ABOVE_TABLE = re.compile(r"(?:(?:[^,;|\t│┃\n]*+|[^,;|\t│┃\n:=]*+[:=].*+)\n){1,40}+([^:=\n]++)\n")
_NUMBERS = re.compile(r"(?<!\S)(?:[-+]?\.?\d[-+\d.eE%]*+(?: +|$))+")
_SAMPLE, _PIECES = 4_000, 6
_KEYED_LINE = re.compile(r"\s*([^\W\d](?:[^\d:=,;\t]|(?<=[a-zA-Z])\d(?!\d))*?)\s*[:=]\s*(\S.*?)\s*")
_TWO_CELLS = re.compile(r"([^\W\d][\w ]{0,60}?)(?: *+[,;\t] *+| ++)([^\s,;]+)\s*")
_PAIR = re.compile(r"([^\W\d][^:=\t,;|]*?) ?[:=] *([^\s,;|]*)")


class LogError(InputError):
    """A text could not be read as a table, and may be a log."""


def log_error(file: InputFile, context: Context) -> LogError:
    fault = (
        "has no result that --line matches. If its run failed, add that line with NaN"
        if context.settings.line
        else "is a log and no table. Say which lines hold the results, as in "
        '--line "Best cost: {value}"'
    )
    return LogError(f"{file.name} {fault}{file.or_omit}.")


def states_results(text: str, context: Context) -> bool:
    """Whether some line has a number behind the name of a result, as in `Best cost: 5`."""
    return any(map(context.is_metric, set(_STATEMENT.findall(as_log(_sample_of(text))))))


def settings_end(text: str, context: Context) -> int:
    """Where a table of results starts under lines of settings, or else 0."""
    if not (above := _ABOVE_TABLE.match(text, 0, _SAMPLE)):
        return 0
    lines = [own for own in text[: above.start(1)].split("\n") if re.search(r"\d", own)]
    # Lines that differ only in their numbers are runs or steps. Budgets are no results.
    if len({re.sub(r"[-+.\d]", "", own) for own in lines}) < len(lines) or any(
        context.is_metric(key) and not any(map(context.is_history, key.split()))
        for own in lines
        for key, _ in _PAIR.findall(own)
    ):
        return 0
    cells = [cell.strip() for cell in re.split(r"[,;|\t│┃]", above[1])]
    return above.start(1) * (any(map(context.is_metric, cells)) and not any(map(is_number, cells)))


def _sample_of(text: str) -> str:
    """Whole lines from the start, the end and some places between."""
    if len(text) <= _PIECES * _SAMPLE:
        return text
    starts = (n * (len(text) - _SAMPLE) // (_PIECES - 1) for n in range(1, _PIECES))
    pieces = [text[:_SAMPLE], *(text[at : at + _SAMPLE].partition("\n")[2] for at in starts)]
    return "\n".join([*(piece.rpartition("\n")[0] for piece in pieces[:-1]), pieces[-1]])


def is_log(text: str, context: Context) -> bool:
    """A log has words between its numbers on most lines, where a table has them only in cells."""
    sample = as_log(_sample_of(text[settings_end(text, context) :]))
    texts = sample.splitlines()
    lines = [line.strip()[:500] for line in texts[:80] + texts[80:][-20:] if re.search(r"\d", line)]
    lines = [line for line in lines if not line.startswith(("#", "%", "//"))]
    simple = [line for line in lines if _LABEL_THEN_NUMBERS.fullmatch(line)]
    worded = [line for line in lines if _LABELLED.search(line) or _PROSE.search(line)]
    # Split at its commas, a solution printed as JSON would make a table of hundreds of columns.
    solutions = set(filter(_JSON_LISTS.match, lines))
    if solutions and {*worded} - solutions == {*lines} - solutions != set():
        return True
    keys = (key for line in worded for key, cell in _PAIR.findall(line) if is_number(cell))
    if not re.search("[,;\t]", sample) and any(map(context.is_metric, keys)):
        # The rows of a table have their words and numbers in the same places.
        spaced = (_NUMBERS.sub("#", " ".join(line.split())) for line in lines)
        if 2 * max(Counter(re.sub(r"[^ #]+", "w", own) for own in spaced).values()) < len(lines):
            return True
    # A solver's table of progress may outnumber the sentences around it.
    sentences = {line.split()[0] for line in lines if _SENTENCE.match(line)}
    if len(sentences) > 2 and any(_SENTENCE.match(o) and context.is_metric(o) for o in lines[-5:]):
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
    is_list &= len(set(filter(context.is_metric, kinds))) < 2
    return (
        len(worded) > len(simple) + 1
        or not simple
        or (len(set(kinds)) < len(kinds) and not is_list)
    )


def _are_rows(lines: list[str]) -> bool:
    """Whether lines such as `1 DE 0.5` are a table, in which a name stands between numbers."""
    rows = [line.split() for line in lines]
    if len(set(map(len, rows))) > 1 or any(map(_LABELLED.search, lines)):
        return False
    fixed = [own for own in zip(*rows, strict=True) if len({*own}) == 1 and not is_number(own[0])]
    return len(fixed) < 2 and all(is_number(row[0]) and is_number(row[-1]) for row in rows)


def read_records(text: str, file: InputFile, context: Context) -> list[Table]:
    """Lines such as `Best cost: 5`, with the same keys in each block; no table for other text."""
    pairs, pattern = [], _KEYED_LINE if ":" in text or "=" in text else _TWO_CELLS
    for n, line in enumerate(text.split("\n"), 1):
        if pair := pattern.fullmatch(line):
            pairs.append((n, pair[1], pair[2]))
        elif re.search(r"\d", line):
            return []
    keys = list(dict.fromkeys(key for _, key, _ in pairs))
    width, cells = len(keys), [cell for *_, cell in pairs]
    if width < 2 or [key for _, key, _ in pairs] != keys * (len(pairs) // width):
        return []
    if pattern is _TWO_CELLS and not any(
        context.is_heading(key) and not is_number(cell) for _, key, cell in pairs[1:width]
    ):
        return []  # Only a line such as `instance,oslo` shows that the first line is no header.
    if 2 * sum(key[-1].isdigit() for key in keys) >= width:
        return []  # F1, F2, … name problems or runs.
    results = [key for key, cell in zip(keys, cells, strict=False) if _is_value(cell)]
    if len(pairs) > width:
        # Titles between the blocks would be lost.
        has_titles = sum(any(map(str.isalpha, line)) for line in text.split("\n")) > len(pairs)
        results = [key for key in results if context.is_metric(key) and not has_titles]
    if not results:
        return []
    columns = [cells[n::width] for n in range(width)]
    lines = [n for n, *_ in pairs[::width]]
    marks = context.settings.decimal or marks_of(cells)
    return [Table(file, header_of(*keys), columns, lines, marks=marks, nesting="key")]


def _is_value(cell: str) -> bool:
    return is_number(cell) or cell.casefold() == "nan"


def read_pairs(text: str, file: InputFile, context: Context) -> list[Table]:
    """A log is a table as it stands if every line has the same keys: `solver=DE run=1 cost=5`."""
    lines = [line for line in _sample_of(text).splitlines() if line.strip()]
    keys = {tuple(key for key, _ in _PAIR.findall(line[:2000])) for line in lines[:5] + lines[::20]}
    names = keys.pop()
    if keys or not 1 < len(set(names)) == len(names):
        raise log_error(file, context)
    # A value ends at a separator, or before the next key.
    pairs = (rf"(?>.*?{re.escape(key)} ?[:=] *)" for key in names)
    regex = re.compile("^" + "".join(rf"{pair}([^\s,;|]*+)" for pair in pairs), re.MULTILINE)
    found = matches_of(Template(names, regex), text)
    records = set(found.lines)
    numbers = (n for n, line in enumerate(text.split("\n"), 1) if line.strip())
    if odd := next((n for n in numbers if n not in records), None):
        raise LogError(
            f"{file.name}, line {odd} lacks some of {quoted(names)}, which other lines have. Mend "
            f"it, or choose lines with --line{file.or_omit}."
        )
    marks = context.settings.decimal or "point"
    return [Table(file, header_of(*names), [*found.columns.values()], found.lines, marks=marks)]
