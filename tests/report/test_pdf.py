"""The finished PDF: fonts, metadata, navigation, figures and repeatability."""

import getpass
import io
import os
import subprocess
import sys

import pdfplumber
import pikepdf
import pytest

import ecreport
from ecreport.model.settings import Settings
from ecreport.render.pdf.layout import lay_out
from ecreport.render.pdf.overlay import assemble
from tests.report.documents import AWKWARD_NAMES, document_of, figure_of, table_of


@pytest.fixture(scope="module")
def pdf(bundle):
    with pikepdf.open(bundle / "report.pdf") as opened:
        yield opened


@pytest.fixture(scope="module")
def pages(bundle):
    with pdfplumber.open(bundle / "report.pdf") as opened:
        yield opened.pages


def test_fonts_are_embedded_and_none_is_of_type_3(pdf):
    dictionaries = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary)]
    fonts = [each for each in dictionaries if each.get("/Type") == "/Font"]
    assert len(fonts) > 4
    for font in fonts:
        assert font.Subtype != "/Type3"
        descriptor = font.get("/DescendantFonts", [font])[0].FontDescriptor
        assert {"/FontFile2", "/FontFile3"} & set(descriptor.keys())


def test_metadata_is_the_title_and_the_software(pdf, bundle):
    assert set(pdf.docinfo.keys()) == {"/Title", "/Creator", "/Producer"}
    assert pdf.docinfo.Title == "<i>A</i> & B"
    assert "/Metadata" not in pdf.Root
    written = "".join(str(each.unparse(resolved=True)) for each in pdf.objects)
    for secret in (bundle.parent.name, sys.prefix, f"({getpass.getuser()})", "Date", "file:"):
        assert secret not in written


def test_all_text_lies_within_the_margins(pages):
    for page in pages:
        for character in (each for each in page.chars if each["text"].strip()):
            assert 56 < character["x0"] <= character["x1"] < page.width - 56
            assert 15 < character["top"] < character["bottom"] < page.height - 15


def test_pages_are_numbered_and_the_summary_fits_the_first(pages):
    for number, page in enumerate(pages, 1):
        assert page.crop((0, page.height - 50, page.width, page.height)).extract_text() == str(
            number
        )
    first = pages[0].extract_text()
    assert "Figure 1." in first
    for name in AWKWARD_NAMES:
        assert first.count(name) >= 2, "in the table and in the rank diagram"


def test_bookmarks_and_links_lead_to_their_pages(pdf, pages):
    def page_of(destination):
        return pages[pikepdf.Page(destination[0]).index].extract_text()

    with pdf.open_outline() as outline:
        sections = {" ".join(item.title.split()): item for item in outline.root}
    assert list(sections)[:2] == ["1 Summary", "2 Results"]
    problems = sections["4 Each problem"].children
    assert len(problems) == 17
    for item in problems:
        assert item.title in page_of(item.destination).splitlines()
    targets = pikepdf.NameTree(pdf.Root.Names.Dests)
    links = [str(a.Dest) for page in pdf.pages for a in page.get("/Annots", []) if "/Dest" in a]
    assert "[1]" in page_of(targets[links[0]])
    assert all(link in targets for link in links)


def test_each_figure_fills_its_own_blank():
    document = document_of(figure_of(20, 1), figure_of(3, 2), figure_of(45, 3))
    laid_out = lay_out(document, Settings())
    drawings, output = pikepdf.new(), io.BytesIO()
    for index, blank in laid_out.blanks.items():
        size = blank.right - blank.left, blank.top - blank.bottom
        page = drawings.add_blank_page(page_size=size)
        page.contents_add(f"{index / 2} 1 0 rg 0 0 {size[0]} {size[1]} re f".encode())
    drawings.save(output)
    with pdfplumber.open(io.BytesIO(assemble(laid_out, output.getvalue()))) as pdf:
        for index in range(3):
            page = pdf.pages[laid_out.blanks[index].page]
            (box,) = (r for r in page.rects if r["non_stroking_color"] == (index / 2, 1, 0))
            (caption,) = page.search(f"Figure {index + 1}.")
            assert 0 < caption["top"] - box["bottom"] < 10
            assert box["x0"] + box["x1"] == pytest.approx(page.width, abs=0.1)


def test_the_same_study_gives_the_same_bytes_in_another_process(sample_data, tmp_path):
    study, options = sample_data / "paired.csv", ["--exclude", "algorithm=GA"]
    ecreport.build(study, tmp_path / "here", exclude=["algorithm=GA"])
    command = [sys.executable, "-m", "ecreport", "build", study, "-o", tmp_path / "there", *options]
    environment = os.environ | {"PYTHONHASHSEED": "99", "TZ": "Asia/Tokyo"}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    for name in ("report.pdf", "report.html"):
        assert (tmp_path / "here" / name).read_bytes() == (tmp_path / "there" / name).read_bytes()


def test_progress_rises_to_one():
    shares = []
    lay_out(document_of(table_of(["A"], ["F"] * 90), figure_of(30)), Settings(), shares.append)
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert shares[0] > 0 and shares[-1] == 1


WITHOUT_PANGO = """
import cffi, sys
from ecreport.model.errors import OutputError
from ecreport.render.pdf.weasyprint_setup import load_weasyprint

def missing(self, name, flags=0):
    raise OSError(f"cannot load library {name!r}")

cffi.FFI.dlopen = missing
conda = sys.argv[1]
systems = ("linux", "/"), ("darwin", "/"), ("win32", conda), ("darwin", conda)
for sys.platform, sys.prefix in systems:
    try:
        load_weasyprint()
    except OutputError as error:
        print(error)
"""


def test_without_pango_the_error_gives_the_command_for_each_system(tmp_path):
    (tmp_path / "conda-meta").mkdir()
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_PANGO, tmp_path], capture_output=True, text=True
    )
    assert run.stderr == ""
    here, on_a_mac, on_windows, in_conda = (
        line for line in run.stdout.splitlines() if line.startswith("The PDF")
    )
    assert "Pango" in here and "install" in here
    assert "brew install pango" in on_a_mac and "DYLD_FALLBACK_LIBRARY_PATH" in on_a_mac
    assert "pacman" in on_windows and "WEASYPRINT_DLL_DIRECTORIES" in on_windows
    assert "To get it: conda install -c conda-forge weasyprint." in in_conda
