"""Read at once what is clear. Otherwise try the choices through to studies, and offer those."""

import heapq
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from ecreport.model.errors import InputError
from ecreport.model.fronts import FRONT
from ecreport.model.inspection import FieldSummary, Inspection, Offer, SeveralReadingsError
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.account import in_brief
from ecreport.readers.attempt import Attempt, Input
from ecreport.readers.choices import DoubtError, arguments_of, choice_between, with_choice
from ecreport.readers.fronts import input_of
from ecreport.readers.guess.sides import likeliest_first
from ecreport.readers.offers import MOST_OFFERED, UNFIT, Candidate, best_of, fingerprint, flaw_of

Reader = Callable[[Sequence[object], Settings, Study | None], Study]

_MOST_ATTEMPTS = 50
_MOST_WORK = 3_000_000
"""In rows, over all attempts."""
_EXAMPLES = 5


def read_study(inputs: Sequence[object], settings: Settings, base: Study | None = None) -> Study:
    """Read paths and data in memory. They add to `base`, which meets the settings anew."""
    attempt = Attempt(input_of(inputs, settings, base), settings)
    try:
        draft = attempt.draft()
    except DoubtError as doubt:
        raise _Search(attempt.source, settings).stop(doubt) from None
    return attempt.finished(draft)


def inspect_input(
    inputs: Sequence[object], settings: Settings, base: Study | None = None
) -> Inspection:
    """The fields and the readings, whether or not the input can be read as it is."""
    attempt, study, error = None, None, None
    offers: tuple[Offer, ...] = ()
    try:
        attempt = Attempt(input_of(inputs, settings, base), settings)
        draft = attempt.draft()
        reason = "; ".join(dict.fromkeys(own.reason for own in attempt.readings.values()))
        offers = (_offer(draft, attempt, settings, reason),)
        study = attempt.finished(draft)
    except DoubtError as doubt:
        assert attempt is not None
        search = _Search(attempt.source, settings)
        error = search.stop(doubt)
        offers, attempt = getattr(error, "readings", ()), search.best or attempt
    except InputError as fault:
        error = fault
    return Inspection(tuple(_fields(attempt)) if attempt else (), offers, study, error)


@dataclass
class _Search:
    source: Input
    settings: Settings
    best: Attempt | None = None

    def stop(self, doubt: DoubtError) -> InputError:
        """The one stop, with the complete readings that the doubt's choices lead to."""
        waiting: list[tuple[float, int, Settings, str]] = []
        order, seen = count(), [self.settings]
        found: dict[object, Candidate] = {}
        fault, work = "", 0

        def add(error: DoubtError, settings: Settings, cost: float, reason: str) -> None:
            for rank, choice in enumerate(error.choices):
                if (new := with_choice(settings, choice)) not in seen:
                    seen.append(new)
                    own = error.reasons[rank] if error.reasons else reason
                    heapq.heappush(waiting, (cost + rank, -next(order), new, own))

        add(doubt, self.settings, 0, "")
        for _ in range(_MOST_ATTEMPTS):
            if not waiting or _is_enough(found.values(), waiting[0][0], work):
                break
            cost, _, settings, reason = heapq.heappop(waiting)
            try:
                attempt = Attempt(self._source_under(settings), settings)
                try:
                    study = attempt.draft()
                finally:
                    work += attempt.size
            except DoubtError as further:
                add(further, settings, cost, reason)
            except InputError as error:
                if not (fault or found or self._blames_choice(str(error), settings)):
                    fault = str(error)
            else:
                new = self._candidate(study, attempt, cost, reason)
                old = found.setdefault(key := fingerprint(study), new)
                if (new.flaw, len(new.offer.options)) < (old.flaw, len(old.offer.options)):
                    found[key] = replace(new, cost=old.cost)
        if not (best := best_of(found.values())):
            return InputError(fault or str(doubt))
        self.best = best[0].attempt
        cause = f"{doubt}\nThe likeliest reading fails: {fault}" if fault else str(doubt)
        return SeveralReadingsError(
            str(doubt) if fault == str(doubt) else cause, tuple(own.offer for own in best)
        )

    def _blames_choice(self, message: str, settings: Settings) -> bool:
        """Whether a fault lies in an option that the search added, and not in the input."""
        added = arguments_of(choice_between(self.settings, settings))
        return any(
            message.startswith(word) or f"{word} {following}" in message
            for word, following in pairwise([*added, ""])
            if word.startswith("--")
        )

    def _candidate(self, study: Study, attempt: Attempt, cost: float, reason: str) -> Candidate:
        reason = reason or next(iter(attempt.readings.values())).reason
        offer = _offer(study, attempt, self.settings, reason)
        flaw = flaw_of(study, offer.metrics, [path.resolve().name for path in self.source.paths])
        names = frozenset(study.algorithms), frozenset(study.problems)
        return Candidate(offer, attempt, cost, flaw, names, study.sources)

    def _source_under(self, settings: Settings) -> Input:
        """A choice may say that the input holds fronts, which are extracted otherwise."""
        source, given = self.source, self.settings
        if settings.objectives == given.objectives and (
            settings.across == given.across or settings.across != "objectives"
        ):
            return source
        return input_of(source.given, settings, source.base)


def _is_enough(found: Collection[Candidate], next_cost: float, work: int) -> bool:
    """Whether no choice that is left could be offered, or the search has taken long enough."""
    costs = sorted(own.cost + own.flaw for own in found if own.flaw < UNFIT)
    if len(costs) >= MOST_OFFERED:
        # Seeking better ones is worth the time only for a small input.
        return costs[MOST_OFFERED - 1] <= next_cost or 10 * work > _MOST_WORK
    # A large input is offered fewer readings, so that its question comes in seconds.
    has_choice = len(found) > 1 or any(own.attempt.settings.line for own in found)
    return work > _MOST_WORK * (1 if has_choice else 3)


def _offer(study: Study, attempt: Attempt, given: Settings, reason: str) -> Offer:
    choice = choice_between(given, attempt.given)
    metrics = attempt.source.metrics_in(study)
    filters = choice.get("where", {}) | choice.get("exclude", {})
    return Offer(
        tuple(arguments_of(choice)),
        choice,
        len(study.algorithms),
        len(study.problems),
        metrics,
        in_brief(study, metrics, "file" in filters),
        reason,
    )


def _fields(attempt: Attempt) -> list[FieldSummary]:
    """Those that vary or have a role, of the likeliest tables first."""
    found: dict[str, FieldSummary] = {}
    for stack in likeliest_first(attempt.stacks):
        reading, guess = attempt.readings.get(stack), attempt.guesses.get(stack)
        roles = {own.name: role for own, role in reading.roles} if reading else {}
        roles |= {own.name: "value" for own in reading.values} if reading else {}
        headers = [*guess.header, *[guess.row] * (guess.row.name in roles)] if guess else []
        wholes = [own for own in stack.wholes if own.name in roles]
        is_wide = bool(reading and reading.across)
        for own in (*wholes, *stack.places, *stack.columns, *headers):
            role = {"size": "problem", "ignore": None}.get(
                roles.get(own.name, ""), roles.get(own.name)
            )
            if own.source == "row":
                own.cells = guess.positions  # type: ignore[union-attr]
            if (role or own.source == "column" or own.levels > 1) and not (
                is_wide and role == "value"
            ):
                summary = FieldSummary(
                    own.name, own.distinct, tuple(own.first_cells[:_EXAMPLES]), role
                )
                found.setdefault(own.name, summary)
    # The numbers that stand for fronts are not in the input.
    return [own for own in found.values() if FRONT not in (own.name, *own.examples)]
