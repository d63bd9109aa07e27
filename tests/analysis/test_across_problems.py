"""Pairs of algorithms across problems: the sign test, dimensions and equivalence."""

import numpy as np
import pytest
from scipy import stats

from ecreport.model.functions import functions_of
from tests.analysis.studies import problems_of, tables_of


def single_values(table):
    """{problem: {algorithm: value}} as rows."""
    return problems_of({p: {name: [v] for name, v in row.items()} for p, row in table.items()})


def pair(tables, algorithm, versus, name="ranking_tests"):
    table = tables[name]
    return table[(table["algorithm"] == algorithm) & (table["versus"] == versus)].squeeze()


def test_weak_rivals_do_not_hide_a_pair_that_always_differs():
    random = np.random.default_rng(0)
    table = {
        f"F{p}": {
            "First": 1,
            "Second": 2,
            **dict(zip("CDEFGH", random.permutation(6) + 5, strict=True)),
        }
        for p in range(30)
    }
    found = pair(tables_of(single_values(table), "lower"), "Second", "First")
    assert (found["test"], found["outcome"]) == ("sign", "worse")
    assert found["p"] == pytest.approx(stats.binomtest(0, 30).pvalue)
    assert found["p_adjusted"] == pytest.approx(28 * found["p"])
    on_ranks = tables_of(single_values(table), "lower", ranking_test="nemenyi")
    assert pair(on_ranks, "Second", "First")["outcome"] == "inconclusive"


@pytest.mark.parametrize("problems_of_c", [0, 1, 5])
def test_a_pair_is_tested_on_all_that_both_ran(problems_of_c):
    differences = np.random.default_rng(1).normal(0.5, 1, 14)
    table = {
        f"F{p}": {"A": 0, "B": d} | ({"C": 9} if p < problems_of_c else {})
        for p, d in enumerate(differences)
    }
    by_signs = pair(tables_of(single_values(table)), "B", "A")
    assert by_signs["p"] == pytest.approx(stats.binomtest(int((differences > 0).sum()), 14).pvalue)
    tables = tables_of(single_values(table), ranking_test="wilcoxon")
    assert pair(tables, "B", "A")["p"] == pytest.approx(stats.wilcoxon(differences).pvalue)
    assert pair(tables, "B", "A")["p"] == pair(tables, "B", "A", "head_to_head")["p"]


@pytest.mark.parametrize(
    "name", ["F{} dimension={}", "F{} D={}", "f{}_D{}", "Sphere{}-{}D", "DTLZ{} M={}", "F{}_dim_{}"]
)
@pytest.mark.parametrize("test", ["sign", "wilcoxon", "mean-ranks", "nemenyi"])
def test_two_functions_show_nothing_in_any_number_of_dimensions(name, test):
    table = {name.format(f, d): {"A": 1, "B": d} for d in (10, 30, 50, 100) for f in (1, 2)}
    tables = tables_of(single_values(table), "lower", ranking_test=test)
    assert tables["ranking_tests"]["p"].min() > 0.15
    assert tables["ranks"][["problems", "functions"]].to_numpy().tolist() == [[8, 2]] * 2
    assert "ranking-out-of-reach" in set(tables["findings"]["check"])


def test_a_function_is_won_by_most_of_its_dimensions():
    differences = np.random.default_rng(2).normal(0.3, 1, (20, 4))
    table = {
        f"F{f} D={d}": {"A": 0, "B": differences[f, column]}
        for column, d in enumerate((10, 30, 50, 100))
        for f in range(20)
    }
    record = pair(tables_of(single_values(table)), "B", "A", "head_to_head")
    net = np.sign(differences).sum(axis=1)
    won, lost = int((net > 0).sum()), int((net < 0).sum())
    assert list(record[["won", "tied", "lost"]]) == [won, 20 - won - lost, lost]
    assert record["sign_p"] == pytest.approx(stats.binomtest(won, won + lost).pvalue)
    assert record["p"] == pytest.approx(stats.wilcoxon(differences.mean(axis=1)).pvalue)
    each = pair(tables_of(single_values(table), count_dimensions=True), "B", "A", "head_to_head")
    assert each["won"] == (differences > 0).sum()


@pytest.mark.parametrize(
    "names",
    [
        ["d0", "d1", "d2"],
        ["D10", "D30"],
        ["set_d1", "set_d2", "set_d3"],
        ["tai20_5", "tai20_10"],
        ["rd100", "rd400", "d198", "d493"],
        ["kroD100", "kroD200"],
        ["Size=100 Radius=0.1", "Size=500 Radius=0.1"],
    ],
)
def test_numbered_problems_are_no_dimensions(names):
    assert len(set(functions_of(names))) == len(names)


@pytest.mark.parametrize("test", ["sign", "wilcoxon", "nemenyi"])
def test_a_pair_within_the_margin_is_equivalent_across_problems(test):
    differences = np.append(np.random.default_rng(3).uniform(0.01, 0.4, 18), [1.5, -1.2])
    table = {f"F{p}": {"A": p, "B": p + d, "C": p + 3 + d} for p, d in enumerate(differences)}
    tables = tables_of(single_values(table), ranking_test=test, margin={"": 1.0})
    expected = stats.binomtest(19, 20, alternative="greater").pvalue
    if test == "wilcoxon":
        expected = max(
            stats.wilcoxon(differences - 1, alternative="less").pvalue,
            stats.wilcoxon(differences + 1, alternative="greater").pvalue,
        )
    assert pair(tables, "B", "A")["p_equivalence"] == pytest.approx(expected)
    assert list(tables["ranking_tests"].dropna(subset="versus")["equivalent"]) == [
        True,
        False,
        False,
    ]
