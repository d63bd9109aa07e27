"""Tables whose borders are written out: in LaTeX, in Markdown, or with bars and box characters."""

import re
from collections.abc import Iterator

from ecreport.readers.formats.blocks import Part
from ecreport.readers.numbers import without_latex

_BARS = "|│┃║┆"
_BAR = re.compile(rf"(?<!\\)[{_BARS}]")
_RULE = re.compile(r"(?=.*[-=─━═])[-=+:|\s\u2500-\u257f]{3,}")
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+?)\1|^([*_])(.+)\3$|\[([^][]*)\]\([^()]*\)|</?(?:b|u|br/?)>")
_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
_BEGIN = re.compile(
    rf"\\begin\{{(?:tabular[*xy]\}}\{{[^{{}}]*|tabular|longtable|tblr)\}}(?:\[\w\])?\s*{_GROUP}"
)
_END = re.compile(r"\\end\{(?:tabular.?|longtable|tblr)\}|\Z")
_WITHIN_CELL = re.compile(
    rf"\\begin\{{tabular\}}(?:\[\w\])?{_GROUP}([^&]{{0,300}}?)\\end\{{tabular\}}"
)
_CAPTION = re.compile(rf"\\caption(?:\[[^][]*\])?{_GROUP}")
_NO_CELL = re.compile(
    r"(?<!\\)%.*|\\(?:(?:top|mid|bottom)rule|hline|hdashline|addlinespace|end\w*(?:head|foot))"
    rf"(?:\[\w*\])?|\\(?:cline|cmidrule|hhline|noalign)(?:\(\w*\))?{_GROUP}"
)
_LATER_PAGES = re.compile(r"(?s)\\endfirsthead.{0,5000}\\end(?:head|foot|lastfoot)")
_ROW = re.compile(
    r"\s*+((?:[^\\{]|\\(?!\\|tabularnewline).?|"
    + _GROUP
    + r"|\{)*+)(?:\\\w+|\\\\|\Z)(?:\[[^][]*\])?",
    re.DOTALL,
)
_SPAN = re.compile(r"\\multi(column|row)(?:\[\w\])?\{(\d{1,3})\}(?:\*|\{(?:[^{}]|\{[^{}]*\})*\})")
_PROSE = re.compile(
    r"^(?:[!<].*|(?![#*]|.*\|)(?:.{0,200}?[^\W\d]{2} .{25,}|.*\D\.\r?))$", re.MULTILINE
)
"""Sentences and figures, which would pass for titles."""
_SAMPLE = 20_000
_WIDEST = 200
"""Spans make no more columns than a page could have."""


def parts_of(text: str, suffix: str, start: int = 0) -> list[Part]:
    """The rows of each such table, under its titles; none if the text is anything else.

    What precedes `start` does not count against a table.
    """
    head, is_markdown = text[start : start + _SAMPLE], suffix == ".md"
    lines = head.splitlines()
    records = [line for line in lines if re.search(r"\d", line)]
    if _BEGIN.search(text) and (
        suffix == ".tex" or 3 * sum("&" in own for own in records) > len(records)
    ):
        return list(_of_latex(text))
    if 2 * sum("&" in line and "\\\\" in line for line in records) > len(records):
        return [_latex_rows(_NO_CELL.sub("", text), 1)]
    has_rule = any(_RULE.fullmatch(line) and _BAR.search(line) for line in lines)
    barred = sum(_BAR.match(line.lstrip()) is not None for line in records)
    if (has_rule and is_markdown) or 2 * barred > len(records):
        return list(_between_bars(_PROSE.sub("", text) if is_markdown else text))
    return []


def _between_bars(text: str) -> Iterator[Part]:
    lines = [line.strip() for line in text.split("\n")]
    part: Part = ([], [])
    is_within = False
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if _RULE.fullmatch(line):
            continue
        is_row = bool(_BAR.search(line)) and bool(
            is_within or _BAR.match(line) or (_RULE.fullmatch(below) and _BAR.search(below))
        )
        if is_within and not is_row:
            yield part
            part = ([], [])
        is_within = is_row
        cells = _BAR.split(line.removeprefix(line[:1] * (line[:1] in _BARS))) if is_row else [line]
        part[0].append(number)
        part[1].append([_plain(cell.strip()) for cell in cells])
    yield part


def _plain(cell: str) -> str:
    cell = _EMPHASIS.sub(lambda own: own[2] or own[4] or own[5] or " ", cell[:2000]) + cell[2000:]
    return without_latex(cell) if "$" in cell else cell.replace("\\_", "_")


def _of_latex(text: str) -> Iterator[Part]:
    for junk in (_LATER_PAGES, _NO_CELL):
        text = junk.sub(lambda own: "\n" * own[0].count("\n"), text)
    text, line = _WITHIN_CELL.sub(lambda own: f"{{{own[2]}}}", text), 1
    for around in re.split(r"(?=\\begin\{table\*?\})", text):
        caption, position = _CAPTION.search(around), 0
        around = _CAPTION.sub(lambda own: "\n" * own[0].count("\n"), around)
        while (begin := _BEGIN.search(around, position)) and (
            end := _END.search(around, begin.end())
        ):
            line += around.count("\n", position, begin.end())
            lines, rows = _latex_rows(around[begin.end() : end.start()], line)
            titles = [["# " + without_latex(caption[1])], []] if caption else []
            yield [line] * len(titles) + lines, titles + rows
            line, position = line + around.count("\n", begin.end(), end.end()), end.end()
        line += around.count("\n", position)


def _latex_rows(body: str, line: int) -> Part:
    """A cell over several columns stands in the first, and one over several rows in each."""
    lines: list[int] = []
    rows: list[list[str]] = []
    reach: dict[int, tuple[int, str]] = {}
    position = 0
    for row in _ROW.finditer(body):
        line, position = line + body.count("\n", position, row.start(1)), row.start(1)
        cells: list[str] = []
        for cell in re.split(r"(?<!\\)&", row[1]):
            spans = {kind: int(count) for kind, count in _SPAN.findall(cell)}
            name = without_latex(_SPAN.sub("", cell))
            if "row" in spans and rows:
                reach[len(cells)] = len(rows) + spans["row"], name
            end, above = reach.get(len(cells), (0, ""))
            cells += [
                name or above * (len(rows) < end),
                *[""] * min(spans.get("column", 1) - 1, _WIDEST - len(cells)),
            ]
        lines.append(line)
        rows.append(cells)
    return lines, rows
