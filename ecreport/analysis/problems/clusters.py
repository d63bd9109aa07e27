"""The `clusters` table: the algorithms of each problem in ranked Scott-Knott clusters."""

import numpy as np
import pandas as pd

from ecreport.analysis.prepare import PreparedStudy
from ecreport.stats.batches import batches
from ecreport.stats.scott_knott import clusters


def clusters_table(prepared: PreparedStudy) -> pd.DataFrame:
    samples, settings, design = prepared.samples, prepared.settings, prepared.design
    rows = np.flatnonzero((samples.values.sizes > 0) & (not design.one_value_per_cell))
    cluster = np.zeros(len(rows), dtype=np.int64)
    for part in batches(samples.block[rows]):
        prepared.progress("Finding clusters", part[0] / len(rows))
        costs = [samples.keys.take(sample) * int(samples.sign[sample]) for sample in rows[part]]
        cluster[part] = clusters(costs, settings.alpha, settings.seed)
    return samples.table(rows, ["problem", "algorithm"], {"cluster": cluster})
