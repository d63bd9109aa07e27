"""The names in a study that may be no problem, algorithm or metric of their own."""

import re

import numpy as np
import pandas as pd

from ecreport.model.errors import some_of
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import quoted
from ecreport.readers.guess.selection.globs import are_picked, taking_all
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_surely_metric

_MOST_COMPARED, _ROUNDING, _HUGE = 100_000, 0.005, 1e150
_MOST_METRICS = 50
_UNIT = re.compile(r"[(\[]([mnµu]?s|min)[)\]]$")
_SAMPLE = ("group", "metric", "problem", "algorithm")


def refuse_odd_names(study: Study, settings: Settings) -> None:
    _refuse_unlike_units(study, settings)
    _refuse_computed(study, settings)
    _refuse_totals(study, settings)
    _refuse_split_metric(study, settings)


def _refuse_unlike_units(study: Study, settings: Settings) -> None:
    units = {own[1]: name for name in study.algorithms if (own := _UNIT.search(name))}
    if len(units) > 1 and not are_picked("algorithm", settings):
        raise DoubtError(
            f"{quoted(units.values(), 2)} seem to be in different units. If so, convert them.",
            [taking_all("algorithm")],
        )


def _refuse_totals(study: Study, settings: Settings) -> None:
    """`ALL` may sum up the other problems, and is also the name of a data set."""
    if len(study.problems) < 3 or are_picked("problem", settings):
        return
    totals = tuple(filter(words.pattern("all_problems").fullmatch, study.problems))
    if found := totals or _footers(study):
        raise DoubtError(
            f"'{found[0]}' could be a problem, or a summary of the others.",
            [{"exclude": {"problem": found}}, taking_all("problem")],
        )


def _footers(study: Study) -> tuple[str, ...]:
    """The few problems that are named like the last rows of a table, and have no runs."""
    found = tuple(filter(_is_footer, study.problems))
    if not 0 < 2 * len(found) < len(study.problems):
        found = (study.problems[-1],)
        if words.key_of(found[0]) not in words.listed("also_problems"):
            return ()
    runs = study.runs.loc[study.runs["problem"].isin(found)]
    return () if runs.duplicated([n for n in runs if n in _SAMPLE]).any() else found


def _is_footer(name: str) -> bool:
    """Whether a name is like `Avg. gap`, `MEDIA_N25`, `Time (s)` or `No. of BKS`."""
    if not (own := words.words_of(name)) or words.is_problem(name):
        return False
    is_mean = "mean" in map(words.statistic_of, (own[0], own[-1]))
    is_count = own[0] in words.listed("counters") | {"number"} and words.is_optimum(own[-1])
    is_measure = is_surely_metric(name) or (words.role_of(name) == "clock" and len(name) > 1)
    return is_mean or is_count or is_measure or "".join(own) in words.listed("footers")


def _refuse_split_metric(study: Study, settings: Settings) -> None:
    """One program may call `Cmax` what the others call `makespan`, and so be in no comparison."""
    names = [own.name for own in study.metrics if not is_effort(own.name)]
    if settings.metric or not 1 < len(names) <= _MOST_METRICS:
        return
    sides = ["metric", "algorithm"]
    found = study.runs.loc[study.runs["value"].notna(), sides], study.published
    pairs = pd.concat(own[sides].drop_duplicates() for own in found if own is not None)
    having = {name: {*pairs.loc[pairs["metric"] == name, "algorithm"]} for name in names}
    first, *others = sorted(names, key=lambda name: -len(having[name]))
    if other := next((n for n in others if having[n] and having[n].isdisjoint(having[first])), ""):
        raise DoubtError(
            f"'{other}' is given only for {some_of(sorted(having[other]), 3)}, and '{first}' only "
            "for others. If these are one metric, give them one name.",
            [
                {"column": {"value": (first, other), "ignore": ("header",)}},
                {"metric": tuple(own.name for own in study.metrics)},
            ],
        )


def _refuse_computed(study: Study, settings: Settings) -> None:
    """A last row or column may be the mean or the sum of the others, whatever it is called."""
    runs = study.runs[study.runs["metric"] == study.metrics[0].name]
    if not 0 < len(runs) <= min(len(study.algorithms) * len(study.problems), _MOST_COMPARED):
        return
    table = runs.pivot_table("value", "problem", "algorithm", observed=True)
    table = table.where(table.abs() < _HUGE)
    for role, own in (("problem", table), ("algorithm", table.T)):
        if len(own) < 3 or own.shape[1] < 2 + (len(own) == 3) or are_picked(role, settings):
            continue
        last, rest = own.iloc[-1].to_numpy(), own.iloc[:-1]
        slack = np.minimum(_ROUNDING * np.abs(last), _ROUNDING * 4 * rest.std().to_numpy())
        if any(
            (np.abs(rest.agg(kind).to_numpy() - last) < slack).all() for kind in ("mean", "sum")
        ):
            name = str(own.index[-1])
            raise DoubtError(
                f"'{name}' sums up the other {role}s, and may be none.",
                [{"exclude": {role: (name,)}}, taking_all(role)],
            )
