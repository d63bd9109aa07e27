"""The trace files of COCO and IOHprofiler, in which a line of headings starts each run."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.table import SPENT, Table, Tool, header_of

Log = dict[float, float]
"""A run's value at each number of evaluations."""

_TRACE_NAME = re.compile(r"(?:IOHprofiler|bbobexp).*_f\w+_DIM\d+.*")


@dataclass(frozen=True)
class LoggedRun:
    instance: str
    spent: float
    log: Log


def refuse_unlisted(file: InputFile) -> None:
    """Only an index names a trace's algorithm, and an interrupted experiment may write none."""
    if file.suffix == ".dat" and not file.fields and _TRACE_NAME.fullmatch(file.stem):
        raise InputError(
            f"{file.name} holds traces that no .json or .info file of the input lists. Add that "
            f"file, or run this part of the experiment again{file.or_omit}."
        )


def beside(index: InputFile, relative: str, suffix: str, context: Context) -> InputFile | None:
    """A trace file that an index names, if it is there. It must lie in the index's folder."""
    path = PurePosixPath(relative.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or ":" in relative or not path.stem:
        raise InputError(f"{index.name} names {relative}, which is no file within its folder.")
    path = path.with_suffix(suffix)
    name = str(PurePosixPath(index.name).parent / path)
    file = InputFile(index.path.parent / path, name, index.folders, given=False)
    if not file.path.is_file():
        return None
    return context.companions.setdefault(file.path, file)


def _logs_in(file: InputFile, column: int | str, tool: Tool, context: Context) -> list[Log]:
    """Each run's log. `column` is the position or the heading of the value.

    COCO counts the evaluations of constraints too, in a column of their own.
    """
    logs: list[Log] = []
    position, has_constraints = 0, False
    text = file.read_text(context.settings.encoding)
    for number, line in enumerate(text.splitlines(), 1):
        cells = line.split()
        try:
            if cells and cells[0][0].isdigit():
                evaluations = float(cells[0]) + (float(cells[1]) if has_constraints else 0)
                logs[-1][evaluations] = float(cells[position])
            elif cells:
                position = cells.index(column) if isinstance(column, str) else column
                has_constraints = "| g evaluations |" in line
                logs.append({})
        except (ValueError, IndexError):
            raise InputError(
                f"{file.name}, line {number} is no record of {tool.name}. The file may be cut "
                "short; copy it again."
            ) from None
    file.forget()
    context.layouts[file.name] = f"{tool.name} traces"
    return [log for log in logs if log]


def listed_logs(
    file: InputFile, column: int | str, listed: int, tool: Tool, context: Context
) -> list[Log]:
    """The logs of the runs that the file's index lists, then those of any interrupted runs."""
    logs = _logs_in(file, column, tool, context)
    if len(logs) < listed:
        raise InputError(
            f"{file.name} holds {len(logs)} of the {listed} runs that its index lists, so it "
            "looks cut short. Copy it again."
        )
    if len(logs) > listed:
        context.skip(file.name, f"its runs after the {listed} that its index lists", public=True)
    return logs


def table_of(
    runs: Sequence[LoggedRun],
    labels: dict[str, str],
    index: InputFile,
    tool: Tool,
    seen: Counter[str],
) -> Table:
    """`seen` counts the instances, since a run is named after its own and they may repeat."""
    names = []
    for run in runs:
        seen[run.instance] += 1
        names.append(run.instance + (f" ({seen[run.instance]})" if seen[run.instance] > 1 else ""))
    sizes = [len(run.log) for run in runs]
    records = np.array([record for run in runs for record in sorted(run.log.items())])
    columns = [
        np.repeat(np.array(names, object), sizes),
        np.repeat(np.array([run.instance for run in runs], object), sizes),
        np.repeat([run.spent for run in runs], sizes),
        *records.T,
    ]
    header = header_of("run", "instance", SPENT, "evaluations", tool.metrics[0])
    return Table(index, header, columns, np.zeros(len(records), int), labels=labels, tool=tool)
