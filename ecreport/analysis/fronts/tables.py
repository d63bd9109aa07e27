"""One problem's rows of the result tables. Points are back in the input's directions."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.fronts.indicators import IndicatorBasis
from ecreport.analysis.fronts.problems import ProblemFronts
from ecreport.model.fronts import OBJECTIVE_COLUMNS
from ecreport.model.results import fronts as declared
from ecreport.model.results.declaration import ResultTable
from ecreport.model.settings import Settings
from ecreport.stats.arrays import Floats
from ecreport.stats.attainment import attainment_differences, best_attained, median_surface

TableRows = tuple[ResultTable[Any], dict[str, Any]]
"""A table, and columns of it in which a single value stands for every row."""

_SLICES = 200
_MARGIN = 0.05


def described(
    problem: ProblemFronts, basis: IndicatorBasis, has_hypervolume: bool
) -> Iterator[TableRows]:
    """The reference front and point, and the sizes of the runs' fronts."""
    signs, reference = problem.signs, problem.reference
    method = "exact" if basis.is_exact else "estimated"
    yield (
        declared.FRONT_PROBLEMS,
        {
            "objectives": [len(signs)],
            "reference_points": len(reference),
            "hypervolume": method if has_hypervolume else "",
        },
    )
    best = np.fmin.reduce([np.full(len(signs), np.nan), *(f.min(axis=0) for f in problem.finished)])
    yield (
        declared.OBJECTIVES,
        {
            "objective": [objective.name for objective in problem.objectives],
            "better": [objective.better for objective in problem.objectives],
            "ideal": basis.ideal * signs,
            "nadir": basis.nadir * signs,
            "reference_point": basis.reference_point * signs if has_hypervolume else np.nan,
            "best": best * signs,
        },
    )
    fronts = [problem.fronts[number] for number in problem.runs["front"]]
    yield (
        declared.FRONT_SIZES,
        {
            "algorithm": problem.runs["algorithm"].tolist(),
            "run": problem.runs["run"].tolist(),
            "points": [front.recorded for front in fronts],
            "infeasible": [front.infeasible for front in fronts],
            "dominated": [f.recorded - f.infeasible - len(f.points) for f in fronts],
        },
    )
    yield declared.REFERENCE_FRONTS, _points(reference * signs)


def typical(
    problem: ProblemFronts, losses: Mapping[int, float], control: str | None, settings: Settings
) -> Iterator[TableRows]:
    """The median runs and, for two objectives, what the runs attain.

    `losses` holds the first indicator by the front's number, negated where higher is better.
    """
    runs = problem.runs.assign(loss=problem.runs["front"].map(losses).mask(problem.runs["failed"]))
    runs = runs[~runs["failed"]] if settings.failed == "drop" else runs
    nothing = np.empty((0, len(problem.objectives)))
    samples, medians = {}, {}
    for algorithm, own in runs.groupby("algorithm", observed=True):
        name = str(algorithm)
        samples[name] = [
            nothing if failed else problem.fronts[number].points
            for number, failed in zip(own["front"], own["failed"], strict=True)
        ]
        ordered = np.lexsort((own["run"].to_numpy(str), own["loss"].to_numpy()))
        middle = ordered[len(own) // 2]
        medians[name] = np.median(np.nan_to_num(own["loss"].to_numpy(), nan=np.inf))
        points = samples[name][middle]
        labels = {"algorithm": name, "run": own["run"].iloc[middle]}
        yield (
            declared.MEDIAN_FRONTS,
            labels | _points(points[np.lexsort(points.T[::-1])] * problem.signs),
        )
    if len(problem.objectives) == 2 and problem.finished:
        control = control if control in samples else None
        yield from _attained(problem, samples, control or min(medians, key=medians.__getitem__))


def _attained(
    problem: ProblemFronts, samples: dict[str, list[Floats]], versus: str
) -> Iterator[TableRows]:
    surfaces = {name: median_surface(fronts) for name, fronts in samples.items()}
    for name, corners in surfaces.items():
        yield declared.ATTAINMENT, {"algorithm": name} | _points(corners * problem.signs)
    for name in (name for name in samples if name != versus):
        # A stray point far from both median surfaces would leave no room for the rest.
        shown = np.concatenate([problem.reference, surfaces[name], surfaces[versus]])
        least = np.concatenate([shown, *samples[name], *samples[versus]]).min(axis=0)
        most = shown.max(axis=0) + _MARGIN * (shown.max(axis=0) - least)
        edges = np.linspace(least[0], most[0], _SLICES + 1)
        one, other = (
            np.minimum(best_attained(samples[each], (edges[:-1] + edges[1:]) / 2), most[1])
            for each in (name, versus)
        )
        slices, low, high, level = attainment_differences(one, other, declared.ATTAINMENT_LEVELS).T
        across = np.sort(edges[slices.astype(int)[:, None] + [0, 1]] * problem.signs[0], axis=1)
        up = np.sort(np.column_stack([low, high]) * problem.signs[1], axis=1)
        yield (
            declared.ATTAINMENT_DIFFERENCES,
            {"algorithm": name, "versus": versus, "rectangle": np.arange(1, len(level) + 1)}
            | dict(zip(("f1_low", "f1_high", "f2_low", "f2_high"), (*across.T, *up.T), strict=True))
            | {"difference": level},
        )


def _points(points: Floats) -> dict[str, Any]:
    columns = dict(zip(OBJECTIVE_COLUMNS, points.T, strict=False))
    return {"point": np.arange(1, len(points) + 1)} | columns


def joined(parts: list[dict[str, Any]], runs: pd.DataFrame) -> pd.DataFrame:
    """The parts of one table below each other, with the categories of the runs' names."""
    sizes = [max(len(v) for v in part.values() if np.ndim(v)) for part in parts]
    columns: dict[str, Any] = {}
    for name in dict.fromkeys(name for part in parts for name in part):
        cells = [part.get(name, np.nan) for part in parts]
        role = name.replace("versus", "algorithm")
        if role in ("group", "problem", "algorithm", "run"):
            kind = pd.CategoricalDtype(runs[role].cat.categories)
            code_of = {label: code for code, label in enumerate(kind.categories)}
            cells = [[code_of[c] for c in own] if np.ndim(own) else code_of[own] for own in cells]
        values = np.concatenate([np.broadcast_to(c, n) for c, n in zip(cells, sizes, strict=True)])
        if role in ("group", "problem", "algorithm", "run"):
            columns[name] = pd.Categorical.from_codes(values, dtype=kind)
        else:
            columns[name] = pd.Series(values, dtype=str if values.dtype.kind == "U" else None)
    return pd.DataFrame(columns, copy=False)
