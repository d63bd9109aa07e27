"""Go on with a reading that is clearly right; otherwise stop, with the options that state each."""

import math
from typing import Any

from ecreport.readers.choices import Choice, DoubtError
from ecreport.readers.context import quoted
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.evidence import CLEAR, NAMED
from ecreport.readers.guess.ranking import ranked, structure_of
from ecreport.readers.guess.scoring import Guess
from ecreport.readers.guess.strays import refuse_means_as_runs
from ecreport.readers.guess.structure import Structure
from ecreport.readers.reading import Reading
from ecreport.readers.words import vocabulary as words

_WORTH_OFFERING = 9.0
"""Readings that are further behind the best are not offered."""
_STATABLE = ("algorithm", "problem", "metric", "run", "fold", "budget", "statistic")


def decide(guess: Guess, readings: dict[Stack, Reading]) -> None:
    """Enter the best reading of the guess's stack, and stop unless it is clearly right."""
    stack, structure = guess.stack, structure_of(guess)
    best, *rivals = ranked(guess, structure, CLEAR)
    readings[stack] = best
    if rivals or best.needs_consent:
        offered = ranked(guess, structure, _WORTH_OFFERING)
        roles = [{own.name: role for own, role in reading.roles} for reading in offered[:2]]
        open_fields = [f for f, scores in guess.scores.items() if len(scores) > 1 and f.levels != 1]
        unsure = [f for f in open_fields if len({own.get(f.name) for own in roles}) > 1]
        names = " and ".join(map(_in_words, (unsure or open_fields)[:3])) or "the fields"
        raise DoubtError(
            f"{stack.place}: nothing settles the role of {names}.",
            [_options(own, offered, guess, structure) for own in offered],
            [own.reason for own in offered],
        )
    refuse_means_as_runs(guess, best)
    if best.doubtful:
        columns = tuple(column.name for column in best.doubtful)
        raise DoubtError(
            f"{stack.place}: {quoted(columns)} stands among algorithms, and may be none.",
            [{"exclude": {"algorithm": columns}}, {"across": "algorithms"}],
        )


def _in_words(field: Field) -> str:
    if field.source == "row":
        return "the rows"
    shown = ", ".join(name[:30] for name in field.examples[:2])
    return f"'{field.name}' ({shown}{', …' * (field.levels > 2)})"


def _options(
    reading: Reading, offered: list[Reading], guess: Guess, structure: Structure
) -> Choice:
    """The options that state a reading, as far as names and the other readings leave it open."""

    def having(own: Reading, role: str) -> list[Field]:
        return [f for f in own.of(role) if f in guess.scores or (f.name and f.levels > 1)]

    rivals = [own for own in offered if own is not reading and own.score > reading.score - CLEAR]
    column = {}
    for role in _STATABLE:
        fields = having(reading, role)
        agreeing = [own for own in rivals if {*_names(having(own, role))} == {*_names(fields)}]
        is_odd = len(fields) > 1 or any(guess.scores.get(f, {}).get(role, 0) < 0 for f in fields)
        is_needed = len(agreeing) < len(rivals) or (reading.needs_consent and is_odd)
        is_named = all(guess.scores.get(own) == {role: NAMED} for own in fields)
        if not is_named and (is_needed or role in ("algorithm", "problem")):
            column[role], rivals = _names(fields), agreeing
    choice: dict[str, Any] = {}
    algorithms, stated = having(reading, "algorithm"), guess.settings.column
    are_parameters = all(
        f.source == "column" and words.role_of(f.word) != "algorithm" for f in algorithms
    )
    if len(algorithms) > 1 and are_parameters and "algorithm" in column.keys() - stated.keys():
        is_crossed = all(own in structure.codes for own in algorithms) and (
            structure.count(algorithms) == math.prod(own.levels for own in algorithms)
        )
        choice = {"factor": column.pop("algorithm")} if is_crossed else {}
    if not choice and all({*own} <= {*stated.get(role, ())} for role, own in column.items()):  # type: ignore[call-overload]
        idle = [own for own in structure.codes if not reading.role_of(own)]
        column |= {"ignore": _names(idle)} if idle else {}
    return ({"column": column} if column else {}) | choice


def _names(fields: list[Field]) -> tuple[str, ...]:
    """A comma would end the name, and names are found without their punctuation."""
    return tuple(own.name.replace(",", " ") for own in fields)
