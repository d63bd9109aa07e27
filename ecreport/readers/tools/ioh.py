"""IOHprofiler's JSON files, each an index of one algorithm's traces on one function."""

import math
from collections import Counter
from typing import Any

from ecreport.model.errors import InputError
from ecreport.model.reading_options import Direction
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats.documents import document_of
from ecreport.readers.numbers import text_of
from ecreport.readers.table import Table, Tool
from ecreport.readers.tools import run_logs
from ecreport.readers.tools.run_logs import Log, LoggedRun
from ecreport.readers.words.vocabulary import role_of

IOH = Tool("IOHprofiler", ("raw_y",), "evaluations", best_so_far=True)
_LOGGED_PRECISION = 1e-9
_NICHING = range(1101, 1121)


def read(file: InputFile, context: Context) -> list[Table] | None:
    if '"scenarios"' not in file.read_text(context.settings.encoding):
        return None
    index = document_of(file, context)
    is_index = isinstance(index, dict) and {"scenarios", "function_id"} <= index.keys()
    return _tables(index, file, context) if is_index else None


def _tables(index: dict[str, Any], file: InputFile, context: Context) -> list[Table]:
    try:
        scenarios = [scenario for scenario in index["scenarios"] if scenario["runs"]]
        runs = [_runs(scenario, file, context) for scenario in scenarios]
        if better := _direction(index, scenarios, runs):
            context.declare("raw_y", better, file.name)
        labels = {
            "algorithm": text_of(index["algorithm"]["name"]),
            "function": text_of(index.get("function_name")) or f"f{index['function_id']}",
        }
        for setting in index.get("experiment_attributes", []):
            # An attribute called seed or instance describes the experiment, and names no run.
            labels |= {
                f"logged {key}" if role_of(key) else key: text_of(value)
                for key, value in setting.items()
            }
        return [
            run_logs.table_of(
                own,
                labels | {"dimension": text_of(scenario["dimension"])},
                file,
                IOH,
                Counter(),
            )
            for scenario, own in zip(scenarios, runs, strict=True)
        ]
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError):
        raise file.damaged("IOHprofiler index") from None


def _direction(
    index: dict[str, Any], scenarios: list[dict[str, Any]], runs: list[list[LoggedRun]]
) -> Direction | None:
    """That of `raw_y`, which the best points show. `maximization` is that of the function.

    They differ where `raw_y` is a distance to the optimum, as on the niching functions.
    """
    shown = set[Direction]()
    for scenario, own in zip(scenarios, runs, strict=True):
        for listed, run in zip(scenario["runs"], own, strict=True):
            best, low, high = (
                float(listed["best"]["y"]),
                min(run.log.values()),
                max(run.log.values()),
            )
            if high - low > _LOGGED_PRECISION and best in (low, high):
                shown.add("lower" if best == low else "higher")
    if len(shown) == 1:
        return shown.pop()
    if index["maximization"] and index["function_id"] in _NICHING:
        return None
    return "higher" if index["maximization"] else "lower"


def _runs(scenario: dict[str, Any], index: InputFile, context: Context) -> list[LoggedRun]:
    runs = scenario["runs"]
    logs: list[Log] = [{} for _ in runs]
    if file := run_logs.beside(index, scenario["path"], ".dat", context):
        logs = run_logs.listed_logs(file, "raw_y", len(runs), IOH, context)
    else:
        context.skip(f"{index.name}, {scenario['path']}", "not there, so only best values are read")
    for run, log in zip(runs, logs, strict=False):
        # The trace has ten decimals, and may lack the best point; the index has it in full.
        when, best = float(run["best"]["evals"]), float(run["best"]["y"])
        if math.isclose(log.setdefault(when, best), best, abs_tol=_LOGGED_PRECISION):
            rounded = log[when]
            log.update({at: best for at, value in log.items() if at >= when and value == rounded})
        elif len(logs) > len(runs):
            raise InputError(
                f"{index.name} lists {len(runs)} of the {len(logs)} runs in {scenario['path']}, "
                "and not the first ones. IOHprofiler can lose runs unless ON_IMPROVEMENT is among "
                "the logger's triggers; add it, and run the experiment again."
            )
    return [
        LoggedRun(text_of(run["instance"]), float(run["evals"]), log)
        for run, log in zip(runs, logs, strict=False)
    ]
