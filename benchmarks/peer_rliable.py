"""The four scores of a folder of Atari results by rliable, with 10,000 resamples, for timing."""

import json
import sys
from pathlib import Path

import numpy as np
from rliable import library, metrics

agents = {path.stem: json.loads(path.read_bytes()) for path in Path(sys.argv[1]).glob("*.json")}
games = list(agents["HUMAN"])
tables = {name: np.array([runs[game] for game in games]).T for name, runs in agents.items()}
random, human = tables.pop("RANDOM"), tables.pop("HUMAN")
kinds = [
    getattr(metrics, f"aggregate_{kind}") for kind in ("iqm", "mean", "median", "optimality_gap")
]
print(
    library.get_interval_estimates(
        {name: (table - random) / (human - random) for name, table in tables.items()},
        lambda scores: np.array([kind(scores) for kind in kinds]),
        reps=10_000,
    )
)
