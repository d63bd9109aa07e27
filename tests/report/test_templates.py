"""A user's templates replace ours, and still cannot make the PDF read anything."""

import io
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pdfplumber
import pytest

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.render.html import html_report
from ecreport.render.pdf.layout import lay_out
from tests.report.documents import document_of, numbered, table_of

DOCUMENT = document_of(table_of(numbered("A", 30), ["F1"]))


def settings_with(folder, **templates):
    for name, content in templates.items():
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, "utf-8")
    return Settings(templates=str(folder))


def first_page(settings):
    return pdfplumber.open(io.BytesIO(lay_out(DOCUMENT, settings).pdf)).pages[0]


def test_one_file_replaces_its_namesake_and_the_rest_stay(tmp_path):
    table = "{% macro table(block, latex) %}<p>{{ block.rows|length }} row</p>{% endmacro %}"
    files = {"html/table.html": table, "html/custom.css": "h1 { color: teal }"}
    page = html_report(DOCUMENT, settings_with(tmp_path, **files), {}, {}).decode()
    assert "<p>1 row</p>" in page
    assert "<h1>A study</h1>" in page
    assert "h1 { color: teal }" in page


def test_tables_fit_the_page_that_a_users_style_sheet_sets(tmp_path):
    style = "@page { size: 900pt 500pt; margin: 100pt }"
    page = first_page(settings_with(tmp_path, **{"pdf/custom.css": style}))
    assert page.width == 900
    assert 760 < max(character["x1"] for character in page.chars) <= 800


def test_a_mistake_in_a_template_is_named(tmp_path):
    with pytest.raises(InputError, match=r"pdf/table\.html, line 2"):
        lay_out(DOCUMENT, settings_with(tmp_path, **{"pdf/table.html": "\n{% if %}"}))


def test_the_pdf_fetches_nothing_from_a_server_or_a_file(tmp_path):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    sheet = tmp_path / "private.css"
    sheet.write_text("h1::after { content: 'LEAKED' }")
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = (
            f'<link rel="stylesheet" href="{sheet.as_uri()}">'
            f'<link rel="stylesheet" href="{address}/a.css">'
            f'<h1>Mine</h1><img src="{address}/a.png">'
        )
        page = first_page(settings_with(tmp_path, **{"pdf/report.html": template}))
        server.shutdown()
    assert page.extract_text().splitlines()[0] == "Mine"
    assert requests == []
