"""The HTML file as a file."""

from collections import Counter

from ecreport.model.settings import Settings
from ecreport.render.html import html_report
from tests.report.documents import document_of, table_of
from tests.report.reading import parse_html, text_of


def test_ids_are_unique_and_every_link_leads_to_one_or_to_a_doi(bundle):
    page = parse_html((bundle / "report.html").read_bytes())
    ids = Counter(element.get("id") for element in page.iter() if element.get("id"))
    assert max(ids.values()) == 1
    links = {link.get("href") for link in page.iter("a")}
    assert any(link.startswith("#ref-") for link in links)
    assert {link for link in links if link[1:] not in ids and "//doi.org/" not in link} == set()


def test_every_figure_has_a_text_alternative_and_a_numbered_caption(bundle):
    page = parse_html((bundle / "report.html").read_bytes())
    figures = [each for each in page.iter("figure") if each.get("id").startswith("figure-")]
    assert len(figures) > 3
    for number, figure in enumerate(figures, 1):
        assert len(figure.find(".//*[@role='img']").get("aria-label")) > 20
        assert text_of(figure.find("figcaption")).startswith(f"Figure {number}. ")


def test_latex_for_the_button_stays_text():
    source = "</template><script>&amp; \\\\\n"
    document = document_of(table_of(["A"], ["F1"]))
    page = parse_html(html_report(document, Settings(), {}, {"t1": source}))
    assert text_of(page.find(".//template")) == source
    assert len(page.findall(".//script")) == 1
