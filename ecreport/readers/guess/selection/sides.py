"""What the names of files and tables say that they hold: settings, histories or summaries."""

import re
from collections.abc import Collection, Hashable, Sequence

from ecreport.model.errors import InputError
from ecreport.readers.files import InputFile
from ecreport.readers.formats.logs import LogError
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric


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
    usual = {_shape(table) for table in tables if not held[table]}
    stems = {table.file.stem for table in tables if not held[table]}

    def is_like_results(table: Table, kind: str) -> bool:
        # A deterministic algorithm in a folder such as `default_params` has one value per problem.
        is_single = _shape(table) == (1, 1) and table.file.stem in stems and kind != "statistics"
        return kind != "seeds" and (is_single or _shape(table) in usual)

    found = {t: kind for t, kind in held.items() if kind and not is_like_results(t, kind)}
    largest: dict[tuple[InputFile, str], Table] = {}
    for table in sorted(tables, key=lambda table: (len(table.lines), -table.number)):
        largest[table.file, table.sheet] = table
    for table in tables:
        main = largest[table.file, table.sheet]
        is_unlike = table.header != main.header or len(table.columns) != len(main.columns)
        # Records leave out what they have no value for.
        fewer, more = sorted(({*table.names}, {*main.names}), key=len)
        is_unlike &= not (table.nesting == "key" and fewer and fewer <= more)
        is_open = is_unlike and not (table.tool or table in found or main in found)
        if is_open and (kind := _extra(table)):
            found[table] = kind
    if len(found) < len(tables):
        return found
    # Then the results are among the summaries or the histories, if there are any.
    found = {table: kind for table, kind in found.items() if kind != "histories"}
    return found if len(found) < len(tables) or "statistics" in found.values() else {}


def _shape(table: Table) -> Hashable:
    return table.header or (len(table.lines), len(table.columns))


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
    has_result = any(
        words.is_name(own) or words.is_run(own) or (is_metric(own) and not is_effort(own))
        for own in names
    )
    return None if has_result else "settings or logs"


def harmless_among(
    unread: dict[InputFile, InputError], tables: Sequence[Table]
) -> dict[InputFile, str]:
    """Why each file that could not be read, and is evidently no result, may be left out."""
    files = {table.file for table in tables}
    known = {word for file in files for word in words.words_of(file.name)}
    kinds = {(file.suffix, len(file.folders)) for file in files}
    found = {}
    for file, error in unread.items():
        places = (file.stem, *file.folders[1:])
        is_text = isinstance(error, LogError) or (file.suffix == ".txt" and file.stem.isalpha())
        others = {*words.words_of(" ".join(places))} - known
        if any(map(words.is_algorithm, others)) and any(map(words.is_algorithm, known)):
            continue  # Such as `PSO_summary.txt` beside `DE.csv`.
        if held := next(filter(None, map(words.held_by, places)), None) or (
            is_text and len(unread) <= len(tables) and _prose_in(file, known)
        ):
            found[file] = f"{held}, not results"
        elif " is empty." in str(error) and (file.suffix, len(file.folders)) not in kinds:
            found[file] = "empty, and named unlike the results"
    return {file: reason for file, reason in found.items() if tables and not file.given}


def _prose_in(file: InputFile, known: Collection[str]) -> str:
    """What a text holds, if it is named as one that tells about the files with the known words."""
    *rest, last = words.words_of(file.stem) or [""]
    if last in ("log", "logs"):
        return "settings or logs"
    # Beside `DE.csv`, `GA_report.txt` may hold another algorithm.
    rest += words.words_of(" ".join(file.folders[1:]))
    is_about = words.listed("reports").union(known).issuperset(rest)
    return "a report" if is_about and last in words.listed("prose") else ""
