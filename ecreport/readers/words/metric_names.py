"""The names of metrics, and the direction of those that leave no doubt."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ecreport.model.reading_options import Direction
from ecreport.readers.words.vocabulary import (
    is_algorithm,
    is_heading,
    is_optimum,
    is_parameter,
    is_size,
    key_of,
    listed,
    main_words,
    role_of,
    statistic_of,
    word_set,
    words_of,
)

_COUNTS, _HIGHER = listed("effort", "metrics"), listed("higher", "metrics")
_LOWER = _COUNTS | listed("lower", "metrics")
_UNDIRECTED, _QUALIFIERS = listed("undirected", "metrics"), listed("qualifiers", "metrics")
_DOUBTFUL, _CLASSIFICATION = listed("doubtful", "metrics"), listed("classification", "metrics")
_HYPERVOLUME = word_set("hv hypervolume hipervolumen hipervolume")
_DISTANCES_TO_FRONT = word_set(
    "igd igd+ igdplus igdp ep eps eps+ epsilon invertedgenerationaldistance"
)
_INDICATORS = _HYPERVOLUME | _DISTANCES_TO_FRONT | word_set("gd gd+ gspread spacing nhv deltap")
_TIME_UNITS = word_set(
    "s sec secs second seconds ms us μs ns millis milliseconds nanoseconds minutes mins h hr hours "
    "days seg segundos secondes sekunden sn detik сек мс 秒"
)
_WORK = word_set(
    "evaluations evals fevals fes fe nfe nfes nfev iterations generations evaluaciones avaliacoes "
    "iteraciones iteracoes iterazioni iterationen iteracje итерации"
)
_HARMLESS_IN_BRACKETS = _TIME_UNITS | word_set("b kb mb gb kib mib gib bytes m km kg usd eur kwh")
_ERRORS = word_set("error errors errores erro erros violation violations")
# Beside these metrics, a qualifier that is harmless elsewhere may turn the direction round.
_REVERSING = (
    (_HIGHER - {"throughput"}, _TIME_UNITS | word_set("in cpu wall clock wallclock")),
    (_WORK, _TIME_UNITS | word_set("rate")),
    (_COUNTS, word_set("rate ratio score")),
    (word_set("cost gap makespan"), word_set("score")),
    (_ERRORS, word_set("found encontrado")),
    (_HYPERVOLUME, word_set("relative rel normalized normalised")),
    (word_set("spread spacing sp"), word_set("max min total ratio")),
)
_MINUS = re.compile(r"^[-−–]|(?<![^\W_])[-−–]\w")
_BRACKETS = re.compile(r"[(\[](.*?)[)\]]")


def _core(name: str) -> list[str]:
    """The name's key, then what is left of it without qualifiers."""
    return [key_of(name), "".join(word for word in main_words(name) if word not in _QUALIFIERS)]


def direction_of(name: str, beside: Iterable[str] = ()) -> Direction | None:
    """The direction of a name that is a known one as a whole, with harmless words around it.

    `survival time`, `evals/s` and `HV (gap)` are not. `beside` names the other metrics.
    """
    key = next((key for key in _core(name) if key in _LOWER | _HIGHER), _core(name)[1])
    if ("↑" in name) != ("↓" in name):
        return "higher" if "↑" in name else "lower"
    if _MINUS.search(name) or not _has_harmless_words(name, key):
        return None
    # Lazy, since few names depend on the others, and there may be thousands.
    others = (_core(other)[1] for other in beside if other != name)
    if key in ("spread", "sp"):  # Deb's measure of a front, or the reach of an influence.
        return "lower" if _INDICATORS.intersection(others) else None
    if key in ("f1", "precision"):  # Or an objective, and a distance to the optimum.
        return "higher" if _CLASSIFICATION.intersection(others) else None
    return "lower" if key in _LOWER else "higher" if key in _HIGHER else None


def _has_harmless_words(name: str, key: str) -> bool:
    bracketed = {word for text in _BRACKETS.findall(name) for word in words_of(text)}
    words = {*words_of(name), *bracketed} - {key}
    if any(key in metrics and words & reversing for metrics, reversing in _REVERSING):
        return False
    unknown = bracketed - _QUALIFIERS - _HARMLESS_IN_BRACKETS - {key}
    return not unknown or key == "throughput" or (key in _COUNTS and unknown <= _COUNTS)


def is_hypervolume(name: str) -> bool:
    return _core(name)[1] in _HYPERVOLUME


def is_distance_to_front(name: str) -> bool:
    return _core(name)[1] in _DISTANCES_TO_FRONT


@lru_cache(maxsize=2**15)
def is_metric(name: str) -> bool:
    if any(key in _LOWER or key in _HIGHER or key in _UNDIRECTED for key in _core(name)):
        return True
    words = main_words(name)
    return len(words) > 1 and all(w in _UNDIRECTED or w in _QUALIFIERS for w in words)


def is_surely_metric(name: str) -> bool:
    return is_metric(name) and key_of(name) not in _DOUBTFUL and role_of(name) != "budget"


@lru_cache(maxsize=2**15)
def mentions_metric(name: str) -> bool:
    """Whether any word of a name is a metric's, as in `AverageEpRet` or `cost of repair`."""
    known = _LOWER | _HIGHER | _UNDIRECTED | listed("fragments", "metrics")
    is_known = is_metric(name) and key_of(name) not in _DOUBTFUL
    return is_known or any(w in known and w not in _DOUBTFUL for w in words_of(name))


def may_be_result(name: str) -> bool:
    """Whether a number is named for a metric, a statistic or an algorithm, and for no setting."""
    is_setting = is_optimum(name) or is_parameter(name) or is_size(name) or is_heading(name)
    is_named = mentions_metric(name) or is_algorithm(name) or statistic_of(name) not in (None, "n")
    return is_named and not (is_setting or {"limit", "budget", "target"} & {*words_of(name)})


def is_qualifier(name: str) -> bool:
    return not _core(name)[1]


def is_effort(name: str) -> bool:
    """Whether a metric measures time or work."""
    return any(key in _COUNTS for key in _core(name))


def is_success(name: str) -> bool:
    return key_of(name) in listed("success", "metrics")
