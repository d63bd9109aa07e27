"""The settings under which an input is read, and the record of what was met on the way."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from pathlib import Path

from ecreport.model.errors import InputError, some_of
from ecreport.model.limits import MAX_VALUES, refuse_beyond
from ecreport.model.reading_options import Direction
from ecreport.model.settings import Settings
from ecreport.model.study import Skipped
from ecreport.readers.files import InputFile
from ecreport.readers.table import Table


@dataclass
class Context:
    settings: Settings
    is_heading: Callable[[str], bool]
    is_name: Callable[[str], bool]
    is_metric: Callable[[str], bool]
    is_history: Callable[[str], bool]
    is_size: Callable[[str], bool]
    is_setup: Callable[[str], bool]
    is_split: Callable[[str], bool]
    is_result: Callable[[str], bool]
    is_effort: Callable[[str], bool]
    """Formats know no words. Where only words show a header or a title, they ask these."""
    tables: list[Table] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    layouts: dict[str, str] = field(default_factory=dict)
    """Of each file that was read."""
    directions: dict[str, Direction] = field(default_factory=dict)
    """Those that a format or a file of directions defines."""
    columns: dict[str, None] = field(default_factory=dict)
    """Every column that an option could name."""
    run_fields: dict[str, None] = field(default_factory=dict)
    """Those that number the runs."""
    unchosen: dict[str, None] = field(default_factory=dict)
    """Metrics that are not analysed."""
    offered: dict[str, dict[str, None]] = field(default_factory=dict)
    """For each column that filters rows, the values that the input has."""
    met: set[tuple[str, str]] = field(default_factory=set)
    """The columns and values of filters that the input has."""
    literals: set[str] = field(default_factory=set)
    """The values of filters that are names as they stand, and so no globs."""
    removed: dict[str, Counter[str]] = field(default_factory=dict)
    """How many files, sheets and values each filter has left out."""
    companions: dict[Path, InputFile] = field(default_factory=dict)
    """Files that are read with another, such as the traces that an index names."""
    values: int = 0
    has_blank_cells: bool = False
    """Whether a table with one value in each cell has blanks, which were taken as not run."""

    def skip(self, place: str, reason: str, *, public: bool = False) -> None:
        """Only what is `public` reaches the bundle: results that were left out, and no more."""
        self.skipped.append(Skipped(place, reason, public))

    def declare(self, metric: str, better: Direction, place: str) -> None:
        if self.directions.setdefault(metric, better) != better:
            raise InputError(
                f"{place}: {better} values of '{metric}' are better here, and not in the other "
                "files. Build one report for each direction."
            )

    def absorb(self, other: "Context", place: str) -> None:
        """Add the record of one file, which is read once for all the readings that are tried."""
        self.skipped += other.skipped
        self.layouts |= other.layouts
        self.companions |= other.companions
        for metric, better in other.directions.items():
            self.declare(metric, better, place)

    def count_values(self, count: int) -> None:
        self.values += count
        refuse_too_many_values(self.values)


def named_fields(settings: Settings) -> list[str]:
    """The fields that options name as labels."""
    roles = (names for role, names in settings.column.items() if role not in ("value", "budget"))
    design = (*settings.paired_by, *settings.factor, *settings.group_by)
    return [*chain(*roles), *design, *settings.where, *settings.exclude]


def is_asked(name: str, context: Context) -> bool:
    """Whether an option names this column, which a tool would otherwise leave out."""
    settings = context.settings
    asked = (*named_fields(settings), *settings.metric, *settings.keep_column)
    return any(find_name(own, [name]) for own in asked)


def refuse_too_many_values(count: int) -> None:
    refuse_beyond(MAX_VALUES, count, "values", "Log fewer steps, or split the study.")


def find_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that the user means: as typed, else in another letter case or spacing."""
    names = dict.fromkeys(known)
    for form in (
        str,
        str.casefold,
        _letters,
        lambda own: _letters(re.sub(r"\(.*?\)|\[.*?\]", "", own)),
    ):
        wanted = form(name)
        found = [candidate for candidate in names if form(candidate) == wanted != ""]
        if len(found) == 1:
            return found[0]
    return None


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    return re.sub(r"[^\w+#]|_", "", unicodedata.normalize("NFKD", name)).casefold()


def quoted(names: Iterable[str], most: int = 8) -> str:
    return some_of((f"'{name}'" for name in names), most)


def typed(word: str) -> str:
    """A word of a suggested command, in the quotes that every shell accepts where it needs any."""
    return word if all(letter.isalnum() or letter in "=,._-+/" for letter in word) else f'"{word}"'
