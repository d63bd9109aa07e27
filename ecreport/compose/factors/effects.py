"""Parameter studies: the tests of main effects and interactions."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ecreport.compose.context import Context
from ecreport.compose.factors.figures import effect_figures, level_rank_figures
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import UNDEFINED, decimals, exact, p_value, trimmed
from ecreport.compose.text.phrases import capitalised, joined, listed, say, sentences, share_of
from ecreport.compose.text.terms import family_in_words, runs_of
from ecreport.model.document import Block, Paragraph
from ecreport.model.methods import CORRECTION_METHODS
from ecreport.model.plurals import agree
from ecreport.model.results.factors import FACTORIAL, FactorEffect
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Name, Text

_TEST_NAMES = {"anova": "ANOVA", "ats": "the rank-based ANOVA-type statistic"}
_REASONS = {
    "empty-cell": "has no runs, so the factors are not fully crossed",
    "constant-cell": "is constant",
    "single-run": "has a single run",
    "infinite": "holds an infinite, failed or infeasible run",
}
_MOST_CAUSES = 4


def _significant(context: Context, row: FactorEffect) -> bool:
    return bool(row.p_adjusted <= context.alpha)


def _defined(scope: Scope) -> list[FactorEffect]:
    return [row for row in scope.rows(FACTORIAL) if not np.isnan(row.p)]


def parameter_finding(context: Context, scope: Scope) -> Text:
    if scope.table(FACTORIAL).empty:
        return ()
    defined = _defined(scope)
    effects = {
        name: _effects(context, scope, rows)
        for test, name in _TEST_NAMES.items()
        if (rows := [row for row in defined if row.test == test])
    }
    if not effects:
        return _undefined(context, scope)
    if len(effects) > 1 and len(set(effects.values())) == 1:
        found = next(iter(effects.values()))
        return say(f"{' and '.join(effects)} both find {{found}}.", found=found)
    return sentences(
        *(
            capitalised(say(f"{name} finds {{found}}.", found=found))
            for name, found in effects.items()
        )
    )


def _term(context: Context, term: str) -> Name:
    """`F × CR` for the data's `F:CR`. A factor's own name may hold a colon."""
    factors = context.study.factors
    for order in range(2, len(factors) + 1):
        for names in combinations(factors, order):
            if ":".join(names) == term:
                return Name(" × ".join(names))
    return Name(term)


def _effects(context: Context, scope: Scope, rows: list[FactorEffect]) -> Text:
    """`significant effects of F and CR (each on all 4 problems), and of F × CR (on 1 of …)`."""
    by_extent: dict[str, list[Text]] = {}
    for term in dict.fromkeys(row.term for row in rows):
        tested = [row for row in rows if row.term == term]
        if not (hits := [row for row in tested if _significant(context, row)]):
            continue
        extent = size = ""
        if len(scope.problems) > 1:
            extent = f"on {share_of(len(hits), len(tested), 'problem')}"
            extent += " where it is defined" if len(tested) < len(scope.problems) else ""
        elif not np.isnan(hits[0].partial_eta_squared):
            size = f" (partial η² = {decimals(hits[0].partial_eta_squared, 2)})"
        by_extent.setdefault(extent, []).append(joined([_term(context, term), size]))
    if not by_extent:
        return ("no significant effect",)
    noun = agree(sum(map(len, by_extent.values())), "a significant effect", "significant effects")
    parts = []
    for extent, terms in by_extent.items():
        each = "each " if len(terms) > 1 else ""
        parts.append(joined(["of ", listed(terms, 7), f" ({each}{extent})" if extent else ""]))
    return sentences(noun, joined(parts, ", and "))


def _undefined(context: Context, scope: Scope) -> Text:
    """Why a test is missing, with the cell to blame."""
    tests: dict[tuple[str, str, str], dict[str, None]] = {}
    for row in scope.rows(FACTORIAL):
        if row.reason:
            tests.setdefault((row.problem, row.reason, row.cell), {})[_TEST_NAMES[row.test]] = None
    causes: dict[tuple[tuple[str, ...], str, str], list[str]] = {}
    for (problem, reason, cell), names in tests.items():
        causes.setdefault((tuple(names), reason, cell), []).append(problem)
    lines = [
        say(
            "{tests} {verb} undefined{where}: {cell} {reason}.",
            tests=capitalised(listed(names)),
            verb=agree(len(names), "is", "are"),
            where=""
            if len(problems) == len(scope.problems)
            else say(" on {names}", names=context.problems(problems)),
            cell=say("the cell {cell}", cell=Name(cell)) if cell else "a cell",
            reason=_REASONS.get(reason, "allows no test"),
        )
        for (names, reason, cell), problems in causes.items()
    ]
    if len(lines) > _MOST_CAUSES:
        lines[_MOST_CAUSES:] = [say("The other cases are in `data/factorial.csv`.")]
    return sentences(*lines)


def parameter_blocks(context: Context, scope: Scope) -> Iterator[Block]:
    if scope.table(FACTORIAL).empty:
        return
    if undefined := _undefined(context, scope):
        yield Paragraph(undefined, "caveat")
    if context.draws:
        yield from level_rank_figures(context, scope)
    if not _defined(scope):
        return
    yield _anova_table(context, scope)
    if context.draws:
        yield from effect_figures(context, scope)


def term_correction(context: Context) -> Text:
    """The correction of the terms' p-values in words. Each of the two tests is corrected alone."""
    name = say(CORRECTION_METHODS[context.settings.correction].title)
    if context.settings.correction == "none":
        return name
    return say(
        "{name} within each test over {family}", name=name, family=family_in_words(context, "terms")
    )


def _anova_table(context: Context, scope: Scope) -> Table:
    results = {(row.problem, row.term, row.test): row for row in scope.rows(FACTORIAL)}

    def cells(row: FactorEffect | None) -> list[Cell]:
        if row is None or np.isnan(row.p):
            return [Cell(UNDEFINED)] * 3
        freedom = ", ".join(trimmed(round(df, 1)) for df in (row.df1, row.df2) if not np.isnan(df))
        p = Cell(
            p_value(row.p_adjusted, context.alpha),
            bold=_significant(context, row),
            numbers=(row.p_adjusted,),
        )
        return [Cell(decimals(row.statistic, 2), numbers=(row.statistic,)), Cell(freedom), p]

    rows = []
    previous = None
    for problem, term in dict.fromkeys((problem, term) for problem, term, _ in results):
        anova, ats = results.get((problem, term, "anova")), results.get((problem, term, "ats"))
        eta = np.nan if anova is None else anova.partial_eta_squared
        size = Cell(decimals(eta, 3), numbers=(eta,))
        continues = context.names_problems and problem == previous
        where = () if continues else (context.problem(problem),)
        labels = ((where,) if context.names_problems else ()) + ((_term(context, term),),)
        rows.append(Row(labels, (*cells(anova), size, *cells(ats)), continues))
        previous = problem

    p_heading = "*p*" if context.settings.correction == "none" else "Adjusted *p*"

    def columns(test: str) -> list[Column]:
        freedom = Column(("d.f.",), (test,), "centre")
        return [Column(say("*F*"), (test,)), freedom, Column(say(p_heading), (test,))]

    kind = (
        "with the Greenhouse–Geisser correction for factors within a subject"
        if context.design.paired_by
        else "Type III with HC3 errors"
    )
    return Table(
        key=context.key("anova", scope),
        caption=say("Main effects and interactions for {metric}.", metric=context.title(scope)),
        stubs=(("Problem",), ("Term",)) if context.names_problems else (("Term",),),
        columns=(*columns("ANOVA"), Column(("Partial η²",)), *columns("ATS")),
        rows=tuple(rows),
        note=say(
            f"ANOVA: {kind}. ATS: the ANOVA-type statistic, whose interactions concern ranks and "
            "can appear when the effects on the values are additive. Bold: significant at α = "
            "{alpha}, with {correction}; *n* = {runs} in each cell.",
            alpha=exact(context.alpha),
            correction=term_correction(context),
            runs=runs_of(context, scope),
        ),
    )
