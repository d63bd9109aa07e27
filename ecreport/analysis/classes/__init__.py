"""Counts, mean ranks and mean effects in each class of problems. The tests stay as they are."""

import numpy as np
import pandas as pd

from ecreport.analysis.classes.membership import UNCLASSED, classes_of
from ecreport.analysis.grouping import numbered
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.rank.costs import cost_tables
from ecreport.model.results.classes import CLASSES, PROBLEM_CLASSES
from ecreport.model.results.compare import COMPARISONS, SUMMARY
from ecreport.stats.arrays import Floats, Ints

_EFFECTS = ("a12", "pairs_won")


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    samples = prepared.samples
    membership = classes_of(prepared.study, prepared.settings)
    order = sorted(dict.fromkeys(membership.values()), key=lambda name: name == UNCLASSED)
    of_problem = pd.Categorical(list(membership.values()), order)
    codes = samples.labels["problem"].cat.codes.to_numpy()
    labels = samples.labels.assign(problem_class=of_problem[codes])
    keys = [*samples.scope_names, "problem_class"]
    rows, table = numbered(labels, [*keys, "algorithm"])
    table["problems"] = np.bincount(rows[samples.present], minlength=len(table))
    table["mean_rank"] = _mean_ranks(prepared, earlier[SUMMARY], numbered(labels, keys)[0], rows)
    table = table.assign(**_comparisons(prepared, earlier[COMPARISONS], rows))
    problems = pd.Categorical(list(membership), list(membership))
    return {
        PROBLEM_CLASSES: pd.DataFrame({"problem": problems, "problem_class": of_problem}),
        CLASSES: table[table["problems"] > 0].reset_index(drop=True),
    }


def _mean_ranks(
    prepared: PreparedStudy, summary: pd.DataFrame, classes: Ints, rows: Ints
) -> Floats:
    """Each row's mean rank in its class. `classes` and `rows` have a number for each sample."""
    samples = prepared.samples
    present = np.flatnonzero(samples.present)
    places = zip(classes[present].tolist(), samples.algorithm[present].tolist(), strict=True)
    row_of = dict(zip(places, rows[present].tolist(), strict=True))
    entrants = pd.Series(samples.algorithm[present]).groupby(samples.scope[present]).nunique()
    ranks = np.full(rows.max(initial=-1) + 1, np.nan)
    for costs in cost_tables(prepared, summary, classes, fewest_problems=1):
        # Ranks in a smaller field would not compare with those of the other classes.
        has_all = len(costs.algorithms) == entrants[samples.scope[costs.sample]]
        if has_all and len(costs.complete.costs):
            own = [row_of[int(classes[costs.sample]), each] for each in costs.algorithms.tolist()]
            ranks[own] = costs.complete.ranks.mean(axis=0)
    return ranks


def _comparisons(
    prepared: PreparedStudy, comparisons: pd.DataFrame, rows: Ints
) -> dict[str, Floats | Ints]:
    """The counts and the mean effects of each row of the table."""
    samples, size = prepared.samples, rows.max(initial=-1) + 1
    keys = [*samples.scope_names, "problem"]
    numbers = samples.labels[[*keys, "algorithm"]].assign(row=rows)

    def rows_of(side: str) -> Ints:
        sides = comparisons[keys].assign(algorithm=comparisons[side])
        return sides.merge(numbers, how="left", on=[*keys, "algorithm"])["row"].to_numpy(np.int64)

    # Without a control each pair stands once, and counts for both of its algorithms.
    sides = {"algorithm": 1} if prepared.control is not None else {"algorithm": 1, "versus": -1}
    owners = np.concatenate([rows_of(side) for side in sides])
    signs = np.repeat(list(sides.values()), len(comparisons))
    outcome = np.tile(comparisons["outcome"].to_numpy(str), len(sides))
    verdicts = signs * ((outcome == "better").astype(int) - (outcome == "worse"))
    columns: dict[str, Floats | Ints] = {
        name: np.bincount(owners[verdicts == verdict], minlength=size)
        for name, verdict in (("better", 1), ("worse", -1), ("inconclusive", 0))
    }
    for name in filter(comparisons.__contains__, _EFFECTS):
        effects = np.tile(comparisons[name].to_numpy(float), len(sides))
        own = pd.Series(np.where(signs > 0, effects, 1 - effects))
        means = own.groupby(owners).mean().reindex(range(size))
        columns[f"mean_{name}"] = np.asarray(means, np.float64)
    return columns
