"""The roles of a stack's rows and headings together, ranked by their clues and by structure."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ecreport.model.limits import MAX_ALGORITHMS
from ecreport.readers.alternatives.assignments import (
    ALGORITHM,
    BUDGET,
    METRIC,
    PROBLEM,
    ROLES,
    RUN,
    VARIES,
    Assignments,
)
from ecreport.readers.alternatives.clues import USUAL_RUNS
from ecreport.readers.alternatives.headings import Across, acrosses
from ecreport.readers.alternatives.splits import Split, Splits
from ecreport.readers.alternatives.weights import WEIGHTS, costs_of
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.guess.roles.ranking import ranked
from ecreport.readers.guess.roles.structure import Roles

Outline = list[tuple[int, int]]
"""For each chosen role: the splits that follow from its fields, and the number of its headings."""

AS_READ = {
    "algorithm": ("algorithm", "factor"),
    "problem": ("problem", "size", "group"),
    "metric": ("metric", "statistic"),
    "budget": ("budget",),
}
"""For each chosen role, those of a reading that amount to it."""
_FEW_VALUES, _MOST_METRICS = 40, 300
_LEAD, _FAVOURED, _NEIGHBOUR = 9.0, 2.0, 0.6


@dataclass(frozen=True)
class Design:
    roles: dict[Split, str]
    across: Across
    counts_rows: bool
    """The fields leave rows that only their position tells apart."""
    positions: np.ndarray
    cost: float


class Designs(Assignments):
    def __init__(self, splits: Splits) -> None:
        super().__init__(splits)
        self.acrosses = acrosses(splits)
        guessed = ranked(splits.guess, _LEAD)
        firsts = (next(iter(own.members)) for own in self.found)
        names = [own if own.word else own.whole or own for own in firsts]
        self.of_name = np.array([[a is b for b in dict.fromkeys(names)] for a in names], bool)
        self.of_name = self.of_name.reshape(len(names), len({*names}))
        """For each split, which name it is a part of."""
        self.guessed = [
            (self._outline(own.roles), 1 - (guessed[0][0] - score) / _LEAD)
            for score, own in guessed
        ]
        for _, best in guessed[:1]:
            self.guessed += [(self._outline(own), _NEIGHBOUR) for own in _neighbours(best.roles)]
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
        """Equal for assignments that give the same samples."""
        follow = (self.of_algorithm, self.of_problem, self.of_metric)
        return (*(int(own[row]) for own in follow), bool(self.masks[BUDGET][row]))

    def _outline(self, given: Roles) -> Outline:
        found = []
        for roles in AS_READ.values():
            fields = [own for own in given if given[own] in roles]
            over = math.prod(own.levels for own in fields if own.source == "header")
            found.append((self.facts(self.mask_of(fields))[1], over))
        return found

    def _have(self, outline: Outline, across: Across) -> np.ndarray:
        """Which assignments have an outline."""
        algorithm, problem, metric, budget = outline
        has_budget = (self.masks[BUDGET] > 0) | ("budget" in across.roles.values())
        is_same = (self.of_algorithm == algorithm[0]) & (self.of_problem == problem[0])
        is_same &= (self.of_metric == metric[0]) & (has_budget == (budget != (0, 1)))
        over = across.counts["algorithm"], across.counts["problem"]
        return np.asarray(is_same & (over == (algorithm[1], problem[1])))

    def structure(self, across: Across) -> dict[str, np.ndarray]:
        """The clues in the study that each assignment would give."""
        given = list(across.roles.values())
        algorithms = self.algorithms * across.counts["algorithm"]
        problems = self.problems * across.counts["problem"]
        has_budget = (self.masks[BUDGET] > 0) | ("budget" in given)
        runs = self.length / self.cells * across.counts["run"]
        every = [(self.roles == n).sum(axis=1) for n in range(VARIES)]
        # The parts of one name are as good as one field.
        names = [((self.roles == n) @ self.of_name).sum(axis=1) for n in range(VARIES)]
        fields = [own + given.count(role) for own, role in zip(names, ROLES, strict=False)]
        fill = self.samples / (self.algorithms * self.blocks)
        is_nested = (self.samples == np.maximum(self.algorithms, self.blocks)) & (fill < 1)
        levels = np.log10(self.codes.max(axis=1, initial=0) + 1)
        spans = [(self.roles == role) @ levels for role in (ALGORITHM, PROBLEM)]
        is_numbered = ((self.roles == RUN) & ~self.is_row).any(axis=1)
        guessed = np.zeros(len(self.roles))
        for outline, support in self.guessed:
            guessed = np.maximum(guessed, support * self._have(outline, across))
        # A few values say little, and leave more to the names and the structure.
        scarcity = _FEW_VALUES / (_FEW_VALUES + self.length * len(across.values))
        return {
            "guessed": guessed * scarcity,
            "no_algorithm": algorithms == 1,
            "no_problem": problems == 1,
            "algorithm_fields": np.sqrt(np.maximum(fields[ALGORITHM] - 1, 0)),
            "problem_fields": np.sqrt(np.maximum(fields[PROBLEM] - 1, 0)),
            "joined_parts": sum(every) - sum(names),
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
            "stray_repeats": (runs > 1) & (runs < 1.5),
            "runs": np.log10(np.maximum(runs / 50, 1)),
            "unnumbered": 1 - self.apart / self.length,
            "repeated_runs": is_numbered & (self.apart < self.length),
            "usual_size": np.isin(runs, USUAL_RUNS),
            "many_problems": np.log10(np.maximum(problems / 100, 1)),
            "metrics": np.log10(self.blocks / self.problems * across.counts["metric"]),
            "single_values": (runs == 1) & ~has_budget,
            "two_runs": runs == 2,
            "two_problems": problems == 2,
            "two_algorithms": algorithms == 2,
            "traces": has_budget,
            "one_number": (runs == 1) & (problems == 1) & ~has_budget,
        }

    def _across_score(self, across: Across) -> np.ndarray:
        weights = WEIGHTS["design"]
        score = across.score + sum(weights[n] * own for n, own in self.structure(across).items())
        is_open = len(across.values) > 1 and [*across.roles.values()] == ["metric"]
        values = () if is_open else across.values
        taken = self.bits @ self._where(lambda own: {*own.members} <= {*values})
        is_impossible = self.masks.sum(axis=0) & taken > 0
        is_impossible |= self.is_ever_blank(self.masks[ALGORITHM]) & (
            across.counts["algorithm"] == 1
        )
        is_impossible |= self.is_ever_blank(self.masks[PROBLEM])
        is_impossible |= self.is_ever_blank(self.masks[BUDGET])
        is_impossible |= (self.masks[BUDGET] > 0) & ("budget" in across.roles.values())
        is_impossible |= self.algorithms * across.counts["algorithm"] > MAX_ALGORITHMS
        is_impossible |= self.blocks > _MOST_METRICS * self.problems
        return np.where(is_impossible, -np.inf, score)


def _neighbours(roles: Roles) -> Iterator[Roles]:
    """What is always possible: the sides the other way round, and names that stay whole."""
    sides = ROLES[:METRIC]
    if not any(named_role(own) in sides for own in roles):
        swapped = dict(zip(sides, reversed(sides), strict=True))
        yield {own: swapped.get(role or "", role) for own, role in roles.items()}
    parts = [own for own in roles if own.whole and roles[own] and not own.word]
    firsts = {own.whole: roles[own] for own in reversed(parts)}
    whole = roles | {own: firsts[own.whole] for own in parts}
    if whole != roles and {*sides} <= {*whole.values()}:
        yield whole
