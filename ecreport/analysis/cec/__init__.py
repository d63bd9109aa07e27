"""The score of a CEC competition, by that year's rules, among the algorithms of the study."""

import numpy as np
import pandas as pd

from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.suites import positions_of, suites_of
from ecreport.model.analysis import Measure
from ecreport.model.errors import InputError, some_of
from ecreport.model.functions import dimension_of
from ecreport.model.results.cec import CEC_SCORES, RULES
from ecreport.stats import cec
from ecreport.stats.arrays import Floats, Ints
from ecreport.stats.batches import Ragged
from ecreport.stats.ranks import tie_keys
from ecreport.stats.traces import first_hits


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    samples, year = prepared.samples, prepared.settings.cec_score
    assert year is not None
    measure = prepared.measures.index(_errors_measure(prepared))
    frames = []
    for _, algorithms, cells in suites_of(samples, samples.measure == measure, across_groups=True):
        _check(prepared, cells, algorithms, year)
        weights = _weights(prepared, cells[:, 0], year)
        found = (
            _trials_won(prepared, cells) if year == "2022" else _halves(prepared, cells, weights)
        )
        frames.append(samples.table(cells[0], ["algorithm"], found))
    table = pd.concat(frames, ignore_index=True)
    return {CEC_SCORES: table.drop(columns="group", errors="ignore")}


def _errors_measure(prepared: PreparedStudy) -> Measure:
    errors = [m for m in prepared.measures if m.kind == "value" and m.better == "lower"]
    if len(errors) > 1:
        raise InputError(
            f"--cec-score could concern any of {some_of([m.name for m in errors])}. Choose the "
            "errors with --metric."
        )
    if not errors:
        raise InputError(
            "--cec-score needs errors, of which lower is better. For other values, use "
            "--normalize range."
        )
    return errors[0]


def _check(prepared: PreparedStudy, cells: Ints, algorithms: Ints, year: str) -> None:
    samples = prepared.samples
    if len(algorithms) < 2:
        raise InputError("--cec-score ranks algorithms, and the study has one. Add its rivals.")
    if (cells < 0).any():
        row, column = np.argwhere(cells < 0)[0]
        name = prepared.study.algorithms[algorithms[column]]
        raise InputError(
            f"--cec-score needs every algorithm on every function, and {name} has no run on "
            f"{_place(prepared, cells[row].max())}. Leave one of the two out with --exclude."
        )
    negative = samples.values.owners[samples.values.values <= -cec.SOLVED_BELOW]
    if len(negative := np.intersect1d(negative, cells)):
        raise InputError(
            f"--cec-score needs errors, and a value on {_place(prepared, negative[0])} is "
            "negative. Subtract each function's optimum with --optimum FILE."
        )
    needs_runs = samples.published[cells].any() or prepared.design.one_value_per_cell
    if year != "2017" and needs_runs:
        raise InputError(
            f"The CEC {year} score needs each algorithm's runs, and not only their mean. Give the "
            "runs, or use --cec-score 2017, which takes means."
        )
    if year == "2022" and np.ptp(samples.values.sizes[cells], axis=1).any():
        raise InputError(
            "The CEC 2022 score counts the runs that are beaten, so more runs would give more "
            "points. Keep as many for each algorithm, with --where or --failed worst."
        )


def _place(prepared: PreparedStudy, sample: int) -> str:
    labels = prepared.samples.labels.iloc[sample]
    group = f" ({prepared.study.group_name} {labels['group']})" if "group" in labels else ""
    return f"{labels['problem']}{group}"


def _weights(prepared: PreparedStudy, members: Ints, year: str) -> Floats:
    """The weight of each problem. In a study that names no dimension, all weigh the same."""
    labels, weights = prepared.samples.labels.take(members), RULES[year].weights
    groups = labels["group"] if "group" in labels else [None] * len(labels)
    dimensions = [
        dimension_of(problem, prepared.study.group_name, group)
        for problem, group in zip(labels["problem"], groups, strict=True)
    ]
    if set(dimensions) == {None}:
        return np.ones(len(members))
    for member, dimension in zip(members, dimensions, strict=True):
        if dimension not in weights:
            raise InputError(
                f"CEC {year} has the dimensions {', '.join(map(str, weights))}, and "
                f"{_place(prepared, member)} is in none of them. Leave it out with --exclude, or "
                "name another year."
            )
    return np.array([weights[dimension or 0] for dimension in dimensions])


def _errors(prepared: PreparedStudy, cells: Ints) -> Ragged:
    """The runs of these samples. A failed run has an infinite error."""
    samples = prepared.samples
    runs = positions_of(samples.values, cells.ravel())
    errors = np.nan_to_num(samples.values.values[runs.values], nan=np.inf, posinf=np.inf)
    return Ragged(np.where(errors <= cec.SOLVED_BELOW, 0.0, errors), runs.sizes)


def _halves(prepared: PreparedStudy, cells: Ints, weights: Floats) -> dict[str, Floats]:
    mean = prepared.samples.moments.mean[cells.ravel()]
    mean = np.where(mean <= cec.SOLVED_BELOW, 0.0, mean)
    best = mean.copy()
    for rows, errors in _errors(prepared, cells).matrices():
        mean[rows], best[rows] = np.sort(errors).mean(axis=1), errors.min(axis=1)
    mean, best = mean.reshape(cells.shape), best.reshape(cells.shape)
    summed = mean if prepared.settings.cec_score == "2017" else cec.normalised_errors(best)
    error_score, rank_score = cec.half_score(summed, weights), cec.rank_score(mean, weights)
    return {"score": error_score + rank_score, "error_score": error_score, "rank_score": rank_score}


def _trials_won(prepared: PreparedStudy, cells: Ints) -> dict[str, Floats]:
    samples, traces = prepared.samples, prepared.values.traces
    analysed = samples.recorded.where(samples.analysed)
    reached = np.full(len(prepared.study.runs), np.inf)
    if traces is not None:
        reached = first_hits(traces.bounds, traces.budgets, traces.values <= cec.SOLVED_BELOW)
    total = np.zeros(cells.shape[1])
    for members in cells:
        errors = _errors(prepared, members)
        solved = errors.values == 0
        spent = np.where(
            solved, reached[analysed.values[positions_of(analysed, members).values]], 0
        )
        if np.isinf(spent).any() and np.ptp(errors.owners[solved]):
            raise InputError(
                "The CEC 2022 score orders the runs that reach 1e-8 by their evaluations, and the "
                f"input does not have those for {_place(prepared, members[0])}. Give the traces "
                "or the competition's result files, or use --cec-score 2021."
            )
        total += cec.trials_won(tie_keys(errors.values), spent, errors.sizes)
    return {"score": total}
