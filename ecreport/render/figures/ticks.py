"""Round numbers along a scale, as many as have room for their labels."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count, pairwise
from typing import NamedTuple

from ecreport.render.figures import lettering
from ecreport.render.figures.scales import ConstantScale, LogScale, Scale, linear_scale
from ecreport.render.figures.style import TICK_SIZE

OVERHANG = 5.0
"""How far a label may reach past the end of its axis."""

_MOST_DIGITS = 6
_PLAIN_EXPONENTS = range(-3, 6)
_COMPACT_EXPONENTS = range(-2, 4)


class Tick(NamedTuple):
    position: float
    text: str = ""


class Ticks(NamedTuple):
    marks: list[Tick]
    base: str = ""
    """The leading digits that the labels leave out, with their sign, such as `+100`."""
    power: int = 0
    """The power of ten that the labels leave out."""

    @property
    def after_title(self) -> str:
        """What the labels omit, as it follows the axis's title: ` − 100 (×10⁻⁸)`."""
        base = f" {'−' if self.base[0] == '+' else '+'} {self.base[1:]}" if self.base else ""
        return base + (f" (×{lettering.power_of_ten(self.power)})" if self.power else "")

    @property
    def in_corner(self) -> str:
        """What the labels omit, as it stands over the axis: `×10⁻⁸+100`."""
        return (f"×{lettering.power_of_ten(self.power)}" if self.power else "") + self.base


class _Room(NamedTuple):
    """The space for labels along one axis."""

    scale: Scale
    extent: Callable[[str], float]
    spacing: float
    overhang: float
    gap: float = 5

    def holds(self, tick: Tick) -> bool:
        middle = (self.scale.start + self.scale.end) / 2
        reach = abs(tick.position - middle) + self.extent(tick.text) / 2
        return reach <= self.scale.length / 2 + self.overhang

    def parts(self, one: Tick, other: Tick) -> bool:
        needed = (self.extent(one.text) + self.extent(other.text)) / 2 + self.gap
        return abs(one.position - other.position) >= needed

    def keep(self, ticks: list[Tick]) -> list[Tick]:
        """The ticks whose labels fit, preferring the earlier ones."""
        kept: list[Tick] = []
        for tick in filter(self.holds, ticks):
            if all(self.parts(tick, other) for other in kept):
                kept.append(tick)
        return kept


def choose_ticks(
    scale: Scale,
    upright: bool = False,
    whole: bool = False,
    overhang: float = OVERHANG,
    compact: bool = False,
) -> Ticks:
    """Ticks for a level or an `upright` axis; `whole` ones are at least 1 apart.

    `compact` labels leave out a power of ten that would make them long.
    """
    if upright:
        room = _Room(scale, lambda _: TICK_SIZE, 14, overhang, 2.5)
    else:
        room = _Room(
            scale,
            lambda text: lettering.width(text, TICK_SIZE),
            15 if whole or scale.length < 110 else 25,
            overhang,
        )
    if isinstance(scale, ConstantScale):
        return Ticks(_constant(scale))
    if isinstance(scale, LogScale):
        marks = _logarithmic(scale, room)
        enough = sum(tick.text not in ("", "0") for tick in marks) > 1 or scale.high - scale.low > 4
        return Ticks(marks) if enough else _within_a_decade(scale, room, compact)
    return _linear(scale, room, whole, compact)


def _constant(scale: ConstantScale) -> list[Tick]:
    if math.isnan(scale.value):
        return []
    digits, exponent = f"{scale.value:.{_MOST_DIGITS - 1}e}".replace(".", "").split("e")
    text = _shortest(int(digits), int(exponent) - _MOST_DIGITS + 1)
    return [Tick((scale.start + scale.end) / 2, text)]


def _linear(scale: Scale, room: _Room, whole: bool, compact: bool) -> Ticks:
    unit = Fraction(2) ** scale.shift
    low, high = Fraction(scale.low) * unit, Fraction(scale.high) * unit
    order = math.log10(abs(scale.high - scale.low)) + scale.shift * math.log10(2)
    finest = math.floor(order + math.log10(room.spacing / scale.length))
    best = Ticks([])
    for step, exponent in _steps(max(finest, 0) if whole else finest):
        size = Fraction(10) ** exponent
        start, end = low / size, high / size
        stride = step * (scale.end - scale.start) / float(end - start)
        first, last = math.ceil(min(start, end) / step), math.floor(max(start, end) / step)
        if last <= first and best.marks:
            break
        if abs(stride) < room.spacing and last - first > 9:
            continue
        origin = scale.start + float(first - start / step) * stride
        texts, base, power = _labels(range(first * step, last * step + 1, step), exponent, compact)
        ticks = [Tick(origin + number * stride, text) for number, text in enumerate(texts)]
        shown = list(filter(room.holds, ticks))
        roomy = abs(stride) >= room.spacing and all(room.parts(*pair) for pair in pairwise(shown))
        if roomy and len(shown) > 1:
            return Ticks(_with_bare_marks(shown, ticks), base, power)
        ends = room.keep(shown[:1] + shown[:0:-1][:1])
        if len(ends) > 1 or not best.marks:
            best = Ticks(_with_bare_marks(ends, ticks), base, power)
        if last <= first:
            break
    return best


def _steps(exponent: int) -> Iterator[tuple[int, int]]:
    return ((step, power) for power in count(exponent) for step in (1, 2, 5))


def _with_bare_marks(labelled: list[Tick], ticks: list[Tick]) -> list[Tick]:
    texts = dict(labelled)
    return [Tick(position, texts.get(position, "")) for position in sorted(dict(ticks))]


def _labels(multiples: range, exponent: int, compact: bool) -> tuple[list[str], str, int]:
    """Multiples of 10 ** exponent in one notation, and the base and the power that they omit."""
    numbers, offset = list(multiples), ""
    largest = max(map(abs, numbers), default=0)
    # A power of ten or leading zeros leave room for fewer digits.
    most_digits = _MOST_DIGITS if _order(largest, exponent) in range(-1, 6) else 4
    if len(str(largest)) > most_digits:
        spread = len(str(numbers[-1] - numbers[0]))
        near, round_one = (round(numbers[0], -places) for places in (spread, spread + 1))
        # 100 is worth a longer label, where the nearer base would be 100.0000001.
        base = round_one if round_one % 10 ** (spread + 3) == 0 else near
        if base:
            numbers = [number - base for number in numbers]
            offset = f"{'+' if base > 0 else '−'}{_shortest(abs(base), exponent)}"
    order = _order(max(map(abs, numbers), default=0), exponent)
    power = order if compact and order not in _COMPACT_EXPONENTS else 0
    return [_written(each, exponent - power, order - power) for each in numbers], offset, power


def _order(number: int, exponent: int) -> int:
    return len(str(abs(number))) - 1 + exponent


def _shortest(number: int, exponent: int) -> str:
    while number and number % 10 == 0:
        number, exponent = number // 10, exponent + 1
    return _written(number, exponent, _order(number, exponent))


def _written(number: int, exponent: int, order: int) -> str:
    """number × 10 ** exponent, as a multiple of 10 ** order unless that is near 1."""
    if number == 0:
        return "0"
    power = 0 if order in _PLAIN_EXPONENTS else order
    decimals = power - exponent
    digits = str(abs(number)).zfill(decimals + 1) + "0" * -decimals
    if decimals > 0:
        digits = f"{digits[:-decimals]}.{digits[-decimals:]}"
    sign = "−" if number < 0 else ""
    return sign + digits + (f"×{lettering.power_of_ten(power)}" if power else "")


def _within_a_decade(scale: LogScale, room: _Room, compact: bool) -> Ticks:
    """Ticks at 1, 2 and 5, or in even steps, for a logarithmic axis with too few powers of ten."""
    least, most = scale.unwarp([scale.low, scale.high]).tolist()
    first = math.floor(scale.floor)
    numbers = [
        (sign * digit, power)
        for digit in (1, 5, 2)
        for power in range(first, min(first + 5, 308))
        for sign in (1, -1)
        if digit * 10.0**power >= 10**scale.floor and least <= sign * digit * 10.0**power <= most
    ]
    if len(numbers) > 1 or scale.has_zero:
        ticks = [
            Tick(float(scale.place(digit * 10.0**power)), _shortest(digit, power))
            for digit, power in [(0, 0)] * scale.has_zero + numbers
        ]
        return Ticks(sorted(room.keep(ticks)))
    even = linear_scale(least, most, scale.start, scale.end)
    found = _linear(even, room._replace(scale=even), False, compact)
    values = even.unwarp(even.warped_at([tick.position for tick in found.marks])).tolist()
    ticks = [
        Tick(float(scale.place(value)), tick.text)
        for value, tick in zip(values, found.marks, strict=True)
        if tick.text and least <= value <= most
    ]
    return found._replace(marks=sorted(room.keep(ticks)))


def _logarithmic(scale: LogScale, room: _Room) -> list[Tick]:
    decade = (scale.end - scale.start) / (scale.high - scale.low)

    def tick(sign: int, power: int) -> Tick:
        warped = sign * (scale.gap + power - scale.floor)
        text = ("−" if sign < 0 else "") + lettering.power_of_ten(power)
        return Tick(scale.start + (warped - scale.low) * decade, text)

    powers = {
        sign: range(math.ceil(scale.floor), math.floor(scale.floor + reach - scale.gap) + 1)
        for sign, reach in ((1, scale.high), (-1, -scale.low))
    }
    zero = [Tick(scale.start - scale.low * decade, "0")] if scale.has_zero else []
    for stride in (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200, 300):
        if stride * abs(decade) < 0.8 * room.spacing and stride < 300:
            continue
        sides = [
            [tick(sign, power) for power in reversed(side) if power % stride == 0]
            for sign, side in powers.items()
        ]
        if all(room.parts(*pair) for side in sides for pair in pairwise(side)):
            break
    labelled = room.keep(zero + sides[0] + sides[1])
    for (sign, side), regular in zip(powers.items(), sides, strict=True):
        if len(set(regular) & set(labelled)) < (1 if zero else 2):
            # Round exponents are too far apart for this side, so its outermost ones stand in.
            others = room.keep(
                [each for each in labelled if each not in regular]
                + [tick(sign, power) for power in (*side[-1:], *side[:1], *side[::-1])]
            )
            labelled = others
    every = [tick(sign, power) for sign in powers for power in powers[sign] if abs(decade) > 3]
    return _with_bare_marks(labelled, labelled + every)
