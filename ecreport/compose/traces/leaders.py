"""Who leads at which budget."""

from itertools import groupby

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import exact
from ecreport.compose.text.phrases import capitalised, in_words, joined, listed, say
from ecreport.model.plurals import agree
from ecreport.model.results.traces import CONVERGENCE, CONVERGENCE_RANKS
from ecreport.model.text import Text

_MOST_LEADERS = 5


def traced_scopes(context: Context) -> list[Scope]:
    """A scope for each metric and group with curves, which are the same at every `--at`."""
    scopes = {(s.measure.name, s.group): s for s in context.own_scopes}
    return [
        Scope(scope.analysis, scope.measure, scope.group, None)
        for scope in scopes.values()
        if not scope.table(CONVERGENCE).empty
    ]


def leader_sentence(context: Context, scope: Scope) -> Text:
    """A sentence on who leads, and on when the lead passes to another algorithm."""
    ranks = scope.table(CONVERGENCE_RANKS)
    if ranks.empty:
        return ()
    # The first steps only rank the random starting points.
    late = ranks[ranks["budget"] >= ranks["budget"].max() / 100]
    leading = late[late["mean_rank"] == late.groupby("budget")["mean_rank"].transform("min")]
    at_budget = groupby(
        sorted(CONVERGENCE_RANKS.rows(leading), key=lambda r: r.budget), lambda r: r.budget
    )
    several = scope.table(CONVERGENCE)["problem"].nunique() > 1
    clause = _leaders_clause(
        context,
        {budget: [row.algorithm for row in rows] for budget, rows in at_budget},
        "mean rank" if several else scope.measure.rank_by,
    )
    since = "after the first 1% of the budget, " if len(late) < len(ranks) else ""
    return capitalised(joined([since, clause]))


def _leaders_clause(context: Context, leaders: dict[float, list[str]], by: str) -> Text:
    sole = [names[0] for names in leaders.values() if len(names) == 1]
    if not sole:
        return (f"no algorithm ever leads alone by {by}.",)
    if len(set(sole)) == 1:
        name = sole[0]
        if not all(name in names for names in leaders.values()):
            return say(f"only {{who}} ever leads alone by {by}.", who=context.algorithm(name))
        jointly = ", at times jointly" if len(sole) < len(leaders) else ""
        return say(f"{{who}} leads by {by} throughout{jointly}.", who=context.algorithm(name))
    # A lead lasts until its holder falls behind; being joined by another does not end it.
    spells: list[tuple[float, list[str]]] = []
    for budget, names in leaders.items():
        if not (spells and {*spells[-1][1]} <= {*names}):
            spells.append((budget, names))
    (start, first), *later = spells[-_MOST_LEADERS:]
    opening = f"{{who}} {agree(len(first), 'leads', 'lead')} from {{at}}"
    turns = [say(opening, who=context.algorithms(first), at=context.budget(start))]
    turns += [say("{who} from {at}", who=context.algorithms(n), at=exact(at)) for at, n in later]
    often = {2: "once", 3: "twice"}.get(len(spells), f"{in_words(len(spells) - 1)} times")
    link = "; in the end," if len(spells) > _MOST_LEADERS else ":"
    return say(
        f"the leader by {by} changes {often}{link} {{turns}}. Changes of leader are not tested.",
        turns=listed(turns),
    )
