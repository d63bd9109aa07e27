"""The solved instances and PAR scores: their sentences, their table and their named values."""

import math
from collections.abc import Iterator

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import decimals, exact, notation_for
from ecreport.compose.text.phrases import say, sentences
from ecreport.compose.topics import ACROSS_PROBLEMS, NamedValue
from ecreport.model.option import for_metric
from ecreport.model.plurals import agree, counted
from ecreport.model.results.solvers import SOLVERS, VIRTUAL_BEST, SolverResult
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text

_HEADINGS = {"solved": "Solved", "par2": "PAR2", "par10": "PAR10"}


def cutoff_of(context: Context, scope: Scope) -> float:
    return for_metric(context.settings.cutoff, scope.measure.name) or math.nan


def solvers_of(scope: Scope) -> list[SolverResult]:
    """The real solvers, from the most instances solved; PAR2 breaks a tie."""
    rows = (row for row in scope.rows(SOLVERS) if row.algorithm != VIRTUAL_BEST)
    return sorted(rows, key=lambda row: (-row.solved, row.par2))


def _printed(context: Context, scope: Scope) -> dict[str, dict[str, str]]:
    """The solvers' numbers as they are printed, by column and solver."""
    rows = scope.rows(SOLVERS)
    whole = all(row.solved % 1 == 0 for row in rows)
    printed = {
        "solved": {r.algorithm: exact(r.solved) if whole else decimals(r.solved, 1) for r in rows}
    }
    for column in ("par2", "par10"):
        times = {row.algorithm: getattr(row, column) for row in rows}
        notation = notation_for(times.values(), context.digits, (), context.settings.notation)
        printed[column] = {name: notation(time) for name, time in times.items()}
    return printed


def _best(rows: list[SolverResult], column: str) -> list[str]:
    values = {row.algorithm: getattr(row, column) for row in rows}
    top = max(values.values()) if column == "solved" else min(values.values())
    return [name for name, value in values.items() if math.isclose(value, top, rel_tol=1e-12)]


def _has_repeats(scope: Scope) -> bool:
    return any(sample.n > 1 for samples in scope.samples.values() for sample in samples.values())


def solver_finding(context: Context, scope: Scope, brief: bool = False) -> Text:
    if not (rows := solvers_of(scope)):
        return ()
    printed, most = _printed(context, scope), _best(rows, "solved")
    within = f"Within the cutoff of {exact(cutoff_of(context, scope))}"
    instances = counted(len(scope.problems), "instance")
    if not rows[0].solved:
        return (f"{within}, no solver solves any of the {instances}.",)
    behind = {row.algorithm: printed["solved"][row.algorithm] for row in rows[len(most) :]}
    verb = agree(len(most), "solves", "each solve") + " the most," * bool(behind)
    solved = f"{printed['solved'][most[0]]} of the {instances}{' on average' * _has_repeats(scope)}"
    lead = say(
        f"{within}, {{who}} {verb} {solved}{{rest}}.",
        who=context.algorithms(most),
        rest=() if brief else context.runners_up(scope, behind),
    )
    if brief or len(rows) == 1:
        return lead
    fastest, par2 = _best(rows, "par2"), printed["par2"]
    penalised = say(
        f"{{who}} {agree(len(fastest), 'has', 'share')} the best PAR2, {par2[fastest[0]]}. The "
        f"virtual best solver would solve {printed['solved'][VIRTUAL_BEST]}, with a PAR2 of "
        f"{par2[VIRTUAL_BEST]}.",
        who=context.algorithms(fastest),
    )
    return sentences(lead, penalised)


def solver_table(context: Context, scope: Scope) -> Table:
    solvers, printed = solvers_of(scope), _printed(context, scope)
    virtual = [row for row in scope.rows(SOLVERS) if row.algorithm == VIRTUAL_BEST]
    best = {column: _best(solvers, column) for column in _HEADINGS}

    def row_of(row: SolverResult) -> Row:
        name = row.algorithm
        cells = (
            Cell(
                printed[column][name],
                bold=name in best[column] and len(best[column]) < len(solvers),
                numbers=(getattr(row, column),),
            )
            for column in _HEADINGS
        )
        label = "Virtual best" if name == VIRTUAL_BEST else context.algorithm(name)
        return Row(((label,),), tuple(cells))

    return Table(
        context.key("solvers", scope),
        say(
            f"Instances solved, of {len(scope.problems):,}, and penalised average {{metric}}, with "
            f"a cutoff of {exact(cutoff_of(context, scope))}.",
            metric=context.title(scope),
        ),
        (("Solver",),),
        tuple(Column((heading,)) for heading in _HEADINGS.values()),
        tuple(map(row_of, solvers + virtual)),
        note=sentences(
            "PAR2 and PAR10 count an unsolved run as 2 and 10 cutoffs; lower is better.",
            "Virtual best: the best solver on each instance. Bold: the best real one."
            * bool(virtual),
            *_counting_rules(scope),
        ),
    )


def _counting_rules(*scopes: Scope) -> Iterator[str]:
    if any(map(_has_repeats, scopes)):
        yield "An instance with several runs counts by the share of them that solved it."
    cells = sum(len(scope.problems) * len(scope.algorithms) for scope in scopes)
    if absent := cells - sum(len(each) for scope in scopes for each in scope.samples.values()):
        yield f"Where a solver has no run ({counted(absent, 'case')}), the instance is unsolved."


def solver_methods(context: Context) -> Iterator[Text | str]:
    scopes = [scope for scope in context.own_scopes if not scope.table(SOLVERS).empty]
    for scope in {scope.measure.name: scope for scope in scopes}.values():
        yield say(
            f"A run whose {{metric}} reached the cutoff of {exact(cutoff_of(context, scope))} "
            "counts as failed, and a failed run as unsolved.",
            metric=context.metric(scope.measure.name),
        )
    yield say(
        "PAR2 and PAR10 are the mean over instances when an unsolved run counts as 2 and 10 "
        "cutoffs [@hutter2009]."
    )
    yield from _counting_rules(*scopes)
    if len(context.study.algorithms) > 1:
        medians = ", from each solver’s median on an instance" * any(map(_has_repeats, scopes))
        yield say(
            "The virtual best solver takes the best result on each instance. Performance profiles "
            f"follow Dolan and Moré [@dolan2002]{medians}."
        )


def solver_values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    if not scope.table(SOLVERS).empty:
        for column, texts in _printed(context, scope).items():
            yield from ((ACROSS_PROBLEMS, name, column, text) for name, text in texts.items())
