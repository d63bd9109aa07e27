"""An axis tells the truth: each label, read as a number, stands where that number is drawn."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ecreport.model.grid import Axis, Box, Panel
from ecreport.render.figures.contents import ranges
from ecreport.render.figures.scales import ConstantScale, LogScale, is_squashed, scale_for
from ecreport.render.figures.ticks import choose_ticks


def value_scale(groups, start, end):
    values = np.concatenate(groups)
    return scale_for(values[np.isfinite(values)], is_squashed(groups, 25, 50), start, end)


pytestmark = pytest.mark.filterwarnings("error")

ORDINARY = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def read(text):
    sign, factor, power = re.fullmatch(r"(−?)([\d.]+?)??×?(?:10([⁻⁰¹²³⁴-⁹]+))?", text).groups()
    value = Fraction(factor or 1) * Fraction(10) ** int((power or "0").translate(ORDINARY))
    return -value if sign else value


def scale_of(*groups, length=150):
    return value_scale([np.array(group, dtype=float) for group in groups], 0, length)


def texts(scale):
    return [tick.text for tick in choose_ticks(scale).marks if tick.text]


wide_apart = st.lists(st.floats(-1e305, 1e305, allow_subnormal=False), min_size=2, max_size=6)
close_together = st.builds(
    lambda value, digits: [value, value * (1 + 10.0**-digits)],
    st.floats(-1e300, 1e300, allow_subnormal=False),
    st.floats(0, 13),
)


@settings(max_examples=300)
@given(wide_apart | close_together, st.integers(100, 400), st.booleans())
@example([1e-300, 1e300], 100, False)
@example([0.0, 1e-8, 1e3], 100, False)
@example([-1e3, 1e-8, 1e3], 100, False)
@example([99.99999999, 100.00000001], 100, False)
@example([-1.96e-183, -3.57e-183], 142, False)
@example([0.30195302986592587, 0.3019530298674786], 106, False)
def test_labels_stand_at_their_values(values, length, upright):
    ends = (length, 0) if upright else (0, length)
    scale = value_scale([np.array([value]) for value in values], *ends)
    places = scale.place(sorted(values))
    assert ((places > 3) & (places < length - 3)).all()
    assert (np.diff(places[::-1] if upright else places) >= 0).all()
    ticks = choose_ticks(scale, upright)
    marks, offset = ticks.marks, ticks.after_title
    labelled = [tick for tick in marks if tick.text]
    if isinstance(scale, ConstantScale):
        assert [float(read(tick.text)) for tick in labelled] == [pytest.approx(values[0], rel=1e-5)]
        return
    assert len(labelled) >= 2
    base = read(offset[3:]) * (1 if "−" in offset[:3] else -1) if offset else 0
    for position, text in labelled:
        assert scale.place(float(read(text) + base)) == pytest.approx(position, abs=0.2)


def test_decades_are_evenly_spaced_and_zero_stands_apart():
    scale = scale_of([0, 1e-8], [1e-3, 1e2])
    zero, least, middle, most = scale.place([0, 1e-8, 1e-3, 1e2])
    assert middle - least == pytest.approx(most - middle)
    assert least - zero >= 10
    assert texts(scale)[0] == "0"


@pytest.mark.parametrize(
    ("groups", "logarithmic"),
    [
        ([[1, 2, 3], [10, 20, 30]], False),
        ([[0, 0, 0], [1, 2, 3]], False),
        ([[-2, -1, 1e-9, 1, 2]], False),
        ([[1e-9, 0.5, 0.6, 0.7, 0.8, 0.9]], False),
        ([[1e-6, 2e-6], [1, 2]], True),
        ([[-1e-6, -2e-6], [-1, -2]], True),
        ([[-1e-6, -2e-6], [1, 2]], True),
        ([[1, 1.1, 1.2, 1e6]], True),
    ],
)
def test_the_scale_is_logarithmic_where_a_sample_would_be_squashed(groups, logarithmic):
    assert isinstance(scale_of(*groups), LogScale) == logarithmic


def test_labels_are_round_and_have_true_minus_signs():
    assert texts(scale_of([-1, 1])) == ["−1.0", "−0.5", "0", "0.5", "1.0"]
    assert texts(scale_of([0.6e-9, 3.4e-9], length=110)) == ["1×10⁻⁹", "2×10⁻⁹", "3×10⁻⁹"]
    assert texts(scale_of([-0.0, 0.0])) == ["0"]
    assert texts(scale_of([0.1 + 0.2, 0.3])) == ["0.3"]
    assert texts(scale_of([math.nan, math.inf])) == []


def test_common_leading_digits_move_to_the_title():
    assert choose_ticks(scale_of([100, 100 + 4e-8])).after_title == " − 100"
    assert choose_ticks(scale_of([-450, -450 + 4e-8])).after_title == " + 450"


@pytest.mark.parametrize(("least", "shown"), [(-7e-15, 0), (7e-15, 7e-15), (-7e-6, -7e-6)])
def test_a_rounding_error_below_zero_takes_no_decades(least, shown):
    box = Box(None, 0, np.array([least, 50, 14_000]), 50, 50, 50)
    (found,) = ranges([Panel((box,), Axis(names=("A",)), Axis())], "y")
    assert sorted(found.values) == [shown, 50, 14_000]
