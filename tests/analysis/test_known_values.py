"""The tutorials' examples, as R 4.2 computes them, and the rankings of published tables."""

import numpy as np
import pandas as pd
import pytest

from ecreport.stats.corrections import adjust
from ecreport.stats.describe import Moments, mean_interval
from tests.analysis.studies import only_comparison, tables_of
from tests.analysis.tutorial_samples import FOUR_GROUPS, RANKED, TWO_GROUPS

PAIRED = {"paired_by": ("run",)}


def printed(*numbers):
    """Matches what rounds to these numbers, as they are written."""
    digits = [len(number.partition(".")[2]) for number in numbers]
    return [
        pytest.approx(float(n), abs=0.51 * 10**-d) for n, d in zip(numbers, digits, strict=True)
    ]


def assert_prints(row, **numbers):
    assert [row[name] for name in numbers] == printed(*numbers.values())


def test_interval_of_a_stated_mean():
    _, low, high = mean_interval(Moments(*np.array([50.0, 272, 87])), 0.01)
    assert [low, high] == printed("239.02679", "304.97321")


def test_holm():
    adjusted = adjust(np.array([0.001, 0.002, 0.04, 0.041]), "holm")
    assert adjusted == pytest.approx([0.004, 0.006, 0.08, 0.08])


def test_ranked_example():
    ranked_t = only_comparison(RANKED, control="B", test="ranked-t")
    assert_prints(ranked_t, statistic="2.23401", p=".038407")
    row = only_comparison(RANKED, control="B")
    assert_prints(row, p=".0450757", a12=".765000", a12_low=".505741", a12_high=".905828")
    assert (row["method"], row["outcome"], row["magnitude"]) == ("exact", "better", "large")


def test_two_groups_described():
    tables = tables_of(TWO_GROUPS)
    first = tables["summary"].iloc[0]
    assert_prints(first, mean_low=".430174", mean_high=".627326", median=".546252")
    assert_prints(first, median_low=".404252", median_high=".688431", median_coverage=".957226")
    assert_prints(tables["normality"].query("test == 'shapiro-wilk'").iloc[0], p=".76282")


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ({}, {"statistic": "633.0", "p": ".0063444", "difference": ".288210"}),
        ({}, {"difference_low": ".081813", "difference_high": ".477386"}),
        ({"alternative": "control-worse"}, {"p": ".0031722"}),
        ({"test": "t"}, {"statistic": "3.00165", "p": ".0041889", "cohens_d": ".775023"}),
        ({"test": "t"}, {"difference_low": ".087779", "difference_high": ".442954"}),
        ({"test": "student"}, {"p": ".0039557", "glass_delta": "1.005208"}),
        (PAIRED, {"statistic": "357.0", "p": ".0093011"}),
        ({"test": "t", **PAIRED}, {"statistic": "2.77553", "p": ".0095482"}),
    ],
)
def test_two_groups_compared(options, numbers):
    row = only_comparison(TWO_GROUPS, **options)
    assert (row["algorithm"], row["versus"], row["outcome"]) == ("A2", "A1", "better")
    assert_prints(row, **numbers)


@pytest.mark.parametrize(
    ("options", "name", "statistic", "p"),
    [
        ({}, "kruskal-wallis", "10.5965", ".01412"),
        (PAIRED, "friedman", "14.4000", ".0024083"),
        ({"test": "student"}, "anova", "4.2752", ".006677"),
        ({"test": "t"}, "welch-anova", "3.80674", ".014141"),
    ],
)
def test_four_groups(options, name, statistic, p):
    row = tables_of(FOUR_GROUPS, **options)["omnibus"].iloc[0]
    assert row["test"] == name
    assert_prints(row, statistic=statistic, p=p)


def test_four_groups_by_tukey():
    p = tables_of(FOUR_GROUPS, test="tukey")["comparisons"].set_index(["algorithm", "versus"])["p"]
    assert [p["A2", "A1"], p["A3", "A2"]] == printed(".021339", "1.000000")


def test_success_rates():
    tables = tables_of({"A": [1] * 30, "B": [1] * 26 + [0] * 4}, study={"binary": True})
    assert_prints(tables["summary"].iloc[1], mean_low=".703187", mean_high=".946903")
    assert_prints(tables["comparisons"].iloc[0], p=".112400")
    assert tables["comparisons"]["test"][0] == "fisher"


def test_nearly_solved_problem_has_no_winner():
    row = only_comparison({"A": [0] * 30, "B": [0] * 26 + [1, 2, 3, 4]})
    assert_prints(row, p=".112400")
    assert (row["method"], row["outcome"]) == ("exact", "inconclusive")
    assert np.isnan(row["difference_low"])


def published_table(path):
    table = pd.read_csv(path)
    rows = table.melt(table.columns[0], var_name="algorithm")
    return rows.rename(columns={table.columns[0]: "problem"}).assign(run=1)


@pytest.mark.parametrize(
    ("file", "mean_ranks", "friedman", "iman_davenport"),
    [
        ("garcia-2010/sample_dataset.csv", "1.771 2.479 2.479 3.271", "16.361", "6.691"),
        ("demsar-2006/auc.csv", "3.143 2.000 2.929 1.929", "10.952", "3.987"),
        ("garcia-herrera-2008/accuracy.csv", "2.100 3.250 2.200 4.333 3.117", "39.913", "14.309"),
    ],
)
def test_published_rankings(public_data, file, mean_ranks, friedman, iman_davenport):
    tables = tables_of(published_table(public_data / file))
    assert list(tables["ranks"]["mean_rank"]) == printed(*mean_ranks.split())
    assert list(tables["ranking_tests"]["statistic"][:2]) == printed(friedman, iman_davenport)
    assert tables["comparisons"].empty
    assert tables["omnibus"].empty
    assert set(tables["summary"]["n"]) == {1}


def test_demsars_post_hocs(public_data):
    rows = published_table(public_data / "demsar-2006/auc.csv")
    # The paper ranks two values apart that it prints alike.
    rows.loc[(rows["problem"] == "voting") & (rows["algorithm"] == "C4.5+cf"), "value"] += 1e-4

    def post_hoc(**options):
        test = "mean-ranks" if "control" in options else "nemenyi"
        return tables_of(rows, ranking_test=test, **options)["ranking_tests"].iloc[2:]

    assert_prints(post_hoc().iloc[0], critical_difference="1.25")
    assert_prints(post_hoc(alpha=0.1).iloc[0], critical_difference="1.12")
    bonferroni_dunn = post_hoc(control="C4.5", correction="bonferroni")
    assert bonferroni_dunn["critical_difference"].iloc[0] == pytest.approx(1.16, abs=0.01)
    holm = post_hoc(control="C4.5")
    assert list(holm["p"]) == pytest.approx([0.019, 0.607, 0.016], abs=0.002)
    assert list(holm["outcome"]) == ["better", "inconclusive", "better"]
    assert holm["critical_difference"].isna().all()


def test_garcia_and_herreras_post_hocs(public_data):
    rows = published_table(public_data / "garcia-herrera-2008/accuracy.csv")
    tests = (
        tables_of(rows, control="C4.5", ranking_test="mean-ranks")["ranking_tests"]
        .iloc[2:]
        .set_index("algorithm")
    )
    assert list(tests["p"][["Kernel", "k-NN(k=1)"]]) == pytest.approx([4.486991e-8, 0.004848763])
    # Demšar's q for five algorithms is 2.728. scmamp, with 145 degrees of freedom, has 1.1277.
    nemenyi = tables_of(rows, ranking_test="nemenyi")["ranking_tests"]["critical_difference"].iloc[
        -1
    ]
    assert nemenyi == pytest.approx(2.728 * np.sqrt(5 * 6 / (6 * 30)), abs=2e-4)


def test_swarm_study_is_ranked_on_its_medians(public_data):
    rows = pd.read_csv(public_data / "saes-swarm/swarmIntelligence.csv")
    rows.columns = ["algorithm", "problem", "metric", "run", "value"]
    tests = tables_of(rows[rows["metric"] == "HV"], control="NSGAII")["ranking_tests"]
    assert_prints(tests.iloc[0], statistic="25.816", p=".0002409")
