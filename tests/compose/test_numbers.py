import math
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecreport.compose.text.numbers import (
    decimals,
    notation_for,
    number,
    p_in_decimals,
    p_value,
    percent,
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.638166, "0.638"),
        (-12.345, "−12.3"),
        (9.996, "10.0"),
        (999.6, "1.00e+03"),
        (0.00123, "0.00123"),
        (0.000123, "1.23e−04"),
        (-0.0, "0"),
        (1e300, "1.00e+300"),
        (-math.inf, "−∞"),
        (math.nan, "–"),
    ],
)
def test_three_significant_digits(value, text):
    assert number(value) == text


@given(st.lists(st.floats(-1e300, 1e300, allow_subnormal=False), min_size=1), st.integers(1, 8))
def test_a_row_has_one_notation_and_reads_back(values, digits):
    notation = notation_for(values, digits)
    texts = {value: notation(value) for value in values if value}
    assert len({"e" in text for text in texts.values()}) <= 1
    for value, text in texts.items():
        error = abs(Decimal(text.replace("−", "-")) - Decimal(value))
        assert error <= Decimal(5).scaleb(Decimal(value).adjusted() - digits)


def test_no_negative_zero():
    assert decimals(-0.001, 2) == "0.00"


@pytest.mark.parametrize("show", [p_value, p_in_decimals])
def test_a_p_value_is_never_zero_and_stays_on_its_side_of_alpha(show):
    assert show(0.0, 0.05).startswith("<")
    assert float(show(0.049999, 0.05)) < 0.05 < float(show(0.050004, 0.05))


def test_a_rate_rounds_to_none_or_all_only_when_it_is():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "0.1%",
        "50%",
        "99.9%",
        "100%",
    ]
