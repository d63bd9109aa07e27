"""The rank diagram, drawn from the post-hoc test's own outcomes."""

from collections.abc import Callable, Iterator
from itertools import combinations

from ecreport.compose.context import Context
from ecreport.compose.rank.ranking import post_hocs
from ecreport.compose.scope import Scope
from ecreport.compose.text.numbers import decimals, exact
from ecreport.compose.text.phrases import listed, say, sentences
from ecreport.compose.text.terms import ranking_procedure
from ecreport.model.document import Figure
from ecreport.model.methods import POST_HOC_METHODS
from ecreport.model.plots import RankDiagram
from ecreport.model.text import Text

_MOST_ALGORITHMS = 100
_MOST_LISTED_PAIRS = 30
_MOST_LINKS = 8
# A sentence, the word between the two of a pair, and what stands for many pairs.
_UNJOINED = "Also inconclusive: {pairs}.", "with", "{:,} pairs that no bar joins"
_UPSETS = (
    "Against the order of the mean ranks, the test favours {pairs}.",
    "over",
    "the worse ranked of {:,} pairs",
)


def rank_diagram(context: Context, scope: Scope) -> Iterator[Figure]:
    if not (context.draws and 2 <= len(scope.ranks) <= _MOST_ALGORITHMS):
        return
    names, results = list(scope.ranks), post_hocs(scope)
    if not results:
        return

    def differ(one: int, other: int) -> bool:
        return one != other and results[names[one], names[other]].outcome != "inconclusive"

    control = None if scope.control is None else names.index(scope.control)
    bars = joining_bars(len(names), differ) if control is None else ()
    unjoined = [] if control is not None else _unjoined(len(names), bars, differ)
    position, ranks = {name: number for number, name in enumerate(names)}, scope.ranks
    upsets = sorted(
        (position[winner], position[loser])
        for (winner, loser), result in results.items()
        if result.outcome == "better" and ranks[winner] > ranks[loser]
    )
    critical = None
    if POST_HOC_METHODS[context.design.ranking_test].covers_all_pairs:
        critical = next(iter(results.values())).critical_difference
    plot = RankDiagram(
        series=tuple(map(context.series, names)),
        ranks=tuple(scope.ranks.values()),
        rank_labels=tuple(decimals(rank, 2) for rank in ranks.values()),
        bars=bars,
        critical_difference=critical,
        critical_label="" if critical is None else f"CD = {decimals(critical, 2)}",
        control=control,
        differs_from_control=tuple(
            index for index in range(len(names)) if control is not None and differ(control, index)
        ),
        links=tuple(unjoined) if len(unjoined) <= _MOST_LINKS else (),
        upsets=tuple(upsets[:_MOST_LISTED_PAIRS]),
    )
    reading = (
        "A bar joins algorithms that the {test} cannot tell apart at α = {alpha}."
        if scope.control is None
        else "Filled circles differ significantly from {control} by the {test} at α = {alpha}."
    )
    caption = sentences(
        say("Mean ranks for {metric}; 1 is best.", metric=context.title(scope)),
        say(
            reading,
            test=ranking_procedure(context),
            alpha=exact(context.alpha),
            control=context.algorithm(scope.control or ""),
        ),
        _pairs(context, _UNJOINED, names, unjoined),
        _pairs(context, _UPSETS, names, upsets),
    )
    order = ", ".join(
        f"{s.label} {decimals(r, 2)}" for s, r in zip(plot.series, plot.ranks, strict=True)
    )
    yield Figure(context.key("ranks", scope), caption, plot, f"Mean ranks, best first: {order}.")


def joining_bars(count: int, differ: Callable[[int, int], bool]) -> tuple[tuple[int, int], ...]:
    """The longest stretches of neighbours that hold no significant pair."""
    bars: list[tuple[int, int]] = []
    last = 0
    for first in range(count):
        last = max(last, first)
        while last + 1 < count and not any(differ(i, last + 1) for i in range(first, last + 1)):
            last += 1
        if last > first and (not bars or last > bars[-1][1]):
            bars.append((first, last))
    return tuple(bars)


def _unjoined(
    count: int, bars: tuple[tuple[int, int], ...], differ: Callable[[int, int], bool]
) -> list[tuple[int, int]]:
    """The inconclusive pairs that no bar covers."""
    return [
        (i, j)
        for i, j in combinations(range(count), 2)
        if not differ(i, j) and not any(first <= i and j <= last for first, last in bars)
    ]


def _pairs(
    context: Context, wording: tuple[str, str, str], names: list[str], pairs: list[tuple[int, int]]
) -> Text:
    """A sentence that names the pairs, or counts them if they are many; nothing for none."""
    sentence, word, many = wording
    if len(pairs) > _MOST_LISTED_PAIRS:
        return say(sentence, pairs=say(f"{many.format(len(pairs))} (`data/ranking_tests.csv`)"))
    shown = [context.algorithm(name) for name in names]
    texts = [say(f"{{one}} {word} {{other}}", one=shown[i], other=shown[j]) for i, j in pairs]
    return say(sentence, pairs=listed(texts, _MOST_LISTED_PAIRS)) if pairs else ()
