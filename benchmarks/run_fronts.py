"""Time the indicators of fronts beside bare calls of moocore, and whole builds, all in one run.

The seconds are those of the processor, so that other work on the machine does not count.
"""

import argparse
import os
import secrets
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

import moocore
import numpy as np
from timing import ECREPORT, Cost, compare, heading, run_once

import ecreport
from ecreport.analysis.fronts import with_indicators
from ecreport.model.parse_settings import parse_settings
from ecreport.readers import read_study

ALGORITHMS = ("NSGAII", "NSGAIII", "MOEAD", "SPEA2", "RVEA", "SMPSO")
RUNS = range(30)
REFERENCE_POINTS = 1000


def time_call(call, repeats):
    """The least of some tries, with any processes that it starts."""
    costs = []
    for _ in range(repeats):
        before = sum(os.times()[:4])
        megabytes = getattr(call(), "megabytes", 0)
        costs.append(Cost(sum(os.times()[:4]) - before, megabytes))
    return min(costs, key=lambda cost: cost.seconds)


def time_process(command, repeats):
    return time_call(partial(run_once, command), repeats)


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


def bare(problems, is_pooled=False, hypervolume=moocore.hypervolume):
    """HV and IGD+ of each run, with nothing scaled, filtered or kept."""
    for fronts, given in problems.values():
        reference = moocore.filter_dominated(np.vstack(fronts)) if is_pooled else given
        for front in fronts:
            hypervolume(front, ref=1.1)
            moocore.igd_plus(front, reference)


def indicators(folder, repeats, **options):
    """Our whole step: the indicators, the median runs, the attainment and their tables."""
    settings = parse_settings(options)
    study = read_study([folder], settings)
    return time_call(partial(with_indicators, study, settings, lambda task, done: None), repeats)


def usual_study(folder, rng):
    heading("6 algorithms, 20 problems, 30 runs, 100 to 300 points, 2 to 5 objectives")
    study, output = folder / "usual", folder / "report"
    problems = jmetal_study(study, rng, [2, 3, 4, 5] * 5, np.repeat(range(100, 301, 50), 4))
    calls = time_call(partial(bare, problems), 3)
    compare("HV and IGD+", indicators(study, 3), "moocore", calls)
    pooled = time_call(partial(bare, problems, is_pooled=True), 1)
    compare(
        "the same, against all runs",
        indicators(study, 1, reference_front="runs"),
        "moocore",
        pooled,
    )
    compare("`analyze`", time_call(partial(ecreport.analyze, study), 1), "moocore", calls)
    build = (*ECREPORT, "build", study, "-o", output)
    compare("whole bundle", time_process(build, 1), "moocore", calls)
    verify = (*ECREPORT, "verify", output / "study.ecreport")
    compare("`verify`", time_process(verify, 1), "moocore", calls)
    pooled_build = (*build, "--reference-front", "runs", "--force")
    compare("whole bundle, against all runs", time_process(pooled_build, 1), "moocore", pooled)


def many_objectives(folder, rng):
    heading("6 algorithms, 1 problem, 30 runs")
    for width, size in ((10, 275), (15, 135)):
        study = folder / f"many-{width}"
        problems = jmetal_study(study, rng, [width], [size])
        calls = time_call(partial(bare, problems, hypervolume=moocore.hv_approx), 1)
        job = f"{width} objectives, {size} points"
        compare(job, indicators(study, 1), "moocore's approximation", calls)
        build = (*ECREPORT, "build", study, "-o", folder / f"report-{width}")
        compare(f"{job}, whole bundle", time_process(build, 1), "moocore's approximation", calls)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    seed = parser.parse_args().seed
    print(f"Seed {seed}")
    with tempfile.TemporaryDirectory() as name:
        usual_study(Path(name), np.random.default_rng(seed))
        many_objectives(Path(name), np.random.default_rng(seed))
