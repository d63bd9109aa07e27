"""Writes peer_values.json: seeded inputs, and what rliable and baycomp make of them.

Run it with a Python that has rliable 1.2 and baycomp 1.0.3. The test suite needs neither.
"""

import json
from pathlib import Path

import baycomp
import numpy as np
from rliable import library, metrics


def four_scores(scores):
    kinds = ("iqm", "mean", "median", "optimality_gap")
    return np.array([getattr(metrics, f"aggregate_{kind}")(scores) for kind in kinds])


def suite(rng, runs, problems):
    scores = (rng.lognormal(-0.7, 0.8, problems) * rng.lognormal(0, 0.4, (runs, problems))).round(2)
    thresholds = [0, 0.25, 0.5, 1, 2]
    values, limits = library.get_interval_estimates({"": scores}, four_scores, reps=20_000)
    shares, bands = library.create_performance_profile({"": scores}, thresholds, reps=5_000)
    return {
        "scores": scores.T,
        "values": values[""],
        "limits": limits[""],
        "thresholds": thresholds,
        "shares": shares[""],
        "bands": bands[""],
    }


def pair(rng, problems, margin):
    # Whole numbers, so that differences tie and fall on the margin.
    differences = rng.normal(0.6, 2.5, problems).round()
    zeros = np.zeros(problems)
    signed_rank = baycomp.SignedRankTest(differences, zeros, margin, nsamples=200_000)
    return {
        "differences": differences,
        "margin": margin,
        "signed_rank": signed_rank.probs(),
        "chances": signed_rank.sample.mean(axis=0),
        "sign": baycomp.SignTest(differences, zeros, 0, nsamples=200_000).probs(),
        "correlated_t": baycomp.two_on_single(differences, zeros, margin, runs=problems // 5),
    }


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    found = {
        "suites": [suite(rng, *shape) for shape in ((3, 11), (5, 26), (20, 6))],
        "pairs": [pair(rng, *case) for case in ((5, 1), (10, 0), (20, 1), (30, 0.5), (40, 1.25))],
    }
    text = json.dumps(found, default=np.ndarray.tolist)
    Path(__file__).with_suffix(".json").write_text(text + "\n")
