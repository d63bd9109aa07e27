"""What the HTML report is given to compare with any algorithm."""

import pytest

from ecreport.compose.compare import screen
from tests.report.documents import composed, numbered, runs

NAMES = numbered("A", 4)
FRAME = runs(NAMES, numbered("F", 3))


@pytest.mark.parametrize(
    "options", [{}, {"paired_by": "run"}, {"style": "cec", "marks": "control"}, {"margin": 5.0}]
)
def test_uncorrected_pairs_read_as_they_do_with_either_algorithm_as_the_control(options):
    options = options | {"correction": "none", "no_figures": True}
    frame = FRAME.query("not (problem == 'F2' and algorithm == 'A2')")
    links = composed(frame, **options)[0].table_links["results-error"]
    for control in (0, 3):
        own = options | {"control": NAMES[control], "marks": "algorithm"}
        [table] = [t for t in composed(frame, **own)[0].tables if t.key == "results-error"]
        rivals = [index for index in range(4) if index != control]
        for column, rival in enumerate(rivals):
            assert links.pairs.counts[rival][control] == table.footer[0].cells[column].text
            for problem in links.problems:
                cell = table.rows[problem.marked_row].cells[column]
                assert problem.marks[rival][control] == cell.mark
                numbers = problem.numbers[rival][control]
                assert cell.detail.endswith(f"{numbers.test}; {numbers.effect}" if numbers else "")
                assert bool(numbers) == bool(cell.detail)


def test_with_a_control_there_is_nothing_to_choose():
    assert composed(FRAME, control="A1")[0].table_links["results-error"].pairs is None


def test_very_many_pairs_lose_their_numbers_and_then_their_marks(monkeypatch):
    monkeypatch.setattr(screen, "_MOST_PAIRS_WITH_NUMBERS", 17)
    links = composed(FRAME, no_figures=True)[0].table_links["results-error"]
    assert {(len(row.marks), row.numbers) for row in links.problems} == {(4, ())}
    assert "data/comparisons.csv" in links.pairs.table_note
    monkeypatch.setattr(screen, "_MOST_PAIRS_WITH_MARKS", 17)
    assert composed(FRAME, no_figures=True)[0].table_links["results-error"].pairs is None
