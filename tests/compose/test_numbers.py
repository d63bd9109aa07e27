import math
import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecreport.compose.text.numbers import (
    decimals,
    notation_for,
    number,
    p_in_decimals,
    p_notation,
    p_value,
    percent,
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.638166, "0.638"),
        (-12.345, "−12.3"),
        (9.996, "10.0"),
        (999.6, "1000"),
        (0.00123, "0.00123"),
        (0.000123, "1.23E−04"),
        (-0.0, "0"),
        (1e300, "1.00E+300"),
        (-math.inf, "−∞"),
        (math.nan, "–"),
    ],
)
def test_three_significant_digits(value, text):
    assert number(value) == text


@given(st.lists(st.floats(-1e300, 1e300, allow_subnormal=False), min_size=1), st.integers(1, 8))
def test_a_table_has_one_notation_and_reads_back(values, digits):
    notation = notation_for(values, digits)
    texts = {value: notation(value) for value in values if value}
    decimal_parts = {re.sub(r"\d", "0", text.partition(".")[2]) for text in texts.values()}
    assert len({part.partition("E")[:2] for part in decimal_parts}) <= 1
    for value, text in texts.items():
        error = abs(Decimal(text.replace("−", "-")) - Decimal(value))
        assert error <= Decimal(5).scaleb(Decimal(value).adjusted() - digits)


@pytest.mark.parametrize(
    ("values", "spreads", "choice", "texts"),
    [
        ([56.9, 139.04], [0.52], None, ["56.9", "139.0", "0.5"]),
        ([0.9123, 0.0], [0.0002], None, ["0.9123", "0.0000", "0.0002"]),
        ([0.9123], [2e-9], None, ["9.12E−01", "2.00E−09"]),
        ([56.9, 1e8, 0.0], [], None, ["5.69E+01", "1.00E+08", "0.00E+00"]),
        ([56.9], [1.0], "scientific", ["5.69E+01", "1.00E+00"]),
        ([56.9, 1e8, -1e-13], [], "fixed", ["56.90", "100000000.00", "0.00"]),
        ([2e-6, 3.5e-6], [], "fixed", ["0.00000200", "0.00000350"]),
    ],
)
def test_fixed_notation_is_used_where_it_suits_every_number(values, spreads, choice, texts):
    assert list(map(notation_for(values, 3, spreads, choice), values + spreads)) == texts


def test_the_p_values_of_a_table_share_a_notation():
    for values, texts in (
        ([0.5, 0.0123], ["0.500", "0.012"]),
        ([0.5, 1.2e-5, 0.050001], ["5.00E−01", "1.20E−05", "5.0001E−02"]),
    ):
        assert list(map(p_notation(values, 0.05), values)) == texts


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
