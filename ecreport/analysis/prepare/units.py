"""Recorded values to analysed values: less the optimum, above the floor, at the resolution."""

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.floors import floor_bound
from ecreport.model.option import for_metric
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Floats, Ints


def in_analysed_units(values: Floats, rows: Ints, study: Study, settings: Settings) -> Floats:
    """Prepare `values`, of which each was recorded by that row of `study.runs`."""
    values = values.astype(np.float64)
    if "optimum" in study.runs:
        values -= study.runs["optimum"].fillna(0).to_numpy()[rows]
    for metric in study.metrics:
        floor = floor_bound(metric, settings)
        resolution = for_metric(settings.resolution, metric.name)
        if metric.binary or not (floor or resolution):
            continue
        own = (study.runs["metric"] == metric.name).to_numpy()[rows]
        if floor:
            values[own & (np.abs(values) < floor)] = 0
        if resolution:
            values[own] = _rounded(values[own], resolution)
    values += 0.0  # Turns -0 into 0.
    return values


def published_in_analysed_units(study: Study, settings: Settings) -> pd.DataFrame | None:
    """Prepare the published samples as their runs would have been.

    Flooring or rounding the runs moves their mean only if they all lie within one step.
    """
    if study.published is None:
        return None
    published = study.published
    mean = published["mean"].to_numpy(np.float64) - _published_optima(study.runs, published)
    std = published["std"].to_numpy(np.float64, copy=True)
    for metric in study.metrics:
        own = (published["metric"] == metric.name).to_numpy()
        if floor := floor_bound(metric, settings):
            solved = own & (np.abs(mean) < floor)
            mean[solved] = 0
            std[solved & (std < floor)] = 0
        if resolution := for_metric(settings.resolution, metric.name):
            converged = own & (std < resolution / 2)
            mean[converged] = _rounded(mean[converged], resolution)
            std[converged] = 0
    return published.assign(mean=mean + 0.0, std=std)


def _published_optima(runs: pd.DataFrame, published: pd.DataFrame) -> Floats:
    if "optimum" in published:
        return published["optimum"].fillna(0).to_numpy(np.float64)
    if "optimum" not in runs:
        return np.zeros(len(published))
    keys = [name for name in ("group", "metric", "problem") if name in runs]
    known = runs.groupby(keys, observed=True)["optimum"].mean().dropna().reset_index()
    optima = published[keys].merge(known, how="left", on=keys)
    lacking = optima[optima["optimum"].isna() & optima["metric"].isin(known["metric"])]
    if len(lacking):
        problem = lacking["problem"].iloc[0]
        raise InputError(
            f"--optimum gives no value for the published results on '{problem}', which has no "
            f"runs. Leave it out with --exclude problem={problem}."
        )
    return optima["optimum"].fillna(0).to_numpy(np.float64)


def _rounded(values: Floats, resolution: float) -> Floats:
    with np.errstate(over="ignore"):
        steps = np.rint(values / resolution)
        per_unit = np.rint(1 / np.float64(resolution))
    # 3 / 10 is the float that prints as 0.3, and 3 * 0.1 is not.
    is_unit_fraction = abs(per_unit * resolution - 1) < 1e-15
    rounded = steps / per_unit if is_unit_fraction else steps * resolution
    return np.where(np.abs(steps) < 2**53, rounded, values)
