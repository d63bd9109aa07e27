"""The populations that PlatEMO saves: a front for each snapshot of a run."""

from typing import Any

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.fronts import FRONT
from ecreport.model.settings import Settings
from ecreport.readers.context import Context, find_name
from ecreport.readers.extract import new_context
from ecreport.readers.files import InputFile
from ecreport.readers.formats.matlab import variables
from ecreport.readers.fronts.names import chosen_columns
from ecreport.readers.fronts.store import NO_POINTS, Store, total_violation
from ecreport.readers.table import Table, Tool, header_of
from ecreport.readers.tools.platemo import labels_of, read

RUNTIME = "runtime"


def is_run(file: InputFile) -> bool:
    """Whether it is named as a run of PlatEMO on several objectives."""
    labels = labels_of(file) if file.suffix == ".mat" else None
    return labels is not None and int(labels["M"]) > 1


def has_saved_indicators(file: InputFile) -> bool:
    """PlatEMO saves the time of every run, and other metrics only once it is asked for them."""
    tables = read(file, new_context(Settings())) or ()
    return any(table.names[0] != RUNTIME for table in tables)


def tables_of(file: InputFile, others: list[str], store: Store, context: Context) -> list[Table]:
    """The table of its fronts, and those of the saved metrics that are wanted beside them."""
    saved = read(file, context) if others else None
    wanted = [table for table in saved or () if find_name(table.names[0], others)]
    return [_fronts(file, store, context), *wanted]


def _fronts(file: InputFile, store: Store, context: Context) -> Table:
    saved = variables(file)
    try:
        # The first versions save one population, and not its number of evaluations.
        snapshots = saved["result"] if "result" in saved else [(np.nan, saved["Population"])]
        budgets = np.array([np.ravel(spent)[0] for spent, _ in snapshots], np.float64)
        populations = [_population(solutions) for _, solutions in snapshots]
    except (KeyError, AttributeError, TypeError, ValueError, IndexError):
        raise InputError(
            f"{file.name} holds no population of PlatEMO, so no indicator can be computed. Run it "
            f"again{file.or_omit}."
        ) from None
    numbers = []
    for number, (points, violation) in enumerate(populations, 1):
        place = file.name + f", snapshot {number}" * (len(populations) > 1)
        points = chosen_columns(points, place, store.settings.objectives)
        numbers.append(store.add(points, place, violation, minimised_by="PlatEMO"))
    context.layouts[file.name] = "the populations of PlatEMO"
    budget = "evaluations" if len(numbers) > 1 else None
    header = header_of(FRONT, *filter(None, [budget]))
    return Table(
        file,
        header,
        [np.array(numbers), budgets][: len(header)],
        [0] * len(numbers),
        labels=labels_of(file) or {},
        tool=Tool("PlatEMO", (FRONT,), budget),
    )


def _population(solutions: Any) -> tuple[np.ndarray, np.ndarray | None]:
    """The objectives and, if any solution is infeasible, the violations."""
    members = solutions.ravel() if isinstance(solutions, np.ndarray) else [solutions]
    if not len(members):
        return NO_POINTS, None
    points, constraints = (
        np.array([member[name].ravel() for member in members], np.float64)
        for name in ("obj", "con")
    )
    violation = total_violation(constraints)
    return points, violation if violation.any() else None
