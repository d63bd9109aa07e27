"""A small synthetic study of every kind, as result files with the options that go with them."""

from itertools import product

import numpy as np
import pandas as pd

import ecreport

ALGORITHMS = ("DE", "GA", "PSO")
PROBLEMS = ("F1", "F2", "F10")
AWKWARD_NAMES = ("NA", "=A1", 'A&B, "50%"', "(μ+λ)-ES", "007")


def runs(algorithms=ALGORITHMS, problems=PROBLEMS, count=8, seed=0, **labels):
    """Errors that grow from one algorithm to the next, for each combination of the labels."""
    columns = {**labels, "problem": problems, "algorithm": algorithms, "run": range(1, count + 1)}
    frame = pd.DataFrame(product(*columns.values()), columns=list(columns))
    shift = frame["algorithm"].map({name: place for place, name in enumerate(algorithms)})
    return frame.assign(error=np.random.default_rng(seed).lognormal(shift, 0.4))


def _awkward():
    frame = runs(AWKWARD_NAMES, ("-F1", "null"), count=6)
    extremes = [np.inf, np.nan, -0.0, 5e-324, 0.1 + 0.2, 1e150]
    frame.loc[[0, 7, 14, 21, 28, 35], "error"] = extremes
    return frame


def _traces():
    frame = runs(problems=PROBLEMS[:2], count=6).merge(
        pd.DataFrame({"evaluations": [1, 10, 100, 1000]}), how="cross"
    )
    return frame.assign(error=frame["error"] / np.sqrt(frame["evaluations"]))


def _published():
    rival = {"problem": PROBLEMS, "algorithm": "Rival", "mean": [1.5, 2.5, 0.5], "std": 0.4}
    return pd.DataFrame(rival).assign(n=30, metric="error")


def _fronts():
    """Two snapshots of four points, of which one is infeasible. F2 has a third objective."""
    points = pd.DataFrame(product((100, 200), range(4)), columns=["evaluations", "point"])
    frame = runs(problems=PROBLEMS[:2], count=5).merge(points, how="cross")
    rng = np.random.default_rng(0)
    radius = 1 + 10 * frame.pop("error").to_numpy() / frame["evaluations"].to_numpy()
    cost, loss, mass = (radius[:, None] * rng.dirichlet(np.ones(3), len(frame))).T
    mass = np.where(frame["problem"] == "F2", mass, np.nan)
    return frame.assign(cost=cost, quality=-loss, mass=mass, cv=(frame["point"] == 3) * 0.5)


def _kinds():
    plain = runs()
    folds = runs(count=5, repetition=(1, 2)).rename(columns={"run": "fold", "error": "accuracy"})
    of_fronts = {"objectives": "cost,quality,mass", "better": ["lower", "quality=higher"]}
    corners = {"F1": np.diag([1.0, -1.0]), "F2": np.diag([1.0, -1.0, 1.0])}
    return {
        "two-samples": (runs(ALGORITHMS[:2], ["F1"]).drop(columns="problem"), {}),
        "all-pairs": (plain.drop(index=range(8)), {"scott_knott": True}),
        "control": (plain, {"control": "DE", "test": "t", "margin": 1.0, "simultaneous": True}),
        "paired": (plain.rename(columns={"run": "start"}), {"paired_by": "start"}),
        "awkward": (
            _awkward(),
            {
                "failed": "worst",
                "title": "{{ 7 * 7 }} & more",
                "names": {"algorithm": {"NA": {"text": "N-A", "latex": r"$\mu$-\textsc{na}"}}},
            },
        ),
        "dropped-runs": (
            plain.assign(error=plain["error"].mask(plain.index == 3)),
            {"failed": "drop"},
        ),
        "grouped": (runs(dim=(10, 30)), {"group_by": "dim", "control": "GA"}),
        "composite": (runs(M=(2, 3)), {"exclude": "algorithm=PSO", "venue": "ieee"}),
        "two-metrics": (plain.assign(HV=1 / plain["error"]), {"family": "study"}),
        "prepared": (
            plain.assign(fopt=100.0, error=plain["error"] + 100),
            {"optimum": "fopt", "floor": 0.8, "resolution": 0.01},
        ),
        "cross-validation": (folds.assign(accuracy=1 / (1 + folds["accuracy"])), {"folds": 5}),
        "published": ([plain, _published()], {"test": "t", "control": "DE"}),
        "one-value-per-cell": (runs(count=1, problems=[*"ABCDEF"]).drop(columns="run"), {}),
        "true-or-false": (plain.drop(columns="error").assign(success=plain["error"] < 2.5), {}),
        "target": (plain, {"target": 2.5}),
        "traces": (_traces(), {"target": 0.2}),
        "budgets": (_traces(), {"at": [10, 500]}),
        "fronts": (_fronts(), of_fronts),
        "reference-fronts": (
            _fronts().query("evaluations == 200").drop(columns="evaluations"),
            of_fronts | {"indicator": ["hv", "igd", "epsilon"], "reference_front": corners},
        ),
        "statuses": (
            plain.rename(columns={"error": "runtime"}).assign(
                status=np.where(plain.index % 7, "ok", "crash")
            ),
            {"success": "ok", "failed": "worst", "cutoff": 9},
        ),
        "constrained": (
            plain.assign(violation=(plain.index % 5 == 0) * plain["error"] / 9),
            {"control": "DE"},
        ),
        "scores": (
            runs((*ALGORITHMS, "Random"), [*"ABCDEF"], count=3),
            {"normalize": "Random,DE", "bayesian": True, "margin": 0.1},
        ),
        "classes": (
            runs(dim=(10, 30), noise=("low", "high"), count=5).assign(
                kind=lambda frame: np.where(frame["problem"] == "F1", "smooth", "rough")
            ),
            {"group_by": "dim,noise", "classes": "kind", "test": "brunner-munzel"},
        ),
        "parameters": (
            runs(["DE"], PROBLEMS[:2], F=(0.5, 0.9), CR=(0.1, 0.9)).drop(columns="algorithm"),
            {"factor": ["F", "CR"]},
        ),
    }


KINDS = _kinds()


def analysed(frames, folder, **options):
    """Save one table or several as result files, and analyse those."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, frame in enumerate(frames if isinstance(frames, list) else [frames], start=1):
        paths.append(folder / f"results-{number}.csv")
        frame.to_csv(paths[-1], index=False, lineterminator="\n")
    return ecreport.analyze(paths, **options).results


def analysed_kind(kind, folder):
    frames, options = KINDS[kind]
    return analysed(frames, folder, **options)
