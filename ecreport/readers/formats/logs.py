"""Logs: lines of words with numbers among them, read by the templates of `--line`."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import accumulate, repeat

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_VALUES
from ecreport.readers.context import Context, quoted, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.numbers import is_number, marks_of
from ecreport.readers.table import Cells, Table, header_of

NUMBER = r"[-+]?(?:\d++(?:[.,]\d++)?+|\.\d++)(?:[eE][-+]?\d++)?+%?|[-+]?(?i:inf|nan)\b"
_CAPTURE = re.compile(r"\{([^{}]*)\}|(?<!\*)\*(?!\*)")
_LABELLED = re.compile(r"(?:[^\W\d]|[)\]])\w* ?\d*['\"]?[ .]*(?:[:=\uff1a]|-+>)[ \t]*[-+\[]?\.?\d")
_PROSE = re.compile(r"[^\W\d_]{2} [^\W\d_]{2,}:? [^\W\d_]+:? [^\W\d_]{2}|\d:? [^\W\d]{2,}:? +-?\d")
_LABEL_THEN_NUMBERS = re.compile(r"[^\W\d][\w.+-]*(?: #?\d+)? ?[:=][-+\d\s.,;eE%\[\]]+")
_SENTENCE = re.compile(r"(?=[^\t;|]*$)[^\W\d_]{3,}(?: [^\W\d_]+)* [-\d.e+]+,? [^\W\d_]{2}")
_JSON_LISTS = re.compile(r'\{"[^"]*": ?\[')
_SAMPLE, _PIECES, _END = 4_000, 6, 400_000
_KEYED_LINE = re.compile(r"\s*([^\W\d][^\d:=,;\t]*?)\s*[:=]\s*(\S.*?)\s*")
_PAIR = re.compile(r"([^\W\d][^:=\t,;|]*?) ?[:=] *([^\s,;|]*)")
MOST_CAPTURES = 16
_GAP = r"[^\S\n]"
_COLON_ROW = re.compile(r"[^\s:;|=,]+ *(?:: *[^\s:;|=,]* *){2,}")
_CLOCK = re.compile(r"\d:\d\d:\d\d(?!\d)")
_TIME_STAMP = r"[-\d/.\[ T]*+:\d\d:[-\d.,Z\]:| \t]++"
_COUNT = re.compile(r"0|[1-9]\d{0,14}")
_COLON_LINES, _MANY_ROWS = 40, 20_000


class LogError(InputError):
    """A text could not be read as a table, and may be a log. `sample` gives its start and end."""

    def __init__(self, message: str, file: InputFile, context: Context) -> None:
        super().__init__(message)
        self.sample = cache(partial(_ends_of, file, context.settings.encoding))


def _ends_of(file: InputFile, encoding: str | None) -> str:
    text = file.read_text(encoding)
    if len(text) <= 2 * _END:
        return text
    return text[:_END].rpartition("\n")[0] + "\n" + text[-_END:].partition("\n")[2]


def _sample_of(text: str) -> str:
    """Whole lines from the start, the end and some places between."""
    if len(text) <= _PIECES * _SAMPLE:
        return text
    starts = (n * (len(text) - _SAMPLE) // (_PIECES - 1) for n in range(1, _PIECES))
    pieces = [text[:_SAMPLE], *(text[at : at + _SAMPLE].partition("\n")[2] for at in starts)]
    return "\n".join([*(piece.rpartition("\n")[0] for piece in pieces[:-1]), pieces[-1]])


def is_log(text: str, context: Context) -> bool:
    """A log has words between its numbers on most lines, where a table has them only in cells."""
    sample = _sample_of(text)
    texts = sample.splitlines()
    lines = [line.strip()[:500] for line in texts[:80] + texts[80:][-20:] if re.search(r"\d", line)]
    lines = [line for line in lines if not line.startswith(("#", "%", "//"))]
    simple = [line for line in lines if _LABEL_THEN_NUMBERS.fullmatch(line)]
    worded = [line for line in lines if _LABELLED.search(line) or _PROSE.search(line)]
    # Split at its commas, a solution printed as JSON would make a table of hundreds of columns.
    solutions = set(filter(_JSON_LISTS.match, lines))
    if solutions and {*worded} - solutions == {*lines} - solutions != set():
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


def read_records(text: str, file: InputFile, context: Context) -> list[Table]:
    """Lines such as `Best cost: 5`, with the same keys in each block; no table for other text."""
    pairs = []
    for n, line in enumerate(text.split("\n"), 1):
        if pair := _KEYED_LINE.fullmatch(line):
            pairs.append((n, pair[1], pair[2]))
        elif re.search(r"\d", line):
            return []
    keys = list(dict.fromkeys(key for _, key, _ in pairs))
    width, cells = len(keys), [cell for *_, cell in pairs]
    if width < 2 or [key for _, key, _ in pairs] != keys * (len(pairs) // width):
        return []
    results = [key for key, cell in zip(keys, cells, strict=False) if is_number(cell)]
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


def read_pairs(text: str, file: InputFile, context: Context) -> list[Table]:
    """A log is a table as it stands if every line has the same keys: `solver=DE run=1 cost=5`."""
    lines = [line for line in _sample_of(text).splitlines() if line.strip()]
    keys = {tuple(key for key, _ in _PAIR.findall(line[:2000])) for line in lines[:5] + lines[::20]}
    names = keys.pop()
    if keys or not 1 < len(set(names)) == len(names):
        raise LogError(
            f"{file.name} is a log and no table. Say which lines hold the results, as in "
            f'--line "Best cost: {{value}}"{file.or_omit}.',
            file,
            context,
        )
    # A value ends at a separator, or before the next key.
    pairs = (rf"(?>.*?{re.escape(key)} ?[:=] *)" for key in names)
    regex = re.compile("^" + "".join(rf"{pair}([^\s,;|]*+)" for pair in pairs), re.MULTILINE)
    found = _found(Template(names, regex), text)
    records = set(found.lines)
    numbers = (n for n, line in enumerate(text.split("\n"), 1) if line.strip())
    if odd := next((n for n in numbers if n not in records), None):
        message = f"{file.name}, line {odd} lacks some of {quoted(names)}, which other lines have."
        raise LogError(
            f"{message} Mend it, or choose lines with --line{file.or_omit}.", file, context
        )
    marks = context.settings.decimal or "point"
    return [Table(file, header_of(*names), [*found.columns.values()], found.lines, marks=marks)]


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
            body = r"[^\W\d][\w.+-]*+"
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
class _Found:
    """The lines of a text that a template matches, and the cells that they give."""

    lines: list[int]
    columns: dict[str, list[str]]


def read_lines(text: str, file: InputFile, context: Context) -> list[Table]:
    """A row for each block of result lines, with the names that the other lines give it."""
    templates = list(map(compiled, context.settings.line))
    found = [own for template in templates if (own := _found(template, text)).lines]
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
    if 2 * len(head) < _MANY_ROWS and not all(map(_COUNT.fullmatch, head)):
        return cells
    try:
        numbers = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return cells
    return numbers if np.isfinite(numbers).all() else cells


def _has_results(found: _Found, context: Context) -> bool:
    return any(
        not context.is_heading(name)
        and (context.is_metric(name) or is_number(cells[0]) or is_number(cells[-1]))
        for name, cells in found.columns.items()
    )


def _is_setting(found: _Found, results: _Found, context: Context) -> bool:
    """As `alpha = 0.5` is, above several results."""
    is_above = found.lines[0] < results.lines[0] and len(found.lines) < len(results.lines)
    return is_above and not any(map(context.is_metric, found.columns))


def _joined(parts: list[_Found], labels: list[_Found]) -> _Found:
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
    return _Found(lines, {name: [row.get(name, "") for row in rows] for name in names})


def _differ(cells: dict[str, str], row: dict[str, str]) -> bool:
    return cells.keys() <= row.keys() or any(row.get(n, cell) != cell for n, cell in cells.items())


def _labels(label: _Found, lines: list[int]) -> Iterator[tuple[str, list[str]]]:
    """A line labels the results below it, or those above if such lines always come after them."""
    if label.lines[0] > lines[0] and label.lines[-1] > lines[-1]:
        places = np.searchsorted(label.lines, lines)
    else:
        places = np.searchsorted(label.lines, lines, "right") - 1
    for name, cells in label.columns.items():
        yield name, np.array([*cells, ""], object)[places].tolist()


def _found(template: Template, text: str) -> _Found:
    # Splitting gives the text between the matches and their cells, without an object for each.
    pieces, step = template.regex.split(text, MAX_VALUES + 1), len(template.names) + 1
    refuse_too_many_values(len(pieces) // step)
    lines = list(accumulate(map(str.count, pieces[:-1:step], repeat("\n")), initial=1))[1:]
    columns = (list(map(str.strip, pieces[n::step])) for n in range(1, step))
    return _Found(lines, dict(zip(template.names, columns, strict=True)))
