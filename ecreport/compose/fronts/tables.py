"""The table of what each problem's fronts were measured against."""

from ecreport.compose.context import Context
from ecreport.compose.fronts.points import in_group, in_setting, objectives_of, within_range
from ecreport.compose.length import drawn_problems
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import UNDEFINED
from ecreport.compose.text.phrases import say, sentences
from ecreport.model.results.fronts import FRONT_PROBLEMS, FRONT_SIZES, ObjectiveRange
from ecreport.model.table import Cell, Column, Row, Table

_MOST_LISTED = 3


def reference_table(context: Context, scope: Scope) -> Table:
    problems = {row.problem: row for row in FRONT_PROBLEMS.rows(in_group(scope, FRONT_PROBLEMS))}
    objectives, sizes = objectives_of(scope), in_group(scope, FRONT_SIZES)
    counted = sizes["points"] - sizes["infeasible"] - sizes["dominated"]
    ends = counted.groupby(sizes["problem"], observed=True).agg(["min", "max"])
    has_estimates = any(row.hypervolume == "estimated" for row in problems.values())
    shown, rows = drawn_problems(context, list(problems)), []
    for problem, band in context.in_bands(list(shown)):
        row, own = problems[problem], objectives.get(problem, [])
        cells = (
            Cell(f"{row.objectives}", numbers=(row.objectives,)),
            Cell(f"{row.reference_points:,}", numbers=(row.reference_points,)),
            Cell(_point(context, own, "ideal")),
            Cell(_point(context, own, "nadir")),
            Cell(" to ".join(f"{size:,}" for size in dict.fromkeys(ends.loc[problem]))),
            *[Cell("approximated" if row.hypervolume == "estimated" else "exact")] * has_estimates,
        )
        rows.append(Row(context.problem_labels(problem), cells, band=band))
    reference = ("Reference front",)
    is_long = any(len(own) > _MOST_LISTED for own in objectives.values())
    return Table(
        key=context.key("reference-fronts", scope),
        caption=say(
            "The reference fronts, and the sizes of the runs’ fronts{setting}.",
            setting=in_setting(context, scope),
        ),
        stubs=context.problem_stubs,
        columns=(
            Column(("Objectives",)),
            Column(("Points",), spanner=reference),
            Column(("Ideal point",), align="left", spanner=reference),
            Column(("Nadir point",), align="left", spanner=reference),
            Column(("Points in a run",), align="centre"),
            *[Column(("Hypervolume",), align="left")] * has_estimates,
        ),
        rows=tuple(rows),
        note=sentences(
            "A run’s points are those that are feasible and not dominated.",
            say("`data/objectives.csv` has every objective and problem.")
            if is_long or len(shown) < len(problems)
            else "",
        ),
    )


def _point(context: Context, objectives: list[ObjectiveRange], end: str) -> str:
    """`0, 0.5, 1`, or `0, 0.5, …, 1` for many objectives."""
    texts = [
        within_range(getattr(each, end), each.nadir - each.ideal, context.digits)
        for each in objectives
    ]
    if len(texts) > _MOST_LISTED:
        texts = [*texts[:2], "…", texts[-1]]
    return ("; " if any("," in text for text in texts) else ", ").join(texts) or UNDEFINED
