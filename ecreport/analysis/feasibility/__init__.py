"""Counts the feasible runs of each sample, and describes them."""

from dataclasses import replace

import numpy as np

from ecreport.analysis.compare.summary import summary_table
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.model.results.feasibility import FEASIBILITY, OF_FEASIBLE_RUNS


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    samples = prepared.samples
    alone = replace(samples, values=samples.values.where(samples.is_feasible), violations=None)
    beaten = np.zeros(len(samples.sign), dtype=bool)
    described = summary_table(alone, prepared.settings, prepared.interval_test_fraction, beaten)
    rows = np.flatnonzero(~samples.published & ~samples.binary & ~_is_derived(prepared))
    columns = {
        "n": samples.values.sizes,
        "feasible": alone.values.sizes,
        "feasible_share": samples.feasible_share,
        "mean_violation": samples.mean_violation,
        **{own: described[name].to_numpy() for name, own in OF_FEASIBLE_RUNS.items()},
    }
    chosen = {name: values[rows] for name, values in columns.items()}
    return {FEASIBILITY: samples.table(rows, ["problem", "algorithm"], chosen)}


def _is_derived(prepared: PreparedStudy) -> np.ndarray:
    derived = np.array([measure.name != measure.source for measure in prepared.measures])
    return np.asarray(derived[prepared.samples.measure])
