import re

import numpy as np
import pandas as pd
import pytest

from ecreport.compose.checks.checklist import WORDINGS
from ecreport.model.checks import Check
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


def marks_of(document):
    rows = table_of(document, "results-error").rows
    return [cell.mark[:1] for row in rows for cell in row.cells]


@pytest.mark.parametrize("seed", range(4))
def test_the_counts_in_the_finding_are_those_of_the_marks_and_the_summary(seed):
    document = document_of(random_runs(seed), control="A1")
    marks = marks_of(document)
    pattern = (
        r"A1 is significantly better in (\d+) of the 18 comparisons and worse in (\d+), with (\d+)"
    )
    counts = [int(count) for count in re.search(pattern, said(document)).groups()]
    assert counts == [marks.count(sign) for sign in "−+≈"]
    rivals = [
        row for name, row in cells_of(table_of(document, "summary")).items() if "A1" not in name
    ]
    columns = ("Losses", "Wins", "Inconclusive")
    assert counts == [sum(int(row[column].text) for row in rivals) for column in columns]


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_counts_without_a_control_are_those_of_the_wins_table(seed):
    document = document_of(random_runs(seed))
    wins = {
        name: np.sum(
            [list(map(int, cell.text.split("/"))) for cell in row.values() if cell.text], 0
        )
        for name, row in cells_of(table_of(document, "wins-error")).items()
    }
    finding = said(document)
    assert f"in {sum(won for won, _, _ in wins.values())} of the 36 comparisons" in finding
    best, won = re.search(r"(A\d) has the best record, with (\d+) win", finding).groups()
    assert int(won) == wins[best][0]
    assert wins[best][0] - wins[best][1] == max(w - lost for w, lost, _ in wins.values())
    leader, rank = re.search(r"(A\d)[^,]* the best mean rank, ([\d.]+\d)", finding).groups()
    assert cells_of(table_of(document, "results-error"))["Mean rank"][leader].text == rank


@pytest.mark.parametrize("control", [None, "A2"])
def test_negating_the_values_and_the_direction_changes_no_sentence_mark_or_bold_cell(control):
    data = random_runs(5)
    lower = document_of(data, control=control)
    higher = document_of(data.assign(error=-data["error"]), control=control, better="higher")

    def roles(document):
        rows = table_of(document, "results-error").rows
        return [(cell.mark, cell.bold, cell.shade) for row in rows for cell in row.cells]

    assert (said(lower), roles(lower)) == (said(higher), roles(higher))


def test_nothing_significant_is_inconclusive_and_never_equal():
    same = {"A": around(1), "B": around(1 + 1e-5), "C": around(1 - 1e-5)}
    assert "All 6 comparisons are inconclusive" in said(
        document_of(runs_of({"P": same, "Q": same}))
    )
    two = said(document_of(runs_of({"P": {"A": same["A"], "B": same["B"]}})))
    assert "is inconclusive" in two
    assert "does not show that the two are equal" in two
    assert "equivalent" not in two


def test_only_a_margin_allows_the_word_equivalent():
    data = runs_of({"P": {"A": around(1), "B": around(1 + 1e-5)}})
    assert "equivalent within ±0.5" in said(document_of(data, margin=0.5))


def test_a_rank_test_claims_a_tendency_and_a_t_test_a_mean():
    data = runs_of({"P": {"A": around(2), "B": around(1)}})
    assert "Runs of B tend to be significantly better than runs of A" in said(document_of(data))
    assert "B has a significantly better mean than A" in said(document_of(data, test="t"))


def test_a_clean_sweep_and_a_single_win():
    sweep = {"A": around(1), "B": around(2)}
    tie = {"A": around(1), "B": around(1 + 1e-5)}
    assert "better than B on both problems (" in said(
        document_of(runs_of({"P": sweep, "Q": sweep}))
    )
    once = said(document_of(runs_of({"P": sweep, "Q": tie, "R": tie})))
    assert "on 1 of the 3 problems and worse on none, with 2 inconclusive" in once
    assert "A wins on P." in once


@pytest.mark.parametrize("problems", ["P", "PQ"])
def test_a_change_of_leader_is_said(problems):
    rows = [
        (problem, algorithm, run, budget, value + run / 1000)
        for problem in problems
        for algorithm, curve in {"Sprinter": (5, 4, 3), "Stayer": (9, 6, 1)}.items()
        for run in range(5)
        for budget, value in zip((10, 20, 30), curve, strict=True)
    ]
    data = pd.DataFrame(rows, columns=["problem", "algorithm", "run", "evaluations", "error"])
    assert "changes once" in said(document_of(data))
    assert "Sprinter leads from evaluations = 10 and Stayer from 30" in said(document_of(data))


def test_caveats_reach_the_first_page_with_their_cases():
    samples = {"P": {"A": [np.nan, *around(1)], "B": around(2), "C": around(3)}}
    document = document_of(runs_of(samples), failed="drop", exclude="algorithm=C")
    assert "were left out: A on P (1 run)" in said(document, "caveat")
    assert "leave out algorithm = C" in said(document, "caveat")


def test_means_beside_ranks_by_medians_are_flagged():
    title = "Ranks and tables use the same statistic"
    assert "--rank-by mean" in flagged(document_of(random_runs(0), style="platemo"))[title]
    assert title not in flagged(document_of(random_runs(0), style="platemo", rank_by="mean"))


def test_every_check_has_its_words():
    assert set(WORDINGS) == set(Check)


@pytest.mark.parametrize(
    ("options", "words", "source"),
    [
        ({}, "Mann–Whitney U test", "mann1947"),
        ({"test": "t", "correction": "sidak"}, "Welch t test", "sidak1967"),
        ({"test": "student", "correction": "bh"}, "false discovery rate", "benjamini1995"),
        ({"test": "ranked-t", "correction": "hochberg"}, "t test on ranks", "hochberg1988"),
        ({"test": "z", "sigma": 2}, "known σ of 2", "holm1979"),
        ({"test": "tukey"}, "Tukey–Kramer", "kramer1956"),
        ({"test": "scheffe"}, "Scheffé", "scheffe1953"),
        ({"test": "dunn", "correction": "bonferroni"}, "Dunn test", "dunn1961"),
        ({"paired_by": "run"}, "paired by run", "wilcoxon1945"),
        ({"paired_by": "run", "test": "t"}, "repeated-measures", "greenhouse1959"),
        ({"paired_by": "run", "test": "nemenyi"}, "Nemenyi", "nemenyi1963"),
        ({"folds": 5}, "corrected resampled", "nadeau2003"),
        ({"target": 1}, "Fisher exact test", "wilson1927"),
        ({"target": 1, "paired_by": "run"}, "McNemar", "mcnemar1947"),
        ({"margin": 1}, "two one-sided tests", "schuirmann1987"),
        ({"scott_knott": True}, "Scott–Knott", "scott1974"),
        ({"control": "A0", "alternative": "control-better"}, "one-sided", "demsar2006"),
        ({"floor": 1e-8}, "below 1E−08 were set to 0", "friedman1937"),
    ],
)
def test_the_methods_name_and_cite_what_was_used(options, words, source):
    document = document_of(random_runs(2, problems=3), **options)
    text = methods_of(document)
    assert words in text
    assert source in [reference.key for reference in document.references]
    cited = {int(n) for group in re.findall(r"\[([\d, ]+)\]", text) for n in group.split(",")}
    assert cited == set(range(1, len(document.references) + 1))


@pytest.mark.parametrize(
    "samples",
    [
        {"P": {"A": [0.0] * 30, "B": [0.0] * 30}, "Q": {"A": [0.0] * 30, "B": [0.0] * 30}},
        {"P": {"A": [1.0], "B": [2.0]}},
        {"P": {"A": [1.0], "B": [2.0], "C": [2.0]}, "Q": {"A": [1.0], "B": [2.0], "C": [0.0]}},
        {"P": {"A": around(1)}},
        {"P": {"A": around(1)}, "Q": {"B": around(1)}},
        {"P": {"A": [np.inf] * 5, "B": [np.inf, 1, 2, 3, 4], "C": [-np.inf] * 5}},
        {"P": {"A": [1.0] * 5, "B": [2.0] * 5}},
    ],
)
@pytest.mark.parametrize("test", ["wilcoxon", "t"])
def test_degenerate_studies_print_no_nan(samples, test):
    has_runs = len(samples["P"]["A"]) > 1
    document = document_of(runs_of(samples), test=test if has_runs else None)
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    notes = [plain(table.note) for table in document.tables]
    text = " ".join([said(document), methods_of(document), *notes, *(str(c[:6]) for c in cells)])
    assert said(document)
    assert not re.search(r"\b(nan|inf|None)\b", text)
