"""Whole bundles compile in the real classes, with nothing over the margin and nothing lost."""

import re

import pytest

import ecreport
from tests.latex.studies import HOSTILE, study
from tests.latex.tex import faults, needs_tex, run, text_of

pytestmark = needs_tex

CASES = [
    # venue, engine, style, algorithms, problems, with a control, further options
    ("article", "pdflatex", "median-iqr", 13, 18, True, {}),
    ("article", "xelatex", "mean-ci", 7, 3, True, {"digits": 17}),
    ("ieee", "pdflatex", "platemo", 50, 12, True, {}),
    ("ieee", "xelatex", "cec", 7, 18, False, {}),
    ("ieee", "lualatex", "mean-std", 2, 120, True, {"marks": "control"}),
    ("acm", "pdflatex", "median-ci", 7, 50, True, {}),
    ("acm", "xelatex", "jmetal", 13, 5, False, {}),
    ("acm", "lualatex", "median-iqr", 13, 1, True, {"no_figures": True}),
    ("lncs", "pdflatex", "cec", 13, 9, True, {}),
    ("lncs", "xelatex", "mean-std", 50, 2, False, {}),
    ("elsevier", "pdflatex", "jmetal", 7, 30, False, {}),
    ("elsevier", "xelatex", "median-ci", 2, 18, True, {"digits": 6}),
    ("elsevier-5p", "pdflatex", "mean-ci", 13, 3, True, {}),
    ("acm-small", "pdflatex", "median", 13, 9, False, {}),
    ("neurips", "pdflatex", "mean-std", 13, 18, True, {"flat": True}),
    ("280pt", "pdflatex", "mean-std", 7, 3, True, {}),
]


@pytest.mark.parametrize(
    ("venue", "engine", "style", "algorithms", "problems", "controlled", "options"), CASES
)
def test_a_hostile_study_compiles_cleanly(
    tmp_path, venue, engine, style, algorithms, problems, controlled, options
):
    ecreport.build(
        study(algorithms, problems, hostile=True),
        tmp_path,
        format="latex",
        letter_case="keep",
        venue=venue,
        style=style,
        title=" ".join(HOSTILE[:11]),
        **({"control": HOSTILE[min(algorithms, 12) - 1]} if controlled else {}),
        **{"no_figures": problems > 3} | options,
    )
    folder, prefix = tmp_path / "latex", "ecreport-" * ("flat" in options)
    main = folder / f"{prefix}main.tex"
    assert faults(run(engine, main)) == []

    appendix = (folder / f"{prefix}appendix.tex").read_text(encoding="utf-8")
    inputs = re.findall(r"\\input\{(?:\\ecfolder )?(.*tex)\}", appendix)
    tables = [(folder / name).read_text("utf-8") for name in inputs]
    assert tables
    # A label is written when its float is printed.
    printed = main.with_suffix(".aux").read_text(encoding="utf-8")
    for label in re.findall(r"\\label(\{.*?\})", appendix + "".join(tables)):
        assert rf"\newlabel{label}" in printed
    continued = "".join(tables).count("(continued)")
    assert (
        text_of(main.with_suffix(".pdf")).lower().replace(" ", "").count("(continued)") == continued
    )
