"""Every way to give roles to the fields down a stack's rows, and the samples that each makes.

A set of splits is held as an integer, with a bit for each. Arrays have a row for each assignment.
"""

import math
from collections.abc import Callable, Collection
from functools import cached_property

import numpy as np

from ecreport.readers.alternatives.splits import Split, Splits
from ecreport.readers.fields import Field
from ecreport.readers.labels import count_of, first_rows, groups_of

CHOSEN = ("algorithm", "problem", "metric", "budget")
"""The roles that are chosen. Those of the other fields follow from them."""
ROLES = (*CHOSEN, "run", "varies", "of_problem", "of_algorithm", "of_sample")
"""A field with none of the first five varies within a sample, or follows from what it names."""
ALGORITHM, PROBLEM, METRIC, BUDGET, RUN, VARIES, OF_PROBLEM, OF_ALGORITHM, OF_SAMPLE = range(9)
_OPEN = len(CHOSEN)
_MOST_ASSIGNMENTS, _MOST_CHOOSING = 20_000, 10
_HOPELESS = 12.0
"""A role is not tried for a field that scores so much better without one."""


class Assignments:
    def __init__(self, splits: Splits) -> None:
        self.splits, self.found, self.length = splits, splits.found, len(splits.rows)
        self.codes = np.array([own.codes for own in self.found]).reshape(-1, self.length)
        self.bits = 1 << np.arange(len(self.found))
        self._groups = {0: np.zeros(self.length, np.int32)}
        self._known: dict[int, tuple[int, int, int]] = {}
        positions = {splits.guess.row, *splits.rising}
        self.is_row = self._where(lambda own: positions.issuperset(own.members))
        self.is_result = self._where(lambda own: {*own.members} <= {*splits.results})
        scores = [[own.best(role)[0] for role in ROLES] for own in self.found]
        self.points = np.array(scores).reshape(-1, len(ROLES))
        # Results follow from any labels that leave one row each, which says nothing for those.
        self.points[self.is_result, VARIES:] = 0
        picks = self._without_idle(self._choices())
        self.masks = self._masks(picks)
        self.algorithms, self.of_algorithm, _ = self._for_each(self.masks[ALGORITHM])
        self.problems, self.of_problem, _ = self._for_each(self.masks[PROBLEM])
        self.of_metric = self._for_each(self.masks[METRIC])[1]
        self.blocks = self._for_each(self.masks[PROBLEM] | self.masks[METRIC])[0]
        self.samples = self._for_each(self.masks[:BUDGET].sum(axis=0))[0]
        self.cells, self.of_cell, self.usual = self._for_each(self.masks.sum(axis=0))
        """A cell is a sample at one budget."""
        self.roles, self.apart = self._completed(picks)

    def mask_of(self, fields: Collection[Field]) -> int:
        return int(self.bits @ self._where(lambda own: not {*own.members}.isdisjoint(fields)))

    def facts(self, mask: int) -> tuple[int, int, int]:
        """Of some splits together: how many groups they make, which splits follow from them, and
        how many of the groups have the commonest size."""
        if mask not in self._known:
            groups = self._groups_of(mask)
            follow = (self.codes == self.codes[:, first_rows(groups)[groups]]).all(axis=1)
            usual = int(np.bincount(np.bincount(groups)).max())
            self._known[mask] = count_of(groups), int(self.bits @ follow), usual
        return self._known[mask]

    def is_ever_blank(self, masks: np.ndarray) -> np.ndarray:
        """Whether some row has no label in any of the splits."""
        return np.asarray((masks > 0) & (masks[:, None] & self._filled == 0).any(axis=1))

    @cached_property
    def _filled(self) -> np.ndarray:
        """The sets of splits that have labels on one row."""
        blanks = np.array([own.blanks for own in self.found], bool).reshape(-1, self.length)
        return np.unique(self.bits @ ~blanks)

    def _where(self, test: Callable[[Split], object]) -> np.ndarray:
        return np.array([bool(test(own)) for own in self.found], bool)

    def _masks(self, picks: np.ndarray) -> np.ndarray:
        """For each chosen role, the splits that have it."""
        return np.array([(picks == role) @ self.bits for role in range(_OPEN)])

    def _groups_of(self, mask: int) -> np.ndarray:
        if mask not in self._groups:
            last = mask.bit_length() - 1
            earlier = self._groups_of(mask ^ (1 << last))
            self._groups[mask] = groups_of([earlier, self.codes[last]], self.length)
        return self._groups[mask]

    def _for_each(self, masks: np.ndarray) -> np.ndarray:
        distinct, inverse = np.unique(masks, return_inverse=True)
        return np.array([self.facts(own) for own in distinct.tolist()]).reshape(-1, 3)[inverse].T

    def _choices(self) -> np.ndarray:
        """The chosen roles, without the least likely roles where there would be too many."""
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
        metrics = (picks[:, self._where(lambda own: not own.stated)] == METRIC).sum(axis=1)
        return np.asarray(picks[(metrics < 2) & ((picks == BUDGET).sum(axis=1) < 2)])

    def _without_idle(self, picks: np.ndarray) -> np.ndarray:
        """A field must add something to the others of its role, and a budget to all of them."""
        kept = np.ones(len(picks), bool)
        masks = self._masks(picks)
        for n, bit in enumerate(self.bits.tolist()):
            peers = np.choose(picks[:, n], [*masks[:METRIC], *[masks.sum(axis=0)] * 2, 0]) & ~bit
            if not self.found[n].stated:
                # A setting that is blank for one algorithm tells it apart, but does not name it.
                adds = (self._for_each(peers)[1] & bit == 0) | self.is_ever_blank(peers)
                kept &= (picks[:, n] == _OPEN) | adds
        # Several fields need not stand in for one that says the same.
        texts = self.bits[self._where(_has_names)]
        alone = [self.facts(bit)[1] for bit in texts.tolist()]
        stated = self.bits @ self._where(lambda own: own.stated)
        for mask in masks[:METRIC]:
            are_several = (mask & (mask - 1) > 0) & (mask & stated == 0)
            kept &= ~(are_several & np.isin(self._for_each(mask)[1], alone))
        return np.asarray(picks[kept])

    def _completed(self, picks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The roles of all splits, and how many rows they tell apart without counting them."""
        is_run = (self.points[:, RUN] > self.points[:, VARIES]) & ~self.is_result
        is_run |= self._where(lambda own: own.stated == "run")
        followed = (self.of_problem, self.of_algorithm, self.of_cell)
        follows = [own[:, None] & self.bits > 0 for own in followed]
        rest = np.select([*follows, is_run], [OF_PROBLEM, OF_ALGORITHM, OF_SAMPLE, RUN], VARIES)
        roles = np.where(picks == _OPEN, rest, picks)
        runs = ((roles == RUN) & ~self.is_row) @ self.bits
        apart = self._for_each(self.masks.sum(axis=0) | runs)[0]
        # The position of a row counts only where nothing else tells the rows apart.
        are_counted = np.where(3 * apart < 2 * self.length, RUN, OF_SAMPLE)[:, None]
        return np.where(self.is_row & (picks == _OPEN), are_counted, roles), apart


def _has_names(split: Split) -> bool:
    return any(map(_is_text, split.members)) and not split.blanks.any()


def _is_text(own: Field) -> bool:
    return own.source != "row" and not own.is_numeric
