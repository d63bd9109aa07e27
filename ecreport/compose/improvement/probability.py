"""The probability of improvement: its sentences, its table and its figure."""

import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ecreport.compose.context import Context
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import bracket, decimals
from ecreport.compose.text.phrases import joined, listed, say, sentences
from ecreport.compose.text.terms import counts_functions
from ecreport.compose.topics import ACROSS_PROBLEMS, NamedValue
from ecreport.model.document import Figure
from ecreport.model.grid import Axis, Grid, IntervalBar, Panel, ReferenceLine
from ecreport.model.results.rank import HEAD_TO_HEAD
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.model.text import Text

_MOST_NAMED = 4
_MOST_PAIRS = 15
"""Of more, the table and the figure have those of one algorithm."""
_MOST_PLOTTED = 30
_MOST_VALUES = 2_000


class Improvement(NamedTuple):
    """The chance that a run of one algorithm beats a run of another on a random problem."""

    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0.5 or self.high < 0.5

    def printed(self) -> list[str]:
        """With as many decimals as it takes to show on which side of 0.5 each number lies."""
        places = 2
        while places < 6 and any(round(x, places) == 0.5 != round(x, 6) for x in self[1:]):
            places += 1
        return [decimals(x, places) for x in self]

    def __str__(self) -> str:
        value, low, high = self.printed()
        return value if math.isnan(self.low) else f"{value} {bracket(low, high)}"


def improvements(scope: Scope) -> dict[str, dict[str, Improvement]]:
    """By algorithm and opponent, each pair in both orders, from the best algorithm down."""
    found: dict[str, dict[str, Improvement]] = {}
    for row in scope.rows(HEAD_TO_HEAD):
        value, low, high = row.improvement, row.improvement_low, row.improvement_high
        if not math.isnan(value):
            found.setdefault(row.algorithm, {})[row.versus] = Improvement(value, low, high)
            mirrored = Improvement(1 - value, 1 - high, 1 - low)
            found.setdefault(row.versus, {})[row.algorithm] = mirrored
    # By the rivals beaten first, so that the leader is not one that loses to the runner-up.
    chances = {name: [each.value for each in rivals.values()] for name, rivals in found.items()}
    merits = {name: (fmean(p > 0.5 for p in own), fmean(own)) for name, own in chances.items()}
    order = sorted(found, key=merits.__getitem__, reverse=True)
    place = {name: index for index, name in enumerate(order)}
    return {name: dict(sorted(found[name].items(), key=lambda e: place[e[0]])) for name in order}


def _subject(scope: Scope, found: dict[str, dict[str, Improvement]]) -> str:
    """Whom the sentences set against the others: the control, or else the best."""
    chosen = scope.analysis.settings.control
    return chosen if chosen is not None and chosen in found else next(iter(found))


def _pairs(scope: Scope) -> list[tuple[str, str, Improvement]]:
    found = improvements(scope)
    subject = _subject(scope, found)
    if scope.control is not None or sum(map(len, found.values())) > 2 * _MOST_PAIRS:
        return [(subject, rival, each) for rival, each in found[subject].items()]
    names = list(found)
    return [
        (name, rival, found[name][rival])
        for place, name in enumerate(names)
        for rival in names[place + 1 :]
        if rival in found[name]
    ]


def improvement_finding(context: Context, scope: Scope, brief: bool = False) -> Text:
    if not (found := improvements(scope)):
        return ()
    subject = _subject(scope, found)
    rivals = sorted(found[subject].items(), key=lambda entry: entry[1].value)
    named = rivals[: 1 if brief or len(rivals) > 2 * _MOST_NAMED else _MOST_NAMED]
    clauses = [
        say(
            f"one of {{rival}} with {'probability ' * (not place)}{each}",
            rival=context.algorithm(rival),
        )
        for place, (rival, each) in enumerate(named)
    ]
    who = context.algorithm(subject)
    if brief:
        strongest = ", its strongest rival," if len(rivals) > 1 else ""
        template = (
            f"A run of {{who}} beats one of {{rival}}{strongest} with probability {named[0][1]}."
        )
        return say(template, who=who, rival=context.algorithm(named[0][0]))
    hardest = f"these are its {len(named)} strongest rivals"
    if len(named) == 1:
        hardest = "that is its strongest rival"
    lead = say(
        "On a random problem of the suite, a run of {who} beats {clauses}{others}.",
        who=who,
        clauses=listed(clauses),
        others=f"; {hardest}" * (len(named) < len(rivals)),
    )
    if any(math.isnan(each.low) for _, each in rivals):
        return lead
    unclear = [rival for rival, each in rivals if not each.is_clear]
    kind = context.interval_kind
    if not unclear:
        verdict: Text = (f"{'The' if len(rivals) == 1 else 'Each'} {kind} interval excludes 0.5.",)
    elif len(unclear) == len(rivals):
        verdict = (f"{'The' if len(rivals) == 1 else 'Each'} {kind} interval includes 0.5.",)
    else:
        template = f"The {kind} interval includes 0.5 against {{names}}."
        verdict = say(template, names=context.algorithms(unclear))
    return sentences(lead, verdict)


def _note(context: Context, pairs: list[tuple[str, str, Improvement]], mark: str) -> str:
    meaning = "The mean Â₁₂ over the problems that both ran; above 0.5 favours the first."
    if all(math.isnan(each.low) for *_, each in pairs):
        return meaning
    corrected = context.settings.simultaneous or len(pairs) == 1
    caveat = "" if corrected else ", which is not corrected for the number of pairs"
    return f"{meaning} {mark}: 0.5 lies outside the interval{caveat}."


def _intervals(context: Context, pairs: list[tuple[str, str, Improvement]], form: str) -> str:
    known = any(not math.isnan(each.low) for *_, each in pairs)
    return form.format(context.interval_kind) if known else ""


def improvement_table(context: Context, scope: Scope) -> Table:
    pairs = _pairs(scope)

    def cell(each: Improvement) -> Cell:
        value, low, high = each.printed()
        if math.isnan(each.low):
            return Cell(value, numbers=(each.value,))
        return Cell(value, bracket(low, high), bold=each.is_clear, numbers=tuple(each))

    return Table(
        context.key("improvement", scope),
        say(
            "Probability of improvement{metric}{intervals}.",
            intervals=_intervals(context, pairs, " [{} interval]"),
            metric=context.for_metric(scope),
        ),
        (("Algorithm",), ("Against",)),
        (Column(("Probability",)),),
        tuple(
            Row(((context.algorithm(name),), (context.algorithm(rival),)), (cell(each),))
            for name, rival, each in pairs
        ),
        note=(_note(context, pairs, "Bold"),),
    )


def improvement_figure(context: Context, scope: Scope) -> Figure:
    every = _pairs(scope)
    pairs = every[:_MOST_PLOTTED]
    names = tuple(
        f"{context.algorithm(name).text} over {context.algorithm(rival).text}"
        for name, rival, _ in pairs
    )
    intervals = (
        IntervalBar(replace(context.series(name), label=""), place, *each, filled=each.is_clear)
        for place, (name, _, each) in enumerate(pairs)
    )
    panel = Panel(
        (ReferenceLine("x", 0.5), *intervals),
        Axis("Probability of improvement", "linear"),
        Axis(names=names),
    )
    caption = joined(
        [
            say("Probability of improvement{metric}", metric=context.for_metric(scope)),
            _intervals(context, pairs, ", with {} intervals"),
            f". {_note(context, pairs, 'Filled')}",
            f" The first {len(pairs)} of {len(every)} pairs are shown." * (pairs != every),
        ]
    )
    alternative = "For each pair, the probability that a run of the first beats one of the second."
    return Figure(context.key("improvement-intervals", scope), caption, Grid((panel,)), alternative)


def improvement_methods(context: Context) -> Iterator[Text]:
    records = context.analysis.table(HEAD_TO_HEAD)
    if "improvement" not in records or records["improvement"].isna().all():
        return
    once = "; a function counts once, by the mean over its dimensions" * counts_functions(context)
    yield say(
        "The probability of improvement is the mean of Â₁₂ over the problems that both algorithms "
        f"ran [@agarwal2021]{once}."
    )
    if records["improvement_low"].notna().any():
        yield say(
            f"Its {context.interval_kind} interval is a Wilson interval with the variance of "
            "DeLong et al. [@delong1988], and speaks of these problems alone."
        )


def improvement_values(context: Context, scope: Scope) -> Iterator[NamedValue]:
    if len(scope.table(HEAD_TO_HEAD)) > _MOST_VALUES:
        return
    for name, rivals in improvements(scope).items():
        for rival, each in rivals.items():
            for end, text in zip(("", "_low", "_high"), each.printed(), strict=True):
                yield ACROSS_PROBLEMS, name, f"improvement{end}:{rival}", text
