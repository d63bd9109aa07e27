"""A status under an unknown name shows by its effect: the runs of one value end almost at once."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.context import typed
from ecreport.readers.labels import column_of, names_in
from ecreport.readers.meaning.columns import is_design, is_kept, is_named, status_text
from ecreport.readers.meaning.runs import input_name, numbered_by, of_metrics
from ecreport.readers.words.metric_names import is_effort, mentions_metric
from ecreport.readers.words.vocabulary import role_of

_MOST_VALUES = 6
_QUICK = 0.1
"""Of the median time on the problem. A faster machine or a lucky seed seldom gains as much."""
_FEWEST_RUNS = 3
_MOSTLY, _SELDOM = 0.75, 0.05


def may_hide_status(name: str, values: Collection[str], settings: Settings) -> bool:
    """Whether `--metric` picks a time, and drops a column of few values and unknown meaning."""
    if settings.status or not any(map(is_effort, settings.metric)):
        return False
    is_explained = is_named(name, (*settings.metric, *settings.better, *settings.violation))
    is_explained = is_explained or is_design(name, settings) or is_kept(name, settings)
    is_known = role_of(name) or mentions_metric(name)
    return bool(name) and len(values) <= _MOST_VALUES and not (is_explained or is_known)


def refuse_hidden_status(study: Study, settings: Settings) -> None:
    """Stop if some value of such a column singles out the runs that took next to no time."""
    if "status" in study.runs:
        return
    for name in map(str, study.attributes):
        labels = column_of(study.attributes, name)
        values = names_in(labels)
        if name in (*study.problem_parts, *study.resampling):
            continue
        for value in values if may_hide_status(name, values, settings) else ():
            if _are_quick(study, np.asarray(labels == value)):
                others = dict.fromkeys(status_text(name, each) for each in values if each != value)
                raise InputError(
                    f"{input_name(study)}: the runs whose '{name}' is {status_text(name, value)} "
                    "end in under a tenth of the usual time, so they may have failed. If so, add "
                    f"--status {typed(name)} --success {typed(','.join(others))} --failed worst. "
                    "If every run counts as it is, add --status none."
                )


def _are_quick(study: Study, chosen: np.ndarray) -> bool:
    """Whether these runs are mostly quick, and the other runs of their algorithms seldom."""
    times = study.runs["value"]
    usual = (
        times.where(~chosen).groupby(numbered_by(study, "metric", "problem")).transform("median")
    )
    quick = (times < _QUICK * usual).to_numpy()
    # What all runs of an algorithm share is a setting.
    varies = pd.Series(chosen).groupby(numbered_by(study, "algorithm")).transform("nunique") > 1
    comparable = (varies & times.notna() & (usual > 0)).to_numpy()
    for metric in filter(is_effort, (metric.name for metric in study.metrics)):
        rows = comparable & of_metrics(study, [metric])
        own, others = quick[rows & chosen], quick[rows & ~chosen]
        is_quick = own.sum() >= max(_FEWEST_RUNS, _MOSTLY * len(own))
        if is_quick and others.sum() <= _SELDOM * len(others):
            return True
    return False
