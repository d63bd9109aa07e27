"""What the options mean in a study of fronts: its metrics, and its objectives' directions."""

from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.fronts import DEFAULT_INDICATORS, FRONT, INDICATORS, Indicator, Objective
from ecreport.model.option import EVERY_METRIC
from ecreport.model.plurals import agree
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.context import find_name, quoted, typed
from ecreport.readers.fronts.names import are_positions
from ecreport.readers.fronts.store import Front
from ecreport.readers.meaning.columns import NONE

_BY_METRIC = {indicator.metric: indicator for indicator in INDICATORS.values()}


def _indicator(name: str) -> Indicator | None:
    return _BY_METRIC.get(find_name(name, _BY_METRIC) or "")


def other_metrics(settings: Settings) -> tuple[str, ...]:
    """Those that `--metric` names beside the indicators, such as a time."""
    return tuple(name for name in settings.metric if not _indicator(name))


def chosen_indicators(settings: Settings) -> list[Indicator]:
    """Those of `--indicator`, or else of `--metric`, or else the usual two."""
    named = list(filter(None, map(_indicator, settings.metric)))
    asked = [INDICATORS[name] for name in settings.indicator]
    if asked and (lacking := [each.metric for each in named if each not in asked]):
        raise InputError(
            f"--metric names {quoted(lacking)}, which --indicator does not compute. Name the same "
            f"in both, as in --metric {asked[0].metric}."
        )
    usual = [] if settings.metric else [INDICATORS[name] for name in DEFAULT_INDICATORS]
    chosen = let_through([each.metric for each in dict.fromkeys(named or asked or usual)], settings)
    order = list(settings.order.get("metric", ()))
    return [_BY_METRIC[name] for name in sorted(chosen, key=lambda n: [*order, n].index(n))]


def let_through(metrics: list[str], settings: Settings) -> list[str]:
    """Those that `--where metric=…` and `--exclude metric=…` leave."""
    for filters, keeps in ((settings.where, True), (settings.exclude, False)):
        for globs in (own for key, own in filters.items() if key.casefold() == "metric"):
            metrics = [name for name in metrics if _matches(name, globs) == keeps]
    return metrics


def _matches(metric: str, globs: tuple[str, ...]) -> bool:
    return any(fnmatchcase(metric.casefold(), glob.casefold()) for glob in globs)


def for_numbers(settings: Settings, others: list[str]) -> Settings:
    """The settings under which the fronts' numbers are read, beside these other metrics."""

    def on_runs(options: Mapping[Any, tuple[str, ...]]) -> dict[Any, tuple[str, ...]]:
        return {key: values for key, values in options.items() if key.casefold() != "metric"}

    better = {name: own for name, own in settings.better.items() if find_name(name, others)}
    return replace(
        settings,
        metric=(FRONT, *others),
        better=better,
        across=None if settings.across == "objectives" else settings.across,
        where=on_runs(settings.where),
        exclude=on_runs(settings.exclude),
        order=on_runs(settings.order),
        violation=NONE,
        violation_tolerance=0.0,
    )


def refuse_unfit_options(settings: Settings, others: list[str]) -> None:
    """Those that name no metric, or need each run's value before the indicators are computed."""
    known = [*_BY_METRIC, *others]
    for option in ("where", "exclude"):
        for key, globs in getattr(settings, option).items():
            for glob in globs if key.casefold() == "metric" else ():
                if not any(_matches(name, (glob,)) for name in known):
                    hint = did_you_mean(glob, known)
                    raise InputError(f"--{option} {key}={glob}: there is no such metric. {hint}")
    if len(settings.objectives) == 1:
        raise InputError(
            "--objectives needs two or more, with commas between them. For one objective, leave "
            f"it out and add --metric {typed(settings.objectives[0])}."
        )
    if settings.optimum:
        raise InputError(
            "--optimum is for runs with one objective. For fronts, give the best possible one "
            "with --reference-front; IGD+ and epsilon are 0 there."
        )
    if "," in (settings.normalize or ""):
        raise InputError(
            "--normalize cannot take its ends from algorithms in a study of fronts. The "
            "objectives are scaled already, so use --normalize none, range or a file."
        )


def refuse_absent_objectives(fronts: list[Front], settings: Settings) -> None:
    """One problem may lack the last of `--objectives`. If all do, it is mistyped."""
    most = max(max(front.points.shape[1], len(front.names)) for front in fronts)
    if 1 < most < len(settings.objectives):
        raise InputError(
            f"--objectives names {len(settings.objectives)}, and no front has more than {most}: "
            f"there is no column '{settings.objectives[most]}'. Correct it or leave it out."
        )


def objectives_of(
    fronts: list[Front], width: int, settings: Settings, study: Study, base: Study | None
) -> tuple[Objective, ...]:
    """Their names, and which way each is better. `width` is the most that a problem has."""
    stored = {each.name: each.better for each in base.objectives} if base else {}
    wanted = settings.objectives
    given = [f"f{name}" for name in wanted] if are_positions(wanted) else list(wanted)
    in_files = max((front.names for front in fronts), key=len, default=())
    pairs = zip(given, stored, strict=False)
    if any(find_name(name, stored) != before for name, before in pairs):
        raise InputError(
            f"The stored fronts have the objectives {quoted(stored)}, and --objectives cannot "
            "change them. To do so, build from the result files."
        )
    known = next(own for own in ([*stored], list(in_files), given, ["f1"]) if own)
    names = [*known, *given[len(known) :]]
    names += [f"f{number}" for number in range(len(names) + 1, width + 1)]
    stated = _stated(names, settings, study)
    tools = sorted({front.minimised_by for front in fronts if front.points.size})
    settled = dict.fromkeys(names, "lower") if tools and all(tools) else stored
    bare = settings.better.get(EVERY_METRIC)
    names = names[:width]
    for name in (name for name in names if name not in stated):
        if bare and bare != (settled.get(name) or ("lower" if any(tools) else bare)):
            why = f"{tools[-1]} minimises" if any(tools) else "the archive differs on"
            raise InputError(
                f"In a study of fronts, --better {bare} speaks of the objectives, and {why} them. "
                "The indicators need no direction, so leave it out. If you do mean the "
                f"objectives, name each, as in --better {typed(f'{name}={bare}')}."
            )
        if not (bare or name in settled):
            lacking = [own for own in names if own not in stated]
            raise InputError(
                f"Nothing says whether the {agree(len(lacking), 'objective', 'objectives')} "
                f"{quoted(lacking)} of the fronts should be low or "
                "high. Add --better lower if they are minimised, as in pymoo, or name each, as in "
                f"--better {typed(f'{name}=higher')}."
            )
    return tuple(Objective(name, stated.get(name) or bare or settled[name]) for name in names)  # type: ignore[arg-type]


def _stated(names: list[str], settings: Settings, study: Study) -> dict[str, str]:
    """The directions that `--better` gives to objectives by name."""
    stated, metrics = {}, [metric.name for metric in study.metrics if metric.name != FRONT]
    for name, better in settings.better.items():
        if found := find_name(name, names) or find_name(f"f{name}", names):
            stated[found] = better
        elif (indicator := _indicator(name)) and indicator.better != better:
            raise InputError(
                f"--better {name}={better}: {indicator.better} values of {indicator.metric} are "
                f"better. To turn an objective, name it, as in --better {names[0]}={better}."
            )
        elif name != EVERY_METRIC and not indicator and not find_name(name, metrics):
            hint = did_you_mean(name, [*names, *metrics])
            raise InputError(f"--better {name}={better}: there is no such objective. {hint}")
    return stated  # type: ignore[return-value]
