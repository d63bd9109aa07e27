"""The scores of the fields of labels: their own evidence, and how they stand to each other."""

import numpy as np

from ecreport.readers.fields import PLACES, Field, Stack
from ecreport.readers.guess.roles import evidence
from ecreport.readers.guess.roles.evidence import HINTED, KNOWN, NAMED, Scores, is_outcome
from ecreport.readers.guess.roles.kinds import Columns
from ecreport.readers.guess.roles.named import NO_LABELS, is_operator, named_role
from ecreport.readers.labels import count_distinct, count_of, starts_of
from ecreport.readers.reading import RUN_ROLES
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_surely_metric, mentions_metric

_FEW, _SPARSE = 10, 0.8


def score_labels(columns: Columns, stack: Stack) -> dict[Field, Scores]:
    """Of those that may have a role."""
    labels, is_tidy = columns.labels, "algorithm" in columns.named_roles
    taken, scores = set(columns.stated.values()), dict[Field, Scores]()
    # `benchmark` may be the one suite, and `function_id` may stand beside `function`.
    for own in sorted(labels, key=_precedence):
        role = None if _goes_with_algorithm(own, columns) else named_role(own)
        is_size = role in ("dimension", "objectives")
        if role and role not in taken and own.source != "stated":
            taken.add(role)
            scores[own] = {"size" if is_size else role: NAMED}
        elif own.levels == 1:
            continue
        elif is_size or (words.is_size(own.word) and own.is_numeric):
            scores[own] = {"size": 2, None: 0}
        else:
            scores[own] = evidence.label_scores(own, is_tidy)
            if role and role not in taken:  # A title such as `Algorithm: DE`.
                scores[own] = {role: KNOWN - 0.5, None: 0}
    if sum(is_surely_metric(own.word) for own in columns.values) > 1:
        # The results name their metrics, so `selection_metric` says what a method optimised.
        for own in (f for f in scores if f.source == "column" and None in scores[f]):
            if scores[own].get("metric", 0) > 1:
                scores[own] |= {"algorithm": 0.5, "problem": -1, "metric": -2}
    rivals = [own for own in columns.values if not mentions_metric(own.word)]
    if not {"algorithm", "problem", "factor"} & taken and len(rivals) > 1:
        # Settings that stand before a column for each algorithm describe the problem.
        for own in (own for own in scores if own.source == "column" and own.is_numeric):
            is_in_blocks = 2 * starts_of(own.labels.codes).sum() <= len(stack)
            if is_in_blocks and own.word and not (named_role(own) or words.is_parameter(own.word)):
                scores[own] = {"size": KNOWN}
    _credit_grid(scores)
    _credit_described(scores, stack)
    _credit_nested(scores, columns, stack)
    _drop_repeaters(scores, columns, stack)
    return scores


def _goes_with_algorithm(one: Field, columns: Columns) -> bool:
    """Problems are crossed with algorithms, so a `function` that follows from one is none."""
    if named_role(one) != "problem" or one.source != "column" or one.levels == 1:
        return False
    rivals = [
        own
        for own in columns.labels
        if own.source == "column" and own.levels > one.levels
        if named_role(own) not in RUN_ROLES
    ]
    return len(rivals) > 1 and any(
        named_role(own) == "algorithm" and _determines(own, one) for own in rivals
    )


def _drop_repeaters(scores: dict[Field, Scores], columns: Columns, stack: Stack) -> None:
    """Spare the search the fields that only repeat others."""
    named = [own for own in scores if None not in scores[own]]
    named += [own for own, role in columns.stated.items() if role not in NO_LABELS]
    roles = {*map(named_role, named), *columns.stated.values()}
    # What the algorithm or the problem decides, such as a parameter, can be nothing else.
    sides = [own for own in named if {"algorithm", "problem"} & {*scores.get(own, ())}]
    for own in [f for f in scores if f.source == "column" and f not in named]:
        if max(scores[own].values()) < HINTED and any(_determines(side, own) for side in sides):
            del scores[own]
    if "algorithm" in roles and len(stack.tables) > 1:
        codes, length = [own.labels for own in named], len(stack)
        count = count_distinct(codes, length)
        for own in [own for own in scores if own.source in PLACES and own not in named]:
            is_open = "problem" not in roles and scores[own].get("problem", 0) >= 1
            if not is_open and count_distinct([*codes, own.labels], length) == count:
                del scores[own]
    # Of fields that say the same, the one with the most evidence is enough.
    seen: dict[tuple[int, bytes], Field] = {}
    for own in sorted(scores, key=lambda f: -max(s for role, s in scores[f].items() if role)):
        if None in scores[own] and own.levels < len(stack):
            first = seen.setdefault((own.levels, own.labels.codes.tobytes()), own)
            if first is not own and max(scores[own].values()) < KNOWN - 1:
                del scores[own]


def _credit_grid(scores: dict[Field, Scores]) -> None:
    """Where nothing else may name them, operators and their rates make the algorithms."""
    grid = [own for own in scores if is_operator(own) and not named_role(own)]
    others = [own for own in scores if own not in grid and own.levels > 1]
    if len(grid) > 1 and all(scores[own].get("algorithm", 0) < 1 for own in others):
        grid += [own for own in others if words.role_of(own.word) == "budget"]
        scores |= {own: {"algorithm": KNOWN, None: 0} for own in grid}


def _credit_described(scores: dict[Field, Scores], stack: Stack) -> None:
    """A size or an optimum goes with the problem, so the field that determines it is that."""
    about = [c for c in stack.columns if words.is_optimum(c.word) or words.is_size(c.word)]
    about = [c for c in about if c.is_numeric and len(c.word) > 1 and c.repeats and c.levels > 1]
    for own in [
        own for own in scores if -3 < scores[own].get("problem", -3) < 1 and not own.is_numeric
    ]:
        if any(_determines(own, c) and own.levels < len(stack) for c in about):
            scores[own]["problem"] = evidence.HINTED


def _credit_nested(scores: dict[Field, Scores], columns: Columns, stack: Stack) -> None:
    """Algorithms are crossed with problems. So a column whose labels go with all algorithms
    and only some of the problems is part of the problem, and the other way round."""
    named = {role: own for own in scores for role in scores[own] if scores[own][role] == NAMED}
    sides = [named[role] for role in ("algorithm", "problem") if role in named]
    free = [f for f in scores if f.source == "column" and f.word and None in scores[f]]
    if len(sides) < 2 or not free or np.ptp(np.bincount(groups := columns.groups(stack))):
        return
    for own in free:
        others = columns.groups(stack, [f for f in scores if f is not own])
        is_needed = count_of(others) < count_of(groups) and not is_outcome(own)
        if not (is_needed and own.levels <= _FEW and "algorithm" in scores[own]):
            continue
        fills = [
            count_distinct([f.labels, own.labels], len(stack)) / (f.levels * own.levels)
            for f in sides
        ]
        if max(fills) == 1 and 1 / own.levels < min(fills) < _SPARSE:
            role = "problem" if fills[0] == 1 else "algorithm"
            scores[own][role] = max(scores[own][role], evidence.HINTED + 0.5)


def _determines(one: Field, other: Field) -> bool:
    return count_distinct([one.labels, other.labels], len(one.cells)) == one.levels


def _precedence(own: Field) -> tuple[object, ...]:
    """Which of the fields that are named for one role takes it."""
    order = {"label": 0, "column": 1, "stated": 3}.get(own.source, 2)
    is_constant = own.levels == 1 and own.source != "label"
    return is_constant, order, words.rank_in_role(own.word), own.is_numeric
