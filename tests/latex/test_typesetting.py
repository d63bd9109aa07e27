"""Where things stand on the compiled page. Tables are pasted in, without the bundle's preamble."""

import subprocess
from dataclasses import replace

import pdfplumber
import pytest

import ecreport
from ecreport.model.table import Cell, Column, Row
from ecreport.model.text import Name
from ecreport.model.venues import BIG_POINTS_PER_POINT, VENUES
from ecreport.render.latex.fonts import NORMAL_SIZE, SMALL_SIZE
from tests.latex.measure_widths import measure, stored
from tests.latex.studies import HOSTILE, competition, document, source, spanned, table, write_bundle
from tests.latex.tex import compile_paper, needs_tex, text_of, width_of_ink

pytestmark = needs_tex

# Where no phantom can pad a cell, a space does, which is exact only in the font that was measured.
_ROUGHLY = {"article": 0.2, "ieee": 0.2}
# acmart lets punctuation hang into the margin.
_PROTRUSION = 3


@pytest.mark.parametrize("venue", list(_ROUGHLY))
def test_points_digits_and_marks_line_up(tmp_path, venue):
    cells = [
        Cell("123.45", "(0.1)", "+"),
        Cell("23.45", "(10.25)", "≈", shade=1),
        Cell("−3.4E−300", "(1E+02)", "+†"),
        Cell("3", "(0)", "≈"),
        Cell("3.00", "", "+"),
    ]
    latex = source(table(1, len(cells), lambda row, _: cells[row]), venue=venue)
    with pdfplumber.open(compile_paper(tmp_path, VENUES[venue], latex + r"\clearpage")) as pdf:
        page = next(page for page in pdf.pages if "Alg000" in page.extract_text())
        labels = [page.search(f"F{row}")[0] for row in range(len(cells))]
        rows = [
            [c for c in page.chars if abs(c["bottom"] - at["bottom"]) < 3 and c["x0"] > at["x1"]]
            for at in labels
        ]

    def middle(char):
        return (char["x0"] + char["x1"]) / 2

    units = [middle(next(char for char in row if char["text"] == "3")) for row in rows]
    assert units == pytest.approx([units[0]] * len(cells), abs=_ROUGHLY[venue])
    marks = [[char for char in row if char["text"] in "+≈"][-1]["x0"] for row in rows]
    assert marks == pytest.approx([marks[0]] * len(cells), abs=_ROUGHLY[venue])


def awkward_tables():
    """Shapes that a study seldom has."""
    words = "A long note, with ≈ and α, on " + " ".join(HOSTILE) + ". "
    odd = [
        Cell("failed", "", "−", bold=True),
        Cell("–"),
        Cell("−∞", "(∞)", "?"),
        Cell("<1e−300", "(0.50)", "="),
        Cell("100%", "(3)", "*", bold=True, shade=2),
        Cell(""),
        Cell("undefined", bold=True, shade=1),
        Cell("1,200", "(0)", "≈†‡"),
    ]
    raw = Name("raw", r"$(\mu/\mu_w,\lambda)$-\textsc{Cma-Es} with \emph{restarts} and more words")
    yield table(3, 8, lambda r, c: odd[(r + c) % 8])
    yield table(14, 8, lambda r, c: odd[(r + c) % 8])
    yield table(3, 46, lambda r, c: odd[(r + c) % 8], spread_as_subscript=True)
    yield table(3, 70, caption=(words * 2,), note=(words * 3,))
    yield table(2, 3, note=(words * 30,))
    yield table(200, 1)
    yield spanned(table(9, 60), HOSTILE[11] + " {}", HOSTILE[11] * 3 + " {}")
    yield table(2, 0)
    yield replace(
        table(9, 0, stubs=tuple((name,) for name in HOSTILE[7:13])),
        rows=(Row(tuple((name,) for name in HOSTILE[7:13]), (Cell("1.0"),) * 9),) * 20,
        footer=(Row(((HOSTILE[11],),), (Cell("10/20/30", bold=True),) * 9),),
    )
    yield replace(
        table(4, 0),
        columns=tuple(Column((raw,), (HOSTILE[11],), align) for align in ("left", "centre") * 2),
        rows=tuple(
            Row(((raw if index % 2 else "x" * 300,),), (Cell(name, bold=index < 12),) * 4)
            for index, name in enumerate(HOSTILE)
        ),
    )


@pytest.mark.parametrize(
    ("venue", "options"),
    [
        ("article", "12pt"),
        ("ieee", "conference"),
        ("acm", "sigconf,nonacm"),
        ("lncs", "runningheads"),
        ("elsevier", "preprint,12pt"),
        ("elsevier", "5p,times"),
        ("elsevier", "review"),
        ("elsevier-5p", "5p"),
        ("acm-small", "manuscript,nonacm"),
        ("neurips", ""),
    ],
)
def test_awkward_tables_fit_the_usual_layouts_of_each_class(tmp_path, venue, options):
    tables = [replace(one, key=f"t{index}") for index, one in enumerate(awkward_tables())]
    body = "\n".join(source(one, venue=venue) for one in tables)
    pdf = compile_paper(tmp_path, VENUES[venue], body, options=options)
    assert text_of(pdf).count("Alg198") == 1


@pytest.mark.parametrize("name", list(VENUES))
def test_29_problems_by_9_algorithms_take_a_page_in_two_columns_and_two_in_one(tmp_path, name):
    venue = VENUES[name]
    analysis = ecreport.analyze(competition(), control="jSO", classes="class")
    latex = analysis.to_latex(venue=name, style="mean-std")
    pages = 1 + latex.count("(continued)")
    assert pages <= (1 if venue.column_width < venue.text_width else 2)
    body = r"\thispagestyle{empty}\pagestyle{empty}" + latex
    # Many papers fill pages of floats from the top, which pushes a turned table off the page.
    preamble = r"\makeatletter\@fptop=0pt\makeatother\usepackage{array,booktabs,rotating}"
    assert (
        width_of_ink(compile_paper(tmp_path, venue, body, preamble))
        <= venue.text_width + _PROTRUSION
    )


def test_no_type_is_smaller_than_scriptsize_or_a_bitmap(tmp_path):
    wide = table(8, 2, lambda row, _: Cell("−1.23e−04", "4.5e+06", "−", bold=row == 0))
    wide = replace(wide, note=("NSGA_II $5 <a|b> 50% ± 3 × 4 · “q” – é ą € ©",))
    body = source(wide) + source(replace(wide, key="u", spread_as_subscript=True))
    path = compile_paper(tmp_path, VENUES["article"], body)
    assert b"Type 3" not in subprocess.run(["pdffonts", path], capture_output=True).stdout
    with pdfplumber.open(path) as pdf:
        sizes = {round(c["size"] / BIG_POINTS_PER_POINT) for page in pdf.pages for c in page.chars}
    assert sorted(sizes)[:2] == [SMALL_SIZE, NORMAL_SIZE]


def test_hundreds_of_floats_and_thousands_of_rows_are_all_printed(tmp_path):
    small = [table(1 + 3 * (index % 2), 1, key=f"t{index}") for index in range(200)]
    long = table(1, 4000, lambda row, _: Cell(f"{row}.5"), key="long")
    write_bundle(tmp_path, document(*small, long), venue="ieee")
    body, preamble = r"\input{latex/appendix}", r"\input{latex/preamble}"
    text = text_of(compile_paper(tmp_path, VENUES["ieee"], body, preamble))
    assert text.count("F0 0.000") == 200
    assert all(f"\nF{row} {row}.5\n" in text for row in range(4000))


@pytest.mark.parametrize(
    ("venue", "engine"), [("lncs", "lualatex"), ("ieee", "xelatex"), ("acm", "pdflatex")]
)
def test_no_character_is_wider_than_stored(tmp_path, venue, engine):
    known, measured = stored(), measure(VENUES[venue], engine, tmp_path)
    assert len(measured) > 1000
    assert {key: width for key, width in measured.items() if width > known[key] + 5} == {}
