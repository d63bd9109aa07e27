"""What must hold of any study: the faults that comparison tools are known for."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulate import EQUAL, NOISES, alarm_rate, coverage, simulate, too_often
from tests.analysis.studies import problems_of, random_rows, tables_of

PAIRED = {"paired_by": ("run",)}
DESIGNS = [
    *({"test": t} for t in ("wilcoxon", "t", "student", "ranked-t", "tukey", "scheffe", "dunn")),
    *({"test": t, **PAIRED} for t in ("wilcoxon", "t", "nemenyi")),
    {"folds": 4},
]
every_design = pytest.mark.parametrize(("seed", "options"), list(enumerate(DESIGNS)), ids=str)


def assert_same(first, second, table, columns):
    pd.testing.assert_frame_equal(first[table][columns], second[table][columns], rtol=1e-9, atol=0)


def assert_same_conclusions(first, second):
    assert_same(first, second, "comparisons", ["p", "p_adjusted", "outcome", "a12", "magnitude"])
    assert_same(first, second, "summary", ["median_place", "mean_place", "best_place", "unbeaten"])
    assert_same(first, second, "omnibus", ["statistic", "p"])
    assert_same(first, second, "ranks", ["mean_rank"])
    assert_same(first, second, "ranking_tests", ["p", "outcome"])


@every_design
def test_direction(options, seed):
    rows = random_rows(seed)
    rows.loc[[5 * seed, 5 * seed + 13], "value"] = np.nan, np.inf
    options = {"failed": "worst", "scott_knott": "test" in options, **options}
    higher = tables_of(rows, "higher", **options)
    lower = tables_of(rows.assign(value=-rows["value"]), "lower", **options)
    assert_same_conclusions(higher, lower)
    for name in {"wins", "head_to_head", "clusters"} & set(higher):
        pd.testing.assert_frame_equal(higher[name], lower[name])
    mirrored = lower["comparisons"][["difference", "difference_high"]].to_numpy()
    np.testing.assert_allclose(higher["comparisons"][["difference", "difference_low"]], -mirrored)


@every_design
def test_order(options, seed):
    rows = random_rows(seed)
    shuffled = rows.sample(frac=1, random_state=seed).sort_values(
        "algorithm", ascending=False, kind="stable"
    )
    before = tables_of(rows, **options)["comparisons"]
    after = tables_of(shuffled.replace({"algorithm": {"A0": "Z"}}), **options)["comparisons"]
    names = ["problem", "algorithm", "versus"]
    after = after.astype(dict.fromkeys(names, str)).replace({"algorithm": {"Z": "A0"}})
    swapped = after.set_index(["problem", "versus", "algorithm"]).loc[
        list(before[names].itertuples(index=False))
    ]
    np.testing.assert_allclose(swapped[["p", "p_adjusted"]], before[["p", "p_adjusted"]], 1e-9)
    np.testing.assert_allclose(swapped[["a12", "a12_low"]], 1 - before[["a12", "a12_high"]])
    opposite = before["outcome"].replace({"better": "worse", "worse": "better"})
    assert list(swapped["outcome"]) == list(opposite)


@every_design
def test_scale(options, seed):
    rows = random_rows(seed, problems=4, decimals=2)
    factors = {"P0": 1e150, "P1": 1e-150, "P2": 1e300, "P3": 1e-300}
    plain = tables_of(rows, **options)
    scaled = tables_of(rows.assign(value=rows["value"] * rows["problem"].map(factors)), **options)
    assert_same_conclusions(plain, scaled)
    for table, columns in (("summary", ["std", "mean_high"]), ("comparisons", ["difference_low"])):
        factor = plain[table]["problem"].astype(str).map(factors)
        unscaled = scaled[table][columns].div(factor, axis=0)
        np.testing.assert_allclose(unscaled, plain[table][columns], 1e-9, 1e-12)


@pytest.mark.parametrize("options", [*DESIGNS, {"test": "z", "sigma": {"": 1.0}}], ids=str)
def test_ties_and_constants(options):
    problems = {
        "zeros": dict.fromkeys("ABC", [0] * 8),
        "rounding": {"A": [0.1 + 0.2] * 8, "B": [0.3] * 8, "C": [0.3, 0.1 + 0.2] * 4},
        "copies": dict.fromkeys("ABC", range(8)),
        "single": dict.fromkeys("ABC", (5,)),
        "diverged": dict.fromkeys("ABC", [np.inf] * 8),
    }
    tables = tables_of(problems_of(problems), **options)
    comparisons = tables["comparisons"]
    assert list(comparisons["p"]) == pytest.approx([1] * 15)
    assert set(comparisons["outcome"]) == {"inconclusive"}
    assert set(comparisons["a12"]) == {0.5}
    assert set(comparisons["difference"]) == {0}
    assert np.allclose(tables["omnibus"]["p"], 1)
    assert set(tables["ranks"]["mean_rank"]) == {2}
    assert set(tables["ranking_tests"]["p"]) == {1}
    assert set(tables["summary"]["median_place"]) == {1}


@pytest.mark.parametrize("options", [{}, PAIRED, {"test": "tukey"}, {"test": "dunn"}], ids=str)
def test_neighbours(options):
    rows = random_rows(0, problems=1, runs=25, decimals=9)
    tied = random_rows(1, problems=1, runs=25, decimals=0).assign(problem="tied")
    alone = tables_of(rows, **options)["comparisons"]
    among = tables_of(pd.concat([rows, tied]), **options)["comparisons"].head(len(alone))
    pd.testing.assert_frame_equal(alone[["p", "method"]], among[["p", "method"]], rtol=1e-12)


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("sizes", [EQUAL, (8, 30, 51)])
def test_false_alarms(noise, sizes):
    comparisons = simulate(noise, sizes, problems=1, studies=600, seed=1)["comparisons"]
    assert not too_often(alarm_rate(comparisons), 600)


def test_false_alarms_with_lopsided_samples():
    """The normal approximation rejects over three times as often as it should here."""
    tables = simulate("96% zeros", (5, 300), problems=3000, studies=1, seed=1)
    assert set(tables["comparisons"]["method"]) == {"mixture"}
    assert (tables["comparisons"]["p"] <= 0.005).mean() < 0.009


@pytest.mark.parametrize("noise", ["normal", "skewed"])
@pytest.mark.parametrize("runs", [6, 30])
def test_coverage_of_the_median(noise, runs):
    summary = simulate(noise, (runs,), problems=5000, studies=1, seed=1)["summary"]
    stated = summary["median_coverage"][0]
    assert stated >= 0.95
    assert coverage(summary, "median", NOISES[noise][2]) == pytest.approx(stated, abs=0.009)


@settings(max_examples=8)
@given(
    st.integers(0, 10**6),
    st.sampled_from([None, "A1"]),
    st.sampled_from(["bonferroni", "sidak", "none"]),
)
def test_critical_difference_agrees_with_the_outcomes(seed, control, correction):
    rows = random_rows(seed, algorithms=5, problems=9, runs=1)
    on_ranks = "mean-ranks" if control else "nemenyi"
    tables = tables_of(rows, control=control, correction=correction, ranking_test=on_ranks)
    rank = tables["ranks"].set_index("algorithm")["mean_rank"]
    for test in tables["ranking_tests"].iloc[1:].itertuples():
        lead = rank[test.versus] - rank[test.algorithm]
        expected = "better" if lead > 0 else "worse"
        assert test.outcome == (
            expected if abs(lead) > test.critical_difference else "inconclusive"
        )
        assert control in (None, test.versus)
