"""The folders of jMetal and jMetalPy, whose indicator files are plain lists and tidy tables."""

import re

from ecreport.readers.files import InputFile
from ecreport.readers.reading import Reading
from ecreport.readers.table import Table

_FRONT = re.compile(r"(?:(?:BEST|MEDIAN)_.+_)?(?:FUN|VAR)(?:[._]?\d+)?")
_SUMMARY = "QualityIndicatorSummary"
_STATISTIC = re.compile(r"(?:Median|IQR|Mean|Std|Wilcoxon)-.+")


def recognise(tables: list[Table], reading: Reading) -> list[Table]:
    """Elsewhere `spread` may be an influence's, where more is better."""
    for table in tables:
        if "IndicatorName" in table.names or table.file.path.name == "SPREAD":
            reading.declare("SPREAD", "lower", table.file.name)
    return tables


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    studies = [file.folders for file in files if file.stem == _SUMMARY]
    found = {}
    for file in files:
        if file.given or file.fields:
            continue
        if _FRONT.fullmatch(file.stem) or "referenceFronts" in file.folders:
            found[file] = "a front or its solutions, not a quality indicator"
        elif not any(file.folders[: len(top)] == top for top in studies):
            continue
        elif _STATISTIC.fullmatch(file.stem):
            found[file] = f"statistics of the runs in {_SUMMARY}"
        elif not file.suffix:
            found[file] = f"its values are read from {_SUMMARY}"
    return found
