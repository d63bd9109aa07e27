"""Where no outcome could have been significant, and what it would take."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ecreport.analysis.compare.pair_tests import PAIR_TESTS
from ecreport.analysis.grouping import keys_of, numbered
from ecreport.analysis.outcomes import snapped
from ecreport.analysis.prepare import Tables
from ecreport.analysis.rank.post_hocs import POST_HOCS
from ecreport.model.analysis import Design
from ecreport.model.checks import Check
from ecreport.model.methods import PAIR_METHODS, POST_HOC_METHODS
from ecreport.model.results.compare import COMPARISONS, SUMMARY
from ecreport.model.results.rank import RANKING_TESTS, RANKS
from ecreport.model.settings import Settings
from ecreport.stats.arrays import Bools, Floats, quiet
from ecreport.stats.corrections import least_adjusted

_COUNTS = np.arange(2.0, 1001)
"""The numbers of runs, or of problems, that are tried."""


@quiet
def reach_findings(
    tables: Tables,
    settings: Settings,
    design: Design,
) -> pd.DataFrame:
    """The `findings` rows of the two out-of-reach checks."""
    summary = tables[SUMMARY]
    scope = keys_of(summary)
    found = []
    if len(tests := _undecided(tables[COMPARISONS])):
        needed = _runs_needed(tests, summary, settings)
        found += _findings(tests[scope], needed, Check.OUT_OF_REACH)
    if len(tests := _undecided(tables[RANKING_TESTS])):
        needed = _problems_needed(tests, tables[RANKS], settings, design)
        found += _findings(tests[scope], needed, Check.RANKING_OUT_OF_REACH)
    names = summary["algorithm"].dtype
    dtypes = {name: summary[name].dtype for name in scope} | {
        "check": str,
        "problem": summary["problem"].dtype,
        "algorithm": names,
        "versus": names,
        "value": float,
    }
    return pd.DataFrame(found, columns=list(dtypes), dtype=object).astype(dtypes)


def _undecided(tests: pd.DataFrame) -> pd.DataFrame:
    """The tests of the scopes in which none is significant."""
    tests = tests[tests["p_adjusted"].notna()]
    scopes, _ = numbered(tests, keys_of(tests))
    significant = np.bincount(scopes, tests["outcome"] != "inconclusive")
    return tests.iloc[np.flatnonzero(significant[scopes] == 0)]


def _findings(scopes: pd.DataFrame, needed: Floats, check: Check) -> list[tuple[object, ...]]:
    """`needed` is 0 for a test that was within reach, and one such test clears its scope."""
    numbers, labels = numbered(scopes, keys_of(scopes))
    least = np.full(len(labels), np.inf)
    np.minimum.at(least, numbers, needed)
    rows = zip(labels.itertuples(index=False), least, strict=True)
    return [(*scope, check.value, None, None, None, count) for scope, count in rows if count]


def _count_beside(rows: pd.DataFrame, counted: pd.DataFrame, keys: list[str]) -> Floats:
    """For each row, how many of `counted` have the same keys."""
    numbers, labels = numbered(pd.concat([rows[keys], counted[keys]]), keys)
    counts = np.bincount(numbers[len(rows) :], minlength=len(labels))
    return counts[numbers[: len(rows)]].astype(float)


def _for_distinct(cases: pd.DataFrame, needed: Callable[..., float]) -> Floats:
    numbers, distinct = numbered(cases, list(cases.columns))
    return np.array([needed(*case) for case in distinct.itertuples(index=False)])[numbers]


def _is_enough(p: Floats, correction: str, size: float, alpha: float) -> Bools:
    return snapped(least_adjusted(p, correction, np.array(size)), alpha) <= alpha


def _first_count(reached: Bools) -> float:
    return float(_COUNTS[np.argmax(reached)])


def _runs_needed(tests: pd.DataFrame, summary: pd.DataFrame, settings: Settings) -> Floats:
    def needed(name: str, n1: int, n2: int, size: int, width: float, pairs: float) -> float:
        test = PAIR_TESTS[name]
        correction = settings.correction
        if PAIR_METHODS[name].covers_problem and correction != "none":
            correction, size = "bonferroni", round(size / pairs)

        def reaches(n1: Floats, n2: Floats) -> Bools:
            p = test.least_p(n1, n2, np.full(len(n1), width))
            sides = 1 if settings.alternative == "two-sided" else 2
            return _is_enough(p / sides, correction, size, settings.alpha)

        if reaches(np.array([n1], float), np.array([n2], float))[0]:
            return 0
        return _first_count(reaches(_COUNTS, _COUNTS))

    block = keys_of(tests, "problem")
    cases = tests[["test", "n", "n_versus", "family_size"]].assign(
        width=_count_beside(tests, summary[summary["n"] > 0], block),
        pairs=_count_beside(tests, tests, block),
    )
    return _for_distinct(cases, needed)


def _problems_needed(
    tests: pd.DataFrame, ranks: pd.DataFrame, settings: Settings, design: Design
) -> Floats:
    post_hoc = POST_HOCS[design.ranking_test]
    correction = (
        "none" if POST_HOC_METHODS[design.ranking_test].covers_all_pairs else settings.correction
    )

    def needed(algorithms: float, pairs: float, problems: int) -> float:
        p = post_hoc.least_p(_COUNTS, int(algorithms))
        count = _first_count(_is_enough(p, correction, pairs, settings.alpha))
        return count if problems < count else 0

    scope = keys_of(tests)
    cases = {
        "algorithms": _count_beside(tests, ranks, scope),
        "pairs": _count_beside(tests, tests, scope),
        "problems": tests[scope].merge(ranks.drop_duplicates(scope), "left")["problems"].to_numpy(),
    }
    return _for_distinct(pd.DataFrame(cases), needed)
