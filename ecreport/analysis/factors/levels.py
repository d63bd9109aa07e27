"""The factors of a parameter study, and the description of their levels."""

import re
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import interval_alphas, keys_of, loss_signs, numbered
from ecreport.analysis.prepare.runs import has_failed
from ecreport.model.analysis import Measure
from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.batches import Ragged, batches
from ecreport.stats.describe import mean_interval, median_interval, moments
from ecreport.stats.proportions import wilson
from ecreport.stats.ranks import places


def with_levels(runs: pd.DataFrame, study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The runs that have a level of every factor, and beside them a column for each factor.

    A baseline without these parameters takes no part. Where several algorithms share a setting,
    the algorithm is one more factor, since pooling them would hide their difference in the noise.
    """
    attributes = study.attributes.take(runs["row"].to_numpy()).reset_index(drop=True)
    complete = (attributes[list(study.factors)] != "").all(axis=1).to_numpy()
    runs = runs[complete].reset_index(drop=True)
    attributes = attributes[complete].reset_index(drop=True)
    levels = attributes[list(study.factors)].copy()
    problems, _ = numbered(runs, keys_of(runs, "problem"))
    for factor in study.factors:
        if not levels[factor].groupby(problems).nunique().gt(1).any():
            raise InputError(
                f"--factor {factor}: no problem was run with more than one level of it, so it "
                "has no effect to show. Leave this option out."
            )
    settings, _ = numbered(levels, study.factors)
    if runs["algorithm"].groupby(settings).nunique().gt(1).any():
        levels.insert(0, "algorithm", _without_levels(runs["algorithm"], levels))
    return runs, levels


def _without_levels(algorithms: "pd.Series[str]", levels: pd.DataFrame) -> "pd.Series[Any]":
    """The names without the levels that end them: `DE` for `DE F=0.5` or `DE / Tournament`."""
    plain = {}
    for name, setting in levels.groupby(algorithms, observed=True).first().iterrows():
        plain[name] = str(name)
        for factor, level in reversed(list(setting.items())):
            ending = rf"( /)? ({re.escape(str(factor))}=)?{re.escape(level)}$"
            plain[name] = re.sub(ending, "", plain[name])
    in_order = pd.CategoricalDtype(list(dict.fromkeys(plain.values())))
    return pd.Series(algorithms.map(plain).to_numpy(), dtype=in_order)


def levels_table(
    runs: pd.DataFrame, levels: pd.DataFrame, settings: Settings, measures: tuple[Measure, ...]
) -> pd.DataFrame:
    """Each level of a factor, and each pair of levels of two, over all their runs."""
    if settings.failed == "drop":
        finished = ~has_failed(runs)
        runs, levels = runs[finished], levels[finished]
    keys = keys_of(runs, "problem")
    parts = []
    for factor, *by in [*combinations(levels, 1), *combinations(levels, 2)]:
        labelled = runs.assign(level=levels[factor], by_level=levels[by[0]] if by else "")
        part = _described(labelled, settings, measures).astype({"level": str, "by_level": str})
        part.insert(len(keys), "factor", str(factor))
        part.insert(len(keys) + 2, "by", str(by[0]) if by else "")
        parts.append(part)
    return pd.concat(parts).sort_values(keys, ignore_index=True)


def level_ranks(runs: pd.DataFrame, levels: pd.DataFrame, ranks: pd.DataFrame) -> pd.DataFrame:
    """Each level's mean rank over problems: the average of those of the settings that have it."""
    first = ~runs["algorithm"].duplicated()
    names, keys, parts = runs["algorithm"][first].astype(str), keys_of(ranks), []
    for factor in levels:
        level = levels[factor][first].set_axis(names).reindex(ranks["algorithm"].astype(str))
        # A baseline has no level, and so joins no group.
        groups = ranks.assign(level=level.array).groupby([*keys, "level"], observed=True)
        part = groups["mean_rank"].agg(mean_rank="mean", settings="size").reset_index()
        parts.append(part.astype({"level": str}).assign(factor=str(factor)))
    return pd.concat(parts).sort_values(keys, kind="stable", ignore_index=True)


def _described(
    runs: pd.DataFrame, settings: Settings, measures: tuple[Measure, ...]
) -> pd.DataFrame:
    numbers, table = numbered(runs, keys_of(runs, "problem", "level", "by_level"))
    sign = loss_signs(table, measures)
    losses = Ragged.collect(runs["value"].to_numpy() * sign[numbers], numbers)
    alphas = interval_alphas(table, settings)
    mean, median = np.empty((2, 3, len(table)))
    for batch in batches(losses.sizes, alphas, cost=losses.sizes):
        ordered, alpha = np.sort(losses.take(batch)), alphas[batch[0]]
        mean[:, batch] = mean_interval(moments(ordered), alpha)
        median[:, batch] = median_interval(ordered, alpha)[0]
    rates = table["metric"].isin([m.name for m in measures if m.kind == "success"]).to_numpy()
    n, rate = losses.sizes[rates].astype(np.float64), (mean[0] * sign)[rates]
    mean[1:, rates] = np.sort(np.array(wilson(rate, n, alphas[rates])[1:]) * sign[rates], axis=0)
    table["n"] = losses.sizes
    for name, (estimate, low, high) in {"mean": mean, "median": median}.items():
        table[name] = estimate * sign + 0.0
        table[f"{name}_low"] = np.where(sign > 0, low, -high) + 0.0
        table[f"{name}_high"] = np.where(sign > 0, high, -low) + 0.0
    table["median_place"] = places(median[0], numbered(table, keys_of(table, "problem"))[0])
    return table
