"""Every choice behind the indicators, in words, since tools differ in all of them."""

from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.fronts.points import indicator_names
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import joined, listed, say, sentences
from ecreport.model.fronts import (
    DEFAULT_REFERENCE_POINT,
    HYPERVOLUME_SAMPLES,
    INDICATORS,
    stated_bounds,
)
from ecreport.model.plurals import agree, counted
from ecreport.model.results.fronts import ATTAINMENT, FRONT_PROBLEMS, FRONT_SIZES
from ecreport.model.text import Name, Text

_HYPERVOLUME = INDICATORS["hv"].metric
_DEFINITIONS = {
    _HYPERVOLUME: "{name} is the hypervolume that a front dominates [@zitzler1999]",
    INDICATORS["igd"].metric: "{name} is the mean Euclidean distance from each point of the "
    "reference front to the nearest point of the run’s [@coello2004]",
    INDICATORS["igd+"].metric: "{name} is the mean distance from each point of the reference "
    "front to the region that the run’s front dominates [@ishibuchi2015]",
    INDICATORS["epsilon"].metric: "{name} is the additive ε indicator against the reference "
    "front [@zitzler2003]",
}


def front_methods(context: Context) -> Iterator[Text | str]:
    names = indicator_names(context)
    yield _objectives(context)
    yield from _points_that_count(context)
    yield _reference_front(context)
    yield _scaling(context, names)
    definitions = [say(_DEFINITIONS[name], name=context.metric(name)) for name in names]
    yield joined([joined(definitions, "; "), "."])
    if _HYPERVOLUME in names:
        yield _reference_point(context)
        yield _estimation(context)
    yield f"The indicators were computed with moocore {context.analysis.versions['moocore']}."
    if not context.analysis.table(ATTAINMENT).empty and not context.design.one_value_per_cell:
        yield say("Attainment surfaces [@grunert2001] describe the runs, and are not tested.")


def _objectives(context: Context) -> Text:
    objectives = context.study.objectives
    widths = context.analysis.table(FRONT_PROBLEMS)["objectives"]
    between = " or " if widths.nunique() == 2 else " to "
    count = between.join(map(str, dict.fromkeys((widths.min(), widths.max()))))
    verbs = {"lower": "minimised", "higher": "maximised"}
    parts = {
        verb: names
        for better, verb in verbs.items()
        if (names := [Name(each.name) for each in objectives if each.better == better])
    }
    if len(parts) == 1:
        return (f"Each run gave a front of points in {count} {next(iter(parts))} objectives.",)
    how = [
        say(f"{{names}} {agree(len(names), 'was', 'were')} {verb}", names=listed(names, 31))
        for verb, names in parts.items()
    ]
    template = f"Each run gave a front of points in {count} objectives; {{how}}."
    return say(template, how=joined(how, ", and "))


def _points_that_count(context: Context) -> Iterator[str]:
    assert context.study.fronts is not None
    sizes = context.analysis.table(FRONT_SIZES)
    total, dominated = sizes["points"].sum(), sizes["dominated"].sum()
    text = f"Dominated and repeated points ({dominated:,} of {total:,})"
    if "violation" in context.study.fronts:
        tolerance = exact(context.settings.violation_tolerance)
        text += f" and those with a constraint violation above {tolerance}"
        text += f" ({sizes['infeasible'].sum():,})"
    yield f"{text} were not counted."
    if empty := int((sizes["points"] == sizes["infeasible"]).sum()):
        verb = agree(empty, "counts", "count")
        yield f"{counted(empty, 'run')} had no feasible point, and {verb} as failed."


def _reference_front(context: Context) -> Text:
    study = context.study
    if study.reference_fronts is None:
        group = " in the same group" * bool(study.groups)
        last = " last" * (study.traces is not None)
        return (
            f"The reference front of a problem consists of the non-dominated points of the{last} "
            f"fronts of all runs of all algorithms{group}, so it depends on who took part.",
        )
    if not study.reference_from:
        return ("The reference fronts were given with the data, and all their points were used.",)
    template = "The reference fronts were taken from {name}, and all their points were used."
    return say(template, name=Name(study.reference_from))


def _scaling(context: Context, names: list[str]) -> Text | str:
    if context.settings.scaling == "front":
        return (
            "Each objective was scaled so that the reference front’s ideal point is 0 and its "
            "nadir point is 1."
        )
    if context.settings.scaling == "none" or _HYPERVOLUME not in names:
        return "The objectives were not scaled."
    return sentences(
        say(
            "As in PlatEMO [@tian2017], each objective was scaled for the hypervolume from 0, or "
            "from the run’s least value if that is negative, to the reference front’s greatest."
        ),
        "For the other indicators it was not scaled." * (len(names) > 1),
    )


def _reference_point(context: Context) -> str:
    given = stated_bounds(context.settings.reference_point, context.study.objectives)
    values = [exact(DEFAULT_REFERENCE_POINT if value is None else value) for value in given]
    point = f"{values[0]} in every objective" if len(set(values)) == 1 else f"({', '.join(values)})"
    divided = "is" if context.settings.scaling == "platemo" else "is not"
    return (
        f"The hypervolume is bounded by the reference point {point}, and {divided} divided by "
        "the volume between that point and 0."
    )


def _estimation(context: Context) -> Text | str:
    table = context.analysis.table(FRONT_PROBLEMS)
    estimated = table[table["hypervolume"] == "estimated"]
    if estimated.empty:
        return "It is exact."
    where: Text = ("It",)
    if len(estimated) < len(table):
        widths = sorted(set(estimated["objectives"]))
        names = context.problems(dict.fromkeys(estimated["problem"]))
        where = say(
            "It is exact but on {names} with {widths} objectives, where it",
            names=names,
            widths=listed(widths),
        )
    return say(
        f"{{where}} was approximated for each run from a Latin hypercube sample of "
        f"{HYPERVOLUME_SAMPLES:,} points (seed {context.settings.seed}).",
        where=where,
    )
