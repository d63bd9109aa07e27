"""A long table may give a run's status as one more metric, in a row of its own."""

import numpy as np

from ecreport.model.settings import Settings
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.labels import (
    constant,
    count_of,
    groups_of,
    joined,
    names_in,
    positions_in,
    renamed,
    taken,
)
from ecreport.readers.meaning.columns import hints_at_constraint, is_goal, is_status
from ecreport.readers.reading import Reading

_SAMPLED_CELLS = 200


def with_status_rows(runs: Runs, reading: Reading, settings: Settings) -> np.ndarray:
    """Copy such metrics to the attributes of their runs. Returns the rows that are no results.

    The same goes for a goal such as `solved` and a possible constraint, which stay results too.
    """
    metrics, is_no_result = runs.names["metric"], np.zeros(len(runs), bool)
    if len(metrics.categories) < 2 or all(own.source == "header" for own in reading.of("metric")):
        return is_no_result
    length, found = len(runs) // len(reading.values), {}
    for code, name in enumerate(names_in(metrics)):
        rows = np.flatnonzero(metrics.codes == code)
        sampled = rows[:: len(rows) // _SAMPLED_CELLS + 1].tolist()
        cells = {reading.values[row // length].text_at(row % length) for row in sampled}
        if is_status(name, cells, settings):
            is_no_result[rows] = True
        elif not (is_goal(name, cells, settings) or hints_at_constraint(name, settings)):
            continue
        found[name] = rows
    if not found:
        return is_no_result
    texts = joined([*(column.labels for column in reading.values), constant("", 1)])
    run = _run_numbers(runs)
    for name, rows in found.items():
        source = np.full(count_of(run), len(runs))
        source[run[rows]] = rows  # Of a trace, the last record counts.
        runs.attributes[name] = renamed(taken(texts, source[run]), lambda text: text or "blank")
    return is_no_result


def _run_numbers(runs: Runs) -> np.ndarray:
    """Equal for the rows of one run. Runs without a name are matched by their order."""
    labels = [runs.names[role] for role in ("problem", "algorithm", "run")]
    run = groups_of([*labels, *runs.attributes.values()], len(runs))
    if "budget" in runs.numbers:
        return run
    repeats = positions_in(groups_of([run, runs.names["metric"]], len(runs)))
    return groups_of([run, repeats], len(runs))
