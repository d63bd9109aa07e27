"""The `summary` table: each sample described."""

import numpy as np
import pandas as pd
from scipy import special

from ecreport.analysis.grouping import interval_alphas
from ecreport.analysis.prepare.samples import Samples
from ecreport.model.settings import Settings
from ecreport.stats.arrays import Bools, Floats
from ecreport.stats.batches import batches
from ecreport.stats.describe import mean_interval, median_interval, quantile, spread_between
from ecreport.stats.feasibility import deb_keys
from ecreport.stats.means import effective_size
from ecreport.stats.proportions import wilson
from ecreport.stats.ranks import key_places, places

_ORDERED = ("median", "median_low", "median_high", "q1", "q3", "best", "worst")


def summary_table(
    samples: Samples, settings: Settings, test_fraction: float, beaten: Bools
) -> pd.DataFrame:
    alpha = interval_alphas(samples.labels, settings)
    n, mean, std = samples.moments
    # Resamples share their data, so their centre is less certain than that of independent runs.
    effective = effective_size(n, test_fraction)
    widening = np.sqrt(np.nan_to_num(n / effective, nan=1))
    of_mean = mean_interval(samples.moments._replace(std=std * widening), alpha)
    _, low, high = np.where(samples.binary, wilson(mean, effective, alpha), of_mean)
    *values, coverage = _order_statistics(samples, _widened(alpha, widening))
    coverage = np.where(widening == 1, coverage, 1 - _widened(1 - coverage, 1 / widening))
    ordered = dict(zip(_ORDERED, values, strict=True))
    placed = {"median": ordered["median"], "mean": mean} | {k: ordered[k] for k in _ORDERED[-2:]}
    columns = {
        "n": np.nan_to_num(n).astype(np.int64),
        "failed": samples.failed,
        "mean": mean,
        "std": std,
        "mean_low": low,
        "mean_high": high,
        **ordered,
        "iqr": spread_between(ordered["q1"], ordered["q3"]),
        "median_coverage": coverage,
        **{f"{name}_place": _places(samples, name, values) for name, values in placed.items()},
        "unbeaten": samples.present & ~beaten & ~_is_never_feasible(samples),
        "published": samples.published,
    }
    return samples.table(np.arange(len(n)), ["problem", "algorithm"], columns)


def _widened(alpha: Floats, factor: Floats) -> Floats:
    """The α at which a normal interval is so many times as wide."""
    return np.where(factor == 1, alpha, 2 * special.ndtr(special.ndtri(alpha / 2) * factor))


def _is_never_feasible(samples: Samples) -> Bools:
    if samples.violations is None:
        return np.zeros(len(samples.sign), dtype=bool)
    return np.asarray((samples.feasible_share == 0) & (samples.mean_violation > 0))


def _places(samples: Samples, name: str, values: Floats) -> Floats:
    """Each sample's place on its problem by one statistic; 1 is best.

    A centre that rests on an infeasible run has a place if its sample has a feasible one.
    """
    costs = values * samples.sign
    if name in ("best", "worst") or (violations := samples.centre_violations(costs)) is None:
        return places(costs, samples.block)
    has_place = ~np.isnan(costs) | ((violations > 0) & (samples.feasible_share > 0))
    return np.where(has_place, key_places(deb_keys(costs, violations), samples.block), np.nan)


def _order_statistics(samples: Samples, alpha: Floats) -> Floats:
    """A row for each of `_ORDERED`, then the median's coverage."""
    found = np.full((len(_ORDERED) + 1, len(alpha)), np.nan)
    sizes = samples.values.sizes
    for rows in batches(sizes, samples.sign, alpha, cost=sizes):
        if not sizes[rows[0]]:
            continue
        sign = samples.sign[rows[0]]
        # Sorting costs puts the failed runs, which are NaN, at the worse end.
        costs = np.sort(samples.values.take(rows) * sign, axis=1)
        (median, *limits), coverage = median_interval(costs, float(alpha[rows[0]]))
        quartiles = [quantile(costs, 0.25), quantile(costs, 0.75)]
        rising = [median, *limits[:: int(sign)], *quartiles[:: int(sign)]]
        found[:-1, rows] = np.array([*rising, costs[:, 0], costs[:, -1]]) * sign + 0.0
        found[-1, rows] = coverage
    return found
