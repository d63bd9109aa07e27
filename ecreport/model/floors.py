"""Below which magnitude a metric's values count as 0."""

from ecreport.model.option import for_metric
from ecreport.model.settings import Settings
from ecreport.model.study import Metric


def floor_of(metric: Metric, settings: Settings) -> float:
    """`--floor`, else the precision of the metric's format; 0 for none.

    A target below that precision lowers it, as runs would otherwise reach the target by the floor.
    """
    given = for_metric(settings.floor, metric.name)
    if given is not None or not metric.precision:
        return given or 0.0
    by_problem = for_metric(settings.problem_targets, metric.name) or {}
    targets = [for_metric(settings.target, metric.name), *by_problem.values()]
    return min([metric.precision, *(target for target in targets if target and target > 0)])


def floor_bound(metric: Metric, settings: Settings) -> float:
    """Magnitudes below this are 0. Formats with a precision write a solved run as the floor itself,
    perhaps in single precision, so there the floor is included.
    """
    return floor_of(metric, settings) * (1 + 1e-7 * bool(metric.precision))
