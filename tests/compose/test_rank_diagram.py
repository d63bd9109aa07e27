from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ecreport
from ecreport.compose import compose
from ecreport.compose.rank.diagram import joining_bars
from ecreport.model.text import plain
from tests.compose.support import random_runs

PAIRS = list(combinations(range(7), 2))


@given(st.sets(st.sampled_from(PAIRS)))
def test_the_bars_are_exactly_the_longest_stretches_without_a_significant_pair(significant):
    clean = [
        (first, last)
        for first, last in PAIRS
        if not any(first <= i and j <= last for i, j in significant)
    ]
    longest = [
        bar for bar in clean if not any(a <= bar[0] and bar[1] <= b for a, b in set(clean) - {bar})
    ]
    assert list(joining_bars(7, lambda i, j: (i, j) in significant)) == longest


def diagram_and_tests(seed, **options):
    analysis = ecreport.analyze(random_runs(seed, algorithms=7, problems=25, runs=3), **options)
    figure = compose(analysis.results, analysis.results.settings).figures[0]
    tests = analysis.ranking_tests.query("test == @options['ranking_test']")
    return figure, [series.label for series in figure.plot.series], tests


@pytest.mark.parametrize("ranking_test", ["nemenyi", "mean-ranks", "sign", "wilcoxon"])
@pytest.mark.parametrize("seed", range(3))
def test_a_pair_is_joined_or_listed_exactly_when_it_is_inconclusive(seed, ranking_test):
    figure, names, tests = diagram_and_tests(seed, ranking_test=ranking_test)
    assert tests["outcome"].nunique() > 1
    for row in tests.itertuples():
        i, j = sorted((names.index(row.algorithm), names.index(row.versus)))
        joined = any(first <= i and j <= last for first, last in figure.plot.bars)
        listed = f"{names[i]} with {names[j]}" in plain(figure.caption)
        assert joined + listed == (row.outcome == "inconclusive")


def test_with_a_control_only_comparisons_with_it_are_marked():
    figure, names, tests = diagram_and_tests(0, ranking_test="mean-ranks", control="A0")
    assert figure.plot.bars == ()
    marked = {names[index] for index in figure.plot.differs_from_control}
    assert marked == set(tests["algorithm"][tests["outcome"] != "inconclusive"]) != set()
