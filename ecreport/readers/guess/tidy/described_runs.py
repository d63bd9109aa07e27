"""Results whose algorithm or problem is named only in the settings that were saved beside them."""

import re
from collections import defaultdict
from dataclasses import replace

from ecreport.readers.context import Context
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.dates import STAMP

Folder = tuple[str, ...]

_NUMBER_OF_RUN = re.compile(
    rf"(?i){STAMP}|(?<![a-z])(?:{words.RUN_WORD}|(?:exp|experiment|job)[ _=-]?)\d+|^[\d_-]+$"
    r"|^(?=.*\d)[\da-f]{6,}$"
)


def named_levels(folder: Folder) -> Folder:
    """The names of a folder's path without the numbers and the time stamps of runs."""
    return tuple(filter(None, (_NUMBER_OF_RUN.sub("", own).strip(" _-") for own in folder)))


def with_labels_of_settings(tables: list[Table], _: Context) -> list[Table]:
    """The labels that differ among folders such as `run_1` and `run_2`, or those of time stamps."""
    settings = {t: None for t in tables if words.is_setup(t.file.stem)}
    labels: dict[str, dict[Folder, str]] = defaultdict(dict)
    for table in (own for own in settings if len(own.lines) == 1):
        for name, cells in table.by_name.items():
            labels[name].setdefault(table.file.folders, text_of(cells[0]))
    forms = {own.file.folders: named_levels(own.file.folders) for own in settings}
    labels = {name: own for name, own in labels.items() if _tells_apart(name, own, forms)}
    if not labels:
        return tables

    def labelled(table: Table) -> Table:
        folder, named = table.file.folders, {*map(words.role_of, table.names)} - {None}
        found = {n: own[folder] for n, own in labels.items() if folder in own}
        found = {n: own for n, own in found.items() if words.role_of(n) not in named}
        found = {name: own for name, own in found.items() if name not in table.by_name}
        design = (*table.design, *(name for name in found if words.role_of(name) != "run"))
        return replace(table, stated=found | table.stated, design=design) if found else table

    return [own if own in settings or own.tool else labelled(own) for own in tables]


def _tells_apart(name: str, labels: dict[Folder, str], forms: dict[Folder, Folder]) -> bool:
    """Whether a setting differs among folders of one name, and is no mere note on each run."""
    role, pairs = words.role_of(name), {(forms[folder], own) for folder, own in labels.items()}
    if role == "run":  # A seed that recurs shows a run that was made again, or a hidden setting.
        return len({form for form, _ in pairs}) < len(pairs) < len(labels)
    is_shared = 2 * len({*labels.values()}) <= len(labels)
    is_note = words.is_bookkeeping(name) and words.hinted_role(name) != "problem"
    is_note = is_note or not words.listed("machines").isdisjoint(words.words_of(name)[-1:])
    is_label = role in ("algorithm", "problem") or (is_shared and not is_note)
    return is_label and len({form for form, _ in pairs}) < len(pairs)
