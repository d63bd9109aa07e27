"""The inks, line weights and type sizes that all figures share."""

from functools import cache

from ecreport.model.grid import NEUTRAL, Series

INK = "#1a1a1a"
GREY = "#666666"
FAINT = "#e2e2e2"
WHITE = "#ffffff"

HAIRLINE = 0.35
RULE = 0.5
STROKE = 0.8
PROMINENT_STROKE = 1.5

TEXT_SIZE = 8.0
TICK_SIZE = 8.0
"""Exponents are an eighth smaller, and so keep the 7 pt that publishers ask for."""
LEGIBLE_SIZE = 7.0
SMALLEST_SIZE = 5.5
"""For names that fit in no other way."""

EDGE = 1.5
"""Blank space around a figure."""

# Okabe and Ito's palette without its yellow, which fades on white, three of Paul Tol's colours
# and a brown. Black is kept for the control, and grey for what belongs to no algorithm.
_PALETTE = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    "#332288",
    "#56b4e9",
    "#882255",
    "#999933",
    "#8c6d4f",
)
FAINT_OPACITY = 0.55
"""The opacity of points in the background."""
_NEUTRAL_COLOUR = "#999999"
_DASHES = ((), (4.0, 1.4), (1.2, 1.1), (5.0, 1.2, 1.0, 1.2), (2.4, 1.6))
_MARKERS = ("circle", "square", "up", "diamond", "down", "star", "plus")


def colour(series: Series) -> str:
    if series.chosen_colour:
        return series.chosen_colour
    if series.prominent:
        return INK
    return _NEUTRAL_COLOUR if series.colour == NEUTRAL else _PALETTE[series.colour % len(_PALETTE)]


def dashes(series: Series) -> tuple[float, ...]:
    """A series' dash pattern.

    Neighbours differ, for print in grey, and so do the series that share a colour.
    """
    if series.prominent or series.colour == NEUTRAL:
        return ()
    return _DASHES[(series.colour + series.colour // len(_PALETTE)) % len(_DASHES)]


def marker(series: Series) -> str:
    return _MARKERS[max(series.colour, 0) % len(_MARKERS)]


def weight(series: Series) -> float:
    """The width of a series' line, in points."""
    return PROMINENT_STROKE if series.prominent else STROKE


def tint(series: Series) -> str:
    """The colour that fills a series' boxes."""
    return mix(colour(series), WHITE, 0.55 if series.prominent else 0.7)


def band_opacity(bands: int) -> float:
    """The opacity of each band in a panel with so many."""
    return 0.16 if bands <= 5 else 0.11 if bands <= 12 else 0.05


@cache
def mix(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from the first to the second."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(one + share * (other - one)) for one, other in pairs).hex()
