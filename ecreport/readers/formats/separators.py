"""What parts the cells of a text: commas, semicolons, tabs, bars, colons or spaces."""

import re
from collections import Counter

from ecreport.readers.numbers import counts_up, is_number

ALIGNED = "  "
"""Stands for two or more spaces, where single ones are within cells."""
NUMBERS_IN_BRACKETS = r"\[[-+\d.e ]++,[-+\d.e, ]*+\]"
QUOTED_CELL = re.compile(r'(?<![^,;\t|\n])"[^"]*(?:"|\Z)')
COMMENT_SIGN = re.compile(r"\s*(?:#|%|//)\s*")
RULED_TITLE = re.compile(r"\s*([=*-])\1+ .* \1{2,}\s*")
_COMMA_NUMBER = re.compile(r"[-+−]?\d[\d.]*,\d+(?:[eE][-+]?\d+)?%?")
_GROUPED = re.compile(r"\s*[-+]?\d{1,3}(?:,\d{3})*(?:\.\d*)?\s*")
_COLON_ROW = re.compile(r"[^\s:;|=,]+ *(?:: *[^\s:;|=,]* *){2,}")
_BARE_TAB = re.compile(r"[^,\s] *\t")
_CLOCK = re.compile(r"\d:\d\d:\d\d(?!\d)")
_SAMPLE_LINES = 40


def separator_of(text: str, has_points: bool = False) -> str:
    """`has_points`: an option says that no comma is a decimal mark."""
    head = "\n".join(text[:100_000].split("\n", 5 * _SAMPLE_LINES)[: 5 * _SAMPLE_LINES])
    if stated := re.match(r'"?sep=(.)', head):
        return stated[1]
    if ":" in head and has_colons_between_cells(head):
        return ":"
    head = re.sub(NUMBERS_IN_BRACKETS, "0", head)
    if '"' in head:
        head = QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), head)
    lines = [line for line in head.splitlines() if line.strip() and not COMMENT_SIGN.match(line)]
    # Titles and notes say nothing of the separator, and rarely hold digits.
    sample = lines[:_SAMPLE_LINES]
    records = [
        line for line in sample if re.search(r"\d", line) and not RULED_TITLE.fullmatch(line)
    ] or sample
    unquoted = [re.sub(r'"[^"]*"?', '""', line) for line in records] if '"' in head else records
    commas = {re.sub(r'"[^"]*"', "", line).count(",") for line in sample}
    for separator in "\t;|":
        # Bars or semicolons within the cells of a plain CSV are missing from its header.
        if (
            separator not in "".join(sample[:1])
            and len(commas) == 1
            and min(commas) > 1
            and not re.search(r"\d,\d", sample[0])
        ):
            continue
        if 2 * sum(separator in line.strip(" ") for line in unquoted) > len(records):
            is_padding = separator == "\t" and all(",\t" in line for line in unquoted)
            return "," if is_padding and not any(map(_BARE_TAB.search, unquoted)) else separator
    if any("," in line for line in unquoted):
        is_list = not any(" " in line.strip() for line in unquoted)
        are_columns = has_points and is_list and not all(map(_GROUPED.fullmatch, unquoted[1:]))
        if are_columns or not _has_decimal_commas(sample, unquoted):
            return "," if '"' in head or _commas_separate(unquoted) else " "
    widths = {len(line.split()) for line in sample}
    aligned = Counter(len(re.split(r"\s{2,}", line.strip())) for line in sample)
    width, count = aligned.most_common(1)[0] if sample else (0, 0)
    return ALIGNED if len(widths) > 1 and width > 1 and count == len(sample) else " "


def has_colons_between_cells(text: str) -> bool:
    """As in `F1:0.5:0.7`, and not in `Run 1: cost: 5` or in times such as `00:01:30`."""
    lines = [line.strip() for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    lines = [line for line in lines[:-1] or lines if line and not line.startswith("#")]
    if len(lines) < 2 or len({line.count(":") for line in lines}) > 1:
        return False
    has_header = not any(is_number(cell.strip()) for cell in lines[0].split(":"))
    records = lines[has_header:]
    return all(map(_COLON_ROW.fullmatch, records)) and (
        has_header or not all(map(_CLOCK.search, records))
    )


def _commas_separate(records: list[str]) -> bool:
    with_commas = sum("," in line for line in records)
    return 2 * with_commas >= len(records) or not any(" " in line.strip() for line in records)


def _has_decimal_commas(sample: list[str], records: list[str]) -> bool:
    """Whether the commas of lines such as `0,53` or `1 0,53` stand within numbers."""
    words = [word for line in records for word in line.split() if "," in word]
    if not all(_COMMA_NUMBER.fullmatch(word) for word in words):
        return False
    if any("," in line for line in sample if not re.match(r"[-+−]?\d", line.split()[-1])):
        return False
    if any("." in word and not is_number(word) for word in words):
        return False
    return len(words) < 3 or not counts_up(word.split(",")[0] for word in words)
