"""Checks of the tests and of what they conclude."""

import numpy as np
import pandas as pd

from ecreport.analysis.checks.evidence import Cases, Evidence
from ecreport.analysis.grouping import numbered
from ecreport.model.methods import PAIR_METHODS, POST_HOC_METHODS
from ecreport.model.option import for_metric
from ecreport.model.results.compare import COMPARISONS
from ecreport.model.results.rank import HEAD_TO_HEAD, RANKING_TESTS

_PARAMETRIC = [name for name, method in PAIR_METHODS.items() if method.parametric]
_CONVERGED = 1e-8
"""Competitions count errors closer than this as equal."""


def uncorrected(evidence: Evidence) -> Cases:
    comparisons, ranking = evidence.comparisons, evidence.tables[RANKING_TESTS]
    tests = comparisons[comparisons["p"].notna()]
    covered = tests["test"].isin(
        [name for name, test in PAIR_METHODS.items() if test.covers_problem]
    )
    if covered.any():
        tests = tests[~(covered & tests.duplicated(evidence.keys("problem")))]
    if tests.empty:
        if POST_HOC_METHODS[evidence.design.ranking_test].covers_all_pairs:
            return None
        tests = ranking[ranking["versus"].notna()]
        tests = tests.assign(family_size=len(tests))
    scopes = tests.groupby(evidence.keys(), observed=True)["family_size"]
    counts = scopes.agg(value="size", largest="max").reset_index()
    several = counts[counts["value"] > 1]
    if several.empty:
        return None
    # With two algorithms, a family for each problem corrects nothing either.
    return several[(several["largest"] == 1) | (evidence.settings.correction == "none")]


def negligible_win(evidence: Evidence) -> Cases:
    wins = evidence.wins.dropna(subset="effect").rename(columns={"effect": "value"})
    return _flagged(wins, wins["magnitude"] == "negligible")


def large_inconclusive(evidence: Evidence) -> Cases:
    pairs = evidence.comparisons
    is_open = (pairs["outcome"] == "inconclusive") & pairs["effect"].notna() & pairs["p"].notna()
    if "equivalent" in pairs:
        is_open &= ~pairs["equivalent"]
    if not is_open.any():
        return None
    return pairs[is_open & (pairs["magnitude"] == "large")].rename(columns={"effect": "value"})


def unequal_spread(evidence: Evidence) -> Cases:
    pairs = evidence.comparisons
    if "p_studentised" not in pairs:
        return None
    wins = pairs[(pairs["outcome"] != "inconclusive") & pairs["p_studentised"].notna()]
    return _flagged(wins.rename(columns={"p_studentised": "value"}), wins["unconfirmed"])


def median_disagrees(evidence: Evidence) -> Cases:
    return _winner_placed_behind(evidence.of_values(evidence.wins), "median_place")


def mean_disagrees(evidence: Evidence) -> Cases:
    wins = evidence.of_values(evidence.wins)
    # A test of means follows them, unless runs lost their partners and it saw only the rest.
    if not (evidence.design.paired_by and evidence.samples["failed"].any()):
        wins = wins[~wins["test"].isin(_PARAMETRIC)]
    # An infeasible run leaves no mean, and the place then follows the feasible share.
    has_mean = evidence.samples["mean"].notna()
    if not has_mean.all():
        samples = evidence.samples.loc[has_mean, evidence.keys("problem", "algorithm")]
        wins = wins.merge(samples).merge(samples.rename(columns={"algorithm": "versus"}))
    return _winner_placed_behind(wins, "mean_place")


def _winner_placed_behind(wins: pd.DataFrame, place: str) -> Cases:
    wins = wins.dropna(subset=[place, f"{place}_versus"])
    behind = wins[place] - wins[f"{place}_versus"]
    return _flagged(wins, (behind != 0) & ((behind > 0) == (wins["outcome"] == "better")))


def _flagged(examined: pd.DataFrame, at_fault: "pd.Series[bool]") -> Cases:
    """The rows at fault. With nothing to examine, the check does not apply."""
    return examined[at_fault] if len(examined) else None


def tiny_shift(evidence: Evidence) -> Cases:
    """Wins decided by last digits, in a metric whose resolution the user has not stated."""
    numbers, problems = numbered(evidence.samples, problem := evidence.keys("problem"))
    ends = evidence.samples[["best", "median", "worst"]].to_numpy(float)
    ends = np.where(np.isfinite(ends), ends, np.nan)
    least, most = np.full((2, len(problems)), np.nan)
    np.fmin.at(least, numbers, np.fmin.reduce(ends, axis=1))
    np.fmax.at(most, numbers, np.fmax.reduce(ends, axis=1))
    spreads = problems.assign(spread=most - least)[~np.isnan(most)]
    wins = evidence.of_values(evidence.wins).merge(spreads, on=problem)
    rounded = [
        m.name for m in evidence.measures if for_metric(evidence.settings.resolution, m.name)
    ]
    wins = wins[wins["difference"].notna() & ~wins["metric"].isin(rounded)]
    shift, level = wins["difference"].abs(), wins["median"].abs()
    tiny = (shift < _CONVERGED * level.clip(lower=1)) & (shift < 1e-6 * wins["spread"].clip(level))
    # A shift of exactly 0 comes from ties, which rounding cannot remove.
    return _flagged(wins.rename(columns={"difference": "value"}), tiny & (shift > 0))


def unsupported_rank(evidence: Evidence) -> Cases:
    ranking = evidence.tables[RANKING_TESTS]
    sign_tests = [name for name, method in POST_HOC_METHODS.items() if method.counts_wins]
    post_hoc = ranking[ranking["versus"].notna() & ~ranking["test"].isin(sign_tests)]
    pair = evidence.keys("algorithm", "versus")
    significant = post_hoc.loc[post_hoc["outcome"] != "inconclusive", [*pair, "outcome"]]
    records = significant.merge(evidence.tables[HEAD_TO_HEAD], on=pair)
    same_winner = (records["won"] > records["lost"]) == (records["outcome"] == "better")
    supported = same_winner & (records["sign_p"] <= evidence.settings.alpha)
    return _flagged(records.rename(columns={"sign_p": "value"}), ~supported)


def one_sided(evidence: Evidence) -> Cases:
    if evidence.tables[COMPARISONS].empty:
        return None
    return _whole_study(evidence.settings.alternative != "two-sided")


def dependent_folds(evidence: Evidence) -> Cases:
    tests = evidence.tables[COMPARISONS]["test"]
    if tests.empty or not (evidence.study.resampling or evidence.design.test_fraction):
        return None
    fitting = [name for name, method in PAIR_METHODS.items() if method.allows_for_resampling]
    return _whole_study(bool(not tests.isin(fitting).all() or evidence.study.factors))


def undefined_test(evidence: Evidence) -> Cases:
    pairs = evidence.tables[COMPARISONS]
    undefined = pairs["method"] == "undefined"
    # Tests that count ranks have a p-value for any runs, unless none has a partner left.
    need_spread = [name for name, method in PAIR_METHODS.items() if method.needs_spread]
    at_risk = pairs["test"].isin(need_spread) | undefined
    return _flagged(pairs[at_risk], undefined[at_risk])


def _whole_study(flagged: bool) -> pd.DataFrame:
    return pd.DataFrame(index=range(flagged))
