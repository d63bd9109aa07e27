"""Families, outcomes and odd values, on studies small enough to work out on paper."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from ecreport.analysis import analyse
from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from tests.analysis.studies import (
    only_comparison,
    problems_of,
    random_rows,
    study_of,
    tables_of,
)

PAIRED = {"paired_by": ("run",)}
INF, FAILED = np.inf, np.nan
TWO_METRICS_IN_TWO_GROUPS = pd.concat(
    random_rows(seed, algorithms=3, problems=2).assign(group=f"G{seed // 2}", metric=f"M{seed % 2}")
    for seed in range(4)
)


@pytest.mark.parametrize(
    ("family", "keys", "size"),
    [
        ("table", ["group", "metric"], 6),
        ("problem", ["group", "metric", "problem"], 3),
        ("study", ["test"], 24),
    ],
)
def test_families(family, keys, size):
    table = tables_of(TWO_METRICS_IN_TWO_GROUPS, family=family)["comparisons"]
    holm = table.groupby(keys, observed=True)["p"].transform(
        lambda p: multipletests(p, method="holm")[1]
    )
    np.testing.assert_allclose(table["p_adjusted"], holm)
    assert set(table["family_size"]) == {size}


@pytest.mark.parametrize(
    ("options", "problems"),
    [({"family": "problem"}, 1), ({}, 2), ({"family": "study"}, 8), ({"correction": "none"}, 1)],
)
def test_tukey_is_multiplied_by_the_problems_of_its_family(options, problems):
    table = tables_of(TWO_METRICS_IN_TWO_GROUPS, test="tukey", **options)["comparisons"]
    np.testing.assert_allclose(table["p_adjusted"], np.minimum(table["p"] * problems, 1))


def test_tukey_shares_a_family_with_other_tests():
    options = {"test": "tukey", "target": {"": 2.0}, "family": "study", "correction": "bonferroni"}
    table = tables_of(random_rows(0, algorithms=3, problems=2), **options)["comparisons"]
    np.testing.assert_allclose(table["p_adjusted"], np.minimum(table["p"] * (2 + 6), 1))


@pytest.mark.parametrize(("family", "size"), [("table", 4), ("problem", 2)])
def test_budgets_share_a_family(family, size):
    study = study_of(random_rows(0, algorithms=2, problems=2), "lower")
    final = study.runs["value"].to_numpy()
    traces = pd.DataFrame(
        {
            "row": np.arange(len(final)).repeat(2),
            "budget": np.tile([1.0, 2.0], len(final)),
            "value": np.stack([final + 1, final], axis=1).ravel(),
        }
    )
    study = replace(study, runs=study.runs.assign(spent=2.0), traces=traces, budget_name="steps")
    table = analyse(study, Settings(at=(1, 2), family=family)).tables["comparisons"]
    assert list(table["budget"]) == [1, 1, 2, 2]
    assert set(table["family_size"]) == {size}


def test_wins_count_each_family_in_both_directions():
    rows = random_rows(3, problems=6)
    wins = tables_of(rows)["wins"].set_index(["family", "algorithm", "versus"]).sort_index()
    families = {"reported": {}, "problem": {"family": "problem"}, "none": {"correction": "none"}}
    for family, options in families.items():
        table = tables_of(rows, **options)["comparisons"]
        for (own, versus), outcomes in table.groupby(["algorithm", "versus"], observed=True)[
            "outcome"
        ]:
            counts = {
                name: (outcomes == name).sum() for name in ("better", "inconclusive", "worse")
            }
            assert list(wins.loc[family, own, versus][list(counts)]) == list(counts.values())
            assert list(wins.loc[family, versus, own][list(counts)]) == list(counts.values())[::-1]
    assert wins.loc["none", "better"].sum() > wins.loc["reported", "better"].sum() > 0


def test_unbeaten_and_places():
    samples = {"A": range(10), "B": range(100, 110), "C": range(101, 111), "D": range(101, 111)}
    summary = tables_of(samples)["summary"]
    assert list(summary["unbeaten"]) == [False, True, True, True]
    assert list(summary["median_place"]) == [3, 2, 1, 1]


def test_simultaneous_intervals_share_alpha_over_the_table():
    rows = random_rows(0, algorithms=3, problems=2, runs=20)
    together, apart = tables_of(rows, simultaneous=True), tables_of(rows, alpha=0.05 / 6)
    for name in ("summary", "comparisons"):
        limits = [c for c in apart[name] if c.endswith(("_low", "_high"))]
        pd.testing.assert_frame_equal(together[name][limits], apart[name][limits])


def test_the_winner_follows_the_test_and_not_the_mean():
    row = only_comparison({"A": range(20), "B": [*range(30, 49), -1e6]})
    assert row["outcome"] == "better"
    assert row["cohens_d"] < 0 < row["difference"]


def test_lower_is_better_turns_the_outcome_and_a12_but_not_the_difference():
    row = only_comparison({"A": range(10), "B": range(20, 30)}, "lower")
    assert list(row[["outcome", "a12", "difference", "statistic"]]) == ["worse", 0, 20, 100]


@pytest.mark.parametrize(
    ("better", "alternative", "outcome"),
    [
        ("lower", "control-better", "worse"),
        ("lower", "control-worse", "inconclusive"),
        ("higher", "control-worse", "better"),
        ("higher", "control-better", "inconclusive"),
    ],
)
def test_one_sided(better, alternative, outcome):
    samples = {"control": range(10), "other": range(20, 30)}
    assert only_comparison(samples, better, alternative=alternative)["outcome"] == outcome


@pytest.mark.parametrize("options", [{"test": "t"}, {"test": "ranked-t"}, {"test": "t", **PAIRED}])
def test_a_t_test_of_two_constants_leaves_the_family(options):
    rows = problems_of(
        {"P": {"A": [1] * 5, "B": [2] * 5}, "Q": {"A": range(5), "B": [9, 7, 8, 5, 9]}}
    )
    undefined, other = tables_of(rows, **options)["comparisons"].to_dict("records")
    assert (undefined["method"], undefined["outcome"]) == ("undefined", "inconclusive")
    assert np.isnan([undefined["p"], undefined["p_adjusted"]]).all()
    assert (other["family_size"], other["p_adjusted"]) == (1, other["p"])


def test_paired_differences_that_agree_but_for_rounding_are_constant():
    base = np.array([0.2, 1000.2, 7.7, 33.1, 0.9, 512.3])
    samples = {"A": base, "B": base + 0.1, "C": base + 0.3}
    tables = tables_of(samples, test="t", **PAIRED)
    assert set(tables["comparisons"]["method"]) == {"undefined"}
    assert tables["omnibus"]["p"].isna().all()


def test_p_is_never_zero():
    row = only_comparison({"A": range(3000), "B": range(3000, 6000)})
    assert 0 < row["p"] < 1e-300


def test_infinite_values_are_ranked_and_leave_no_mean():
    tables = tables_of({"A": [1, 2, 3, INF, INF], "B": [INF] * 5}, "lower")
    first, second = tables["summary"].to_dict("records")
    assert [first[name] for name in ("q1", "median", "q3", "iqr")] == [2, 3, INF, INF]
    assert np.isnan([first["mean"], first["std"], first["mean_low"]]).all()
    assert (second["median"], second["iqr"]) == (INF, 0)
    assert list(tables["comparisons"].iloc[0][["a12", "difference"]]) == [5 / 25, INF]


def test_failed_runs_need_a_meaning():
    with pytest.raises(InputError, match=r"'B' on 'all'.*--failed worst"):
        tables_of({"A": [1, 2], "B": [1, FAILED]})


def test_failed_runs_rank_behind_infinity():
    samples = {"A": [INF] * 5, "B": [1, 2, FAILED, FAILED, FAILED]}
    tables = tables_of(problems_of(dict.fromkeys("PQ", samples)), "lower", failed="worst")
    row = tables["summary"].iloc[1]
    assert list(row[["n", "failed", "best", "q1"]]) == [5, 3, 1, 2]
    assert row[["median", "q3", "worst", "mean", "median_place"]].isna().all()
    assert tables["comparisons"]["a12"][0] == 2 / 5
    assert list(tables["ranks"]["mean_rank"]) == [1, 2]


def test_a_failed_run_ranks_its_mean_last():
    samples = {"A": [0, 0, FAILED], "B": [5, 6, INF], "C": [7, 8, 9]}
    rows = problems_of(dict.fromkeys("PQ", samples))
    ranks = tables_of(rows, "lower", failed="worst", rank_by="mean")["ranks"]
    assert list(ranks["mean_rank"]) == [3, 2, 1]


def test_dropped_runs_are_counted():
    tables = tables_of({"A": [1, 2, FAILED], "B": [3, 4, 5], "C": [FAILED] * 3}, failed="drop")
    assert tables["summary"][["n", "failed"]].values.tolist() == [[2, 1], [3, 0], [0, 3]]
    assert list(tables["comparisons"]["algorithm"]) == ["B"]
    assert tables["runs"]["value"].isna().sum() == 4


def test_a_failed_run_is_no_success():
    samples = {"A": [1, 1, 1, FAILED], "B": [1, 1, 0, 0]}
    summary = tables_of(samples, study={"binary": True}, failed="worst")["summary"]
    assert list(summary["mean"]) == [0.75, 0.5]


def test_equivalence_needs_a_margin_and_enough_runs():
    noise = np.random.default_rng(0).normal(size=(2, 40))
    rows = problems_of(
        {"many": dict(zip("AB", noise, strict=True)), "few": {"A": [0, 1], "B": [1, 0]}}
    )
    assert "equivalent" not in tables_of(rows)["comparisons"]
    tables = tables_of(rows, margin={"": 1.5})
    table = tables["comparisons"]
    assert list(table["equivalent"]) == [True, False]
    assert table["p_equivalence_adjusted"][0] == pytest.approx(2 * table["p_equivalence"][0])
    assert tables["wins"][["inconclusive", "equivalent"]].values.tolist() == [[2, 1]] * 6


def test_scheffes_interval_ends_where_its_test_turns():
    rows = random_rows(0, problems=1)
    p = tables_of(rows, test="scheffe")["comparisons"]["p"][1]
    limit = tables_of(rows, test="scheffe", alpha=p)["comparisons"]["difference_low"][1]
    assert limit == pytest.approx(0, abs=1e-9)


def needed(rows, check, **options):
    findings = tables_of(rows, **options)["findings"]
    return list(findings.loc[findings["check"] == check, "value"])


@pytest.mark.parametrize(
    ("options", "runs"),
    [
        ({}, [7]),  # 2 / C(14, 7) is the first below 0.05 / 30
        ({"correction": "none"}, []),
        ({"correction": "hochberg"}, []),
        ({"alternative": "control-better"}, [6]),
        (PAIRED, [11]),  # 2 / 2¹¹
        ({"test": "t"}, []),
    ],
    ids=str,
)
def test_runs_needed(options, runs):
    rows = problems_of({str(problem): {"A": range(5), "B": range(5)} for problem in range(30)})
    assert needed(rows, "out-of-reach", **options) == runs


@pytest.mark.parametrize(
    "options", [{"test": "dunn"}, {"test": "ranked-t"}, {"test": "nemenyi", **PAIRED}]
)
def test_the_runs_needed_are_the_fewest_that_can_win(options):
    def separated(runs):
        samples = {name: 100 * k + np.arange(runs) for k, name in enumerate("ABC")}
        return problems_of(dict.fromkeys("PQRS", samples))

    (runs,) = needed(separated(2), "out-of-reach", **options)
    assert "better" in set(tables_of(separated(runs), **options)["comparisons"]["outcome"])
    assert needed(separated(runs - 1), "out-of-reach", **options) == [runs]


def test_problems_needed():
    assert needed(random_rows(0, 2, problems=5), "ranking-out-of-reach") == [6]
    q = stats.studentized_range.isf(0.05, 6, np.inf) / np.sqrt(2)
    rows = random_rows(0, 6, problems=2)
    assert needed(rows, "ranking-out-of-reach") == [np.ceil(np.log2(2 * 15 / 0.05))]
    on_ranks = needed(rows, "ranking-out-of-reach", ranking_test="nemenyi")
    assert on_ranks == [np.ceil(7 * q**2 / 25)]


def test_scott_knott_finds_the_tiers():
    noise = np.random.default_rng(0).normal(size=30)
    samples = {"A": noise + 5, "B": noise, "C": noise + 10, "D": noise + 5.05, "E": noise - 0.05}
    assert list(tables_of(samples, scott_knott=True)["clusters"]["cluster"]) == [2, 3, 1, 2, 3]


def test_scott_knott_keeps_a_significant_but_negligible_split_together():
    values = np.linspace(0, 1, 20_000)
    tables = tables_of({"A": values, "B": values + 0.03, "C": values + 0.5}, scott_knott=True)
    assert tables["comparisons"]["outcome"][0] == "better"
    assert list(tables["clusters"]["cluster"]) == [2, 2, 1]


def test_scott_knott_rarely_splits_noise():
    rng = np.random.default_rng(0)
    rows = problems_of(
        {str(p): dict(zip("ABCDEFGH", rng.random((8, 6)), strict=True)) for p in range(200)}
    )
    clusters = tables_of(rows, scott_knott=True, control="A")["clusters"]
    assert (clusters.groupby("problem", observed=True)["cluster"].max() > 1).mean() < 0.1


@pytest.mark.parametrize("options", [{"alpha": 0.1}, {"alternative": "control-worse"}], ids=str)
def test_a_p_value_of_exactly_alpha_is_significant(options):
    row = only_comparison({"A": [0] * 3, "B": [1] * 3}, study={"binary": True}, **options)
    assert row["p"] == row["p_adjusted"] == options.get("alpha", 1 / 20)
    assert row["outcome"] == "better"


def test_a_value_on_the_margin_ties_with_zero():
    def p(value):
        samples = {"A": [0, 0, 0, 0.1, 0.2], "B": [value, value, 0, 0.1, 0.2]}
        return only_comparison(samples, margin={"": 0.3})["p_equivalence"]

    assert p(0.1 + 0.2) == p(0.3)


@pytest.mark.parametrize("options", [{}, {"paired_by": ("run",)}], ids=str)
def test_failed_runs_do_not_differ_by_zero(options):
    def shift(a, b, failed="worst"):
        return only_comparison({"A": a, "B": b}, "lower", failed=failed, **options)["difference"]

    lost = [np.nan] * 6
    assert np.isnan(shift([1, *lost], [2, *lost]))
    assert np.isnan(shift(lost, [np.inf] * 6))
    assert shift([0] * 6 + lost[:1], [0] * 6 + lost[:1]) == 0
    assert shift([1, 2, np.nan], [np.inf] * 3, "drop") == np.inf
