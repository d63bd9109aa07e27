"""The prepared runs as numbered samples, in the arrays that the statistics take."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import keys_of, loss_signs, numbered
from ecreport.analysis.prepare.runs import AnalysedValues, has_failed
from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.stats.arrays import Bools, Floats, Ints
from ecreport.stats.batches import Ragged
from ecreport.stats.describe import Moments, moments
from ecreport.stats.feasibility import deb_keys, sample_order
from ecreport.stats.ranks import tie_keys


@dataclass(frozen=True, eq=False)
class Samples:
    """One algorithm's results on one problem in one scope. Arrays have an entry for each.

    A *block* is the samples of one problem in one scope, which are those that can be compared.
    """

    labels: pd.DataFrame
    """The scope, `problem` and `algorithm`, in display order."""
    sign: Floats
    """1 where lower is better, else −1. A value times its sign is its cost."""
    binary: Bools
    recorded: Ragged
    """For every run, its row in the study's runs."""
    analysed: Bools
    """For every run in `recorded`, whether it is in `values` or was dropped."""
    values: Ragged
    """NaN is an infeasible run, or a failed one that ranks last."""
    failed: Ints
    published: Bools
    stated: Moments
    """What the papers say of the published samples alone."""
    violations: Floats | None = None
    """Beside `values`, in a study with constraints: positive for an infeasible run."""

    @cached_property
    def keys(self) -> Ragged:
        """The `tie_keys` of `values`, with infeasible and then failed runs beyond the worse end."""
        sign = self.sign[self.values.owners]
        keys = deb_keys(self.values.values * sign, self.violations)
        return Ragged(keys * sign.astype(int), self.values.sizes)

    @cached_property
    def is_feasible(self) -> Bools:
        """Beside `values`: whether the run has a value that counts."""
        return np.asarray(~np.isnan(self.values.values))

    @cached_property
    def feasible_share(self) -> Floats:
        count = np.bincount(self.values.owners, self.is_feasible, len(self.sign))
        return np.asarray(np.where(self.published, 1.0, count / self.values.sizes))

    @cached_property
    def mean_violation(self) -> Floats:
        """Each sample's mean constraint violation, over the runs that did not fail."""
        assert self.violations is not None
        owners, count = self.values.owners, len(self.sign)
        finished = np.bincount(owners, self.is_feasible | (self.violations > 0), count)
        return np.asarray(np.bincount(owners, self.violations, count) / finished)

    def centre_violations(self, centres: Floats) -> Floats | None:
        """What orders the samples whose median or mean is NaN, on problems with infeasible runs."""
        if self.violations is None:
            return None
        constrained = np.bincount(self.block, self.mean_violation > 0)[self.block] > 0
        order = sample_order(self.feasible_share, self.mean_violation)
        return np.where(constrained & np.isnan(centres), order, 0.0)

    @cached_property
    def moments(self) -> Moments:
        columns = np.full((3, len(self.sign)), np.nan)
        columns[0] = 0
        for rows, values in self.values.matrices():
            columns[:, rows] = moments(np.sort(values, axis=1))
        columns[:, self.published] = self.stated
        return Moments(*columns)

    @cached_property
    def constant(self) -> Floats:
        """The one key that all runs of a sample have, or NaN."""
        keys = np.full(len(self.sign), np.nan)
        keys[self.published] = np.where(self.stated.std == 0, tie_keys(self.stated.mean), np.nan)
        for rows, matrix in self.keys.matrices():
            keys[rows] = np.where(np.ptp(matrix, axis=1) == 0, matrix[:, 0], np.nan)
        return keys

    @cached_property
    def tested_moments(self) -> Moments:
        """`moments`, but runs that tie have no spread: rounding error is no evidence."""
        n, mean, std = self.moments
        return Moments(n, mean, np.where(np.isnan(self.constant), std, std * 0))

    @cached_property
    def present(self) -> Bools:
        return (self.values.sizes > 0) | self.published

    @property
    def scope_names(self) -> list[str]:
        return keys_of(self.labels)

    @cached_property
    def scope(self) -> Ints:
        return self.numbered_by(self.scope_names)

    @cached_property
    def block(self) -> Ints:
        return self.numbered_by([*self.scope_names, "problem"])

    @cached_property
    def blocks(self) -> Ragged:
        """The samples that are present in each block."""
        present = np.flatnonzero(self.present)
        return Ragged.collect(present, self.block[present], self.block.max(initial=-1) + 1)

    @cached_property
    def measure(self) -> Ints:
        return np.asarray(self.labels["metric"].cat.codes, np.int64)

    @cached_property
    def algorithm(self) -> Ints:
        return np.asarray(self.labels["algorithm"].cat.codes, np.int64)

    def numbered_by(self, names: Sequence[str]) -> Ints:
        """A number for each distinct combination of these labels, in display order."""
        return numbered(self.labels, names)[0]

    def blocks_of_at_least(self, count: int) -> Iterator[Ints]:
        """Blocks of one width at a time, as a row of sample numbers for each."""
        return (members for _, members in self.blocks.matrices() if members.shape[1] >= count)

    def algorithm_names(self, codes: Ints) -> "pd.Categorical[Any]":
        """The names of numbered algorithms; −1 is none."""
        return pd.Categorical.from_codes(codes, self.labels["algorithm"].cat.categories)

    def table(
        self, rows: Ints, names: Sequence[str], columns: Mapping[str, Any], copy: bool = True
    ) -> pd.DataFrame:
        """A result table: the scope and other labels of the samples `rows`, then `columns`.

        Arrays that nothing else holds need no `copy`.
        """
        labels = {name: self.labels[name].array.take(rows) for name in (*self.scope_names, *names)}
        results = {name: _column(data) for name, data in columns.items()}
        return pd.DataFrame(labels | results, copy=copy)


def _column(data: Any) -> Any:
    is_text = isinstance(data, np.ndarray) and data.dtype.kind in "OU"
    return pd.Series(data, dtype=str) if is_text else data


def samples_of(prepared: AnalysedValues, settings: Settings, subjects: Ints | None) -> Samples:
    """`subjects` numbers what each of the study's runs is paired by; samples are in that order."""
    runs, published = prepared.runs, prepared.published
    labels, owners, stated_at = _numbered(runs, published)
    measure = labels["metric"].cat.codes.to_numpy()
    sign = loss_signs(labels, prepared.measures)
    binary = np.array([m.kind == "success" for m in prepared.measures])[measure]
    rows, values = runs["row"].to_numpy(), runs["value"].to_numpy(np.float64)
    order = slice(None) if subjects is None else np.lexsort((subjects[rows], owners))
    rows, values, failed = rows[order], values[order], has_failed(runs)[order]
    if failed.any() and settings.failed is None:
        _refuse_failed_runs(labels.iloc[owners[failed][0]], int(failed.sum()))
    sizes = np.bincount(owners, minlength=len(labels))
    analysed = ~(failed & (settings.failed == "drop"))
    # Nothing is worse than the bad one of true and false.
    values = np.where(np.isnan(values) & binary[owners], sign[owners] > 0, values)
    violations = None
    if "violation" in runs:
        violations = np.where(binary[owners], 0.0, runs["violation"].to_numpy()[order])[analysed]
    stated = np.empty((3, 0))
    if published is not None:
        stated = published[["n", "mean", "std"]].to_numpy(np.float64)[np.argsort(stated_at)].T
    return Samples(
        labels=labels,
        sign=sign,
        binary=binary,
        recorded=Ragged(rows, sizes),
        analysed=analysed,
        values=Ragged(values, sizes).where(analysed),
        failed=np.bincount(owners[failed], minlength=len(labels)),
        published=np.isin(np.arange(len(labels)), stated_at),
        stated=Moments(*stated),
        violations=violations,
    )


def _numbered(
    runs: pd.DataFrame, published: pd.DataFrame | None
) -> tuple[pd.DataFrame, Ints, Ints]:
    """The samples' labels, the sample of each run, and that of each published row."""
    names = keys_of(runs, "problem", "algorithm")
    rows = runs if published is None else pd.concat([runs[names], published[names]])
    numbers, labels = numbered(rows, names)
    return labels, numbers[: len(runs)], numbers[len(runs) :]


def _refuse_failed_runs(first: "pd.Series[Any]", count: int) -> None:
    others = f", and so have {count - 1:,} more" if count > 1 else ""
    raise InputError(
        f"A run of '{first['algorithm']}' on '{first['problem']}' has no value of "
        f"'{first['metric']}'{others}. Add --failed worst to rank such runs behind all others, "
        "or --failed drop to leave them out."
    )
