"""Go on with a reading that is clearly right; otherwise stop."""

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import quoted
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.broken_traces import refuse_broken_traces
from ecreport.readers.guess.roles.completion import NO_DEVIATION, completed
from ecreport.readers.guess.roles.evidence import CLEAR
from ecreport.readers.guess.roles.false_runs import refuse_statistics_as_runs
from ecreport.readers.guess.roles.ranking import ranked
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.reading import Reading
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort


class OpenRolesError(DoubtError):
    """The fields of a stack could have other roles. The search ranks those."""

    def __init__(self, guess: Guess, cause: str) -> None:
        super().__init__(f"{guess.stack.place}: {cause}.", ())
        self.guess = guess


def decide(guess: Guess, readings: dict[Stack, Reading]) -> None:
    """Enter the best reading of the guess's stack, and stop unless it is clearly right."""
    stack = guess.stack
    if not (found := ranked(guess, CLEAR)):
        raise OpenRolesError(
            guess,
            "it has means and deviations beside runs or steps, which need single values. Give "
            f"those, or only the last step{stack.tables[0].or_omit}",
        )
    (_, verdict), *rivals = found
    readings[stack] = best = completed(guess, verdict)
    if rivals or best.needs_consent:
        open_fields = [own for own, scores in guess.scores.items() if len(scores) > 1]
        open_fields = [own for own in open_fields if own is guess.row or own.levels > 1]
        rival = rivals[0][1] if rivals else verdict
        unsure = [own for own in open_fields if rival.roles[own] != verdict.roles[own]]
        names = " and ".join(map(_in_words, (unsure or best.unfounded or open_fields)[:3]))
        raise OpenRolesError(guess, f"nothing settles the role of {names or 'the fields'}")
    refuse_statistics_as_runs(guess, best)
    refuse_broken_traces(guess, best)
    _refuse_lost_metrics(guess, best)
    if best.doubtful:
        columns = tuple(column.name for column in best.doubtful)
        raise DoubtError(
            f"{stack.place}: {quoted(columns)} stands among algorithms, and may be none.",
            [{"exclude": {"algorithm": columns}}, {"across": "algorithms"}],
        )


def _refuse_lost_metrics(guess: Guess, reading: Reading) -> None:
    """Beside means with deviations, fractions under an unknown name may be further metrics."""
    lost = [own for own, why in reading.left_out if why == NO_DEVIATION and not own.is_whole]
    tests = (is_effort, words.statistic_of, words.is_optimum, words.is_parameter, words.is_symbol)
    names = [
        own.name
        for own in lost
        if not (own.repeats or any(test(w) for test in tests for w in words.words_of(own.word)))
    ]
    if len(names) > 1 and not guess.settings.metric and reading.across != "algorithm":
        kept = [name for own in reading.of("metric") for name in own.examples] or ["value"]
        raise DoubtError(
            f"{guess.stack.place}: {quoted(names, 3)} could be metrics too, without a deviation.",
            [{"metric": (*kept, *names)}, {"metric": tuple(kept)}],
        )


def _in_words(field: Field) -> str:
    if field.source == "row":
        return "the rows"
    shown = ", ".join(name[:30] for name in field.examples[:2])
    return f"'{field.name}' ({shown}{', …' * (field.levels > 2)})"
