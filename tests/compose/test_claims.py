"""Places where a sentence, a caption or a heading could claim more than was found."""

import numpy as np
import pandas as pd
import pytest

from ecreport.model.document import Checklist
from ecreport.model.text import plain
from tests.compose.support import (
    around,
    cells_of,
    document_of,
    flagged,
    methods_of,
    random_runs,
    runs_of,
    said,
    table_of,
)

MIXED = runs_of(
    {
        "P1": {"C": around(2), "A": around(1), "B": around(3)},
        "P2": {"C": around(5), "A": around(5.00001), "B": around(4)},
    }
)


def headings(document, key):
    return [plain(column.head) for column in table_of(document, key).columns]


def traces(final):
    rows = [
        (problem, algorithm, run, budget, value + run / 1000)
        for problem in "PQ"
        for algorithm, last in final.items()
        for run in range(6)
        for budget, value in ((10, 9), (20, last))
    ]
    return pd.DataFrame(rows, columns=["problem", "algorithm", "run", "evaluations", "error"])


@pytest.mark.parametrize(
    ("alternative", "marks", "note"),
    [
        ("control-better", "algorithm", "−: the column’s algorithm is significantly worse than C"),
        ("control-better", "control", "+: C is significantly better than the column’s"),
        ("control-worse", "algorithm", "+: the column’s algorithm is significantly better than C"),
        ("control-worse", "control", "−: C is significantly worse than the column’s"),
    ],
)
def test_a_one_sided_test_says_nothing_of_the_other_side(alternative, marks, note):
    document = document_of(MIXED, control="C", alternative=alternative, marks=marks)
    table = table_of(document, "results-error")
    assert note in plain(table.note)
    assert {cell.mark for row in table.rows for cell in row.cells} == {note[0], "≈", ""}
    assert "in none" not in said(document)
    assert "more runs" not in flagged(document)["No large effect is inconclusive"]


def test_a_group_without_the_control_is_named_and_has_no_part_in_ranks_over_all_groups():
    data = pd.concat([MIXED.assign(dim=10), MIXED.query("algorithm != 'C'").assign(dim=30)])
    document = document_of(data, group_by="dim", control="C")
    assert "C, has no results for error (dim = 30)" in said(document, "caveat")
    assert "every dim" not in said(document)
    assert cells_of(table_of(document, "summary"))["error all"]["A"].text == "–"
    assert headings(document, "ranking-error-30") == ["Mean rank"]
    assert "Post-hoc" not in plain(table_of(document, "ranking-error-30").note)


def test_the_effect_is_that_of_the_winner_even_when_its_runs_tend_to_be_worse():
    # B has the better mean, 1 against 30, yet only 30% of A's runs are worse than B's.
    problem = {"A": [*around(0, 70), *around(100, 30)], "B": around(1, 100)}
    assert "Â₁₂ = 0.30," in said(document_of(runs_of({"P": problem, "Q": problem}), test="t"))


def test_counts_stand_in_one_order_in_every_table():
    document = document_of(MIXED, control="C")
    footer = cells_of(table_of(document, "results-error"))["+/−/≈"]
    corrections = cells_of(table_of(document, "corrections-error"))
    assert footer["A"].text == corrections["A"]["As reported"].text == "1/0/1"


def test_nothing_is_called_corrected_or_uncorrected_that_is_not():
    uncorrected = document_of(MIXED, control="C", correction="none")
    assert "corrections-error" not in [table.key for table in uncorrected.tables]
    assert plain(table_of(uncorrected, "p-values-error").caption).startswith("Unadjusted")
    assert "Adjusted p" not in headings(uncorrected, "ranking-error")
    assert "Uncorrected" not in headings(document_of(MIXED, test="tukey"), "corrections-error")
    by_problem = document_of(MIXED, family="problem")
    assert headings(by_problem, "corrections-error") == ["As reported", "Uncorrected"]


def test_two_algorithms_get_the_sign_test_and_not_friedmans_approximation_of_it():
    # Four wins of four: the sign test gives 2/16, and Friedman's χ² = 4 gives 0.046.
    finding = said(document_of(runs_of({p: {"A": around(2), "B": around(1)} for p in "PQRS"})))
    assert "cannot tell the two apart (p = 0.125)" in finding
    assert "Friedman" not in finding
    assert finding.count("all 4 problems") == 1


def test_equivalent_pairs_that_also_differ_are_told_apart():
    finding = said(document_of(MIXED, control="C", margin=5))
    assert "in all 4 comparisons, including 3 whose difference is significant" in finding


def test_the_summary_states_the_target_and_an_unreached_one_has_no_spread():
    document = document_of(traces({"A": 1, "B": 5}), target=2)
    assert "succeeds when its error is 2 or lower. For the success rate," in said(document)
    assert cells_of(table_of(document, "results-error-time"))["P"]["B"][:2] == ("∞", "")
    assert "by success rate" in plain(table_of(document, "results-error-success").note)


def test_the_summary_has_the_rank_diagram_of_the_largest_budget():
    document = document_of(traces({"A": 1, "B": 5}), at=[10, 20])
    assert document.sections[0].blocks[-1].key == "ranks-error-at-20"
    assert "ranks-error-at-10" in [figure.key for figure in document.figures]


def test_the_methods_count_a_failed_run_once_at_several_budgets():
    data = traces({"A": 1, "B": 5})
    data.loc[[0, 1], "error"] = np.nan
    assert "(1 in all)" in methods_of(document_of(data, at=[10, 20], failed="worst"))


def test_the_methods_give_each_metric_its_own_test_and_margin():
    data = MIXED.assign(solved=MIXED["error"] < 3, time=MIXED["error"] * 2)
    data = data[["problem", "algorithm", "run", "solved", "error", "time"]]
    options = {"better": "solved=higher", "margin": ["error=1", "time=2"]}
    text = methods_of(document_of(data, **options))
    assert "every pair of algorithms was compared by the two-sided Mann–Whitney" in text
    assert "Success rates were compared by the two-sided Fisher" in text
    assert "±1 for error and ±2 for time" in text


def test_the_methods_name_the_folds_and_what_ignores_them():
    text = methods_of(document_of(random_runs(0, problems=2), folds=5))
    assert "5-fold cross-validation" in text
    assert "allow for the resamples’ shared training data" in text


def test_many_tables_are_summed_up():
    data = pd.concat(MIXED.assign(dim=dim) for dim in range(2, 11))
    finding = said(document_of(data, group_by="dim", control="C"))
    assert "Over 9 tables, C is significantly better in 9 of the 36 comparisons" in finding
    assert "Mann–Whitney" in finding


def test_many_algorithms_run_down_the_summary_and_the_best_of_one_problem_is_named():
    data = runs_of({"P": {f"A{a}": around(a + 1) for a in range(12)}})
    document = document_of(data.assign(time=data["error"]))
    assert headings(document, "summary") == ["error", "time"]
    assert "A0 has the best record, with 11 wins and no losses" in said(document)


def test_an_empty_cell_is_explained_once():
    cells = [(1, 1), (1, 2), (2, 1)]
    data = pd.concat(
        runs_of({p: {"x": around(f + cr)} for p in "PQR"}).assign(F=f, CR=cr) for f, cr in cells
    ).drop(columns="algorithm")
    document = document_of(data, factor=["F", "CR"])
    assert said(document).count("F=2 CR=2 has no runs") == 1
    assert plain(document.design).startswith("3 configurations")


def test_flagged_checks_come_first_and_a_lone_table_is_not_named():
    document = document_of(MIXED)
    lines = next(block for block in document.all_blocks() if isinstance(block, Checklist)).lines
    assert lines[0].status == "flagged"
    # The least adjusted p of three sign tests is 3 · 2/2ⁿ, which is below 0.05 from n = 7.
    assert "significant across them: it takes at least 7 different problems." in said(
        document, "caveat"
    )


def test_the_heat_map_leaves_a_missing_sample_blank():
    document = document_of(MIXED.query("problem == 'P1' or algorithm != 'B'"), control="C")
    figure = next(figure for figure in document.figures if figure.key == "a12-error")
    assert figure.plot.texts[1][1] == ""
    assert "blank" in plain(figure.caption)
