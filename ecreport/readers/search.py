"""Try what a doubtful input could be, the likeliest first, and offer what gives a study."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise
from typing import Any, TypeGuard

from ecreport.model.errors import InputError
from ecreport.model.inspection import SeveralReadingsError
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.alternatives.selections import Selection, ranked_selections
from ecreport.readers.alternatives.statements import Proposal, proposals
from ecreport.readers.attempt import Attempt, Input
from ecreport.readers.choices import Choice, DoubtError, arguments_of, choice_between, with_choice
from ecreport.readers.extract import new_context
from ecreport.readers.files import InputFile
from ecreport.readers.filters import kept_files
from ecreport.readers.fronts import input_of
from ecreport.readers.guess.roles.decision import OpenRolesError
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.guess.roles.trade_offs import UnstatedFrontsError
from ecreport.readers.guess.selection.globs import EVERYTHING, keeping, takes_everything
from ecreport.readers.offers import (
    MOST_OFFERED,
    UNFIT,
    Candidate,
    best_of,
    fingerprint,
    flaw_of,
    offer_of,
    ranked,
)
from ecreport.readers.reading import Reading
from ecreport.readers.table import Table

_MOST_ATTEMPTS, _MOST_SELECTIONS = 50, 8
_MOST_WORK, _WORK_OF_RANKING = 3_000_000, 100_000
"""In rows, over all attempts."""
_NEXT_CHOICE, _UNRANKED_TABLES, _FAR_BEHIND = 1.0, 4.0, 5.0
"""The costs of what the weights do not rank."""
_LONGER = 1.5
_TRUST = 0.7
"""The weights are surer of themselves than they prove to be on new inputs."""
_HOPELESS, _MOST_RIVALS = 9.0, 3


@dataclass(frozen=True)
class _Step:
    """Options to try. `longer` makes those that say the same where these prove too few."""

    settings: Settings
    cost: float = 0.0
    reason: str = ""
    longer: Callable[[], Settings] | None = None
    proposal: Proposal | None = None
    tables: frozenset[Table] | None = None
    """Those that have been selected."""
    unstated: Proposal | None = None
    """One that is still to be put into options, which takes time."""
    is_weighed: bool = False
    """Other roles for its fields have been considered."""


@dataclass
class Search:
    best: Attempt
    """At first the attempt that raised the doubt, and in the end that of the likeliest reading."""
    _waiting: list[tuple[float, int, _Step]] = field(default_factory=list)
    _found: dict[object, Candidate] = field(default_factory=dict)
    _work: int = 0
    _fault: str = ""

    def __post_init__(self) -> None:
        self._source, self._given = self.best.source, self.best.given
        self._order, self._tried = count(), [self._given]

    def stop(self, doubt: DoubtError, others: Sequence[Choice] = ()) -> InputError:
        """The one stop, with the complete readings that the doubt or `others` lead to."""
        for rank, choice in enumerate(others, 1):
            self._add(_Step(with_choice(self._given, choice), rank * _NEXT_CHOICE / 2))
        self._branch(_Step(self._given), self.best, doubt)
        while self._waiting and not self._is_enough():
            self._try(heapq.heappop(self._waiting)[2])
        if not (best := best_of(self._found.values())):
            return InputError(self._fault or str(doubt))
        self.best = best[0].attempt
        has_fault = self._fault not in ("", str(doubt))
        cause = str(doubt) + f"\nThe likeliest reading fails: {self._fault}" * has_fault
        return SeveralReadingsError(cause, tuple(own.offer for own in best))

    def _add(self, step: _Step) -> None:
        heapq.heappush(self._waiting, (step.cost, -next(self._order), step))

    def _try(self, step: _Step) -> None:
        if step.unstated:
            settings = with_choice(step.settings, step.unstated.briefly())
            step = replace(step, settings=settings, unstated=None)
        attempt, study, error = self._attempt(step.settings)
        is_amiss = not (attempt and _is_as_meant(step, attempt, error))
        if step.longer and is_amiss and (settings := step.longer()) != step.settings:
            if (
                attempt
                and step.proposal
                and _has_choices(error)
                and _is_as_meant(step, attempt, None)
            ):
                # The roles are as meant, and what else is in doubt has its own answers.
                self._add(replace(step, settings=settings, longer=None, cost=step.cost + _LONGER))
                self._branch(step, attempt, error)
                return
            step = replace(step, settings=settings)
            attempt, study, error = self._attempt(settings)
        if attempt and study:
            if step.proposal is None or _is_as_meant(step, attempt, None):
                self._enter(study, attempt, self._branch(step, attempt, None), step.reason)
        elif attempt and isinstance(error, DoubtError):
            self._branch(step, attempt, error)
        elif error and not (self._fault or self._found or self._blames(str(error), step.settings)):
            self._fault = str(error)

    def _attempt(
        self, settings: Settings
    ) -> tuple[Attempt | None, Study | None, InputError | None]:
        """Nothing, if these settings have been tried."""
        if settings in self._tried:
            return None, None, None
        self._tried.append(settings)
        attempt = None
        try:
            attempt = Attempt(self._source_under(settings), settings)
            return attempt, attempt.draft(), None
        except InputError as error:
            return attempt, None, error
        finally:
            self._work += attempt.size if attempt else 0

    def _branch(self, step: _Step, attempt: Attempt, doubt: DoubtError | None) -> float:
        """Add the steps that follow an attempt. Returns the cost of going on with its tables."""
        step = replace(step, longer=None)
        if step.tables is None and attempt.context.tables and not takes_everything(attempt.context):
            selected = self._select(step, attempt)
            # Fronts differ in shape by their number of objectives, which speaks against no file.
            is_whole = isinstance(doubt, UnstatedFrontsError)
            step = replace(selected, cost=step.cost) if is_whole else selected
        if doubt and attempt.readings and not isinstance(doubt, OpenRolesError):
            step = replace(step, is_weighed=len(attempt.guesses) == 1)
        if isinstance(doubt, OpenRolesError):
            if not (step.proposal and step.proposal.guess.stack.tables == doubt.guess.stack.tables):
                # Tables of several shapes that each raise a question are seldom one study.
                cost = step.cost + _NEXT_CHOICE * (len(attempt.stacks) > 1)
                self._propose(replace(step, cost=cost), self._proposals(doubt.guess))
        elif doubt is None and len(attempt.guesses) == 1 and not step.is_weighed:
            (stack,) = attempt.guesses
            step = self._weigh(step, attempt.guesses[stack], attempt.readings[stack])
        for rank, choice in enumerate(doubt.choices if doubt else ()):
            if choice is not EVERYTHING or "file" not in step.settings.where:
                reason = doubt.reasons[rank] if doubt and doubt.reasons else step.reason
                settings = with_choice(step.settings, choice)
                cost = step.cost + (rank + 1) * _NEXT_CHOICE
                self._add(replace(step, settings=settings, cost=cost, reason=reason))
        return step.cost

    def _select(self, step: _Step, attempt: Attempt) -> _Step:
        """Add a step for each other set of tables. Returns the one that stays with these."""
        tables, current = attempt.context.tables, _tables_of(attempt)
        try:
            stacks = (attempt.source.stacks(attempt.context, own) for own in (False, True))
            likely = ranked_selections(*stacks)
        except InputError:
            likely = [(0.0, Selection(current, {}))]
        base, left_out = self._without_file_filters(step.settings, attempt)
        for cost, own in likely[:_MOST_SELECTIONS]:

            def longer(kept: frozenset[Table] = own.tables) -> Settings:
                settings = with_choice(base, EVERYTHING)
                return with_choice(settings, keeping(kept, tables, settings, left_out))

            if (own.tables != current or own.is_joined) and cost < likely[0][0] + _FAR_BEHIND:
                settings = with_choice(base, keeping(own.tables, tables, base, left_out))
                if own.is_joined and "file" not in settings.where:
                    settings = longer()
                self._add(_Step(settings, step.cost + cost, "", longer, tables=own.tables))
        same = (cost + own.is_joined / 2 for cost, own in likely if own.tables == current)
        cost = next(same, _UNRANKED_TABLES)
        return replace(step, cost=step.cost + cost, tables=current)

    def _without_file_filters(
        self, settings: Settings, attempt: Attempt
    ) -> tuple[Settings, list[InputFile]]:
        """Without those that the search has added, and the files that they leave out."""
        filters: dict[str, Any] = {
            name: {k: v for k, v in getattr(settings, name).items() if k != "file"}
            | {k: v for k, v in getattr(self._given, name).items() if k == "file"}
            for name in ("where", "exclude")
        }
        base = replace(settings, **filters)
        before, after = (kept_files(attempt.source.files, new_context(s)) for s in (base, settings))
        lost = attempt.source.extraction.opened - {*after}
        return base, [file for file in before if file in lost]

    def _weigh(self, step: _Step, guess: Guess, reading: Reading) -> _Step:
        """Add the other designs. A reading costs more for each that is likelier."""
        found = self._proposals(guess)
        at = next((n for n, own in enumerate(found) if own.is_met_by(reading)), _MOST_RIVALS)
        ahead = min(at, _MOST_RIVALS)
        self._propose(step, found[:ahead])
        self._propose(replace(step, cost=step.cost + _NEXT_CHOICE), found[ahead:][:_MOST_RIVALS])
        return replace(step, cost=step.cost + ahead * _NEXT_CHOICE, is_weighed=True)

    def _proposals(self, guess: Guess) -> list[Proposal]:
        self._work += _WORK_OF_RANKING
        return proposals(guess)

    def _propose(self, step: _Step, found: list[Proposal]) -> None:
        for own in found:

            def longer(own: Proposal = own) -> Settings:
                return with_choice(step.settings, own.in_full())

            cost = step.cost + _TRUST * own.design.cost
            self._add(_Step(step.settings, cost, own.reason, longer, own, step.tables, own, True))

    def _enter(self, study: Study, attempt: Attempt, cost: float, reason: str) -> None:
        offer = offer_of(study, attempt, self._given, reason)
        flaw = flaw_of(study, offer.metrics, [path.resolve().name for path in self._source.paths])
        names, files = frozenset(study.algorithms), frozenset(study.sources)
        new = Candidate(offer, attempt, cost, flaw, names, files)
        old = self._found.setdefault(key := fingerprint(study), new)
        if (new.flaw, len(new.offer.options)) < (old.flaw, len(old.offer.options)):
            self._found[key] = replace(new, cost=min(old.cost, cost))

    def _is_enough(self) -> bool:
        """Whether no step that is left could be offered, or the search has taken long enough."""
        found, next_cost = self._found.values(), self._waiting[0][0]
        costs = [cost for cost, own in ranked(found) if own.flaw < UNFIT]
        if len(self._tried) > _MOST_ATTEMPTS or (costs and next_cost > costs[0] + _HOPELESS):
            return True
        if len(costs) >= MOST_OFFERED:
            # Seeking better ones is worth the time only for a small input.
            return costs[MOST_OFFERED - 1] <= next_cost or 3 * self._work > _MOST_WORK
        # A large input is offered fewer readings, so that its question comes in seconds.
        has_choice = len(found) > 1 or any(own.attempt.settings.line for own in found)
        return self._work > _MOST_WORK * (1 if has_choice else 3)

    def _blames(self, message: str, settings: Settings) -> bool:
        """Whether a fault lies in an option that the search added, and not in the input."""
        added = arguments_of(choice_between(self._given, settings))
        return any(
            message.startswith(word) or f"{word} {following}" in message
            for word, following in pairwise([*added, ""])
            if word.startswith("--")
        )

    def _source_under(self, settings: Settings) -> Input:
        """A choice may say that the input holds fronts, which are extracted otherwise."""
        source, given = self._source, self._given
        if settings.objectives == given.objectives and (
            settings.across == given.across or settings.across != "objectives"
        ):
            return source
        return input_of(source.given, settings, source.base)


def _has_choices(error: InputError | None) -> TypeGuard[DoubtError]:
    return isinstance(error, DoubtError) and bool(error.choices)


def _tables_of(attempt: Attempt) -> frozenset[Table]:
    return frozenset(table for stack in attempt.stacks for table in stack.tables)


def _is_as_meant(step: _Step, attempt: Attempt, error: InputError | None) -> bool:
    """Whether the brief options of a step have said enough."""
    if step.proposal is None:
        choices: list[Choice] = getattr(error, "choices", [])
        return len(_tables_of(attempt)) >= len(step.tables or ()) and EVERYTHING not in choices
    meant = step.proposal.guess.stack.tables
    if isinstance(error, OpenRolesError) and error.guess.stack.tables != meant:
        error = None
    length = len(step.proposal.guess.stack)
    readings = [r for s, r in attempt.readings.items() if s.tables == meant and len(s) == length]
    return error is None and all(map(step.proposal.is_met_by, readings))
