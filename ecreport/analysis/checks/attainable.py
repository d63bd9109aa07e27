"""Finds the tests that no values could have made significant, and what it would take."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ecreport.analysis.checks.evidence import Cases, Evidence
from ecreport.analysis.compare.pair_tests import PAIR_TESTS
from ecreport.analysis.families import corrected, family_of
from ecreport.analysis.grouping import keys_of, numbered
from ecreport.analysis.outcomes import snapped
from ecreport.analysis.rank.post_hocs import POST_HOCS
from ecreport.model.methods import PAIR_METHODS, POST_HOC_METHODS
from ecreport.model.results.compare import SUMMARY
from ecreport.model.results.rank import HEAD_TO_HEAD, RANKING_TESTS, RANKS
from ecreport.stats.arrays import Bools, Floats
from ecreport.stats.corrections import adjust, least_adjusted

_COUNTS = np.arange(2.0, 1001)
"""The numbers of runs, or of functions, that are tried."""


def out_of_reach(evidence: Evidence) -> Cases:
    """Comparisons that stay inconclusive even if all samples are completely separated."""
    settings, summary = evidence.settings, evidence.tables[SUMMARY]
    tests = evidence.comparisons
    tests = tests[tests["p"].notna()]
    block = evidence.keys("problem")
    sides = 1 if settings.alternative == "two-sided" else 2
    sizes = (
        tests[["test", "n", "n_versus"]]
        .astype({"n": float, "n_versus": float})
        .assign(width=_count_beside(tests, summary[summary["n"] > 0], block))
    )

    def smallest_p(name: str, n1: Floats, n2: Floats, width: float) -> Floats:
        return PAIR_TESTS[name].least_p(n1, n2, np.full(len(n1), width)) / sides

    def runs_needed(name: str, width: float, size: int, pairs: float) -> float:
        correction = settings.correction
        if PAIR_METHODS[name].covers_problem and correction != "none":
            correction, size = "bonferroni", round(size / pairs)
        p = smallest_p(name, _COUNTS, _COUNTS, width)
        return _first_count(p, correction, size, settings.alpha)

    least = _for_distinct(
        sizes,
        lambda name, n1, n2, width: smallest_p(name, np.full(1, n1), np.full(1, n2), width)[0],
    )
    # A test of means has no smallest p-value, so nothing can be out of its reach.
    if not least.any():
        return None
    # No correction is harsher than Bonferroni's.
    if (least * tests["family_size"] < settings.alpha).all():
        return tests.iloc[:0]
    covers = [name for name, method in PAIR_METHODS.items() if method.covers_problem]
    families, blocks = family_of(tests, settings.family), numbered(tests, block)[0]
    covered = tests["test"].isin(covers).to_numpy()
    lowest, all_pairs = np.fmin(least, tests["p"]), evidence.design.control is None
    best = corrected(lowest, families, blocks, covered, settings.correction, all_pairs)
    stuck = snapped(best, settings.alpha) > settings.alpha
    cases = sizes[["test", "width"]].assign(
        size=tests["family_size"], pairs=_count_beside(tests, tests, block)
    )
    return _findings(tests, stuck, _for_distinct(cases[stuck], runs_needed))


def ranking_out_of_reach(evidence: Evidence) -> Cases:
    """Pairs that stay inconclusive across problems even if one wins on them all."""
    name, settings, scope = evidence.design.ranking_test, evidence.settings, evidence.keys()
    records = evidence.tables[HEAD_TO_HEAD]
    if records.empty:
        return None
    tests = evidence.tables[RANKING_TESTS].dropna(subset="versus")
    method, ranks = POST_HOC_METHODS[name], evidence.tables[RANKS]
    correction = "none" if method.covers_all_pairs else settings.correction
    functions = records[["won", "tied", "lost"]].sum(axis=1)
    if method.on_mean_ranks:
        functions = tests[scope].merge(ranks.drop_duplicates(scope), "left")["functions"]
    sizes = pd.DataFrame({"k": _count_beside(tests, ranks, scope), "n": functions.to_numpy(float)})
    least = _for_distinct(sizes, lambda k, n: POST_HOCS[name].least_p(np.array([n]), int(k))[0])
    scopes = numbered(tests, scope)[0]
    all_pairs = scopes if evidence.design.control is None else None
    best = adjust(np.fmin(least, tests["p"].to_numpy()), correction, scopes, all_pairs)
    stuck = snapped(best, settings.alpha) > settings.alpha

    def functions_needed(algorithms: float, pairs: float) -> float:
        p = POST_HOCS[name].least_p(_COUNTS, int(algorithms))
        return _first_count(p, correction, pairs, settings.alpha)

    cases = sizes[["k"]].assign(pairs=_count_beside(tests, tests, scope))
    return _findings(tests, stuck, _for_distinct(cases[stuck], functions_needed))


def _findings(tests: pd.DataFrame, stuck: Bools, needed: Floats) -> pd.DataFrame:
    """A row for each stuck test, or one row for a scope in which all are stuck."""
    if not stuck.any():
        return tests.iloc[:0]
    scopes, _ = numbered(tests, keys_of(tests))
    whole = (np.bincount(scopes, ~stuck) == 0)[scopes[stuck]]
    found: pd.DataFrame = tests[stuck].assign(value=needed)
    least = found[whole].groupby(keys_of(tests), observed=True)["value"].min().reset_index()
    findings: pd.DataFrame = pd.concat([least, found[~whole]])
    return findings


def _count_beside(rows: pd.DataFrame, counted: pd.DataFrame, keys: list[str]) -> Floats:
    """For each row, how many of `counted` have the same keys."""
    numbers, labels = numbered(pd.concat([rows[keys], counted[keys]]), keys)
    counts = np.bincount(numbers[len(rows) :], minlength=len(labels))
    return counts[numbers[: len(rows)]].astype(float)


def _for_distinct(cases: pd.DataFrame, compute: Callable[..., float]) -> Floats:
    """`compute` of each row's columns, called once for rows that are alike."""
    numbers, distinct = numbered(cases, list(cases.columns))
    return np.array([compute(*case) for case in distinct.itertuples(index=False)], float)[numbers]


def _first_count(least_p: Floats, correction: str, size: float, alpha: float) -> float:
    """The first of `_COUNTS` whose smallest p-value survives the correction."""
    reached = snapped(least_adjusted(least_p, correction, np.array(size)), alpha) <= alpha
    return float(_COUNTS[np.argmax(reached)])
