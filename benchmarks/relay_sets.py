"""Save the true studies of labelled sets again in common layouts, as further sets.

Real names and results find faults that invented ones do not. See reading_rate.py for a set's form.
"""

import argparse
import json
import re
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

Layout = Callable[[Path, pd.DataFrame], None]

_MOST_ALGORITHMS, _MOST_PROBLEMS, _LONGEST_NAME = 6, 8, 32
_SEEDS = (42, 7, 123, 2021, 999)
_LEAST_FILL = 0.6
"""In a sparser study, not even a person could tell the problems from the algorithms."""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def files(name: str, text: Callable[[pd.DataFrame], str]) -> Layout:
    """A file for each combination of the columns that its name has in braces."""

    def save(folder: Path, runs: pd.DataFrame) -> None:
        keys = list(dict.fromkeys(re.findall(r"{(\w+)}", name)))
        for labels, own in runs.groupby(keys, sort=False) if keys else [((), runs)]:
            write(folder / name.format(**dict(zip(keys, labels, strict=True))), text(own))

    return save


def sheets(side: str, other: str) -> Layout:
    def save(folder: Path, runs: pd.DataFrame) -> None:
        with pd.ExcelWriter(folder / "results.xlsx") as book:
            for name, own in runs.groupby(side, sort=False):
                wide(own, ["run"], other).to_excel(book, sheet_name=str(name)[-31:], index=False)

    return save


def wide(runs: pd.DataFrame, rows: list[str], across: str) -> pd.DataFrame:
    table = runs.pivot(index=rows, columns=across, values="cost")
    return table.rename_axis(columns=None)[runs[across].unique()]


def plain(runs: pd.DataFrame) -> str:
    return runs["cost"].to_csv(index=False, header=False)


def columns(*names: str, **renamed: str) -> Callable[[pd.DataFrame], str]:
    kept = [*renamed, *names]
    return lambda runs: runs[kept].rename(columns=renamed).to_csv(index=False)


def record(runs: pd.DataFrame) -> str:
    return json.dumps(runs[["cost", "time"]].iloc[0].to_dict())


def trace(runs: pd.DataFrame) -> str:
    last, rng = runs["cost"].iloc[0], np.random.default_rng(runs.index[0])
    gains = np.append(rng.random(11) * (rng.random(11) < 0.7), 0) * max(abs(last), 1e-3) / 10
    best = pd.Series(last + gains[::-1].cumsum()[::-1], name="best_fitness")
    return best.rename_axis("generation").to_csv()


def nested(outer: str, inner: str, leaf: Callable[[pd.DataFrame], object]) -> Layout:
    def text(runs: pd.DataFrame) -> str:
        groups = runs.groupby(outer, sort=False)
        return json.dumps(
            {a: {b: leaf(own) for b, own in part.groupby(inner, sort=False)} for a, part in groups}
        )

    return files("results.json", text)


def blocks(side: str, title: str, text: Callable[[pd.DataFrame], str]) -> Callable[..., str]:
    return lambda runs: "\n".join(
        f"{title.format(name)}\n{text(own)}" for name, own in runs.groupby(side, sort=False)
    )


def lines(form: str) -> Callable[[pd.DataFrame], str]:
    return lambda runs: "".join(form.format(**own) + "\n" for own in runs.to_dict("records"))


def with_measures(runs: pd.DataFrame) -> str:
    table = runs.pivot(index=["p", "run"], columns="a", values=["cost", "time"])
    table.columns = [f"{algorithm}_{measure}" for measure, algorithm in table.columns]
    return table.rename_axis(["instance", "run"]).to_csv()


def rows_of_runs(runs: pd.DataFrame) -> str:
    samples = runs.groupby("p", sort=False)["cost"]
    return "".join(f"{name} {' '.join(map(repr, own.tolist()))}\n" for name, own in samples)


LAYOUTS: dict[str, Layout] = {
    "joined": files("{a}_{p}.txt", plain),
    "reversed": files("{p}_{a}_results.csv", columns("run", "cost")),
    "hyphens": files("{p}-{a}.txt", plain),
    "folders": files("{a}/{p}.txt", plain),
    "repeated": files("{p}/{a}_{p}.txt", plain),
    "traces": files("{a}_{p}_run{run}.csv", trace),
    "trace_folders": files("{p}/{a}/{run}.csv", trace),
    "seeds": files("{p}_{a}_{seed}.json", record),
    "run_folders": files("{a}/{p}/seed_{seed}/metrics.json", record),
    "dots": files("{a}.{p}.{run}.out", plain),
    "counted": files("{a}-{p}-{run}.txt", plain),
    "logs": files("{a}_{p}_{run}.log", lines("Starting\nBest cost: {cost}\nTime: {time} s")),
    "long_logs": files("{a}.log", blocks("p", "Instance: {}", lines("Run {run}: best = {cost}"))),
    "by_algorithm": files("results_{a}.csv", columns("cost", "time", p="instance")),
    "by_problem": files("{p}.csv", columns("seed", "cost", "time", a="name")),
    "rows": files("{a}.txt", rows_of_runs),
    "algorithms_across": files("{p}.csv", lambda r: wide(r, ["run"], "a").to_csv(index=False)),
    "problems_across": files("{a}.csv", lambda r: wide(r, ["run"], "p").to_csv(index=False)),
    "problem_sheets": sheets("p", "a"),
    "algorithm_sheets": sheets("a", "p"),
    "stacked": files("all.csv", blocks("p", "{}", lambda r: wide(r, ["run"], "a").to_csv())),
    "wide": files(
        "all.csv", lambda r: wide(r, ["p", "run"], "a").rename_axis(["instance", "run"]).to_csv()
    ),
    "measures": files("all.csv", with_measures),
    "glued": files("all.csv", columns("seed", "cost", both="experiment")),
    "tidy": files("all.csv", columns("run", "cost", "time", a="algorithm", p="instance")),
    "unnamed": files("all.txt", lines("{p};{a};{cost};{time}")),
    "lists": nested("p", "a", lambda r: r["cost"].tolist() if len(r) > 1 else r["cost"].item()),
    "records": nested("a", "p", lambda r: r[["cost", "time"]].to_dict("list")),
}


def some_runs(truth: Path, rng: Random) -> pd.DataFrame | None:
    """A small part of a study, under names that a file can have. None if it compares too little."""
    runs = pd.read_csv(truth, dtype={"algorithm": str, "problem": str})
    runs = runs.rename(columns={"algorithm": "a", "problem": "p", "value": "cost"})
    runs = runs[np.isfinite(runs["cost"])].dropna(subset=["a", "p"])[["a", "p", "cost"]]
    for side, most in (("a", _MOST_ALGORITHMS), ("p", _MOST_PROBLEMS)):
        runs[side] = (
            runs[side].str.replace(r"[][\s/*?:\"<>|\\,;]+", "_", regex=True).str.strip("_.")
        )
        names = [name for name in runs[side].unique() if 0 < len(name) <= _LONGEST_NAME]
        runs = runs[runs[side].isin(rng.sample(names, min(most, len(names))))]
    runs = runs.groupby(["a", "p"]).head(len(_SEEDS)).reset_index(drop=True)
    samples, sizes = runs.groupby(["a", "p"]), runs[["a", "p"]].nunique()
    if sizes.min() < 2 or samples.ngroups < _LEAST_FILL * sizes.prod():
        return None
    return runs.assign(
        run=samples.cumcount() + 1,
        seed=np.take(_SEEDS, samples.cumcount()),
        time=[round(rng.uniform(1, 10), 3) for _ in runs.index],
        both=runs["p"] + "_" + runs["a"],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--each", type=int, default=8, help="the number of layouts for each set")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for source in options.sets:
        rng = Random(f"{source.name}{options.seed}")
        for name in rng.sample(sorted(LAYOUTS), options.each):
            if (runs := some_runs(source / "truth.csv", rng)) is not None:
                folder = options.out / f"{name}~{source.name}"
                (folder / "files" / "results").mkdir(parents=True)
                LAYOUTS[name](folder / "files" / "results", runs)
                truth = runs[["a", "p", "cost"]].set_axis(["algorithm", "problem", "value"], axis=1)
                truth.to_csv(folder / "truth.csv", index=False)


if __name__ == "__main__":
    main()
