"""Results whose algorithm or problem is named only in the settings that were saved beside them."""

import re
from collections import defaultdict
from dataclasses import replace

from ecreport.readers.context import Context
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words

Folder = tuple[str, ...]


def with_labels_of_settings(tables: list[Table], _: Context) -> list[Table]:
    """The labels that differ among folders such as `run_1` and `run_2`, or those of time stamps."""
    settings = {t: None for t in tables if words.held_by(t.file.stem) == "settings or logs"}
    labels: dict[str, dict[Folder, str]] = defaultdict(dict)
    for table in (own for own in settings if len(own.lines) == 1):
        for name, cells in table.by_name.items():
            if words.role_of(name) in ("algorithm", "problem", "dimension"):
                labels[name].setdefault(table.file.folders, text_of(cells[0]))
    labels = {name: own for name, own in labels.items() if _is_news(own)}
    if not labels:
        return tables

    def labelled(table: Table) -> Table:
        folder, named = table.file.folders, {*map(words.role_of, table.names)}
        found = {n: own[folder] for n, own in labels.items() if folder in own}
        found = {name: own for name, own in found.items() if words.role_of(name) not in named}
        return replace(table, stated=found | table.stated) if found else table

    return [own if own in settings or own.tool else labelled(own) for own in tables]


def _is_news(labels: dict[Folder, str]) -> bool:
    """Whether the names of the folders, without their numbers, leave a label open."""
    pairs = {(re.sub(r"\d+", "", "/".join(folder)), own) for folder, own in labels.items()}
    is_named = all(words.key_of(own) in words.key_of(" ".join(f)) for f, own in labels.items())
    return len({form for form, _ in pairs}) < len(pairs) and not is_named
