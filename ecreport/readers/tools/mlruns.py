"""MLflow's folder `mlruns`, as the table that `search_runs` makes of it."""

import re
from pathlib import Path

from ecreport.readers.context import Context
from ecreport.readers.files import InputFile, files_of
from ecreport.readers.table import Table, header_of

_RUN = re.compile(r"[0-9a-f]{32}")
_STATUSES = {"1": "RUNNING", "2": "SCHEDULED", "3": "FINISHED", "4": "FAILED", "5": "KILLED"}
_LAYOUT = "MLflow"


def is_run(file: InputFile) -> bool:
    return file.path.name == "meta.yaml" and bool(_RUN.fullmatch(file.path.parent.name))


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    experiments = {file.path.parent.parent for file in files if is_run(file)}
    found = {}
    for file in (file for file in files if not (file.given or is_run(file))):
        if experiments and not experiments.isdisjoint(file.path.parents):
            found[file] = "no parameter, tag or metric of a run"
    return found


def read(file: InputFile, context: Context) -> list[Table] | None:
    if not is_run(file):
        return None
    about = dict(re.findall(r"(?m)^(\w+): '?(.*?)'?\s*$", file.read_text("utf-8")))
    if about.get("lifecycle_stage") == "deleted":
        context.skip(file.name, "a run that was deleted in MLflow")
        return []
    row = {name: about.get(name, "") for name in ("run_id", "experiment_id")}
    row["status"] = _STATUSES.get(about.get("status", ""), "")
    row["tags.mlflow.runName"] = about.get("run_name", "")
    for kind in ("params", "metrics", "tags"):
        folder = file.path.parent / kind
        for own in files_of([folder]) if folder.is_dir() else ():
            column, own.packed = f"{kind}.{own.name}", file.packed
            own.name = Path(file.name).with_name(kind).joinpath(own.name).as_posix()
            context.companions[own.path] = own
            if not column.startswith("tags.mlflow."):
                text = own.read_text("utf-8")
                row[column] = _latest(text, own) if kind == "metrics" else text.strip()
                context.layouts[own.name] = _LAYOUT
    context.layouts[file.name] = _LAYOUT
    return [Table(file, header_of(*row), [[cell] for cell in row.values()], [0], unit="run")]


def _latest(text: str, file: InputFile) -> str:
    """A line has a time, a value and a step. As in MLflow, the last step counts."""
    try:
        records = [[*line.split(), "0"] for line in text.splitlines()]
        return max(records, key=lambda own: (int(own[2]), int(own[0]), float(own[1])))[1]
    except (IndexError, ValueError):
        raise file.damaged("metric of MLflow") from None


def recognise(tables: list[Table], context: Context) -> list[Table]:
    runs = [table for table in tables if is_run(table.file)]
    names = dict.fromkeys(name for table in runs for name in table.names)
    columns = {name: [table.texts(name)[0] for table in runs] for name in names}
    joined = [table.with_columns(columns, lines=range(1, len(runs) + 1)) for table in runs[:1]]
    return [*joined, *(table for table in tables if not is_run(table.file))]
