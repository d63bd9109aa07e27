"""The figures show the right points."""

import re

import numpy as np
import pytest

from ecreport import analyze, build
from ecreport.compose import compose
from ecreport.model.grid import Curve, Lines, Points, Region
from tests.fronts import brute_force
from tests.fronts.support import expected, study, tidy

NAMES = ("f1", "f2", "f3", "f4", "f5")
FRONTS = study(widths={"ZDT1": 2, "DTLZ2": 3, "WFG4": 5}, runs=(1, 2, 3, 4))


def figures_of(table, **options):
    results = analyze(table, objectives=NAMES, **options).results
    return {figure.key: figure.plot for figure in compose(results, results.settings).figures}


def layers(panel, kind):
    return [layer for layer in panel.layers if isinstance(layer, kind)]


def median_front(algorithm, problem):
    """Of four runs, the one with the second smallest hypervolume."""
    volumes = expected(FRONTS, metrics=["HV"])
    runs = sorted((1, 2, 3, 4), key=lambda run: volumes["HV", algorithm, problem, str(run)])
    return brute_force.nondominated(FRONTS[algorithm, problem, runs[1]])


@pytest.fixture(scope="module")
def figures():
    return figures_of(tidy(FRONTS, NAMES), better="lower", panels="ZDT1")


def test_each_algorithm_s_median_run_stands_over_the_reference_front(figures):
    everyone = np.vstack([points for key, points in FRONTS.items() if key[1] == "ZDT1"])
    for key in ("fronts-hv-2d", "selected-fronts-hv-2d"):
        panel = next(panel for panel in figures[key].panels if panel.title == "SPEA2 on ZDT1")
        reference, front = (np.c_[layer.x, layer.y] for layer in layers(panel, Points))
        assert front == pytest.approx(median_front("SPEA2", "ZDT1"))
        assert reference == pytest.approx(brute_force.nondominated(everyone))


def test_three_objectives_are_projected_and_more_are_lines(figures):
    space = next(p for p in figures["fronts-hv-3d"].panels if p.title == "NSGA2 on DTLZ2")
    front, shown = median_front("NSGA2", "DTLZ2"), layers(space, Points)[1]
    # Seen from the worst corner, f1 points to the left, f2 to the right, and f3 up.
    slopes = np.linalg.lstsq(np.c_[front, np.ones(len(front))], np.c_[shown.x, shown.y])[0]
    assert np.sign(slopes[:3].round(9)).tolist() == [[-1, -1], [1, -1], [0, 1]]

    panel = next(p for p in figures["fronts-hv-parallel"].panels if p.title == "NSGA2 on WFG4")
    best = brute_force.nondominated(np.vstack([p for k, p in FRONTS.items() if k[1] == "WFG4"]))
    scaled = (median_front("NSGA2", "WFG4") - best.min(axis=0)) / np.ptp(best, axis=0)
    assert layers(panel, Lines)[1].y.reshape(-1, 6)[:, :5] == pytest.approx(scaled)


@pytest.mark.parametrize("signs", [(1, 1), (-1, 1), (-1, -1)])
def test_attainment_is_drawn_in_the_objectives_own_directions(signs):
    planar = {key: points for key, points in FRONTS.items() if key[1] == "ZDT1"}
    better = {name: "lower" if s > 0 else "higher" for name, s in zip(NAMES, signs, strict=False)}
    turned = tidy({key: points * signs for key, points in planar.items()}, NAMES)
    figures = figures_of(turned, better=better)
    samples = {a: [p for key, p in planar.items() if key[0] == a] for a in ("NSGA2", "SPEA2")}
    for curve in layers(figures["attainment-hv"].panels[0], Curve):
        fronts = samples[curve.series.label]
        assert (np.diff(curve.x) >= 0).all()
        for point in np.c_[curve.x, curve.y] * signs:
            assert brute_force.share_attaining(fronts, point) >= 0.5
            assert brute_force.share_attaining(fronts, point - 1e-9) < 0.5

    regions = layers(figures["attainment-differences-hv"].panels[0], Region)
    lowest = min(
        points[:, 1].min() if signs[1] > 0 else -points[:, 1].max() for points in planar.values()
    )
    checked = 0
    for region in regions:
        [other] = samples.keys() - {region.series.label}
        centres = np.c_[region.x.mean(axis=1), region.y.mean(axis=1)]
        for centre in centres[(signs[1] > 0) & (centres[:, 1] > lowest)][::7] * signs:
            own, others = (
                brute_force.share_attaining(samples[n], centre)
                for n in (region.series.label, other)
            )
            assert own - others >= 0.25
            checked += 1
    assert checked or signs[1] < 0


def test_attainment_is_compared_with_the_control_or_else_with_the_best():
    def rivals(names, **options):
        fronts = study(names, {"ZDT1": 2})
        table = tidy({key: points - (key[0] == "B") for key, points in fronts.items()})
        found = analyze(table, objectives="f1,f2", better="lower", **options)
        return set(found.attainment_differences["versus"])

    assert rivals("ABC") == {"B"}
    assert rivals("ABC", control="C") == {"C"}
    assert rivals("AB") == {"A"}


def test_a_failed_median_run_is_said_to_have_failed():
    table = tidy(FRONTS, NAMES).assign(
        cv=lambda t: (t["algorithm"] == "SPEA2") * (t["run"] > 1) * 1.0
    )
    figures = figures_of(table, better="lower", failed="worst")
    assert "SPEA2 on ZDT1 (failed)" in [panel.title for panel in figures["fronts-hv-2d"].panels]
    curves = layers(figures["attainment-hv"].panels[0], Curve)
    assert [curve.series.label for curve in curves] == ["NSGA2"]


def test_the_plots_can_be_drawn_in_python():
    from matplotlib import pyplot

    analysis = analyze(tidy(FRONTS, NAMES), objectives=NAMES, better="lower")
    for kind, problem in (
        ("fronts", "DTLZ2"),
        ("fronts", "WFG4"),
        ("attainment-differences", "ZDT1"),
    ):
        axes = np.ravel(analysis.plot(kind, problem=problem))
        assert all(problem in ax.get_title() and ax.has_data() for ax in axes)
    pyplot.close("all")


def test_a_problem_s_panels_share_one_anchor_in_the_html(tmp_path):
    build(tidy(FRONTS, NAMES), tmp_path, format="html", objectives=NAMES, better="lower")
    ids = re.findall(r' id="([^"]*)"', (tmp_path / "report.html").read_text("utf-8"))
    assert "fronts-hv-2d--problem-hv-zdt1" in ids
    assert len(ids) == len(set(ids))
