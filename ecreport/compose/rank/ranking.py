"""The ranking across problems: its sentences and its table."""

import math
from typing import NamedTuple

from ecreport.compose.compare.main_table import rank_cell
from ecreport.compose.context import Context
from ecreport.compose.rank.equivalence import equivalence_sentence
from ecreport.compose.scope import MIRRORED, Scope
from ecreport.compose.text.marks import explain_inconclusive, printed, sign
from ecreport.compose.text.numbers import decimals, exact, p_notation, p_relation, trimmed
from ecreport.compose.text.phrases import capitalised, in_words, joined, say, sentences
from ecreport.compose.text.terms import counts_functions, ranked_by, ranking_procedure
from ecreport.model.methods import OMNIBUS_METHODS, POST_HOC_METHODS
from ecreport.model.plurals import agree, counted
from ecreport.model.results.compare import OmnibusResult
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.rank import (
    HEAD_TO_HEAD,
    RANKING_TESTS,
    RANKS,
    HeadToHead,
    RankingTestResult,
)
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Styled, Text


class PostHocResult(NamedTuple):
    """The post-hoc test of one algorithm against another."""

    outcome: str
    p: float
    p_adjusted: float
    critical_difference: float
    equivalent: bool


def post_hocs(
    scope: Scope, table: ResultTable[RankingTestResult] = RANKING_TESTS
) -> dict[tuple[str, str], PostHocResult]:
    """The post-hoc test of each compared pair, said of its first algorithm, in both orders."""
    results = {}
    for row in scope.rows(table):
        if row.outcome:
            result = PostHocResult(
                row.outcome, row.p, row.p_adjusted, row.critical_difference, row.equivalent
            )
            results[row.algorithm, row.versus] = result
            results[row.versus, row.algorithm] = result._replace(outcome=MIRRORED[row.outcome])
    return results


def leaders(scope: Scope) -> list[str]:
    best = min(scope.ranks.values())
    return [name for name, rank in scope.ranks.items() if rank == best]


def omnibus_result(context: Context, row: OmnibusResult | RankingTestResult) -> Text:
    """A test of all algorithms in words: `Friedman test: χ²(6) = 25.816, p = 2.41e−04`."""
    term = OMNIBUS_METHODS[row.test]
    if math.isnan(row.p):
        return say("{test}: undefined for these values", test=say(term.title))
    freedom = ", ".join(trimmed(df) for df in (row.df1, row.df2) if not math.isnan(df))
    return say(
        "{test}: {symbol}{freedom} = {value}, *p* {p}",
        test=say(term.title),
        symbol=Styled(term.symbol, "italic") if term.symbol.isascii() else term.symbol,
        freedom=f"({freedom})" if freedom else "",
        value=decimals(row.statistic, 3),
        p=p_relation(row.p, context.alpha),
    )


def _omnibus_results(context: Context, scope: Scope) -> list[Text]:
    rows = scope.rows(RANKING_TESTS)
    return [omnibus_result(context, row) for row in rows if not row.outcome]


def leader_clause(context: Context, scope: Scope) -> Text:
    """A clause on the leader: `DE has the best mean rank, 1.80`."""
    best = leaders(scope)
    rank = decimals(scope.ranks[best[0]], 2)
    if len(best) == len(scope.ranks):
        return (
            f"{'both' if len(best) == 2 else 'all'} algorithms have the same mean rank, {rank}",
        )
    verb = agree(len(best), "has", "share")
    degree = "better" if len(scope.ranks) == 2 else "best"
    return say(f"{{who}} {verb} the {degree} mean rank, {rank}", who=context.algorithms(best))


def ranking_finding(context: Context, scope: Scope) -> Text:
    """Who has the best mean rank, and what the tests of the pairs show."""
    pairs = sentences(_post_hoc_sentence(context, scope), equivalence_sentence(context, scope))
    if not scope.ranks:
        return sentences("Too few problems were run by every algorithm for mean ranks.", pairs)
    extent = f"the {scope.ranked_problems:,} problems"
    if scope.ranked_problems < len(scope.problems):
        extent += " that all algorithms ran"
    if scope.ranked_functions < scope.ranked_problems:
        extent += f" ({_each_counted_once(scope)})"
    # For two algorithms Friedman's test only approximates the sign test, and could contradict it.
    omnibus = _omnibus_results(context, scope) if len(scope.ranks) > 2 else []
    lead = say(
        f"Across {extent}, {{clause}}{{omnibus}}.",
        clause=leader_clause(context, scope),
        omnibus=say(
            " ({result})",
            result=omnibus[-1 if context.design.ranking_test in OMNIBUS_METHODS else 0],
        )
        if omnibus
        else "",
    )
    return sentences(lead, pairs)


def _each_counted_once(scope: Scope) -> str:
    return f"{counted(scope.ranked_functions, 'function')}, each counted once across its dimensions"


def post_hoc_verbs(context: Context) -> tuple[str, str, str]:
    """What the post-hoc test shows: a verb, and its word for a win and for a loss."""
    if POST_HOC_METHODS[context.design.ranking_test].on_mean_ranks:
        return "ranks", "higher", "lower"
    return "is", "better", "worse"


def _post_hoc_sentence(context: Context, scope: Scope) -> Text:
    results = post_hocs(scope)
    if not results:
        return ()
    reference = reference_of(scope)
    others = {
        name: results[reference, name] for name in _in_order(scope) if (reference, name) in results
    }
    # A difference within the margin is no win to report; the next sentence names those pairs.
    others = {name: result for name, result in others.items() if not result.equivalent}
    if not others:
        return ()
    verb, *degrees = post_hoc_verbs(context)
    clauses = [
        say(f"{verb} significantly {degree} than {{names}}", names=context.algorithms(names))
        for degree, wanted in zip(degrees, ("better", "worse"), strict=True)
        if (names := [name for name, result in others.items() if result.outcome == wanted])
    ]
    who, test = context.algorithm(reference), ranking_procedure(context)
    if len(scope.algorithms) == 2:
        p = p_relation(next(iter(others.values())).p_adjusted, context.alpha)
        if clauses:
            template = "Over problems, {who} {clause} ({test}, *p* {p})."
            return say(template, who=who, clause=clauses[0], test=test, p=p)
        return say("The {test} cannot tell the two apart (*p* {p}).", test=test, p=p)
    if not clauses:
        rivals: Text = ("any other algorithm",)
        if len(others) < len(scope.algorithms) - 1:
            rivals = context.algorithms(others)
        return say("The {test} cannot tell {who} from {rivals}.", test=test, who=who, rivals=rivals)
    rest = ""
    if undecided := sum(result.outcome == "inconclusive" for result in others.values()):
        rest = agree(undecided, "comparison is", f"{in_words(undecided)} comparisons are")
        rest = f"; its other {rest} inconclusive"
        if any(result.equivalent for pair, result in results.items() if pair[0] == reference):
            are = agree(undecided, "is", "are")
            rest = f"; {in_words(undecided)} of its comparisons {are} inconclusive"
    field = f"Among the {in_words(len(scope.ranks))} algorithms"
    return say(
        f"{field if verb == 'ranks' else 'Over problems'}, {{who}} {{clauses}} ({{test}}){rest}.",
        who=who,
        clauses=joined(clauses, ", and "),
        test=test,
    )


def reference_of(scope: Scope) -> str:
    """Whom the sentences and the table set every other algorithm against."""
    return scope.control if scope.control is not None else _in_order(scope)[0]


def _in_order(scope: Scope) -> list[str]:
    """The algorithms by mean rank or, without ranks, by the problems won less those lost."""
    if scope.ranks:
        return list(scope.ranks)
    deficits = dict.fromkeys(scope.algorithms, 0)
    for row in scope.rows(HEAD_TO_HEAD):
        deficits[row.algorithm] += row.lost - row.won
        deficits[row.versus] += row.won - row.lost
    return sorted(deficits, key=deficits.__getitem__)


def head_to_head(
    context: Context,
    scope: Scope,
    table: ResultTable[HeadToHead] = HEAD_TO_HEAD,
    reference: str = "",
) -> dict[str, HeadToHead]:
    """Each other algorithm's record against the reference, turned if the marks are."""
    reference, records = reference or reference_of(scope), {}
    for row in scope.rows(table):
        if reference in (row.algorithm, row.versus):
            other = row.versus if row.algorithm == reference else row.algorithm
            is_as_stored = (row.algorithm == other) == (context.settings.marks == "algorithm")
            records[other] = row if is_as_stored else _turned(row)
    return records


def _turned(row: HeadToHead) -> HeadToHead:
    row = row._replace(algorithm=row.versus, versus=row.algorithm, won=row.lost, lost=row.won)
    return row._replace(r_plus=row.r_minus, r_minus=row.r_plus)


def rank_sum_cells(record: HeadToHead) -> list[Cell]:
    return [Cell(decimals(total, 1), numbers=(total,)) for total in (record.r_plus, record.r_minus)]


def ranking_table(context: Context, scope: Scope) -> Table:
    """Mean ranks, and each algorithm against the control or else the best ranked."""
    reference = reference_of(scope)
    results = post_hocs(scope)
    records = head_to_head(context, scope)
    tested = [result.p for (_, versus), result in results.items() if versus == reference]
    print_p = p_notation([*tested, *(record.p for record in records.values())], context.alpha)
    method = POST_HOC_METHODS[context.design.ranking_test]
    adjusted = not method.covers_all_pairs and len(scope.algorithms) > 2
    adjusted = adjusted and context.settings.correction != "none"
    ranked = scope.rows(RANKS) if method.rank_column else []
    weighted: dict[str, float] = {r.algorithm: getattr(r, method.rank_column) for r in ranked}
    columns = [Column(("Mean rank",)), *[Column((method.rank_heading,))] * bool(weighted)]
    caption = "Mean ranks for {metric} across problems."
    # Where the control has no runs, nothing was compared.
    if results:
        caption = "Mean ranks for {metric} across problems, and each algorithm against {who}."
        if context.settings.marks == "control":
            caption = "Mean ranks for {metric} across problems, and {who} against each algorithm."
        columns.append(Column(say("*p*"), ("post-hoc",)))
        columns += [Column(say("Adjusted *p*"), ("post-hoc",))] if adjusted else []
        columns += [Column(("Wins/losses/ties",), (f"by {ranked_by(context, scope)}",), "centre")]
        columns += [Column(("R⁺",)), Column(("R⁻",))]
        columns.append(Column(say("*p*"), ("signed-rank",)))

    def row(name: str) -> Row:
        cells = [rank_cell(scope.ranks.get(name, math.nan), min(scope.ranks.values(), default=0))]
        cells += [rank_cell(weighted[name], min(weighted.values()))] if weighted else []
        if result := results.get((name, reference)):
            record, mark = records[name], printed(context, sign(context, result.outcome))
            mark = "=" if result.equivalent else mark
            cells += [Cell(print_p(result.p), numbers=(result.p,))] if adjusted else []
            cells.append(Cell(print_p(result.p_adjusted), mark=mark, numbers=(result.p_adjusted,)))
            cells.append(Cell(f"{record.won}/{record.lost}/{record.tied}"))
            cells += [*rank_sum_cells(record), Cell(print_p(record.p), numbers=(record.p,))]
        blanks = [Cell("")] * (len(columns) - len(cells))
        return Row(((context.algorithm(name),),), (*cells, *blanks))

    return Table(
        context.key("ranking", scope),
        say(caption, metric=context.title(scope), who=context.algorithm(reference)),
        (("Algorithm",),),
        tuple(columns),
        tuple(map(row, _in_order(scope))),
        note=sentences(
            _ranks_note(context, scope),
            *((*capitalised(result), ".") for result in _omnibus_results(context, scope)),
            _post_hoc_note(context, scope, reference) if results else (),
        ),
    )


def _ranks_note(context: Context, scope: Scope) -> str:
    if not scope.ranks:
        return "A dash: too few problems were run by every algorithm."
    extent = f"{scope.ranked_problems:,} problems"
    if scope.ranked_functions < scope.ranked_problems:
        extent += f" ({_each_counted_once(scope)})"
    return f"Ranks by {ranked_by(context, scope)} on {extent}; 1 is best."


def _post_hoc_note(context: Context, scope: Scope, reference: str) -> Text:
    who, row = context.algorithm(reference), "the row’s algorithm"
    verb, win, loss = post_hoc_verbs(context)
    equivalent = any(result.equivalent for result in post_hocs(scope).values())
    unit = "function" if counts_functions(context) else "problem"
    of_row = context.settings.marks == "algorithm"
    return say(
        "Post-hoc: two-sided {test} at α = {alpha}; "
        f"+ (−): {{one}} {verb} significantly {win} ({loss}) than {{other}}; "
        f"{explain_inconclusive(context)}{{equivalent}}. Wins/losses/ties, the rank sums R⁺ and "
        "R⁻ and the "
        f"uncorrected signed-rank *p* compare the {ranked_by(context, scope)}s of {{one}} with "
        "those of {other} on every {unit} that both ran.",
        unit=unit,
        equivalent=say("; =: equivalent within the margin, whatever *p*") if equivalent else (),
        test=ranking_procedure(context),
        alpha=exact(context.alpha),
        one=row if of_row else who,
        other=who if of_row else row,
    )
