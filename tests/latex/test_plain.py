"""A table's file is plain LaTeX, from which pandoc reads the cells that data/ holds."""

import re
from dataclasses import replace

import pandas as pd
import pytest

import ecreport
from ecreport.model.table import Cell
from ecreport.model.text import Name
from tests.latex.pandoc import needs_pandoc, tables_in
from tests.latex.studies import MARKS, SHOWN, rounds_to, source, spanned, study, table

NUMBER = re.compile(r"−?\d+(?:\.\d+)?(?:[Ee][−+]\d+)?")


def cells_by_problem(rows):
    """The text of each problem's lines together, and whether it is bold, by algorithm."""
    heads = [text for text, _ in rows[0]]
    cells, problem = {}, None
    for row in rows[1:]:
        label = row[0][0]
        problem = label if label.startswith("F") else None if label else problem
        for head, (text, bold) in zip(heads, row, strict=True) if problem else ():
            if head.startswith("Alg"):
                before, was_bold = cells.get((problem, head), ("", False))
                cells[problem, head] = (f"{before} {text}", bold or was_bold)
    return cells


@needs_pandoc
@pytest.mark.parametrize(
    ("style", "venue", "algorithms"),
    [
        ("median-iqr", "ieee", 9),
        ("mean-std", "elsevier-5p", 3),
        ("mean-std", "lncs", 9),
        ("median-ci", "acm-small", 5),
        ("mean", "neurips", 13),
        ("platemo", "acm", 7),
        ("jmetal", "article", 6),
        ("cec", "300pt", 4),
    ],
)
def test_pandoc_reads_the_cells_of_data(tmp_path, style, venue, algorithms):
    options = {"control": "Alg001", "style": style, "venue": venue, "no_figures": True}
    ecreport.build(study(algorithms, 20, runs=12), tmp_path, format="latex,csv", **options)
    keys = ["problem", "algorithm"]
    summary = pd.read_csv(tmp_path / "data/summary.csv", index_col=keys).to_dict("index")
    outcomes = pd.read_csv(tmp_path / "data/comparisons.csv", index_col=keys)["outcome"]
    latex = (tmp_path / "latex/tables/results-error.tex").read_text("utf-8")

    seen = set()
    for rows in tables_in(latex):
        for key, (text, bold) in cells_by_problem(rows).items():
            for statistic, printed in zip(SHOWN[style], NUMBER.findall(text), strict=True):
                assert rounds_to(summary[key][statistic], printed), (key, statistic)
            marks = re.findall("[+−≈]", NUMBER.sub("", text))
            assert marks == ([] if key[1] == "Alg001" else [MARKS[outcomes[key]]])
            assert style == "cec" or bold == (summary[key][f"{SHOWN[style][0]}_place"] == 1)
            seen.add(key)
    assert seen == summary.keys()

    for path in (tmp_path / "latex/tables").iterdir():
        internals = r"\\(?:[gex]?def|let|csname|expandafter|makeatletter|begingroup|if)|\\\w*@"
        assert not re.search(internals, path.read_text("utf-8")), path.name


@needs_pandoc
def test_pandoc_reads_names_bands_and_spanning_headings():
    names = ["NSGA_II", "50% A&B", "[x]", "*star", "C#{v2}", "a\\b~c^d$", "(μ+λ)-ES", "Dvořák–Жук"]
    names.append(
        "Self-adaptive differential evolution with an ensemble of mutation strategies " * 2
    )
    listed = spanned(table(4, len(names), lambda row, _: Cell("–" if row else "−1.5", shade=1)))
    rows = (replace(r, labels=((Name(n),),)) for r, n in zip(listed.rows, names, strict=True))
    (read,) = tables_in(source(replace(listed, rows=tuple(rows))))
    texts = [[text for text, _ in row if text] for row in read]
    assert texts[:4] == [
        ["D = 0", "D = 1"],
        ["Problem", "Alg000", "Alg001", "Alg002", "Alg003"],
        ["Class 0"],
        ["NSGA_II", *["−1.5"] * 4],
    ]
    labels = [row[0].replace(" ", "") for row in texts[2:] if len(row) == 5]
    assert labels == [name.replace(" ", "") for name in names]
    assert texts[-1][1:] == ["–"] * 4


def test_a_table_reads_as_a_person_would_type_it():
    cells = [Cell("5.69E+01", "(1.20E−01)", "+", bold=True), Cell("6.00E+01", "(0.00E+00)", "≈†")]
    lines = [line.strip() for line in source(table(1, 2, lambda row, _: cells[row])).splitlines()]
    assert lines[lines.index(r"\begin{tabular}{ll}") :] == [
        r"\begin{tabular}{ll}",
        r"\toprule",
        r"Problem & Alg000 \\",
        r"\midrule",
        r"F0 & \textbf{5.69E+01} (1.20E$-$01) $+$ \\",
        r"F1 & 6.00E+01 (0.00E+00) $\approx^\dagger$ \\",
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
