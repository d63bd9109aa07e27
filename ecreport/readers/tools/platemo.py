"""PlatEMO's .mat files: the metrics saved with each run. The populations are not read."""

import io
import re
from typing import Any

import numpy as np
from scipy.io import loadmat

from ecreport.model.errors import InputError
from ecreport.model.ignored_warnings import ignored_warnings
from ecreport.model.reading_options import Direction
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.table import Cells, Table, Tool, header_of

# The first versions leave the number of variables out of the name.
_NAME = re.compile(r"(.+_.+)_M(\d+)(?:_D(\d+))?_(\d+)")
# As PlatEMO's own metrics declare. Its NHV is maximised, unlike jMetal's.
_BETTER: dict[Direction, re.Pattern[str]] = {
    "higher": re.compile(r"CPF|DM|PD|NHV|(?:Mean_|Worst_|Task\d_)HV"),
    "lower": re.compile(r"Coverage|Spread|(?:Mean_|Worst_|Task\d_|\w+_level_)(?:IGD|Min_value)"),
}


def labels_of(file: InputFile) -> dict[str, str] | None:
    if not (name := _NAME.fullmatch(file.stem)):
        return None
    both, objectives, variables, run = name.groups()
    folder = file.path.absolute().parent.name
    algorithm = folder if both.startswith(f"{folder}_") else both.partition("_")[0]
    labels = {"algorithm": algorithm, "problem": both[len(algorithm) + 1 :]}
    labels |= {"M": objectives, "run": run} | ({"D": variables} if variables else {})
    return labels


def read(file: InputFile, context: Context) -> list[Table]:
    if not (labels := labels_of(file)):
        reason = "a .mat file that is not named as PlatEMO's are (NSGAII_ZDT1_M2_D30_1.mat)"
        if file.given:
            raise InputError(f"{file.name} is {reason}. Save its numbers with writematrix.")
        context.skip(file.name, reason)
        return []
    tables = []
    for metric, (budgets, values) in _metrics(file).items():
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
    if data.startswith(b"MATLAB 7.3"):
        raise InputError(f"{file.name} is a MAT-file of version 7.3. Save it again with -v7.")
    try:
        with ignored_warnings():
            saved = loadmat(io.BytesIO(data), variable_names=["result", "metric"])  # type: ignore[arg-type]
        # The first versions save one population, and no snapshots.
        snapshots = saved["result"][:, 0] if "result" in saved else []
        budgets = np.array([cell.item() for cell in snapshots], np.float64)
        record = saved["metric"][0, 0]
        return {name: _series(record[name], budgets) for name in record.dtype.names}
    except Exception:  # SciPy raises a dozen kinds on a damaged file.
        raise file.damaged("result of PlatEMO") from None


def _series(saved: Any, budgets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Versions differ: a last value, one for each snapshot, or rows of evaluations and value."""
    values = np.asarray(saved, np.float64)
    if values.shape == (len(budgets), 2):
        return values[:, 0], values[:, 1]
    values = values.ravel() if values.size else np.array([np.nan])
    return (budgets, values) if len(values) == len(budgets) else (budgets[-1:], values[-1:])
