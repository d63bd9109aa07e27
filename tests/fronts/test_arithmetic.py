"""The estimated hypervolume and the attainment functions, against exact and brute-force values."""

import moocore
import numpy as np
import pytest

from ecreport.stats.attainment import attainment_differences, best_attained, median_surface
from ecreport.stats.indicators import estimated_hypervolume, has_quick_exact_hypervolume
from tests.fronts import brute_force


def on_a_sphere(count, objectives, seed=0):
    points = np.abs(np.random.default_rng(seed).normal(size=(count, objectives)))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


@pytest.mark.parametrize(("count", "objectives"), [(1, 15), (10, 15), (25, 10), (700, 4)])
def test_the_estimate_is_within_four_standard_errors_of_the_exact_hypervolume(count, objectives):
    points, bound = on_a_sphere(count, objectives), np.full(objectives, 1.1)
    box = (bound - points.min(axis=0)).prod()
    exact = moocore.hypervolume(points, ref=bound)
    error = box * np.sqrt(max(exact / box * (1 - exact / box), 0) / 2**17)
    assert estimated_hypervolume(points, bound, 0) == pytest.approx(exact, abs=4 * error + 1e-12)


def test_the_estimate_depends_on_the_points_and_the_seed_alone():
    points, bound = on_a_sphere(30, 8), np.full(8, 1.1)
    estimate = estimated_hypervolume(points, bound, 0)
    beyond = np.append(np.zeros(7), 2.0)
    assert estimated_hypervolume(np.vstack([points[::-1], beyond]), bound, 0) == estimate
    assert estimated_hypervolume(points, bound, 1) != estimate
    assert estimated_hypervolume(beyond[None], bound, 0) == 0


def test_nearly_equal_fronts_get_independent_errors_that_average_out():
    """With one sample for all, such runs would share an error, and a test would find it."""
    points, bound = on_a_sphere(20, 7), np.full(7, 1.1)
    errors = [
        estimated_hypervolume(points + shift, bound, 0) - moocore.hypervolume(points, ref=bound)
        for shift in np.arange(24) * 1e-12
    ]
    assert 6 <= np.sum(np.array(errors) > 0) <= 18
    assert abs(np.mean(errors)) < 3 * np.std(errors) / np.sqrt(len(errors))


def test_usual_populations_are_exact_up_to_six_objectives():
    assert all(has_quick_exact_hypervolume(300, objectives) for objectives in range(2, 7))
    assert not any(has_quick_exact_hypervolume(100, objectives) for objectives in (8, 10, 15, 31))


def integer_fronts(count, seed):
    """Whole numbers, so that runs tie in places. The first run has no point."""
    rng = np.random.default_rng(seed)
    fronts = [brute_force.nondominated(rng.integers(0, 9, (5, 2))) * 1.0 for _ in range(count)]
    return [np.empty((0, 2)), *fronts[1:]]


GRID = np.indices((20, 20)).reshape(2, -1).T / 2


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 10, 30, 31])
def test_the_median_surface_bounds_what_half_of_the_runs_attain(count):
    fronts = integer_fronts(count, count)
    surface = median_surface(fronts)
    for point in GRID:
        attained = brute_force.share_attaining(fronts, point) >= 0.5
        assert bool((surface <= point).all(axis=1).any()) == attained


@pytest.mark.parametrize(("m", "n"), [(4, 4), (3, 12), (10, 7)])
def test_differences_of_attainment_are_those_of_the_shares_of_runs(m, n):
    one, other, places = integer_fronts(m, 1), integer_fronts(n, 2), np.arange(20) / 2
    found = attainment_differences(best_attained(one, places), best_attained(other, places), 4)
    assert len(found)
    for x, y in GRID:
        difference = brute_force.share_attaining(one, (x, y)) - brute_force.share_attaining(
            other, (x, y)
        )
        here = found[(found[:, 0] == 2 * x) & (found[:, 1] <= y) & (y < found[:, 2]), 3]
        assert here.sum() == np.trunc(np.round(4 * difference, 9)) / 4
        assert len(here) <= 1
