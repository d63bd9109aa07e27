"""Nothing is clipped, overlaps or loses letters, as a PDF reader sees the figures."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ecreport.model.grid import Axis, Grid
from ecreport.render.figures.layout import lay_out
from ecreport.render.figures.size import REPORT_HEIGHT, REPORT_WIDTH, figure_size
from tests.figures import cases
from tests.figures.cases import CASES
from tests.figures.geometry import draw, faults, first_page, text_of

pytestmark = pytest.mark.filterwarnings("error")

REPORT = (REPORT_WIDTH, REPORT_HEIGHT)
NARROW = (345, 460)
TWO_COLUMNS = (514, 579, 251)


@pytest.fixture(scope="module", params=[TWO_COLUMNS, NARROW], ids=["two-columns", "narrow"])
def drawn(request):
    return request.param, draw(CASES, venue=request.param).files


@pytest.mark.parametrize("key", CASES)
def test_text_is_whole_and_apart(drawn, key):
    limits, files = drawn
    size = figure_size(CASES[key], *limits)
    assert size[0] <= limits[0] and size[1] <= limits[1]
    assert first_page(files[key]).get_size() == pytest.approx(size)
    assert faults(files[key]) == []
    assert "…" not in text_of(files[key])


@pytest.mark.parametrize("key", CASES)
def test_type_has_seven_points_unless_fifty_long_names_forbid_it(key):
    sketch = lay_out(CASES[key], figure_size(CASES[key], *TWO_COLUMNS))
    if key.startswith(("fifty", "hundred")):
        assert min(label.size for label in sketch.all_labels()) >= 5.3
    else:
        assert min(run.size for run in sketch.all_runs()) >= 7


def test_the_check_notices_overlap_and_clipping(monkeypatch):
    monkeypatch.setattr("ecreport.render.figures.lettering.fit", lambda texts, *_: (texts, 30))
    found = faults(draw({"k": CASES["ten"]}, venue=NARROW).files["k"])
    assert "clipped" in found and len(found) > 1


def test_names_print_as_typed(drawn):
    for key in ("awkward", "share-curves"):
        text = text_of(drawn[1][key]).replace(" ", "")
        assert all(name.replace(" ", "") in text for name in cases.AWKWARD)


def test_a_figure_takes_a_column_unless_it_needs_the_page():
    for key in ("two-ranks", "ranks", "intervals", "few-effects"):
        assert figure_size(CASES[key], *REPORT)[0] == 240
    in_a_column = ("control-ranks", "intervals", "wins", "convergence", "two-boxes", "simplex")
    assert {figure_size(CASES[key], *TWO_COLUMNS)[0] for key in in_a_column} == {251}
    assert {figure_size(CASES[key], *TWO_COLUMNS)[0] for key in ("ten", "curve-grid")} == {514}


@pytest.mark.parametrize(
    ("count", "width", "shape"), [(8, "auto", (4, 2)), (8, "column", (2, 4)), (29, "auto", (5, 6))]
)
def test_panels_are_arranged_in_even_rows_of_equal_panels(count, width, shape):
    plot = replace(cases.curve_grid(count, cases.names(9)), width=width)
    frames = lay_out(plot, figure_size(plot, *TWO_COLUMNS)).frames
    assert (len({each.left for each in frames}), len({each.top for each in frames})) == shape
    sizes = np.array([(each.x.scale.length, each.y.scale.length) for each in frames])
    assert np.ptp(sizes, axis=0).max() < 1e-6 and sizes.min() > 60


def test_equal_units_are_equally_long():
    (frame,) = lay_out(CASES["simplex"], (251, 200)).frames
    across, up = (np.ptp(axis.scale.place([0, 0.5])) for axis in (frame.x, frame.y))
    assert across == pytest.approx(up)


def test_a_name_of_any_length_loses_its_middle_and_nothing_else_moves_out():
    plot = cases.distribution(cases.normal(2), ["start" + "x" * 500 + "end", "a\tb\nc\x00"])
    content = draw({"k": plot}, venue=NARROW).files["k"]
    assert faults(content) == []
    assert re.search(r"startx+….*end", text_of(content), re.DOTALL)
    assert "a b c" in text_of(content)


def test_a_pair_of_long_names_fits_an_interval_plot():
    pairs = [f"{name} − {name}" for name in cases.names(50, long=True)]
    content = draw({"k": cases.intervals(pairs)}, venue=NARROW).files["k"]
    assert faults(content) == []
    assert pairs[49] in text_of(content)


labels = st.text("WMil _-/fj(1é", min_size=1, max_size=40)
runs = st.lists(st.floats(width=64), min_size=1, max_size=6)


@settings(max_examples=10, phases=[Phase.generate])
@given(st.lists(st.tuples(labels, runs), min_size=1, max_size=6), labels, st.booleans())
def test_any_runs_and_names_can_be_drawn(rows, title, control):
    names, columns = zip(*rows, strict=True)
    (panel,) = cases.convergence(names).panels
    traces = tuple(
        replace(curve, x=curve.x[: len(y)], y=np.array(y), low=None, high=None)
        for curve, y in zip(panel.layers[1:], columns, strict=True)
    )
    plots = {
        "runs": cases.distribution(columns, list(names), control, title),
        "boxes": cases.box_grid([columns] * 3, list(names), "log" if control else "auto"),
        "curves": Grid((replace(panel, layers=traces, y=Axis(title)),)),
        "ranks": cases.ranks(names),
        "heat": cases.heat_map(names, names),
        "levels": cases.factors(names),
    }
    files = draw(plots, venue=NARROW).files
    assert {key: found for key, content in files.items() if (found := faults(content))} == {}
