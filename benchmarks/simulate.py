#!/usr/bin/env python3
"""Measure false-alarm rates and the coverage of intervals, on studies with nothing to find.

Prints the tables of docs/error-rates.md. Exits with 1 if a default names winners more often than
α allows, or the median's interval covers too rarely. Each simulated study is one group of a
single large analysis, so the numbers come from the code that users run.
"""

import argparse
import sys
from itertools import permutations

import numpy as np
import pandas as pd
from scipy import signal, stats

from ecreport.analysis import analyse
from ecreport.model.settings import Settings
from ecreport.model.study import Metric, Study
from ecreport.stats.mean_ranks import friedman_z, nemenyi_difference

ALPHA = 0.05
NOISES = {  # how to draw, the true mean, the true median
    "normal": (lambda rng, size: rng.standard_normal(size), 0.0, 0.0),
    "skewed": (lambda rng, size: rng.lognormal(0, 2, size), np.exp(2), 1.0),
    "96% zeros": (lambda rng, size: rng.exponential(1, size) * (rng.random(size) < 0.04), 0.04, 0),
}
EQUAL, UNEQUAL, LOPSIDED = (30,) * 4, (10, 20, 30, 51), (10, 25, 100, 300)
PAIRED = {"paired_by": ("run",)}
# A procedure: whether it is a default, the runs of each algorithm, and its settings.
ON_PROBLEMS = {
    "Mann-Whitney, 30 runs": (True, EQUAL, {}),
    "Mann-Whitney, 10 to 51 runs": (True, UNEQUAL, {}),
    "Mann-Whitney, 10 to 300 runs": (True, LOPSIDED, {}),
    "Mann-Whitney with a control": (True, EQUAL, {"control": "0"}),
    "signed-rank": (True, EQUAL, PAIRED),
    "Fisher, 10 to 51 runs": (True, UNEQUAL, {"target": {"": 0.0}}),
    "McNemar": (True, EQUAL, {"target": {"": 0.0}, **PAIRED}),
    **{
        f"{test}, {label}": (False, sizes, {"test": test})
        for test in ("brunner-munzel", "t", "student", "ranked-t", "tukey", "scheffe", "dunn")
        for label, sizes in (("30 runs", EQUAL), ("10 to 51 runs", UNEQUAL))
    },
    "z": (False, EQUAL, {"test": "z", "sigma": "true"}),
    "paired t": (False, EQUAL, {"test": "t", **PAIRED}),
    "corrected-t, on independent runs": (False, EQUAL, {"folds": 10}),
    "nemenyi": (False, EQUAL, {"test": "nemenyi", **PAIRED}),
    **{
        f"--correction {name}": (False, EQUAL, {"correction": name})
        for name in ("bonferroni", "sidak", "hochberg", "bh", "none")
    },
    "--family problem": (False, EQUAL, {"family": "problem"}),
}
ACROSS_PROBLEMS = {
    "sign": (True, (1,) * 4, {}),
    "sign, with a control": (True, (1,) * 4, {"control": "0"}),
    "wilcoxon": (False, (1,) * 4, {"ranking_test": "wilcoxon"}),
    "nemenyi": (False, (1,) * 4, {"ranking_test": "nemenyi"}),
    "mean-ranks, with a control": (False, (1,) * 4, {"ranking_test": "mean-ranks", "control": "0"}),
}
TRUE_STD = {"normal": 1.0, "skewed": np.sqrt(np.exp(8) - np.exp(4)), "96% zeros": 0.28}


def simulate(noise, sizes, problems, studies, seed, **options):
    """The result tables of `studies` studies in which all algorithms draw from one noise."""
    if options.get("sigma") == "true":
        options["sigma"] = {"": TRUE_STD[noise]}
    runs = layout(sizes, problems, studies)
    runs["value"] = NOISES[noise][0](np.random.default_rng(seed), len(runs))
    return tables_of(runs, **options)


def layout(sizes, problems, studies):
    """The labels of the runs, with a group for each study."""
    sample, count = np.repeat(np.arange(len(sizes)), sizes), problems * studies
    codes = {
        "group": np.repeat(np.arange(studies), problems * len(sample)),
        "metric": np.zeros(count * len(sample), dtype=int),
        "problem": np.tile(np.repeat(np.arange(problems), len(sample)), studies),
        "algorithm": np.tile(sample, count),
        "run": np.tile(np.concatenate([np.arange(size) for size in sizes]), count),
    }
    return pd.DataFrame(
        {
            name: pd.Categorical.from_codes(column, np.arange(column.max() + 1).astype(str))
            for name, column in codes.items()
        }
    )


def tables_of(runs, **options):
    settings = Settings(**options)
    study = Study(runs, runs[[]], (Metric("0", "lower"),), pairing=settings.paired_by)
    return analyse(study, settings).tables


def alarm_rate(tests):
    """The share of studies that name a winner, on the success rates if there are any."""
    tests = tests[tests["metric"] == tests["metric"].cat.categories[-1]]
    return (
        tests["outcome"]
        .isin(["better", "worse"])
        .groupby(tests["group"], observed=True)
        .any()
        .mean()
    )


def coverage(table, name, truth):
    """The share of the intervals given that hold the truth."""
    given = table[table[f"{name}_low"].notna()]
    return ((given[f"{name}_low"] <= truth) & (truth <= given[f"{name}_high"])).mean()


def too_often(rate, studies):
    """Whether chance would give such a rate less than once in a thousand times, at α."""
    return stats.binom.sf(round(rate * studies) - 1, studies, ALPHA) < 0.001


def false_alarms(procedures, table, problems, studies, seed):
    for label, (is_default, sizes, options) in procedures.items():
        tables = (simulate(noise, sizes, problems, studies, seed, **options) for noise in NOISES)
        rates = [alarm_rate(found[table]) for found in tables]
        broken = is_default and too_often(max(rates), studies)
        yield f"**{label}**" if is_default else label, rates, broken


def whole_problem_tests(studies, seed):
    def on_one_problem(problems=1, sizes=EQUAL, **options):
        return [simulate(noise, sizes, problems, studies, seed, **options) for noise in NOISES]

    designs = {}, {"test": "t"}, {"test": "student"}, PAIRED, {"test": "t", **PAIRED}
    for options in designs:
        tests = [tables["omnibus"] for tables in on_one_problem(**options)]
        yield tests[0]["test"][0], [(test["p"] <= ALPHA).mean() for test in tests], False
    tests = [tables["ranking_tests"] for tables in on_one_problem(12, (1,) * 4)]
    for name in ("friedman", "iman-davenport"):
        rates = [(test.loc[test["test"] == name, "p"] <= ALPHA).mean() for test in tests]
        yield f"{name}, across 12 problems", rates, False
    for sizes in (EQUAL, UNEQUAL, (5,) * 10):
        found = [tables["clusters"] for tables in on_one_problem(sizes=sizes, scott_knott=True)]
        rates = [(c.groupby("group", observed=True)["cluster"].max() > 1).mean() for c in found]
        yield f"Scott-Knott, runs {', '.join(map(str, sizes))}", rates, False


def intervals(studies, seed):
    def cover(table, name, truths, **options):
        found = (simulate(noise, (30, 30), 1, studies, seed, **options)[table] for noise in NOISES)
        last_metric = (t[t["metric"] == t["metric"].cat.categories[-1]] for t in found)
        return [
            coverage(rows, name, truth) for rows, truth in zip(last_metric, truths, strict=True)
        ]

    _, means, medians = zip(*NOISES.values(), strict=True)
    rates = cover("summary", "median", medians)
    yield "**median**", rates, too_often(1 - min(rates), 2 * studies)
    yield "mean", cover("summary", "mean", means), False
    yield "success rate", cover("summary", "mean", (0.5, 0, 0.96), target={"": 0.0}), False
    yield "Â₁₂", cover("comparisons", "a12", (0.5,) * 3), False
    differences = {
        "Hodges-Lehmann": {},
        "Hodges-Lehmann, paired": PAIRED,
        "difference of means, Welch": {"test": "t"},
        "difference of means, pooled": {"test": "student"},
        "difference of means, paired": {"test": "t", **PAIRED},
        "difference of success rates": {"target": {"": 0.0}},
        "difference of success rates, paired": {"target": {"": 0.0}, **PAIRED},
    }
    for label, options in differences.items():
        yield label, cover("comparisons", "difference", (0,) * 3, **options), False


def three_algorithms():
    """The exact rate of the tests on mean ranks at its highest, over 2 to 30 problems."""
    one_problem = np.zeros((5, 5))  # by the rank differences of two algorithms to the third
    for first, second, third in permutations(range(3)):
        one_problem[first - third + 2, second - third + 2] = 1 / 6
    chances, nemenyi, holm = one_problem, [], []
    for problems in range(2, 31):
        chances = signal.convolve2d(chances, one_problem)
        a, b = (np.indices(chances.shape) - 2 * problems) / problems
        to_control = np.maximum(abs(a), abs(b))
        widest = np.maximum(to_control, abs(a - b))
        nemenyi.append((chances[widest >= nemenyi_difference(ALPHA, 3, problems)].sum(), problems))
        holm.append((chances[friedman_z(to_control, 3, problems).p <= ALPHA / 2].sum(), problems))
    return {"nemenyi": max(nemenyi), "mean-ranks, with a control": max(holm)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    size = args.studies, args.seed
    sections = {
        "on each problem": false_alarms(ON_PROBLEMS, "comparisons", 3, *size),
        "across problems": false_alarms(ACROSS_PROBLEMS, "ranking_tests", 12, *size),
        "test of all algorithms": whole_problem_tests(*size),
        "interval": intervals(*size),
    }
    faults = []
    for title, rows in sections.items():
        print(f"\n| {title} | {' | '.join(NOISES)} |\n|---|{'--:|' * len(NOISES)}")
        for label, rates, broken in rows:
            cells = ("–" if np.isnan(rate) else f"{rate:.1%}" for rate in rates)
            print(f"| {label} | {' | '.join(cells)} |", flush=True)
            faults += [label] * bool(broken)
    print("\n| three algorithms | highest rate | problems |\n|---|--:|--:|")
    for label, (rate, problems) in three_algorithms().items():
        print(f"| {label} | {rate:.1%} | {problems} |")
    if faults:
        sys.exit(f"Beyond their stated rate: {', '.join(faults)}")


if __name__ == "__main__":
    main()
