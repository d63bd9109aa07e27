"""The recorded runs that differ between two studies."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ecreport.archive.contents import SAMPLE_KEYS, STUDY_TABLES
from ecreport.archive.matching import match
from ecreport.archive.wording import MOST_LINES, and_more, place, rows_of, shown
from ecreport.model.plurals import counted
from ecreport.model.study import Study

_TRACE = "trace"
_FRONT = "front"
_KEYS = (*SAMPLE_KEYS, "run")
_DESCRIBED = ("runs", "attributes", "traces", "published", "fronts")


def changed_runs(old: Study, new: Study) -> Iterator[str]:
    yield from _changed_rows(_described_runs(old), _described_runs(new), "run")
    if old.published is not None or new.published is not None:
        yield from _changed_rows(_published(old), _published(new), "published sample")
    for name in (name for name in STUDY_TABLES if name not in _DESCRIBED):
        if _content_hash(old, name) != _content_hash(new, name):
            yield f"The {name.replace('_', ' ')} differ"


def _content_hash(study: Study, table: str) -> int:
    """A hash of one of the study's tables that does not depend on the order of any rows."""
    frame = getattr(study, table)
    if frame is None:
        return 0
    if "row" in frame:
        keys = study.runs[[key for key in _KEYS if key in study.runs]]
        runs = pd.util.hash_pandas_object(keys, index=False).to_numpy()
        frame = frame.assign(row=runs[frame["row"].to_numpy()])
    return int(pd.util.hash_pandas_object(frame, index=False).sum())


def _described_runs(study: Study) -> pd.DataFrame:
    """The runs with all that the analysis may take from beside them."""
    used = dict.fromkeys((*study.pairing, *study.factors, *study.resampling))
    labels = {f"label {name}": study.attributes[name] for name in used if name in study.attributes}
    runs = study.runs.assign(**labels)
    if study.fronts is not None:
        runs[_FRONT] = _front_hashes(study.fronts, runs[_FRONT].to_numpy())
    if study.traces is None:
        return runs
    records = pd.util.hash_pandas_object(study.traces[["budget", "value"]], index=False)
    digests = np.zeros(len(runs), dtype=np.uint64)
    np.add.at(digests, study.traces["row"].to_numpy(), records.to_numpy())
    return runs.assign(**{_TRACE: digests})


def _front_hashes(fronts: pd.DataFrame, numbers: np.ndarray) -> np.ndarray:
    """A hash of each numbered front, whatever its points' order; 0 for -1, which is no front."""
    points = pd.util.hash_pandas_object(fronts.drop(columns=_FRONT), index=False).to_numpy()
    digests = np.zeros(max(numbers.max(), fronts[_FRONT].max()) + 2, dtype=np.uint64)
    np.add.at(digests, fronts[_FRONT].to_numpy(), points)
    return digests.take(numbers)


def _published(study: Study) -> pd.DataFrame:
    if study.published is not None:
        return study.published
    return study.runs.iloc[:0][[key for key in SAMPLE_KEYS if key in study.runs]]


def _changed_rows(old: pd.DataFrame, new: pd.DataFrame, thing: str) -> Iterator[str]:
    matched = match(old, new, _KEYS)
    yield from _unmatched_rows(matched.added, old, thing, "added")
    yield from _unmatched_rows(matched.removed, new, thing, "removed")
    differing = matched.differing(exactly=True)
    edited = differing.any(axis=1)
    if edited.sum() > MOST_LINES:
        yield from _by_sample(matched.old[edited], thing, "changed")
        return
    for before, after, differs in zip(
        *(rows_of(frame[edited]) for frame in (matched.old, matched.new, differing)), strict=True
    ):
        cells = [
            f"another {name}"
            if name in (_TRACE, _FRONT)
            else f"{name} {shown(before[name])} → {shown(after[name])}"
            for name in differs
            if differs[name]
        ]
        yield f"{place(before, _KEYS)}: {'; '.join(cells)}"


def _unmatched_rows(
    rows: pd.DataFrame, other: pd.DataFrame, thing: str, verb: str
) -> Iterator[str]:
    """Rows that `other` lacks. A whole algorithm or problem takes one line."""
    for key in ("group", "metric", "algorithm", "problem"):
        if key in rows:
            whole = ~rows[key].isin(other[key].unique() if key in other else [])
            counts = rows[whole].groupby(key, observed=True).size()
            for name, count in counts.head(MOST_LINES).items():
                yield f"{key.capitalize()} {shown(name)}: {counted(count, thing)} {verb}"
            yield from and_more(len(counts), f"{key}s {verb}")
            rows = rows[~whole]
    yield from _by_sample(rows, thing, verb)


def _by_sample(rows: pd.DataFrame, thing: str, verb: str) -> Iterator[str]:
    keys = [key for key in SAMPLE_KEYS if key in rows]
    counts = rows.groupby(keys, observed=True).size().reset_index(name="count")
    for row in rows_of(counts.head(MOST_LINES)):
        yield f"{place(row, _KEYS)}: {counted(row['count'], thing)} {verb}"
    yield from and_more(len(counts), f"samples with {thing}s {verb}")
