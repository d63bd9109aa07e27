"""Counts the runs that reach a target, and estimates the running time to expect."""

import numpy as np

from ecreport.analysis.grouping import interval_alphas, keys_of, numbered
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.model.results.targets import TARGETS
from ecreport.stats.batches import Ragged, batches
from ecreport.stats.running_time import expected_running_time


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    attempts, settings = prepared.values.attempts, prepared.settings
    assert attempts is not None
    attempts = attempts[attempts["success"].notna()]
    samples, table = numbered(attempts, keys_of(attempts, "problem", "algorithm", "target"))
    costs = Ragged.collect(attempts["cost"].to_numpy(), samples)
    successes = Ragged.collect(attempts["success"].to_numpy() == 1, samples)
    alphas = interval_alphas(table, settings)
    timed = np.bincount(samples, attempts["cost"].isna()) == 0
    ert = np.full((3, len(table)), np.nan)
    for batch in batches(costs.sizes, alphas, timed):
        if timed[batch[0]]:
            ert[:, batch] = expected_running_time(
                costs.take(batch), successes.take(batch), alphas[batch[0]], settings.seed
            )
    wins = np.bincount(samples, attempts["success"]).astype(np.int64)
    table = table.assign(n=costs.sizes, successes=wins, ert=ert[0], ert_low=ert[1], ert_high=ert[2])
    return {TARGETS: table}
