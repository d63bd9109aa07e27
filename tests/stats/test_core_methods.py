"""The methods that are written here for speed, against brute force or another library."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

from ecreport.stats import batches, effects, hodges_lehmann, omnibus, rank_sum, selection
from ecreport.stats import signed_rank as paired
from ecreport.stats import studentized_range as studentized
from ecreport.stats.describe import median_interval, moments, quantile
from ecreport.stats.proportions import rate_difference, wilson
from ecreport.stats.ranks import midranks, tie_keys

ALPHA = np.array([0.05])
small_samples = st.lists(st.integers(-3, 3), min_size=1, max_size=6)


def row(values):
    return np.array([values], dtype=float)


def overlap_of(x, y):
    return rank_sum.overlap(tie_keys(row(x)), tie_keys(row(y)))


def tail(null, observed, side):
    return np.mean(side * null >= side * observed if side else abs(null) >= abs(observed))


@given(st.floats(allow_nan=False), st.floats(allow_nan=False))
def test_keys_keep_the_order_and_the_sign(a, b):
    low, high = tie_keys(np.sort([a, b]))
    assert low <= high
    assert tie_keys(-row(a)) == -tie_keys(row(a))


@given(st.integers(10**11, 10**12 - 1), st.integers(-310, 290))
def test_twelve_digits_decide_and_the_thirteenth_does_not(digits, exponent):
    texts = f"{digits - 1}.97", f"{digits}", f"{digits}.3", f"{digits + 1}"
    values = np.array([float(f"{text}e{exponent}") for text in texts])
    assert list(midranks(values)) == [2, 2, 2, 4]


def test_batches_serve_every_sample_once_in_bounded_parts():
    sizes = np.array([3, 0, batches.BATCH_VALUES, 3, batches.BATCH_VALUES])
    ragged = batches.Ragged(np.repeat(np.arange(5), sizes), sizes)
    served = list(ragged.matrices())
    assert [list(samples) for samples, _ in served] == [[0, 3], [2], [4]]
    assert all((matrix == samples[:, None]).all() for samples, matrix in served)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=20), st.sampled_from([0.25, 0.5, 0.75]))
def test_quantile(values, share):
    expected = np.quantile(values, share)
    assert quantile(np.sort(values), share) == pytest.approx(expected, abs=1e-9)


def test_extreme_and_constant_moments():
    _, mean, std = moments(
        np.array([[0.1] * 3, [1e308, 1.5e308, 0.5e308], [1e-300, 2e-300, 3e-300]])
    )
    assert (mean[0], std[0]) == (0.1, 0)
    np.testing.assert_allclose([mean[1:], std[1:]], [[1e308, 2e-300], [0.5e308, 1e-300]])


def test_five_runs_give_the_median_no_interval():
    assert np.isnan(median_interval(row(range(5)), 0.05)[0].low)
    assert median_interval(row(range(6)), 0.05)[1] == pytest.approx(1 - 2 / 2**6)


@given(small_samples, small_samples, st.sampled_from([-1, 0, 1]))
def test_mann_whitney_against_every_labelling(x, y, side):
    ranks = stats.rankdata(x + y) - (len(x + y) + 1) / 2
    null = np.array([sum(chosen) for chosen in combinations(ranks, len(x))])
    tested = rank_sum.mann_whitney(overlap_of(x, y), side)
    assert tested.p[0] == pytest.approx(tail(null, ranks[: len(x)].sum(), side))
    assert tested.statistic[0] == sum((a > b) + (a == b) / 2 for a in x for b in y)


@pytest.mark.parametrize(
    ("n1", "n2", "zeros", "method"),
    [
        (49, 49, 0, "exact"),
        (50, 3, 0, "normal"),
        (20, 20, 2, "exact"),
        (21, 20, 2, "normal"),
        (30, 30, 30, "normal"),
        (30, 30, 31, "exact"),
        (100, 100, 101, "exact"),
        (134, 67, 190, "normal"),
        (135, 67, 190, "mixture"),
    ],
)
def test_when_mann_whitney_is_exact(n1, n2, zeros, method):
    values = np.maximum(np.arange(n1 + n2) - zeros + 1, 0)
    assert rank_sum.mann_whitney(overlap_of(values[:n1], values[n1:])).method[0] == method


@pytest.mark.parametrize("in_small", [0, 1, 2, 3, 5])
@pytest.mark.parametrize("side", [-1, 0, 1])
def test_the_mixture_is_near_the_exact_p(in_small, side):
    others = np.random.default_rng(0).permutation(12) + 1
    x, y = np.zeros(10), np.zeros(300)
    x[:in_small], y[in_small:12] = others[:in_small], others[in_small:]
    pairs = overlap_of(x, y)
    exact = rank_sum.null_tails(10, pairs.starts.tobytes()).p(round(2 * pairs.excess[0]), side)
    assert rank_sum.mann_whitney(pairs, side).p[0] == pytest.approx(exact, rel=0.2)


@given(small_samples, st.sampled_from([-1, 0, 1]))
def test_signed_rank_against_every_choice_of_signs(steps, side):
    base = 10.0 ** np.arange(len(steps)) / 3
    ranked = paired.signed_ranks(row(base + np.array(steps) / 7), row(base), np.sign([steps]))
    differing = np.array([step for step in steps if step])
    ranks = stats.rankdata(abs(differing))
    null = np.array([ranks @ signs for signs in product([-1, 1], repeat=len(ranks))])
    expected = tail(null, ranks @ np.sign(differing), side)
    assert paired.signed_rank(ranked, side).p[0] == pytest.approx(expected)


DRAWS = {
    "smooth": lambda rng, n: rng.normal(size=n),
    "tenths": lambda rng, n: rng.integers(0, 30, n) * 0.1,
    "mostly zero": lambda rng, n: rng.random(n) * (rng.random(n) < 0.3),
    "unbounded": lambda rng, n: np.finfo(float).max * rng.choice([-1, 1e-300, 1], n),
    "absorbing": lambda rng, n: 10.0 ** rng.uniform(-300, 300, n) * rng.choice([-1, 1], n),
}


@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.parametrize("shape", [(700, 400), (3, 60_000), (60_000, 3), (600, None), (200, 190)])
def test_selection_finds_what_sorting_would(draw, shape):
    rng = np.random.default_rng(0)
    a = DRAWS[draw](rng, shape[0])
    b = DRAWS[draw](rng, shape[1]) if shape[1] else a
    with np.errstate(over="ignore"):
        sums = np.add.outer(a, b)
    ordered = np.sort(sums if shape[1] else sums[np.triu_indices(len(a))], axis=None)
    places = (np.array([0, 0.47, 0.5, 0.5, 0.53, 1]) * (len(ordered) - 1)).astype(int)
    found = selection.select_sums(a[None], b[None], places[None], upper_half=not shape[1])
    assert list(found[0]) == list(ordered[places])


def test_limits_of_a_shift_between_large_samples_are_where_the_test_turns():
    x, y = np.random.default_rng(0).normal(size=(2, 500))
    _, low, high = hodges_lehmann.independent_shift(row(x), row(y), overlap_of(x, y), ALPHA)
    for inside, outside in ((low + 1e-9, low - 1e-9), (high - 1e-9, high + 1e-9)):
        p = [stats.mannwhitneyu(x - shift, y).pvalue for shift in (outside, inside)]
        assert p[0] <= 0.05 < p[1]


def test_limits_of_a_paired_shift_in_a_large_sample_are_where_the_test_turns():
    x, y = np.random.default_rng(0).normal(size=(2, 80))
    _, low, _ = hodges_lehmann.paired_shift(row(x), row(y), row(x) == row(y), ALPHA)
    p = [stats.wilcoxon(x - y - low + step, correction=True).pvalue for step in (1e-9, -1e-9)]
    assert p[0] <= 0.05 < p[1]


@pytest.mark.parametrize("groups", [3, 10, 200])
@pytest.mark.parametrize("df", [1, 4, 30, 2000, np.inf])
def test_studentized_range(groups, df):
    q = np.array([0.5, 3, 5, 7])
    expected = stats.studentized_range.sf(q, groups, df)
    np.testing.assert_allclose(studentized.survival(q, groups, df), expected, 1e-7, 1e-11)
    limit = studentized.critical(ALPHA, groups, df)
    assert studentized.survival(limit, groups, df) == pytest.approx(0.05, rel=1e-7)


@pytest.mark.parametrize("df", [1, 7, 300, np.inf])
def test_the_range_of_two_is_a_t_test_far_into_the_tail(df):
    q = np.array([0, 1e-3, 2, 10, 45])
    expected = 2 * stats.t.sf(q / np.sqrt(2), df)
    np.testing.assert_allclose(studentized.survival(q, 2, df), expected, 1e-7)


def test_a12_interval_solves_newcombes_equation():
    a12, n1, n2 = np.array([0, 0.2, 0.5, 1]), 8.0, 30.0
    _, low, high = effects.a12_interval(a12, n1, n2, 0.05)
    assert (low[0], high[-1]) == (0, 1)
    assert (high - low > 0.1).all()
    for t in (low, high):
        variance = t * (1 - t) * (1 + 18 * (1 - t) / (2 - t) + 18 * t / (1 + t)) / (n1 * n2)
        np.testing.assert_allclose((a12 - t) ** 2, stats.norm.isf(0.025) ** 2 * variance)


def test_magnitudes_mirror():
    a12 = np.array([0.5, 0.559, 0.56, 0.64, 0.71])
    names = ["negligible", "negligible", "small", "medium", "large"]
    assert list(effects.magnitude(a12)) == list(effects.magnitude(1 - a12)) == names


def test_wilson_ends_at_0_and_1():
    _, low, high = wilson(np.array([0.0, 1.0]), 30, 0.05)
    assert (low[0], high[1]) == (0, 1)


def test_difference_of_rates():
    _, low, high = rate_difference(row([1] * 9 + [0]), row([1] * 7 + [0] * 13), ALPHA)
    expected = confint_proportions_2indep(9, 10, 7, 20, method="newcomb")
    assert [low[0], high[0]] == pytest.approx(list(expected))


@pytest.mark.parametrize(
    ("cells", "limits"),
    [
        ((36, 12, 2, 0), (0.0569, 0.3404)),
        ((20, 12, 2, 16), (0.0562, 0.3292)),
        ((35, 14, 0, 1), (0.1461, 0.4175)),
        ((54, 0, 0, 0), (-0.0664, 0.0664)),
    ],
)
def test_difference_of_paired_rates(cells, limits):
    """Newcombe's (1998) Table III as others quote it: both, x alone, y alone, neither."""
    x, y = row(np.repeat([1, 1, 0, 0], cells)), row(np.repeat([1, 0, 1, 0], cells))
    _, low, high = rate_difference(x, y, ALPHA, paired=True)
    assert (low[0], high[0]) == pytest.approx(limits, abs=5e-5)


def test_unanimous_ranks_have_the_chance_of_unanimity():
    result = omnibus.iman_davenport(np.tile([1.0, 2, 3], (1, 10, 1)))
    assert (result.statistic[0], result.p[0]) == (np.inf, pytest.approx(6.0**-9))
