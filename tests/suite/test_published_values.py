"""The values that rliable, baycomp, R and the competitions' rules give on public results."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ecreport
from tests.compose.support import document_of, said

ATARI = {"column": "algorithm=file", "better": "higher", "normalize": "RANDOM,HUMAN"}


def of_pair(table, algorithm, versus):
    return table[(table["algorithm"] == algorithm) & (table["versus"] == versus)].iloc[0]


def test_atari_scores_equal_rliable(public_data):
    analysis = ecreport.analyze(public_data / "atari-100k", control="SPR", **ATARI)
    scores = analysis.scores.set_index(["algorithm", "statistic"])["value"]
    assert_allclose(scores["IRIS"], [0.501155, 1.045907, 0.288800, 0.511664], atol=1e-6)
    assert scores["SPR", "iqm"] == pytest.approx(0.336649, abs=1e-6)
    assert set(analysis.summary["algorithm"]) == {"IRIS", "SPR", "SimPLe", "DrQ(eps)"}

    iris, spr = (
        json.loads((public_data / "atari-100k" / f"{name}.json").read_bytes())
        for name in ("IRIS", "SPR")
    )

    def counted(prepare):
        gaps = (np.subtract.outer(prepare(iris[game]), prepare(spr[game])) for game in iris)
        return np.mean([(1 + np.sign(gap).mean()) / 2 for gap in gaps])

    # Raw floats count 100 as a win over SPR's 76 runs of 99.99999999999997 on Private Eye.
    assert counted(np.array) == pytest.approx(0.610423, abs=1e-6)
    found = of_pair(analysis.head_to_head, "IRIS", "SPR")["improvement"]
    assert found == pytest.approx(counted(lambda runs: np.round(runs, 9)))


def test_the_first_page_on_atari_leads_with_the_scores(public_data):
    summary = said(document_of(public_data / "atari-100k", **ATARI))
    assert summary.startswith(
        "Over the 26 problems, IRIS has the best interquartile mean (IQM), 0.501"
    )
    assert "However, the best median is that of SPR." in summary


def test_the_classifiers_of_benavoli_equal_baycomp(public_data):
    options = {"better": "higher", "number_repeats": True, "folds": 10, "margin": 1}
    table = ecreport.analyze(public_data / "benavoli-uci", bayesian=True, **options).bayesian
    across = table[table["problem"].isna()]
    for pair, expected in {
        ("aode", "nbc"): (0.873, 0.127, 0.000),
        ("hnb", "aode"): (0.032, 0.966, 0.001),
        ("j48gr", "j48"): (0, 1, 0),
    }.items():
        if pair[0] not in set(across["algorithm"][across["versus"] == pair[1]]):
            pair, expected = pair[::-1], expected[::-1]
        found = of_pair(across, *pair)[["p_better", "p_equivalent", "p_worse"]]
        assert_allclose(found.astype(float), expected, atol=0.005)
    assert (table["test"] == "correlated-t").sum() == 540


def test_quade_and_aligned_ranks_on_the_example_of_garcia(public_data):
    def analysed(test):
        return ecreport.analyze(public_data / "garcia-2010", better="higher", ranking_test=test)

    quade = analysed("quade").ranking_tests.query("test == 'quade' and df1 > 0").iloc[0]
    assert_allclose([quade["statistic"], quade["p"]], [11.7671, 2.579838e-6], rtol=1e-5)
    # R gives these for the accuracies in thousandths. For the decimals, rounding error breaks
    # some ties, and it gives 29.333, 46.792, 46.979 and 70.896.
    aligned = sorted(analysed("aligned-ranks").ranks["mean_aligned_rank"])
    assert_allclose(aligned, [29.35417, 46.77083, 46.95833, 70.91667], atol=1e-5)


def test_the_cec_2017_score_of_nine_entrants(public_data):
    path = public_data / "cec2017-finals" / "finals.csv.gz"
    found = ecreport.analyze(path, group_by="D", cec_score=2017, control="jSO").cec_scores
    # The first half does not depend on the other entrants, and the organisers published it.
    published = {"jSO": 49.689, "LSHADE_SPACMA": 46.438, "DES": 45.935, "PPSO": 3.9254}
    halves = found.set_index("algorithm")["error_score"][list(published)]
    assert_allclose(halves, list(published.values()), rtol=1e-4)
    found = found.set_index("algorithm")["score"]
    expected = {"EBOwithCMAR": 100.00, "LSHADE_SPACMA": 93.34, "jSO": 93.29, "DES": 88.29}
    assert_allclose(found[list(expected)], list(expected.values()), atol=0.005)

    runs = pd.read_csv(path)
    runs["error"] = runs["error"].where(runs["error"] > 1e-8, 0)
    means = runs.pivot_table("error", ["D", "function"], "algorithm")
    weights = means.index.get_level_values("D").map({10: 0.1, 30: 0.2, 50: 0.3, 100: 0.4})
    sums = [table.mul(weights, axis=0).sum() for table in (means, means.round(10).rank(axis=1))]
    by_rules = sum((1 - (each - each.min()) / each) * 50 for each in sums)
    assert_allclose(found[by_rules.index], by_rules, atol=0.005)
