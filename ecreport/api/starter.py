"""The commented settings file that `ecreport init` writes."""

import json
import textwrap
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_type_hints

from ecreport.api.request import Request
from ecreport.model.errors import OutputError
from ecreport.model.option import EVERY_METRIC, choices_of
from ecreport.model.parse_settings import changed_options
from ecreport.model.settings import SECTIONS, Settings, options_of
from ecreport.model.study import Study
from ecreport.render.templating import environment, fill

_EXAMPLES = {
    "column": {"algorithm": "Solver"},
    "line": ["Best cost run {run}: {value}"],
    "pattern": "{algorithm}_{problem}.txt",
    "group_by": ["dim"],
    "classes": "class",
    "optimum": "optima.csv",
    "published_runs": 30,
    "encoding": "utf-8",
    "paired_by": ["run"],
    "folds": 10,
    "test_fraction": 0.2,
    "factor": ["population"],
    "at": [1000, 10000],
    "digits": 3,
    "title": "A comparison of algorithms",
    "name": "main",
    "templates": "templates",
}
_IN_METRIC_UNITS = {"floor": 1e-8, "resolution": 1e-6, "sigma": 1.0, "target": 1e-8, "margin": 0.01}


def starter_file(study: Study, request: Request) -> str:
    """The options that were given, and every other as a comment to fill in."""
    given = changed_options(request.settings(), Settings)
    directions = {each.name: each.better for each in study.metrics}
    directions |= {each.name: each.better for each in study.objectives}
    if known := {name: better for name, better in directions.items() if better}:
        given["better"] = known
    numeric = [metric.name for metric in study.metrics if not metric.binary]
    metric = (numeric or [study.metrics[0].name])[0]
    examples = _examples(study, metric)
    templates = environment(None)
    templates.filters["toml"] = _toml
    return fill(
        templates,
        "settings.toml",
        inputs=[path.as_posix() for path in request.paths],
        output=request.output.as_posix(),
        stages={title: _entries(stages, given, examples) for title, stages in SECTIONS.items()},
        unknown_directions=[metric.name for metric in study.metrics if not metric.better],
        study=study,
        metric=metric,
    )


def keep_options(options: Mapping[str, Any], request: Request, path: Path) -> str:
    """Add options to a settings file, or start one. Returns what to tell the user."""
    try:
        text = path.read_text("utf-8-sig") if path.exists() else ""
        keys = {} if text else {"inputs": [own.as_posix() for own in request.paths]}
        lines = "".join(
            f"{key} = {_toml(value)}\n" for key, value in (keys | dict(options)).items()
        )
        if options.keys() & tomllib.loads(text).keys():
            return f"{path} has some of these keys already. Merge them by hand:\n{lines}"
        # Keys after a heading would belong to its table.
        path.write_text(lines + text, "utf-8")
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror}.") from None
    return f"Kept in {path}."


def _examples(study: Study, metric: str) -> dict[str, Any]:
    """Values that fit this study, where it can tell."""
    key = metric if len(study.metrics) > 1 else EVERY_METRIC
    return {
        **_EXAMPLES,
        **{name: {key: value} for name, value in _IN_METRIC_UNITS.items()},
        "better": {metric.name: "lower" for metric in study.metrics},
        "metric": [metric.name for metric in study.metrics],
        "where": {"algorithm": study.algorithms[:2]},
        "exclude": {"algorithm": study.algorithms[-1:]},
        "control": study.algorithms[0],
    }


def _entries(
    stages: tuple[type, ...], given: dict[str, Any], examples: dict[str, Any]
) -> list[dict[str, Any]]:
    entries, types = [], get_type_hints(Settings)
    for name, option in options_of(*stages).items():
        # Replacing edited files is a decision for one build, not for all that follow.
        if option.form == "file" or name == "force":
            continue
        choices = choices_of(types[name]) if option.form == "one" else ()
        words = option.help.replace("; repeatable", "")
        words += f" One of: {', '.join(choices)}." if choices else ""
        value = (examples | given).get(name, getattr(Settings(), name))
        entries.append(
            {
                "name": name,
                "help": textwrap.wrap(words, 96),
                "given": name in given,
                "value": _toml(next(iter(choices), "") if value is None else value),
            }
        )
    return entries


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        if set(value) == {EVERY_METRIC}:
            return _toml(value[EVERY_METRIC])
        return (
            "{ " + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + " }"
        )
    # JSON's strings, numbers, booleans and arrays are TOML's too.
    return json.dumps(value, ensure_ascii=False)
