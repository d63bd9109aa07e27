r"""\ecvalue gives the right number, or an error."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecreport.model.venues import VENUES
from ecreport.render.latex import files
from ecreport.render.latex.values import key_of
from tests.latex.studies import document, write_bundle
from tests.latex.tex import ENGINES, compile_paper, faults, needs_tex, run, text_of, write_paper

ARTICLE = VENUES["article"]
TYPED = {
    "NSGA_II": ["NSGA_II", r"NSGA\_II"],
    "nsga_ii": ["nsga_ii"],
    "NSGA-II": ["NSGA-II", r"\favourite"],
    "(μ+λ)-ES": ["(μ+λ)-ES"],
    "50%": [r"50\%"],
    "A&B": ["A&B", r"A\&B"],
    "[x]": ["[x]"],
    "C#": ["C#", r"C\#"],
    "a{b}": ["a{b}", r"a\{b\}"],
    "}": [r"\}"],
    "\\relax": [r"\\relax"],
    "$x^2$~": ["$x^2$~"],
    "^^41": [r"^\^41"],
    "A": ["A"],
    "a b": ["a b"],
    "a  b": [r"a \ b"],
    "a\nb": [r"a\?000Ab"],
    'x:y;"z"!': ['x:y;"z"!'],
    "算法": ["算法"],
}


@needs_tex
@pytest.mark.parametrize("engine", ENGINES)
def test_hostile_names_work_in_every_place_of_the_key(tmp_path, engine):
    values = {(name, name, name, f"p:{name}"): f"{index}.5" for index, name in enumerate(TYPED)}
    write_bundle(tmp_path, document(values=values))
    uses = [(index, typed) for index, ways in enumerate(TYPED.values()) for typed in ways]
    body = " ".join(rf"\ecvalue{{{t}}}{{{t}}}{{{t}}}{{p:{t}}}," for _, t in uses)
    preamble = r"\input{latex/preamble}\newcommand\favourite{NSGA-II}"
    text = text_of(compile_paper(tmp_path, ARTICLE, body, preamble, engine=engine))
    assert " ".join(f"{index}.5," for index, _ in uses) in " ".join(text.split())


@needs_tex
def test_a_value_works_in_text_mathematics_captions_and_headings(tmp_path):
    values = {("error", "F1", "A&B", "median"): "−1.5e−04", ("error", "F1", "A&B", "rate"): "50%"}
    write_bundle(tmp_path, document(values=values))
    use = r"\ecvalue{error}{F1}{A&B}{median}"
    body = (
        rf"\section{{{use}}} {use} $x={use}$ \begin{{tabular}}{{ll}}{use}&b\end{{tabular}}"
        rf"\begin{{table}}\caption{{{use}}}\end{{table}} \MakeUppercase{{{use}}}"
        r"\ecvalue{error}{F1}{A&B}{rate}"
    )
    preamble = r"\input{latex/preamble}\input{latex/values}\usepackage{hyperref}"
    text = text_of(compile_paper(tmp_path, ARTICLE, body, preamble, passes=2))
    assert text.lower().count("−1.5e−04") == 6
    assert "50%" in text


@needs_tex
def test_an_unknown_or_ambiguous_name_is_an_error(tmp_path):
    both, own = ("error", "F1", "DE", "median"), ("error", "F2", "DE", "median")
    write_bundle(tmp_path / "one", document(values={both: "1.11", own: "3.33"}))
    write_bundle(tmp_path / "two", document(values={both: "2.22"}))
    body = r"""\ecvalue{error}{F9}{DE}{median} \ecvalue{error}{F2}{DE}{mode}
        \ecvalue{error}{F1}{DE}{median} \ecvalue{error}{F2}{DE}{median}"""
    paper = write_paper(
        tmp_path, ARTICLE, body, r"\input{one/latex/values}\input{two/latex/values}"
    )
    errors = faults(run("pdflatex", paper, passes=1))
    assert len(errors) == 3
    assert "No value is named {error}{F9}{DE}{median}" in errors[0]
    assert "No value is named {error}{F2}{DE}{mode}" in errors[1]
    assert "Two studies define {error}{F1}{DE}{median}" in errors[2]
    assert "?? ?? ?? 3.33" in text_of(paper.with_suffix(".pdf"))


@needs_tex
def test_the_most_values_that_the_preamble_loads_fit_in_memory(tmp_path):
    values = {
        ("error", f"Problem {index // 200}", f"Algorithm {index // 20 % 10}", f"s{index % 20}"): (
            f"{index / 1e5:.5f}e−04"
        )
        for index in range(files.MOST_VALUES_LOADED)
    }
    assert write_bundle(tmp_path, document(values=values), venue="acm") == []
    body = r"\ecvalue{error}{Problem 617}{Algorithm 2}{s16}"
    pdf = compile_paper(tmp_path, VENUES["acm"], body, r"\input{latex/preamble}")
    assert "1.23456e−04" in text_of(pdf)


def test_more_values_are_written_but_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_VALUES_LOADED", 1)
    values = {("error", "F1", "DE", name): "1.25" for name in ("mean", "median")}
    (notice,) = write_bundle(tmp_path, document(values=values))
    assert "values.tex" in notice
    assert "values.tex" not in (tmp_path / "latex/preamble.tex").read_text()
    assert "{1.25}{1.25}" in (tmp_path / "latex/values.tex").read_text()


@given(st.lists(st.text(st.sampled_from("\\%#{}^ ?0A\n"), max_size=4), unique=True, min_size=20))
def test_different_names_have_different_keys(names):
    assert len(set(map(key_of, names))) == len(names)
