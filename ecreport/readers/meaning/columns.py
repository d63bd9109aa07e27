"""Which columns say how a run ended, and which say whether its solution is feasible."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from ecreport.model.settings import Settings
from ecreport.readers.context import find_name
from ecreport.readers.numbers import is_failure, is_number, read_cell
from ecreport.readers.words.vocabulary import key_of, role_of, word_set, words_of

STORED_STATUS = "run status"
"""The attribute in which an archive's statuses meet the settings again."""

NONE = ("none",)
"""`--status none` and `--violation none` say that the input has no such column."""

_MOST_STATUSES = 20
_NOTHING = ("", "blank", "None", "nan", "NaN", "NA")
_ANSWERS = word_set("correct passed verified")
"""These are results beside the time, and a status only where `--metric` would hide them."""
_RATES = word_set("rate ratio share percent not")
_ADDRESS = re.compile(r"\S*(?:[\\@]|/\S*/)\S*")
_STATUS = re.compile(
    r""".*(?:status|exitcode|returncode|retcode|exitflag|errorcode|exitvalue)(?:code|msg|message)?
    |(?:run|job|trial|exit|final|end)state|errno|verdict|(?:exit|kill|term)signal|statut|状态|статус
    |(?:termination|terminated|stop|stopping|exit|end|finish|failure|fail)
        (?:reason|condition|cause|criterion|code|type)|termination|(?:stopped|terminated)by""",
    re.VERBOSE,
)
_NOT_OF_RUNS = word_set("marital social review publication")
_ERROR_TEXT = re.compile(r"exception|traceback|(?:error|err|exception)(?:message|msg|type)")
_ERRORS = word_set("error errors err failure")
_REMARKS = word_set("info message msg reason note notes comment remark stderr")
_ENDINGS = word_set("state outcome result answer stop end flag estado etat stato zustand")
_CODES = word_set("rc retval code")
_EXIT_CODE = re.compile(r"0|1|2|-\d\d?|12[4-9]|1[34]\d|255")
"""What a shell reports: success, an error, a time-out or a signal."""
_PREFIX = r"(?:is|has|was|did|hit|reached|run|job)?"
_WENT_WRONG = re.compile(
    _PREFIX
    + r"""(?:timed?out|time(?:limit|out)(?:hit|reached|exceeded)?|crash(?:ed)?|fail(?:ed|ure)?
    |killed|aborted|interrupted|oom|memout|outofmemory|diverged|dnf|censored|errored
    |(?:un|not)solved)|(?:is|has|had)error""",
    re.VERBOSE,
)
_MISHAPS = word_set("timeouts crashes failures fails aborts memouts exceptions")
"""Counts of these that are all 0 or 1 are flags."""
_WENT_WELL = re.compile(
    _PREFIX
    + r"""(?:ok|done|finished|completed?)(?:normally|successfully|ok)?
    |(?:terminated|exited|ended)(?:normally|successfully|ok)""",
    re.VERBOSE,
)
_REACHED_GOAL = re.compile(
    _PREFIX
    + r"""(?:solved|success|successful|succeeded|converged|optimal|correct|passed|verified|found
    |(?:optimum|goal|target)(?:reached|hit)|(?:reached|hit)(?:optimum|goal|target))""",
    re.VERBOSE,
)
_SUCCESS_WORDS = word_set("ok okay success successful succeeded finished completed converged unsat")
"""As cells, these make any column a status. `normal` or `complete` may describe a problem."""
_GOOD_VALUE = re.compile(
    r"ok|okay|success(?:ful)?|succeeded|finished|completed?|done|optimal|optimum(?:found)?|solved"
    r"|converged|(?:un)?sat(?:isfiable)?|pass(?:ed)?|normal|feasible|valid|blank"
)
_BAD_VALUE = re.compile(
    r".*(?:crash|timed?out|timelimit|memout|outofmemory|fail|killed|abort|segfault|exception"
    r"|diverged|unsolved|notsolved|cancel+ed|interrupted).*|.*error|oom|dnf|tle|mle|to|unknown"
)
_GAVE_UP = re.compile(r"exceeded|abnormal|precision loss|not converge|infeasible", re.IGNORECASE)
"""As in the messages of SciPy's optimisers."""
_VIOLATION = re.compile(
    r"""(?:g|h|eq|ineq|equality|inequality|hard|bounds?|capacity|primal)?
    (?:constraints?|constr|cons|con|c)?
    (?:violations?|viol|vio|violated|infeasibility|infeas|violacion|violacao|violazione)
    (?:constraints?|g|h)?\d*|m(?:ax)?cv|infpr|constraints?(?:error|residual)""",
    re.VERBOSE,
)
_AMOUNT = word_set(
    "total sum overall mean avg average max maximum final best num n number of count degree value"
    " amount norm magnitude abs"
)
_PERHAPS_VIOLATION = re.compile(
    r"(?:g|con|cons|constr|constraints?)\d*|c\d+|phi|vbar|.*(?:penalty|penalties|violations?|viol)"
    r"|.*(?:excess|overload)|excess(?:load|capacity)"
)
_EQUALITY = re.compile(r"(?:h|c?eq|equality)(?:constraints?|residuals?)?\d*|.*residuals?\d*")
_SOLVED = word_set("solved issolved success successful succeeded")
_NO_CONSTRAINTS = word_set("sla slo qos soft")
_NEGATED = word_set("overallconstraintviolation overallconstraintviolationdegree")
"""jMetal writes a violation as a negative number."""
_FEASIBLE = re.compile(
    r"(?:is|solution|best|final)?(?:feasible|feasibility|feas|valid|legal|admissible|factible|viavel)(?:solution|flag|found)?"
    r"|(?:all)?constraints?(?:satisfied|met|ok)"
)
_INFEASIBLE = re.compile(r"(?:is)?(?:infeasible|invalid|violated)")
_FEASIBILITY_WORDS = {"feasible": 1.0, "valid": 1.0, "infeasible": 0.0, "invalid": 0.0}
USUAL_TOLERANCE = 1e-6
_LETTERS = {"t": 1.0, "y": 1.0, "f": 0.0, "n": 0.0}


def truth_of(text: str) -> float:
    """1 or 0 for the spellings of true and false, and NaN for any other text."""
    value = (_LETTERS | _FEASIBILITY_WORDS).get(text.casefold(), read_cell(text, "point")[0])
    return value if value in (0, 1) else np.nan


def _are_truths(values: Collection[str]) -> bool:
    filled = [value for value in values if value not in _NOTHING]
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


def _pieces(name: str) -> set[str]:
    """A name's key, and those of its first and last words: `DE_solved` may concern DE alone."""
    words = words_of(name)
    return {"".join(part) for n in range(len(words)) for part in (words[n:], words[: n + 1])}


def is_status(name: str, values: Collection[str], settings: Settings) -> bool:
    """Whether a column tells how runs ended. `values` are some of its different cells."""
    if settings.status:
        return settings.status != NONE and is_named(name, (*settings.status, STORED_STATUS))
    if is_design(name, settings) or is_named(
        name, (*settings.metric, *settings.better, *settings.violation)
    ):
        return False
    key, words = key_of(name), words_of(name)
    filled = [value for value in values if value not in _NOTHING]
    if _holds_error_text(name) or _STATUS.fullmatch(key) or key == "exit":
        return not _NOT_OF_RUNS.intersection(words)
    ends = {key, *words[-1:], "".join(words[-2:])}
    is_flag = any(map(_WENT_WRONG.fullmatch, ends)) or _WENT_WELL.fullmatch(key)
    # Errors may be results, unless `--metric` would hide them.
    is_count = words and (words[-1] in _MISHAPS or (words[-1] == "errors" and settings.metric))
    if (is_flag or is_count) and _are_truths(values):
        return True
    if key in _ERRORS and filled and {value.casefold() for value in filled} <= {"true", "false"}:
        return True
    if key == "signal":
        return all(value.lstrip("-").isdecimal() for value in filled)
    if name in _CODES and all(map(_EXIT_CODE.fullmatch, filled)):
        return not {"1", "2"}.issuperset(filled)
    if any(map(is_number, values)):
        return False
    if key in _ERRORS:
        # A column of errors that holds only words such as `timeout` is a failed metric.
        is_text = all(value[0].isalpha() for value in filled) and bool(filled)
        return is_text and bool(settings.metric or not all(map(is_failure, filled)))
    if key in _REMARKS:
        return any(map(_tells_of_failure, values))
    return len(values) <= _MOST_STATUSES and not role_of(name) and _are_endings(key, filled)


def _are_endings(key: str, values: list[str]) -> bool:
    """Whether the words in a column tell of success and of something else."""
    keys = [key_of(value.rpartition(".")[2]) for value in values]  # As in `TrialState.FAIL`.
    good, bad = (sum(bool(kind.fullmatch(k)) for k in keys) for kind in (_GOOD_VALUE, _BAD_VALUE))
    if key in _ENDINGS:
        return bool(bad) or 0 < good < len(keys)
    return good < len(keys) and bool((good and bad) or _SUCCESS_WORDS.intersection(keys))


def _holds_error_text(name: str) -> bool:
    words = words_of(name)
    return any(_ERROR_TEXT.fullmatch("".join(words[n:])) for n in range(len(words)))


def _tells_of_failure(remark: str) -> bool:
    words = words_of(remark)
    phrases = ("".join(words[n : n + length]) for n in range(len(words)) for length in (1, 2, 3))
    return bool(_GAVE_UP.search(remark)) or any(
        _BAD_VALUE.fullmatch(phrase) for phrase in phrases if phrase != "to"
    )


def is_goal(name: str, values: Collection[str], settings: Settings) -> bool:
    """Whether a column such as `solved` is a metric, and also the status of the runs' times."""
    is_open = not settings.status and not is_design(name, settings)
    if not settings.metric and _ANSWERS.intersection(words_of(name)):
        return False
    return is_open and names_goal(name) and _are_truths(values)


def names_goal(name: str) -> bool:
    is_rate = _RATES.intersection(words_of(name))
    return not is_rate and any(map(_REACHED_GOAL.fullmatch, _pieces(name)))


def status_text(name: str, value: str) -> str:
    """A cell as a status. The text of an error may hold paths, so only its presence counts."""
    if _holds_error_text(name) or (key_of(name) in _ERRORS and np.isnan(truth_of(value))):
        return "blank" if value in _NOTHING else "error"
    if key_of(name) in _REMARKS:
        return "error" if _tells_of_failure(value) else "blank"
    if name != STORED_STATUS:
        value = _ADDRESS.sub("…", value)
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
    key = _without_amount(name)
    # In lower case, `conv` is short for convergence.
    return key == "cv" or name == "ConV" or bool(_VIOLATION.fullmatch(key)) or _is_flag(name)


def _without_amount(name: str) -> str:
    return "".join(word for word in words_of(name) if word not in _AMOUNT)


def hints_at_constraint(name: str, settings: Settings) -> bool:
    """Whether a name such as `G` or `penalty` may be a violation, and no option says what it is."""
    named = (*settings.metric, *settings.better, *settings.keep_column)
    if settings.violation or is_named(name, named) or is_design(name, settings):
        return False
    if _NO_CONSTRAINTS.intersection(words_of(name)) or may_be_constraint(name, settings):
        return False
    # The G-mean is a classifier's score, and not the mean of a constraint g.
    return key_of(name) != "gmean" and bool(_PERHAPS_VIOLATION.fullmatch(_without_amount(name)))


def is_ambiguous(name: str) -> bool:
    """`CV` may also be a coefficient of variation, a cross-validated score or a fold's number."""
    return "cv" in words_of(name)


def is_equality(name: str) -> bool:
    """Whether a constraint is violated by a value of either sign."""
    return bool(_EQUALITY.fullmatch(key_of(name)))


def is_solved_flag(metric: str) -> bool:
    return key_of(metric) in _SOLVED


def is_negated(name: str) -> bool:
    return key_of(name) in _NEGATED


def is_read(metric: str, settings: Settings) -> bool:
    """Whether `--metric` lets a metric be read. Constraints and `solved` always are."""
    wanted = settings.metric
    qualifies = may_be_constraint(metric, settings) or is_solved_flag(metric)
    return not wanted or is_named(metric, wanted) or qualifies


def without_constraints(metrics: list[str], settings: Settings) -> list[str]:
    """The metrics that are read for their own sake."""
    return [
        name
        for name in metrics
        if is_named(name, settings.metric)
        or not (may_be_constraint(name, settings) or (settings.metric and is_solved_flag(name)))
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
    if is_ambiguous(name) and not settings.violation:
        counts = np.unique(values, return_counts=True)[1]
        is_fold = len(counts) > 1 and np.ptp(counts) == 0 and not (values % 1).any()
        return "amount" if 0 <= values.min() <= USUAL_TOLERANCE and not is_fold else None
    return "amount"


def _amount(text: str) -> float:
    """A number, or the sum of the positive ones in a list of constraints such as `[0.2, -1]`."""
    if not text.startswith(("[", "(")):
        return read_cell(text, "comma" if "," in text else "point")[0]
    parts = [read_cell(part, "point")[0] for part in re.findall(r"[^][()\s,;]+", text)]
    return float(np.maximum(parts, 0).sum())


def constraint_values(texts: Sequence[str]) -> np.ndarray:
    """Cells of a violation or of feasibility as numbers."""
    numbers = list(map(_amount, texts))
    truths = [truth_of(text) for text in texts]
    return np.where(np.isnan(numbers), truths, numbers)
