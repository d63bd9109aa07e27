"""Each check flags the cases that it is for, and passes over their harmless look-alikes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ecreport.analysis.pipeline import analyse
from ecreport.model.checks import Check
from ecreport.model.parse_settings import parse_settings
from ecreport.model.study import Metric
from tests.analysis.hand_built import study_of, traced_study_of


def noise(seed, n=30):
    return np.random.default_rng(seed).normal(size=n)


def two(a, b, **fields):
    return study_of({("F1", "A"): a, ("F1", "B"): b}, **fields)


def checked(study, check, **options):
    """The check's status or, if flagged, its findings without the cells that are empty."""
    tables = analyse(study, parse_settings(options)).tables
    status = tables["checks"].set_index("check")["status"][check]
    found = tables["findings"].query("check == @check")[["problem", "algorithm", "versus", "value"]]
    assert (status == "flagged") == (len(found) > 0)
    return [tuple(row.dropna()) for _, row in found.iterrows()] or status


def test_a_sound_study_has_every_check_and_no_finding():
    samples = {(f"F{p}", a): noise([p, ord(a)]) + 3 * ord(a) for p in range(8) for a in "AB"}
    tables = analyse(study_of(samples), parse_settings({})).tables
    assert list(tables["checks"]["check"]) == list(Check)
    assert set(tables["checks"]["status"]) == {"passed", "not-applicable"}
    findings = tables["findings"]
    assert list(findings) == ["metric", "check", "problem", "algorithm", "versus", "value"]
    assert findings.empty
    assert isinstance(findings["versus"].dtype, pd.CategoricalDtype)


def test_numbers_of_runs():
    study = two(noise(0), [*noise(1, 27), np.nan])
    for check, failed, value in [
        ("few-runs", "worst", 28),
        ("unequal-runs", "drop", 27),
        ("failed-runs", "drop", 1),
    ]:
        assert checked(study, check, failed=failed, target=0) == [("F1", "B", value)]
    assert checked(two([1], [2]), "few-runs") == "not-applicable"


def test_missing_samples():
    study = study_of({("F1", "A"): [1, 2], ("F1", "B"): [1, 2], ("F2", "B"): [1, 2]})
    assert checked(study, "missing-samples") == [("F2", "A")]


@pytest.mark.parametrize(
    ("algorithms", "problems", "options", "expected"),
    [
        ("ABC", 2, {"correction": "none"}, [(6,)]),
        ("ABC", 2, {"family": "problem"}, "passed"),
        ("AB", 2, {"family": "problem"}, [(2,)]),
        ("AB", 1, {"correction": "none"}, "not-applicable"),
        ("ABC", 1, {"correction": "none", "test": "tukey"}, "not-applicable"),
    ],
)
def test_uncorrected(algorithms, problems, options, expected):
    study = study_of({(p, a): noise([p, ord(a)]) for p in range(problems) for a in algorithms})
    assert checked(study, "uncorrected", **options) == expected


def test_effect_sizes_against_significance():
    many = np.arange(5000.0)
    # B beats A in 4,799 · 4,800 / 2 of the 5,000² pairs.
    assert checked(two(many, many + 200.5), "negligible-win") == [
        ("F1", "B", "A", pytest.approx(4799 * 4800 / 2 / 5000**2))
    ]
    few = two([4, 5, 6], [1, 2, 3])
    assert checked(few, "large-inconclusive") == [("F1", "B", "A", 1)]
    assert checked(few, "out-of-reach") == [(4,)]


@pytest.mark.parametrize(("sign", "better"), [(1, "lower"), (-1, "higher")])
def test_a_winner_with_the_worse_mean_or_median(sign, better):
    metric = Metric("error", better)
    outlier = two(sign * (noise(0) + 5), sign * np.append(noise(1), 1e4), metric=metric)
    assert checked(outlier, "mean-disagrees") == [("F1", "B", "A")]
    assert checked(outlier, "median-disagrees") == "passed"
    split = two(
        sign * np.repeat([4, 9], [16, 14]), sign * np.repeat([0, 5], [14, 16]), metric=metric
    )
    assert checked(split, "median-disagrees") == [("F1", "B", "A")]


def test_skewness_matters_only_to_a_test_of_means_on_few_runs():
    skewed = np.exp(2 * noise(1))
    study = two(noise(0), skewed)
    assert checked(study, "skewed", test="t") == [("F1", "B", pytest.approx(stats.skew(skewed)))]
    assert checked(study, "skewed") == "not-applicable"
    assert checked(two(noise(0, 5000) ** 2, noise(1, 5000)), "skewed", test="t") == "passed"
    normal = study_of({(p, a): noise([p, a], 10) for p in range(100) for a in range(3)})
    assert checked(normal, "skewed", test="t") == "passed"


def test_solved_by_all():
    samples = {("F1", "A"): [0.3] * 3, ("F1", "B"): [0.1 + 0.2] * 3}
    samples |= {("F2", "A"): [0, 0, 0], ("F2", "B"): [0, 0, 1]}
    assert checked(study_of(samples), "solved-by-all") == [("F1", pytest.approx(0.3))]


@pytest.mark.parametrize("level", [0, 300])
def test_a_win_in_the_last_digits(level):
    a, b = (level + np.append(1e-9 * (noise(s) + 9 - 4 * s), 50) for s in (0, 1))
    [(*pair, shift)] = checked(two(a, b), "tiny-shift")
    assert pair == ["F1", "B", "A"]
    assert shift == pytest.approx(-4e-9, rel=0.2)
    assert checked(two(a, b), "tiny-shift", resolution=1e-10) == "not-applicable"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (1e-12 * noise(0), 1e-12 * (noise(1) + 5)),
        (noise(0), np.append(noise(1) + 5, 1e20)),
        ([0] * 60, [0] * 40 + [1] * 20),
    ],
    ids=["small units", "one run diverged", "mostly tied"],
)
def test_other_wins_are_no_tiny_shift(a, b):
    assert checked(two(a, b), "tiny-shift") == "passed"


def test_a_rank_difference_that_fails_head_to_head():
    # B wins 8 of 20 problems narrowly and is last on the rest, so only the others set it apart.
    orders = ["BACDE"] * 8 + ["ACDEB"] * 12
    study = study_of({(p, a): [order.index(a)] for p, order in enumerate(orders) for a in "ABCDE"})
    found = checked(study, "unsupported-rank", control="A", ranking_test="mean-ranks")
    assert found == [("B", "A", pytest.approx(stats.binomtest(8, 20).pvalue))]


def test_choices_of_method():
    study = two(noise(0), noise(1))
    assert checked(study, "one-sided", alternative="control-better") == [()]
    assert checked(study, "dependent-folds") == "not-applicable"
    folds = replace(study, resampling=("run",))
    assert checked(folds, "dependent-folds", test="wilcoxon") == [()]
    assert checked(folds, "dependent-folds", folds=10) == "passed"
    assert checked(two([1, 1], [2, 2]), "undefined-test", test="t") == [("F1", "B", "A")]


def test_budgets():
    def study(end, value):
        runs = {"A": [[(1, 9), (1000, 0)], [(1, 9), (1000, 3)]], "B": [[(1, 9), (end, value)]] * 2}
        return traced_study_of({("F1", name): traces for name, traces in runs.items()})

    assert checked(study(100, 5), "unequal-budgets") == [("B", 100)]
    assert checked(study(100, 5), "unequal-budgets", at=100) == "passed"
    assert checked(study(990, 5), "unequal-budgets") == "passed"
    assert checked(study(100, 0), "unequal-budgets") == "passed"
    assert checked(study(100, 5), "unequal-budgets", target=5) == "passed"


def test_traces_that_get_worse():
    study = traced_study_of({("F1", "A"): [[(1, 3), (5, 4), (6, 5)], [(1, 6), (6, 1)]]})
    assert checked(study, "worsening-trace") == [("F1", "A", 1)]
    assert checked(study, "worsening-trace", at=4) == "passed"
    assert checked(study, "worsening-trace", trace="logged") == "not-applicable"


@pytest.mark.parametrize(
    ("b", "expected"),
    [
        (noise(0), ("F1", "B", "A", 30)),
        (noise(0)[:10], ("F1", "B", "A", 10)),
        (np.tile(noise(1, 15), 2), ("F1", "B", 15)),
        (noise(1, 8).repeat(4), ("F1", "B", 24)),
        ([np.pi] * 10, ("F1", "B", 9)),
    ],
    ids=["copy", "part of a copy", "pasted twice", "workers with one seed", "one seed"],
)
def test_duplicates(b, expected):
    assert checked(two(noise(0), b), "duplicate-runs") == [expected]


def test_discrete_runs_are_duplicates_only_as_a_whole():
    counts = np.random.default_rng(0).integers(1, 9, (3, 100))
    alike = np.append(counts[1, :80], counts[2, :20])
    samples = {("F1", "A"): counts[0], ("F1", "B"): counts[1], ("F1", "C"): alike}
    study = study_of({**samples, ("F1", "D"): counts[1]})
    assert checked(study, "duplicate-runs") == [("F1", "D", "B", 100)]


def test_one_seed_used_twice_shows_across_problems():
    samples = {(f"F{p}", a): noise([p, ord(a)]) for p in range(3) for a in "AB"}
    for problem in ("F0", "F1", "F2"):
        assert checked(study_of(samples), "duplicate-runs") == "passed"
        samples[problem, "B"][20] = samples[problem, "B"][7]
    assert checked(study_of(samples), "duplicate-runs") == [(f"F{p}", "B", 1) for p in range(3)]


HARMLESS = {
    "solved": lambda rng, a, n: np.zeros(n),
    "solved by one, optimum not subtracted": lambda rng, a, n: -np.pi + a * rng.random(n),
    "counts": lambda rng, a, n: rng.poisson(5, n),
    "accuracies": lambda rng, a, n: rng.binomial(147, 0.5 + 0.05 * a, n) / 147,
    "local optima": lambda rng, a, n: rng.choice([-10.15319968, -5.10077214, -2.63047167], n),
    "an optimum of its own": lambda rng, a, n: np.maximum(rng.normal(size=n), a / 7.1 - 0.5),
}


@pytest.mark.parametrize("kind", HARMLESS)
@pytest.mark.parametrize("n", [5, 100])
def test_natural_repeats_are_no_duplicates(kind, n):
    rng = np.random.default_rng(0)
    samples = {(p, a): HARMLESS[kind](rng, a, n) for p in range(20) for a in range(6)}
    # Among whole numbers a reused seed would not show, so there the check cannot pass.
    expected = "not-applicable" if kind in ("solved", "counts") else "passed"
    assert checked(study_of(samples), "duplicate-runs", control="0") == expected


def test_paired_variants_may_behave_alike_on_some_problems():
    samples = {(p, a): noise([p, ord(a) * (p > 0)]) for p in range(3) for a in "AB"}
    study = study_of(samples)
    assert checked(study, "duplicate-runs") == [("0", "B", "A", 30)]
    assert checked(replace(study, pairing=("run",)), "duplicate-runs") == "passed"
