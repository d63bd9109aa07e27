"""Scores, Bayesian tests, weighted ranks and time-outs against R, rliable, baycomp and by hand."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from ecreport.stats import bayesian, cec, improvement, means, scores, timeouts, weighted_ranks
from ecreport.stats.batches import Ragged
from ecreport.stats.corrections import adjust
from ecreport.stats.describe import moments
from ecreport.stats.ranks import tie_keys
from ecreport.stats.traces import trailing_means

HERE = Path(__file__).parent
PEERS = json.loads((HERE / "peer_values.json").read_bytes())
FROM_R = json.loads((HERE / "r" / "across_problems.json").read_bytes())
BOOTSTRAP = scores.Bootstrap(10_000, 0.05, 0)


def ragged(samples):
    return Ragged(np.concatenate(samples).astype(float), np.array([len(one) for one in samples]))


@pytest.mark.parametrize("case", PEERS["suites"])
def test_scores_equal_rliable_and_so_do_the_intervals_when_all_n_runs_are_drawn(case):
    suite, as_rliable = ragged(case["scores"]), BOOTSTRAP._replace(fewer=0, widened=False)
    found = scores.aggregates(suite, as_rliable)
    assert_allclose(found.estimate, case["values"], rtol=1e-12)
    width = np.diff(case["limits"], axis=0)
    assert np.all(np.abs(np.array(found[1:]) - case["limits"]) < 0.04 * width)
    shares = scores.profile(suite, np.array(case["thresholds"]), as_rliable)
    assert_allclose(shares.estimate, case["shares"])
    assert_allclose(shares[1:], case["bands"], atol=1.01 / len(suite.values))


def test_every_resample_has_the_scores_of_its_runs_written_out():
    rng = np.random.default_rng(0)
    suite = ragged([rng.normal(0.6, 0.5, n).round(1) for n in (2, 3, 4, 7, 7, 13, 25)])
    resamples = scores._Resamples(suite, BOOTSTRAP._replace(draws=40))
    counts = resamples.counts(np.arange(61)).astype(int)
    for draw, found in enumerate(scores._aggregates(resamples)[0].T):
        problems = np.split(
            np.repeat(resamples.values, counts[:, draw]), np.cumsum(suite.sizes - 1)
        )
        assert [len(runs) for runs in problems] == [1, 2, 3, 6, 6, 12, 24, 0]
        equal = np.array([np.repeat(runs, 24 * 61 // len(runs)) for runs in problems[:-1]])
        cut = 15 * 24 * 7
        iqm = np.sort(equal, axis=None)[cut:-cut].mean()
        expected = iqm, equal.mean(), np.median(equal.mean(axis=1)), 1 - equal.clip(max=1).mean()
        assert_allclose(found, expected, atol=1e-12)


def test_resamples_have_the_true_variance_and_are_as_good_as_independent_ones():
    suite = ragged([[0, 1, 5]] * 30)
    drawn = np.array(
        [
            scores._aggregates(scores._Resamples(suite, scores.Bootstrap(500, 0.05, seed)))[0][1]
            for seed in range(150)
        ]
    )
    variance = np.var([0, 1, 5], ddof=1) / 3 / 30
    assert drawn.var() == pytest.approx(variance, rel=0.03)
    assert drawn.mean(axis=1).var() == pytest.approx(variance / 500, rel=0.5)


def test_the_mean_and_median_allow_for_the_few_runs_that_they_rest_on():
    # All the variance is that of one problem, which is also the middle one.
    suite = ragged([[-9, -9, -9], [0, 1, 2, 4, 5], [20, 20]])
    plain = scores.aggregates(suite, BOOTSTRAP._replace(widened=False))
    found = scores.aggregates(suite, BOOTSTRAP)
    factor = stats.t.ppf(0.975, 4) / stats.norm.ppf(0.975)
    assert_allclose(found.high - found.low, (plain.high - plain.low) * [1, factor, factor, 1])


def test_the_intervals_of_the_mean_and_median_hold_with_three_runs():
    rng = np.random.default_rng(0)
    centres = np.exp(rng.normal(0, 1, (400, 9, 1)))
    held = np.zeros(2)
    for own in centres:
        runs = own * rng.normal(1, 0.3, (9, 3))
        _, low, high = scores.aggregates(ragged(runs), BOOTSTRAP._replace(draws=400))
        truth = np.array([own.mean(), np.median(own)])
        held += (low[1:3] <= truth) & (truth <= high[1:3])
    assert np.all(held / len(centres) > 0.91)


def test_intervals_follow_the_seed_and_not_the_order_of_the_runs():
    runs = np.random.default_rng(0).random((8, 5))
    found = scores.aggregates(ragged(runs), BOOTSTRAP)
    assert_array_equal(found, scores.aggregates(ragged(runs[:, ::-1]), BOOTSTRAP))
    assert np.all(found.low != scores.aggregates(ragged(runs), BOOTSTRAP._replace(seed=1)).low)


def test_a_failed_run_is_below_every_score():
    one = scores.aggregates(ragged([[-np.inf, 1, 2, 3], [4, 5, 6, 7], [7, 8, 9, 9]]), None)
    assert_allclose(one.estimate, [32 / 6, -np.inf, 5.5, np.inf])
    many = scores.aggregates(ragged([[-np.inf] * 3 + [3], [4, 5, 6, 7]]), BOOTSTRAP)
    assert many.estimate[0] == many.low[0] == -np.inf
    assert scores.aggregates(ragged([[1, 2, 3, np.inf]]), None).estimate[0] == 2.5


def test_a_single_run_leaves_no_interval():
    assert np.isnan(scores.aggregates(ragged([[1], [2, 3]]), BOOTSTRAP)[1:]).all()


def test_superiority_is_a_count_of_pairs_with_the_variance_of_their_placements():
    rng = np.random.default_rng(0)
    x, y = rng.integers(-3, 4, (50, 5)), rng.integers(-3, 4, (50, 8))
    wins = (1 + np.sign(x[:, :, None] - y[:, None, :])) / 2
    variance = wins.mean(axis=2).var(axis=1, ddof=1) / 5 + wins.mean(axis=1).var(axis=1, ddof=1) / 8
    found = improvement.superiority(tie_keys(x * 1.0), tie_keys(y * 1.0))
    assert_allclose(found.a12, wins.mean(axis=(1, 2)))
    assert_allclose(found.variance, variance)


def test_separated_samples_leave_the_improvement_uncertain():
    separated = improvement.superiority(np.array([[4, 5, 6]] * 2), np.array([[1, 2, 3]] * 2))
    found = improvement.improvement(separated, np.zeros(2, int), np.array([0.05]))
    wilson = stats.binomtest(8, 8).proportion_ci(method="wilson")
    assert_allclose(np.ravel(found), [1, wilson.low, 1])


@pytest.mark.parametrize("case", PEERS["pairs"])
def test_bayesian_tests_equal_baycomp(case):
    differences, margin = np.array(case["differences"]), case["margin"]
    found = bayesian.signed_rank([differences, -differences[::-1]], margin, 0)
    assert_allclose(found.probabilities[0], case["signed_rank"], atol=0.007)
    assert_allclose(found.draws[0].mean(axis=1), case["chances"], atol=0.025)
    assert_array_equal(found.probabilities[0], found.probabilities[1, ::-1])
    counts = [np.array([np.sum(np.sign(differences) == sign)]) for sign in (1, 0, -1)]
    assert_allclose(bayesian.sign(*counts, 0)[0], case["sign"], atol=0.007)
    t = bayesian.correlated_t(means.paired(moments(differences[None]), 1 / 5), margin)[0]
    assert_allclose(t if margin else t[::2], case["correlated_t"], rtol=1e-9)


def test_a_posterior_does_not_depend_on_the_other_pairs():
    pairs = [np.random.default_rng(n).normal(size=n) for n in (7, 9, 9)]
    together, alone = (bayesian.signed_rank(some, 0.3, 5) for some in (pairs, pairs[2:]))
    assert_array_equal(together.probabilities[2], alone.probabilities[0])


def test_posteriors_without_any_difference():
    assert_allclose(bayesian.signed_rank([np.zeros(9)], 0, 0).probabilities, [[0.5, 0, 0.5]])
    assert_allclose(bayesian.signed_rank([np.zeros(9)], 1, 0).probabilities, [[0, 1, 0]])
    constant = means.paired(moments(np.array([[0.0] * 4, [1.0] * 4, [2.0] * 4])), 0.25)
    assert_array_equal(bayesian.correlated_t(constant, 1.0), [[0, 1, 0], [0, 1, 0], [1, 0, 0]])


def test_differences_drop_rounding_error_and_put_failures_last():
    x, y = np.array([[0.1 + 0.2, 0.3], [1000.3, 1000.2], [np.inf, 1], [np.inf, np.inf]]).T
    assert_allclose(
        bayesian.differences(x, y, np.array([0, 1, 1, 0])), [0, 0.1, 1e300, 0], rtol=1e-15
    )


@pytest.mark.parametrize("case", FROM_R)
def test_weighted_ranks_and_corrections_equal_r(case):
    n, k = case["shape"]
    # Tenths, so that ties have to survive rounding error.
    costs = -np.reshape(case["scores"], (n, k)) / 10
    first, second = np.triu_indices(k, 1)
    aligned, quade = weighted_ranks.aligned_ranks(costs), weighted_ranks.quade_ranks(costs)
    # For aligned ranks, R has the published standard error, which ecreport does not use.
    for name, overall, ranks, error in (
        ("quade", weighted_ranks.quade_test(costs), quade, weighted_ranks.quade_error(quade)),
        (
            "aligned",
            weighted_ranks.aligned_ranks_test(aligned),
            aligned,
            np.sqrt(k * (k * n + 1) / 6),
        ),
    ):
        assert_allclose([overall.statistic[0], overall.p[0]], case[name], rtol=1e-6)
        lead = ranks.mean(axis=0)[first] - ranks.mean(axis=0)[second]
        assert_allclose(weighted_ranks.z_test(lead, error).p, case[f"{name}_pairs"], 1e-6)
    p = np.array(case["aligned_pairs"])
    assert_allclose(adjust(p, "finner"), case["finner"], rtol=1e-6)
    assert_allclose(adjust(p, "shaffer", None, np.zeros(len(p), int)), case["shaffer"], rtol=1e-6)


def test_the_error_of_aligned_ranks_is_their_spread_over_all_permutations():
    ranks = weighted_ranks.aligned_ranks(np.array([[1, 5, 2], [3, 3, 9], [0, 7, 6], [2, 1, 4.0]]))
    tables = np.array(list(itertools.product(*map(itertools.permutations, ranks))))
    leads = (tables[:, :, 0] - tables[:, :, 1]).mean(axis=1)
    error = weighted_ranks.aligned_ranks_error(ranks)
    assert error == pytest.approx(leads.std())
    assert leads.max() / error <= weighted_ranks.largest_aligned_z(3, np.array(4))


def test_shaffer_over_two_problems_counts_the_hypotheses_that_can_hold_together():
    def equal_pairs(k):
        return {
            sum(a == b for a, b in itertools.combinations(groups, 2))
            for groups in itertools.product(range(k), repeat=k)
        }

    possible = {a + b for a in equal_pairs(4) for b in equal_pairs(5)}
    p, sets = 1e-20 * 10.0 ** np.arange(16), np.repeat([0, 1], [6, 10])
    expected = [max(count for count in possible if count <= 16 - false) for false in range(16)]
    assert_allclose(adjust(p, "shaffer", None, sets) / p, expected)


def test_shaffer_is_holm_unless_all_pairs_were_tested():
    p = np.array([0.001, 0.002, 0.003, np.nan, np.nan, np.nan])
    assert_array_equal(adjust(p, "shaffer", None, np.zeros(6, int)), adjust(p, "holm"))
    assert_array_equal(adjust(p[:3], "shaffer"), adjust(p[:3], "holm"))


def test_a_time_at_the_cutoff_is_unsolved():
    found = timeouts.record(ragged([[4], [10], [2, np.inf], []]), 10)
    assert_allclose(found, [[1, 0, 0.5, 0], [4, 20, 11, 20], [4, 100, 51, 100]])


def test_performance_ratios_take_zero_as_the_shortest_measured_time():
    times = np.array([[2, 6], [0, 1], [0.5, np.inf], [np.inf, np.inf]])
    assert_array_equal(timeouts.performance_ratios(times), [[1, 3], [1, 2], [1, np.inf], times[3]])


def test_the_worked_example_of_the_cec_2022_rules():
    # Table V of the report: from the best trial to the worst, of which the first seven solve it.
    place = {name: [i for i, own in enumerate("prqqrpqprqpr") if own == name] for name in "pqr"}
    order = np.concatenate(list(place.values()))
    errors, evaluations = np.maximum(order - 6, 0), np.minimum(order, 7) * 100.0
    assert_array_equal(cec.trials_won(errors, evaluations, np.array([4, 4, 4])), [16, 18, 14])


@pytest.mark.parametrize("count", [1, 2, 3, 7, 8, 100])
def test_trailing_means_stay_within_a_run_and_keep_the_digits_of_small_values(count):
    runs = [10.0 ** -np.arange(-20, 20), np.array([]), np.array([5.0]), np.arange(9.0)]
    expected = [
        run[max(0, end - count) : end].mean() for run in runs for end in range(1, len(run) + 1)
    ]
    bounds = np.cumsum([0, *map(len, runs)])
    assert_allclose(trailing_means(bounds, np.concatenate(runs), count), expected, rtol=1e-14)
