"""Read at once what is clear. Otherwise stop, with the readings that the search finds."""

from collections.abc import Callable, Sequence

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.fronts import FRONT
from ecreport.model.inspection import FieldSummary, Inspection, Offer, SeveralReadingsError
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.attempt import Attempt
from ecreport.readers.choices import DoubtError
from ecreport.readers.fronts import input_of

Reader = Callable[[Sequence[object], Settings, Study | None], Study]

_EXAMPLES, _MOST_CUT = 5, 5000
_WIDEST = 12_000
"""To try each reading of a table with more columns would take minutes."""
_WITHOUT_WARNINGS = np.errstate(over="ignore", invalid="ignore")
"""Programs write the largest float for a failure, and it overflows where columns are compared."""


@_WITHOUT_WARNINGS
def read_study(inputs: Sequence[object], settings: Settings, base: Study | None = None) -> Study:
    """Read paths and data in memory. They add to `base`, which meets the settings anew."""
    attempt = Attempt(input_of(inputs, settings, base), settings)
    try:
        draft = attempt.draft()
    except InputError as error:
        raise _stop(attempt, error)[0] from None
    return attempt.finished(draft)


def _stop(attempt: Attempt, error: InputError) -> tuple[InputError, Attempt]:
    """The message, with the readings that work if there are any, and the likeliest attempt."""
    from ecreport.readers.guess.logs.lines import choices_as_logs
    from ecreport.readers.search import Search

    if any(len(table.columns) > _WIDEST for table in attempt.context.tables):
        hint = " With so many columns, state the roles yourself with --across or --column."
        return InputError(str(error) + hint * isinstance(error, DoubtError)), attempt
    search, as_logs = Search(attempt), choices_as_logs(attempt.source.files, attempt.context)
    if isinstance(error, DoubtError):
        return search.stop(error, as_logs), search.best
    stop = search.stop(DoubtError(str(error), as_logs)) if as_logs else error
    return stop if isinstance(stop, SeveralReadingsError) else error, search.best


@_WITHOUT_WARNINGS
def inspect_input(
    inputs: Sequence[object], settings: Settings, base: Study | None = None
) -> Inspection:
    """The fields and the readings, whether or not the input can be read as it is."""
    from ecreport.readers.offers import offer_of

    attempt, draft, study, error = None, None, None, None
    offers: tuple[Offer, ...] = ()
    try:
        attempt = Attempt(input_of(inputs, settings, base), settings)
        draft = attempt.draft()
        offers = (offer_of(draft, attempt, settings),)
        study = attempt.finished(draft)
    except InputError as fault:
        error, attempt = _stop(attempt, fault) if attempt and not draft else (fault, attempt)
        offers = getattr(error, "readings", offers)
    return Inspection(tuple(_fields(attempt)) if attempt else (), offers, study, error)


def _fields(attempt: Attempt) -> list[FieldSummary]:
    """Those that vary or have a role, of the longest tables first."""
    found: dict[str, FieldSummary] = {}
    for stack in sorted(attempt.stacks, key=len, reverse=True):
        reading, guess = attempt.readings.get(stack), attempt.guesses.get(stack)
        roles = {own.name: role for own, role in reading.roles} if reading else {}
        roles |= {own.name: "value" for own in reading.values} if reading else {}
        headers = [*guess.header, *[guess.row] * (guess.row.name in roles)] if guess else []
        wholes = [own for own in stack.wholes if own.name in roles]
        texts = (
            c for c in (*stack.places, *stack.columns) if not c.is_numeric and c.levels <= _MOST_CUT
        )
        parts = [part for own in texts for part in own.parts]
        is_wide = bool(reading and reading.across)
        for own in (*wholes, *stack.places, *stack.columns, *parts, *headers):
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
