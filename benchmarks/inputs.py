"""Writes the synthetic studies in the forms that the benchmarks read."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from make_study import SIZES, make_study
from pyarrow import csv

CEC_CHECKPOINTS = np.array([1, 2, 3, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100])


def written(path: Path, make: Callable[[], pd.DataFrame]) -> Path:
    """The table as CSV, unless it is there. PyArrow writes ten times as fast as pandas."""
    if not path.exists():
        table = pa.Table.from_pandas(make(), preserve_index=False)
        with path.open("wb") as file:
            file.write(f"{','.join(table.column_names)}\n".encode())
            csv.write_csv(table, file, csv.WriteOptions(include_header=False, quoting_style="none"))
    return path


def study_file(folder: Path, size: str, seed: int) -> Path:
    return written(folder / f"{size}.csv", lambda: make_study(*SIZES[size], seed))


def shaped_file(folder: Path, shape: tuple[int, int, int], seed: int) -> Path:
    """So many algorithms, problems and runs."""
    return written(folder / f"{'x'.join(map(str, shape))}.csv", lambda: make_study(*shape, seed))


def parameter_file(folder: Path, size: str, seed: int) -> Path:
    """The ten algorithms as the treatments of a 2 by 5 design."""
    runs = make_study(*SIZES[size], seed)
    number = runs.pop("algorithm").str.removeprefix("Alg").astype(int)
    return written(folder / f"{size}-factors.csv", lambda: runs.assign(A=number % 2, B=number % 5))


def described_file(folder: Path, size: str, seed: int) -> Path:
    """With a class for each problem, and a status and a violation of constraints for each run."""
    runs = make_study(*SIZES[size], seed)
    chance = np.random.default_rng(seed).random(len(runs))
    columns = {
        "class": "class" + (runs["problem"].str[1:].astype(int) % 4).astype(str),
        "status": np.where(chance < 0.01, "crashed", "ok"),
        "violation": np.maximum(chance - 0.9, 0),
    }
    return written(folder / f"{size}-described.csv", lambda: runs.assign(**columns))


def metrics_file(folder: Path, count: int, seed: int) -> Path:
    """`paper` with so many metrics."""
    more = {
        f"error{n}": make_study(*SIZES["paper"], seed + n)["error"] for n in range(2, count + 1)
    }
    runs = make_study(*SIZES["paper"], seed)
    return written(folder / "metrics.csv", lambda: runs.assign(**more))


def unnamed_file(folder: Path, seed: int) -> Path:
    """Half a million rows under headers that say nothing, so that several readings fit."""
    runs = make_study(10, 500, 100, seed)
    labels = {
        "ka": runs["algorithm"].str.replace("Alg", "q"),
        "ke": "w" + (runs["problem"].str[1:].astype(int) % 25).astype(str),
        "ki": "z" + ((runs["problem"].str[1:].astype(int) - 1) // 25).astype(str),
    }
    return written(
        folder / "unnamed.csv", lambda: pd.DataFrame(labels).join(runs[["run", "error"]])
    )


def many_small_files(folder: Path, seed: int) -> Path:
    """5,000 files, each a bare list of 30 numbers."""
    root = folder / "lists"
    samples = make_study(10, 500, 30, seed).groupby(["problem", "algorithm"])
    for (problem, algorithm), runs in samples:
        (root / str(algorithm)).mkdir(parents=True, exist_ok=True)
        np.savetxt(root / str(algorithm) / f"{problem}.txt", runs["error"])
    return root


def other_formats(folder: Path, size: str, seed: int) -> dict[str, Path]:
    runs = make_study(*SIZES[size], seed)
    paths = {kind: folder / f"{size}-as.{kind}" for kind in ("csv.gz", "xlsx", "parquet", "jsonl")}
    runs.to_csv(paths["csv.gz"], index=False)
    runs.to_excel(paths["xlsx"], index=False)
    runs.to_parquet(paths["parquet"])
    runs.to_json(paths["jsonl"], orient="records", lines=True, double_precision=15)
    return paths


def _with_traces(runs: pd.DataFrame, budgets: np.ndarray, improving: float, seed: int):
    """A row for each run and budget. So large a share of the steps improve on the one before."""
    rng, shape = np.random.default_rng(seed), (len(runs), budgets.shape[-1])
    gains = rng.exponential(10 / (improving * shape[1]), shape) * (rng.random(shape) < improving)
    ahead = gains[:, ::-1].cumsum(axis=1)[:, ::-1] - gains
    labels = runs.drop(columns="error").loc[runs.index.repeat(shape[1])]
    return labels.assign(
        evaluations=np.broadcast_to(budgets, shape).ravel(),
        error=((runs["error"].to_numpy()[:, None] + 1e-9) * np.exp(ahead) - 1e-9).clip(0).ravel(),
    )


def trace_file(folder: Path, seed: int) -> Path:
    """`paper` with 1,000 steps in each run."""
    runs, budgets = make_study(*SIZES["paper"], seed), np.arange(1, 1001) * 100
    return written(folder / "traces.csv", lambda: _with_traces(runs, budgets, 0.2, seed))


def cec_file(folder: Path, seed: int) -> Path:
    """10 algorithms, 30 problems, 4 dimensions, 51 runs and 14 checkpoints."""
    studies = (make_study(10, 30, 51, seed + size).assign(D=size) for size in (10, 30, 50, 100))
    runs = pd.concat(studies, ignore_index=True)
    budgets = np.outer(runs["D"] * 100, CEC_CHECKPOINTS)
    return written(folder / "cec.csv", lambda: _with_traces(runs, budgets, 0.8, seed))


def atari_like(folder: Path, seed: int) -> Path:
    """The shape of Atari 100k: 26 games, two agents with 5 runs and two with 100."""
    rng = np.random.default_rng(seed)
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


def accuracies(folder: Path, seed: int) -> Path:
    """Ten algorithms on 54 data sets."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.uniform(60, 90, (54, 1)) + rng.normal(np.arange(10) / 3, 2, (54, 10)))
    table = table.rename(index="set{}".format, columns="Alg{}".format).rename_axis("dataset")
    table.to_csv(folder / "accuracy.csv")
    return folder / "accuracy.csv"
