"""What a field's name, its labels and the ranks of the results say about its role."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from ecreport.readers.alternatives.weights import Clues
from ecreport.readers.fields import Field
from ecreport.readers.guess.roles.named import named_role
from ecreport.readers.labels import count_of, in_group_order, starts_of
from ecreport.readers.numbers import counts_up
from ecreport.readers.ranks import Effect, effect_of, means_in
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.dates import may_hold_date
from ecreport.readers.words.metric_names import is_metric, mentions_metric

USUAL_RUNS = (5, 10, 15, 20, 25, 30, 31, 50, 51, 100)
_SENTENCE = re.compile(r"^[\[({]|\n|(?:\w+\W+){6}\w{2}.*\s")
_SOURCES = ("text", "integers", "decimals", "folder", "file", "header", "row")
_SHOWN, _FEW_VALUES = 40, 8
_BEYOND_CHANCE, _LIKE_CHANCE = 4.0, 2.0
"""Bounds on an F statistic."""


def named(field: Field) -> Clues:
    """Where a field stands, and what it is called."""
    word, source = field.word, field.source
    if source == "column":
        source = "text" if not field.is_numeric else "integers" if field.is_whole else "decimals"
    clues = {"any": 1.0, source if source in _SOURCES else "title": 1.0}
    if not word:
        return clues | {"unnamed_column": field.source == "column"}
    role = words.role_of(word)
    role = role if role in ("budget", "clock") or field.source == "header" else named_role(field)
    role = {"fold": "run", "objectives": "dimension"}.get(role or "", role)
    if hint := role or words.hinted_role(word):
        clues[f"{'named' if role else 'hints'}_{hint}"] = 1
    return clues | {
        "parameter": words.is_parameter(word) or words.is_symbol(word),
        "size": words.is_size(word),
        "bookkeeping": words.is_bookkeeping(word) and not role,
        "measure": not role and (mentions_metric(word) or words.is_optimum(word)),
        "method_word": not role and words.tells_of_method(word),
        "condition_word": not words.listed("of_problems").isdisjoint(words.words_of(word)),
        "learner": words.is_learner(word),
        "axis": bool(re.fullmatch(r"axis\d+", word)),
    }


def labelled(names: Sequence[str], levels: int) -> Clues:
    """What some of its labels look like. `levels` is the number of all."""
    clues = {
        "two": float(levels == 2),
        "levels": min(math.log10(levels), 2),
        "many": levels > 30,
        "usual_runs": levels in USUAL_RUNS,
        "blanks": "" in names,
    }
    names = [name for name in names if name]
    if not names:
        return clues
    if all(name.isdecimal() and len(name) < 10 for name in names):
        return clues | {"numbers": 1.0, "counts": counts_up(map(str, sorted(map(int, names))))}
    names = [name[:200] for name in names[:_SHOWN]]

    def share(test: Callable[[str], object]) -> float:
        return sum(bool(test(name)) for name in names) / len(names)

    if share(re.compile(r"[-+.,\deE%]+").fullmatch) == 1:
        return clues | {"numbers": 1.0}
    has_algorithm = share(lambda name: any(map(words.is_algorithm, words.words_of(name)[:4])))
    return clues | {
        "algorithms": math.sqrt(max(share(_is_just_algorithm), has_algorithm / 2)),
        "problems": math.sqrt(share(words.is_instance)),
        "metrics": math.sqrt(max(share(is_metric) * share(_is_long), share(mentions_metric))),
        "statistics": share(words.statistic_of),
        "runs": share(words.is_run) - share(words.is_experiment) * 0.7,
        "splits": share(words.is_split) == 1,
        "series": len({re.sub(r"\d+", "#", name) for name in names}) == 1,
        "digits": share(re.compile(r"\d").search),
        "capitals": share(re.compile(r"[A-Z]{2}").search),
        "sentences": share(_SENTENCE.search),
        "dates": share(may_hold_date),
        "methods": math.sqrt(share(words.tells_of_method)),
        "instances": math.sqrt(share(_tells_of_problem)),
    }


def _tells_of_problem(name: str) -> bool:
    return words.hinted_role(re.sub(r"\d+", " ", name)) == "problem"


def _is_just_algorithm(name: str) -> bool:
    return words.is_algorithm(words.key_of(name))


def _is_long(name: str) -> bool:
    return len(name) > 2


def beside(others: Sequence[Clues]) -> Clues:
    """How far the names or the labels of other fields show that one of them has each role."""

    def claim(own: Clues, role: str) -> float:
        return max(
            own.get(f"named_{role}", 0), own.get(f"hints_{role}", 0) / 2, own.get(f"{role}s", 0)
        )

    return {
        f"beside_{role}": max((claim(own, role) for own in others), default=0)
        for role in ("algorithm", "problem", "metric", "run")
    }


def spread_in_size(codes: np.ndarray, values: np.ndarray) -> float:
    """By how many powers of ten the results under a field's labels differ, up to two."""
    is_sized = np.isfinite(values) & (values != 0)
    sizes = means_in(codes[is_sized], np.log10(np.abs(values[is_sized])))
    return min(float(np.ptp(sizes)), 2) if len(sizes) else 0.0


def arranged(codes: np.ndarray) -> Clues:
    """What an experimenter chose comes equally often, and in blocks or in turn."""
    counts = np.bincount(codes)
    levels, repeats = len(counts), 2 * len(counts) <= len(codes)
    pairs = len(np.unique(codes[:-1].astype(np.int64) * levels + codes[1:]))
    stretches = int(starts_of(codes).sum())
    return {
        "unique": not repeats,
        "even": repeats * float(np.mean(counts == np.median(counts))) ** 2,
        "rare": repeats * float(np.mean(counts < counts.max() / 5)),
        "blocks": repeats and 3 * stretches <= len(codes),
        "in_turn": repeats and pairs <= levels + 1 < stretches,
    }


def effects(codes: np.ndarray, others: np.ndarray, ranks: np.ndarray) -> Clues:
    """How the results depend on a field, alone and among the rows that agree in all `others`.

    `ranks` has a row for each of some columns of results, centred on 0. Problems explain most of
    them, algorithms a little, and the labels of runs nothing. Along a budget they make progress.
    """
    found = [_effects(codes, others, own) for own in ranks if own.any()]
    names = found[0] if found else ()
    return {name: sum(own[name] for own in found) / len(found) for name in names}


def _effects(codes: np.ndarray, others: np.ndarray, ranks: np.ndarray) -> Clues:
    levels = count_of(codes)
    alone, beside = effect_of(codes, ranks), effect_of(codes, ranks, others)
    within = ranks - means_in(others, ranks)
    order = in_group_order(others)
    is_step = ~starts_of(others[order])[1:] & starts_of(codes[order])[1:]
    moves = np.sign(np.diff(ranks[order]))[is_step]
    changes = np.abs(moves).sum()
    along = codes - means_in(others, codes.astype(float))
    spread = math.sqrt((along @ along) * (within @ within))
    trend = abs(along @ within) / spread if spread > 1e-9 and levels > 3 else 0.0
    is_telling = beside.freedom > 11
    return {
        "explains": _shrunk(alone),
        "explains_rest": _shrunk(beside),
        "matters": is_telling and beside.f > _BEYOND_CHANCE,
        "idle": is_telling and beside.f < _LIKE_CHANCE,
        "trend": trend * (trend * math.sqrt(is_step.sum()) > 3),
        "one_way": levels > 3 and changes > 5 and abs(moves.sum()) > 0.95 * changes,
        "stalls": levels > 3 and 0 < changes < 0.7 * len(moves),
    }


def _shrunk(effect: Effect) -> float:
    """The share that labels explain, which counts for less where there are few values."""
    return max(effect.share, 0) * effect.freedom / (effect.freedom + _FEW_VALUES)
