#!/usr/bin/env python3
"""Measure false winners where algorithms differ in spread, or dimensions depend on each other.

Prints those tables of docs/error-rates.md. In every simulated study all algorithms have the same
centre, so any winner is false.
"""

import argparse

import numpy as np
from simulate import alarm_rate, layout, tables_of

PROBLEMS = 30
DIMENSIONS = (10, 30, 50, 100)


def with_spreads(sizes, spreads, studies, seed):
    runs = layout(sizes, PROBLEMS, studies)
    noise = np.random.default_rng(seed).standard_normal(len(runs))
    return runs.assign(value=noise * np.array(spreads)[runs["algorithm"].cat.codes])


def on_problems(studies, seed):
    for sizes in ((10, 10), (30, 30), (25, 51)):
        for ratio in (1, 3, 10):
            runs = with_spreads(sizes, (ratio, 1), studies, seed)
            default = tables_of(runs)["comparisons"]
            unmarked = default.assign(outcome=default["outcome"].mask(default["unconfirmed"], ""))
            studentised = tables_of(runs, test="brunner-munzel")["comparisons"]
            rates = [alarm_rate(tests) for tests in (default, unmarked, studentised)]
            yield f"{sizes[0]} and {sizes[1]} runs, {ratio} to 1", rates


def across_problems(studies, seed):
    runs = with_spreads((1,) * 8, (10, 10, 1, 1, 1, 1, 1, 1), studies, seed)
    designs = {"all pairs": ("nemenyi", None), "with a control": ("mean-ranks", "0")}
    for label, (on_ranks, control) in designs.items():
        found = (tables_of(runs, ranking_test=test, control=control) for test in ("sign", on_ranks))
        yield label, [alarm_rate(tables["ranking_tests"]) for tables in found]


def dependent_dimensions(studies, seed, functions=12):
    """An algorithm's luck on a function carries over to each dimension, with this correlation."""
    random = np.random.default_rng(seed)
    names = [f"F{number} D={size}" for number in range(functions) for size in DIMENSIONS]
    for algorithms in (2, 5):
        for correlation in (0.0, 0.5, 0.9):
            runs = layout((1,) * algorithms, len(names), studies)
            runs["problem"] = runs["problem"].cat.rename_categories(names)
            shared = random.standard_normal((studies, functions, 1, algorithms))
            own = random.standard_normal((studies, functions, len(DIMENSIONS), algorithms))
            runs["value"] = (shared * correlation**0.5 + own * (1 - correlation) ** 0.5).ravel()
            found = (tables_of(runs, count_dimensions=each) for each in (False, True))
            rates = [alarm_rate(tables["ranking_tests"]) for tables in found]
            yield f"{algorithms} algorithms, correlation {correlation}", rates


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    sections = {
        ("spreads", "Mann-Whitney", "its wins without ‡", "Brunner-Munzel"): on_problems,
        ("two wide algorithms of eight", "sign test", "tests on mean ranks"): across_problems,
        ("dimensions", "a function counts once", "`--count-dimensions`"): dependent_dimensions,
    }
    for headings, rows in sections.items():
        print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
        for label, rates in rows(args.studies, args.seed):
            print(f"| {label} | {' | '.join(f'{rate:.1%}' for rate in rates)} |", flush=True)


if __name__ == "__main__":
    main()
