"""Every way to give a stack's fields their roles, ranked by the fields' clues and by structure."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ecreport.model.limits import MAX_ALGORITHMS
from ecreport.readers.alternatives.headings import Across, acrosses
from ecreport.readers.alternatives.splits import Split, Splits
from ecreport.readers.alternatives.weights import WEIGHTS, costs_of
from ecreport.readers.fields import Field
from ecreport.readers.guess.ranking import ranked
from ecreport.readers.guess.structure import Roles
from ecreport.readers.labels import count_of, first_rows, groups_of

CHOSEN = ("algorithm", "problem", "metric", "budget")
"""The roles that are chosen. Those of the other fields follow from them."""
ROLES = (*CHOSEN, "run", "varies", "of_problem", "of_algorithm", "of_sample")
ALGORITHM, PROBLEM, METRIC, BUDGET, RUN, VARIES, OF_PROBLEM, OF_ALGORITHM, OF_SAMPLE = range(9)
_OPEN = len(CHOSEN)
_OUTLINED = (
    ("algorithm", "factor"),
    ("problem", "size", "group"),
    ("metric", "statistic"),
    ("budget",),
)
_MOST_ASSIGNMENTS, _MOST_CHOOSING = 20_000, 10
_FEW_VALUES = 40
_LEAD, _FAVOURED = 9.0, 2.0
_HOPELESS = 12.0


Outline = list[tuple[int, int]]
"""For each chosen role: the splits that follow from its fields, and the number of its headings."""


def _is_text(own: Field) -> bool:
    return own.source != "row" and not own.is_numeric


@dataclass(frozen=True)
class Design:
    roles: dict[Split, str]
    across: Across
    counts_rows: bool
    """The fields leave rows that only their position tells apart."""
    positions: np.ndarray
    cost: float


class Designs:
    def __init__(self, splits: Splits) -> None:
        self.splits, self.found, self.length = splits, splits.found, len(splits.rows)
        self.codes = np.array([own.codes for own in self.found]).reshape(-1, self.length)
        self.bits = 1 << np.arange(len(self.found))
        positions = {splits.guess.row, *splits.rising}
        self.is_row = np.array([positions.issuperset(own.members) for own in self.found], bool)
        self._groups = {0: np.zeros(self.length, np.int32)}
        self._known: dict[int, tuple[int, int, int]] = {}
        self.points = np.array(
            [[own.best(role)[0] for role in ROLES] for own in self.found]
        ).reshape(-1, len(ROLES))
        # Results follow from any labels that leave one row each, which says nothing for those.
        self.is_result = np.array([{*s.members} <= {*splits.results} for s in self.found], bool)
        self.is_text = np.array([any(map(_is_text, s.members)) for s in self.found], bool)
        self.points[self.is_result, VARIES:] = 0
        self.roles = self._completed(self._without_idle(self._assignments()))
        self.acrosses = acrosses(splits)
        guessed = ranked(splits.guess, _LEAD)
        self.guessed = [
            (self._outline(own.roles), 1 - (guessed[0][0] - score) / _LEAD)
            for score, own in guessed
        ]
        own = self.points[np.arange(len(self.found)), self.roles].sum(axis=1)
        self.scores = np.array([own + self._across_score(across) for across in self.acrosses])

    def ranked(self) -> Iterator[Design]:
        """Those that give different samples, the likeliest first."""
        across, row = np.nonzero(np.isfinite(self.scores))
        costs, seen = costs_of(self.scores[across, row]) if len(row) else np.zeros(0), set()
        # What the names and the structure alone leave open is never far behind.
        for outline, support in self.guessed:
            is_same = np.array([self._have(outline, own) for own in self.acrosses])
            if len(row) and (same := np.flatnonzero(is_same[across, row])).size:
                best = same[costs[same].argmin()]
                costs[best] = min(costs[best], costs.min() + _FAVOURED + _LEAD * (1 - support))
        for at in np.argsort(costs, kind="stable"):
            if (key := (across[at], self.outcome(row[at]))) not in seen:
                seen.add(key)
                roles = {s: ROLES[n] for s, n in zip(self.found, self.roles[row[at]], strict=True)}
                counts_rows = self.apart[row[at]] < self.length
                own, positions = self.acrosses[across[at]], self.splits.positions
                yield Design(roles, own, counts_rows, positions, float(costs[at]))

    def outcome(self, row: int) -> tuple[int, ...]:
        follow = (self._facts(int(self.masks[n][row]))[1] for n in (ALGORITHM, PROBLEM, METRIC))
        return (*follow, bool(self.masks[BUDGET][row]))

    def _outline(self, given: Roles) -> Outline:
        found = []
        for roles in _OUTLINED:
            fields = [own for own in given if given[own] in roles]
            mask = self.bits @ np.array(
                [not {*s.members}.isdisjoint(fields) for s in self.found], int
            )
            over = math.prod(own.levels for own in fields if own.source == "header")
            found.append((self._facts(int(mask))[1], over))
        return found

    def _have(self, outline: Outline, across: Across) -> np.ndarray:
        """Which assignments have an outline."""
        algorithm, problem, metric, budget = outline
        has_budget = (self.masks[BUDGET] > 0) | ("budget" in across.roles.values())
        is_same = (self.of_algorithm == algorithm[0]) & (self.of_problem == problem[0])
        is_same &= (self.of_metric == metric[0]) & (has_budget == (budget != (0, 1)))
        over = across.count("algorithm"), across.count("problem")
        return np.asarray(is_same & (over == (algorithm[1], problem[1])))

    def _groups_of(self, mask: int) -> np.ndarray:
        if mask not in self._groups:
            last = mask.bit_length() - 1
            earlier = self._groups_of(mask ^ (1 << last))
            self._groups[mask] = groups_of([earlier, self.codes[last]], self.length)
        return self._groups[mask]

    def _facts(self, mask: int) -> tuple[int, int, int]:
        """Of some splits together: how many groups they make, which splits follow from them, and
        how many of the groups have the commonest size."""
        if mask not in self._known:
            groups = self._groups_of(mask)
            follow = (self.codes == self.codes[:, first_rows(groups)[groups]]).all(axis=1)
            usual = int(np.bincount(np.bincount(groups)).max())
            self._known[mask] = count_of(groups), int(self.bits @ follow), usual
        return self._known[mask]

    def _for_each(self, masks: np.ndarray) -> np.ndarray:
        distinct, inverse = np.unique(masks, return_inverse=True)
        return np.array([self._facts(own) for own in distinct.tolist()]).reshape(-1, 3)[inverse].T

    def _assignments(self) -> np.ndarray:
        """A row for each, without the least likely roles where there would be too many."""
        allowed = [[_OPEN] for _ in self.found]
        gains = self.points[:, :_OPEN] - self.points[:, [RUN, VARIES]].max(axis=1, keepdims=True)
        best = np.maximum(gains.max(axis=1, initial=0), 0)
        pairs = sorted(np.ndindex(gains.shape), key=lambda at: best[at[0]] / 2 - gains[at])
        for n, split in enumerate(self.found):
            if split.stated in CHOSEN:
                allowed[n] = [CHOSEN.index(split.stated)]
        for n, role in pairs:
            is_numeric = not all(map(_is_text, self.found[n].members))
            if self.found[n].stated or gains[n, role] < -_HOPELESS:
                continue
            size = math.prod(map(len, allowed)) // len(allowed[n]) * (len(allowed[n]) + 1)
            has_room = len(allowed[n]) > 1 or sum(len(own) > 1 for own in allowed) < _MOST_CHOOSING
            if size <= _MOST_ASSIGNMENTS and has_room and (is_numeric or role != BUDGET):
                allowed[n].append(role)
        picks = np.zeros((1, 0), np.int8)
        for own in allowed:
            last = np.tile(np.array(own, np.int8), len(picks))
            picks = np.column_stack([picks.repeat(len(own), axis=0), last])
        free = picks[:, [not own.stated for own in self.found]]
        return picks[((free == METRIC).sum(axis=1) < 2) & ((picks == BUDGET).sum(axis=1) < 2)]

    def _without_idle(self, picks: np.ndarray) -> np.ndarray:
        """A field must add something to the others of its role, and a budget to all of them."""
        kept = np.ones(len(picks), bool)
        masks = [(picks == role) @ self.bits for role in range(_OPEN)]
        for n, bit in enumerate(self.bits.tolist()):
            peers = np.choose(picks[:, n], [*masks[:METRIC], *[sum(masks)] * 2, 0]) & ~bit
            if not self.found[n].stated:
                kept &= (picks[:, n] == _OPEN) | (self._for_each(peers)[1] & bit == 0)
        # Several fields need not stand in for one that says the same.
        alone = [self._facts(bit)[1] for bit in self.bits[self.is_text].tolist()]
        stated = self.bits @ np.array([bool(own.stated) for own in self.found], int)
        for mask in masks[:METRIC]:
            are_several = (mask & (mask - 1) > 0) & (mask & stated == 0)
            kept &= ~(are_several & np.isin(self._for_each(mask)[1], alone))
        return np.asarray(picks[kept])

    def _completed(self, picks: np.ndarray) -> np.ndarray:
        self.masks = [(picks == role) @ self.bits for role in range(_OPEN)]
        self.algorithms, self.of_algorithm, _ = self._for_each(self.masks[ALGORITHM])
        self.problems, self.of_problem, _ = self._for_each(self.masks[PROBLEM])
        self.of_metric = self._for_each(self.masks[METRIC])[1]
        self.blocks = self._for_each(self.masks[PROBLEM] | self.masks[METRIC])[0]
        self.samples = self._for_each(np.sum(self.masks[:BUDGET], axis=0))[0]
        self.cells, of_cell, self.usual = self._for_each(np.sum(self.masks, axis=0))
        is_run = (self.points[:, RUN] > self.points[:, VARIES]) & ~self.is_result
        is_run = np.array([own.stated == "run" for own in self.found], bool) | is_run
        follows = [
            own[:, None] & self.bits > 0 for own in (self.of_problem, self.of_algorithm, of_cell)
        ]
        rest = np.select([*follows, is_run], [OF_PROBLEM, OF_ALGORITHM, OF_SAMPLE, RUN], VARIES)
        roles = np.where(picks == _OPEN, rest, picks)
        self.apart = self._for_each(sum(self.masks) | ((roles == RUN) & ~self.is_row) @ self.bits)[
            0
        ]
        # The position of a row counts only where nothing else tells the rows apart.
        are_counted = np.where(3 * self.apart < 2 * self.length, RUN, OF_SAMPLE)[:, None]
        return np.where(self.is_row & (picks == _OPEN), are_counted, roles)

    def structure(self, across: Across) -> dict[str, np.ndarray]:
        """The clues in the study that each assignment would give."""
        given = list(across.roles.values())
        algorithms = self.algorithms * across.count("algorithm")
        problems = self.problems * across.count("problem")
        has_budget = (self.masks[BUDGET] > 0) | ("budget" in given)
        runs = self.length / self.cells * across.count("run")
        fields = [(self.roles == n).sum(axis=1) + given.count(ROLES[n]) for n in range(VARIES)]
        fill = self.samples / (self.algorithms * self.blocks)
        is_nested = (self.samples == np.maximum(self.algorithms, self.blocks)) & (fill < 1)
        levels = np.log10(self.codes.max(axis=1, initial=0) + 1)
        spans = [(self.roles == role) @ levels for role in (ALGORITHM, PROBLEM)]
        guessed = np.zeros(len(self.roles))
        for outline, support in self.guessed:
            guessed = np.maximum(guessed, support * self._have(outline, across))
        # A few values say little, and leave more to the names and the structure.
        scarcity = _FEW_VALUES / (_FEW_VALUES + self.length * len(across.values))
        return {
            "guessed": guessed,
            "guessed_best": guessed == 1,
            "guessed_of_few": guessed * scarcity,
            "no_algorithm": algorithms == 1,
            "no_problem": problems == 1,
            "algorithm_fields": np.sqrt(np.maximum(fields[ALGORITHM] - 1, 0)),
            "problem_fields": np.sqrt(np.maximum(fields[PROBLEM] - 1, 0)),
            "many_fields": np.maximum(fields[PROBLEM] - 2, 0),
            "metric_fields": np.maximum(fields[METRIC] - 1, 0),
            "run_fields": np.maximum(fields[RUN] - 1, 0),
            "algorithms": np.log10(np.maximum(algorithms / 10, 1)),
            "problems": np.log10(problems),
            "more_algorithms": (algorithms > problems) & (problems > 1),
            "gaps": 1 - fill,
            "nested": is_nested,
            "sparse_algorithms": np.minimum(spans[0] - np.log10(self.algorithms), 1),
            "sparse_problems": np.minimum(spans[1] - np.log10(self.problems), 1),
            "uneven": (1 - self.usual / self.cells) * (self.masks[BUDGET] == 0),
            "short_traces": (self.masks[BUDGET] > 0) & (self.cells < 5 * self.samples),
            "single": runs == 1,
            "stray_repeats": (runs > 1) & (runs < 1.5),
            "runs": np.log10(np.maximum(runs / 50, 1)),
            "unnumbered": 1 - self.apart / self.length,
            "traces": has_budget,
            "one_number": (runs == 1) & (problems == 1) & ~has_budget,
        }

    def _is_ever_blank(self, role: int) -> np.ndarray:
        """Whether some row has no label in any of the role's fields."""
        masks = self.masks[role]
        return (masks > 0) & (masks[:, None] & self._filled == 0).any(axis=1)

    @cached_property
    def _filled(self) -> np.ndarray:
        """The sets of splits that have labels on one row."""
        blanks = np.array([own.blanks for own in self.found], bool).reshape(-1, self.length)
        return np.unique(self.bits @ ~blanks)

    def _across_score(self, across: Across) -> np.ndarray:
        weights = WEIGHTS["design"]
        score = across.score + sum(weights[n] * own for n, own in self.structure(across).items())
        is_open = len(across.values) > 1 and [*across.roles.values()] == ["metric"]
        values = () if is_open else across.values
        taken = self.bits @ np.array([not {*s.members}.isdisjoint(values) for s in self.found], int)
        is_impossible = sum(self.masks) & taken > 0
        is_impossible |= self._is_ever_blank(ALGORITHM) & (across.count("algorithm") == 1)
        is_impossible |= self._is_ever_blank(PROBLEM)
        is_impossible |= (self.masks[BUDGET] > 0) & ("budget" in across.roles.values())
        is_impossible |= self.algorithms * across.count("algorithm") > MAX_ALGORITHMS
        return np.where(is_impossible, -np.inf, score)
