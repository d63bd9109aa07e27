"""A small study of fronts, the ways to save it, and its indicators by brute force."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.model.errors import InputError
from tests.fronts import brute_force

ALGORITHMS = ("NSGA2", "SPEA2")
WIDTHS = {"ZDT1": 2, "DTLZ2": 3}
RUNS = (1, 2, 3)
EVERY_INDICATOR = ("hv", "igd", "igd+", "epsilon")


def study(algorithms=ALGORITHMS, widths=WIDTHS, runs=RUNS, seed=0):
    """Fronts of four to six points by algorithm, problem and run. Some points are dominated."""
    rng, fronts = np.random.default_rng(seed), {}
    for algorithm, problem, run in product(algorithms, widths, runs):
        points = rng.dirichlet(np.ones(widths[problem]), rng.integers(4, 7))
        radius = 1 + 0.1 * algorithms.index(algorithm) + rng.exponential(0.1, (len(points), 1))
        fronts[algorithm, problem, run] = points * radius * np.arange(1, widths[problem] + 1) + 2
    return fronts


FRONTS = study()
PLANAR = {key: points for key, points in FRONTS.items() if key[1] == "ZDT1"}


def pooled(fronts):
    problems = {problem for _, problem, _ in fronts}
    return {
        name: brute_force.nondominated(np.vstack([p for k, p in fronts.items() if k[1] == name]))
        for name in problems
    }


def expected(fronts=FRONTS, references=None, metrics=("HV", "IGD+"), bound=1.1):
    references = references or pooled(fronts)
    return {
        (metric, algorithm, problem, str(run)): value
        for (algorithm, problem, run), points in fronts.items()
        for metric, value in brute_force.indicators(points, references[problem], bound).items()
        if metric in metrics
    }


def values(analysis):
    runs = analysis.runs
    keys = zip(*(runs[name] for name in ("metric", "algorithm", "problem", "run")), strict=True)
    return dict(zip(keys, runs["value"], strict=True))


def assert_values(analysis, wanted):
    assert values(analysis) == pytest.approx(wanted, rel=1e-9, abs=1e-12, nan_ok=True)


def tidy(fronts=FRONTS, names=("f1", "f2", "f3")):
    rows = [(*key, *point) for key, points in fronts.items() for point in points]
    width = 3 + len(names)
    rows = [(*row, *[np.nan] * (width - len(row))) for row in rows]
    return pd.DataFrame(rows, columns=["algorithm", "problem", "run", *names])


def lines(points, between=" ", end="\n"):
    return "".join(between.join(map(repr, point)) + end for point in np.asarray(points).tolist())


def save(folder, name, content, fronts=FRONTS):
    """A file for each run. `content` turns points into text, or is given the path too."""
    for (algorithm, problem, run), points in fronts.items():
        path = folder / name.format(algorithm=algorithm, problem=problem, run=run)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix in (".npy", ".npz", ".mat"):
            content(path, points)
        else:
            path.write_bytes(content(points).encode())
    return folder


def jmetal_study(folder, fronts=FRONTS, references=None):
    save(folder, "data/{algorithm}/{problem}/FUN{run}.csv", lambda p: lines(p, ","), fronts)
    for name, points in (references or {}).items():
        (folder / "referenceFronts").mkdir(exist_ok=True)
        (folder / "referenceFronts" / f"{name}.csv").write_text(lines(points, ","))
    return folder


def true_fronts():
    """Those of `study`: the corners and the centre of a simplex."""
    return {
        name: np.vstack([np.eye(width), np.full(width, 1 / width)]) * np.arange(1, width + 1) + 2
        for name, width in WIDTHS.items()
    }


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        ecreport.analyze(data, **options)
    return str(caught.value)
