"""Rounds numbers for print."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from ecreport.model.presentation_options import NotationName

MINUS = "−"
UNDEFINED = "–"
DEFAULT_DIGITS = 3
_EXTRA_DIGITS = 2
_SMALLEST_FIXED = 1e-3
_SMALLEST_FIXED_SPREAD = 1e-4
_SMALLEST_P = 1e-300
_EXPONENT = "E{:+03d}"


@dataclass(frozen=True, slots=True)
class Notation:
    """Prints all numbers of a table alike: as `5.69E+01`, or with the same decimal places."""

    digits: int
    """Significant digits."""
    places: int | None = None
    """Decimal places; None for scientific notation."""
    exponent: str = _EXPONENT

    def __call__(self, value: float) -> str:
        if not math.isfinite(value):
            return _not_finite(value)
        if self.places is not None:
            return f"{value:z.{self.places}f}".replace("-", MINUS)
        text = f"{value:z.{self.digits - 1}E}"
        if self.exponent is not _EXPONENT:
            mantissa, _, power = text.partition("E")
            text = mantissa + self.exponent.format(int(power))
        return text.replace("-", MINUS)

    def hides(self, values: Iterable[float]) -> bool:
        """Whether it prints any of these values as zero that is not zero."""
        least = min(_magnitudes(values), default=1)
        return self.places is not None and round(least, self.places) == 0


_notation = cache(Notation)


def notation_for(
    values: Iterable[float],
    digits: int,
    spreads: Iterable[float] = (),
    choice: NotationName | None = None,
) -> Notation:
    """One notation for all these numbers: fixed if that suits them all, unless `choice` says.

    Fixed notation gives the smallest value its `digits`, and prints no spread as zero that is not.
    It suits if the largest number then has at most two digits more, and none starts with a run of
    zeros.
    """
    if choice == "scientific":
        return Notation(digits)
    sizes, widths = _magnitudes(values), _magnitudes(spreads)
    sizes = sizes or widths or [1.0]
    smallest, largest = min(sizes), max(sizes + widths)
    places = max(digits - 1 - _power(smallest, digits), -_power(min(widths, default=1), 1), 0)
    before_point = _power(largest, digits) + 1
    if choice == "fixed":
        # Values near zero must not stretch a whole table to dozens of places.
        return Notation(digits, min(places, max(digits + _EXTRA_DIGITS - before_point, digits - 1)))
    suits = (
        before_point + places <= digits + _EXTRA_DIGITS
        and smallest >= _SMALLEST_FIXED
        and min(widths, default=1) >= _SMALLEST_FIXED_SPREAD
    )
    return _notation(digits, places if suits else None)


def _power(size: float, digits: int) -> int:
    """The power of ten of a number's first digit, once it is rounded."""
    return int(f"{size:.{digits - 1}e}".partition("e")[2])


def _magnitudes(values: Iterable[float]) -> list[float]:
    return [abs(value) for value in values if value and math.isfinite(value)]


def _not_finite(value: float) -> str:
    return UNDEFINED if math.isnan(value) else "∞" if value > 0 else MINUS + "∞"


def number(value: float, digits: int = DEFAULT_DIGITS) -> str:
    """A number that stands alone."""
    if value == 0 or not math.isfinite(value):
        return _not_finite(value) if value else "0"
    is_fixed = (
        abs(value) >= _SMALLEST_FIXED and (power := _power(value, digits)) < digits + _EXTRA_DIGITS
    )
    return _notation(digits, max(digits - 1 - power, 0) if is_fixed else None)(value)


def decimals(value: float, places: int) -> str:
    """A number on a known scale, such as a rank or a probability."""
    if not math.isfinite(value):
        return _not_finite(value)
    if abs(value) >= 1e9:
        return number(value)
    return f"{value:z.{places}f}".replace("-", MINUS)


def exact(value: float) -> str:
    """A number that the user gave, or a count, with all its digits."""
    if math.isfinite(value) and value == int(value) and abs(value) < 1e15:
        return f"{int(value):,}".replace("-", MINUS)
    return f"{value:.12G}".replace("-", MINUS) if math.isfinite(value) else _not_finite(value)


def trimmed(value: float) -> str:
    """A statistic that is often whole, such as a rank sum or degrees of freedom."""
    text = decimals(value, 3)
    return text.rstrip("0").rstrip(".") if "." in text and "E" not in text else text


def percent(share: float) -> str:
    """A whole percentage, with decimals where rounding would claim none or all."""
    if math.isnan(share):
        return UNDEFINED
    places = 0
    while 0 < share < 1 and round(100 * share, places) in (0, 100):
        places += 1
    return f"{100 * share:.{places}f}%"


def confidence(alpha: float) -> str:
    """The confidence level of α as a percentage: `95%`."""
    return f"{100 * (1 - alpha):.10g}%"


def p_value(p: float, alpha: float, scientific: bool = False) -> str:
    """A p-value that is never 0, and never rounds onto the wrong side of α."""
    if math.isnan(p):
        return UNDEFINED
    if p < _SMALLEST_P:
        return f"<1E{MINUS}300"
    digits, is_near = DEFAULT_DIGITS, alpha / 2 < p < 2 * alpha
    while is_near and digits < 17 and _crosses(p, float(f"{p:.{digits - 1}e}"), alpha):
        digits += 1
    return _notation(digits)(p) if scientific else number(p, digits)


def p_notation(values: Iterable[float], alpha: float) -> Callable[[float], str]:
    """Prints all p-values of a table alike: in decimals, unless that would hide the smallest."""
    if any(p < _SMALLEST_FIXED for p in values):
        return lambda p: p_value(p, alpha, scientific=True)
    return lambda p: p_in_decimals(p, alpha)


def p_in_decimals(p: float, alpha: float) -> str:
    """A p-value for a table full of them, where one notation matters more than tiny values."""
    places = max(3, 1 - math.floor(math.log10(alpha)))
    if p < 10**-places:
        return "<" + decimals(10**-places, places)
    while places < 17 and _crosses(p, round(p, places), alpha):
        places += 1
    return decimals(p, places)


def _crosses(p: float, rounded: float, alpha: float) -> bool:
    return not math.isnan(p) and (p < alpha, p > alpha) != (rounded < alpha, rounded > alpha)


def p_relation(p: float, alpha: float) -> str:
    """What follows `p` in a sentence: `= 0.0123` or `< 1E−300`."""
    text = p_value(p, alpha)
    if text == UNDEFINED:
        return "undefined"
    return f"< {text[1:]}" if text.startswith("<") else f"= {text}"


def bracket(low: str, high: str) -> str:
    """An interval of printed limits; a dash when it has none."""
    return UNDEFINED if low == high == UNDEFINED else f"[{low}, {high}]"
