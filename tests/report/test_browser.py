"""The HTML report in headless Chromium, opened from its file."""

import csv
import io
import shutil
from dataclasses import replace
from itertools import combinations

import numpy as np
import pdfplumber
import pytest
from lxml import etree, html
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from scipy.stats import mannwhitneyu

import ecreport
from ecreport.model.settings import Settings
from ecreport.model.table import Cell
from ecreport.render.html import html_report
from tests.report.documents import AWKWARD_NAMES, document_of, numbered, runs, table_of

MAIN_TABLE = "#table-results-error"
ALGORITHMS, PROBLEMS = numbered("A", 4), numbered("F", 3)
FINALS = runs(ALGORITHMS, [*PROBLEMS, "left out"]).query("problem != 'left out'")


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def all_pairs(tmp_path_factory):
    """A study with traces and no control."""
    folder = tmp_path_factory.mktemp("pairs")
    traces = FINALS.merge(FINALS.run.iloc[1:4].rename("evaluations"), how="cross")
    traces["error"] *= 4 - traces.evaluations
    ecreport.build(traces, folder, format="html")
    return folder / "report.html"


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens a file or a document. The test then fails if it complained or fetched anything."""
    faults, contexts = [], []

    def opened(file, width=1280, **options):
        if not hasattr(file, "as_uri"):
            (tmp_path / "page.html").write_bytes(html_report(file, Settings(), {}, {}))
            file = tmp_path / "page.html"
        own = (file.as_uri(), "blob:", "data:")
        contexts.append(browser.new_context(viewport={"width": width, "height": 600}, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on(
            "request", lambda request: request.url.startswith(own) or faults.append(request.url)
        )
        page.goto(file.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def open_report(open_page, bundle):
    return lambda *arguments, **options: open_page(bundle / "report.html", *arguments, **options)


def pasted(page):
    """The clipboard's text and HTML."""
    page.evaluate(
        """const box = document.createElement("textarea");
        document.body.prepend(box);
        box.onpaste = ({ clipboardData }) => {
          window.pasted = ["text/plain", "text/html"].map((type) => clipboardData.getData(type));
          box.remove();
        };
        box.focus()"""
    )
    page.keyboard.press("ControlOrMeta+V")
    return page.evaluate("window.pasted")


def saved(page, figure, label):
    with page.expect_download() as download:
        page.locator(figure).get_by_role("button", name=label).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def expected_pairs():
    """Each ordered pair's mark and Â₁₂ on each problem: SciPy's test, with Holm's rule by hand."""
    samples = {key: own.error.to_numpy() for key, own in FINALS.groupby(["problem", "algorithm"])}
    pairs = [(problem, *pair) for problem in PROBLEMS for pair in combinations(ALGORITHMS, 2)]
    raw = {
        (f, a, b): mannwhitneyu(samples[f, a], samples[f, b], method="exact")[1]
        for f, a, b in pairs
    }
    found, adjusted = {}, 0
    for done, (f, a, b) in enumerate(sorted(pairs, key=raw.get)):
        adjusted = max(adjusted, raw[f, a, b] * (len(pairs) - done))
        for one, other in ((a, b), (b, a)):
            a12 = np.less.outer(samples[f, one], samples[f, other]).mean()
            found[f, one, other] = ("≈" if adjusted > 0.05 else "+" if a12 > 0.5 else "−", a12)
    assert {mark for mark, _ in found.values()} == set("+−≈")
    return found


def test_any_algorithm_can_be_the_one_to_compare_with(open_page, all_pairs):
    page, pairs = open_page(all_pairs), expected_pairs()
    table, choice = page.locator(f"{MAIN_TABLE} table"), page.get_by_label("Compare with")
    at_first = table.inner_text().split()
    for chosen in ALGORITHMS:
        choice.select_option(label=chosen)
        marks = [[pairs.get((f, a, chosen), [""])[0] for a in ALGORITHMS] for f in PROBLEMS]
        shown = [mark[:1] for mark in table.locator(".mark").all_text_contents()]
        assert shown == [mark for row in marks for mark in row]
        counts = ["/".join(str(own.count(m)) for m in "+−≈") for own in zip(*marks, strict=True)]
        counts[ALGORITHMS.index(chosen)] = ""
        assert table.locator("tfoot tr").first.locator("td").all_text_contents() == counts
    expect(page.get_by_role("status")).to_contain_text("compare each algorithm with A4")
    table.locator("tbody td").nth(4).click()
    for part in ("A1 against A4 on F2", "adjusted p", f"Â₁₂ = {pairs['F2', 'A1', 'A4'][1]:.2f}"):
        expect(page.get_by_role("tooltip")).to_contain_text(part)
    choice.select_option(label="none")
    assert table.inner_text().split() == at_first
    table.locator("tbody td").nth(7).click()
    beaten_by = ", ".join(name for name in ALGORITHMS[:3] if pairs["F2", "A4", name][0] == "−")
    expect(page.get_by_role("tooltip")).to_contain_text(f"Against {beaten_by}: significantly worse")


def test_each_problem_has_its_pairs_and_links_without_javascript(open_page, all_pairs):
    page, pairs = open_page(all_pairs, 375, java_script_enabled=False), expected_pairs()
    assert page.locator(":is(button, select):visible").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    first = page.locator(f"{MAIN_TABLE} tbody td").first
    assert first.get_attribute("title") == "A1 on F1: n = 12"
    page.locator(MAIN_TABLE).get_by_role("link", name="F2").click()
    section = page.locator("section:target")
    expect(section.get_by_role("heading", name="F2")).to_be_in_viewport()
    cells = iter(section.locator(".pairs td").all_text_contents())
    for one in ALGORITHMS:
        for other in ALGORITHMS:
            mark, a12 = pairs.get(("F2", one, other), ("", None))
            assert f"({a12:.2f}) {mark}" in next(cells) if mark else next(cells) == ""
    section.get_by_role("link", name="Its row").click()
    expect(page.locator(f"{MAIN_TABLE} tr:target")).to_contain_text("F2")
    page.locator("#to-contents").click()
    page.get_by_role("link", name="Methods").click()
    expect(page.locator("#methods > h2")).to_be_in_viewport()


def test_a_cell_leads_to_its_plots_and_curve_and_back(open_page, all_pairs):
    page = open_page(all_pairs)
    cell = page.locator(f"{MAIN_TABLE} tbody td").nth(6)
    for name, figure in (("Box plots", "boxes"), ("Curves", "convergence")):
        cell.click()
        page.locator("#detail").get_by_role("link", name=name).click()
        panel = page.locator(f"#figure-{figure}-error :target")
        expect(panel).to_be_in_viewport()
        expect(panel).to_contain_text("F2")
        page.get_by_role("link", name="Back to F2 in Table").click()
        expect(cell).to_be_focused()
        expect(cell).to_be_in_viewport()
    page.locator("#figure-boxes-error [data-problem]").last.click()
    expect(page.locator(f"{MAIN_TABLE} tr:target")).to_contain_text("F3")


def test_names_show_as_typed_in_tables_sentences_and_figures(open_report):
    page = open_report()
    assert page.title() == page.inner_text("h1") == "<i>A</i> & B"
    heads = page.locator(f"{MAIN_TABLE} thead").inner_text()
    labels = "".join(page.locator("#summary svg text").all_text_contents())
    for name in AWKWARD_NAMES:
        assert name in heads
        assert name in labels
    assert "$x^$" in page.inner_text(".finding")
    assert page.locator("h3").first.inner_text() == "<b>F0</b>"
    page.locator(f"{MAIN_TABLE} tbody td").first.click()
    details = f"{AWKWARD_NAMES[0]} against $x^$ on <b>F0</b>"
    expect(page.get_by_role("tooltip")).to_contain_text(details)


def test_the_contents_find_words_in_any_order_by_keyboard(open_report):
    page = open_report()
    page.keyboard.press("Tab")
    for typed, found in {
        "f1": ["F1"],
        "16": ["F16"],
        "nothing": [],
        "f12 problem": ["F12"],
    }.items():
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type(typed)
        assert page.locator("nav ul li:visible").all_inner_texts() == found
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="F12")).to_be_in_viewport()
    page.get_by_role("link", name="Results").press("Enter")
    expect(page.locator("nav [aria-current]")).to_contain_text("Results")


def test_a_cells_details_show_on_hover_and_can_be_selected(open_report):
    page = open_report()
    tooltip = page.get_by_role("tooltip")
    page.locator(f"{MAIN_TABLE} tbody td").first.hover()
    expect(tooltip).to_be_in_viewport(ratio=1)
    tooltip.click(click_count=3)
    selected = page.evaluate("getSelection().toString()")
    assert all(part in selected for part in ("n = 12", "adjusted p", "Â₁₂"))
    page.mouse.click(0, 0)
    expect(tooltip).to_be_hidden()


def test_the_keyboard_walks_a_table_hears_each_cell_and_follows_its_links(open_report):
    page = open_report()
    tooltip, cells = page.get_by_role("tooltip"), page.locator(f"{MAIN_TABLE} tbody td")
    page.locator(f"{MAIN_TABLE} button").last.focus()
    for key in ("Tab", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(cells.nth(7)).to_be_focused()
    expect(page.get_by_role("status")).to_contain_text("(μ+λ)-ES against $x^$ on F1:")
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
    expect(cells.nth(7)).to_be_focused()
    expect(tooltip).to_be_hidden()
    page.keyboard.press("Tab")
    assert page.locator(f"{MAIN_TABLE} :focus").count() == 0
    for key in ("Shift+Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="F1", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_the_button_copies_the_tables_latex_by_keyboard(open_report, bundle, clipboard_api):
    page = open_report()
    key = "results-error" if clipboard_api else "ranking-error"
    if not clipboard_api:
        page.evaluate("delete Navigator.prototype.clipboard")
    page.locator(f"#table-{key}").get_by_role("button", name="Copy LaTeX").press("Enter")
    expect(page.get_by_role("status")).to_have_text("Copied")
    assert pasted(page)[0] == (bundle / "latex" / "tables" / f"{key}.tex").read_text("utf-8")


def test_the_limits_of_an_interval_are_copied_as_two_numbers(open_page):
    table = table_of(["IQM"], ["A"], lambda *_: Cell("0.5", "[−0.1, 1,200]"))
    page = open_page(document_of(table))
    page.get_by_role("button", name="Copy table").click()
    expect(page.get_by_role("status")).to_have_text("Copied")
    lines = pasted(page)[0].splitlines()
    assert lines == ["Problem\tIQM\tIQM low\tIQM high", "A\t0.5\t-0.1\t1200"]


def test_a_table_is_copied_as_text_and_as_html_and_saved_as_csv(open_page):
    cells = [Cell("−1.5E−03", "(2.0E+00)", "+†", bold=True, shade=1), Cell("3/1/8"), Cell("1,200")]
    table = table_of(["=A", 'B, "b"', "C"], ["F1"], lambda _, column: cells[column])
    columns = (*(replace(each, spanner=("Both",)) for each in table.columns[1:]),)
    rows = (replace(table.rows[0], band=("Easy",)),)
    page = open_page(document_of(replace(table, columns=(table.columns[0], *columns), rows=rows)))
    expected = [
        ["Problem", "'=A", "'=A spread", "'=A mark", 'Both: B, "b"', "Both: C"],
        ["Easy", "", "", "", "", ""],
        ["F1", "-1.5E-03", "2.0E+00", "'+†", "'3/1/8", "1200"],
    ]
    page.get_by_role("button", name="Copy table").click()
    expect(page.get_by_role("status")).to_have_text("Copied")
    text, markup = pasted(page)
    assert list(csv.reader(io.StringIO(text), delimiter="\t")) == expected
    copied = html.fromstring(markup)
    first, *others = copied.xpath("//tbody//td")
    assert [each.text_content() for each in (first, *others)] == [
        "−1.5E−03 (2.0E+00) +†",
        "3/1/8",
        "1,200",
    ]
    assert first.find("b") is not None
    assert "background" in first.get("style")
    assert 'mso-number-format:"\\@"' in others[0].get("style")
    assert [each.text for each in copied.iter("p")] == ["Table 1. Some values.", "A note."]
    name, content = saved(page, "#table-t1", "Save CSV")
    assert (name, list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))) == (
        "t1.csv",
        expected,
    )


def test_a_dark_theme_turns_the_figures_too_but_saves_them_on_white(open_page, all_pairs):
    page, figure = open_page(all_pairs, color_scheme="dark"), "#figure-ranks-error"

    def greys(picture):
        return np.asarray(Image.open(io.BytesIO(picture)).convert("L"))

    dark = greys(page.locator(f"{figure} svg").screenshot())
    assert np.median(dark) < 40 < 180 < dark.max()
    name, svg = saved(page, figure, "Save SVG")
    drawing = etree.fromstring(svg)
    assert name == "ranks-error.svg"
    assert "A1" in "".join(drawing.itertext())
    png = greys(saved(page, figure, "Save PNG")[1])
    assert png.shape[1] >= float(drawing.get("width").removesuffix("pt")) / 72 * 300
    assert png.min() < 40 < 250 < np.median(png)
    page.get_by_role("button", name="Light theme").click()
    assert np.median(greys(page.locator(f"{figure} svg").screenshot())) == 255


def wide_table(count):
    def cell(row, column):
        return Cell(f"{row + 1}.{column:02}E+01", "± 1.23E+01", "+")

    return document_of(table_of(numbered("Alg", count), numbered("F", 3), cell))


@pytest.mark.parametrize(("count", "script"), [(12, True), (20, True), (20, False)])
def test_printing_on_a4_cuts_nothing_off(open_page, count, script):
    page = open_page(wide_table(count), java_script_enabled=script)
    with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
        [sheet] = pdf.pages
        words = sheet.extract_words(x_tolerance=1, extra_attrs=["size"])
    assert max(word["x1"] for word in words) < sheet.width - 38
    texts = [word["text"] for word in words]
    assert {f"{r}.{c:02}E+01" for r in (1, 2, 3) for c in range(count)} <= set(texts)
    assert texts.count(f"Alg{count}") == texts.count("Problem") >= 1 + script
    assert not script or min(word["size"] for word in words) >= 7.4


def test_a_wide_screen_shows_twenty_algorithms_whole(open_page):
    page = open_page(wide_table(20), 2200)
    expect(page.locator("#table-t1")).to_have_attribute("data-fit", "whole")
    expect(page.locator("thead th").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [375, 1280])
def test_headings_stay_in_view_and_the_page_never_scrolls_sideways(open_report, width):
    page = open_report(width)
    page.wait_for_selector(f"{MAIN_TABLE}[data-fit]")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.locator(MAIN_TABLE).evaluate("(figure) => figure.scrollIntoView()")
    page.locator(f"{MAIN_TABLE} tbody td").last.evaluate("(td) => td.scrollIntoView(false)")
    expect(page.locator(f"{MAIN_TABLE} tbody tr").first).not_to_be_in_viewport(ratio=1)
    expect(page.locator(f"{MAIN_TABLE} thead th").first).to_be_in_viewport()
    label = page.locator(f"{MAIN_TABLE} tbody th").nth(-2)
    expect(label).to_be_in_viewport(ratio=0.9)
    if width == 375:
        expect(label).not_to_have_css("box-shadow", "none")
        page.get_by_role("link", name="Contents").click()
        expect(page.get_by_role("link", name="Methods")).to_be_in_viewport()
        page.get_by_role("link", name="Close").click()
        expect(label).to_be_in_viewport(ratio=0.9)


def test_decimal_points_stand_under_one_another(open_page):
    texts = ["0.00123", "−12.5", "1,234", "7.0"]
    table = table_of(["A"], numbered("F", 4), lambda row, _: Cell(texts[row], mark="+†"[:row]))
    lefts = open_page(document_of(table)).evaluate(
        """[...document.querySelectorAll("tbody td")].map((cell) => {
          const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
          const range = new Range();
          range.setStart(text, (text.data + ".").indexOf("."));
          range.collapse(true);
          return range.getBoundingClientRect().left;
        })"""
    )
    assert max(lefts) - min(lefts) < 1.5
