"""A check on an assumed direction: indicators of one front should agree on which runs are good."""

from itertools import product

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.context import typed
from ecreport.readers.meaning.columns import is_named
from ecreport.readers.meaning.runs import input_name, loss_signs, numbered_by, of_metrics
from ecreport.readers.words.metric_names import is_distance_to_front, is_hypervolume

_NEARLY_ALL = 0.9
_BEYOND_CHANCE = -2.5


def refuse_opposite_indicators(study: Study, settings: Settings) -> None:
    """A column called HV often holds the gap to a reference front's, where lower is better."""
    stated = list(settings.better)
    volumes = [m for m in study.metrics if is_hypervolume(m.name) and not is_named(m.name, stated)]
    distances = [metric for metric in study.metrics if is_distance_to_front(metric.name)]
    for volume, distance in product(volumes, distances):
        if volume.better and _are_opposite(study, volume.name, distance.name):
            other = "lower" if volume.better == "higher" else "higher"
            turned, kept = (typed(f"{volume.name}={way}") for way in (other, volume.better))
            raise InputError(
                f"{input_name(study)}: on nearly every problem, '{volume.name}' and "
                f"'{distance.name}' put the runs in opposite orders if {volume.better} values of "
                f"'{volume.name}' are better. Add --better {turned} if "
                f"that is wrong, as for a gap, or --better {kept}."
            )


def _are_opposite(study: Study, first: str, second: str) -> bool:
    """Whether the rank correlation is negative on nearly all problems, and not by chance."""
    frame = pd.DataFrame(
        {
            "problem": numbered_by(study, "problem"),
            "run": numbered_by(study, "problem", "algorithm", "run"),
            "loss": study.runs["value"] * loss_signs(study),
        }
    ).dropna()
    one, other = (frame[of_metrics(study, [name])[frame.index]] for name in (first, second))
    both = one.merge(other, on=["problem", "run"])
    problems = both["problem"]
    ranks = both[["loss_x", "loss_y"]].groupby(problems).rank()
    x, y = (ranks - ranks.groupby(problems).transform("mean")).to_numpy().T
    xy, xx, yy = (np.bincount(problems, weights) for weights in (x * y, x * x, y * y))
    varied = (xx > 0) & (yy > 0)
    if not varied.any():
        return False
    correlations = xy[varied] / np.sqrt(xx * yy)[varied]
    z = (correlations * np.sqrt(np.bincount(problems)[varied] - 1)).sum() / np.sqrt(varied.sum())
    return bool((correlations < 0).mean() >= _NEARLY_ALL and z < _BEYOND_CHANCE)
