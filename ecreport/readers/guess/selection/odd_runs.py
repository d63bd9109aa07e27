"""The runs of a study that may be none. The place of a run says nothing about its value."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.choices import DoubtError
from ecreport.readers.fields import PLACES, Field
from ecreport.readers.guess.selection.globs import are_picked, taking_all
from ecreport.readers.guess.tidy.closing_statistics import slack_of
from ecreport.readers.labels import column_of, groups_of, in_group_order
from ecreport.readers.ranks import go_up_and_down
from ecreport.readers.reading import RUN_ROLES
from ecreport.readers.words.metric_names import is_effort

_MOST_ROWS, _MOST_SAMPLES, _FEWEST_RUNS, _MOST_AT_END = 20_000, 60, 4, 3
_CHANCE, _BEYOND_CHANCE = 1e-5, 6.0


def refuse_odd_runs(study: Study, settings: Settings, roles: Sequence[tuple[Field, str]]) -> None:
    is_stated = settings.rows == "runs" or settings.across == "runs"
    if study.traces is not None or is_stated or are_picked("run", settings):
        return
    runs = study.runs[:_MOST_ROWS]
    metric = min((own.name for own in study.metrics), key=is_effort)
    runs = runs[runs["metric"] == metric]
    labels = [column_of(runs, name) for name in ("group", "problem", "algorithm") if name in runs]
    samples = groups_of(labels, len(runs))
    sizes, rows = np.bincount(samples), np.arange(len(runs))[in_group_order(samples)]
    if sizes.max(initial=0) <= _FEWEST_RUNS:
        return
    rows = rows[sizes[samples[rows]] == sizes.max()].reshape(-1, sizes.max())[:_MOST_SAMPLES]
    values = runs["value"].to_numpy()
    rows = rows[np.isfinite(values[rows]).all(axis=1)]
    lists = np.unique(values[rows], axis=0)
    steps = np.diff(lists, axis=1)
    if not go_up_and_down(steps):  # Someone may have sorted the runs.
        return
    numbers = (own for own, role in roles if role in RUN_ROLES)
    are_counted = not any(own.word or own.source in PLACES for own in numbers)
    names = column_of(runs, "run")[rows[0]].tolist()
    if odd := tuple(names[n] for n in _odd_ends(lists, are_counted)):
        raise DoubtError(
            f"In every sample, run {odd[0]} sums up the others or lies beyond them, and so may be "
            "a statistic or a time.",
            [{"exclude": {"run": odd}}, taking_all("run")],
        )
    if are_counted and "run" not in settings.column and (order := _order_of(np.sign(steps))):
        raise DoubtError(
            f"The values of each sample {order}, unlike those of runs. If they are no runs, save "
            "each kind in a column of its own, with the number of its run.",
            [taking_all("run")],
        )


def _odd_ends(lists: np.ndarray, are_counted: bool) -> list[int]:
    """The first or the last places, if one has the mean of the rest or all lie beyond the rest.

    One seed or fold may well be the hardest for every algorithm, so numbered runs may lie so.
    """
    length = lists.shape[1]
    for count in range(min(_MOST_AT_END, length - _FEWEST_RUNS), 0, -1):
        for places in (range(length - count, length), range(count)):
            rest, ends = np.delete(lists, places, axis=1), lists.T[places]
            if any(_is_centre(own, rest, np.mean) for own in ends) or all(
                _is_centre(own, rest, np.median) or (are_counted and _is_extreme(own, rest))
                for own in ends
            ):
                return list(places)
    return []


def _is_centre(own: np.ndarray, rest: np.ndarray, kind: Callable[..., np.ndarray]) -> bool:
    """Whether in every sample it is this statistic of the rest, rounded or cut off."""
    slack, centres = np.array(list(map(slack_of, own.tolist()))) / 0.9, kind(rest, axis=1)
    is_near = np.abs(rest - centres[:, None]) <= 2 * slack[:, None]
    return bool((np.abs(own - centres) <= slack).all()) and _is_beyond_chance(is_near)


def _is_extreme(own: np.ndarray, rest: np.ndarray) -> bool:
    is_beyond = (own[:, None] <= rest).all() or (own[:, None] >= rest).all()
    return bool(is_beyond) and _is_beyond_chance(own[:, None] == rest)


def _is_beyond_chance(is_alike: np.ndarray) -> bool:
    """Whether few of the other runs of each sample would have done as well."""
    return bool(np.prod((is_alike.sum(axis=1) + 1) / (is_alike.shape[1] + 1)) < _CHANCE)


def _order_of(steps: np.ndarray) -> str:
    """By the signs of the steps: joined curves mostly fall, and costs and times take turns."""
    changes = np.abs(steps).sum()
    if 2 * abs(steps.sum()) > changes and abs(steps.sum()) > _BEYOND_CHANCE * math.sqrt(changes):
        return "mostly fall or rise, as curves do that follow each other"
    turns = np.abs((steps * (-1) ** np.arange(steps.shape[1])).sum(axis=1))
    is_telling = steps.size > _BEYOND_CHANCE**2 * 2
    return "go up and down in turn" * bool(is_telling and (turns == steps.shape[1]).all())
