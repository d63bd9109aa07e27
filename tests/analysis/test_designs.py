"""How the settings and the shape of a study choose the methods, and what is refused."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ecreport.model.errors import InputError
from tests.analysis.studies import (
    analysis_of,
    only_comparison,
    problems_of,
    random_rows,
    runs_of,
    tables_of,
)

ROWS = random_rows(0, algorithms=3, problems=2, runs=8, decimals=6)
PAIRED = {"paired_by": ("run",)}
FOLDS = {"resampling": ("repetition", "fold")}
CROSS_VALIDATED = ROWS.assign(repetition=ROWS.index % 8 // 4, fold=ROWS.index % 4)
RIVAL = {
    "published": [
        {"problem": "P0", "algorithm": "Rival", "mean": 9.0, "std": 2.0, "n": 25},
        {"problem": "P1", "algorithm": "Rival", "mean": 0.1, "std": 0.5, "n": 25},
    ]
}


@pytest.mark.parametrize(
    ("study", "options", "message"),
    [
        ({}, {"control": "a1"}, "no algorithm 'a1'. Did you mean 'A1'"),
        ({}, {"test": "dunn", **PAIRED}, "independent runs.*--test nemenyi"),
        ({}, {"test": "ranked-t", **PAIRED}, "independent runs.*--test wilcoxon"),
        ({}, {"test": "tukey", **PAIRED}, "independent runs.*--test t,"),
        ({}, {"test": "nemenyi"}, "--paired-by COLUMN, or use --test dunn"),
        ({}, {"test": "z"}, "Add --sigma X, or use --test t"),
        ({}, {"sigma": {"": 1.0}}, "Add --test z"),
        ({}, {"test": "corrected-t"}, "Add --folds K"),
        ({}, {"folds": 4, "test_fraction": 0.3}, "Keep --folds"),
        ({}, {"folds": 4, "scott_knott": True}, "needs independent runs"),
        ({}, {"alternative": "control-better"}, "Add --control NAME"),
        ({}, {"alternative": "control-worse", "control": "A0", "test": "tukey"}, "no one-sided"),
        (FOLDS, {}, r"\(repetition, fold\).*--folds K"),
        (FOLDS, {"folds": 8}, "'fold' has only 4 different values.*--test-fraction 0.125"),
        (FOLDS, {"paired_by": ("repetition", "fold")}, "--folds K"),
        ({}, {"paired_by": ("fold",)}, "several runs with fold=0 on 'P0'"),
        (RIVAL, {}, "known of Rival.*Add --test t"),
        (RIVAL, {"test": "tukey"}, "Add --test t"),
        (RIVAL, {"test": "t", **PAIRED}, "no runs to pair"),
        (RIVAL, {"test": "t", "rank_by": "median"}, "--rank-by mean"),
        (RIVAL, {"test": "t", "at": (5.0,)}, "--exclude algorithm=Rival"),
    ],
)
def test_refusals(study, options, message):
    with pytest.raises(InputError, match=message):
        analysis_of(CROSS_VALIDATED, study=study, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"test": "wilcoxon"}, "--test compares runs.*--ranking-test"),
        ({"test": "nemenyi"}, "--test compares runs.*--ranking-test"),
        ({"alternative": "control-better", "control": "A0"}, "--alternative compares runs"),
        ({"scott_knott": True}, "--scott-knott compares runs"),
    ],
)
def test_a_table_of_single_values_refuses_the_options_for_runs(options, message):
    with pytest.raises(InputError, match=message):
        analysis_of(random_rows(0, runs=1), **options)


@pytest.mark.parametrize("options", [{"target": {"": 1.0}}, {"scott_knott": True}], ids=str)
def test_published_means_alone_refuse_what_needs_runs(options):
    with pytest.raises(InputError, match="needs runs, and only published means"):
        analysis_of(ROWS[:0], study=RIVAL, test="t", **options)


def test_too_many_comparisons_are_refused():
    names = np.arange(200).astype(str)
    index = pd.MultiIndex.from_product([np.arange(252).astype(str), names, ["1", "2"]])
    rows = index.to_frame(index=False, name=["problem", "algorithm", "run"]).assign(value=0.0)
    with pytest.raises(InputError, match=r"5,014,800.*5,000,000.*--control"):
        analysis_of(rows)


@pytest.mark.parametrize(
    ("algorithms", "control", "expected"),
    [(2, None, ("A0", "sign")), (3, None, (None, "sign")), (3, "A2", ("A2", "sign"))],
)
def test_default_control_and_post_hoc(algorithms, control, expected):
    analysis = analysis_of(random_rows(0, algorithms), control=control)
    assert (analysis.design.control, analysis.design.ranking_test) == expected
    versus = {expected[0]} if expected[0] else {"A0", "A1"}
    assert set(analysis.tables["comparisons"]["versus"]) == versus


def test_one_algorithm_is_only_described():
    analysis = analysis_of(random_rows(0, algorithms=1))
    assert len(analysis.tables["summary"]) == 3
    assert analysis.measures[0].test == ""
    for name in ("comparisons", "wins", "omnibus", "ranks", "ranking_tests", "head_to_head"):
        assert analysis.tables[name].empty


def test_empty_tables_keep_their_columns_and_types():
    full, empty = tables_of(random_rows(0)), tables_of(random_rows(0, algorithms=1))
    for name, table in full.items():
        types = table.dtypes.map(str).drop(["p_studentised", "unconfirmed"], errors="ignore")
        assert types.to_dict() == empty[name].dtypes.map(str).to_dict(), name


def test_a_target_is_tested_as_a_success_rate_whatever_the_test():
    for options, name in (({"test": "t"}, "fisher"), (PAIRED, "mcnemar")):
        analysis = analysis_of(ROWS, target={"": 2.0}, rank_by="median", **options)
        assert (analysis.measures[1].test, analysis.measures[1].rank_by) == (name, "mean")
        assert set(analysis.tables["runs"]["metric"]) == {"score"}
        rates = analysis.tables["summary"].query("metric == 'score success'")["mean"]
        reached = (ROWS["value"] >= 2).groupby([ROWS["problem"], ROWS["algorithm"]]).mean()
        assert list(rates) == pytest.approx(list(reached))


def test_folds_choose_the_corrected_t_paired_by_repetition_and_fold():
    shuffled = CROSS_VALIDATED.sample(frac=1, random_state=0).assign(run=range(len(ROWS)))
    analysis = analysis_of(shuffled.sort_values(["problem", "algorithm"]), study=FOLDS, folds=4)
    assert analysis.design.paired_by == ("repetition", "fold")
    row = analysis.tables["comparisons"].iloc[0]
    differences = ROWS["value"][8:16].to_numpy() - ROWS["value"][:8].to_numpy()
    t = differences.mean() / np.sqrt(differences.var(ddof=1) * (1 / 8 + 1 / 3))
    assert (row["test"], row["statistic"]) == ("corrected-t", pytest.approx(t))


@pytest.mark.parametrize(
    ("options", "test"),
    [
        ({"test": "wilcoxon"}, "mann-whitney"),
        ({"test": "wilcoxon", "folds": 4}, "signed-rank"),
        ({"test": "dunn", "folds": 4}, "dunn"),
    ],
)
def test_another_test_may_be_named_for_folds(options, test):
    assert analysis_of(CROSS_VALIDATED, study=FOLDS, **options).measures[0].test == test


def test_a_run_without_a_partner_is_refused():
    with pytest.raises(InputError, match="'A0' with run=3 on 'P0' has no partner: 'A1' has no"):
        analysis_of(ROWS.drop(index=10), **PAIRED)


def test_a_dropped_run_takes_its_partner_along():
    x, y = [1, 5, np.nan, 4, 8, 9], [2, 3, 100, 1, np.nan, 3.5]
    row = only_comparison({"Y": y, "X": x}, test="t", failed="drop", **PAIRED)
    assert (row["n"], row["n_versus"]) == (4, 4)
    assert row["p"] == pytest.approx(stats.ttest_rel(x, y, nan_policy="omit").pvalue)


def test_nemenyis_pairs_rest_on_the_subjects_that_it_ranks():
    samples = {"A": [1, 5, 2, 9], "B": [2, 6, 4, 0], "C": [3, 1, 7, np.nan], "D": [np.nan] * 4}
    options = {"test": "nemenyi", "failed": "drop", **PAIRED}
    complete = tables_of({name: samples[name][:3] for name in "ABC"}, **options)["comparisons"]
    numbers = ["p", "a12", "difference", "cohens_d", "n"]
    np.testing.assert_allclose(
        tables_of(samples, **options)["comparisons"][numbers], complete[numbers]
    )


def test_partners_that_never_both_finished_leave_the_test_undefined():
    row = only_comparison({"A": [1, np.nan], "B": [np.nan, 2]}, failed="drop", **PAIRED)
    assert (row["method"], row["outcome"], row["n"]) == ("undefined", "inconclusive", 0)


def test_split_plot_pairs_only_treatments_with_the_same_subjects():
    rng = np.random.default_rng(0)
    rows = runs_of({size + rate: rng.random(6) for size in "ab" for rate in "xy"})
    rows["size"], rows["rate"] = rows["algorithm"].str[0], rows["algorithm"].str[1]
    rows["subject"] = rows["size"] + rows["run"]
    tables = tables_of(rows, study={"factors": ("size", "rate")}, paired_by=("subject",), test="t")
    assert list(tables["comparisons"]["test"]) == ["paired-t", *["welch"] * 4, "paired-t"]
    assert tables["omnibus"].empty


@pytest.mark.parametrize("test", ["t", "student"])
def test_published_means(test):
    analysis = analysis_of(ROWS, study=RIVAL, test=test, control="Rival")
    own, row = ROWS["value"][:8], analysis.tables["comparisons"].iloc[0]
    expected = stats.ttest_ind_from_stats(own.mean(), own.std(), 8, 9, 2, 25, test == "student")
    assert [row["statistic"], row["p"]] == pytest.approx(list(expected), rel=1e-9, abs=0)
    assert (row["n_versus"], row["outcome"], row["magnitude"]) == (25, "worse", "")
    rival = analysis.tables["summary"].query("published").iloc[0]
    assert (rival["n"], rival["mean"], rival["mean_place"]) == (25, 9, 1)
    assert rival[["median", "best", "q1"]].isna().all()
    assert analysis.tables["ranks"]["mean_rank"].iloc[-1] == (1 + 4) / 2
    assert analysis.tables["omnibus"]["p"].notna().all()


def test_a_missing_sample_takes_its_problem_out_of_the_ranks_alone():
    rows = problems_of(
        {
            "P": {"A": [1], "B": [2], "C": [3]},
            "Q": {"A": [2], "B": [2], "C": [3]},
            "R": {"A": [9], "B": [1]},
        }
    )
    tables = tables_of(rows)
    assert tables["ranks"][["mean_rank", "problems"]].values.tolist() == [
        [2.75, 2],
        [2.25, 2],
        [1, 2],
    ]
    columns = ["won", "tied", "lost", "r_plus", "r_minus"]
    assert tables["head_to_head"][columns].values.tolist()[:2] == [[1, 1, 1, 1, 2], [2, 0, 0, 3, 0]]


def test_rank_by():
    rows = problems_of({name: {"steady": [2, 2, 2], "lucky": [1, 1, 99]} for name in "PQ"})
    for options, ranks in (({}, [1, 2]), ({"rank_by": "mean"}, [2, 1]), ({"test": "t"}, [2, 1])):
        assert list(tables_of(rows, **options)["ranks"]["mean_rank"]) == ranks


def test_overall_takes_a_problem_in_each_group_as_a_block():
    first = problems_of({name: {"A": [1, 1], "B": [2, 2]} for name in "PQ"}).assign(group="10")
    second = problems_of({"P": {"A": [50, 50], "B": [2, 2]}}).assign(group="30")
    tables = tables_of(pd.concat([first, second]))
    assert set(tables["ranks"]["group"]) == {"10"}
    assert tables["overall"].to_dict("list") == {
        "metric": ["score"] * 2,
        "algorithm": ["A", "B"],
        "mean_rank": pytest.approx([5 / 3, 4 / 3]),
        "problems": [3, 3],
        "functions": [3, 3],
    }


def test_no_method_imports_the_heavy_libraries():
    code = (
        "import sys; from tests.analysis.studies import *;"
        "tables_of(random_rows(0), test='tukey', scott_knott=True); tables_of(random_rows(0));"
        "assert not {'scipy.stats', 'statsmodels', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
