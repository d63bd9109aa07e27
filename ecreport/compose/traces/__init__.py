"""Convergence: the curves on each problem, and who leads at which budget."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.topics import Topic, section_by_scope
from ecreport.compose.traces.figures import convergence_figures
from ecreport.compose.traces.leaders import leader_sentence, traced_scopes
from ecreport.compose.traces.methods import trace_methods
from ecreport.compose.traces.overall import overall_figures
from ecreport.model.document import Block, Paragraph, Section
from ecreport.model.text import Text


def _blocks(traced: list[Scope], context: Context, scope: Scope) -> Iterator[Block]:
    if sentence := leader_sentence(context, scope):
        yield Paragraph(sentence)
    if not context.draws:
        return
    if len(_groups_of(traced, scope.measure.name)) == 1 or context.settings.each_problem:
        yield from overall_figures(context, [scope])
    yield from convergence_figures(context, scope)


def _groups_of(traced: list[Scope], metric: str) -> list[Scope]:
    return [scope for scope in traced if scope.measure.name == metric]


def _section(context: Context) -> Section:
    """The section on convergence.

    It opens with the curves over all problems, where several groups share their figures.
    """
    traced = traced_scopes(context)
    section = section_by_scope(
        context, "convergence", "Convergence", traced, partial(_blocks, traced)
    )
    metrics = dict.fromkeys(scope.measure.name for scope in traced if context.draws)
    groups = [scopes for metric in metrics if len(scopes := _groups_of(traced, metric)) > 1]
    shared = (figure for scopes in groups for figure in overall_figures(context, scopes))
    return replace(section, blocks=(*shared, *section.blocks))


def _closing_finding(context: Context) -> Text:
    traced = traced_scopes(context)
    return leader_sentence(context, traced[0]) if len(traced) == 1 else ()


TOPIC = Topic(
    sections=lambda context: [_section(context)],
    closing_finding=_closing_finding,
    methods=trace_methods,
)
