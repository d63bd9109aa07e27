"""Time the methods for whole suites beside rliable and baycomp, and against the default analysis.

The peers need pandas 2, and are installed in an environment of their own on first use.
"""

import argparse
import json
import secrets
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from run import Bench, installed_peers
from timing import compare, heading

PEERS = ("rliable==1.2.0", "baycomp==1.0.3", "pandas<3", "arch<8")
OPTIONS = (
    "--normalize range",
    "--bayesian",
    "--bayesian --margin 0.1",
    "--cutoff 1",
    "--cec-score 2021",
    "--ranking-test quade --correction shaffer",
)


def atari_like(folder: Path, rng) -> Path:
    """The shape of Atari 100k: 26 games, two agents with 5 runs and two with 100."""
    levels = {f"game{number}": level for number, level in enumerate(rng.lognormal(-1, 1, 26))}
    agents = {
        name: {
            game: (level * rng.lognormal(0, 0.4, runs)).tolist() for game, level in levels.items()
        }
        for name, runs in {"A": 5, "B": 5, "C": 100, "D": 100}.items()
    }
    agents |= {"RANDOM": dict.fromkeys(levels, (0.0,)), "HUMAN": dict.fromkeys(levels, (1.0,))}
    (folder / "atari").mkdir()
    for name, games in agents.items():
        (folder / "atari" / f"{name}.json").write_text(json.dumps(games))
    return folder / "atari"


def accuracies(folder: Path, rng) -> Path:
    """Ten algorithms on 54 data sets."""
    table = pd.DataFrame(rng.uniform(60, 90, (54, 1)) + rng.normal(np.arange(10) / 3, 2, (54, 10)))
    table = table.rename(index="set{}".format, columns="Alg{}".format).rename_axis("dataset")
    table.to_csv(folder / "accuracy.csv")
    return folder / "accuracy.csv"


def peers(bench: Bench, atari: Path | None) -> None:
    rng = np.random.default_rng(bench.seed)
    atari, table = atari or atari_like(bench.folder, rng), accuracies(bench.folder, rng)
    options = "--column algorithm=file --better higher --normalize RANDOM,HUMAN --format csv"
    ours, theirs = bench.build(atari, options), bench.peer("peer_rliable.py", atari)
    compare("`--normalize`, Atari 100k", ours, "rliable, four scores", theirs, faster=True)
    ours = bench.build(table, "--better higher --bayesian --margin 1 --format csv")
    theirs = bench.peer("peer_baycomp.py", table, "1")
    compare("`--bayesian`, 45 pairs, 54 problems", ours, "baycomp", theirs, faster=True)


def methods(bench: Bench) -> None:
    for size in ("paper", "large"):
        default = bench.build(bench.study(size), "--format csv")
        for options in OPTIONS:
            cost = bench.build(bench.study(size), f"--format csv {options}")
            compare(f"`{options}`, `{size}`", cost, "the default", default)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--atari", type=Path, help="a folder with a JSON file for each agent")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer-python", type=Path, help="a Python that has rliable and baycomp")
    args = parser.parse_args()
    python = args.peer_python or installed_peers("suites", PEERS)
    print(f"Seed {args.seed}; medians of {args.repeats} runs.")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), args.seed, args.repeats, python)
        heading("Beside the peers")
        peers(bench, args.atari)
        heading("Against the default analysis")
        methods(bench)
