"""The readings of a stack, best first: a search over the roles that its fields could have."""

import heapq
import math
from collections.abc import Iterator

import numpy as np

from ecreport.readers.fields import Field
from ecreport.readers.guess.roles.evidence import NAMED, Scores, are_far_apart, is_outcome
from ecreport.readers.guess.roles.kinds import is_balanced, is_even_remark
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.guess.roles.structure import Roles, Structure, Verdict
from ecreport.readers.labels import count_of, first_rows, groups_of, starts_of
from ecreport.readers.words import vocabulary as words

_MOST_TRIED, _MOST_KEPT, _MANY_FIELDS = 400, 5, 10
_LACKING_ALGORITHMS = 5
"""What a reading loses if it compares nothing."""


def ranked(guess: Guess, lead: float) -> list[tuple[float, Verdict]]:
    """The best assignment with its score, and a few that it leads by less than `lead`."""
    structure = _structure_of(guess)
    found: dict[object, tuple[float, Verdict]] = {}
    best, is_settled = -math.inf, True
    # Each try costs more with each open field, and among many no reading is ever clear.
    count = sum(len(own) > 1 for own in guess.scores.values())
    most = _MOST_TRIED * (_MANY_FIELDS / max(count, _MANY_FIELDS)) ** 2
    for tried, (bound, roles) in enumerate(_assignments(guess.scores)):
        is_settled = tried < most
        if bound <= best - lead or (not is_settled and (found or tried >= _MOST_TRIED)):
            break
        if verdict := structure.judge(roles):
            score, key = bound - verdict.penalty, structure.outcome(verdict.roles)
            best = max(best, score)
            if key not in found or score > found[key][0]:
                found[key] = score, verdict
    order = sorted(found.values(), key=lambda own: -own[0])[:_MOST_KEPT]
    for _, own in order:
        own.needs_consent |= not is_settled
    return [(score, own) for score, own in order if score > best - lead + 0.1]


def _assignments(scores: dict[Field, Scores]) -> Iterator[tuple[float, Roles]]:
    """Every choice of a role for each field, with the sum of their scores, from the highest."""
    options = [sorted(own.items(), key=lambda item: -item[1]) for own in scores.values()]
    heap = [(-sum(own[0][1] for own in options), (0,) * len(options), 0)]
    while heap:
        loss, picks, first = heapq.heappop(heap)
        yield -loss, {f: own[n][0] for f, own, n in zip(scores, options, picks, strict=True)}
        for at in range(first, len(options)):
            own, n = options[at], picks[at]
            if n + 1 < len(own):
                changed = (*picks[:at], n + 1, *picks[at + 1 :])
                heapq.heappush(heap, (loss + own[n][1] - own[n + 1][1], changed, at))


def _structure_of(guess: Guess) -> Structure:
    stack, length = guess.stack, count_of(guess.groups)
    down = [own for own in guess.scores if own.source not in ("header", "row")]
    down = [own for own in down if own is not guess.columns.counter]
    rows = slice(None) if length == len(stack) else first_rows(guess.groups)
    constants = [own for own in (*stack.places, guess.whole) if own.levels == 1]
    # One algorithm's results are named after it, or are a lone table with a column for each run.
    may_be_alone = any(words.is_algorithm(own.text_at(0)) for own in constants) or (
        len(stack.tables) == 1 and guess.scores.get(guess.whole, {}).get("run") == NAMED
    )
    if guess.whole in guess.scores and not (
        guess.has_problems or guess.is_bare or guess.favours(guess.whole, "run")
    ):
        may_be_alone = may_be_alone or are_far_apart(guess.columns.values)
    return Structure(
        {own: own.labels.codes[rows] for own in down},
        length,
        guess.scores,
        set(guess.stated),
        1 if may_be_alone else _LACKING_ALGORITHMS,
        {own for own in down if None in guess.scores[own] and _is_remark(own, guess)},
        bool(stack.tool) and not stack.tables[0].design,
    )


def _is_input(one: Field, guess: Guess) -> bool:
    """Whether a column such as `file` has the same labels for each algorithm, equally often."""
    algorithms = [own.labels for own in guess.scores if named_role(own) == "algorithm"]
    if not algorithms or words.hinted_role(one.word) != "problem" or one.is_numeric:
        return False
    sizes = np.bincount(groups_of([algorithms[0], one.labels], len(guess.stack)))
    is_crossed = len(sizes) == one.levels * len(algorithms[0].categories)
    return is_crossed and sizes.min() == sizes.max() > 1


def _is_remark(one: Field, guess: Guess) -> bool:
    """A remark on single runs is never the same twice, or stands scattered and unevenly."""
    if one.source != "column" or "size" in guess.scores[one] or is_even_remark(one):
        return False
    if is_outcome(one):
        return True
    is_note = words.is_bookkeeping(one.word) and not _is_input(one, guess)
    if not one.word and not one.is_numeric and is_balanced(one):
        return False  # As the marks of a mean and a deviation beside each problem.
    if is_note or not one.word or one.levels == len(guess.stack):
        return one.position > 1 or one.is_numeric
    others = guess.columns.groups(guess.stack, [f for f in guess.columns.labels if f is not one])
    sizes = np.bincount(guess.groups)
    is_scattered = starts_of(guess.groups).sum() > 1.5 * len(sizes) and np.ptp(sizes) > 0
    return bool(is_scattered and not np.ptp(np.bincount(others)) and not one.is_numeric)
