"""Whether the directions, and the options in a metric's units, fit the metrics of a study."""

import shlex
from collections.abc import Collection

from ecreport.model.errors import InputError, UnknownDirectionError, did_you_mean, some_of
from ecreport.model.option import EVERY_METRIC, flag_of, for_metric
from ecreport.model.settings import IN_METRIC_UNITS, Settings
from ecreport.model.study import Study


def check_metric_options(study: Study, settings: Settings) -> None:
    """Refuse an unknown direction, and an option that names no metric or problem of the study."""
    _check_directions(study)
    for name in IN_METRIC_UNITS:
        flag = flag_of(name)
        _check_metrics(flag, getattr(settings, name), study, f"{flag} METRIC=X")
    _check_metrics("'problem_targets'", settings.problem_targets, study, "[problem_targets.METRIC]")
    _check_cutoff(study, settings)
    problems = set(study.problems)
    for targets in settings.problem_targets.values():
        for problem in targets:
            if problem not in problems:
                raise InputError(
                    f"'problem_targets': there is no problem '{problem}'. "
                    f"{did_you_mean(problem, study.problems)}"
                )


def _check_directions(study: Study) -> None:
    unknown = tuple(metric.name for metric in study.metrics if metric.better is None)
    if not unknown:
        return
    prefix = "" if len(study.metrics) == 1 else f"{unknown[0]}="
    lower, higher = (shlex.quote(prefix + direction) for direction in ("lower", "higher"))
    rest = ", and likewise for the others" if len(unknown) > 1 else ""
    choose = "" if len(study.metrics) == 1 else " To analyse only some metrics, add --metric NAME."
    names = some_of(f"'{name}'" for name in unknown)
    raise UnknownDirectionError(
        f"Nothing says whether lower or higher values of {names} are better. "
        f"Add --better {lower} or --better {higher}{rest}.{choose}",
        unknown,
    )


def _check_cutoff(study: Study, settings: Settings) -> None:
    for metric in study.metrics:
        if metric.binary or (cutoff := for_metric(settings.cutoff, metric.name)) is None:
            continue
        if metric.better == "higher":
            raise InputError(
                f"--cutoff is a limit on a time or a cost, and higher values of '{metric.name}' "
                f"are better. To count the runs that reach a value, use --target {cutoff:g}."
            )
        if settings.failed == "drop":
            raise InputError(
                "--cutoff counts a failed run as unsolved, and --failed drop would leave it out. "
                "Leave out --failed, and use --exclude for runs that were lost by accident."
            )


def _check_metrics(label: str, named: Collection[str], study: Study, form: str) -> None:
    numeric = [metric.name for metric in study.metrics if not metric.binary]
    binary = [metric.name for metric in study.metrics if metric.binary]
    for name in named:
        if name in binary or not numeric:
            raise InputError(
                f"{label} needs a metric with numbers, and "
                f"'{name if name in binary else binary[0]}' is true or false. Leave it out."
            )
        if name == EVERY_METRIC and len(numeric) > 1:
            raise InputError(
                f"{label} is in one metric's units, and the study has several: "
                f"{some_of(numeric)}. Write it as {form}, or choose one with --metric."
            )
        if name != EVERY_METRIC and name not in numeric:
            raise InputError(f"{label}: there is no metric '{name}'. {did_you_mean(name, numeric)}")
