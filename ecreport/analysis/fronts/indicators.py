"""The quality indicators of one problem's fronts, in the scaling that the settings choose."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ecreport.analysis.fronts.problems import ProblemFronts
from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.fronts import DEFAULT_REFERENCE_POINT, IndicatorName, stated_bounds
from ecreport.model.option import EVERY_METRIC
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats import indicators
from ecreport.stats.arrays import Floats


@dataclass(frozen=True, eq=False)
class IndicatorBasis:
    """What one problem's fronts are measured against. Points are minimised and not yet scaled."""

    settings: Settings
    ideal: Floats
    nadir: Floats
    origin: Floats
    unit: Floats
    """A point is scaled as `(point - origin) / unit`."""
    reference: Floats
    """The scaled reference front."""
    bound: Floats
    """The reference point, as the option states it."""
    is_exact: bool

    @property
    def reference_point(self) -> Floats:
        if self.settings.scaling == "platemo":
            return np.asarray(self.bound * self.nadir)
        return self.origin + self.bound * self.unit

    def measure(self, points: Floats, names: Sequence[IndicatorName]) -> list[float]:
        """One front's value of each indicator."""
        if not len(points) or not len(self.reference):
            return [np.nan] * len(names)
        scaled = (points - self.origin) / self.unit
        return [
            self._hypervolume(scaled)
            if name == "hv"
            else indicators.DISTANCES[name](scaled, self.reference)
            for name in names
        ]

    def _hypervolume(self, points: Floats) -> float:
        bound = self.bound
        if self.settings.scaling == "platemo":
            lowest = np.minimum(points.min(axis=0), 0)
            if (self.nadir <= lowest).any():
                return 0.0
            points, bound = (points - lowest) / ((self.nadir - lowest) * bound), np.ones(len(bound))
        if self.is_exact:
            return indicators.hypervolume(points, bound)
        return indicators.estimated_hypervolume(points, bound, self.settings.seed)


def indicator_basis_of(problem: ProblemFronts, settings: Settings) -> IndicatorBasis:
    """The scaling, reference front and reference point of one problem.

    Where every run has failed and no reference front is given, its numbers are NaN.
    """
    reference, width = problem.reference, len(problem.objectives)
    ends = reference if len(reference) else np.full((1, width), np.nan)
    ideal, nadir = ends.min(axis=0), ends.max(axis=0)
    origin, unit = np.zeros(width), np.ones(width)
    stated = stated_bounds(settings.reference_point, problem.objectives)
    default = np.nan if settings.scaling == "none" else DEFAULT_REFERENCE_POINT
    bound = np.array([default if value is None else value for value in stated])
    if settings.scaling == "front":
        origin, unit = ideal, nadir - ideal
        _refuse_no_extent(problem, unit)
    elif settings.scaling == "none":
        bound = bound * problem.signs
    most = max(len(front.points) for front in problem.fronts.values())
    is_exact = indicators.has_quick_exact_hypervolume(most, width)
    scaled = np.ascontiguousarray((reference - origin) / unit)
    return IndicatorBasis(settings, ideal, nadir, origin, unit, scaled, bound, is_exact)


def _refuse_no_extent(problem: ProblemFronts, extent: Floats) -> None:
    if not (extent == 0).any():
        return
    flat = int((extent == 0).argmax())
    value = problem.reference[0, flat] * problem.signs[flat] + 0.0
    cause = f"all its points have {problem.objectives[flat].name} = {value:.12g}"
    cause = "it is a single point" if (extent == 0).all() else cause
    source = ", the non-dominated points of all runs," * (problem.given_reference is None)
    raise InputError(
        f"The reference front of {problem.name}{source} has no extent: {cause}, so the objectives "
        "cannot be scaled. Give one that spans every objective with --reference-front, or add "
        "--scaling none and a --reference-point in the objectives' own units."
    )


def check_options(study: Study, settings: Settings, names: Sequence[IndicatorName]) -> None:
    """Refuse a reference point that fits no objective, or not the scaling."""
    known = [objective.name for objective in study.objectives]
    point = settings.reference_point
    positions = {name for name in point if name.isdecimal()}
    if positions and point.keys() - {EVERY_METRIC} != {str(n + 1) for n in range(len(known))}:
        raise InputError(
            f"--reference-point needs a coordinate for each of the {len(known)} objectives "
            f"({', '.join(known)}). Give those alone, or one number for all."
        )
    for name, value in point.items():
        if name not in (*known, *positions, EVERY_METRIC):
            hint = did_you_mean(name, known)
            raise InputError(
                f"--reference-point {name}={value:g}: no objective is so named. {hint}"
            )
        if value <= 0 and settings.scaling != "none":
            raise InputError(
                f"--reference-point cannot be {value:g}: the scaled reference front reaches from 0 "
                "to 1, and the point lies beyond it, as 1.1 does. For a point in the objectives' "
                "own units, add --scaling none."
            )
    bounds = stated_bounds(point, study.objectives)
    lacking = [name for name, bound in zip(known, bounds, strict=True) if bound is None]
    if settings.scaling == "none" and "hv" in names and lacking:
        raise InputError(
            "--scaling none leaves the objectives in their own units, in which the hypervolume "
            f"needs its bound. Add --reference-point X, or --reference-point {lacking[0]}=X for "
            "each objective."
        )
    if settings.scaling == "platemo" and any(o.better == "higher" for o in study.objectives):
        raise InputError(
            "--scaling platemo is for minimised objectives, as all of PlatEMO's are. Leave it out."
        )
