"""What the readers make of the input: every run as it was recorded, with its labels."""

from dataclasses import dataclass

import pandas as pd

from ecreport.model.fronts import Objective
from ecreport.model.reading_options import Direction

ONLY_PROBLEM = "all"
"""The name of the problem in a study that names none."""

UNNAMED_METRIC = "value"

CUT_SHORT = "cut short"
"""The status of a run that failed because its trace ends early."""


@dataclass(frozen=True)
class Metric:
    name: str
    better: Direction | None
    """None when neither the name nor the settings tell; the analysis then stops."""
    binary: bool = False
    """The values were true or false, and are held as 1 and 0."""
    best_so_far: bool = False
    """The file format defines a run's result as the best value that it has logged."""
    precision: float | None = None
    """The file format counts an error of at most this as solved."""


@dataclass(frozen=True)
class Source:
    """An input file. Its name is relative to the input, so that it gives no user's path away."""

    name: str
    sha256: str
    layout: str


@dataclass(frozen=True)
class Skipped:
    """Something in the input that is not in the study, and why."""

    place: str
    reason: str
    public: bool = False
    """It concerns the results, so a bundle tells of it. Other entries name files, sheets and
    columns that the study does not use, and are for the user's eyes only."""


@dataclass(frozen=True, eq=False)
class Study:
    """The runs as they were recorded, with their labels.

    Every name column is a Categorical of str whose categories stand in display order.

    runs
        A row for each run and metric, on a RangeIndex: `group` (only when grouped), `metric`,
        `problem`, `algorithm`, `run`, `value`. The value is as recorded, before any optimum,
        floor or resolution; NaN is a failed run. A run with a trace holds the value logged last,
        and in `spent` the budget that it used or was given. `optimum` is there when one was
        given, NaN on the metrics that it does not concern.
        `status` says how the run ended, "" where the input does not; a run that failed by it has
        its recorded value in `discarded`. `violation` is the sum of its constraint violations: 0 if
        it is feasible, and infinite if it is only known to be infeasible.
    attributes
        The input's own label columns, row for row beside `runs` and under the user's names: the
        parts of a composite name, the grouping column, factors, and what runs are paired by.
        A missing label is "".
    traces
        `row` (of `runs`), `budget`, `value`, sorted by row and budget: each run's first and last
        record and those where its value changes, or with `--trace mean` all. `violation` is
        there if it was logged, and NaN where only the run's last is known.
    published
        Samples known only from a paper: `group` (only when grouped), `metric`, `problem`,
        `algorithm`, `mean`, `std`, `n`, with the same categories as `runs`; perhaps `optimum`.
    scales
        What `--normalize` took from a file or from two algorithms, which are then not in `runs`:
        `group` (only when grouped), `metric`, `problem`, and the recorded values `low` and `high`
        that score 0 and 1.
    fronts
        The points of a multi-objective study as recorded, sorted by the number of their `front`:
        `f1`, `f2` and so on for the `objectives`, NaN past a problem's last, and perhaps
        `violation`. `runs` and `traces` then name each indicator's front in `front`, which is -1 on
        other metrics. Its value is 0, or NaN if it has failed, until the analysis computes it.
    reference_fronts
        `group` (only when grouped), `problem`, `f1`, `f2` and so on; None where the reference
        fronts are made from the runs.
    """

    runs: pd.DataFrame
    attributes: pd.DataFrame
    metrics: tuple[Metric, ...]
    traces: pd.DataFrame | None = None
    published: pd.DataFrame | None = None
    problem_parts: tuple[str, ...] = ()
    """The attributes that make up a composite problem name such as `DTLZ2 M=3`."""
    group_name: str | None = None
    """The attribute that `group` comes from, or the `group_parts` with `, ` between them."""
    group_parts: tuple[str, ...] = ()
    """The attributes, if there are several, whose values make up a group such as `30/noisy`."""
    budget_name: str | None = None
    """What a trace's budget counts, such as `evaluations`."""
    factors: tuple[str, ...] = ()
    """The attributes that `--factor` names."""
    pairing: tuple[str, ...] = ()
    """What `--paired-by` names: attributes, or `run` for the run column."""
    resampling: tuple[str, ...] = ()
    """Fold, repetition or resample columns, when the runs come from cross-validation."""
    sources: tuple[Source, ...] = ()
    inputs: tuple[str, ...] = ()
    """The last parts of each path that the user gave; none if these would not give the study."""
    skipped: tuple[Skipped, ...] = ()
    scales: pd.DataFrame | None = None
    scales_from: tuple[str, ...] = ()
    """The two algorithms behind `scales`, or the name of the file."""
    fronts: pd.DataFrame | None = None
    objectives: tuple[Objective, ...] = ()
    reference_fronts: pd.DataFrame | None = None
    reference_from: str = ""
    """The name of the file or folder behind `reference_fronts`; empty for arrays."""
    format_1: bool = False
    """The runs are those of a format 1 archive, and are analysed by the rules of release 1."""

    @property
    def disclosed(self) -> tuple[Skipped, ...]:
        """What a bundle may say was left out."""
        return tuple(entry for entry in self.skipped if entry.public)

    @property
    def algorithms(self) -> list[str]:
        return list(self.runs["algorithm"].cat.categories)

    @property
    def problems(self) -> list[str]:
        return list(self.runs["problem"].cat.categories)

    @property
    def groups(self) -> list[str]:
        return list(self.runs["group"].cat.categories) if "group" in self.runs else []


def run_name(study: Study, row: int) -> str:
    """A row of `study.runs` as messages name it: `run 3 of DE on F7`."""
    run = study.runs.iloc[row]
    where = "" if run["problem"] == ONLY_PROBLEM else f" on {run['problem']}"
    group = f" ({study.group_name} {run['group']})" if "group" in run else ""
    return f"run {run['run']} of {run['algorithm']}{where}{group}"
