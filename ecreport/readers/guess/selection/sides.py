"""Which tables are the results, and which stand beside them: settings, histories, summaries."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from ecreport.model.settings import Settings
from ecreport.readers.choices import Choice, DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Stack
from ecreport.readers.files import InputFile
from ecreport.readers.filters import file_forms, matching_names, table_forms
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric

EVERYTHING: Choice = {"where": {"file": ("*",)}}
"""Says that every file and sheet holds results."""
ARRAYS = (".mat", ".npz")
"""The files that hold named variables."""
_MOST_EXCLUSIONS = 4
_MOST_VARIABLES = 3


def takes_everything(context: Context) -> bool:
    return "*" in context.settings.where.get("file", ())


def held_by(table: Table) -> str | None:
    """What the names of a table's title, sheet, file or folder say it holds, if no results."""
    names = [*reversed(table.titles), table.sheet]
    names += [] if table.file.given else [table.file.stem, *table.file.folders[1:]]
    held = next(filter(None, map(words.held_by, filter(None, names))), None)
    # A data set is called seeds too, but its results are no integers.
    if held == "seeds" and not all(text_of(cell).isdecimal() for cell in table.columns[-1][:100]):
        return None
    has_runs = (
        held == "statistics"
        and "run" in map(words.role_of, table.names)
        and not any(words.statistic_of(name) == "n" for name in table.names)
    )
    # A history with a row for each algorithm is a list of results.
    labels = (table.texts(own) for own in table.names if words.role_of(own) == "algorithm")
    is_record = held == "histories" and table.nesting == "key"
    is_record = is_record and any(2 * len(set(own)) > len(own) > 1 for own in labels)
    return None if table.tool or has_runs or is_record else held


def set_apart(tables: Sequence[Table]) -> dict[Table, str]:
    """What each table holds that is named as something else, and built unlike the others."""
    held = {table: held_by(table) for table in tables}
    if not any(held.values()) and len({table.file for table in tables}) == len(tables):
        return {}
    usual = {
        table.header or (len(table.lines), len(table.columns))
        for table in tables
        if not held[table]
    }
    found = {
        table: kind
        for table, kind in held.items()
        if kind
        and (
            kind == "seeds" or (table.header or (len(table.lines), len(table.columns))) not in usual
        )
    }
    largest: dict[tuple[InputFile, str], Table] = {}
    for table in sorted(tables, key=lambda table: (len(table.lines), -table.number)):
        largest[table.file, table.sheet] = table
    for table in tables:
        main = largest[table.file, table.sheet]
        is_unlike = table.header != main.header or len(table.columns) != len(main.columns)
        is_open = is_unlike and not (table.tool or table in found or main in found)
        if is_open and (kind := _extra(table)):
            found[table] = kind
    if len(found) == len(tables):  # Then the summaries are all that there is.
        found = {table: kind for table, kind in found.items() if kind == "settings or logs"}
    return found if len(found) < len(tables) else {}


def _extra(table: Table) -> str | None:
    """What a smaller table holds that shares its file or sheet with another."""
    firsts = [text_of(cell) for cell in table.columns[0][:50]]
    names = [name for name in table.names if name]
    has_statistics = words.mostly(lambda name: words.split_ends(name, words.statistic_of), names)
    if words.mostly(words.statistic_of, firsts) or (has_statistics and len(table.lines) == 1):
        return "statistics"
    # Rows such as meanFX and sdFX. Algorithms may be called bestFit and worstFit, so both count.
    starts = [words.statistic_of(re.split(r"(?<=[a-z])[A-Z_ ]", cell)[0]) for cell in firsts]
    if {"mean", "std"} <= {*starts} and 2 * starts.count(None) < len(starts):
        return "statistics"
    if table.header is None and all(cell.endswith((":", "=")) for cell in firsts):
        names = firsts
    elif len(table.lines) == 1 and table.nesting == "key":
        names = table.names
    else:
        return None
    has_result = any(words.is_name(n) or (is_metric(n) and not is_effort(n)) for n in names)
    return None if has_result else "settings or logs"


def adds_nothing(side: Stack, mains: Sequence[Stack]) -> bool:
    """Whether a summary or a history names no algorithm that the results lack."""
    known = {words.key_of(name) for stack in mains for name in _names_in(stack)}
    own = [name for name in _names_in(side) if words.is_algorithm(name) and not words.role_of(name)]
    own = [name for name in own if len(words.words_of(name)) == 1]
    own += [
        name for c in side.columns if words.role_of(c.word) == "algorithm" for name in c.examples
    ]
    return all(
        words.key_of(name) in known or known.intersection(words.words_of(name)) for name in own
    )


def _names_in(stack: Stack) -> Iterator[str]:
    for field in (*stack.places, *stack.columns):
        yield field.word
        if field.source != "column" or not field.is_numeric:
            yield from field.examples


def likeliest_variables(tables: Sequence[Table], room: int) -> tuple[str, ...]:
    """Arrays that may be results and have at most `room` values together. Metrics come first."""
    depths, sizes = dict[str, int](), Counter[str]()
    for table in tables:
        if table.file.suffix in ARRAYS and table.titles and not table.titles[-1].isdecimal():
            depths[table.titles[-1]] = len(table.titles)
            sizes[table.titles[-1]] += len(table.lines) * len(table.columns)
    names: list[str] = []
    for name in sorted(depths, key=lambda own: (not is_metric(own.removesuffix("s")), depths[own])):
        if sizes[name] <= room:
            names.append(name)
            room -= sizes[name]
    return tuple(names[:_MOST_VARIABLES])


def refuse_odd_tables(stack: Stack, context: Context) -> None:
    """Stop on a table that is built like the results and named like their mean."""
    odd = [
        table
        for table in stack.tables
        for name in [table.sheet or table.file.stem]
        if name.isalpha()
        if words.statistic_of(name) in ("mean", "std") or words.key_of(name) in ("summary", "all")
        if table.sheet or not table.file.given
    ]
    if odd and 2 * len(odd) < len(stack.tables) and not stack.tool:
        raise DoubtError(
            f"{odd[0].place()} is built like the results, and named like a summary of them.",
            [keeping({*context.tables} - {*odd}, context.tables, context.settings), EVERYTHING],
        )


def keeping(
    kept: Collection[Table],
    tables: Sequence[Table],
    settings: Settings,
    unread: Sequence[InputFile] = (),
) -> Choice:
    """Filters that leave just these tables, and none of the files that could not be read."""
    kept = set(kept)
    files = {table.file for table in kept}
    others = list(dict.fromkeys((*(t.file for t in tables if t.file not in files), *unread)))
    choice: dict[str, dict[str, tuple[str, ...]]] = {}
    if others:
        good, bad = ([file_forms(file, "file") for file in own] for own in (files, others))
        choice = _shortest("file", sorted(good), bad, settings)
    rest = [table for table in tables if table.file in files]
    for key in ("sheet", "title", "table"):
        names = {table: table_forms(table, key) for table in rest}
        good = sorted({names[table] for table in kept})
        shared = {name for own in good for name in own}
        bad = [own for table in rest if (own := tuple(n for n in names[table] if n not in shared))]
        if bad:
            for option, pairs in _shortest(key, good, bad, settings).items():
                choice[option] = choice.get(option, {}) | pairs
            rest = [table for table in rest if shared.issuperset(names[table])]
    return choice


def _shortest(
    key: str, good: Sequence[tuple[str, ...]], bad: Sequence[tuple[str, ...]], settings: Settings
) -> dict[str, dict[str, tuple[str, ...]]]:
    # A second --where on one field would widen the first.
    if key in {"file", "sheet"} - settings.where.keys() and len(good) < len(bad):
        wanted = _globs(good, bad, _MOST_EXCLUSIONS)
        if wanted and (len(wanted) == 1 or not _globs(bad, good, len(wanted))):
            return {"where": {key: wanted}}
    return {"exclude": {key: _globs(bad, good, len(bad))}}


def _globs(
    hits: Sequence[tuple[str, ...]], misses: Sequence[tuple[str, ...]], most: int
) -> tuple[str, ...]:
    """At most so many globs that match some name of each hit and none of a miss; else none."""
    avoided = {name for own in misses for name in own}
    globs: list[str] = []
    while hits and len(globs) < most:
        names, name = {name for own in hits for name in own}, hits[0][0]
        cuts = [gap.span() for gap in re.finditer(r"[/_ .-]+|$", name)][:12]
        candidates = [
            *hits[0],
            *(f"{name[:b]}*" for _, b in cuts),
            *(f"*{name[a:]}" for a, _ in cuts[:-1]),
        ]
        candidates += [f"*{name[a:b]}*" for (a, _), (_, b) in pairwise(cuts[:-1])]
        found = {
            own: matching_names(own, names)
            for own in candidates
            if not matching_names(own, avoided)
        }
        best = max(
            found, key=lambda g: sum(not found[g].isdisjoint(own) for own in hits), default=name
        )
        globs.append(best)
        hits = [own for own in hits[1:] if found.get(best, set()).isdisjoint(own)]
    return () if hits else tuple(globs)
