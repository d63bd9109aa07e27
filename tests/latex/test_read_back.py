"""The numbers and marks in the compiled PDF are those of data/."""

import re

import pandas as pd
import pytest

import ecreport
from ecreport.model.venues import VENUES
from tests.latex.studies import MARKS, SHOWN, rounds_to, study
from tests.latex.tex import compile_paper, needs_tex, text_of

pytestmark = needs_tex

TOKEN = re.compile(r"−?\d+(?:\.\d+)?(?:[Ee][−+]\d+)?|[+−≈]")


def printed_rows(text):
    """Each row of each block: its problem, the block's algorithms, its numbers and its marks."""
    for block in re.split(r"^Problem ", text, flags=re.MULTILINE)[1:]:
        body = re.split(r"(?mi)\+/−/≈|Bold:|^\d+$|\f|Table \w+ \(continued", block)[0]
        head, *rows = re.split(r"^(F\d{3})\b", body, flags=re.MULTILINE)
        for problem, row in zip(rows[::2], rows[1::2], strict=True):
            tokens = TOKEN.findall(row)
            numbers = [token for token in tokens if token not in MARKS.values()]
            marks = [token for token in tokens if token in MARKS.values()]
            yield problem, re.findall(r"Alg\d{3}", head), numbers, marks


@pytest.mark.parametrize(
    ("style", "venue", "engine", "algorithms", "problems"),
    [
        ("median-iqr", "ieee", "pdflatex", 7, 40),
        ("mean-std", "acm", "pdflatex", 13, 9),
        ("median-ci", "lncs", "xelatex", 3, 9),
        ("cec", "elsevier-5p", "pdflatex", 7, 18),
    ],
)
def test_every_cell_of_the_main_table(tmp_path, style, venue, engine, algorithms, problems):
    ecreport.build(
        study(algorithms, problems, runs=12),
        tmp_path / "report",
        format="latex,csv",
        no_figures=True,
        control="Alg001",
        style=style,
        venue=venue,
    )
    pdf = compile_paper(
        tmp_path,
        VENUES[venue],
        r"\input{report/latex/tables/results-error}",
        preamble=r"\input{report/latex/preamble}",
        engine=engine,
    )
    keys = ["problem", "algorithm"]
    summary = pd.read_csv(tmp_path / "report/data/summary.csv", index_col=keys).to_dict("index")
    outcomes = pd.read_csv(tmp_path / "report/data/comparisons.csv", index_col=keys)["outcome"]

    latex = (tmp_path / "report/latex/tables/results-error.tex").read_text("utf-8")
    is_stacked = re.search(r"^ +& .*\d", latex, re.MULTILINE)
    seen = set()
    for problem, names, numbers, marks in printed_rows(text_of(pdf)):
        assert names[-1] == "Alg001"
        cells = [(name, statistic) for name in names for statistic in SHOWN[style]]
        if style == "cec":
            cells = [(name, statistic) for statistic in SHOWN[style] for name in names]
        elif is_stacked:
            cells.sort(key=lambda cell: cell[1] != SHOWN[style][0])
        for (name, statistic), printed in zip(cells, numbers, strict=True):
            assert rounds_to(summary[problem, name][statistic], printed), (problem, name, statistic)
        assert marks == [MARKS[outcomes[problem, name]] for name in names[:-1]]
        seen |= {(problem, name) for name in names}
    assert seen == summary.keys()
