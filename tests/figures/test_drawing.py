"""The Matplotlib figure that users get."""

import subprocess
import sys
from io import BytesIO

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ecreport.render.figures.drawing import matplotlib_figure
from tests.figures import cases
from tests.figures.cases import CASES
from tests.figures.geometry import faults, text_of

# Matplotlib 3.9 itself calls pyparsing by names that are now deprecated.
pytestmark = pytest.mark.filterwarnings("error", "ignore:.* deprecated( -|,) use")


def saved(figure, kind):
    file = BytesIO()
    figure.savefig(file, format=kind)
    return file.getvalue()


def pixels(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return bytes(canvas.buffer_rgba())


@pytest.mark.parametrize("key", [key for key in CASES if not key.startswith(("fifty", "hundred"))])
def test_a_saved_figure_is_whole(key):
    content = saved(matplotlib_figure(CASES[key]), "pdf")
    assert faults(content) == []
    assert b"/Type3" not in content


def test_names_are_not_read_as_mathematics():
    text = text_of(saved(matplotlib_figure(CASES["awkward"]), "pdf"))
    assert all(name in text for name in cases.AWKWARD[:4])


def test_the_axes_can_be_adjusted():
    figure = matplotlib_figure(CASES["convergence"])
    (axes,) = figure.axes
    assert (axes.get_xlabel(), axes.get_xscale()) == ("evaluations", "log")
    assert axes.get_xlim() == pytest.approx((10, 1e5), rel=0.15)
    axes.set(xlim=(1e3, 1e4), xlabel="calls")
    content = saved(figure, "pdf")
    assert "calls" in text_of(content)
    assert faults(content) == []


def test_the_users_settings_neither_change_nor_show():
    expected = pixels(matplotlib_figure(CASES["zeros"]))
    theirs = {"font.size": 30, "axes.grid": True, "text.usetex": True, "xtick.top": True}
    with matplotlib.rc_context(theirs):
        before = dict(matplotlib.rcParams.copy())
        assert pixels(matplotlib_figure(CASES["zeros"])) == expected
        assert dict(matplotlib.rcParams.copy()) == before


def test_it_shows_in_a_notebook_without_pyplot():
    script = """
import sys
from ecreport.model.grid import Grid, IntervalBar, Panel, Series
from ecreport.render.figures import FigureProcess, size
assert "matplotlib" not in sys.modules
from ecreport.render.figures.drawing import matplotlib_figure
figure = matplotlib_figure(Grid((Panel((IntervalBar(Series("A", 0), 0, 1, 0, 2),)),)))
assert figure._repr_png_()[1:4] == b"PNG"
assert not {"matplotlib.pyplot", "pandas"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
