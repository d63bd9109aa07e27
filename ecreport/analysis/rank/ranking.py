"""The ranking across problems: `ranks`, `ranking_tests`, `head_to_head` and `overall…`."""

from collections.abc import Iterator, Sequence
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.outcomes import above_zero, outcome_names, snapped, verdicts
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.prepare.samples import Samples
from ecreport.analysis.rank.costs import CostTable, cost_tables
from ecreport.analysis.rank.post_hocs import POST_HOCS
from ecreport.analysis.rank.weighted import WEIGHTED_RANKS, check_weighted_ranks
from ecreport.model.methods import POST_HOC_METHODS
from ecreport.model.option import for_metric
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.rank import (
    HEAD_TO_HEAD,
    OVERALL,
    OVERALL_HEAD_TO_HEAD,
    OVERALL_TESTS,
    RANKING_TESTS,
    RANKS,
)
from ecreport.stats import omnibus, signed_rank
from ecreport.stats.arrays import Ints, Omnibus
from ecreport.stats.corrections import adjust, single_step_level
from ecreport.stats.tails import coin_p

IMAN_DAVENPORT_FROM = 10
"""The number of functions."""

Rows = dict[str, Any]
"""Some rows of a table, as an array or one value for each column. `sample` gives the scope."""

_PAIR = ("algorithm", "versus")
_OPTIONAL = (
    *("p_equivalence", "p_equivalence_adjusted", "equivalent"),
    *(method.rank_column for method in POST_HOC_METHODS.values() if method.rank_column),
    *("improvement", "improvement_low", "improvement_high"),
)
"""The columns that only `--margin`, a `--ranking-test` or a later topic adds."""


def ranking_tables(prepared: PreparedStudy, summary: pd.DataFrame) -> Tables:
    samples = prepared.samples
    method = POST_HOC_METHODS[prepared.design.ranking_test]
    # Format 1 tested every pair on the problems that all algorithms ran.
    needs_ranks = method.on_mean_ranks or prepared.study.format_1
    ranks, records = [], []
    tests: list[Rows] = []
    for table in cost_tables(prepared, summary, samples.scope):
        if _can_rank(table):
            ranks.append(_mean_ranks(table.complete))
            tests += _overall_tests(table.complete)
            if weighted := WEIGHTED_RANKS.get(prepared.design.ranking_test):
                check_weighted_ranks(table.complete, prepared)
                ranks[-1][method.rank_column] = weighted.mean_ranks(table.complete)
                result = weighted.omnibus(table.complete)
                tests.append(_overall_row(table, prepared.design.ranking_test, result))
        elif needs_ranks:
            continue
        test, record = _pairs(table, prepared, needs_ranks)
        tests.append(test)
        records.append(record)
    tables: Tables = {
        RANKS: _table(samples, ranks, RANKS),
        RANKING_TESTS: _table(samples, tests, RANKING_TESTS),
        HEAD_TO_HEAD: _table(samples, records, HEAD_TO_HEAD),
    }
    return tables | (_over_groups(prepared, summary) if "group" in samples.labels else {})


def _over_groups(prepared: PreparedStudy, summary: pd.DataFrame) -> Tables:
    """The mean ranks over all groups, and the tests of pairs, in which a function counts once."""
    samples, test = prepared.samples, prepared.design.ranking_test
    scopes = samples.numbered_by(samples.scope_names[1:])
    tables = filter(_can_rank, cost_tables(prepared, summary, scopes))
    pieces: dict[ResultTable[Any], list[Rows]] = {
        OVERALL: [_mean_ranks(table.complete) for table in tables]
    }
    # Format 1 counted every dimension, and tests that do so name false winners.
    if not prepared.study.format_1:
        pairs = [
            _pairs(table, prepared, POST_HOC_METHODS[test].on_mean_ranks)
            for table in cost_tables(prepared, summary, scopes, over_groups=True)
            if _can_rank(table)
            and len(table.complete.ranks) >= 2
            and (test not in WEIGHTED_RANKS or np.isfinite(table.complete.costs).all())
        ]
        pieces[OVERALL_TESTS] = [tested for tested, _ in pairs]
        pieces[OVERALL_HEAD_TO_HEAD] = [record for _, record in pairs]
    return {
        declared: _table(samples, rows, declared).drop(columns="group")
        for declared, rows in pieces.items()
    }


def _pairs(table: CostTable, prepared: PreparedStudy, needs_ranks: bool) -> tuple[Rows, Rows]:
    """The post-hoc test and the head-to-head record of each pair."""
    own, versus = table.pairs_that_met(prepared.control)
    pair = {"algorithm": table.algorithms[own], "versus": table.algorithms[versus]}
    pair["sample"] = np.full(len(own), table.sample)
    post_hoc = _post_hoc(table.complete if needs_ranks else table, own, versus, prepared)
    return (
        pair | post_hoc | _equivalence(table, own, versus, prepared),
        pair | _head_to_head(table, own, versus),
    )


def _can_rank(table: CostTable) -> bool:
    return len(table.complete.costs) >= 2


def _mean_ranks(table: CostTable) -> Rows:
    return {
        "sample": table.sample,
        "algorithm": table.algorithms,
        "mean_rank": table.ranks.mean(axis=0),
        "problems": len(table.costs),
        "functions": len(table.ranks),
    }


def _overall_tests(table: CostTable) -> Iterator[Rows]:
    ranks = table.ranks[None]
    results = {"friedman": omnibus.friedman(ranks)}
    if len(table.ranks) >= IMAN_DAVENPORT_FROM:
        results["iman-davenport"] = omnibus.iman_davenport(ranks)
    for name, result in results.items():
        yield _overall_row(table, name, result)


def _overall_row(table: CostTable, test: str, result: Omnibus) -> Rows:
    return {"sample": table.sample, "test": test, **result._asdict(), "p": above_zero(result.p)}


def _post_hoc(table: CostTable, own: Ints, versus: Ints, prepared: PreparedStudy) -> Rows:
    name, settings = prepared.design.ranking_test, prepared.settings
    correction = "none" if POST_HOC_METHODS[name].covers_all_pairs else settings.correction
    tested = POST_HOCS[name].run(table, own, versus)
    p = above_zero(tested.p)
    is_all_pairs = prepared.control is None and len(p) == comb(len(table.algorithms), 2)
    all_pairs = np.zeros(len(p), np.int64) if is_all_pairs else None
    adjusted = snapped(adjust(p, correction, all_pairs=all_pairs), settings.alpha)
    level = single_step_level(settings.alpha, correction, len(p))
    functions, algorithms = table.ranks.shape
    return {
        "test": name,
        "statistic": tested.statistic,
        "p": p,
        "p_adjusted": adjusted,
        "critical_difference": POST_HOCS[name].critical_difference(level, algorithms, functions),
        "outcome": outcome_names(verdicts(adjusted, tested.lean, settings.alpha)),
    }


def _equivalence(table: CostTable, own: Ints, versus: Ints, prepared: PreparedStudy) -> Rows:
    """With `--margin`, whether each pair's typical difference across problems lies within it."""
    settings = prepared.settings
    measure = prepared.measures[prepared.samples.measure[table.sample]]
    margin = for_metric(settings.margin, measure.name)
    if margin is None or measure.kind != "value":
        return {}
    p = POST_HOCS[prepared.design.ranking_test].equivalence_p(table, own, versus, margin)
    adjusted = snapped(adjust(above_zero(p), settings.correction), settings.alpha)
    return {
        "p_equivalence": above_zero(p),
        "p_equivalence_adjusted": adjusted,
        "equivalent": adjusted <= settings.alpha,
    }


def _head_to_head(table: CostTable, own: Ints, versus: Ints) -> Rows:
    advantages = table.advantages(own, versus)
    won, tied, lost = table.record(own, versus)
    return {
        "won": won,
        "tied": tied,
        "lost": lost,
        "r_plus": advantages.rank_sum(1),
        "r_minus": advantages.rank_sum(-1),
        "p": above_zero(signed_rank.signed_rank(advantages).p),
        "sign_p": above_zero(coin_p(won, lost)),
    }


def _table(samples: Samples, pieces: Sequence[Rows], declared: ResultTable[Any]) -> pd.DataFrame:
    """Stack the pieces. Where one lacks a column, its rows are blank there."""
    blank_of = {float: np.nan, int: 0, bool: False}
    blanks: Rows = {"sample": 0} | {
        name: -1 if name in _PAIR else blank_of.get(kind, "")
        for name, kind in declared.row.__annotations__.items()
        if name not in _OPTIONAL or any(name in rows for rows in pieces)
    }
    no_rows = [np.full(0, blank) for blank in blanks.values()]
    filled = [np.broadcast_arrays(*(blanks | rows).values()) for rows in pieces]
    stacked = (np.concatenate(column) for column in zip(no_rows, *filled, strict=True))
    columns: Rows = dict(zip(blanks, stacked, strict=True))
    columns |= {name: samples.algorithm_names(columns[name]) for name in _PAIR if name in columns}
    return samples.table(columns.pop("sample"), [], columns)
