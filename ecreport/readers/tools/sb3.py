"""Stable-Baselines3: the evaluations of EvalCallback, and the episodes that Monitor logs."""

import io
import json
from collections import defaultdict

import numpy as np
import pandas as pd

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.ranks import ranks_in, trend_in
from ecreport.readers.table import Table, Tool, header_of

_EVALUATIONS = Tool("Stable-Baselines3", ("reward",), "timesteps")
_MONITOR = Tool("Stable-Baselines3's Monitor", ("reward",), "timesteps")
_EPISODES = Tool(_MONITOR.name, ("reward",))
_FEW_EPISODES = 20
_METRICS = {"results": "reward", "ep_lengths": "episode length", "successes": "success rate"}


def not_results(files: list[InputFile]) -> dict[InputFile, str]:
    evaluated = any(file.path.name == "evaluations.npz" for file in files)
    found = {}
    for file in (file for file in files if not file.given):
        if file.stem.startswith("events.out.tfevents"):
            found[file] = "a log of TensorBoard, which is not read"
        elif evaluated and file.path.name.endswith(("monitor.csv", "progress.csv")):
            found[file] = "a log of the training; evaluations.npz is read"
    return found


def read(file: InputFile, context: Context) -> list[Table] | None:
    if file.suffix == ".npz":
        from ecreport.readers.formats import arrays, numpy_files

        saved = numpy_files.variables(file)
        return _evaluations(saved, file) or arrays.tables_of(saved, file, context)
    if not file.stem.endswith("monitor"):
        return None
    first, _, rest = file.read_text(context.settings.encoding).partition("\n")
    return _episodes(first, rest, file) if first.startswith('#{"t_start"') else None


def _evaluations(saved: dict[str, np.ndarray], file: InputFile) -> list[Table]:
    """The mean over the episodes of each evaluation, as the callback reports it."""
    steps = saved.get("timesteps", np.empty(0))
    if not {"timesteps", "results"} <= {*saved} <= {"timesteps", *_METRICS} or not steps.size:
        return []
    if any(own.dtype.kind not in "fiub" or own.shape[:1] != steps.shape for own in saved.values()):
        return []
    columns = {"timesteps": steps.astype(np.float64)}
    for key in (key for key in _METRICS if key in saved and saved[key].size):
        with np.errstate(all="ignore"):
            columns[_METRICS[key]] = saved[key].reshape(len(steps), -1).mean(1, np.float64)
    lines = range(1, len(steps) + 1)
    return [
        Table(file, header_of(*columns), [*columns.values()], lines, unit="row", tool=_EVALUATIONS)
    ]


def _episodes(first: str, rest: str, file: InputFile) -> list[Table]:
    refuse_too_many_values(rest.count("\n"))
    try:
        about = json.loads(first[1:])
        frame = pd.read_csv(
            io.StringIO(rest),
            usecols=["r", "l", "t"],
            dtype=np.float64,
        )
        frame["t"] += about["t_start"]
    except (ValueError, TypeError, RecursionError):
        raise file.damaged("monitor file") from None
    columns = [frame[name].to_numpy() for name in "rlt"]
    labels = {"env": str(about["env_id"])} if about.get("env_id") not in (None, "None") else {}
    lines = range(3, len(frame) + 3)
    return [Table(file, header_of(*"rlt"), columns, lines, labels=labels, tool=_MONITOR)] * bool(
        lines
    )


def recognise(tables: list[Table], context: Context) -> list[Table]:
    """0.monitor.csv, 1.monitor.csv, … are the parallel environments of one run."""
    if not any(table.tool is _MONITOR for table in tables):
        return tables
    runs = defaultdict(list)
    for table in tables:
        is_part = table.tool is _MONITOR and table.file.stem.removesuffix(".monitor").isdecimal()
        runs[table.file.path.parent if is_part else table].append(table)
    found = [_joined(own, context) if own[0].tool is _MONITOR else own[0] for own in runs.values()]
    long = [own for own in found if own.tool is _MONITOR and len(own.lines) >= _FEW_EPISODES]
    if not context.settings.rows and 4 * sum(map(_has_trend, long)) < len(long):
        raise DoubtError(
            f"{long[0].file.name}: the rewards show no learning, so the episodes may be those of "
            "an evaluation.",
            [{"rows": "runs"}, {"rows": "steps"}],
        )
    return found


def _has_trend(table: Table) -> bool:
    """Whether the rank correlation of reward and time is three standard errors from none."""
    rewards = np.asarray(table.by_name["reward"])
    run = np.zeros(len(rewards), int)
    return trend_in(run, ranks_in(run, rewards))[1] > 3


def _joined(parts: list[Table], context: Context) -> Table:
    rewards, lengths, times = np.hstack([np.array(part.columns) for part in parts])
    order = np.argsort(times, kind="stable")
    context.layouts |= {part.file.name: _MONITOR.name for part in parts}
    columns = {"timesteps": lengths[order].cumsum(), "reward": rewards[order]}
    lines = np.concatenate([part.lines for part in parts])[order]
    if context.settings.rows == "runs":
        return parts[0].with_columns({"reward": columns["reward"]}, lines=lines, tool=_EPISODES)
    return parts[0].with_columns(columns, lines=lines)
