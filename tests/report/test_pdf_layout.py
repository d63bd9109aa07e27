"""Tables that fit, and pages that are full, on documents built by hand."""

import io
import re
from dataclasses import replace
from itertools import pairwise

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecreport.model.document import Paragraph, Section
from ecreport.model.settings import Settings
from ecreport.model.table import Cell
from ecreport.model.text import Name, Styled
from ecreport.render.fitting import column_blocks
from ecreport.render.pdf.layout import lay_out
from tests.latex.studies import spanned
from tests.report import reading
from tests.report.documents import composed, document_of, figure_of, numbered, runs, table_of


def typeset(document, **options):
    laid_out = lay_out(document, Settings(**options))
    return laid_out, pdfplumber.open(io.BytesIO(laid_out.pdf)).pages


def assert_nothing_sticks_out_or_overlaps(pages):
    for page in pages:
        side = (page.width - 481) / 2
        visible = [character for character in page.chars if not character["text"].isspace()]
        for character in visible:
            assert side < character["x0"] <= character["x1"] < page.width - side
        for one, other in pairwise(visible):
            if one["matrix"][5] == other["matrix"][5] and one["size"] < 8.3:
                assert other["x0"] > one["x1"] - 0.6


def stacked(row, column):
    return Cell(f"{row + 1}.{column:03}E−04", f"({column}.{row})", "+", bold=row == column % 2)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_200_columns_are_split_with_the_control_in_every_block(paper):
    table = table_of(numbered("A", 200), ["F1", "F2"], stacked)
    laid_out, pages = typeset(document_of(table), paper=paper)
    assert pages[0].width == pytest.approx({"a4": 595.3, "letter": 612}[paper], abs=0.1)
    assert_nothing_sticks_out_or_overlaps(pages)
    blocks = reading.pdf_blocks(reading.pdf_stretches(laid_out.pdf)[1], table)
    assert all(list(block)[-1] == "A200" for block in blocks)
    assert [head for block in blocks for head in list(block)[:-1]] == numbered("A", 199)
    for block in blocks:
        for head, cells in block.items():
            column = int(head[1:]) - 1
            assert cells[1][0] == f"2.{column:03}E−04({column}.1)+"


def test_long_names_wrap_and_lose_no_letter():
    heads = [letter * 40 for letter in "WMQ"] + ["Self-adaptive differential evolution v2.1"] * 9
    table = table_of(heads, ["Z" * 40, "Shifted and rotated expanded Griewank F19"], stacked)
    _, pages = typeset(document_of(table))
    assert_nothing_sticks_out_or_overlaps(pages)
    text = "".join(page.extract_text() for page in pages)
    assert [text.count(letter) for letter in "WMQ"] == [40] * 3
    assert text.count("Z") == 40 * text.count("Problem")


def test_a_cell_wider_than_the_page_is_set_smaller_and_not_cut():
    number = "1234567890" * 14
    _, pages = typeset(document_of(table_of(["A", "B"], ["F1"], lambda *_: Cell(number))))
    assert_nothing_sticks_out_or_overlaps(pages)
    assert pages[0].extract_text().count(number) == 2


def test_decimal_points_align_whatever_the_labels_script_or_the_cells_weight():
    labels = ["F1", "A much longer label", Name("مسألة"), Name("差分進化"), "CO₂", "a\tb\nc", "é"]
    values = ["0.5", "−123.25", "1.2E−04", "1,000.0", "<0.001", "7.0", "12.5"]

    def cell(row, column):
        return Cell(values[(row + column) % 7], bold=column == row, mark="+" * (row % 2))

    _, pages = typeset(document_of(table_of(numbered("A", 7), labels, cell)))
    points = [c for c in pages[0].chars if c["text"] == "." and round(c["size"], 2) in (7.5, 8.25)]
    assert len(points) == 49
    for column in range(7):
        lefts = [point["x0"] for point in points[column::7]]
        assert max(lefts) - min(lefts) < 0.35


def test_rows_are_copied_in_order_with_ordinary_spaces():
    _, pages = typeset(document_of(table_of(["A", "B"], ["F1", "F2"])))
    copied = "".join(character["text"] for character in pages[0].chars)
    assert re.search("F1 +0.000 +0.001 *F2 +1.000 +1.001", copied)


def test_a_long_table_repeats_its_heading_and_says_that_it_continues():
    _, pages = typeset(document_of(table_of(["Alpha", "Beta"], numbered("F", 150))))
    texts = [page.extract_text() for page in pages]
    assert len(texts) == 3
    assert all("Problem Alpha Beta" in text for text in texts)
    assert ["Table 1, continued." in text for text in texts] == [False, True, True]
    assert re.findall(r"^F\d+", "\n".join(texts), re.MULTILINE) == numbered("F", 150)


def test_the_p_values_of_8_rivals_on_29_problems_stay_on_one_page():
    document, _ = composed(runs(numbered("Alg", 9), numbered("F", 29), count=8), control="Alg1")
    shown = [b for b in document.all_blocks() if getattr(b, "key", "").startswith(("a12", "p-val"))]
    texts = [
        page.extract_text() for page in typeset(document_of(Paragraph(("Words.",)), *shown))[1]
    ]
    assert [len(re.findall(r"^F\d+", text, re.MULTILINE)) for text in texts] == [0, 29]


@pytest.mark.parametrize("rows", [8, 17, 24, 31, 38, 50])
def test_pages_are_filled_and_nothing_is_stranded_or_overprinted(rows):
    problems = [
        Section(
            f"p{n}",
            (f"Heading {n}",),
            (figure_of(rows, n), table_of(["A"], numbered("R", rows), number=n)),
        )
        for n in range(1, 7)
    ]
    document = document_of(Paragraph(("Some words. " * 60,)), subsections=problems)
    laid_out, pages = typeset(document)
    assert sorted(laid_out.blanks) == list(range(6))
    seen = 0
    for number, page in enumerate(pages):
        lines = page.crop((0, 40, page.width, page.height - 45)).extract_text_lines()
        seen += sum(line["text"].startswith("R") and line["text"][1].isdigit() for line in lines)
        assert lines[-1]["bottom"] < page.height - 56
        assert lines[-1]["bottom"] > 0.58 * page.height or page is pages[-1]
        assert not re.match("Heading|Table|Problem", lines[-1]["text"])
        assert not re.match("A note", lines[0]["text"])
        blanks = [blank for blank in laid_out.blanks.values() if blank.page == number]
        assert len(blanks) == sum(line["text"].startswith("Figure") for line in lines)
        boxes = [(line["top"], line["bottom"]) for line in lines]
        boxes += [(page.height - blank.top, page.height - blank.bottom) for blank in blanks]
        assert all(upper[1] < lower[0] + 1 for upper, lower in pairwise(sorted(boxes)))
    assert seen == 6 * rows


def test_narrow_figures_stand_in_pairs_and_a_pair_is_never_cut():
    figures = [figure_of(12, number, columns=2) for number in range(1, 10)]
    laid_out, pages = typeset(document_of(*figures))
    assert_nothing_sticks_out_or_overlaps(pages)
    blanks = laid_out.blanks
    for index in range(0, 8, 2):
        left, right = blanks[index], blanks[index + 1]
        assert (left.page, left.top) == (right.page, right.top)
        assert left.right < right.left
        assert left.bottom > 58
        assert f"Figure {index + 2}." in pages[left.page].extract_text()
    assert blanks[8].left + blanks[8].right == pytest.approx(pages[0].width, abs=0.1)


@given(st.lists(st.integers(1, 60), min_size=1, max_size=40), st.integers(0, 40))
def test_blocks_hold_every_column_in_order_and_fit(widths, control):
    pinned = [index == control for index in range(len(widths))]
    blocks = column_blocks(widths, pinned, 100)
    assert all(sum(widths[index] for index in block) <= 100 for block in blocks)
    assert {index for block in blocks for index in block} == set(range(len(widths)))
    others = [index for block in blocks for index in block if index != control]
    assert others == sorted(set(others))
    if any(pinned) and widths[control] + max(widths) <= 100:
        assert all(control in block for block in blocks)


def test_a_line_that_just_fits_is_not_cut_after_its_first_word():
    # One of these lengths fills the line but for the space before the italics.
    start = "First " + "word " * 19
    lines = [
        Paragraph((f"{start}{'i' * n}{tail} ", Styled("U", "italic"), " test."), "aside")
        for n in range(15, 50)
        for tail in ("", "r")
    ]
    _, pages = typeset(document_of(*lines))
    printed = "".join(page.extract_text(x_tolerance=1) for page in pages)
    assert printed.count("First word") == len(lines)


def test_the_first_page_holds_the_standings_and_the_rank_diagram_of_50_algorithms():
    document, _ = composed(runs(numbered("A", 50), numbered("F", 40)).query("run <= 3"))
    following = Section("results", ("Results",), (table_of(["A"], numbered("F", 9), number=2),))
    _, pages = typeset(replace(document, sections=(document.sections[0], following)))
    assert "Figure 1." in pages[0].extract_text(x_tolerance=1)


def test_bands_and_spanning_headings_stand_over_their_rows_and_columns():
    table = spanned(table_of(numbered("A", 4), numbered("F", 90), stacked))
    _, pages = typeset(document_of(table))
    assert_nothing_sticks_out_or_overlaps(pages)
    assert len(pages) > 1
    for page in pages:
        (heading,), (left,), (right,) = (page.search(text) for text in ("D.=.1", "A3", "A4"))
        assert left["x1"] < heading["x0"] < heading["x1"] < right["x0"]
        assert not re.search(r"Class.\d+\s*\Z", page.extract_text())
    text = " ".join(page.extract_text() for page in pages)
    assert re.findall(r"Class.(\d+)\s+F(\d+)", text) == [
        (f"{n}", f"{8 * n + 1}") for n in range(12)
    ]


@pytest.mark.parametrize(("key", "floats"), [("methods", False), ("ranking", True)])
def test_a_tall_figure_floats_over_further_results_but_not_into_the_methods(key, floats):
    document = document_of(table_of(["A"], numbered("F", 14)), figure_of(60))
    following = Section(key, ("Following",), (table_of(["A"], numbered("F", 3), number=2),))
    _, pages = typeset(replace(document, sections=(*document.sections, following)))
    text = " ".join(page.extract_text(x_tolerance=1) for page in pages)
    assert (text.index("Table 2.") < text.index("Figure 1.")) == floats
