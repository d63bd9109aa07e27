"""From the roles of the fields that vary to a whole reading, with its columns and constants."""

from dataclasses import replace

from ecreport.readers.fields import Field, header_field
from ecreport.readers.guess.roles import grounds, headers
from ecreport.readers.guess.roles.evidence import NAMED
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.guess.roles.odd_columns import is_near, results_among
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.guess.roles.structure import Verdict
from ecreport.readers.reading import Reading
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_surely_metric, mentions_metric

Roles = dict[Field, str]

NO_DEVIATION = "it has no deviation; --metric NAME takes it"


def completed(guess: Guess, verdict: Verdict) -> Reading:
    roles = _in_naming_order(guess, {own: role for own, role in verdict.roles.items() if role})
    reason = "; ".join(filter(None, (_reason(own, role, guess) for own, role in roles.items())))
    roles |= {
        own: role for own, role in guess.stated.items() if own not in roles and role != "value"
    }
    if roles.get(guess.row) not in (None, "run"):
        guess.row.cells = guess.positions
    values = [c for c in guess.header[0].by_column if guess.stated.get(c, "value") == "value"]
    placed = {*values, *guess.stated}
    unlike = [c for c in guess.columns.values if c not in placed]
    cause = "its heading is not like the others'"
    if {roles.get(own) for own in guess.header} - {None, "metric"} == {"statistic"}:
        cause = NO_DEVIATION
    left_out = guess.columns.left_out | dict.fromkeys(unlike, cause)
    is_guessed = any(
        roles.get(own) == "algorithm" and own not in guess.stated for own in guess.header
    )
    doubtful: list[Field] = []
    if guess.header == [guess.whole] and not guess.is_bare:
        if roles.get(guess.whole) in ("run", "fold", "budget"):
            values = _numbered(guess, values, roles, left_out)
        elif len(values) > 1 and not (guess.stack.tool or "value" in guess.stated.values()):
            values, doubtful = results_among(guess, values, roles, left_out)
    _name_constants(guess, roles)
    loses_results = is_guessed and any(_may_be_algorithm(own, values) for own in unlike)
    reading = Reading(
        tuple(roles.items()),
        tuple(values),
        tuple(left_out.items()),
        tuple(doubtful),
        reason or "it fits the structure",
        verdict.needs_consent or loses_results,
    )
    unfounded = tuple(grounds.unfounded(guess, reading))
    return replace(reading, needs_consent=True, unfounded=unfounded) if unfounded else reading


def _may_be_algorithm(column: Field, values: list[Field]) -> bool:
    """Whether a column beside those such as `GA cost` and `GA time` may be one more result."""
    tests = (words.role_of, words.statistic_of, words.is_optimum, words.is_size, words.is_parameter)
    if mentions_metric(column.word) or any(test(column.word) for test in tests):
        return False
    if words.is_algorithm(column.word) or column.position > values[0].position:
        return True
    # What stands before all results, and is far from each of them, describes the problem.
    return is_near(column, values)


def _reason(own: Field, role: str, guess: Guess) -> str:
    score = guess.scores[own][role]
    if own in guess.stated or score < 1 or own.source == "row":
        return (
            "the rows follow a trend"
            if own.source == "row" and role == "budget" and score > -2
            else ""
        )
    cause = "name" if score >= NAMED or words.hinted_role(own.word) == role else "labels"
    return f"'{own.name}' is the {'problem' if role == 'size' else role} by its {cause}"


def _in_naming_order(guess: Guess, roles: Roles) -> Roles:
    """The field with the best claim comes first in a name, and parts stay in their order."""
    claims: dict[Field, float] = {}
    for own, role in roles.items():
        has_blanks = own.source == "column" and not own.text_at(0)
        claim = round(guess.scores[own][role]) - NAMED * has_blanks + NAMED * (own in guess.stated)
        claims[own.whole or own] = max(claim, claims.get(own.whole or own, claim))
    stated = [own for own in roles if own in guess.stated]
    others = sorted((f for f in roles if f not in stated), key=lambda f: -claims[f.whole or f])
    return {own: roles[own] for own in (*stated, *others)}


def _numbered(
    guess: Guess, values: list[Field], roles: Roles, left_out: dict[Field, str]
) -> list[Field]:
    """The columns that are runs or steps. The header's field gives way to their numbers."""
    role = roles.pop(guess.whole)
    word, numbers = headers.numbered_columns(values)
    if "value" in guess.stated.values() and len(numbers) < len(values):
        numbers = {}
    reason = "" if role == "budget" else "not one of the runs"
    left_out |= {column: reason for column in values if numbers and column not in numbers}
    numbers = numbers or {
        c: str(n) if role == "budget" else c.name for n, c in enumerate(values, 1)
    }
    field = header_field(guess.whole.name, numbers)
    roles[replace(field, word=guess.whole.word or word)] = role
    if is_surely_metric(word) and not words.role_of(word) and "metric" not in roles.values():
        roles[_constant(word, guess)] = "metric"
    return list(numbers)


def _is_part_of_phrase(one: Field, folders: tuple[str, ...]) -> bool:
    """A folder called `time_windows` or `real_time` need not hold times."""
    name = one.text_at(0)
    rests = ({*words.words_of(own)} - {*words.words_of(name)} for own in folders if name in own)
    is_time = one.source == "folder" and is_effort(name)
    return is_time and not any(own <= words.listed("noise") for own in rests)


def _constant(name: str, guess: Guess) -> Field:
    return header_field("", dict.fromkeys(guess.stack.columns, name))


def _name_constants(guess: Guess, roles: Roles) -> None:
    """Names that are the same throughout may still say what the roles that are left are."""
    stack = guess.stack
    places = [own for own in reversed(stack.places) if own.levels == 1 and own.source != "label"]
    places = [own for own in places if own.text_at(0)]
    headings = [own for own in guess.header if own.levels == 1 and not guess.is_bare]

    def give(role: str, candidates: list[Field]) -> None:
        free = [own for own in candidates if own not in roles]
        if (
            free
            and role not in roles.values()
            and not (role == "algorithm" and guess.settings.factor)
        ):
            roles[free[0]] = role

    for role, test in (("problem", words.is_problem), ("algorithm", words.is_algorithm)):
        give(role, [f for f in (*headings, *places) if test(f.text_at(0)) or named_role(f) == role])
    give("metric", [own for own in headings if own.text_at(0).casefold() not in ("", "value")])
    give("metric", [_constant(name, guess) for name in (stack.tool.metrics if stack.tool else ())])
    give(
        "metric",
        [
            own
            for own in places
            if is_surely_metric(own.text_at(0))
            and (own.source != "title" or stack.tables[0].nesting == "key")
            and not _is_part_of_phrase(own, stack.tables[0].file.folders)
        ],
    )
    plain = [own for own in places if own.source in ("file", "folder") and not own.word]
    plain.sort(key=lambda own: own.text_at(0) in guess.elsewhere)
    give("algorithm", [*plain, _constant(stack.tables[0].file.stem, guess)])
