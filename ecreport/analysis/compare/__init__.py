"""Describes each sample, and tests the pairs of algorithms on each problem."""

from functools import partial

import numpy as np

from ecreport.analysis.compare.comparisons import compare
from ecreport.analysis.compare.omnibus import omnibus_table
from ecreport.analysis.compare.pairs import pairs_of, refuse_too_many_pairs
from ecreport.analysis.compare.summary import summary_table
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.model.results.compare import COMPARISONS, OMNIBUS, SUMMARY, WINS


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    samples, settings, design = prepared.samples, prepared.settings, prepared.design
    refuse_too_many_pairs(samples, prepared.control)
    pairs = np.empty((0, 2), np.int64)
    if not design.one_value_per_cell:
        pairs = pairs_of(samples, prepared.control)
    fraction = prepared.interval_test_fraction
    progress = partial(prepared.progress, "Testing pairs")
    compared = compare(
        prepared.blocks, pairs, prepared.measures, settings, design, fraction, progress
    )
    return {
        SUMMARY: summary_table(samples, settings, fraction, compared.beaten),
        COMPARISONS: compared.comparisons,
        WINS: compared.wins,
        OMNIBUS: omnibus_table(prepared.blocks, prepared.measures),
    }
