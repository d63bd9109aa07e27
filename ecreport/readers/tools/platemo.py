"""PlatEMO's .mat files: the metrics saved with each run. The populations are not read."""

import io
import re
from typing import Any

import numpy as np
from scipy.io import loadmat

from ecreport.model.reading_options import Direction
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats import matlab
from ecreport.readers.formats.matlab_sizes import check_sizes, is_hdf5
from ecreport.readers.table import Cells, Table, Tool, header_of

# The first versions leave the number of variables out of the name.
_NAME = re.compile(r"(.+_.+)_M(\d+)(?:_D(\d+))?_(\d+)")
# As PlatEMO's own metrics declare. Its NHV is maximised, unlike jMetal's.
_BETTER: dict[Direction, re.Pattern[str]] = {
    "higher": re.compile(r"CPF|DM|PD|NHV|(?:Mean_|Worst_|Task\d_)HV"),
    "lower": re.compile(r"Coverage|Spread|(?:Mean_|Worst_|Task\d_|\w+_level_)(?:IGD|Min_value)"),
}


def labels_of(file: InputFile) -> dict[str, str] | None:
    """What the name of a file says of its run, if it is named as PlatEMO's are."""
    if not (name := _NAME.fullmatch(file.stem)):
        return None
    both, objectives, variables, run = name.groups()
    folder = file.path.absolute().parent.name
    algorithm = folder if both.startswith(f"{folder}_") else both.partition("_")[0]
    labels = {"algorithm": algorithm, "problem": both[len(algorithm) + 1 :]}
    return labels | {"M": objectives, "run": run} | ({"D": variables} if variables else {})


def read(file: InputFile, context: Context) -> list[Table] | None:
    if not ((labels := labels_of(file)) and (metrics := _metrics(file))):
        return None
    tables = []
    for metric, (budgets, values) in metrics.items():
        for better, names in _BETTER.items():
            if names.fullmatch(metric):
                context.declare(metric, better, file.name)
        # A metric without a value, as when no solution is feasible, is a failed run.
        cells = [repr(value) for value in values.tolist()]
        traced = len(values) > 1
        tool = Tool("PlatEMO", (metric,), "evaluations" if traced else None)
        header = header_of(metric, "evaluations") if traced else header_of(metric)
        columns: list[Cells] = [cells, budgets] if traced else [cells]
        tables.append(Table(file, header, columns, [0] * len(cells), labels=labels, tool=tool))
    return tables


def _metrics(file: InputFile) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    data = file.read_bytes()
    with matlab.damage_reported(file, "result of PlatEMO"):
        if is_hdf5(data):
            saved = matlab.variables(file)
            record = saved.get("metric") or {}
        else:  # Faster, since it passes over the populations.
            check_sizes(data, file.name, objects=False)
            saved = loadmat(io.BytesIO(data), variable_names=["result", "metric"])  # type: ignore[arg-type]
            names = saved["metric"].dtype.names or () if "metric" in saved else ()
            record = {name: saved["metric"][0, 0][name] for name in names}
        # The first versions save one population, and no snapshots.
        snapshots = saved["result"][:, 0] if record and "result" in saved else []
        budgets = np.array([cell.item() for cell in snapshots], np.float64)
        return {name: _series(values, budgets) for name, values in record.items()}


def _series(saved: Any, budgets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Versions differ: a last value, one for each snapshot, or rows of evaluations and value."""
    values = np.asarray(saved, np.float64)
    if values.shape == (len(budgets), 2):
        return values[:, 0], values[:, 1]
    values = values.ravel() if values.size else np.array([np.nan])
    return (budgets, values) if len(values) == len(budgets) else (budgets[-1:], values[-1:])
