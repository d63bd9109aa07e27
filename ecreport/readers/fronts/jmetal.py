"""The FUN files of jMetal and jMetalPy, with the times and the reference fronts beside them."""

import re
from copy import copy
from pathlib import Path

import numpy as np

from ecreport.model.fronts import FRONT
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile, as_text
from ecreport.readers.fronts.names import chosen_columns
from ecreport.readers.fronts.store import Store
from ecreport.readers.fronts.text import broken_text, point_sets
from ecreport.readers.table import Table, Tool, header_of
from ecreport.readers.tools.jmetal import is_front
from ecreport.readers.words.vocabulary import is_algorithm, is_problem, mostly

REFERENCE_FOLDER = "referenceFronts"
TIME = "TIME"
_TEXT = r"(?:\.(?:csv|tsv|txt|dat))?(?:\.gz)?"
_OF_A_STUDY = re.compile(rf"(FUN|{TIME})[._]?(\d+){_TEXT}")
_AROUND_LABELS = re.compile(rf"^(?:FUN|{TIME})[._-]?|{_TEXT}$")
_DOT_AFTER_A_WORD = re.compile(r"([A-Za-z][A-Za-z0-9]*)\.")
_SUMMARY = re.compile(r"QualityIndicatorSummary|(?:Median|IQR|Mean|Std|Wilcoxon)-.+")
_BESIDE = re.compile(rf"(?:(?:BEST|MEDIAN)_.+_(?:FUN|VAR)|VAR|{TIME})(?:[._-].*|\d.*)?")


def is_beside_fronts(file: InputFile) -> bool:
    """Whether jMetal writes such a file, though it holds neither a run's front nor indicators."""
    return bool(_BESIDE.fullmatch(file.path.name)) or REFERENCE_FOLDER in file.folders


def saved_results(files: list[InputFile]) -> list[InputFile]:
    """The indicators that jMetal has computed, and its statistics of them."""
    folders = {file.path.parent for file in files if is_front(file)}
    lists = [file for file in files if not file.suffix and file.path.parent in folders]
    return [*lists, *(file for file in files if _SUMMARY.fullmatch(file.stem))]


def is_time(file: InputFile) -> bool:
    return file.path.name.startswith(TIME) and bool(_OF_A_STUDY.fullmatch(file.path.name))


def reference_folder(fronts: list[InputFile]) -> Path | None:
    """The one beside `data`, which may lie above the input, or else beside the algorithms."""
    for folder in dict.fromkeys(file.path.absolute().parent.parent.parent for file in fronts):
        for study in (folder, *[folder.parent] * (folder.name == "data")):
            if (study / REFERENCE_FOLDER).is_dir():
                return study / REFERENCE_FOLDER
    return None


def is_study(fronts: list[InputFile]) -> bool:
    """Whether they lie as in ALGORITHM/PROBLEM/FUN.RUN, so that the roles are known."""
    paths = [file.path.absolute().parts for file in fronts]
    for file, parts in zip(fronts, paths, strict=True):
        is_deep = len(file.folders) > 2 or "data" in parts[-4:-3]
        if not (is_deep and _OF_A_STUDY.fullmatch(file.path.name)):
            return False
    outer, inner = ({parts[level] for parts in paths} for level in (-3, -2))
    return not (mostly(is_problem, outer) or mostly(is_algorithm, inner))


def table_of(file: InputFile, in_study: bool, store: Store, context: Context) -> Table:
    """The number of a FUN file's front, or the time in a TIME file."""
    if (sets := point_sets(file, context.settings.encoding, headless=True)) is None:
        raise broken_text(file, context.settings.encoding)
    file.forget()
    # The rest of the name is all labels: the ZDT1 of FUN.NSGAII.ZDT1 is no suffix.
    labels = _AROUND_LABELS.sub("", as_text(file.path.name))
    renamed = copy(file)
    renamed.stem = _DOT_AFTER_A_WORD.sub(r"\1_", labels) or file.stem
    if is_time(file):
        metric, value = TIME, sets.points[0, 0] if sets.points.size else np.nan
        context.layouts[file.name] = "a run's time"
    else:
        lines, metric = sets.lines, FRONT
        value = store.add(
            chosen_columns(sets.points, file.name, store.settings.objectives),
            file.name,
            place_of_point=lambda row: f"{file.name}, line {lines[row]}",
            minimised_by="jMetal",
        )
        context.layouts[file.name] = "a front of jMetal"
    table = Table(renamed, header_of(metric), [np.array([value])], [0])
    if in_study and (name := _OF_A_STUDY.fullmatch(file.path.name)):
        algorithm, problem = map(as_text, file.path.absolute().parts[-3:-1])
        table.labels = {"algorithm": algorithm, "problem": problem, "run": str(int(name[2]))}
        table.tool = Tool("jMetal", (metric,))
    return table
