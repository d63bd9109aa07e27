"""Adds to `head_to_head` the probability of improvement: each pair's mean Â₁₂ over problems."""

import numpy as np
import pandas as pd

from ecreport.analysis.compare.pairs import pairs_of
from ecreport.analysis.grouping import interval_alphas, numbered
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.rank.costs import function_numbers
from ecreport.model.results.rank import HEAD_TO_HEAD
from ecreport.stats.arrays import Floats, Ints
from ecreport.stats.batches import Ragged, batches
from ecreport.stats.improvement import Superiority, improvement, superiority


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    records, samples = earlier[HEAD_TO_HEAD], prepared.samples
    pairs = pairs_of(samples, prepared.control) if len(records) else np.empty((0, 2), np.int64)
    # Higher is better in these keys, and a failed run is lowest.
    merits = Ragged(
        samples.keys.values * -samples.sign.astype(int)[samples.keys.owners], samples.keys.sizes
    )
    sizes = merits.sizes[pairs]
    found = np.full((3, len(pairs)), np.nan)
    for rows in batches(*sizes.T, cost=sizes.sum(axis=1)):
        if sizes[rows[0]].all():
            found[:, rows] = superiority(*(merits.take(own) for own in pairs[rows].T))

    keys = [*samples.scope_names, "algorithm", "versus"]
    versus = samples.algorithm_names(samples.algorithm[pairs[:, 1]])
    met = samples.table(pairs[:, 0], ["algorithm"], {"versus": versus})
    numbers, distinct = numbered(pd.concat([records[keys], met]), keys)
    own, alphas = numbers[: len(records)], np.full(len(distinct), np.nan)
    alphas[own] = interval_alphas(records, prepared.settings)
    if prepared.design.test_fraction:
        # Folds share training data, so their spread understates the uncertainty.
        alphas[:] = np.nan
    owners = numbers[len(records) :]
    weights = _weights(function_numbers(prepared), pairs[:, 0], owners)
    mean, low, high = improvement(Superiority(*found), owners, alphas, weights)
    added = {"improvement": mean, "improvement_low": low, "improvement_high": high}
    return {HEAD_TO_HEAD: records.assign(**{name: each[own] for name, each in added.items()})}


def _weights(functions: Ints, samples: Ints, pairs: Ints) -> Floats:
    """A function counts once: the dimensions in which a pair met share its weight."""
    meetings = pd.factorize(pairs * (functions.max() + 1) + functions[samples])[0]
    return np.asarray(1 / np.bincount(meetings)[meetings])
