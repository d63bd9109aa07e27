"""Which of the readings that give a study are worth offering, and in what order."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ecreport.model.inspection import Offer
from ecreport.model.settings import Settings
from ecreport.model.study import Source, Study
from ecreport.readers.account import in_brief
from ecreport.readers.assemble.runs import labels_in
from ecreport.readers.attempt import Attempt
from ecreport.readers.choices import arguments_of, choice_between
from ecreport.readers.labels import count_distinct, first_rows, groups_of
from ecreport.readers.words.dates import STAMP
from ecreport.readers.words.vocabulary import mostly

MOST_OFFERED = 5
UNFIT = 6.0
"""The flaw of a study that nobody would want as a comparison, counted in places of the ranking."""
_MANY_METRICS, _PART = 10, 3
_FREE_TEXT = re.compile(r"\n|(?:\b[^\W\d_]+[,.:]? ){9}|(?:,[^,=]*){5}")
_FOUND = re.compile(rf"(?:^|=| / )(?:{STAMP})(?:$| )|\d\.\d{{7}}")


@dataclass(frozen=True)
class Candidate:
    offer: Offer
    attempt: Attempt
    cost: float
    """The negative logarithm of the chance of the choices that lead to it."""
    flaw: float
    algorithms: frozenset[str]
    files: frozenset[Source]

    def is_part_of(self, other: "Candidate") -> bool:
        is_alike = self.offer.metrics == other.offer.metrics and self.algorithms <= other.algorithms
        return is_alike and self.files < other.files


def offer_of(study: Study, attempt: Attempt, given: Settings, reason: str = "") -> Offer:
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
        reason or "; ".join(dict.fromkeys(own.reason for own in attempt.readings.values())),
    )


def ranked(candidates: Iterable[Candidate]) -> list[tuple[float, Candidate]]:
    """With their costs, the likeliest first. A mere part of a likelier one gives others a turn."""
    found: list[tuple[float, Candidate]] = []
    for own in sorted(candidates, key=lambda own: own.cost + own.flaw):
        is_part = any(own.is_part_of(other) for _, other in found)
        found.append((own.cost + own.flaw + _PART * is_part, own))
    return sorted(found, key=lambda item: (item[1].flaw >= UNFIT, item[0]))


def best_of(candidates: Iterable[Candidate]) -> list[Candidate]:
    best = [own for _, own in ranked(candidates)[:MOST_OFFERED]]
    fit = [own for own in best if own.flaw < UNFIT]
    # What the names and the structure favour may be right all the same: one algorithm's results.
    unfit = [own for own in best if own.flaw >= UNFIT]
    return fit + ([own for own in unfit if own.cost <= 1][:1] if len(fit) > 1 else unfit[:2])


def flaw_of(study: Study, metrics: Collection[str], folders: Collection[str]) -> float:
    """How unlike a comparison of algorithms on problems a study is. `folders` are the inputs."""
    algorithms, runs = study.algorithms, study.runs
    names = (*algorithms[:50], *study.problems[:50], *list(metrics)[:50])
    is_unfit = any(_FREE_TEXT.search(name[:400]) for name in names) or (
        study.traces is not None and len(study.traces) <= len(runs)
    )
    flaw = UNFIT * is_unfit
    flaw += 3 * (len(algorithms) < 2)
    flaw += 3 * any(mostly(_is_by_chance, own[:50]) for own in (algorithms, study.problems))
    # Results that name no algorithm are called after the input.
    flaw += 3 * any(name in folders for name in algorithms)
    flaw += 3 * (len(metrics) > _MANY_METRICS and all(map(str.isdecimal, metrics)))
    if len(runs) and study.published is None:
        labels = labels_in(runs, ["algorithm", "problem"])
        samples = count_distinct(list(labels.values()), len(runs))
        sizes = len(algorithms), len(study.problems)
        is_nested = min(sizes) > 1 and samples == max(sizes)
        flaw += UNFIT if is_nested else 3 * (4 * samples < sizes[0] * sizes[1])
    return flaw


def _is_by_chance(name: str) -> bool:
    """Nobody calls an algorithm or a problem by a time of day, or by a number that a run found."""
    return bool(_FOUND.search(name[:400]))


def fingerprint(study: Study) -> object:
    """Equal for studies that share the same values out alike, whatever they call things."""
    steps = 0 if study.traces is None else len(study.traces)
    means = None if study.published is None else _shares(study.published, "mean")
    return _shares(study.runs, "value"), means, steps, len(study.objectives)


def _shares(frame: pd.DataFrame, value: str) -> bytes:
    """A hash of the samples of each algorithm, problem and metric, in no order."""
    if not len(frame):
        return b""
    roles = [name for name in ("algorithm", "problem", "metric", "group") if name in frame]
    labels = [pd.Categorical(frame[name]) for name in roles]
    samples = groups_of(labels, len(frame))
    hashes, firsts = _hashed_sums(frame[value].to_numpy(float), samples), first_rows(samples)
    return b"|".join(np.sort(_hashed_sums(hashes, own.codes[firsts])).tobytes() for own in labels)


def _hashed_sums(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    sums = np.zeros(int(groups.max()) + 1, np.uint64)
    np.add.at(sums, groups, pd.util.hash_array(values))
    return sums
