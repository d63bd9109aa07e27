"""The `wins` table: outcomes counted over the problems."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ecreport.analysis.outcomes import OUTCOMES
from ecreport.analysis.prepare.samples import Samples
from ecreport.stats.arrays import Bools, Ints


def wins_table(
    samples: Samples, pairs: Ints, verdicts: Mapping[str, Ints], equivalent: Mapping[str, Bools]
) -> pd.DataFrame:
    """The wins, losses and inconclusive comparisons of each algorithm against each other.

    `verdicts` and `equivalent` hold each pair's result under each family that is counted.
    """
    own, versus = np.concatenate([pairs, pairs[:, ::-1]]).T
    width = samples.algorithm.max(initial=0) + 1
    key = (samples.scope[own] * width + samples.algorithm[own]) * width + samples.algorithm[versus]
    meeting, distinct = pd.factorize(key, sort=True)
    first = np.empty(len(distinct), dtype=np.int64)
    first[meeting[::-1]] = np.arange(len(key))[::-1]

    def counted(family: str) -> list[Ints]:
        verdict = np.concatenate([verdicts[family], -verdicts[family]])
        same = (verdict == 0) & np.tile(equivalent[family], 2)
        cases = (verdict > 0, verdict == 0, verdict < 0, same)
        return [np.bincount(meeting[case], minlength=len(first)) for case in cases]

    counts = np.concatenate([counted(family) for family in verdicts], axis=1)
    rows = np.tile(first, len(verdicts))
    order = np.argsort(samples.scope[own[rows]], kind="stable")
    rows = rows[order]
    columns = {
        "family": np.repeat(list(verdicts), len(first))[order],
        "algorithm": samples.algorithm_names(samples.algorithm[own[rows]]),
        "versus": samples.algorithm_names(samples.algorithm[versus[rows]]),
        **dict(zip((*OUTCOMES, "equivalent"), counts[:, order], strict=True)),
    }
    return samples.table(own[rows], [], columns)
