"""Measure how often the intervals over a suite hold the truth, beside rliable's way of drawing.

Prints the tables of docs/error-rates.md that concern suites. Exits with 1 if the interval of the
interquartile mean holds less often than rliable's does, or if that of the improvement fails.
"""

import argparse
import sys

import numpy as np
from scipy import special

from ecreport.stats import improvement, scores, weighted_ranks
from ecreport.stats.batches import Ragged
from ecreport.stats.corrections import adjust
from ecreport.stats.ranks import tie_keys

ALPHA, PROBLEMS, RUNS = 0.05, 26, (3, 5, 10)


def score_coverage(rng, runs: int, studies: int, draws: int) -> np.ndarray:
    """[n − 1 or n runs drawn, statistic]. Runs are log-normal, and each study has its own suite."""
    held = np.zeros((2, len(scores.STATISTICS)))
    even = special.ndtri((np.arange(2000) + 0.5) / 2000)
    for study in range(studies):
        centre, spread = rng.normal(-0.8, 1, (PROBLEMS, 1)), rng.uniform(0.2, 0.6, (PROBLEMS, 1))
        population = np.exp(centre + spread * even)
        means, quarter = np.exp(centre + spread**2 / 2), population.size // 4
        iqm = np.sort(population, axis=None)[quarter:-quarter].mean()
        truth = iqm, means.mean(), np.median(means), 1 - population.clip(max=1).mean()
        sample = np.exp(centre + spread * rng.standard_normal((PROBLEMS, runs)))
        suite = Ragged(sample.ravel(), np.full(PROBLEMS, runs))
        ours = scores.Bootstrap(draws, ALPHA, study)
        for row, way in enumerate((ours, ours._replace(fewer=0, widened=False))):
            found = scores.aggregates(suite, way)
            held[row] += (found.low <= truth) & (truth <= found.high)
    return held / studies


def improvement_coverage(rng, runs: int, problems: int, gaps: float, studies: int) -> float:
    """Normal runs, whose centres differ by `gaps` standard deviations on a typical problem."""
    shifts = gaps * rng.normal(0.5, 1, (studies * problems, 1))
    x, y = (tie_keys(rng.standard_normal((len(shifts), runs)) + shift) for shift in (shifts, 0))
    owners = np.repeat(np.arange(studies), problems)
    found = improvement.improvement(improvement.superiority(x, y), owners, np.full(studies, ALPHA))
    truth = special.ndtr(shifts / np.sqrt(2)).reshape(studies, problems).mean(axis=1)
    return np.mean((found.low <= truth) & (truth <= found.high))


def false_winners(rng, algorithms: int, studies: int) -> dict[str, float]:
    """All pairs of equal algorithms on 30 problems, with one normal value in each cell."""
    first, second = np.triu_indices(algorithms, 1)
    found = {}
    for _ in range(studies):
        costs = rng.standard_normal((30, algorithms))
        aligned = weighted_ranks.aligned_ranks(costs)
        p = {
            "Quade's test": weighted_ranks.quade_test(costs).p,
            "aligned ranks test": weighted_ranks.aligned_ranks_test(aligned).p,
        }
        for name, ranks, error in (
            ("quade", weighted_ranks.quade_ranks(costs), weighted_ranks.quade_error),
            ("aligned-ranks", aligned, weighted_ranks.aligned_ranks_error),
        ):
            lead = ranks.mean(axis=0)[first] - ranks.mean(axis=0)[second]
            raw = weighted_ranks.z_test(lead, error(ranks)).p
            p[f"pairs by `{name}`"] = adjust(raw, "holm")
        published = np.sqrt(algorithms * (algorithms * 30 + 1) / 6)
        raw = weighted_ranks.z_test(lead, published).p
        p["the same with the published standard error"] = adjust(raw, "holm")
        for name, values in p.items():
            found[name] = found.get(name, 0) + (values.min() <= ALPHA) / studies
    return found


def print_table(corner: str, columns, rows: dict) -> None:
    print(f"\n| {corner} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, shares in rows.items():
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=2000)
    parser.add_argument("--draws", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, headings = np.random.default_rng(args.seed), [f"{runs} runs" for runs in RUNS]
    held = np.stack([score_coverage(rng, runs, args.studies, args.draws) for runs in RUNS], axis=2)
    ways = ("", ", drawing n as rliable does")
    rows = {
        f"`{name}`{way}": held[row, column]
        for column, name in enumerate(scores.STATISTICS)
        for row, way in enumerate(ways)
    }
    print_table("interval", headings, rows)
    improvements = {
        f"{problems} problems, gaps of about {gaps:g} sd": [
            improvement_coverage(rng, runs, problems, gaps, args.studies) for runs in RUNS
        ]
        for problems in (26, 3)
        for gaps in (0, 1, 3)
    }
    print_table("`improvement`", headings, improvements)
    rates = [false_winners(rng, algorithms, args.studies) for algorithms in (3, 4, 8)]
    rows = {name: [one[name] for one in rates] for name in rates[0]}
    print_table("false winners", [f"{k} algorithms" for k in (3, 4, 8)], rows)
    sys.exit(int(np.any(held[0, 0] < held[1, 0]) or np.min(list(improvements.values())) < 0.9))
