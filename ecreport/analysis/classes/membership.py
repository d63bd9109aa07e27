"""Which class each problem is in, by a column of the input or by the settings."""

from collections.abc import Mapping

import pandas as pd

from ecreport.model.errors import InputError, did_you_mean, some_of
from ecreport.model.settings import Settings
from ecreport.model.study import Study

UNCLASSED = "Other"


def classes_of(study: Study, settings: Settings) -> dict[str, str]:
    """Each problem's class, in the order of the problems."""
    if isinstance(settings.classes, str):
        known = _from_column(study, settings.classes)
    else:
        known = _from_lists(study, settings)
    return {problem: known.get(problem, UNCLASSED) for problem in study.problems}


def _from_column(study: Study, name: str) -> dict[str, str]:
    columns = list(study.attributes.columns)
    alike = [column for column in columns if column.casefold() == name.casefold()]
    if not alike:
        raise InputError(
            f"--classes {name}: the study has no such column of labels. "
            f"{did_you_mean(name, columns)}".strip()
        )
    labels = study.attributes[name if name in columns else alike[0]]
    pairs = pd.DataFrame({"problem": study.runs["problem"], "label": labels}).drop_duplicates()
    found: dict[str, list[str]] = {}
    for problem, label in pairs.itertuples(index=False):
        if label:
            found.setdefault(problem, []).append(label)
    for problem, classes in found.items():
        if len(classes) > 1:
            raise InputError(
                f"--classes {name}: the problem '{problem}' has several values there, "
                f"{some_of(classes)}. A problem is in one class; for a set of tables for each "
                f"value, use --group-by {name}."
            )
    return {problem: classes[0] for problem, classes in found.items()}


def _from_lists(study: Study, settings: Settings) -> dict[str, str]:
    """Each problem's class, by the settings, which list a class's problems or a problem's class."""
    table = settings.classes if isinstance(settings.classes, Mapping) else {}
    problems, known = set(study.problems), dict[str, str]()
    by_problem = not problems.isdisjoint(table) and all(isinstance(v, str) for v in table.values())
    for key, value in table.items():
        for member in (value,) if isinstance(value, str) else value:
            problem, label = (key, member) if by_problem else (member, key)
            # A filter leaves names in the settings file that this study rightly lacks.
            if problem not in problems and not (settings.where or settings.exclude):
                raise InputError(
                    f"The class '{label}' holds the problem '{problem}', which the study does not "
                    f"have. {did_you_mean(problem, study.problems)}"
                )
            if known.setdefault(problem, label) != label:
                raise InputError(
                    f"The problem '{problem}' is in two classes, '{known[problem]}' and '{label}'. "
                    "Leave it in one."
                )
    return known
