"""A design as the fewest options that state it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from ecreport.model.errors import InputError
from ecreport.readers.alternatives.assignments import CHOSEN
from ecreport.readers.alternatives.designs import AS_READ, Design, Designs
from ecreport.readers.alternatives.splits import Splits
from ecreport.readers.choices import Choice, with_choice
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.columns import sorted_columns
from ecreport.readers.guess.roles.decision import decide
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import count_distinct
from ecreport.readers.reading import Reading
from ecreport.readers.words import vocabulary as words

Roles = dict[str, list[Field]]

_MOST_PROPOSED = 12
_MOST_NAMED = 60
"""Nobody would type the names of more columns."""
_ORDER = ("algorithm", "problem", "metric", "run", "fold", "budget", "statistic")


@dataclass(frozen=True)
class Proposal:
    guess: Guess
    design: Design

    @cached_property
    def roles(self) -> Roles:
        """The fields of each role that names something."""
        found: Roles = {}
        for split, role in self.design.roles.items():
            if role in (*CHOSEN, "run"):
                found.setdefault(role, []).append(split.best(role)[1])
        roles = {role: sorted(own, key=partial(_naming_order, role)) for role, own in found.items()}
        for own, role in self.design.across.roles.items():
            roles.setdefault(role, []).append(own)
        for role, special, test in (("metric", "statistic", _has_means), ("run", "fold", _is_fold)):
            # Along a trace or in a run, a mean and a deviation are those of a population.
            is_possible = special == "fold" or not {"run", "budget"} & roles.keys()
            roles[special] = list(filter(test, roles.get(role, ())))[:is_possible]
            roles[role] = [own for own in roles.get(role, ()) if own not in roles[special]]
        return {role: roles[role] for role in _ORDER if roles.get(role)}

    @property
    def reason(self) -> str:
        found = []
        for split, role in self.design.roles.items():
            if role in CHOSEN and not split.stated:
                own = split.best(role)[1]
                clues = split.members[own]
                is_named = clues.get(f"named_{role}") or clues.get(f"hints_{role}")
                cause = "name" if is_named else "labels" if clues.get(f"{role}s") else ""
                found += [f"'{own.name}' is the {role} by its {cause}"] * bool(cause)
        return "; ".join(found) or "it fits the structure"

    def is_met_by(self, reading: Reading) -> bool:
        """Whether a reading has as many algorithms, problems and metrics, and traces alike."""

        def count(fields: list[Field], role: str) -> int:
            down = [f.labels for f in fields if f.source not in ("header", "row") and f.levels > 1]
            rows = [self.design.positions] * any(own.source == "row" for own in fields)
            # Which columns are metrics is left to the reading.
            over = [own.levels for own in fields if own.source == "header" and role != "metric"]
            return count_distinct([*down, *rows], len(self.guess.stack)) * math.prod(over)

        return ("budget" in self.roles) == bool(reading.of("budget")) and all(
            count([own for name in alike for own in self.roles.get(name, ())], role)
            == count(reading.of(*alike), role)
            for role, alike in AS_READ.items()
            if role != "budget"
        )

    def briefly(self) -> Choice:
        """The first of ever longer statements that leaves no doubt."""
        stack, tried = self.guess.stack, list[Choice]()
        for choice in (own for own in self._statements() if own not in tried):
            tried.append(choice)
            readings: dict[Stack, Reading] = {}
            try:
                settings = with_choice(self.guess.settings, choice)
                decide(Guess(stack, settings, self.guess.elsewhere), readings)
            except InputError:
                continue
            if self.is_met_by(readings[stack]):
                return choice
        return self.in_full()

    def _statements(self) -> Iterator[Choice]:
        across = self.design.across
        is_named = across.needs_naming and len(across.values) <= _MOST_NAMED
        values = {"value": [*across.values]} if is_named else {}
        roles = {r: own for r, own in self.roles.items() if not self._is_evident(r, own)}
        sides = {role: own for role, own in roles.items() if role in ("algorithm", "problem")}
        is_enough = sides and not {"metric", "statistic", "fold"} & roles.keys()
        yield from (self._choice(own | values) for own in ([sides] if is_enough else []) + [roles])
        yield self._choice(self.roles | values)

    def in_full(self) -> Choice:
        """With every role, and with what has none."""
        guess, roles, across = self.guess, dict(self.roles), self.design.across
        if self.design.counts_rows and guess.row not in roles.get("run", ()):
            roles["run"] = [*roles.get("run", ()), guess.row]
        used = {own for fields in roles.values() for own in fields}
        try:
            columns = sorted_columns(guess.stack, with_choice(guess.settings, self._choice(roles)))
        except InputError:
            return self._choice(roles)
        spare = [own for own in (*columns.labels, columns.counter) if own and own.levels > 1]
        values = [own for own in across.values if own not in used]
        placed = used | {*values}
        roles["ignore"] = [own for own in spare if own not in placed]
        more = [own for own in columns.values if not (own in placed or own.word)]
        if len(values) > _MOST_NAMED:
            roles["ignore"] += more[:_MOST_NAMED]
        elif across.needs_naming or more or not {*values} <= {*columns.values}:
            roles["value"] = values
        return self._choice(roles)

    def _is_evident(self, role: str, fields: list[Field]) -> bool:
        if len(fields) > 1:
            return role == "problem" and {*map(named_role, fields)} == {role, "dimension"}
        own = fields[0]
        is_usual = (own.source, role) in (("row", "run"), ("header", "metric")) and not own.whole
        is_open = len(self.guess.scores.get(own, ())) != 1
        return is_usual or (role in (named_role(own), words.role_of(own.word)) and not is_open)

    def _choice(self, roles: Roles) -> Choice:
        # A comma would end the name, and names are found without their punctuation.
        names = {
            role: tuple(f.name.replace(",", " ") for f in own if f not in self.guess.stated)
            for role, own in roles.items()
        }
        factors = names.pop("algorithm") if self._are_factors(roles.get("algorithm", [])) else ()
        column = {role: own for role, own in names.items() if own}
        return {"column": column} | ({"factor": factors} if factors else {})

    def _are_factors(self, fields: list[Field]) -> bool:
        """Whether they are columns of settings, all of whose combinations were run."""
        if len(fields) < 2 or any(own.source != "column" or named_role(own) for own in fields):
            return False
        count = count_distinct([own.labels for own in fields], len(self.guess.stack))
        return count == math.prod(own.levels for own in fields)


def proposals(guess: Guess) -> list[Proposal]:
    """The likeliest first."""
    ranked = islice(Designs(Splits(guess)).ranked(), _MOST_PROPOSED)
    return [Proposal(guess, design) for design in ranked]


def _naming_order(role: str, own: Field) -> tuple[bool, bool]:
    """Names come before settings, and otherwise fields stay in their order."""
    is_setting = own.source == "row" or (own.word != "" and own.is_numeric)
    return named_role(own) != role, is_setting


def _has_means(own: Field) -> bool:
    return own.source != "row" and {"mean", "std"} <= {*map(words.statistic_of, own.examples)}


def _is_fold(own: Field) -> bool:
    return any(words.role_of(word) == "fold" for word in (own.word, *words.words_of(own.word)))
