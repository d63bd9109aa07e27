"""COCO's .info files, and those that IOHprofiler wrote before it turned to JSON."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from ecreport.model.errors import InputError
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.table import Table, Tool
from ecreport.readers.tools import run_logs
from ecreport.readers.tools.ioh import IOH
from ecreport.readers.tools.run_logs import Log, LoggedRun

COCO = Tool("COCO", ("error",), "evaluations", best_so_far=True, precision=1e-8)
# The gap in hypervolume goes on below 0, and has targets there.
_BIOBJECTIVE = replace(COCO, precision=None)

_SETTING = re.compile(r"""(\w+)\s*=\s*(?:'([^']*)'|"([^"]*)"|([^,\s]*))""")
_DATA = re.compile(r"(?:^|,)\s*([^,=]+\.dat)\s*(?=,|$)")
_RUN = re.compile(r",\s*(\d+):(\d{1,18})\|([-+]?\d+\.?\d*(?:e[-+]?\d+)?)?")
_MAIN_SUITES = ("bbob", "bbob-noisy")


@dataclass
class _Entry:
    settings: dict[str, str]
    """By their names in lower case, since the writers differ in that."""
    runs: list[tuple[str, str, str]]
    """The instance, the evaluations and the final value of each."""


def read(file: InputFile, context: Context) -> list[Table]:
    entries = _entries(file.read_text(context.settings.encoding))
    tables = []
    seen: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for path, entry in entries.items():
        settings = entry.settings
        is_ioh = "maximization" in settings or file.stem.casefold().startswith("iohprofiler")
        tool = IOH if is_ioh else _BIOBJECTIVE if "indicator" in settings else COCO
        if "maximization" in settings:
            better = settings["maximization"].casefold().startswith(("t", "1", "y"))
            context.declare(tool.metrics[0], "higher" if better else "lower", file.name)
        elif settings.get("suite", "").casefold() == "pbo":
            context.declare(tool.metrics[0], "higher", file.name)
        logs = _logs(file, path, entry, tool, context)
        if not logs:
            context.skip(f"{file.name}, {path}", "this file of traces is not there")
            continue
        labels = {
            "algorithm": settings.get("algid", settings.get("algorithm", "")),
            "function": _function(settings),
            "dimension": settings.get("dim", ""),
        }
        runs = [
            LoggedRun(instance, float(spent), log)
            for (instance, spent, _), log in zip(entry.runs, logs, strict=False)
        ]
        tables.append(run_logs.table_of(runs, labels, file, tool, seen[tuple(labels.values())]))
    return tables


def _function(settings: dict[str, str]) -> str:
    """Each of COCO's other suites numbers its own functions from 1."""
    suite, number = settings.get("suite", ""), settings.get("funcid", settings.get("function", ""))
    prefix = suite.removeprefix("bbob-") + " "
    is_other = suite.startswith("bbob") and suite not in _MAIN_SUITES
    return settings.get("funcname") or f"{prefix * is_other}f{number}"


def _entries(text: str) -> dict[str, _Entry]:
    """By data file. A later experiment may have appended its runs to the same one."""
    entries: dict[str, _Entry] = {}
    settings: dict[str, str] = {}
    for line in text.splitlines():
        if line.startswith("%"):
            continue
        settings |= {key.casefold(): "".join(values) for key, *values in _SETTING.findall(line)}
        if (data := _DATA.search(line)) and (runs := _RUN.findall(line)):
            path = "/".join(filter(None, (settings.get("folder"), data[1])))
            entries.setdefault(path, _Entry(dict(settings), [])).runs += runs
    return entries


def _logs(index: InputFile, path: str, entry: _Entry, tool: Tool, context: Context) -> list[Log]:
    """The .dat has the evaluations that reach a target, and the .tdat the last of each run."""
    # The best value so far is in the third column, except for two objectives.
    column = 1 if "indicator" in entry.settings else 2
    merged: list[Log] = [{} for _ in entry.runs]
    for suffix in (".dat", ".tdat"):
        if file := run_logs.beside(index, path, suffix, context):
            logs = run_logs.listed_logs(file, column, len(merged), tool, context)
            for whole, log in zip(merged, logs, strict=False):
                whole.update(log)
    if not all(merged):
        return []
    if tool is not IOH:
        _complete(merged, entry, file)
    return merged


def _complete(logs: list[Log], entry: _Entry, tdat: InputFile | None) -> None:
    """The index has each run's final value in two digits, and the oldest take 1e-8 off it."""
    for log, (instance, spent, final) in zip(logs, entry.runs, strict=True):
        if not final or max(log) >= float(spent):
            continue
        if min(log.values()) > float(final) + 0.06 * abs(float(final)) + 1e-8:
            if tdat:
                raise InputError(
                    f"{tdat.name} ends before the {spent} evaluations that its index lists for "
                    f"instance {instance}, so it looks cut short. Copy it again."
                )
            log[float(spent)] = float(final)
