"""Each problem's fronts as they are analysed: minimised, feasible and non-dominated."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ecreport.model.fronts import OBJECTIVE_COLUMNS, Objective
from ecreport.model.limits import MAX_REFERENCE_POINTS, refuse_beyond
from ecreport.model.settings import Settings
from ecreport.model.study import ONLY_PROBLEM, Study
from ecreport.stats.arrays import Floats
from ecreport.stats.indicators import nondominated


@dataclass(frozen=True, eq=False)
class Front:
    """The points of one front that count, and how many were recorded and infeasible."""

    points: Floats
    """Those that count."""
    recorded: int
    infeasible: int


@dataclass(frozen=True, eq=False)
class ProblemFronts:
    """One problem in one group. A maximised objective is negated in all its points."""

    labels: dict[str, str]
    """Its `group`, if the study has groups, and its `problem`."""
    objectives: tuple[Objective, ...]
    runs: pd.DataFrame
    """A row for each run: `algorithm`, `run`, its last `front`, and whether it `failed`."""
    fronts: dict[int, Front]
    """By their numbers, those of the traces too."""
    given_reference: Floats | None

    @property
    def signs(self) -> Floats:
        return signs_of(self.objectives)

    @property
    def name(self) -> str:
        """The problem's name, with its group, for messages."""
        name = "the problem" if self.labels["problem"] == ONLY_PROBLEM else self.labels["problem"]
        return name + (f" (group {self.labels['group']})" if "group" in self.labels else "")

    @cached_property
    def finished(self) -> list[Floats]:
        """The last front of each run that did not fail."""
        return [self.fronts[number].points for number in self.runs["front"][~self.runs["failed"]]]

    @cached_property
    def reference(self) -> Floats:
        """The reference front. That of the runs is sorted, so that their order does not show."""
        if self.given_reference is not None:
            return self.given_reference
        pooled = nondominated(np.concatenate([np.empty((0, len(self.objectives))), *self.finished]))
        fix = "Give a smaller reference front with --reference-front."
        refuse_beyond(MAX_REFERENCE_POINTS, len(pooled), f"best points on {self.name}", fix)
        return pooled[np.lexsort(pooled.T[::-1])]


def signs_of(objectives: tuple[Objective, ...]) -> Floats:
    """1 for each minimised objective, and -1 for each maximised one."""
    return np.array([-1.0 if objective.better == "higher" else 1.0 for objective in objectives])


def problems_of(study: Study, settings: Settings) -> Iterator[ProblemFronts]:
    """Each problem's fronts in display order. Only one problem's points are copied at a time."""
    assert study.fronts is not None
    keys = [key for key in ("group", "problem") if key in study.runs]
    runs = study.runs[study.runs["front"] >= 0]
    runs = runs[runs["metric"] == runs["metric"].iloc[0]].sort_values("algorithm", kind="stable")
    runs = runs.assign(failed=runs["value"].isna())
    names = OBJECTIVE_COLUMNS[: len(study.objectives)]
    columns = [study.fronts[name].to_numpy() for name in names]
    violation = study.fronts["violation"].to_numpy() if "violation" in study.fronts else None
    last = max(int(table["front"].max()) for table in (runs, study.traces) if table is not None)
    bounds = np.searchsorted(study.fronts["front"].to_numpy(), np.arange(last + 2))
    traces = pd.DataFrame({"row": [], "front": []}) if study.traces is None else study.traces
    traced = traces.groupby("row")["front"].agg(list).to_dict()
    given = {} if study.reference_fronts is None else _by_problem(study.reference_fronts, keys)
    for key, own in runs.groupby(keys, observed=True):
        earlier = (number for row in own.index for number in traced.get(row, ()))
        spans = {n: slice(bounds[n], bounds[n + 1]) for n in sorted({*own["front"], *earlier})}
        starts = [span.start for span in spans.values() if span.stop > span.start]
        width = sum(not np.isnan(column[starts[:1]]).any() for column in columns)
        reference = given.get(key)
        objectives = study.objectives[: width if reference is None else reference.shape[1]]
        signs = signs_of(objectives)
        fronts = {
            number: _front(
                np.column_stack([column[span] for column in columns[: len(signs)]]) * signs,
                None if violation is None else violation[span] > settings.violation_tolerance,
            )
            for number, span in spans.items()
        }
        labels = dict(zip(keys, map(str, key), strict=True))
        own = own[["algorithm", "run", "front", "failed"]]
        reference = None if reference is None else reference * signs
        yield ProblemFronts(labels, objectives, own, fronts, reference)


def _front(points: Floats, infeasible: np.ndarray | None) -> Front:
    feasible = points if infeasible is None else points[~infeasible]
    return Front(nondominated(feasible), len(points), len(points) - len(feasible))


def _by_problem(points: pd.DataFrame, keys: list[str]) -> dict[object, Floats]:
    return {
        key: own.drop(columns=keys).dropna(axis=1).to_numpy()
        for key, own in points.groupby(keys, observed=True)
    }
