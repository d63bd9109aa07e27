"""The first page: the design, the finding, the standings and what to beware of."""

from collections import Counter
from collections.abc import Iterator

from ecreport.compose.agreement import metric_agreement
from ecreport.compose.checks.checklist import caveats
from ecreport.compose.compare.findings import control_record
from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import leaders
from ecreport.compose.rank.standings import overall_finding
from ecreport.compose.scope import Scope, Tally
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import joined, say, sentences, share_of
from ecreport.compose.text.terms import counted_groups, entrants, procedure, runs_of, test_name
from ecreport.compose.topics import Topic, topics_of
from ecreport.model.document import Block, Paragraph
from ecreport.model.plurals import agree, counted
from ecreport.model.results.compare import COMPARISONS
from ecreport.model.text import Text

_MOST_SENTENCES = 8


def design_line(context: Context) -> Text:
    study, scopes = context.study, context.own_scopes
    parts: list[Text | str] = [entrants(context)]
    if len(study.problems) == 1 and context.names_problems:
        parts.append((context.problem(study.problems[0]),))
    else:
        parts.append(counted(len(study.problems), "problem"))
    if study.groups:
        parts.append(counted_groups(context))
    one_value = context.design.one_value_per_cell
    parts.append("one value each" if one_value else f"{runs_of(context, *scopes)} each")
    if len(study.metrics) == 1:
        measure = scopes[0].measure
        parts.append((context.metric(measure.name), f" ({measure.better} is better)"))
    else:
        parts.append(counted(len(study.metrics), "metric"))
    if context.design.control is not None and len(study.algorithms) > 2:
        parts.append(say("control {name}", name=context.algorithm(context.design.control)))
    return joined(parts, " · ")


def findings(context: Context) -> list[Text]:
    """The paragraphs that the first page and the terminal show."""
    context.findings = context.findings or _findings(context)
    return context.findings


def _findings(context: Context) -> list[Text]:
    own = context.own_scopes
    if len(own) == 1:
        found = [topic.finding(context, own[0]) for topic in _leading_first(context)]
    else:
        found = list(_of_scopes(context, own))
    found += [topic.closing_finding(context) for topic in topics_of(context)]
    return [text for text in found if text] or [_nothing_compared(context)]


def _leading_first(context: Context) -> list[Topic]:
    return sorted(topics_of(context), key=lambda topic: not topic.leads(context))


def _of_scopes(context: Context, scopes: list[Scope]) -> Iterator[Text]:
    if len({scope.measure.name for scope in scopes}) > 1:
        yield metric_agreement(context)
    yield overall_finding(context)
    if len(scopes) <= _MOST_SENTENCES:
        for scope in scopes:
            yield sentences(*(topic.brief_finding(context, scope) for topic in topics_of(context)))
    else:
        yield sentences(_total_record(context, scopes), _most_frequent_leader(context, scopes))
    yield _procedures(context, [scope for scope in scopes if scope.is_compared])


def _total_record(context: Context, scopes: list[Scope]) -> Text:
    """One sentence on the comparisons of all tables, where they are too many to have one each."""
    compared = [scope for scope in scopes if scope.is_compared]
    if not compared:
        return ()
    total = sum(len(scope.table(COMPARISONS)) for scope in compared)
    significant = sum(len(pairs) for scope in compared for pairs in scope.decided.values())
    control = context.design.control
    record: Text = (
        f"the difference is significant in {share_of(significant, total, 'comparison')}",
    )
    if control is not None and significant:
        record = control_record(context, sum((s.tally(control) for s in compared), Tally()))
    return say(f"Over {counted(len(compared), 'table')}, {{record}}.", record=record)


def _most_frequent_leader(context: Context, scopes: list[Scope]) -> Text:
    ranked = [scope for scope in scopes if scope.ranks]
    leads = Counter(name for scope in ranked for name in leaders(scope))
    if not leads:
        return ()
    most = max(leads.values())
    best = [name for name, count in leads.items() if count == most]
    return say(
        f"{{who}} {agree(len(best), 'has', 'each have')} the best mean rank, alone or jointly, in "
        f"{share_of(most, len(ranked), 'ranking')}.",
        who=context.algorithms(best),
    )


def _procedures(context: Context, compared: list[Scope]) -> Text:
    if not compared:
        return ()
    if len({procedure(context, scope) for scope in compared}) == 1:
        each = " in each table" if context.settings.family == "table" else ""
        if len(context.settings.at) > 1 or context.settings.correction == "none":
            each = ""
        return say(f"Comparisons use the {{test}}{each}.", test=procedure(context, compared[0]))
    tests = dict.fromkeys(test_name(context, scope) for scope in compared)
    return say(
        "Comparisons use the {tests} at α = {alpha}; each table’s note gives its correction.",
        tests=joined(tests, " or the "),
        alpha=exact(context.alpha),
    )


def _nothing_compared(context: Context) -> Text:
    if len(context.study.algorithms) == 1:
        only = context.algorithms(context.study.algorithms)
        return say("{only} is the only algorithm, so it is described and not compared.", only=only)
    scope = context.scopes[0]
    if context.design.one_value_per_cell and len(context.scopes) == len(scope.problems) == 1:
        samples = scope.samples[scope.problems[0]]
        if best := [name for name, sample in samples.items() if sample.mean_place == 1]:
            template = "The best value is that of {best}; one value each allows no test."
            return say(template, best=context.algorithms(best))
    return ("No two algorithms share enough runs or problems for a test.",)


def summary_blocks(context: Context) -> Iterator[Block]:
    yield from (Paragraph(text, "finding") for text in findings(context))
    yield from (Paragraph(text, "caveat") for text in caveats(context))
    for topic in _leading_first(context):
        yield from topic.first_page(context)
