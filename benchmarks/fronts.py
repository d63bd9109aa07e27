"""The indicators of fronts beside bare calls of moocore, and whole builds."""

from functools import partial
from itertools import product

import moocore
import numpy as np
from bench import Bench
from timing import costs, heading, time_call

import ecreport
from ecreport.analysis.fronts import with_indicators
from ecreport.model.parse_settings import parse_settings
from ecreport.readers import read_study

ALGORITHMS = ("NSGAII", "NSGAIII", "MOEAD", "SPEA2", "RVEA", "SMPSO")
RUNS = range(30)
REFERENCE_POINTS = 1000


def on_a_sphere(rng, count, objectives):
    points = np.abs(rng.normal(size=(count, objectives)))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def jmetal_study(folder, rng, widths, sizes):
    """Write a study as jMetal does. Returns each problem's fronts and its reference front."""
    problems = {}
    (folder / "referenceFronts").mkdir(parents=True)
    for number, (width, size) in enumerate(zip(widths, sizes, strict=True), 1):
        fronts, reference = [], on_a_sphere(rng, REFERENCE_POINTS, width)
        np.savetxt(folder / f"referenceFronts/P{number}.csv", reference, "%.17g", ",")
        for (place, algorithm), run in product(enumerate(ALGORITHMS), RUNS):
            radius = 1 + rng.exponential(0.001 * (1 + place / 3), (size, 1))
            fronts.append(radius * on_a_sphere(rng, size, width))
            path = folder / f"data/{algorithm}/P{number}/FUN{run}.csv"
            path.parent.mkdir(parents=True, exist_ok=True)
            np.savetxt(path, fronts[-1], "%.17g", ",")
        problems[f"P{number}"] = fronts, reference
    return problems


def bare(problems):
    """HV and IGD+ of each run, with nothing scaled, filtered or kept."""
    for fronts, reference in problems.values():
        for front in fronts:
            moocore.hypervolume(front, ref=1.1)
            moocore.igd_plus(front, reference)


def indicators(folder, repeats):
    """Our whole step: the indicators, the median runs, the attainment and their tables."""
    settings = parse_settings({})
    study = read_study([folder], settings)
    return time_call(partial(with_indicators, study, settings, lambda task, done: None), repeats)


def fronts(bench: Bench) -> None:
    heading("Fronts")
    rng, study = np.random.default_rng(bench.seed), bench.folder / "fronts"
    problems = jmetal_study(study, rng, [2, 3, 4, 5] * 5, np.repeat(range(100, 301, 50), 4))
    calls = time_call(partial(bare, problems))
    costs("HV and IGD+, `fronts`", indicators(study, 1), "moocore", calls, 1.3)
    costs("`analyze` in Python", time_call(partial(ecreport.analyze, study)), "moocore", calls)
    whole = bench.build(study, "", 1)
    costs("whole bundle", whole, "moocore", calls)
    few = bench.folder / "few-fronts"
    jmetal_study(few, rng, [2, 3, 4, 5], [200] * 4)
    given, pooled = (bench.build(few, options, 1) for options in ("", "--reference-front runs"))
    costs("4 problems, `--reference-front runs`", pooled, "given reference fronts", given)
    for width, size in ((10, 275), (15, 135)):
        study = bench.folder / f"objectives-{width}"
        jmetal_study(study, rng, [width], [size])
        job = f"1 problem, {width} objectives, {size} points"
        costs(job, bench.build(study, "", 1), "whole bundle, `fronts`", whole)
