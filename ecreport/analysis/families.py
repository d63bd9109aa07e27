"""Which comparisons are corrected together."""

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import keys_of, numbered
from ecreport.stats.arrays import Bools, Floats, Ints
from ecreport.stats.corrections import adjust


def family_of(rows: pd.DataFrame, family: str, *apart: str) -> Ints:
    """The number of each row's family. Budgets share one, as each looks at the same runs."""
    table = [name for name in keys_of(rows) if name != "budget"]
    keys = {"table": table, "problem": [*table, "problem"], "study": []}[family]
    return numbered(rows, [*keys, *apart])[0]


def corrected(
    p: Floats, families: Ints, blocks: Ints, covered: Bools, method: str, all_pairs: bool = False
) -> Floats:
    """Adjust p within the families.

    A `covered` p already allows for its block. Each such block counts as one member of the
    family, and gets Bonferroni's share. `all_pairs` says that each block tests all its pairs for a
    difference, from which Shaffer's correction gains.
    """
    if method == "none":
        return p
    defined = ~np.isnan(p)
    _, first = np.unique(blocks[covered & defined], return_index=True)
    members = np.concatenate([families[~covered], families[covered & defined][first]])
    member_p = np.concatenate([p[~covered], np.ones(len(first))])
    adjusted = np.minimum(p * _count(members, ~np.isnan(member_p), families), 1.0)
    sets = (
        np.concatenate([blocks[~covered], blocks[covered & defined][first]]) if all_pairs else None
    )
    adjusted[~covered] = adjust(member_p, method, members, sets)[: np.count_nonzero(~covered)]
    return adjusted


def family_sizes(p: Floats, families: Ints) -> Ints:
    """For each row, the number of defined p-values in its family."""
    return _count(families, ~np.isnan(p), families)


def _count(families: Ints, counted: Bools, asked: Ints) -> Ints:
    return np.bincount(families[counted], minlength=asked.max(initial=0) + 1)[asked]
