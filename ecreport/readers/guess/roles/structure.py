"""How well an assignment of roles fits the structure of a stack.

The fields must tell all values apart, algorithms are crossed with problems, and a role seldom
takes several fields.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ecreport.model.limits import MAX_ALGORITHMS
from ecreport.readers.fields import PLACES, Field
from ecreport.readers.guess.roles.evidence import CLEAR, HINTED, KNOWN, Scores, is_outcome
from ecreport.readers.labels import count_distinct, groups_of, in_group_order, starts_of, varies_in
from ecreport.readers.reading import RUN_ROLES, SAMPLE_ROLES
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.dates import may_hold_date

Roles = dict[Field, str | None]

_JOINING = {"algorithm": 4, "problem": 3, "metric": 4, "run": 3}
"""What a role loses for each further field."""
_MOST_COMPARED = 100_000
_POOLING, _NESTING, _SPARSE, _HIDING = 5, 8, 3, 25


@dataclass
class Verdict:
    roles: Roles
    """Without the fields that only repeat others."""
    penalty: float = 0.0
    needs_consent: bool = False


@dataclass
class Structure:
    codes: dict[Field, np.ndarray]
    """Of each field with labels down the rows, on one row for each combination of them."""
    length: int
    scores: dict[Field, Scores]
    stated: set[Field]
    lacking_algorithms: float
    """What a reading loses if no field is its algorithms."""
    remarks: set[Field]
    """Fields that look like remarks on single runs, and so may vary within a sample."""
    trusted: bool = False
    """A tool says which columns tell its runs apart."""
    _counts: dict[frozenset[Field], int] = field(default_factory=dict)
    _groups: dict[frozenset[Field], np.ndarray] = field(default_factory=dict)

    def count(self, fields: Iterable[Field]) -> int:
        key = frozenset(own for own in fields if own.levels > 1)
        if key not in self._counts:
            self._counts[key] = count_distinct([self.codes[own] for own in key], self.length)
        return self._counts[key]

    def groups(self, fields: Iterable[Field]) -> np.ndarray:
        if (key := frozenset(fields)) not in self._groups:
            self._groups[key] = groups_of([self.codes[own] for own in key], self.length)
        return self._groups[key]

    def follows(self, one: Field, others: list[Field]) -> bool:
        """Whether the other fields determine this one."""
        return one.levels == 1 or self.count([one, *others]) == self.count(others)

    def having(self, roles: Roles, *wanted: str | None) -> list[Field]:
        return [own for own in self.codes if roles[own] in wanted]

    def judge(self, roles: Roles) -> Verdict | None:
        """None if the assignment is impossible."""
        verdict = Verdict(dict(roles))
        if [*roles.values()].count("budget") > 1:
            return None
        self._drop_repeaters(verdict)
        roles = verdict.roles
        samples, runs = self.having(roles, *SAMPLE_ROLES), self.having(roles, *RUN_ROLES)
        if "statistic" in roles.values() and {"budget", *RUN_ROLES} & {*roles.values()}:
            return None
        for role in ("algorithm", "problem"):
            fields = [own for own in roles if roles[own] == role]
            # A field with blanks cannot name all of them by itself.
            if (
                len(fields) == 1
                and None in self.scores[fields[0]]
                and "" in fields[0].labels.categories
            ):
                return None
        self._charge_joins(verdict)
        # Nothing but the lack of a better field speaks for such a role.
        verdict.needs_consent |= any(
            own.source != "row" and self._score(own, roles) < -CLEAR - 0.5
            for own in roles
            if roles[own]
        )
        if not {"algorithm", "factor"} & {*roles.values()}:
            verdict.penalty += self.lacking_algorithms
        verdict.penalty += self._uncrossed(roles)
        verdict.needs_consent |= self._has_chosen_part(roles)
        # Among equals, studies have more problems than algorithms. This never decides alone.
        algorithms, problems = (
            math.prod(own.levels for own in roles if roles[own] == role and own.source != "row")
            for role in ("algorithm", "problem")
        )
        verdict.penalty += 0.03 * (algorithms > problems) + 0.03 * (problems == 1 and not runs)
        if (
            algorithms > MAX_ALGORITHMS
            and not 1 < self.count(self.having(roles, "algorithm")) <= MAX_ALGORITHMS
        ):
            verdict.penalty += CLEAR
            verdict.needs_consent |= len({*self.having(roles, "algorithm")} - self.stated) > 1
        for own in runs:
            # Names such as hashes are runs only if no two samples share them.
            if 0 < self._score(own, roles) < 0.6 and (
                not samples or own.levels < self.count([own, *samples])
            ):
                verdict.penalty += _POOLING
        # Numbered runs that each make a sample of their own are no runs.
        if any(own.levels > 1 and self.follows(own, samples) for own in runs):
            verdict.penalty += _POOLING
        idle = self.having(roles, None)
        seeds = [own for own in idle if words.role_of(own.word) == "run"]
        if any(self._is_hidden(own, samples, runs, seeds) for own in idle):
            verdict.penalty += _HIDING
            verdict.needs_consent = True
        return verdict

    def outcome(self, roles: Roles) -> object:
        """Equal for assignments that give the same samples."""
        kinds = (("algorithm", "factor"), ("problem", "size"), ("metric",), ("statistic",))
        sets = [self.having(roles, *kind) for kind in kinds]
        is_long = self.length > _MOST_COMPARED
        partitions = (frozenset(own) if is_long else self.groups(own).tobytes() for own in sets)
        return (*partitions, *(role for own, role in roles.items() if own not in self.codes))

    def _score(self, one: Field, roles: Roles) -> float:
        return self.scores[one][roles[one]]

    def _drop_repeaters(self, verdict: Verdict) -> None:
        """Take the role from fields that add nothing. Those that bear out others keep points."""
        roles = verdict.roles
        open_fields = [own for own in self.codes if roles[own] and own not in self.stated]
        for one in sorted(open_fields, key=lambda own: self._score(own, roles)):
            role, score = roles[one], self._score(one, roles)
            peers = [own for own in self.having(roles, role) if own is not one]
            others = self.having(roles, *SAMPLE_ROLES, *(RUN_ROLES if role in RUN_ROLES else ()))
            # A size describes the problem that another field names, and cannot replace it.
            others = [f for f in others if f is not one and (role, roles[f]) != ("problem", "size")]
            if role in ("algorithm", "problem", "metric") and peers and self.follows(one, peers):
                is_same = one.levels == self.count(peers)
                if is_same or all(self._score(own, roles) > 1 for own in peers):
                    roles[one] = None
                    verdict.penalty += abs(score) * (score < 1)
            elif peers and self.follows(one, peers) and score > self._score(peers[0], roles):
                continue  # It names what a weaker field divides further.
            elif role == "size" and score > HINTED:
                continue  # Settings that stand before the results name the problem together.
            elif (score < KNOWN - 1 or (peers and score <= KNOWN)) and self.follows(one, others):
                roles[one] = None
                verdict.penalty += abs(score)

    def _charge_joins(self, verdict: Verdict) -> None:
        by_role = defaultdict(list)
        for own, role in verdict.roles.items():
            by_role[role].append(own)
        for role, cost in _JOINING.items():
            for before, own in pairwise(by_role[role]):
                if {before, own} <= self.stated:
                    continue
                weakest = min(self._score(f, verdict.roles) for f in (before, own))
                if own.whole is not None and own.whole is before.whole and role != "run":
                    verdict.penalty += 1
                    # A word behind every problem may be a variant of the algorithms, and a number
                    # behind every algorithm the size of the problems.
                    is_variant = weakest < 1 and own.is_numeric == (role == "algorithm")
                    verdict.needs_consent |= is_variant and self._are_crossed(before, own)
                    continue
                if (
                    role == "run"
                    and own.source == "row"
                    and before in self.stated
                    and before.source in PLACES
                ):
                    continue  # `--column run=file` pools the runs of the files.
                if role == "run" and not by_role["problem"]:
                    # Numbers in names that do not number the runs are those of the problems.
                    verdict.penalty += CLEAR * any(
                        f.source in PLACES
                        and not f.word
                        and 1.5 < self._score(f, verdict.roles) < HINTED
                        for f in (before, own)
                    )
                if role == "run" and {before.source, own.source} & {"row", "header"}:
                    verdict.penalty += _POOLING
                    verdict.needs_consent |= "row" not in (before.source, own.source) or (
                        before.source == "column" and not before.word
                    )
                    continue
                if role == "run" and weakest < HINTED:
                    # Small numbers beside the seeds may as well be a setting.
                    are_columns = before.source == own.source == "column"
                    verdict.needs_consent |= are_columns or self._are_crossed(before, own)
                are_settings = all(
                    0 < self._score(f, verdict.roles) <= HINTED for f in (before, own)
                )
                are_sizes = role == "problem" and all(
                    f.source == "column" and f.is_numeric for f in (before, own)
                )
                verdict.penalty += (
                    1 if are_sizes or (are_settings and role == "algorithm") else cost
                )
                verdict.needs_consent |= (weakest < 1 and role != "run") or are_settings
        # Rows that are counted beside folds or pairs are pooled too.
        if by_role["fold"] + by_role["pair"] and any(f.source == "row" for f in by_role["run"]):
            verdict.penalty += _POOLING

    def _are_crossed(self, one: Field, other: Field) -> bool:
        is_down = one in self.codes and other in self.codes
        return is_down and self.count([one, other]) == one.levels * other.levels

    def _uncrossed(self, roles: Roles) -> float:
        algorithms, problems = self.having(roles, "algorithm"), self.having(roles, "problem")
        sizes = self.count(algorithms), self.count(problems)
        if min(sizes) < 2:
            return 0
        together = self.count([*algorithms, *problems])
        return (
            _NESTING if together == max(sizes) else _SPARSE * (2 * together < sizes[0] * sizes[1])
        )

    def _has_chosen_part(self, roles: Roles) -> bool:
        """Whether a part of the algorithms' names is what they chose on each problem."""
        algorithms, problems = self.having(roles, "algorithm"), self.having(roles, "problem")
        rests = {one: [own for own in algorithms if own is not one] for one in algorithms}
        return any(
            self.follows(one, [*rest, *problems]) and not self.follows(one, rest)
            for one, rest in rests.items()
            if rest and one not in self.stated
        )

    def _is_hidden(
        self, one: Field, samples: list[Field], runs: list[Field], seeds: list[Field]
    ) -> bool:
        """Whether a field without a role is part of the design, so that its levels are pooled."""
        if self.follows(one, samples):
            return False
        is_column = one.source == "column"
        if runs or not is_column:
            if not self.follows(one, [*samples, *runs]):
                return not is_outcome(one)  # A run that was made again may find something else.
            if self.trusted or not is_column or words.role_of(one.word) == "run":
                return False
        # An identifier differs on every row, and so does not show which rows repeat one another.
        if not runs or (seeds and not self.follows(one, [*samples, *seeds])):
            return one not in self.remarks
        groups, codes = self.groups(samples), self.codes[one]
        varying = varies_in(groups, codes)
        sizes = np.bincount(groups_of([groups, codes], self.length))
        is_setting = words.is_parameter(one.word) or words.is_symbol(one.word)
        is_unnumbered = not seeds and self.count(runs) == self.length
        if is_unnumbered and sizes.min() > 1 and not self._is_note(one):
            # What runs find comes in any order, and what was set stands together in each sample.
            order = in_group_order(groups)
            stretches = (starts_of(groups[order]) | starts_of(codes[order])).sum()
            if is_setting or words.hinted_role(one.word) or stretches == len(sizes):
                return True
        splits = sizes.min() > 1 and (sizes.min() == sizes.max() or is_setting)
        return bool(splits and (2 * varying.sum() >= len(varying) or words.held_by(one.word)))

    def _is_note(self, one: Field) -> bool:
        return one in self.remarks or words.mostly(may_hold_date, one.first_cells[:20])
