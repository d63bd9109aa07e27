"""Users' text stays text."""

import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecreport.model.text import Name
from ecreport.model.venues import VENUES
from ecreport.render.latex.escaping import escape
from ecreport.render.latex.prose import Labels
from ecreport.render.latex.symbols import SYMBOLS
from tests.latex.studies import document, source, table, write_bundle
from tests.latex.tex import ENGINES, compile_paper, needs_tex, text_of

AS_TYPED = [
    *("NSGA_II", "50%", "A&B", "[x]", "*star", "(p)", "C#{v2}", "a\\b~c^d$", '<"q">|'),
    *("a--b---c", "\\input{x}", "(μ+λ)-ES", "α±χ×η≤≥≈−†→–", "“it’s”", "Müller", "Dvořák"),
]


def comparable(text):
    return unicodedata.normalize("NFKC", "".join(text.split()))


def named(names):
    rows = table(1, len(names)).rows
    return tuple(
        replace(row, labels=((Name(name),),)) for name, row in zip(names, rows, strict=True)
    )


@needs_tex
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("venue", ["article", "ieee"])
def test_names_print_as_typed(tmp_path, engine, venue):
    listed = replace(table(1, 0), rows=named(AS_TYPED), note=(" ".join(AS_TYPED),))
    write_bundle(tmp_path, document(listed), venue=venue)
    body, preamble = r"\input{latex/tables/t}", r"\input{latex/preamble}"
    pdf = compile_paper(tmp_path, VENUES[venue], body, preamble, engine=engine)
    text = comparable(text_of(pdf))
    assert [name for name in AS_TYPED if text.count(comparable(name)) != 2] == []


@needs_tex
@pytest.mark.parametrize("engine", ENGINES)
def test_any_character_compiles_in_a_label_a_caption_and_a_list_of_tables(tmp_path, engine):
    every = "".join([*map(chr, range(0x250)), *SYMBOLS, "Â₁₂ χ² R⁺ Жế算😀\u200b\u202e\ufeff\ud800"])
    pieces = [every[start : start + 12] for start in range(0, len(every), 12)]
    listed = replace(table(1, 0), rows=named(pieces), caption=(" ".join(pieces),))
    write_bundle(tmp_path, document(listed))
    body = r"\sloppy\listoftables\input{latex/appendix}"
    preamble = r"\input{latex/preamble}\usepackage{hyperref}"
    pdf = compile_paper(tmp_path, VENUES["article"], body, preamble, engine=engine, passes=2)
    assert "abcdefghijk" in text_of(pdf)


@needs_tex
def test_xelatex_sets_what_pdflatex_cannot_if_the_font_has_it(tmp_path):
    write_bundle(tmp_path, document(replace(table(1, 0), rows=named(["Nguyễn算"]))))
    body, preamble = r"\input{latex/tables/t}", r"\input{latex/preamble}"
    for engine, printed in (("pdflatex", "Nguyen?"), ("xelatex", "Nguyễn?")):
        pdf = compile_paper(tmp_path, VENUES["article"], body, preamble, engine=engine)
        assert comparable(printed) in comparable(text_of(pdf))


def test_characters_that_pdflatex_lacks_get_one_notice(tmp_path):
    assert write_bundle(tmp_path, document(replace(table(1, 0), rows=named(AS_TYPED)))) == []
    (notice,) = write_bundle(tmp_path, document(replace(table(1, 0), rows=named(["Жук", "Жк"]))))
    assert "Ж, у, к," in notice
    assert "XeLaTeX" in notice
    assert "display name" in notice


def test_only_a_display_name_is_raw_latex():
    latex = source(table(1, 1, stubs=((Name(r"$\a$"), Name("b", r"$\beta$")),)))
    assert r"{$\beta$}" in latex
    assert r"$\a$" not in latex


@given(st.text(st.sampled_from("\\{}%#&$^_~ \n\0aé−")))
def test_escaped_text_is_one_line_of_balanced_groups(text):
    depth = 0
    latex = escape(text)
    for token in re.findall(r"\\.|.", latex, re.DOTALL):
        assert token not in ("%", "#", "&", "\n", "\0", "~")
        depth += (token == "{") - (token == "}")
        assert depth >= 0
    assert depth == 0


def test_studies_whose_names_differ_in_case_or_punctuation_have_different_labels():
    names = ["a b", "a_b", "a-b", "A-b", "a+20+b", "a%b", "ab", "á b", None]
    labels = {Labels(name).of("table", "summary") for name in names}
    assert len(labels) == len(names)
    assert all(re.fullmatch(r"[A-Za-z0-9:+-]+", label) for label in labels)
    assert Labels("cec").of("figure", "ranks") == "fig:cec:ranks"
