"""The `clusters` table: the algorithms of each problem in ranked Scott-Knott clusters."""

import numpy as np
import pandas as pd

from ecreport.analysis.prepare.samples import Samples
from ecreport.model.analysis import Design
from ecreport.model.settings import Settings
from ecreport.stats.batches import batches
from ecreport.stats.scott_knott import clusters


def clusters_table(samples: Samples, settings: Settings, design: Design) -> pd.DataFrame:
    rows = np.flatnonzero((samples.values.sizes > 0) & (not design.one_value_per_cell))
    cluster = np.zeros(len(rows), dtype=np.int64)
    for part in batches(samples.block[rows]):
        costs = [samples.keys.take(sample) * int(samples.sign[sample]) for sample in rows[part]]
        cluster[part] = clusters(costs, settings.alpha, settings.seed)
    return samples.table(rows, ["problem", "algorithm"], {"cluster": cluster})
