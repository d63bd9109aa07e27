"""The matrices of the CEC competitions: a row for each checkpoint, a column for each run."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Field, joined_cells
from ecreport.readers.files import InputFile
from ecreport.readers.numbers import State, text_of
from ecreport.readers.table import SPENT, Table, Tool, header_of
from ecreport.readers.words.vocabulary import role_of

_FUNCTION, _DIMENSION = r"(?P<function>F?#?\d{1,4})", r"(?P<dimension>[1-9]\d{0,3})"
_NAMES = [
    re.compile(f"(?P<algorithm>.+?){rest}", re.IGNORECASE)
    for rest in (
        f"_{_FUNCTION}_D?#?{_DIMENSION}D?",
        f"_D{_DIMENSION}_{_FUNCTION}",
        f"_{_FUNCTION}_Min_EV",  # 2024 and 2025, which have only 30 dimensions
        rf"(?<=[a-z])(?P<function>\d\d?)_{_DIMENSION}_pop_\d+",  # An entrant of 2022
    )
]
# The entrants of 2021 put their code for bias, shift and rotation before or after the function.
_CODE = re.compile(r"_\(?([01]{3})\)?(?=(?:_F?\d{1,2})?_D?\d+D?$)", re.IGNORECASE)
_TENTHS = list(range(10, 101, 10))
_PERCENTAGES = {
    11: [1, *_TENTHS],  # 2013
    14: [1, 2, 3, 5, *_TENTHS],  # 2014 and 2017
    17: [0.01, 0.1, 1, 2, 3, 4, 5, *_TENTHS],  # 2015
    1000: [n / 10 for n in range(1, 1001)],  # 2024 and 2025
}
_BUDGET_2020 = {5: 50_000, 10: 1_000_000, 15: 3_000_000, 20: 10_000_000}
_BUDGET_2021 = {10: 200_000, 20: 1_000_000}  # also 2022
_CHECKPOINTS = (11, 14, 16, 17, 1000, 1001)
_DIMENSIONS = {2, 5, 10, 15, 20, 30, 50, 100}
_STATED = re.compile(r".*FEs? ?= ?(\d+)", re.IGNORECASE)
_FEWEST = 5
_DEFINITIONS = re.compile(r"(?:M|shift_data|shuffle_data|bias)(?:_D?\d+)*(?:_n[rs])?|Rand_Seeds")


@dataclass
class _Matrix:
    errors: np.ndarray
    lines: np.ndarray
    labels: dict[str, str]
    stated: np.ndarray | None = None
    """The evaluations, where a first or last column gives them."""
    ends: np.ndarray | None = None
    """A last row, as in 2022, that says when each run stopped."""

    @property
    def dimension(self) -> int:
        text = self.labels.get("dimension", "")
        return int(text) if text.isdecimal() and len(text) < 5 else 0


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    """The rotations and shifts that come with a suite's code, and are named like its results."""
    folders = {file.folders for file in files if file.stem.startswith("shift_data")}
    return {
        file: "defines a CEC function"
        for file in files
        if file.folders in folders and not file.given and _DEFINITIONS.fullmatch(file.stem)
    }


def recognise(tables: list[Table], context: Context) -> list[Table]:
    settings = context.settings
    if settings.rows not in (None, "steps") or settings.across not in (None, "runs"):
        return tables
    has_steps = settings.rows == "steps"
    matrices = {table: matrix for table in tables if (matrix := _matrix(table, has_steps))}
    _split_off_ends(list(matrices.values()))
    matrices = {t: matrix for t, matrix in matrices.items() if _is_cec(t, matrix, has_steps)}
    for matrix in matrices.values():
        if len(matrix.errors) == 1001 and matrix.stated is None:
            # The first row is that of the initial population, whose size is not recorded.
            matrix.errors, matrix.lines = matrix.errors[1:], matrix.lines[1:]
    _refuse_cut_short(matrices)
    _name_functions([matrix.labels for matrix in matrices.values()])
    is_2020 = any(len(m.errors) == 16 and m.dimension in (5, 15) for m in matrices.values())
    axes = {table: _checkpoints(matrix, is_2020) for table, matrix in matrices.items()}
    # Matrices of one length must count in one unit, even if only some show their year.
    numbered = {len(axis[1]): axis for axis in axes.values() if axis[0] == "checkpoint"}
    axes = {table: numbered.get(len(axis[1]), axis) for table, axis in axes.items()}
    counts = Counter(table.file for table in matrices)
    return [
        _traces(t, matrices[t], *axes[t], counts[t.file] == 1) if t in matrices else t
        for t in tables
    ]


def _matrix(table: Table, has_steps: bool) -> _Matrix | None:
    if table.tool or table.sheet or len(table.columns) < 2:
        return None
    if not (
        table.file.fields or _named(table.file.stem) or _named(_CODE.sub("", table.file.stem, 1))
    ):
        return None
    if table.header:  # Only rows such as `Error when FEs = 1000` make it a matrix.
        labels = [_STATED.fullmatch(text_of(cell)) for cell in table.columns[0][:1002]]
        if not all(labels) or len(labels) < len(table.lines):
            return None
        table = replace(table, columns=[[own[1] for own in labels if own], *table.columns[1:]])
    if len(table.lines) < 2 or (errors := _numbers(table)) is None:
        return None
    lines = np.broadcast_to(np.asarray(table.lines)[:, None], errors.shape)
    if not has_steps and _is_transposed(errors):
        errors, lines = errors.T, lines.T
    if errors[0, -1] in (errors.shape[1] - 1, errors.shape[1]) and _counts(errors[0]):
        errors, lines = errors[1:], lines[1:]
    stated = None
    for edge in (-1, 0):
        own = errors[:, edge] if errors.size else errors
        if errors.size and (own[1:] > own[:-1]).all():
            errors, lines = np.delete(errors, edge, 1), np.delete(lines, edge, 1)
            # It may also number the rows, or give shares of the budget.
            stated = own if _is_whole(own).all() and own[-1] > max(100, len(own)) else stated
    if errors.shape[1] < (2 if len(errors) in _CHECKPOINTS else _FEWEST) or len(errors) < 3:
        return None
    if errors.shape[1] == 2 and not _rises(-errors[:, 0]):
        return None  # Times, and the costs that were reached at them.
    return _Matrix(errors, lines, _labels(table, len(errors)), stated)


def _numbers(table: Table) -> np.ndarray | None:
    read = Field("", joined_cells(table.columns), marks=table.marks).numbers
    is_numeric = read.states.max() in (State.NUMBER, State.FAILED)
    return read.values.reshape(len(table.columns), -1).T if is_numeric else None


def _named(stem: str) -> dict[str, str]:
    name = next(filter(None, (pattern.fullmatch(stem) for pattern in _NAMES)), None)
    if not name:
        return {}
    function = name["function"].replace("#", "")
    dimension = name.groupdict().get("dimension", "30")
    return {"algorithm": name["algorithm"], "function": function, "dimension": dimension}


def _labels(table: Table, rows: int) -> dict[str, str]:
    if table.file.fields:
        return {role_of(name) or name: value for name, value in table.file.fields.items()}
    stem, labels = table.file.stem, {}
    # In other years, the 100 of DE_100_1_10 belongs to the algorithm's name.
    if (code := _CODE.search(stem)) and (rows == 16 or not _named(stem)):
        stem, labels = _CODE.sub("", stem, 1), {"transformation": code[1]}
    return _named(stem) | labels


def _counts(row: np.ndarray) -> bool:
    return len(row) >= _FEWEST and bool((row[1:] == row[:-1] + 1).all())


def _is_whole(values: np.ndarray) -> np.ndarray:
    return np.asarray(values == values.round())


def _rises(errors: np.ndarray) -> float:
    return float((errors[1:] > errors[:-1]).mean())


def _is_transposed(errors: np.ndarray) -> bool:
    """Errors rise more often from run to run than along a run. The edges may hold counters."""
    inner = errors[1:-1, 1:-1]
    if min(inner.shape) < 2:
        return False
    if _rises(inner) == _rises(inner.T) or not (inner[:, 1:] < inner[:, :-1]).any():
        return errors.shape[1] in _CHECKPOINTS and len(errors) not in _CHECKPOINTS
    return _rises(inner) > _rises(inner.T)


def _is_cec(table: Table, matrix: _Matrix, has_steps: bool) -> bool:
    """Entrants' files have the odd rise, where an error is rounded or a run restarts."""
    errors = matrix.errors
    if _rises(errors) > 2 * _rises(-errors):
        return False  # Something that is maximised.
    if _rises(errors) < 0.1 and _rises(errors[-2:]) <= 0.5:
        return True
    if table.file.fields or min(errors.shape) not in _CHECKPOINTS:
        return False
    if not has_steps:
        raise DoubtError(
            f"{table.place()} has the name and shape of a CEC matrix, but its values often rise.",
            [{"rows": "steps"}, {"rows": "problems", "across": "runs"}],
        )
    return True


def _split_off_ends(matrices: list[_Matrix]) -> None:
    """A 17th row has errors in 2015, and in 2022 an evaluation or the number of a checkpoint.
    Entrants add such a row in other years too.

    A file in which every run is solved may not show which, so an algorithm's files decide together.
    """
    entries = defaultdict(list)
    for matrix in matrices:
        if len(matrix.errors) - 1 in _CHECKPOINTS:
            entries[matrix.labels.get("algorithm"), len(matrix.errors)].append(matrix)
    for entry in entries.values():
        before, last = np.hstack([matrix.errors[-2:] for matrix in entry])
        whole = _is_whole(last)
        is_no_error = (last > before) | ((last > 0) & ~_is_whole(before))
        counts = (whole | np.isnan(last)).all() and is_no_error.mean() > 0.1
        if counts or (last > before).mean() > 0.5 > _rises(entry[0].errors):
            for matrix in entry:
                matrix.ends = matrix.errors[-1]
                matrix.errors, matrix.lines = matrix.errors[:-1], matrix.lines[:-1]


def _refuse_cut_short(matrices: dict[Table, _Matrix]) -> None:
    lengths = Counter(len(matrix.errors) for matrix in matrices.values())
    usual = max(lengths, key=lambda length: (lengths[length], length), default=0)
    for table, matrix in matrices.items():
        if usual in _CHECKPOINTS and len(matrix.errors) < usual and matrix.stated is None:
            raise InputError(
                f"{table.place()} has {len(matrix.errors)} checkpoints where other files have "
                f"{usual}, so it is cut short or of another year. Copy it again"
                f"{table.file.or_omit}."
            )


def _name_functions(labels: list[dict[str, str]]) -> None:
    """Entrants spell one function as 1, 01 and F1. Each transformation is a problem of its own."""
    named = [own for own in labels if "function" in own]
    for algorithm in {own.get("algorithm") for own in named}:
        _swap_if_reversed([own for own in named if own.get("algorithm") == algorithm])
    numbers = {own["function"]: str(int(own["function"].lstrip("Ff"))) for own in named}
    is_mixed = len(set(numbers.values())) < len(numbers)
    is_transformed = len({own.get("transformation") for own in named}) > 1
    for own in named:
        if is_mixed:
            own["function"] = numbers[own["function"]]
        if is_transformed and "transformation" in own:
            own["function"] += f" ({own['transformation']})"


def _swap_if_reversed(labels: list[dict[str, str]]) -> None:
    """Some write ALGORITHM_DIMENSION_FUNCTION. No competition has the dimensions 1, 2 and 3."""
    firsts, seconds = ({own.get(key, "") for own in labels} for key in ("function", "dimension"))
    usual = set(map(str, _DIMENSIONS))
    if firsts <= usual and len(seconds - usual) > 1 and "1" in seconds:
        for own in labels:
            own["function"], own["dimension"] = own["dimension"], own["function"]


def _traces(
    table: Table, matrix: _Matrix, name: str, checkpoints: np.ndarray, is_alone: bool
) -> Table:
    errors, ends = matrix.errors, matrix.ends
    budgets = np.broadcast_to(checkpoints[:, None], errors.shape)
    spent = budgets[-1]
    if ends is not None and name == "evaluations":
        spent = np.where(ends > len(errors) + 1, ends, spent)  # Anything less numbers a checkpoint.
    spent = np.broadcast_to(spent, errors.shape)
    # In 2022 a run stops at FEterm with its final error, and the later rows only repeat that.
    values = np.where(budgets >= spent, errors[-1], errors)
    runs = np.broadcast_to(np.arange(1, errors.shape[1] + 1), errors.shape)
    return replace(
        table,
        header=header_of("run", name, SPENT, "error"),
        columns=[a.T.ravel() for a in (runs, np.minimum(budgets, spent), spent, values)],
        lines=matrix.lines.T.ravel(),
        titles=() if is_alone else table.titles,
        labels={} if table.file.fields else matrix.labels,
        tool=Tool("CEC", ("error",), name, precision=1e-8),
    )


def _checkpoints(matrix: _Matrix, is_2020: bool) -> tuple[str, np.ndarray]:
    """Evaluations where the shape and the name settle the year's rules; else the rows' numbers."""
    count, dimension = len(matrix.errors), matrix.dimension
    if matrix.stated is not None:
        return "evaluations", matrix.stated[:count]
    if dimension and count in _PERCENTAGES and (count != 11 or dimension in (10, 30, 50)):
        return "evaluations", np.round(np.array(_PERCENTAGES[count]) * 100.0 * dimension)
    if matrix.ends is not None or "transformation" in matrix.labels:
        budget = _BUDGET_2021.get(dimension)
    else:
        budget = _BUDGET_2020.get(dimension) if is_2020 else None
    if budget and count == 16:
        return "evaluations", np.floor(dimension ** (np.arange(16) / 5 - 3) * budget + 1e-6)
    return "checkpoint", np.arange(1.0, count + 1)
