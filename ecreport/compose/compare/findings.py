"""The sentences that answer the study's question, from the comparisons on each problem."""

from collections.abc import Sequence

from ecreport.compose.compare.single_comparison import single_comparison_finding, verdict_clause
from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import leader_clause
from ecreport.compose.scope import Scope, Tally
from ecreport.compose.text.effects import PAIRS_WON, effect_size
from ecreport.compose.text.numbers import decimals, exact
from ecreport.compose.text.phrases import (
    capitalised,
    joined,
    listed,
    say,
    sentences,
    share_of,
)
from ecreport.compose.text.terms import (
    control_hypothesis,
    margin_of,
    procedure,
    raw_unit,
)
from ecreport.compose.topics import topics_of
from ecreport.model.plurals import counted
from ecreport.model.results.compare import COMPARISONS
from ecreport.model.results.declaration import MIRRORED
from ecreport.model.text import Text

_MOST_NAMED = 7


def comparison_finding(context: Context, scope: Scope) -> Text:
    """The first page's paragraph on the comparisons, for a study with a single scope."""
    if len(scope.table(COMPARISONS)) == 1:
        return single_comparison_finding(context, scope, scope.rows(COMPARISONS)[0])
    clause = _outcome_clause(context, scope)
    # After a paragraph on the whole suite, a reader must be told that the subject changes.
    if len(scope.problems) > 1 and any(topic.leads(context) for topic in topics_of(context)):
        clause = joined(["problem by problem, ", clause])
    overview = say(
        "{clause} ({procedure}).",
        clause=capitalised(clause),
        procedure=procedure(context, scope),
    )
    if scope.control is None:
        detail = _best_record(context, scope)
    elif len(scope.problems) > 1:
        detail = _closest_rival(context, scope, scope.control)
    else:
        detail = ()
    return sentences(overview, detail, _effect_range(context, scope), _equivalences(context, scope))


def brief_finding(context: Context, scope: Scope) -> Text:
    """One sentence on a scope's comparisons, for a study with several scopes."""
    clauses = [_outcome_clause(context, scope)] if scope.is_compared else []
    if scope.ranks:
        clauses.append(leader_clause(context, scope))
    elif scope.control is None and len(scope.table(COMPARISONS)) > 1:
        clauses.append(_record_clause(context, scope))
    if not clauses:
        return ()
    template = "For the {metric}, {clauses}." if scope.is_derived else "For {metric}, {clauses}."
    return say(template, metric=context.title(scope), clauses=joined(clauses, "; "))


def _outcome_clause(context: Context, scope: Scope) -> Text:
    total = len(scope.table(COMPARISONS))
    significant = sum(map(len, scope.decided.values()))
    if total == 1:
        return verdict_clause(context, scope, scope.rows(COMPARISONS)[0])
    if not significant:
        return (f"{share_of(total, total, 'comparison')} are inconclusive",)
    if scope.control is None:
        return (f"the difference is significant in {share_of(significant, total, 'comparison')}",)
    if len(scope.problems) == 1:
        return _rivals_by_outcome(context, scope, scope.control)
    return control_record(context, scope.tally(scope.control), scope.rivals)


def control_record(context: Context, tally: Tally, rivals: Sequence[str] = ()) -> Text:
    """The control's wins and losses in words.

    `DE is significantly better in 20 of the 40 comparisons and worse in 11, with …`.
    """
    duel = len(rivals) == 1
    noun, word, than = ("problem", "on", " than {rival}") if duel else ("comparison", "in", "")
    counts = {"better": tally.better, "worse": tally.worse}
    hypothesis = control_hypothesis(context)
    first = hypothesis or ("better" if tally.better else "worse")
    share = share_of(counts[first], tally.total, noun)
    template = f"{{control}} is significantly {first}{than} {word} {share}"
    # A one-sided test has not looked for the opposite outcome, so "none" would be a claim.
    if counts[first] < tally.total and not hypothesis:
        other = MIRRORED[first]
        template += f" and {other} {word} {f'{counts[other]:,}' if counts[other] else 'none'}"
    if tally.inconclusive:
        template += f", with {tally.inconclusive:,} inconclusive"
    control = context.algorithm(context.design.control or "")
    return say(template, control=control, rival=context.algorithms(rivals))


def _rivals_by_outcome(context: Context, scope: Scope, control: str) -> Text:
    hypothesis = control_hypothesis(context)
    undecided = f"be {hypothesis} than" if hypothesis else "differ from"
    phrases = {
        "worse": "significantly better than {names}",
        "better": "significantly worse than {names}",
        "inconclusive": f"not shown to {undecided} {{names}}",
    }
    rows = scope.against_control.values()
    clauses = [
        say(phrase, names=context.algorithms(names))
        for outcome, phrase in phrases.items()
        if (names := [row.algorithm for row in rows if row.outcome == outcome])
    ]
    return say(
        "{who} is {clauses}", who=context.algorithm(control), clauses=joined(clauses, ", and ")
    )


def _closest_rival(context: Context, scope: Scope, control: str) -> Text:
    """A sentence on where the control loses or, if it never does, where it wins."""
    beats_control: dict[str, list[str]] = {}
    for problem, pairs in scope.decided.items():
        for winner, loser in pairs:
            if loser == control:
                beats_control.setdefault(winner, []).append(problem)
    who = context.algorithm(control)
    if len(scope.rivals) == 1:
        tally = scope.tally(control)
        if tally.total in (tally.better, tally.worse, tally.inconclusive):
            return ()
        if not beats_control:
            wins = context.problems(problem for problem, pairs in scope.decided.items() if pairs)
            return say("{who} wins on {wins}.", who=who, wins=wins)
    if not beats_control:
        return ()
    most = max(map(len, beats_control.values()))
    strongest = [name for name in scope.rivals if len(beats_control.get(name, ())) == most]
    them = context.algorithms(strongest)
    often = " most often," if len(beats_control) > len(strongest) else ""
    if len(strongest) > 1:
        template = f"{{them}} beat {{who}}{often} on {counted(most, 'problem')} each."
        return say(template, them=them, who=who)
    where = _some_problems(context, scope, beats_control[strongest[0]])
    return say(f"{{them}} beats {{who}}{often} on {{where}}.", them=them, who=who, where=where)


def _some_problems(context: Context, scope: Scope, names: list[str]) -> Text:
    if len(names) == len(scope.problems):
        return (share_of(len(names), len(names), "problem"),)
    if len(names) <= _MOST_NAMED:
        return context.problems(names)
    return say("{count} problems: {names}", count=len(names), names=context.problems(names))


def _record_holders(scope: Scope) -> list[str]:
    leads = {name: scope.tally(name).better - scope.tally(name).worse for name in scope.algorithms}
    most = max(leads.values())
    return [name for name, lead in leads.items() if lead == most]


def _record_clause(context: Context, scope: Scope) -> Text:
    """A clause on who has the most wins less losses."""
    if not any(scope.decided.values()):
        return ()
    best = _record_holders(scope)
    tally = scope.tally(best[0])
    if len(best) == len(scope.algorithms):
        return ("every algorithm wins as often as it loses",)
    if len(best) > 1:
        lead = counted(tally.better - tally.worse, "more win")
        template = f"{{who}} share the best record, each with {lead} than losses"
        return say(template, who=context.algorithms(best))
    template = "{who} has the best record, with {record}"
    return say(template, who=context.algorithms(best), record=_record_in_words(tally))


def _best_record(context: Context, scope: Scope) -> Text:
    if not (record := _record_clause(context, scope)):
        return ()
    best = _record_holders(scope)
    meetings = _meetings_clause(context, scope, best[0]) if len(best) == 1 else ()
    return (*capitalised(joined([record, meetings], "; ")), ".")


def _record_in_words(tally: Tally) -> Text:
    return listed(
        [
            counted(tally.better, "win"),
            counted(tally.worse, "loss", "losses") if tally.worse else "no losses",
            *([counted(tally.inconclusive, "inconclusive result")] if tally.inconclusive else []),
        ]
    )


def _meetings_clause(context: Context, scope: Scope, name: str) -> Text:
    """A clause on whom an algorithm beats on an only problem, or else on where it is beaten."""
    if len(scope.problems) == 1:
        losers = [loser for winner, loser in scope.decided[scope.problems[0]] if winner == name]
        return say("it beats {whom}", whom=context.algorithms(losers))
    beaten = [p for p, row in scope.samples.items() if name in row and not row[name].unbeaten]
    if not beaten:
        return ()
    return say("it is beaten on {where}", where=_some_problems(context, scope, beaten))


def _effect_range(context: Context, scope: Scope) -> Text:
    """A sentence on the range of the winners' effect sizes.

    A test of means can put a winner's below 0.5.
    """
    table = scope.table(COMPARISONS)
    effect = effect_size(context)
    wins = table.loc[table["outcome"] != "inconclusive", ["outcome", effect.column]]
    sizes = wins[effect.column].where(wins["outcome"] == "better", 1 - wins[effect.column]).dropna()
    if sizes.empty:
        return ()
    low, high = decimals(sizes.min(), 2), decimals(sizes.max(), 2)
    known = " and the runs are known" if len(sizes) < len(wins) else ""
    span = low if low == high else f"{low} to {high}"
    claim = f"a run of the winner beats a run of the loser with probability Â₁₂ = {span}"
    if effect is PAIRS_WON:
        claim = f"the winner’s share of pairs won is {span}"
    return (f"Where the difference is significant{known}, {claim}, ties counting half.",)


def _equivalences(context: Context, scope: Scope) -> Text:
    table = scope.table(COMPARISONS)
    margin = margin_of(context, scope)
    if margin is None or "equivalent" not in table:
        return ()
    outcomes = table["outcome"][table["equivalent"]]
    where = share_of(len(outcomes), len(table), "comparison")
    if significant := int((outcomes != "inconclusive").sum()):
        where += f", including {significant:,} whose difference is significant"
    return (f"Equivalence within ±{exact(margin)}{raw_unit(context)} is shown in {where}.",)
