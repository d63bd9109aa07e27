"""The options that decide how files become a Study."""

from dataclasses import dataclass
from typing import Literal

from ecreport.model.fronts import IndicatorName
from ecreport.model.option import option

Direction = Literal["lower", "higher"]
Role = Literal[
    "algorithm", "problem", "run", "metric", "value", "budget", "fold", "statistic", "ignore"
]
Axis = Literal["algorithms", "problems", "runs", "metrics", "steps", "objectives"]
Points = list[list[float]]
Named = Literal["algorithm", "problem", "metric", "group"]


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class ReadingOptions:
    better: dict[str, Direction] = option(
        {},
        "Whether lower or higher values are better. Well-known metrics need none.",
        "per-metric",
        metavar="[METRIC=]lower|higher",
    )
    metric: tuple[str, ...] = option(
        (), "Analyse only this metric; repeatable.", "repeated", metavar="NAME"
    )
    column: dict[Role, tuple[str, ...]] = option(
        {},
        "Give one field, or several, the role of algorithm, problem, run, fold, metric, value, "
        "budget, statistic or ignore. `inspect` lists the fields.",
        "pair-lists",
        metavar="ROLE=NAME,…",
    )
    pattern: str | None = option(
        None,
        "Take columns from file and folder names, as in '{algorithm}_{problem}.txt'.",
        metavar="PATTERN",
    )
    line: tuple[str, ...] = option(
        (),
        "Take results from the lines of logs, as in 'Best cost run {run}: {value}'; repeatable.",
        "repeated",
        metavar="TEMPLATE",
    )
    rows: Literal["algorithms", "problems", "runs", "steps"] | None = option(
        None, "What the rows are, in a table that does not say."
    )
    across: Axis | None = option(
        None, "What the columns of numbers are, in a table that does not say."
    )
    group_by: tuple[str, ...] = option(
        (),
        "Make a set of tables for each value of this column, or each combination of several.",
        "commas",
        metavar="COLUMN,…",
    )
    where: dict[str, tuple[str, ...]] = option(
        {},
        "Keep only these rows; `*` matches anything; repeatable.",
        "pairs",
        metavar="COLUMN=VALUE",
    )
    exclude: dict[str, tuple[str, ...]] = option(
        {},
        "Leave out these rows; `*` matches anything; repeatable.",
        "pairs",
        metavar="COLUMN=VALUE",
    )
    failed: Literal["worst", "drop"] | None = option(
        None, "Rank a failed run behind all others, or leave it out."
    )
    status: tuple[str, ...] = option(
        (),
        "The column that tells how each run ended, or none. Usual names need no option.",
        "commas",
        metavar="COLUMN,…",
    )
    success: tuple[str, ...] = option(
        (), "The statuses of runs that did not fail.", "commas", metavar="VALUE,…"
    )
    cut_short: Literal["failed", "by-design"] | None = option(
        None, "What it means that a run's trace ends far before the others."
    )
    violation: tuple[str, ...] = option(
        (),
        "The column of each run's constraint violation or feasibility, or none. Usual names need "
        "no option.",
        "commas",
        metavar="COLUMN,…",
    )
    violation_tolerance: float = option(
        0.0, "A run is feasible if its violation is at most X.", metavar="X", least=0
    )
    objectives: tuple[str, ...] = option(
        (),
        "Each run is a front of points with these objectives: columns, or names for them.",
        "commas",
        metavar="COLUMN,…",
    )
    indicator: tuple[IndicatorName, ...] = option(
        (),
        "Compute this from each run's front, in place of saved metrics; repeatable. Fronts get hv "
        "and igd+ unless given.",
        "commas",
    )
    reference_front: str | Points | dict[str, Points] | None = option(
        None,
        "The front that indicators are measured against, or that of all runs together.",
        metavar="FILE|DIR|runs",
    )
    optimum: str | None = option(
        None, "Each problem's best possible value, to subtract.", metavar="FILE|COLUMN"
    )
    floor: dict[str, float] = option(
        {},
        "Count magnitudes below X as 0. COCO and CEC errors have a floor of 1e-8, which 0 removes.",
        "per-metric",
        metavar="[METRIC=]X",
        least=0,
    )
    resolution: dict[str, float] = option(
        {}, "Round values to multiples of X.", "per-metric", metavar="[METRIC=]X", above=0
    )
    keep_column: tuple[str, ...] = option(
        (),
        "Store these label columns in the archive, though the study does not use them.",
        "commas",
        metavar="COLUMN,…",
    )
    published_runs: int | None = option(
        None,
        "The number of runs behind published means, where the table does not give it.",
        metavar="N",
        above=1,
    )
    number_repeats: bool = option(
        False, "Take rows that repeat a problem's name as different problems.", "flag"
    )
    restarted: Literal["longest", "last", "mean"] | None = option(
        None, "Which copy to keep of runs or steps that are saved twice, or the mean of each step."
    )
    letter_case: Literal["keep", "ignore"] | None = option(
        None,
        "Keep names apart that are spelled almost alike, as F01 and f1 are, or take them as one.",
    )
    decimal: Literal["point", "comma"] | None = option(
        None, "The decimal mark, where the numbers do not show it."
    )
    encoding: str | None = option(
        None, "The encoding of text files, in place of the detected one.", metavar="NAME"
    )
    order: dict[Named, tuple[str, ...]] = option(
        {}, "The order of algorithms, problems, metrics or groups; others follow.", "file"
    )
