"""What the steps share: finding, naming and failing the runs of a Study."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.model.study import Study
from ecreport.readers.labels import Labels, column_of, groups_of, used


def numbered_by(study: Study, *names: str) -> np.ndarray:
    """For each run, the number of its combination of these names within its group."""
    labels = [column_of(study.runs, name) for name in ("group", *names) if name in study.runs]
    return groups_of(labels, len(study.runs))


def loss_signs(study: Study) -> np.ndarray:
    """For each run: 1 where lower is better, -1 where higher is, NaN where that is unknown."""
    signs = {"lower": 1.0, "higher": -1.0, None: np.nan}
    by_name = {metric.name: signs[metric.better] for metric in study.metrics}
    metrics = column_of(study.runs, "metric")
    return np.array([by_name[name] for name in metrics.categories])[metrics.codes]  # type: ignore[no-any-return]


def of_metrics(study: Study, names: list[str]) -> np.ndarray:
    return study.runs["metric"].isin(names).to_numpy()


def input_name(study: Study) -> str:
    """How a message about the whole input starts."""
    if not study.sources:
        return "The input"
    more = len(study.sources) - 1
    return study.sources[0].name + f" and {more:,} more" * bool(more)


def with_failures(study: Study, failed: np.ndarray, status: Labels | None = None) -> Study:
    """The failed runs lose their value to `discarded`, from where other settings restore it."""
    runs = study.runs if status is None else study.runs.assign(status=used(status))
    if failed.any():
        values = runs["value"].to_numpy()
        discarded = np.where(failed, values, runs.get("discarded", np.nan))
        runs = runs.assign(value=np.where(failed, np.nan, values), discarded=discarded)
    return replace(study, runs=runs)


def without_metrics(study: Study, names: list[str]) -> Study:
    if not names:
        return study
    kept = ~of_metrics(study, names)
    left = [metric for metric in study.metrics if metric.name not in names]

    def relabelled(frame: pd.DataFrame) -> pd.DataFrame:
        frame = frame[~frame["metric"].isin(names)].reset_index(drop=True)
        return frame.assign(metric=frame["metric"].cat.set_categories([m.name for m in left]))

    runs, traces = relabelled(study.runs), study.traces
    if traces is not None:
        traces = traces[kept[traces["row"].to_numpy()]].reset_index(drop=True)
        traces["row"] = (kept.cumsum() - 1)[traces["row"].to_numpy()]
    return replace(
        study,
        runs=runs,
        attributes=study.attributes[kept].reset_index(drop=True),
        metrics=tuple(left),
        traces=None if traces is None or traces.empty else traces,
        published=None if study.published is None else relabelled(study.published),
    )
