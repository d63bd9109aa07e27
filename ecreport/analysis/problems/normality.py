"""The `normality` table, which describes the samples and decides nothing."""

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import keys_of, numbered
from ecreport.stats.batches import Ragged
from ecreport.stats.normality import NORMALITY_TESTS, normality


def normality_table(runs: pd.DataFrame) -> pd.DataFrame:
    """Every test on the finished runs of each sample that has three or more."""
    numbers, samples = numbered(runs, keys_of(runs, "problem", "algorithm"))
    values = runs["value"].to_numpy()
    finished = ~np.isnan(values)
    ragged = Ragged.collect(values[finished], numbers[finished], len(samples))
    statistic, p = np.full((2, len(samples), len(NORMALITY_TESTS)), np.nan)
    for batch, matrix in ragged.matrices():
        statistic[batch], p[batch] = normality(matrix)
    tested = np.flatnonzero(ragged.sizes >= 3)
    table = samples.take(tested.repeat(len(NORMALITY_TESTS))).reset_index(drop=True)
    return table.assign(
        test=np.tile(list(NORMALITY_TESTS), len(tested)),
        statistic=statistic[tested].ravel(),
        p=p[tested].ravel(),
    )
