from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from ecreport.stats.brunner_munzel import brunner_munzel
from ecreport.stats.rank_sum import overlap
from ecreport.stats.ranks import tie_keys


def run(x, y, **options):
    keys = (tie_keys(np.atleast_2d(np.asarray(sample, float))) for sample in (x, y))
    return brunner_munzel(overlap(*keys), **options)


def by_definition(x, y):
    """The statistic from the matrix of all pairs of values, for a row of each sample."""
    above = (np.sign(x[:, :, None] - y[:, None, :]) + 1) / 2
    variance = sum(above.mean(axis=a).var(axis=1, ddof=1) / above.shape[3 - a] for a in (1, 2))
    with np.errstate(all="ignore"):
        return np.nan_to_num(
            (above.mean(axis=(1, 2)) - 0.5) / np.sqrt(variance), posinf=1e9, neginf=-1e9
        )


def every_permutation(x, y):
    pooled = np.concatenate([x, y])
    chosen = np.zeros((len(list(combinations(pooled, len(x)))), len(pooled)), dtype=bool)
    for row, positions in enumerate(combinations(range(len(pooled)), len(x))):
        chosen[row, list(positions)] = True
    every = np.broadcast_to(pooled, chosen.shape)
    return by_definition(every[chosen].reshape(-1, len(x)), every[~chosen].reshape(-1, len(y)))


def test_the_pain_scores_of_brunner_and_munzel():
    """R's brunnermunzel gives 3.1375, and p = 0.008038 by permutation."""
    result = run([1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 1, 1], [3, 3, 4, 3, 1, 2, 3, 1, 1, 5, 4])
    assert result.statistic[0] == pytest.approx(-3.1375, abs=5e-5)
    assert result.p[0] == pytest.approx(0.008038, abs=5e-7)
    assert result.method[0] == "exact"


@pytest.mark.parametrize("decimals", [0, 6])
@pytest.mark.parametrize("side", [-1, 0, 1])
def test_small_samples_agree_with_every_permutation(decimals, side):
    random = np.random.default_rng(3)
    x, y = random.normal(1, 3, 5).round(decimals), random.normal(0, 1, 8).round(decimals)
    null = every_permutation(x, y)
    extremity = side * null if side else np.abs(null)
    assert run(x, y, side=side).p[0] == pytest.approx((extremity >= extremity[0] - 1e-9).mean())


@pytest.mark.parametrize("decimals", [1, 6])
@pytest.mark.parametrize("shift", [0.5, 1.5, 3])
def test_drawn_permutations_reach_far_into_the_tail(shift, decimals):
    random = np.random.default_rng(1)
    x, y = random.normal(shift, 1, 9).round(decimals), random.normal(0, 1, 10).round(decimals)
    null = np.abs(every_permutation(x, y))
    drawn = run(x, y, draws=900)
    assert drawn.method[0] == "permutation"
    assert drawn.p[0] == pytest.approx((null >= null[0] - 1e-9).mean(), rel=0.35)


def test_large_samples_agree_with_scipy():
    random = np.random.default_rng(2)
    x, y = random.normal(0.3, 4, 250).round(1), random.normal(0, 1, 400).round(1)
    expected, result = stats.brunnermunzel(x, y), run(x, y)
    assert (-result.statistic[0], result.p[0]) == pytest.approx(tuple(expected), rel=1e-9)


def test_unequal_spreads_name_far_fewer_false_winners():
    random = np.random.default_rng(4)
    x, y = random.normal(0, 10, (4000, 25)), random.normal(0, 1, (4000, 51))
    assert (stats.mannwhitneyu(x, y, axis=1).pvalue <= 0.05).mean() > 0.12
    assert (run(x, y).p <= 0.05).mean() < 0.065
