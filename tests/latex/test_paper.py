"""The bundle within an author's own paper."""

import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import ecreport
from ecreport.model.document import Paragraph
from ecreport.model.text import Link
from ecreport.model.venues import VENUES
from tests.latex.studies import document, study, table, write_bundle
from tests.latex.tex import compile_paper, faults, needs_tex, run, text_of, write_paper

USUAL = r"\usepackage{amsmath,multirow,tabularx,siunitx,url}"
COLOURS = r"\usepackage[table,dvipsnames]{xcolor}\usepackage[final]{graphicx}"
LINKS = r"\usepackage{hyperref}\usepackage{cleveref}"


@needs_tex
@pytest.mark.parametrize(
    ("venue", "engine", "packages", "bibliography"),
    [
        ("article", "xelatex", COLOURS + r"\usepackage{subcaption,float}" + LINKS, "plain"),
        ("ieee", "pdflatex", COLOURS + r"\usepackage{cite,stfloats}" + LINKS, "IEEEtran"),
        ("acm", "pdflatex", r"\usepackage{subcaption,cleveref}", "ACM-Reference-Format"),
        ("lncs", "pdflatex", r"\usepackage[T1]{fontenc}\usepackage{lmodern}" + COLOURS, "splncs04"),
        ("elsevier", "pdflatex", r"\usepackage[dvipsnames]{color}" + LINKS, "elsarticle-num"),
    ],
    ids=["article", "ieee", "acm", "lncs", "elsevier"],
)
def test_two_studies_from_subfolders(tmp_path, venue, engine, packages, bibliography):
    first, second = "my results/run_1/latex", "other/latex"
    options = {"format": "latex", "venue": venue}
    ecreport.build(study(3, 2, hostile=True), (tmp_path / first).parent, **options)
    runs = study(2, 2).assign(error=lambda frame: frame["run"] + 1000.0)
    ecreport.build(runs, (tmp_path / second).parent, name="second_2", no_figures=True, **options)
    (tmp_path / "first.bib").write_bytes((tmp_path / first / "references.bib").read_bytes())
    preamble = rf"\input{{{first}/preamble}}{USUAL}{packages}\input{{{second}/preamble}}"
    body = rf"""
        Tables \ref{{tab:ecreport:results-error}} and \ref{{tab:second+5f+2:results-error}}.
        Runs: \ecvalue{{error}}{{NSGA_II}}{{50\%}}{{n}},
        \ecvalue{{second_2:error}}{{F000}}{{Alg001}}{{n}}.

        \input{{{first}/methods}} \input{{{second}/methods}}
        \begin{{sloppypar}}\bibliographystyle{{{bibliography}}}
        \bibliography{{first,{second}/references}}\end{{sloppypar}}
        \appendix\section{{Results}} \input{{{first}/appendix}} \input{{{second}/appendix}}"""
    paper = write_paper(tmp_path, VENUES[venue], body, preamble)
    run(engine, paper, passes=1)
    bibtex = subprocess.run(["bibtex", "paper"], cwd=tmp_path, capture_output=True, text=True)
    assert bibtex.returncode == 0, bibtex.stdout
    log = run(engine, paper)
    assert faults(log) == []
    assert "my results/run_1/latex/../figures/" in log
    assert "Runs: 8, 8." in text_of(paper.with_suffix(".pdf"))
    listed = (tmp_path / "paper.bbl").read_text().count(r"\bibitem")
    bibs = "".join((tmp_path / folder / "references.bib").read_text() for folder in (first, second))
    works = re.findall(r"@\w+\{.*:(.*),", bibs)
    assert 0 < listed == len(set(works)) < len(works)


@needs_tex
def test_a_flat_copy_compiles_in_one_folder_and_after_the_cleaner(tmp_path):
    venue = "elsevier-5p"
    cleaner = pytest.importorskip("arxiv_latex_cleaner")
    paper, options = tmp_path / "paper", {"format": "latex", "venue": venue, "flat": True}
    ecreport.build(study(3, 2, hostile=True), tmp_path / "one", **options)
    ecreport.build(study(2, 2), tmp_path / "two", name="b 2", no_figures=True, **options)
    for bundle in ("one", "two"):
        assert {path.name for path in (tmp_path / bundle).iterdir() if path.is_dir()} == {"latex"}
        assert all(path.is_file() for path in (tmp_path / bundle / "latex").iterdir())
        shutil.copytree(tmp_path / bundle / "latex", paper, dirs_exist_ok=True)
    drawings = [path.name for path in paper.glob("*.pdf")]
    body = r"""Runs: \ecvalue{error}{NSGA_II}{50\%}{n}, \ecvalue{b 2:error}{F000}{Alg001}{n}.
        \input{ecreport-appendix} \input{b-20-2-results-error}"""
    write_paper(paper, VENUES[venue], body, r"\input{ecreport-preamble}\input{b-20-2-preamble}")
    subprocess.run([sys.executable, "-m", cleaner.__name__, paper], check=True)

    cleaned = tmp_path / "paper_arXiv" / "paper.tex"
    log = run("pdflatex", cleaned, passes=1)
    assert faults(log) == []
    assert drawings
    assert all((cleaned.parent / name).is_file() for name in drawings)
    assert "Runs: 8, 8." in text_of(cleaned.with_suffix(".pdf"))


def test_a_flat_copy_replaces_no_file_of_a_paper(tmp_path):
    ecreport.build(study(2, 2), tmp_path, format="latex", flat=True, no_figures=True)
    names = {path.name for path in (tmp_path / "latex").iterdir()}
    assert {"ecreport-main.tex", "ecreport-references.bib", "ecreport-results-error.tex"} < names
    assert all(name.startswith("ecreport-") for name in names)


@needs_tex
def test_a_figure_can_be_input_alone(tmp_path):
    ecreport.build(study(3, 3), tmp_path / "my results", format="latex", venue="ieee")
    (path,) = (tmp_path / "my results/latex/figures").glob("rank*.tex")
    assert r"\begin{figure}" in path.read_text()
    body = rf"\input{{my results/latex/figures/{path.stem}}}"
    pdf = compile_paper(tmp_path, VENUES["ieee"], body, r"\input{my results/latex/preamble}")
    assert "Alg002" in text_of(pdf)


@needs_tex
def test_narrow_figures_stand_side_by_side_in_a_wide_appendix(tmp_path):
    runs = pd.concat(study(8, 3).assign(dim=dim) for dim in (10, 30))
    ecreport.build(runs, tmp_path, format="latex", venue="ieee", group_by="dim", control="Alg000")
    appendix = (tmp_path / "latex/appendix.tex").read_text()
    labels = [
        re.findall(r"label\{fig:ecreport:(.*)\}", part) for part in appendix.split("end{figure*}")
    ]
    assert all(len(some) == 2 for some in labels if "ranks-error-10" in some)
    drawn = sorted(path.stem for path in (tmp_path / "figures").iterdir())
    assert sorted(label for some in labels for label in some) == drawn
    assert faults(run("pdflatex", tmp_path / "latex/main.tex")) == []


@needs_tex
@pytest.mark.parametrize("venue", ["ieee", "article"])
def test_a_page_with_only_a_title_lists_the_floats(tmp_path, venue):
    write_bundle(tmp_path, document(table(9, 2, caption=("Errors; lower wins.",))), venue=venue)
    for text, is_listed in (("", True), ("Words. " * 300, False)):
        body, preamble = text + r"\input{latex/appendix}", r"\input{latex/preamble}"
        pdf = compile_paper(tmp_path, VENUES[venue], body, preamble)
        assert bool(re.search(r"Table ?[1I]?: Errors\n", text_of(pdf))) == is_listed


@needs_tex
def test_a_link_needs_no_table_but_follows_one(tmp_path):
    methods = (Paragraph(("See ", Link("table", "t", "Table 7"), " here.")),)
    write_bundle(tmp_path, document(table(1, 1), methods=methods))
    for tables, printed in (("", "Table 7 of the report"), (r"\input{latex/tables/t}", "Table 1")):
        body = r"\input{latex/methods}" + tables
        pdf = compile_paper(tmp_path, VENUES["article"], body, r"\input{latex/preamble}", passes=2)
        assert f"See {printed} here." in text_of(pdf)


@needs_tex
def test_a_continued_table_keeps_its_number_and_is_listed_once(tmp_path):
    write_bundle(tmp_path, document(table(2, 150), table(1, 1, key="next", caption=("Next.",))))
    body = r"\listoftables\input{latex/appendix}"
    text = text_of(compile_paper(tmp_path, VENUES["article"], body, r"\input{latex/preamble}"))
    assert text.count("Table 1 (continued)") >= 2
    assert "Table 2: Next." in text
    assert (tmp_path / "paper.aux").read_text().count("{lot}") == 2


def test_one_template_can_be_replaced_alone(tmp_path):
    (tmp_path / "own/latex").mkdir(parents=True)
    template = "<< table.caption | latex >> << floats[0][0].rows[1].cells[0] >>"
    (tmp_path / "own/latex/table.tex").write_text(template)
    write_bundle(tmp_path, document(table(1, 2, caption=("5%",))), templates=str(tmp_path / "own"))
    assert (tmp_path / "latex/tables/t.tex").read_text() == r"5\% F1"
    assert "tables/t.tex" in (tmp_path / "latex/appendix.tex").read_text()


def test_every_table_has_a_file_but_the_appendix_holds_only_its_own(tmp_path):
    write_bundle(tmp_path, document(table(1, 1), table(1, 1, key="aside", in_appendix=False)))
    assert (tmp_path / "latex/tables/aside.tex").is_file()
    assert "aside" not in (tmp_path / "latex/appendix.tex").read_text()


def test_latex_alone_needs_neither_matplotlib_nor_weasyprint(tmp_path):
    study(2, 2).to_csv(tmp_path / "runs.csv", index=False)
    script = (
        "import sys, ecreport; ecreport.build('runs.csv', 'out', format='latex', no_figures=True);"
        "assert not {'matplotlib', 'weasyprint'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert "includegraphics" not in (tmp_path / "out/latex/appendix.tex").read_text()
