"""The drawing process, and the files that it returns."""

import os
import signal
import subprocess
import sys
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from ecreport.model.document import Figure
from ecreport.model.errors import OutputError
from ecreport.render.figures import DrawnFigures, FigureProcess, fonts
from ecreport.render.figures.outputs import draw_figures
from ecreport.render.figures.request import FigureRequest
from ecreport.render.figures.size import REPORT_HEIGHT, REPORT_WIDTH, Room, figure_size
from tests.figures import cases
from tests.figures.geometry import draw, first_page, text_of

KEYS = ("awkward", "zeros", "ranks", "effects", "convergence")
FIGURES = cases.figures(*KEYS)
PLOTS = {figure.key: figure.plot for figure in FIGURES}
VENUE = (345, 460)
SCRIPT = """
from ecreport.model.document import Figure
from ecreport.model.grid import Grid, IntervalBar, Panel, Series
from ecreport.render.figures import FigureProcess
figure = Figure("k", (), Grid((Panel((IntervalBar(Series("A", 0), 0, 1, 0, 2),)),)), "")
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def draw_all(progress=None):
    with FigureProcess() as figure_process:
        figure_process.start(FIGURES, {"screen", "page", "venue"}, VENUE)
        return figure_process.finish(progress)


@pytest.fixture(scope="module")
def result():
    done = []
    found = draw_all(done.append)
    assert done == [1, 2, 3, 4, 5]
    return found


def test_pages_are_in_order_at_the_reports_size(result):
    with pikepdf.open(BytesIO(result.pages)) as document:
        sizes = [tuple(map(float, page.MediaBox))[2:] for page in document.pages]
    expected = [figure_size(plot, REPORT_WIDTH, REPORT_HEIGHT) for plot in PLOTS.values()]
    assert sizes == [pytest.approx(size) for size in expected]
    assert tuple(result.files) == tuple(result.svgs) == KEYS
    assert result.notices == ()


def test_pdfs_embed_truetype_subsets_and_no_metadata(result):
    for content in (result.pages, *result.files.values()):
        with pikepdf.open(BytesIO(content)) as document:
            assert not document.docinfo.keys() and "/Metadata" not in document.Root
            fonts = list(document.pages[0].Resources.Font.as_dict().values())
            assert fonts
            for font in fonts:
                (inner,) = font.DescendantFonts
                assert inner.Subtype == "/CIDFontType2"
                assert len(inner.FontDescriptor.FontFile2.read_bytes()) < 40_000


def test_svgs_hold_only_paths_and_text(result):
    for svg in result.svgs.values():
        root = ElementTree.fromstring(svg)
        assert svg.startswith("<svg ") and root.get("viewBox")
        assert {each.tag.split("}")[1] for each in root.iter()} == {"svg", "g", "path", "text"}
        assert not {"id", "class", "style"} & {name for each in root.iter() for name in each.attrib}
    assert set(cases.AWKWARD) <= set(ElementTree.fromstring(result.svgs["awkward"]).itertext())


def test_the_bytes_depend_on_nothing_around_the_process(result, tmp_path, monkeypatch):
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\npdf.compression: 0\n")
    (tmp_path / "matplotlib.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["", str(tmp_path), *sys.path])
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("MATPLOTLIBRC", str(tmp_path))
    monkeypatch.setenv("MPLBACKEND", "a notebook's")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert draw_all() == result


def test_each_output_is_the_same_without_the_others():
    for venue in (VENUE, (516, 672)):
        together = draw(PLOTS, screen=True, page=True, venue=venue)
        assert draw(PLOTS, venue=venue) == DrawnFigures(files=together.files)
    assert draw(PLOTS, page=True) == DrawnFigures(pages=together.pages)
    assert draw(PLOTS, screen=True) == DrawnFigures(svgs=together.svgs)
    assert draw({}, screen=True, page=True, venue=VENUE) == DrawnFigures()


@pytest.mark.filterwarnings("error")
def test_letters_that_no_font_has_are_reported():
    found = draw({"k": cases.intervals(["\U0010fffd GA"])}, screen=True, venue=VENUE)
    assert "\U0010fffd GA" in found.svgs["k"]
    assert "\ufffd GA" in text_of(found.files["k"])
    assert len(found.notices) == 1


@pytest.mark.filterwarnings("error")
def test_another_script_is_set_in_an_installed_font():
    if not fonts.installed_families("遗传"):
        pytest.skip("needs a Chinese font")
    found = draw({"k": cases.intervals(["遗传 GA"])}, venue=VENUE)
    assert "遗传 GA" in text_of(found.files["k"]) and not found.notices
    with pikepdf.open(BytesIO(found.files["k"])) as document:
        for font in document.pages[0].Resources.Font.as_dict().values():
            # The file is declared as TrueType, whatever outlines the installed font has.
            assert "glyf" in TTFont(
                BytesIO(font.DescendantFonts[0].FontDescriptor.FontFile2.read_bytes())
            )


def test_png_and_svg_files_show_what_the_pdf_shows():
    plots = {key: cases.CASES[key] for key in ("box-grid", "convergence")}
    found = draw_figures(
        FigureRequest(plots, {"venue", "png", "svg"}, Room(*VENUE)), lambda done: None
    )
    for key in plots:
        picture = Image.open(BytesIO(found.pngs[key]))
        assert min(picture.info["dpi"]) >= 300 and set(picture.info) == {"dpi"}
        page = first_page(found.files[key])
        assert picture.width / picture.info["dpi"][0] * 72 == pytest.approx(page.get_width(), abs=1)
        one, other = (
            np.asarray(each.convert("L").resize((100, 70), Image.Resampling.BOX), dtype=float)
            for each in (picture, page.render(scale=4).to_pil())
        )
        assert np.corrcoef(one.ravel(), other.ravel())[0, 1] > 0.97
        texts = ElementTree.fromstring(found.svg_files[key]).itertext()
        assert sorted("".join(texts).replace(" ", "")) == sorted(
            "".join(text_of(found.files[key]).split())
        )


def test_each_problems_panel_has_an_anchor():
    (figure,) = cases.figures("box-grid")
    root = ElementTree.fromstring(draw({figure.key: figure.plot}, screen=True).svgs[figure.key])
    groups = {each.get("data-problem"): each for each in root if each.get("id")}
    assert {key: group.get("id") for key, group in groups.items()} == figure.anchors
    assert "F3" in groups["problem-f3"].itertext()


def test_a_failure_to_draw_is_a_message():
    with FigureProcess() as figure_process:
        broken = Figure("k", (), cases.Grid((None,)), "")
        figure_process.start([broken], {"screen"}, (480, 600))
        with pytest.raises(OutputError, match=r"AttributeError.*--no-figures"):
            figure_process.finish()


def test_a_process_that_was_ended_is_a_message():
    with FigureProcess() as figure_process:
        figure_process._process.kill()
        figure_process.start(FIGURES, {"screen"}, (480, 600))
        with pytest.raises(OutputError, match="ended early"):
            figure_process.finish()


def test_an_interrupt_ends_the_process_quietly(capfd):
    with pytest.raises(KeyboardInterrupt), FigureProcess() as figure_process:
        figure_process.start(cases.figures("deep"), {"screen", "page", "venue"}, VENUE)
        raise KeyboardInterrupt
    assert figure_process._process.poll() is not None
    assert capfd.readouterr() == ("", "")


def test_a_script_needs_no_main_guard(tmp_path):
    body = """
print("once")
with FigureProcess() as figure_process:
    figure_process.start([figure], {"screen"}, (480, 600))
    print(figure_process.finish().svgs["k"][:4])
"""
    (tmp_path / "script.py").write_text(SCRIPT + body)
    command = [sys.executable, "-W", "error", "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["once", "<svg"], "")


@posix_only
def test_the_process_dies_with_its_parent():
    # The parent hands this test's pipe to the process, so the pipe closes when both have ended.
    body = """
import functools, os, subprocess
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])
figure_process = FigureProcess()
os.kill(os.getpid(), 9)
"""
    done = subprocess.run([sys.executable, "-c", SCRIPT + body], stdout=subprocess.PIPE, timeout=60)
    assert done.returncode == -signal.SIGKILL
