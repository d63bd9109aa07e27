"""False alarms of the tests of a parameter study, and coverage of the interval of the ERT.

Prints the last two tables of docs/error-rates.md.
"""

import argparse
import math

import numpy as np
from scipy import special

from ecreport.stats.factorial import CrossedDesign, anova, anova_type
from ecreport.stats.running_time import expected_running_time

ALPHA = 0.05
NOISE = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "skewed": lambda rng, shape: rng.lognormal(sigma=1.5, size=shape),
    "tied": lambda rng, shape: rng.poisson(0.7, shape).astype(float),
    "96% zeros": lambda rng, shape: rng.exponential(size=shape) * (rng.random(shape) < 0.04),
}
DESIGNS = {
    "independent, 5 runs": CrossedDesign((3, 3), (), np.full(9, 5)),
    "independent, 30 runs": CrossedDesign((3, 3), (), np.full(9, 30)),
    "independent, 10 to 50 runs": CrossedDesign((3, 3), (), np.arange(10, 51, 5)),
    "repeated, 5 subjects": CrossedDesign((), (3, 3), np.array([5])),
    "repeated, 30 subjects": CrossedDesign((), (3, 3), np.array([30])),
    "split-plot, 10 to 30 subjects": CrossedDesign((3,), (3,), np.array([10, 20, 30])),
}
TERMS = [(0,), (1,), (0, 1)]

# A draw of times, and their mean. A run succeeds with some chance, or else spends the whole budget.
BUDGET = 10_000
TIMES = {
    "normal": (lambda rng, shape: rng.normal(3000, 500, shape), 3000),
    "skewed": (
        lambda rng, shape: np.minimum(rng.lognormal(math.log(1000), 1, shape), BUDGET),
        1000 * math.exp(0.5) * special.ndtr(math.log(10) - 1)
        + BUDGET * special.ndtr(-math.log(10)),
    ),
    "tied": (lambda rng, shape: 1000.0 * (1 + rng.poisson(0.7, shape)), 1700),
}


def false_alarms(layout, noise, studies, rng):
    """For each test, the highest rate among the three terms when no factor has an effect."""
    subjects = layout.sizes.sum()
    values = noise(rng, (studies, subjects, math.prod(layout.within)))
    if layout.within:
        values += noise(rng, (studies, subjects, 1))
    testable = values
    if not layout.within:
        testable = values[
            np.all([np.ptp(cell, axis=1) > 0 for cell in layout.cells(values)], 0)[:, 0]
        ]
    return [
        max((effect.p <= ALPHA).sum() for effect in test(cases, layout, TERMS)) / studies
        if len(cases)
        else 0
        for test, cases in ((anova, testable), (anova_type, values))
    ]


def coverage(times, runs, chance, studies, rng):
    """Among the studies with a success, and so with an interval."""
    draw, mean = times
    successes = rng.random((studies, runs)) < chance
    costs = np.where(successes, draw(rng, successes.shape), BUDGET)
    truth = mean + BUDGET * (1 - chance) / chance
    _, low, high = expected_running_time(costs, successes, ALPHA, seed=0)
    return ((low <= truth) & (truth <= high))[successes.any(axis=1)].mean()


def print_table(header, rows):
    for cells in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(cells), "|")
    print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=10_000)
    studies = parser.parse_args().studies
    rng = np.random.default_rng(0)
    print_table(
        ["3 × 3 design; ANOVA, ATS", *NOISE],
        [
            [name]
            + [
                ", ".join(f"{rate:.1%}" for rate in false_alarms(layout, noise, studies, rng))
                for noise in NOISE.values()
            ]
            for name, layout in DESIGNS.items()
        ],
    )
    print_table(
        ["runs", "chance of success", *TIMES],
        [
            [str(runs), f"{chance:.0%}"]
            + [f"{coverage(times, runs, chance, studies, rng):.1%}" for times in TIMES.values()]
            for runs in (15, 30)
            for chance in (1, 0.9, 0.5, 0.2)
        ],
    )
