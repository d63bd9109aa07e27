"""What differs between an archive's results and those that its runs give now."""

from collections.abc import Iterator
from dataclasses import asdict, replace

import pandas as pd

from ecreport.archive import format_1
from ecreport.archive.read import StoredAnalysis
from ecreport.archive.wording import table_differences
from ecreport.model.analysis import Analysis
from ecreport.model.results.checks import CHECKS


def discrepancies(stored: Analysis, recomputed: Analysis) -> list[str]:
    """A line for each difference beyond rounding. `stored` is what `read_archive` returned."""
    lines = list(stored.edits) if isinstance(stored, StoredAnalysis) else []
    lines += _methods(stored, recomputed)
    if stored.study.format_1:
        stored = replace(stored, tables=format_1.comparable(stored.tables))
        recomputed = replace(recomputed, tables=format_1.comparable(recomputed.tables))
    # A table or a column that only a later version computes is no fault of the archive.
    for name, table in stored.tables.items():
        if name not in recomputed.tables:
            lines.append(f"{name}: stored, but the runs and settings give no such table")
        elif lost := [column for column in table.columns if column not in recomputed.tables[name]]:
            lines.append(f"{name}: stored with {', '.join(lost)}, which is not recomputed")
    tables = _without_later_checks(recomputed, stored)
    lines += table_differences(stored.tables, tables, ("stored", "recomputed"))
    return [*lines, *_other_versions(stored, recomputed)] if lines else []


def _without_later_checks(recomputed: Analysis, stored: Analysis) -> dict[str, pd.DataFrame]:
    """The recomputed tables without the checks that the archive's version did not have."""
    tables = dict(recomputed.tables)
    if CHECKS.name in stored.tables:
        known = stored.table(CHECKS)["check"]
        for name in tables.keys() & {"checks", "findings"}:
            tables[name] = tables[name][tables[name]["check"].isin(known)]
    return tables


def _other_versions(stored: Analysis, recomputed: Analysis) -> Iterator[str]:
    if others := [
        f"{name} {version} (now {recomputed.versions.get(name)})"
        for name, version in stored.versions.items()
        if version != recomputed.versions.get(name)
    ]:
        yield f"The archive was written with other versions: {', '.join(others)}."


def _methods(stored: Analysis, recomputed: Analysis) -> Iterator[str]:
    pairs = [("design", asdict(stored.design), asdict(recomputed.design))]
    measures = {measure.name: asdict(measure) for measure in recomputed.measures}
    pairs += [
        (f"metric {measure.name}", asdict(measure), measures.get(measure.name, {}))
        for measure in stored.measures
    ]
    for subject, before, after in pairs:
        for name, value in before.items():
            was_stored = name in format_1.CHOICES or not stored.study.format_1
            if was_stored and value != after.get(name):
                yield f"{subject}: {name} stored {value}, recomputed {after.get(name)}"
