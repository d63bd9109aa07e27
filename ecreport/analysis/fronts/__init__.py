"""Multi-objective studies: each run's front becomes its values of the quality indicators.

This comes before the study is prepared, so the other topics meet the indicators as plain metrics.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.fronts.indicators import check_options, indicator_basis_of
from ecreport.analysis.fronts.problems import problems_of
from ecreport.analysis.fronts.tables import described, joined, typical
from ecreport.analysis.prepare import Tables
from ecreport.analysis.prepare.design import design_of
from ecreport.model.fronts import INDICATORS, IndicatorName
from ecreport.model.results.declaration import ResultTable
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Floats
from ecreport.stats.threads import threaded_map


def with_indicators(
    study: Study, settings: Settings, progress: Callable[[str, float], None]
) -> tuple[Study, Tables]:
    """The study with its indicators computed anew, and the result tables on its fronts."""
    control = design_of(study, settings).control
    by_metric = {indicator.metric: name for name, indicator in INDICATORS.items()}
    measured = study.runs["metric"][study.runs["front"] >= 0].unique()
    names = [by_metric[metric.name] for metric in study.metrics if metric.name in measured]
    check_options(study, settings, names)
    numbered = (study.runs, study.traces)
    count = 1 + max(int(table["front"].max()) for table in numbered if table is not None)
    values, done = np.full((count, len(names)), np.nan), 0
    sign = -1 if INDICATORS[names[0]].better == "higher" else 1
    parts: dict[ResultTable[Any], list[dict[str, Any]]] = {}
    for problem in problems_of(study, settings):
        basis = indicator_basis_of(problem, settings)
        points = (front.points for front in problem.fronts.values())
        found = threaded_map(partial(basis.measure, names=names), points)
        for number, own in zip(problem.fronts, found, strict=True):
            progress("Computing indicators", done / count)
            values[number], done = own, done + 1
        losses = {number: sign * values[number, 0] for number in problem.fronts}
        for table, columns in (
            *described(problem, basis, "hv" in names),
            *typical(problem, losses, control, settings),
        ):
            parts.setdefault(table, []).append(problem.labels | columns)
    progress("Analysing", 0)
    tables = {table: joined(own, study.runs) for table, own in parts.items()}
    return _filled(study, names, values), tables


def _filled(study: Study, names: list[IndicatorName], values: Floats) -> Study:
    metrics = pd.Index([INDICATORS[name].metric for name in names])
    columns = metrics.get_indexer(study.runs["metric"].cat.categories)[
        study.runs["metric"].cat.codes
    ]

    def computed(table: pd.DataFrame, name: str, own: np.ndarray) -> Floats:
        fronts, old = table["front"].to_numpy(), table[name].to_numpy()
        # A run that has failed stays without a value, whatever it recorded.
        return np.where((fronts >= 0) & ~np.isnan(old), values[fronts, own], old)

    filled = [name for name in ("value", "discarded") if name in study.runs]
    runs = study.runs.assign(**{name: computed(study.runs, name, columns) for name in filled})
    if (traces := study.traces) is not None:
        traces = traces.assign(value=computed(traces, "value", columns[traces["row"].to_numpy()]))
    return replace(study, runs=runs, traces=traces)
