"""Where a study's metrics agree: on who leads, and on who wins each comparison."""

from collections import defaultdict

from ecreport.compose.context import Context
from ecreport.compose.rank.standings import scopes_over_groups, standing_of
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import capitalised, joined, listed, say, sentences, share_of
from ecreport.model.plurals import agree
from ecreport.model.results.compare import COMPARISONS
from ecreport.model.text import Name, Text

_MOST_LEADERS = 4


def metric_agreement(context: Context) -> Text:
    """What to say of how far several metrics agree, each at its largest budget."""
    by_metric = {scopes[0].measure.name: scopes for scopes in scopes_over_groups(context)}
    text = sentences(_on_leaders(context, by_metric), _on_comparisons(by_metric))
    if text and len(context.settings.at) > 1:
        return sentences("The metrics are compared at the largest budget.", text)
    return text


def _every(count: int) -> str:
    return share_of(count, count, "metric")


def _on_leaders(context: Context, by_metric: dict[str, list[Scope]]) -> Text:
    metrics_by_leaders: dict[tuple[str, ...], list[Name]] = defaultdict(list)
    for metric, scopes in by_metric.items():
        if ranks := standing_of(context, scopes).ranks:
            best = min(ranks.values())
            leaders = tuple(name for name in context.study.algorithms if ranks.get(name) == best)
            metrics_by_leaders[leaders].append(context.metric(metric))
    camps = sorted(metrics_by_leaders.items(), key=lambda camp: -len(camp[1]))
    if sum(len(metrics) for _, metrics in camps) < 2:
        return ()
    if len(camps) == 1:
        [(leaders, metrics)] = camps
        every = capitalised((_every(len(metrics)),))
        return say(
            "{which} agree that {who} {verb} the best mean rank.",
            which=every if len(metrics) == len(by_metric) else listed(metrics),
            who=context.algorithms(leaders),
            verb=agree(len(leaders), "has", "share"),
        )
    parts: list[Text | str] = [
        say("{who} for {which}", who=context.algorithms(leaders, 3), which=listed(metrics))
        for leaders, metrics in camps[:_MOST_LEADERS]
    ]
    parts += ["others for the rest"] if len(camps) > _MOST_LEADERS else []
    template = "The metrics differ on who has the best mean rank: {parts}."
    return say(template, parts=joined(parts, "; "))


def _on_comparisons(by_metric: dict[str, list[Scope]]) -> str:
    """In words, how often the metrics agree on the comparisons that all of them make."""
    outcomes: dict[tuple[str | None, ...], list[str]] = defaultdict(list)
    for scopes in by_metric.values() if len(by_metric) > 1 else ():
        for scope in (each for each in scopes if each.is_compared):
            table = scope.table(COMPARISONS)
            columns = (table[name].tolist() for name in ("problem", "algorithm", "versus"))
            for *pair, outcome in zip(*columns, table["outcome"].tolist(), strict=True):
                outcomes[scope.group, *pair].append(outcome)
    found = [set(each) for each in outcomes.values() if len(each) == len(by_metric)]
    if not any(each - {"inconclusive"} for each in found):
        return ""
    same = sum(each in ({"better"}, {"worse"}) for each in found)
    opposite = sum(each >= {"better", "worse"} for each in found)
    return (
        f"{_every(len(by_metric)).capitalize()} find the same significant winner in "
        f"{share_of(same, len(found), 'comparison')}, and "
        + (
            f"in {opposite:,} they find opposite winners."
            if opposite
            else "never opposite winners."
        )
    )
