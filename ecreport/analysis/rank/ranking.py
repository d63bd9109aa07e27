"""The ranking across problems: `ranks`, `ranking_tests`, `head_to_head` and `overall`."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ecreport.analysis.compare.pairs import compared_columns
from ecreport.analysis.outcomes import above_zero, outcome_names, verdicts
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.prepare.samples import Samples
from ecreport.analysis.rank.post_hocs import POST_HOCS, CostTable
from ecreport.model.analysis import Design, Measure
from ecreport.model.methods import POST_HOC_METHODS
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.rank import HEAD_TO_HEAD, OVERALL, RANKING_TESTS, RANKS
from ecreport.model.settings import Settings
from ecreport.stats import omnibus, signed_rank
from ecreport.stats.arrays import Bools, Floats, Ints
from ecreport.stats.batches import batches
from ecreport.stats.corrections import adjust, single_step_level
from ecreport.stats.describe import mean_to_rank_by

IMAN_DAVENPORT_FROM = 10
"""The number of problems."""

Rows = dict[str, Any]
"""Some rows of a table, as an array or one value for each column. `sample` gives the scope."""

_PAIR = ("algorithm", "versus")


class _ScopeCosts(NamedTuple):
    """The cost of each algorithm of one scope on each of its problems."""

    sample: int
    algorithms: Ints
    everywhere: CostTable
    ran: Bools
    ranked: CostTable
    """On the problems that all of them ran."""


def ranking_tables(prepared: PreparedStudy, summary: pd.DataFrame) -> Tables:
    samples, measures, control = prepared.samples, prepared.measures, prepared.control
    settings, design = prepared.settings, prepared.design
    costs = _representative_costs(samples, summary, measures)
    ranks, tests, records = [], [], []
    for scope in _costs_by_scope(samples, costs, samples.scope):
        _, own, versus = compared_columns(scope.algorithms[None], control)
        pair = {"algorithm": scope.algorithms[own], "versus": scope.algorithms[versus]}
        post_hoc = _post_hoc(scope.ranked, own, versus, settings, design)
        ranks.append(_mean_ranks(scope))
        tests += [{"sample": scope.sample} | rows for rows in _overall_tests(scope.ranked)]
        tests.append({"sample": scope.sample} | pair | post_hoc)
        records.append({"sample": scope.sample} | pair | _head_to_head(scope, own, versus))
    tables: Tables = {
        RANKS: _table(samples, ranks, RANKS),
        RANKING_TESTS: _table(samples, tests, RANKING_TESTS),
        HEAD_TO_HEAD: _table(samples, records, HEAD_TO_HEAD),
    }
    if "group" in samples.labels:
        across_groups = samples.numbered_by(samples.scope_names[1:])
        overall = [_mean_ranks(scope) for scope in _costs_by_scope(samples, costs, across_groups)]
        tables[OVERALL] = _table(samples, overall, RANKS).drop(columns="group")
    return tables


def _representative_costs(
    samples: Samples, summary: pd.DataFrame, measures: tuple[Measure, ...]
) -> Floats:
    median, mean, best, worst = summary[["median", "mean", "best", "worst"]].to_numpy(float).T
    mean = mean_to_rank_by(mean, best, worst)
    by_mean = np.array([measure.rank_by == "mean" for measure in measures])[samples.measure]
    return np.asarray(np.where(by_mean, mean, median) * samples.sign)


def _costs_by_scope(samples: Samples, costs: Floats, scopes: Ints) -> Iterator[_ScopeCosts]:
    """Each scope in which two or more algorithms all ran two or more problems."""
    present = np.flatnonzero(samples.present)
    for part in batches(scopes[present]):
        members = present[part]
        blocks, rows = np.unique(samples.block[members], return_inverse=True)
        algorithms, columns = np.unique(samples.algorithm[members], return_inverse=True)
        table = np.zeros((len(blocks), len(algorithms)))
        ran = np.zeros(table.shape, dtype=bool)
        table[rows, columns], ran[rows, columns] = costs[members], True
        complete = table[ran.all(axis=1)]
        if min(complete.shape) >= 2:
            yield _ScopeCosts(members[0], algorithms, CostTable(table), ran, CostTable(complete))


def _mean_ranks(scope: _ScopeCosts) -> Rows:
    ranks = scope.ranked.ranks
    return {
        "sample": scope.sample,
        "algorithm": scope.algorithms,
        "mean_rank": ranks.mean(axis=0),
        "problems": len(ranks),
    }


def _overall_tests(standings: CostTable) -> Iterator[Rows]:
    ranks = standings.ranks[None]
    results = {"friedman": omnibus.friedman(ranks)}
    if len(standings.costs) >= IMAN_DAVENPORT_FROM:
        results["iman-davenport"] = omnibus.iman_davenport(ranks)
    for name, result in results.items():
        yield {"test": name, **result._asdict(), "p": above_zero(result.p)}


def _post_hoc(
    standings: CostTable, own: Ints, versus: Ints, settings: Settings, design: Design
) -> Rows:
    post_hoc = POST_HOCS[design.ranking_test]
    correction = (
        "none" if POST_HOC_METHODS[design.ranking_test].covers_all_pairs else settings.correction
    )
    tested = post_hoc.run(standings, own, versus)
    p = above_zero(tested.p)
    adjusted = adjust(p, correction)
    level = single_step_level(settings.alpha, correction, len(p))
    problems, algorithms = standings.costs.shape
    return {
        "test": design.ranking_test,
        "statistic": tested.statistic,
        "p": p,
        "p_adjusted": adjusted,
        "critical_difference": post_hoc.critical_difference(level, algorithms, problems),
        "outcome": outcome_names(verdicts(adjusted, tested.lean, settings.alpha)),
    }


def _head_to_head(scope: _ScopeCosts, own: Ints, versus: Ints) -> Rows:
    advantages = scope.everywhere.advantages(own, versus, scope.ran)
    shared = (scope.ran.T.astype(float) @ scope.ran)[own, versus].astype(np.int64)
    return {
        "won": advantages.above,
        "tied": shared - advantages.above - advantages.below,
        "lost": advantages.below,
        "r_plus": advantages.rank_sum(1),
        "r_minus": advantages.rank_sum(-1),
        "p": above_zero(signed_rank.signed_rank(advantages).p),
        "sign_p": above_zero(signed_rank.sign_test(advantages).p),
    }


def _table(samples: Samples, pieces: Sequence[Rows], declared: ResultTable[Any]) -> pd.DataFrame:
    """Stack the pieces. Where one lacks a column, its rows are blank there."""
    blank_of = {float: np.nan, int: 0}
    blanks: Rows = {"sample": 0} | {
        name: -1 if name in _PAIR else blank_of.get(kind, "")
        for name, kind in declared.row.__annotations__.items()
    }
    no_rows = [np.full(0, blank) for blank in blanks.values()]
    filled = [np.broadcast_arrays(*(blanks | rows).values()) for rows in pieces]
    stacked = (np.concatenate(column) for column in zip(no_rows, *filled, strict=True))
    columns: Rows = dict(zip(blanks, stacked, strict=True))
    columns |= {name: samples.algorithm_names(columns[name]) for name in _PAIR if name in columns}
    return samples.table(columns.pop("sample"), [], columns)
