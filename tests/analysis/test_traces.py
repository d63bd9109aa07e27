"""Budgets, curves and running times, against loops that follow the definitions."""

from itertools import product
from statistics import mean, median

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata

from ecreport.analysis import analyse
from ecreport.analysis.prepare.runs import analysed_values
from ecreport.model.errors import InputError
from ecreport.model.parse_settings import parse_settings
from ecreport.model.study import Metric
from tests.analysis.hand_built import traced_study_of

PROBLEMS, ALGORITHMS = ("F1", "F2", "F3"), ("A", "B", "C")


def ragged(seed, steps=12):
    """Runs that start, log and stop at budgets of their own, and often get worse."""
    rng = np.random.default_rng(seed)

    def run():
        budgets = np.cumsum(rng.integers(1, 6, rng.integers(1, steps))).tolist()
        return [(budget, float(rng.integers(1, 40))) for budget in budgets]

    return {
        key: [run() for _ in range(rng.integers(2, 7))] for key in product(PROBLEMS, ALGORITHMS)
    }


def value_at(run, budget, trace, best=min):
    seen = [value for at, value in run if at <= budget]
    return best(seen) if trace == "best" else seen[-1]


def prepared(samples, better="lower", spent=None, **options):
    study = traced_study_of(samples, Metric("error", better), spent)
    return analysed_values(study, parse_settings(options))


def tables_of(samples, better="lower", spent=None, **options):
    study = traced_study_of(samples, Metric("error", better), spent)
    return analyse(study, parse_settings(options)).tables


@pytest.fixture(params=product(["best", "logged"], ["lower", "higher"]), ids="-".join)
def reading(request):
    trace, better = request.param
    return trace, better, min if better == "lower" else max


def test_values_at_budgets_and_at_the_end(reading):
    trace, better, best = reading
    samples = ragged(0)
    runs = [run for sample in samples.values() for run in sample]
    at = prepared(samples, better, trace=trace, at=[500, 5, 17.5]).runs
    budgets = [5, 17.5, 500]
    assert at["value"].tolist() == [value_at(r, b, trace, best) for b in budgets for r in runs]
    final = prepared(samples, better, trace=trace).runs
    assert final["value"].tolist() == [value_at(run, np.inf, trace, best) for run in runs]


def test_curves_start_when_every_run_has_a_value(reading):
    trace, better, best = reading
    samples = ragged(1)
    expected = []
    for (problem, algorithm), runs in samples.items():
        budgets = {at for a in ALGORITHMS for run in samples[problem, a] for at, _ in run}
        for budget in sorted(b for b in budgets if b >= max(run[0][0] for run in runs)):
            values = [value_at(run, budget, trace, best) for run in runs]
            quartiles, centre = np.quantile(values, [0.5, 0.25, 0.75]), pytest.approx(mean(values))
            expected.append(["error", problem, algorithm, budget, len(runs), *quartiles, centre])
    table = tables_of(samples, better, trace=trace)["convergence"]
    assert table.to_numpy().tolist() == expected


@pytest.mark.parametrize("centre", [median, mean])
def test_mean_ranks_against_the_budget(reading, centre):
    trace, better, best = reading
    samples = ragged(2)
    del samples["F3", "B"]
    table = tables_of(samples, better, trace=trace, rank_by=centre.__name__)
    assert table["convergence_ranks"]["budget"].nunique() > 10
    sign = 1 if better == "lower" else -1
    for budget, rows in table["convergence_ranks"].groupby("budget"):
        centres = [
            [
                centre(value_at(run, budget, trace, best) for run in samples[p, a])
                for a in ALGORITHMS
            ]
            for p in ("F1", "F2")
        ]
        expected = rankdata(sign * np.array(centres), axis=1).mean(axis=0)
        assert rows["mean_rank"].tolist() == expected.tolist()


@pytest.mark.parametrize("target", [None, 8])
def test_share_of_targets_reached(target):
    samples = ragged(3)

    def targets(problem):
        runs = [run for a in ALGORITHMS for run in samples[problem, a]]
        best, start = min(v for run in runs for _, v in run), median(run[0][1] for run in runs)
        return [target] if target else [best * (start / best) ** (i / 50) for i in range(51)]

    def share(problem, algorithm, budget):
        return mean(
            any(at <= budget and value <= goal + 1e-9 for at, value in run)
            for goal in targets(problem)
            for run in samples[problem, algorithm]
        )

    table = tables_of(samples, target=target)["target_distribution"][::5]
    expected = [mean(share(p, r.algorithm, r.budget) for p in PROBLEMS) for r in table.itertuples()]
    assert table["share"].tolist() == pytest.approx(expected)


@pytest.mark.parametrize(("spent", "at"), [(None, None), (100, None), (100, 9)])
def test_running_times(spent, at):
    samples = ragged(4)
    result = prepared(samples, spent=spent, target=8, at=at)
    limit = at or np.inf
    all_times, expected = [], []
    for runs in samples.values():
        times = [next((b for b, v in run if v <= 8 and b <= limit), np.inf) for run in runs]
        costs = [min(t, spent or run[-1][0], limit) for t, run in zip(times, runs, strict=True)]
        successes = np.isfinite(times).sum()
        expected.append([successes, sum(costs) / successes if successes else np.inf])
        all_times += times
    assert (
        tables_of(samples, spent=spent, target=8, at=at)["targets"][["successes", "ert"]]
        .to_numpy()
        .tolist()
        == expected
    )
    assert result.runs["value"][result.runs["metric"] == "error time"].tolist() == all_times


def test_the_interval_depends_on_the_sample_and_the_seed_alone():
    rng = np.random.default_rng(5)
    runs = [[(1, 9), (int(rng.integers(2, 999)), rng.random())] for _ in range(30)]

    def interval(samples, **options):
        row = tables_of(samples, spent=1000, target=0.7, **options)["targets"].iloc[-1]
        return row["ert_low"], row["ert"], row["ert_high"]

    low, ert, high = alone = interval({("F1", "A"): runs})
    among_others = {("F0", "B"): runs[:9], ("F1", "A"): runs[::-1]}
    assert low < ert < high
    assert interval(among_others) == alone != interval({("F1", "A"): runs}, seed=1)
    wide_low, _, wide_high = interval(among_others, simultaneous=True)
    assert wide_low < low < high < wide_high


def test_negating_the_values_and_the_direction_changes_nothing():
    samples = ragged(6)
    negated = {key: [[(b, -v) for b, v in run] for run in runs] for key, runs in samples.items()}
    tables, mirrored = tables_of(samples), tables_of(negated, "higher")
    for name in ("convergence_ranks", "target_distribution"):
        pd.testing.assert_frame_equal(tables[name], mirrored[name])


def test_long_traces_are_thinned_to_recorded_budgets_with_both_ends():
    run = [(budget, 1 / budget) for budget in range(1, 5001)]
    curve = tables_of({("F1", "A"): [run]})["convergence"]
    assert 150 < len(curve) <= 200
    assert curve["budget"].iloc[[0, 1, -1]].tolist() == [1, 2, 5000]
    assert (curve["median"] == 1 / curve["budget"]).all()


def test_a_format_that_defines_the_best_so_far_is_read_so_by_default():
    study = traced_study_of({("F1", "A"): [[(1, 3), (2, 5)]]}, Metric("y", "lower", False, True))
    assert analysed_values(study, parse_settings({})).runs["value"].tolist() == [3]
    assert analysed_values(study, parse_settings({"trace": "logged"})).runs["value"].tolist() == [5]


@pytest.mark.parametrize(("failed", "n", "last"), [("worst", [3, 3, 3], 6), ("drop", [3, 3, 2], 4)])
def test_a_run_counts_until_it_fails(failed, n, last):
    runs = [[(1, 9), (3, 2)], [(1, 8), (3, 6)], [(1, 7), (2, 1), (3, np.nan)]]
    result = prepared({("F1", "A"): runs}, failed=failed, trace="best", at=[2, 3])
    np.testing.assert_equal(result.runs["value"].tolist(), [9, 8, 1, 2, 6, np.nan])
    curve = tables_of({("F1", "A"): runs}, failed=failed, trace="best")["convergence"]
    assert curve["n"].tolist() == n
    assert curve["median"].tolist() == [8, 8, last]


@pytest.mark.parametrize("value", [0, -3, np.inf])
def test_flat_traces_give_tables_without_gaps(value):
    samples = {key: [[(0, value), (9, value)]] * 2 for key in product(PROBLEMS, ALGORITHMS)}
    tables = tables_of(samples)
    assert set(tables["convergence"]["q3"]) == {value}
    assert set(tables["convergence_ranks"]["mean_rank"]) == {2}
    assert set(tables["target_distribution"]["share"]) == {float(value != np.inf)}


def test_a_budget_before_a_first_record_is_refused():
    samples = {("F1", "A"): [[(1, 5)], [(30, 4)]]}
    with pytest.raises(InputError, match=r"before the first record of run 2 of A on F1.*from 30"):
        prepared(samples, at=10)


def test_a_gap_in_a_logged_trace_needs_a_meaning():
    samples = {("F1", "A"): [[(1, 5), (2, np.nan), (3, 4)]]}
    with pytest.raises(InputError, match=r"--at 2: run 1 of A on F1 logged no value.*--failed"):
        prepared(samples, at=2)
    assert prepared(samples, at=2, trace="best").runs["value"].tolist() == [5]


def test_the_last_improvement_is_not_the_end_of_a_run():
    runs = [[(1, 9), (40, 0)], [(1, 9), (7, 5)], [(1, 8), (90, 3)]]
    samples = {("F1", "A"): runs, ("F1", "B"): [[(1, 9), (3, 8)], [(1, 7)]]}
    with pytest.raises(InputError, match=r"Every record of 'error' is an improvement.*--at"):
        prepared(samples, target=1)
    assert tables_of(samples, target=1, at=100)["targets"]["ert"][0] == 40 + 100 + 100
    assert tables_of(samples, target=8)["targets"]["ert"][0] == (40 + 7 + 1) / 3
    assert "unequal-budgets" not in set(tables_of(samples)["findings"]["check"])
    runs[1].append((60, 5))
    assert tables_of(samples, target=1, at=100)["targets"]["ert"][0] == 40 + 60 + 90


def test_a_run_that_never_logged_a_value_has_failed_at_every_budget():
    samples = {("F1", "A"): [[(1, 5), (30, 4)], [(1, 7), (30, 2)], [(30, np.nan)]]}
    tables = tables_of(samples, failed="worst", at=10)
    assert tables["summary"][["n", "failed", "median"]].to_numpy().tolist() == [[3, 1, 7]]
    assert tables["convergence"]["median"].tolist() == [7, 4]


@pytest.mark.parametrize(
    ("binary", "a", "b", "options", "ranks"),
    [
        (True, [0, 0, 1], [0, 0, 0], {}, [2, 1]),
        (False, [0, 0, 9], [1, 1, 1], {"folds": 3, "test": "wilcoxon"}, [1, 2]),
        (False, [0, 0, 9], [1, 1, 1], {"folds": 3}, [2, 1]),
    ],
)
def test_curves_rank_by_the_centre_of_the_final_ranking(binary, a, b, options, ranks):
    samples = {
        (problem, name): [[(1, value)] for value in values]
        for problem in PROBLEMS
        for name, values in {"A": a, "B": b}.items()
    }
    study = traced_study_of(samples, Metric("error", "lower", binary))
    tables = analyse(study, parse_settings(options)).tables
    assert list(tables["convergence_ranks"]["mean_rank"]) == ranks
    assert list(tables["ranks"]["mean_rank"]) == ranks
