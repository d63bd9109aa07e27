"""Lists as Python, NumPy or Java print them, one for each sample or run."""

import re

from ecreport.model.errors import InputError
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats.blocks import Part, is_title
from ecreport.readers.formats.separators import COMMENT_SIGN, QUOTED_CELL
from ecreport.readers.numbers import is_failure, is_number

LIST = r"(?:array\()?\[+([^][]*)\]+\)?"
_TYPED = re.compile(r"np\.(?:float|int)\d+\(([^()]*)\)")
LIST_START = re.compile(r'(?<!")\[\s*(?:[-+.\d]|n[ap]|inf)', re.IGNORECASE)
PRINTED_LIST = re.compile(rf'^([^][\n"]*?){LIST},?[^\S\n]*$', re.MULTILINE)


def printed_lists(text: str, file: InputFile, context: Context) -> Part | None:
    """The rows of a text of lines such as `DE: [1.5, 2.5]`, which may run over several lines."""
    if any("\n" in cell and "[" in cell for cell in QUOTED_CELL.findall(text, 0, 100_000)):
        return None  # A table with a printed matrix in a cell.
    covered: set[int] = set()
    lists: dict[int, list[str]] = {}
    line, position = 1, 0
    for match in PRINTED_LIST.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        labels = [word for cell in re.split("[,;:=|\t]", match[1]) if (word := cell.strip())]
        if any(map(is_number, labels)):
            return None  # A table of results, with a solution beside each.
        if not (items := _items(match[2])):
            continue
        if labels and " " in labels[-1] and context.is_name(labels[-1].split()[-1]):
            labels[-1:] = labels[-1].rsplit(maxsplit=1)
        if odd := next((i for i in items if not is_number(i) and not is_failure(i)), None):
            raise InputError(
                f"{file.name}, line {line}: '{odd[:60]}' is not a number. Print the whole list, "
                "with NaN for a run that failed."
            )
        lists[line] = labels + items
        covered.update(range(line, line + match[0].count("\n") + 1))
    if not lists:
        return None
    rows = {n: [] if n in covered else [own] for n, own in enumerate(text.split("\n"), 1)}
    outside = {n: row[0].strip() for n, row in rows.items() if row}
    if loose := [n for n, own in outside.items() if _ends_in_number(own, context)]:
        are_settings = max(lists) < loose[0] and not any(
            is_number(own[0]) for own in lists.values()
        )
        if are_settings and not re.search("[:=]", outside[loose[-1]]):
            return None  # Such as `Bounds: [-100, 100]` above a table.
        raise InputError(
            f"{file.name}, line {loose[0]} has a number outside the printed lists. Keep only the "
            f"lists of runs{file.or_omit}."
        )
    line, first = next(iter(lists.items()))
    if len(lists) == 1 and all(map(is_number, first[:1])):
        return [line] * len(first), [[item] for item in first]
    return list(rows), list((rows | lists).values())


def items_of(inside: str) -> list[str]:
    """NumPy 2 prints each number of a list as `np.float64(0.5)`."""
    return _TYPED.sub(r"\1", inside).replace(",", " ").split()


def _items(inside: str) -> list[str] | None:
    """The values of a list as Python, NumPy or Java print it."""
    items = items_of(inside)
    return items if len(items) > 1 and 2 * sum(map(is_number, items)) >= len(items) else None


def _ends_in_number(line: str, context: Context) -> bool:
    words = re.split(r"[\s,;]+", line)
    return is_number(words[-1]) and not (is_title(line, context) or COMMENT_SIGN.match(line))
