"""What we assume of WeasyPrint and Matplotlib beyond their documented interfaces.

pyproject.toml bounds both at the versions that these tests last passed with. To raise a bound,
install the new version and run the tests of this folder and of tests/figures.
"""

import io
import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import matplotlib
import pdfplumber
import pikepdf
import pytest
import weasyprint
from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from packaging.requirements import Requirement

FONTS = Path(matplotlib.__file__).parent / "mpl-data" / "fonts" / "ttf"
STIX = FontProperties(fname=FONTS / "STIXGeneral.ttf", size=10)
PAGE = "<style>@page { size: 400px 300px; margin: 0 } * { margin: 0 }</style>"


@pytest.mark.parametrize("name", ["matplotlib", "weasyprint"])
def test_the_library_has_an_upper_bound(name):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    declared = map(Requirement, project["project"]["dependencies"])
    [bounds] = (each.specifier for each in declared if each.name == name)
    assert version(name) in bounds and "999" not in bounds


def laid_out(body, **options):
    return weasyprint.HTML(string=PAGE + body).render(**options)


def test_weasyprint_gives_an_anchor_as_its_box_in_pixels_in_a_dict_that_we_may_change():
    box = "position: absolute; left: 10px; top: 20px; width: 30px; height: 40px"
    [page] = laid_out(f'<div id="box" style="{box}"></div>').pages
    assert tuple(page.anchors.pop("box")) == (10, 20, 40, 60)
    assert "box" not in page.anchors


def test_weasyprint_gives_a_bookmark_as_level_label_position_and_state():
    [page] = laid_out('<h1 style="margin-top: 50px">Results</h1>').pages
    assert page.bookmarks == [(1, "Results", (0, 50), "open")]


def test_weasyprint_writes_any_object_with_these_attributes_as_a_page():
    class Layers:
        def paint(self, stream, scale):
            for page in pages:
                page.paint(stream, scale)

    documents = laid_out("<p>under</p>"), laid_out('<p style="margin-top: 99px">over</p>')
    pages, layers = [document.pages[0] for document in documents], Layers()
    for name in "width", "height", "bleed", "forms", "bookmarks", "links", "anchors":
        setattr(layers, name, getattr(pages[0], name))
    with pdfplumber.open(io.BytesIO(documents[0].copy([layers]).write_pdf())) as pdf:
        assert pdf.pages[0].extract_text().split() == ["under", "over"]
        assert (pdf.pages[0].width, pdf.pages[0].height) == (300, 225)


def test_weasyprint_lets_documents_share_fonts_counters_and_a_fetcher_of_ours():
    class Fetcher(weasyprint.URLFetcher):
        def fetch(self, url, headers=None):
            return weasyprint.urls.URLFetcherResponse(url, Path(STIX.get_file()).read_bytes())

    shared = {
        "font_config": weasyprint.text.fonts.FontConfiguration(),
        "counter_style": weasyprint.css.counters.CounterStyle(),
    }
    rules = "@font-face { font-family: Own; src: url(font:own) } p { font-family: Own }"
    style = weasyprint.CSS(string=rules, url_fetcher=Fetcher(), **shared)
    for _ in range(2):
        content = laid_out("<p>a</p>", stylesheets=[style], **shared).write_pdf()
        with pdfplumber.open(io.BytesIO(content)) as pdf:
            assert "Own" in pdf.chars[0]["fontname"]


def test_weasyprint_gives_each_page_resources_that_have_xobjects():
    with pikepdf.open(io.BytesIO(laid_out("<p>a</p>").write_pdf())) as pdf:
        assert "/XObject" in pdf.pages[0].Resources


def test_matplotlib_ships_our_fonts_beside_its_code():
    stix = {f"STIXGeneral{face}.ttf" for face in ("", "Bol", "Italic")}
    dejavu = {f"DejaVu{face}.ttf" for face in ("Serif", "Sans", "SansMono")}
    assert stix | dejavu <= {file.name for file in FONTS.iterdir()}
    assert ord("α") in get_font(FONTS / "STIXGeneral.ttf").get_charmap()


def test_matplotlib_measures_text_in_points_without_a_figure():
    # A digit of STIX is half an em wide.
    width, _, _ = text_to_path.get_text_width_height_descent("0" * 20, STIX, False)
    assert width == pytest.approx(100, abs=1)


def test_matplotlib_sends_pdf_text_through_write_so_that_it_can_be_used_again():
    class Recording(PdfFile):
        kept = None

        def write(self, data):
            super().write(data) if self.kept is None else self.kept.append(data)

    content = io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):
        file = Recording(content, dict.fromkeys(["Creator", "Producer", "CreationDate"]))
        file.newPage(2, 2)
        renderer = RendererPdf(file, 72, 2, 2)
        pen = renderer.new_gc()
        renderer.check_gc(pen, pen.get_rgb())
        file.kept = []
        renderer.draw_text(pen, 0, 0, "word", STIX, 0)
        operators, file.kept = b"".join(file.kept), None
        for height in 20, 80:
            file.write(b"q 1 0 0 1 9 %d cm\n%bQ\n" % (height, operators))
        renderer.finalize()
        file.finalize()
        file.close()
    with pdfplumber.open(content) as pdf:
        assert pdf.pages[0].extract_text().split() == ["word", "word"]
        assert not any(pdf.metadata.values())
    assert b"/Type3" not in content.getvalue()


def test_matplotlib_writes_an_svg_path_as_its_data_and_then_its_style():
    written = io.StringIO()
    renderer = RendererSVG(10, 10, written, metadata={"Date": None})
    renderer.draw_path(renderer.new_gc(), Outline([(1, 2), (3, 4)]), Affine2D(), (1, 0, 0, 1))
    renderer.finalize()
    [(data, style)] = re.findall(r'<path d="([^"]*)" style="([^"]*)"', written.getvalue())
    assert data == "M 1 8 \nL 3 6 \n"
    assert style.startswith("fill: #ff0000; stroke: #000000")
