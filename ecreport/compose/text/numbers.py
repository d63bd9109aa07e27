"""Rounds numbers for print."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

MINUS = "−"
UNDEFINED = "–"
DEFAULT_DIGITS = 3
_SMALLEST_FIXED = 1e-3
_SMALLEST_FIXED_SPREAD = 1e-4
_SMALLEST_P = 1e-300


@dataclass(frozen=True, slots=True)
class Notation:
    """Prints numbers to so many significant digits. Zero is `0` only when it is exact."""

    digits: int
    scientific: bool
    exponent_width: int = 2

    def __call__(self, value: float) -> str:
        if value == 0:
            return "0"
        if not math.isfinite(value):
            return _not_finite(value)
        mantissa, _, power = f"{value:.{self.digits - 1}e}".partition("e")
        if self.scientific:
            text = f"{mantissa}e{int(power):+0{self.exponent_width + 1}d}"
        else:
            text = f"{value:.{max(self.digits - 1 - int(power), 0)}f}"
        return text.replace("-", MINUS)


def notation_for(values: Iterable[float], digits: int, spreads: Iterable[float] = ()) -> Notation:
    """Fixed notation if it suits all of these values, without a run of leading or false zeros."""
    sizes, widths = _magnitudes(values), _magnitudes(spreads)
    largest = float(f"{max(sizes + widths, default=0):.{digits - 1}e}")
    scientific = (
        largest >= 10 ** max(digits, DEFAULT_DIGITS)
        or min(sizes, default=1) < _SMALLEST_FIXED
        or min(widths, default=1) < _SMALLEST_FIXED_SPREAD
    )
    return Notation(digits, scientific)


def _magnitudes(values: Iterable[float]) -> list[float]:
    return [abs(value) for value in values if value and math.isfinite(value)]


def _not_finite(value: float) -> str:
    return UNDEFINED if math.isnan(value) else "∞" if value > 0 else MINUS + "∞"


def number(value: float, digits: int = DEFAULT_DIGITS) -> str:
    """A number that stands alone."""
    return notation_for([value], digits)(value)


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
    return f"{value:.12g}".replace("-", MINUS) if math.isfinite(value) else _not_finite(value)


def trimmed(value: float) -> str:
    """A statistic that is often whole, such as a rank sum or degrees of freedom."""
    text = decimals(value, 3)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def percent(share: float) -> str:
    """A whole percentage, with decimals where rounding would claim none or all."""
    if math.isnan(share):
        return UNDEFINED
    places = 0
    while 0 < share < 1 and round(100 * share, places) in (0, 100):
        places += 1
    return f"{100 * share:.{places}f}%"


def confidence(alpha: float) -> str:
    return f"{100 * (1 - alpha):.10g}%"


def p_value(p: float, alpha: float) -> str:
    """A p-value that is never 0, and never rounds onto the wrong side of α."""
    if math.isnan(p):
        return UNDEFINED
    if p < _SMALLEST_P:
        return f"<1e{MINUS}300"
    digits = DEFAULT_DIGITS
    while digits < 17 and _crosses(p, float(f"{p:.{digits - 1}e}"), alpha):
        digits += 1
    return number(p, digits)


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
    """What follows `p` in a sentence: `= 0.0123` or `< 1e−300`."""
    text = p_value(p, alpha)
    if text == UNDEFINED:
        return "undefined"
    return f"< {text[1:]}" if text.startswith("<") else f"= {text}"


def bracket(low: str, high: str) -> str:
    """An interval of printed limits; a dash when it has none."""
    return UNDEFINED if low == high == UNDEFINED else f"[{low}, {high}]"
