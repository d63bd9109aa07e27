"""The folders of jMetal and jMetalPy, whose indicator files are plain lists and tidy tables."""

import re
from dataclasses import replace

from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.table import Table
from ecreport.readers.words.metric_names import is_surely_metric
from ecreport.readers.words.vocabulary import is_algorithm, is_problem, mostly

_FRONT = re.compile(r"(?:(?:BEST|MEDIAN)_.+_)?(?:FUN|VAR)(?:[._]?\d+)?")
_RUN_FRONT = re.compile(r"FUN(?:[._-].*|\d.*)?")
_PICTURES = (".png", ".pdf", ".eps", ".svg", ".html")
_SUMMARY = "QualityIndicatorSummary"
_STATISTIC = re.compile(r"(?:Median|IQR|Mean|Std|Wilcoxon)-.+")


def recognise(tables: list[Table], context: Context) -> list[Table]:
    """Elsewhere `spread` may be an influence's, where more is better."""
    for table in tables:
        if "IndicatorName" in table.names or table.file.path.name == "SPREAD":
            context.declare("SPREAD", "lower", table.file.name)
    return _with_roles(tables, context)


def is_front(file: InputFile) -> bool:
    """Whether it is named as a run's front is, such as FUN.3.tsv or FUN.NSGAII.ZDT1."""
    return bool(_RUN_FRONT.fullmatch(file.path.name)) and file.suffix not in _PICTURES


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    studies = [file.folders for file in files if file.stem == _SUMMARY]
    found = {}
    for file in files:
        if file.given or file.fields:
            continue
        if _FRONT.fullmatch(file.stem) or "referenceFronts" in file.folders:
            found[file] = "a front or its solutions; --indicator computes from the fronts"
        elif not any(file.folders[: len(top)] == top for top in studies):
            continue
        elif _STATISTIC.fullmatch(file.stem):
            found[file] = f"statistics of the runs in {_SUMMARY}"
        elif not file.suffix:
            found[file] = f"its values are read from {_SUMMARY}"
    return found


def _with_roles(tables: list[Table], context: Context) -> list[Table]:
    """The lists in ALGORITHM/PROBLEM/INDICATOR, unless options or the folders' names differ."""
    files = {t: t.file for t in tables if t.header is None and len(t.file.folders) > 2}
    files = {t: file for t, file in files.items() if not (file.suffix or file.fields)}
    outer, inner = ({file.folders[n] for file in files.values()} for n in (-2, -1))
    is_turned = mostly(is_problem, outer) or mostly(is_algorithm, inner)
    if (
        is_turned
        or context.settings.column
        or not any(is_surely_metric(f.stem) for f in files.values())
    ):
        return tables
    roles = ("algorithm", "problem", "metric")
    return [
        replace(t, labels=dict(zip(roles, (*t.file.folders[-2:], t.file.stem), strict=True)))
        if t in files
        else t
        for t in tables
    ]
