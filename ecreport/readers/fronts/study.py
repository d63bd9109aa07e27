"""Between a study whose values are the numbers of fronts, and one whose metrics are indicators."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.fronts import FRONT, OBJECTIVE_COLUMNS, Indicator
from ecreport.model.settings import Settings
from ecreport.model.study import Metric, Study, run_name
from ecreport.readers.fronts.references import Problem, points_table
from ecreport.readers.fronts.store import NO_POINTS, Front, Store, numbers_of, value_of
from ecreport.readers.meaning.columns import NONE

_STORED = "the archive"
_SMALLEST_POPULATION = 16
"""Of a front on its side. Fewer columns may well be objectives."""


def numbered(stored: Study, store: Store) -> Study:
    """An archive's study as it was before its indicators. Its fronts go into the empty store."""
    assert stored.fronts is not None
    runs = stored.runs
    is_indicator = runs["front"].to_numpy() >= 0
    first = runs["metric"][is_indicator].iloc[0]
    _restore_fronts(stored, store)
    kept = np.flatnonzero(~is_indicator | (runs["metric"] == first).to_numpy())
    indicators = set(runs["metric"][is_indicator])
    metrics = [Metric(FRONT, None), *(m for m in stored.metrics if m.name not in indicators)]
    names = runs["metric"].astype(object).mask(is_indicator, FRONT).to_numpy()[kept]
    study = _with_rows(stored, kept, names, metrics)

    def with_numbers(table: pd.DataFrame) -> pd.DataFrame:
        values = table["value"].mask(table["front"] >= 0, value_of(table["front"].to_numpy()))
        table = table.assign(value=values)
        if "discarded" in table:
            table["discarded"] = table["discarded"].mask(table["front"] >= 0)
        return table.drop(columns="front")

    traces = None if study.traces is None else with_numbers(study.traces)
    return replace(study, runs=with_numbers(study.runs), traces=traces)


def _restore_fronts(stored: Study, store: Store) -> None:
    assert stored.fronts is not None
    runs, keys = stored.runs, _keys(stored)
    references = {}
    if stored.reference_fronts is not None:
        for key, rows in stored.reference_fronts.groupby(keys, observed=True):
            references[key] = rows.drop(columns=keys).dropna(axis=1).to_numpy()
    labels = runs[keys].itertuples(index=False, name=None)
    of_front = {
        front: references.get(key) for front, key in zip(runs["front"], labels, strict=True)
    }
    count = 1 + max(int(t["front"].max()) for t in (runs, stored.traces) if t is not None)
    bounds = np.searchsorted(stored.fronts["front"].to_numpy(), np.arange(count + 1))
    points = stored.fronts[list(OBJECTIVE_COLUMNS[: len(stored.objectives)])].to_numpy()
    is_constrained = "violation" in stored.fronts and store.settings.violation != NONE
    violations = stored.fronts["violation"].to_numpy() if is_constrained else None
    for number, span in enumerate(map(slice, bounds, bounds[1:])):
        own = (
            points[span][:, ~np.isnan(points[span.start])] if span.stop > span.start else NO_POINTS
        )
        violation = None if violations is None else violations[span]
        store.keep(Front(own, _STORED, violation, reference=of_front.get(number)))
    store.values = points.size


def _keys(study: Study) -> list[str]:
    return [key for key in ("group", "problem") if key in study.runs]


def _with_rows(study: Study, rows: np.ndarray, names: np.ndarray, metrics: list[Metric]) -> Study:
    """These rows of the runs, which may repeat, with their traces and under these metrics."""
    runs = study.runs.take(rows).reset_index(drop=True)
    runs["metric"] = pd.Categorical(names, [metric.name for metric in metrics])
    if (traces := study.traces) is not None:
        owners = pd.DataFrame({"old": rows, "row": np.arange(len(rows))})
        traces = owners.merge(traces.rename(columns={"row": "old"}), on="old").drop(columns="old")
        traces = traces.sort_values("row", kind="stable", ignore_index=True)
    attributes = study.attributes.take(rows).reset_index(drop=True)
    return replace(study, runs=runs, attributes=attributes, metrics=tuple(metrics), traces=traces)


class UsedFronts:
    """The fronts that are left in a study whose values are their numbers."""

    def __init__(self, study: Study, store: Store) -> None:
        self.study, self.store = study, store
        runs = study.runs
        self.is_front = (runs["metric"] == FRONT).to_numpy()
        values = runs["value"].fillna(runs["discarded"]) if "discarded" in runs else runs["value"]
        self.of_runs = self._numbers(values.to_numpy(), self.is_front)
        rows, numbers = np.arange(len(runs)), self.of_runs
        if study.traces is not None:
            traced = study.traces["row"].to_numpy()
            self.of_traces = self._numbers(study.traces["value"].to_numpy(), self.is_front[traced])
            rows, numbers = np.append(rows, traced), np.append(numbers, self.of_traces)
        pairs = pd.DataFrame({"row": rows, "number": numbers})[numbers >= 0]
        self.owners = pairs.drop_duplicates("number").sort_values(["row", "number"])
        """The `row` of the run that each front's `number` belongs to."""
        self.fronts = [store.fronts[number] for number in self.owners["number"]]

    def _numbers(self, values: np.ndarray, is_front: np.ndarray) -> np.ndarray:
        """-1 on other metrics. A record without a number gets an empty front."""
        values = np.where(is_front, values, 0.0)
        for position in np.flatnonzero(np.isnan(values)):
            values[position] = self.store.keep(Front(NO_POINTS, "The input"))
        return np.where(is_front, numbers_of(values), -1)

    def problems(self) -> Iterator[tuple[Problem, np.ndarray | None]]:
        """Each with the archive's reference front. Raises on faulty fronts and unequal widths."""
        study, rows = self.study, self.owners["row"].to_numpy()
        for front, failed in zip(
            self.fronts, study.runs["value"].isna().to_numpy()[rows], strict=True
        ):
            if front.fault and not failed:
                raise InputError(front.fault)
        labels = study.runs[_keys(study)].take(rows).reset_index(drop=True)
        for key, own in labels.groupby(list(labels), observed=True):
            *group, name = map(str, key)
            fronts = [self.fronts[position] for position in own.index]
            first = study.attributes.iloc[rows[own.index[0]]]
            own_name = str(first[study.problem_parts[0]]) if study.problem_parts else name
            widths = Counter(front.points.shape[1] for front in fronts if len(front.points))
            usual = widths.most_common(1)[0][0] if widths else 0
            problem = Problem("".join(group), name, own_name, usual)
            if len(widths) > 1:
                raise _unequal_widths(problem, [front for front in fronts if len(front.points)])
            if not self.store.settings.objectives:
                _refuse_transposed(fronts)
            yield problem, next((f.reference for f in fronts if f.reference is not None), None)

    def with_indicators(self, indicators: list[Indicator], width: int, settings: Settings) -> Study:
        """A row for each run and indicator. The fronts are numbered anew, in the runs' order."""
        study, count = self.study, len(self.store.fronts)
        renumbered, is_empty = np.full(count + 1, -1), np.zeros(count + 1, bool)
        renumbered[self.owners["number"]] = np.arange(len(self.fronts))
        is_empty[self.owners["number"]] = [_is_empty(f, settings) for f in self.fronts]
        self._refuse_unstated_failures(is_empty[self.of_runs], settings)

        def with_fronts(table: pd.DataFrame, numbers: np.ndarray) -> pd.DataFrame:
            zero = np.where(is_empty[numbers], np.nan, 0.0)
            values = {
                name: table[name].mask((numbers >= 0) & table[name].notna(), zero)
                for name in ("value", "discarded")
                if name in table
            }
            return table.assign(**values, front=renumbered[numbers])

        traces = None if study.traces is None else with_fronts(study.traces, self.of_traces)
        study = replace(study, runs=with_fronts(study.runs, self.of_runs), traces=traces)
        own, others = np.flatnonzero(self.is_front), np.flatnonzero(~self.is_front)
        rows = np.append(np.tile(own, len(indicators)), others)
        names = np.repeat(np.array([each.metric for each in indicators], object), len(own))
        names = np.append(names, study.runs["metric"].to_numpy(object)[others])
        metrics = [Metric(*indicator) for indicator in indicators]
        metrics += [metric for metric in study.metrics if metric.name != FRONT]
        order = list(settings.order.get("metric", ()))
        metrics.sort(key=lambda metric: [*order, metric.name].index(metric.name))
        return replace(_with_rows(study, rows, names, metrics), fronts=self._points(width))

    def _refuse_unstated_failures(self, is_empty: np.ndarray, settings: Settings) -> None:
        if settings.failed or not is_empty.any():
            return
        row = int(is_empty.argmax())
        front = self.store.fronts[self.of_runs[row]]
        more = f", like {is_empty.sum() - 1:,} more" if is_empty.sum() > 1 else ""
        lack = "no feasible point" if len(front.points) else "no point"
        raise InputError(
            f"{front.place}: {run_name(self.study, row)} has {lack}, so it has failed{more}. Add "
            "--failed worst to rank such runs last, or --failed drop to leave them out."
        )

    def _points(self, width: int) -> pd.DataFrame:
        sizes = [len(front.points) for front in self.fronts]
        columns = {"front": np.repeat(np.arange(len(sizes)), sizes)}
        columns |= points_table([front.points for front in self.fronts], width)
        if any(front.violation is not None for front in self.fronts):
            own = (
                np.zeros(len(f.points)) if f.violation is None else f.violation for f in self.fronts
            )
            columns["violation"] = np.concatenate(list(own))
        return pd.DataFrame(columns, copy=False)


def _is_empty(front: Front, settings: Settings) -> bool:
    if front.violation is None:
        return not len(front.points)
    return bool((front.violation > settings.violation_tolerance).all())


def _refuse_transposed(fronts: list[Front]) -> None:
    """Stop where every front has two or three rows, and its many columns trade them off."""
    filled = [front for front in fronts if len(front.points)]
    if len({len(front.points) for front in filled}) != 1 or filled[0].place == _STORED:
        return
    rows, columns = filled[0].points.shape
    if rows not in (2, 3) or columns < _SMALLEST_POPULATION:
        return
    for front in filled:
        points = np.unique(front.points.T, axis=0)
        dominated = (points[:, None] <= points).all(axis=2).sum(axis=0) > 1
        if dominated.mean() > 0.25 or len(points) <= columns / 2:
            return
    raise InputError(
        f"{filled[0].place} has {rows} rows and {columns} columns, and its columns look like the "
        "points. Save each front with a row for each point. If the columns are objectives, name "
        "them with --objectives."
    )


def _unequal_widths(problem: Problem, fronts: list[Front]) -> InputError:
    usual = next(front for front in fronts if front.points.shape[1] == problem.objectives)
    odd = next(front for front in fronts if front.points.shape[1] != problem.objectives)
    return InputError(
        f"The fronts on {problem.shown} differ in their number of objectives: {odd.place} has "
        f"{odd.points.shape[1]}, and {usual.place} has {problem.objectives}. Correct the file or "
        "leave it out, or give each number of objectives its own problem name."
    )
