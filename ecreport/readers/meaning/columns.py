"""Which columns say how a run ended, and which say whether its solution is feasible."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from ecreport.model.settings import Settings
from ecreport.readers.context import find_name
from ecreport.readers.numbers import is_failure, is_number, read_cell
from ecreport.readers.words.vocabulary import key_of, word_set, words_of

STORED_STATUS = "run status"
"""The attribute in which an archive's statuses meet the settings again."""

NONE = ("none",)
"""`--status none` and `--violation none` say that the input has no such column."""

_MOST_STATUSES = 20
_STATUS = re.compile(
    r""".*(?:status|exitcode|returncode|retcode|exitflag|errorcode)(?:code)?
    |(?:run|job|trial|exit|final|end)state|exit|errno|verdict|(?:exit|kill|term)signal
    |(?:termination|terminated|stop|stopping|exit|end|finish|failure|fail)
        (?:reason|condition|cause|criterion|code|type)|termination|(?:stopped|terminated)by""",
    re.VERBOSE,
)
_NOT_OF_RUNS = word_set("marital social review publication")
_ERROR_TEXT = re.compile(r"exception|traceback|(?:error|err|exception)(?:message|msg|type)")
_REMARKS = word_set("error errors info message msg reason note notes comment remark stderr")
_PREFIX = r"(?:is|has|was|did|hit|reached|run|job)?"
_WENT_WRONG = re.compile(
    _PREFIX
    + r"""(?:timed?out|time(?:limit|out)(?:hit|reached|exceeded)?|crash(?:ed)?|fail(?:ed|ure)?
    |killed|aborted|interrupted|oom|memout|outofmemory|diverged|dnf|censored|errored|unsolved)
    |(?:is|has)error""",
    re.VERBOSE,
)
_WENT_WELL = re.compile(_PREFIX + r"(?:ok|finished|completed?)")
_REACHED_GOAL = re.compile(_PREFIX + r"(?:solved|success|successful|succeeded|converged)")
_GOOD_VALUE = re.compile(
    r"ok|okay|success(?:ful)?|succeeded|finished|completed?|done|optimal|optimum(?:found)?|solved"
    r"|converged|(?:un)?sat(?:isfiable)?|pass(?:ed)?|normal|feasible|valid|blank"
)
_BAD_VALUE = re.compile(
    r".*(?:crash|timed?out|timelimit|memout|outofmemory|fail|killed|abort|segfault|exception"
    r"|diverged|unsolved|notsolved|cancel+ed|interrupted).*|.*error|oom|dnf|tle|mle|to|unknown"
)
_VIOLATION = re.compile(
    r"""(?:g|h|eq|ineq|equality|inequality|hard|bounds?|capacity)?(?:constraints?|constr|cons|con)?
    (?:violations?|viol|vio|violated|infeasibility)(?:constraints?|g|h)?\d*
    |maxcv|constraints?(?:error|residual)""",
    re.VERBOSE,
)
_AMOUNT = word_set(
    "total sum overall mean avg average max maximum final best num n number of count degree value"
)
_FEASIBLE = re.compile(
    r"(?:is|solution|best|final)?(?:feasible|feasibility|feas|valid)(?:solution|flag|found)?"
    r"|(?:all)?constraints?(?:satisfied|met|ok)"
)
_INFEASIBLE = re.compile(r"(?:is)?(?:infeasible|invalid|violated)")
_FEASIBILITY_WORDS = {"feasible": 1.0, "valid": 1.0, "infeasible": 0.0, "invalid": 0.0}
_LETTERS = {"t": 1.0, "y": 1.0, "f": 0.0, "n": 0.0}


def truth_of(text: str) -> float:
    """1 or 0 for the spellings of true and false, and NaN for any other text."""
    value = (_LETTERS | _FEASIBILITY_WORDS).get(text.casefold(), read_cell(text, "point")[0])
    return value if value in (0, 1) else np.nan


def _are_truths(values: Collection[str]) -> bool:
    filled = [value for value in values if value not in ("", "blank", "nan", "NaN", "NA")]
    return bool(filled) and not any(np.isnan(truth_of(value)) for value in filled)


def is_named(name: str, names: Sequence[str]) -> bool:
    return any(find_name(each, [name]) for each in names)


def is_design(name: str, settings: Settings) -> bool:
    """Whether the user groups, pairs or varies by a column, which makes it a plain label."""
    return is_named(name, (*settings.paired_by, *settings.factor, *settings.group_by))


def is_kept(name: str, settings: Settings) -> bool:
    """Whether the user stores a column with the study, which makes it a plain label."""
    classes = [settings.classes] if isinstance(settings.classes, str) else []
    return is_named(name, (*settings.keep_column, *classes))


def is_status(name: str, values: Collection[str], settings: Settings) -> bool:
    """Whether a column tells how runs ended. `values` are some of its different cells."""
    if settings.status:
        return settings.status != NONE and is_named(name, (*settings.status, STORED_STATUS))
    if is_design(name, settings) or is_named(name, (*settings.metric, *settings.violation)):
        return False
    key = key_of(name)
    if _ERROR_TEXT.fullmatch(key) or _STATUS.fullmatch(key):
        return not _NOT_OF_RUNS.intersection(words_of(name))
    ends = {key, *words_of(name)[-1:], "".join(words_of(name)[-2:])}
    if any(_WENT_WRONG.fullmatch(end) for end in ends) or _WENT_WELL.fullmatch(key):
        return _are_truths(values)
    if key == "signal":
        return all(value in ("", "blank") or value.lstrip("-").isdecimal() for value in values)
    if key in _REMARKS and not any(map(is_number, values)):
        # A column of errors that holds only words such as `timeout` is a failed metric.
        is_text = key != "error" or not all(map(is_failure, filter(None, values)))
        return is_text and any(_tells_of_failure(value) for value in values)
    if len(values) > _MOST_STATUSES or any(map(is_number, values)):
        return False
    keys = [key_of(value) for value in values]
    has_good = key in ("state", "outcome", "result") or any(map(_GOOD_VALUE.fullmatch, keys))
    return has_good and any(map(_BAD_VALUE.fullmatch, keys))


def _tells_of_failure(remark: str) -> bool:
    words = words_of(remark)
    pairs = map("".join, pairwise(words))
    return any(_BAD_VALUE.fullmatch(word) for word in (*words, *pairs) if word != "to")


def is_goal(name: str, values: Collection[str], settings: Settings) -> bool:
    """Whether a column such as `solved` is a metric, and also the status of the runs' times."""
    is_open = not settings.status and not is_design(name, settings)
    return is_open and names_goal(name) and _are_truths(values)


def names_goal(name: str) -> bool:
    return bool(_REACHED_GOAL.fullmatch(key_of(name)))


def status_text(name: str, value: str) -> str:
    """A cell as a status. The text of an error may hold paths, so only its presence counts."""
    if _ERROR_TEXT.fullmatch(key_of(name)):
        return "blank" if value in ("", "blank", "None", "nan", "NaN", "NA") else "error"
    if key_of(name) in _REMARKS:
        return "error" if _tells_of_failure(value) else "blank"
    return " ".join(value.replace(",", " ").split()).removesuffix(".0") or "blank"


def looks_successful(name: str, value: str) -> bool:
    """Only for the advice in a message; the user decides."""
    key, number = key_of(name), read_cell(value, "point")[0]
    if _WENT_WELL.fullmatch(key) or names_goal(name):
        return truth_of(value) == 1
    if key == "exitflag":
        return number > 0
    if value == "blank":
        return not _STATUS.fullmatch(key)
    if value.casefold() in ("true", "false") and _STATUS.fullmatch(key):
        return number == 1
    if key == "status" and is_number(value):
        return False  # Programs differ on whether 0 or 1 is good.
    return number == 0 or truth_of(value) == 0 or bool(_GOOD_VALUE.fullmatch(key_of(value)))


def may_be_constraint(name: str, settings: Settings) -> bool:
    """Whether a column's name alone is reason to read it, whatever `--metric` says."""
    if settings.violation:
        return settings.violation != NONE and is_named(name, settings.violation)
    if is_design(name, settings) or is_named(name, settings.status):
        return False
    key = "".join(word for word in words_of(name) if word not in _AMOUNT)
    return key == "cv" or bool(_VIOLATION.fullmatch(key)) or _is_flag(name)


def is_read(metric: str, settings: Settings) -> bool:
    """Whether `--metric` lets a metric be read. Constraints hold whichever metric is chosen."""
    wanted = settings.metric
    return not wanted or is_named(metric, wanted) or may_be_constraint(metric, settings)


def without_constraints(metrics: list[str], settings: Settings) -> list[str]:
    """The metrics that are read for their own sake."""
    return [
        name
        for name in metrics
        if is_named(name, settings.metric) or not may_be_constraint(name, settings)
    ] or metrics


def _is_flag(name: str) -> bool:
    return bool(_FEASIBLE.fullmatch(key_of(name)) or _INFEASIBLE.fullmatch(key_of(name)))


def constraint_kind(name: str, values: np.ndarray, settings: Settings) -> str | None:
    """`amount` of violation, true if `feasible`, true if `infeasible`, or None for neither."""
    values = values[~np.isnan(values)]
    if not (may_be_constraint(name, settings) and len(values)):
        return None
    if _is_flag(name):
        if np.isin(values, (0, 1)).all():
            return "feasible" if _FEASIBLE.fullmatch(key_of(name)) else "infeasible"
        if not settings.violation and not _VIOLATION.fullmatch(key_of(name)):
            return None
    if "cv" in words_of(name) and not settings.violation:
        # It may also be a coefficient of variation, a cross-validated score or a fold's number.
        counts = np.unique(values, return_counts=True)[1]
        is_fold = len(counts) > 1 and np.ptp(counts) == 0 and not (values % 1).any()
        return "amount" if values.min() == 0 and not is_fold else None
    return "amount"


def constraint_values(texts: Sequence[str]) -> np.ndarray:
    """Cells of a violation or of feasibility as numbers."""
    numbers = [read_cell(text, "comma" if "," in text else "point")[0] for text in texts]
    truths = [truth_of(text) for text in texts]
    return np.where(np.isnan(numbers), truths, numbers)
