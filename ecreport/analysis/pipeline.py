"""Prepares a study, and lets each topic that applies add its result tables."""

import platform
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

import numpy as np
import pandas as pd
import scipy

from ecreport.analysis.prepare import Tables, prepare_study
from ecreport.analysis.topics import TOPICS
from ecreport.model.analysis import Analysis
from ecreport.model.results.prepare import RUNS
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.model.version import VERSION
from ecreport.stats.arrays import quiet


@quiet
def analyse(
    study: Study,
    settings: Settings,
    progress: Callable[[str, float], None] = lambda task, done: None,
) -> Analysis:
    """Compute every result table. Raises InputError where the settings do not fit the study."""
    of_fronts: Tables = {}
    if study.fronts is not None:
        from ecreport.analysis.fronts import with_indicators

        study, of_fronts = with_indicators(study, settings, progress)
    prepared = replace(prepare_study(study, settings), progress=progress)
    tables = {RUNS: prepared.runs_table()} | of_fronts
    for number, topic in enumerate(TOPICS):
        if topic.applies(prepared):
            progress("Analysing", number / len(TOPICS))
            module = import_module(f"ecreport.analysis.{topic.folder}")
            tables |= module.result_tables(prepared, tables)
    named = {table.name: table.in_order(frame) for table, frame in tables.items()}
    return Analysis(study, settings, prepared.design, prepared.measures, named, _versions(study))


def _versions(study: Study) -> dict[str, str]:
    used = [np, pd, scipy, *([] if study.fronts is None else [import_module("moocore")])]
    libraries = {library.__name__: library.__version__ for library in used}
    return {"ecreport": VERSION, "python": platform.python_version(), **libraries}
