"""How much the results depend on a field, by their ranks."""

from collections.abc import Sequence

import numpy as np

from ecreport.readers.fields import Field
from ecreport.readers.guess.roles.order import MOST_PROBLEMS
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import groups_of
from ecreport.readers.ranks import effect_of, means_in, ranks_in
from ecreport.readers.reading import SAMPLE_ROLES, Reading

MOST_COLUMNS, _MOST_ROWS = 10, 20_000


def effect_in(
    one: Field, guess: Guess, reading: Reading, within: Sequence[Field] = (), alone: bool = False
) -> float:
    """The share of the variance of ranks that a field explains, beyond chance, with all else equal.

    Its labels may mean something else under each label of the fields `within`. If it is taken
    `alone`, all else varies. Among metrics it is the largest share. It is NaN where the values
    cannot tell.
    """
    length, is_heading = len(guess.stack), one.source == "header"
    values = reading.values[: MOST_PROBLEMS if is_heading else MOST_COLUMNS]
    rows = np.arange(length)
    if length > (most := _MOST_ROWS // (len(values) if is_heading else 1)):
        rows = np.sort(np.random.default_rng(0).choice(length, most, replace=False))
    others = [f for f in reading.of(*SAMPLE_ROLES, "budget") if f is not one and f.source != "row"]

    def codes_of(field: Field) -> np.ndarray:
        if field.source == "header":
            return reading.labels_over(field).codes[: len(values)].repeat(len(rows))
        return np.tile(field.labels.codes[rows], len(values))

    numbers = np.concatenate([own.numbers.values[rows] for own in values])
    groups, levels = (
        groups_of([codes_of(own) for own in fields], len(numbers))
        for fields in (() if alone else others, (one, *within))
    )
    count = 1 if reading.across or is_heading else len(values)
    metrics = zip(*(np.split(own, count) for own in (numbers, groups, levels)), strict=True)
    return float(np.fmax.reduce([_share(*own) for own in metrics]))


def _share(values: np.ndarray, groups: np.ndarray, levels: np.ndarray) -> float:
    known = ~np.isnan(values)
    groups, levels = groups[known], levels[known]
    ranks = ranks_in(groups, values[known])
    varies = means_in(groups, ranks**2) > 0
    effect = effect_of(levels[varies], ranks[varies], groups[varies])
    return effect.share if effect.freedom >= 3 else np.nan
