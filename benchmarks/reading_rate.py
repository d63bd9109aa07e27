"""Count how often folders of results are read rightly, and print a row for docs/input.md.

Each set is a folder with `files/`, which holds the one file or folder that its author would name,
and `truth.csv`, with the `algorithm`, `problem` and `value` of each run of the main metric.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

import ecreport
from ecreport.model.study import Study

GRADES = AT_ONCE, BY_CHOICE, NOT_READ, MISREAD = "at once", "by one choice", "not read", "misread"
_AS_THEY_ARE = {"failed": "drop", "violation": "none", "status": "none", "cut_short": "by-design"}
_OWN_CHOICES = ({"failed": "drop"}, _AS_THEY_ARE, _AS_THEY_ARE | {"better": {"HV": "lower"}})
"""What a failure means and what is better are the user's to say, under any reading."""


def shares(runs: pd.DataFrame) -> object:
    """The samples of each algorithm and of each problem, whatever these are called."""
    runs = runs[runs["value"].abs() < math.inf]  # A failed run is saved as NaN or as inf.
    samples = runs.groupby(["algorithm", "problem"], observed=True)["value"].agg(
        lambda values: " ".join(f"{value + 0:.6g}" for value in sorted(values))
    )
    sides = (samples.groupby(level=side, observed=True) for side in (0, 1))
    return [sorted(sorted(own) for _, own in side) for side in sides]


def metrics_of(study: Study) -> Iterator[pd.DataFrame]:
    means = [] if study.published is None else [study.published.rename(columns={"mean": "value"})]
    runs = pd.concat([study.runs, *means]).astype({"algorithm": str, "problem": str})
    if "group" in runs:
        runs["problem"] += "/" + runs["group"].astype(str)
    return (own for _, own in runs.groupby("metric", observed=True))


def studies_of(path: Path, keywords: Any) -> Iterator[Study]:
    """That of a reading, or else one for each way to make the choices that it leaves."""
    if study := ecreport.inspect(path, **keywords).study:
        return iter([study])
    return filter(None, (ecreport.inspect(path, **keywords | own).study for own in _OWN_CHOICES))


def true_runs(folder: Path) -> pd.DataFrame:
    kinds = {"algorithm": str, "problem": str, "value": lambda cell: float(cell or "nan")}
    return pd.read_csv(folder / "truth.csv", converters=kinds)


def grade(folder: Path) -> str:
    (path,) = (folder / "files").iterdir()
    true = shares(true_runs(folder))

    def has_right(studies: Iterable[Study]) -> bool:
        return any(shares(own) == true for study in studies for own in metrics_of(study))

    offers = [dict(own.keywords) for own in ecreport.inspect(path).readings]
    if offers == [{}] and (studies := list(studies_of(path, {}))):
        return AT_ONCE if has_right(studies) else MISREAD
    return BY_CHOICE if any(has_right(studies_of(path, own)) for own in offers) else NOT_READ


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    sets = parser.parse_args().sets
    counts: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for folder, own in zip(sets, pool.map(grade, sets), strict=True):
            print(f"{folder.name}: {own}", flush=True)
            counts[own] += 1
    print("|", " | ".join(map(str, (len(sets), *(counts[own] for own in GRADES)))), "|")


if __name__ == "__main__":
    main()
