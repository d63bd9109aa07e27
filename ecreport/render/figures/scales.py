"""Where a value lies on an axis, for any value that a float can hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ecreport.model.grid import Floats

PADDING = 4.0
"""Points between the extreme values and the ends of their axis."""

_TIE = 1e-12


@dataclass(frozen=True)
class Scale:
    """A linear axis that shows `low` at the point `start` and `high` at `end`.

    The limits are warped: here that means in units of 2 ** `shift`, so that nothing overflows.
    """

    start: float
    end: float
    low: float
    high: float
    shift: int = 0

    def warp(self, values: ArrayLike) -> Floats:
        return np.asarray(np.ldexp(np.asarray(values, dtype=float), -self.shift))

    def unwarp(self, warped: ArrayLike) -> Floats:
        return np.asarray(np.ldexp(np.asarray(warped, dtype=float), self.shift))

    def place(self, values: ArrayLike) -> Floats:
        """Positions in points. Infinities go to the ends, and NaN stays NaN."""
        return self.place_warped(self.warp(values))

    def place_each(self, arrays: Sequence[Floats]) -> list[Floats]:
        """The positions of several arrays. For short ones, one call takes no longer than each."""
        placed, ends = self.place(np.concatenate(arrays)), accumulate(map(len, arrays), initial=0)
        return [placed[start:stop] for start, stop in pairwise(ends)]

    def place_warped(self, warped: ArrayLike) -> Floats:
        share = (np.asarray(warped, dtype=float) - self.low) / (self.high - self.low)
        return np.asarray(
            self.start + np.minimum(np.maximum(share, 0), 1) * (self.end - self.start)
        )

    def warped_at(self, positions: ArrayLike) -> Floats:
        share = (np.asarray(positions, dtype=float) - self.start) / (self.end - self.start)
        return np.asarray(self.low + share * (self.high - self.low))

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def shrunk(self, share: float) -> Self:
        """The same scale on this share of its length, around the same middle."""
        cut = (1 - share) * (self.end - self.start) / 2
        return replace(self, start=self.start + cut, end=self.end - cut)


@dataclass(frozen=True)
class ConstantScale(Scale):
    """An axis on which every value is the same."""

    value: float = 0.0


@dataclass(frozen=True)
class LogScale(Scale):
    """Decades on either side of zero, which lies `gap` decades from ±10 ** `floor`.

    No value but zero is smaller than that, so the axis is broken there rather than linear.
    """

    floor: float = 0.0
    gap: float = 1.0

    def warp(self, values: ArrayLike) -> Floats:
        values = np.asarray(values, dtype=float)
        decades = np.log10(np.where(values == 0, 1, np.abs(values))) - self.floor
        inside = 10.0 ** np.minimum(decades, 0)
        return np.asarray(np.sign(values) * (np.maximum(decades, 0) + self.gap * inside))

    def unwarp(self, warped: ArrayLike) -> Floats:
        reach = np.abs(np.asarray(warped, dtype=float))
        decades = np.minimum(self.floor + np.maximum(reach - self.gap, 0), 308.25)
        return np.asarray(np.sign(warped) * np.minimum(reach / self.gap, 1) * 10.0**decades)

    @property
    def has_zero(self) -> bool:
        return self.low < 0 < self.high


def counting_scale(count: int, start: float, end: float) -> Scale:
    """Rows or columns, numbered from 0."""
    return Scale(start, end, -0.5, max(count, 1) - 0.5)


def linear_scale(least: float, most: float, start: float, end: float) -> Scale:
    magnitude = max(abs(least), abs(most))
    shift = math.frexp(magnitude)[1]
    low, high = math.ldexp(least, -shift), math.ldexp(most, -shift)
    if high - low <= _TIE:
        return ConstantScale(start, end, low - 0.5, low + 0.5, shift, least)
    padding = (high - low) * PADDING / (abs(end - start) - 2 * PADDING)
    return Scale(start, end, low - padding, high + padding, shift)


def log_scale(values: Floats, start: float, end: float) -> LogScale:
    """A logarithmic axis for finite values of several magnitudes."""
    least, most = float(values.min()), float(values.max())
    floor = math.log10(np.abs(values[values != 0]).min())
    decades = [math.log10(reach) - floor if reach > 0 else 0.0 for reach in (-least, most)]
    length = abs(end - start) - 2 * PADDING
    sides = (least < 0) + (most > 0)
    to_zero = min(14, length / 6) if least <= 0 <= most else 0
    decade = (length - sides * to_zero) / sum(decades)
    padding = PADDING / decade
    if to_zero:
        gap = to_zero / decade
        low = -(gap + decades[0]) if least < 0 else 0
        high = gap + decades[1] if most > 0 else 0
        return LogScale(start, end, low - padding, high + padding, 0, floor, gap)
    low, high = 1.0, 1 + sum(decades) + 2 * padding
    limits = (low, high) if most > 0 else (-high, -low)
    return LogScale(start, end, *limits, 0, floor - padding)


def scale_for(values: Floats, logarithmic: bool, start: float, end: float) -> Scale:
    """An axis for these finite values. It is linear if they have only one magnitude."""
    if not values.size:
        return ConstantScale(start, end, -1, 1, value=math.nan)
    if logarithmic and values.any():
        magnitudes = np.abs(values[values != 0])
        if magnitudes.max() / (1 + 1e-6) > magnitudes.min():
            return log_scale(values, start, end)
    return linear_scale(float(values.min()), float(values.max()), start, end)


def is_squashed(groups: Sequence[Floats], smaller: float, spanning: float) -> bool:
    """Whether a linear axis would press some group of values onto zero.

    That group is so many times `smaller` than the largest value, and the magnitudes of all values
    are `spanning` more than that ratio.
    """
    groups = [group[np.isfinite(group)] for group in groups]
    values = np.concatenate([np.empty(0), *groups])
    if not values.any():
        return False
    least, most = float(values.min()), float(values.max())
    reach = max(-least, most)
    if reach / spanning <= _size(values, 0):
        return False
    # Values of both signs come near zero by chance, so only their larger ones tell a group's size.
    share = 0.75 if least < 0 < most else 0.25
    return any(reach / smaller > _size(group, share) for group in groups if group.any())


def _size(group: Floats, share: float) -> float:
    """The magnitude that this share of the values, zeros aside, stay below."""
    magnitudes = np.abs(group[group != 0])
    rank = int(share * magnitudes.size)
    return float(np.partition(magnitudes, rank)[rank])
