"""Labels that speak against the role which their field would otherwise have."""

from ecreport.readers.fields import Field
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_metric, mentions_metric


def may_be_no_metrics(one: Field, guess: Guess) -> bool:
    """Beside `accuracy` and `recall`, a column `metric` may name a distance."""
    values = guess.columns.values
    if one.source != "column" or len(values) < 2 or not all(is_metric(c.word) for c in values[:2]):
        return False
    tests = (mentions_metric, words.is_split, words.statistic_of)
    return not any(any(map(test, one.examples)) for test in tests)


def are_no_rivals(one: Field) -> bool:
    """Whether labels are as likely to tell one algorithm's measures or runs apart."""
    names = [name for name in one.examples if not words.is_algorithm(name)]
    if words.hinted_role(words.shared_stem(one.examples)) == "run" and names:
        return True  # Such as `Partition 1` and `Partition 2`.
    if one.source != "header":
        return False
    if any(words.role_of(own) == "clock" for own in names if one.whole or own.islower()):
        return True  # Such as `z` and `t`.
    if any(map(words.is_split, names)):
        return True
    cut, whole = ({*map(words.words_of, own)} for own in (names, one.examples))
    if any(own[1:] in cut and words.statistic_of(own[0]) for own in cut if own):
        return True  # Such as `HNS` and `Max HNS`.
    if len({own[:-1] for own in whole}) == 1 and all(
        len(own) > 1 and words.statistic_of(own[-1]) for own in whole
    ):
        return True  # Such as `GA_best` and `GA_mean`.
    # One algorithm would not have only truth values where another has numbers.
    numeric = {
        label
        for own, label in one.by_column.items()
        if own.text_at(0).casefold() not in ("true", "false")
    }
    return 0 < len(numeric) < one.levels
