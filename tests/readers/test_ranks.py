"""The rank statistics behind the guesses agree with SciPy's."""

import numpy as np
import pytest
from scipy import stats

from ecreport.readers.ranks import Effect, effect_of, ranks_in, trend_in

CODES = np.arange(30) % 3
VALUES = np.random.default_rng(1).integers(0, 6, 30) + CODES
ONE = np.zeros(30, int)


def test_ranks_are_counted_within_each_group():
    ranks = ranks_in(2 * CODES, VALUES)
    assert ranks[CODES == 1] == pytest.approx(stats.rankdata(VALUES[CODES == 1]) / 11 - 0.5)


def test_the_effect_is_that_of_an_analysis_of_variance():
    ranks = ranks_in(ONE, VALUES)
    f = stats.f_oneway(*(ranks[code == CODES] for code in range(3))).statistic
    assert effect_of(CODES, ranks) == pytest.approx((1 - 29 / (2 * f + 27), f, 27))
    assert effect_of(CODES, ranks, np.arange(30)) == Effect()


def test_the_trend_is_spearmans_correlation():
    rho = abs(stats.spearmanr(VALUES, range(30)).statistic)
    assert trend_in(ONE, ranks_in(ONE, VALUES)) == pytest.approx((rho, rho * 29**0.5))
