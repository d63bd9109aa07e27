"""The `factorial` table: ANOVA and the rank-based ANOVA-type statistic on each problem."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
import pandas as pd

from ecreport.analysis.factors.levels import levels_table, with_levels
from ecreport.analysis.families import family_of
from ecreport.analysis.grouping import keys_of, loss_signs, numbered
from ecreport.analysis.prepare import Tables
from ecreport.analysis.prepare.pairing import combined, subject_labels
from ecreport.analysis.prepare.runs import has_failed
from ecreport.model.analysis import Measure
from ecreport.model.errors import InputError
from ecreport.model.results.factors import FACTOR_LEVELS, FACTORIAL
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Floats, Ints
from ecreport.stats.batches import Ragged, batches
from ecreport.stats.corrections import adjust
from ecreport.stats.factorial import CrossedDesign, Effect, anova, anova_type
from ecreport.stats.feasibility import deb_keys
from ecreport.stats.ranks import key_ranks, tie_keys

_TESTS = ("anova", "ats")

Cell = tuple[str, ...]
"""A level of each factor."""


@dataclass(frozen=True)
class _Factors:
    """A study's factors, by whether they vary between subjects or within them."""

    named: tuple[str, ...]
    """In the user's order, which names follow."""
    between: tuple[str, ...]
    within: tuple[str, ...]

    @property
    def laid_out(self) -> tuple[str, ...]:
        """The factors in the order of a `CrossedDesign`: between subjects, then within."""
        return self.between + self.within

    def name_of(self, cell: Cell) -> str:
        level = dict(zip(self.laid_out, cell, strict=True))
        return " ".join(f"{factor}={level[factor]}" for factor in self.named)

    def terms(self, order: int) -> list[tuple[str, ...]]:
        return [term for size in range(order) for term in combinations(self.named, size + 1)]


def factorial_tables(
    runs: pd.DataFrame,
    study: Study,
    settings: Settings,
    measures: tuple[Measure, ...],
    paired_by: tuple[str, ...],
) -> Tables:
    """Test every main effect and interaction on each problem, and describe the levels."""
    runs, levels = with_levels(runs, study)
    table = _effects_table(runs, levels, study, settings, measures, paired_by)
    # The two tests answer the same questions in two ways, so each is corrected alone.
    families = family_of(table, settings.family, "test")
    adjusted = adjust(table["p"].to_numpy(), settings.correction, families)
    table.insert(list(table).index("p") + 1, "p_adjusted", adjusted)
    return {FACTORIAL: table, FACTOR_LEVELS: levels_table(runs, levels, settings, measures)}


def _effects_table(
    runs: pd.DataFrame,
    levels: pd.DataFrame,
    study: Study,
    settings: Settings,
    measures: tuple[Measure, ...],
    paired_by: tuple[str, ...],
) -> pd.DataFrame:
    problems, labels = numbered(runs, keys_of(runs, "problem"))
    subjects = _subjects(runs, study, problems, paired_by)
    named = tuple(levels.columns)
    within = tuple(name for name in named if levels[name].groupby(subjects).nunique().gt(1).any())
    factors = _Factors(named, tuple(name for name in named if name not in within), within)
    cells, cell_levels = numbered(levels, factors.laid_out)
    losses = runs["value"].to_numpy() * loss_signs(runs, measures)
    ranked = losses
    if "violation" in runs:
        ranked = key_ranks(deb_keys(losses, runs["violation"].to_numpy()))
    order = np.lexsort((cells, subjects, numbered(levels, factors.between)[0], problems))
    if settings.failed == "drop":
        order = order[~np.isin(subjects[order], subjects[has_failed(runs)])]
    rows = Ragged.collect(order, problems[order], len(labels))
    counts = np.zeros((len(labels), len(cell_levels)), dtype=np.int64)
    np.add.at(counts, (problems[order], cells[order]), 1)
    parts: list[pd.DataFrame] = []
    for batch in batches(*counts.T, cost=rows.sizes):
        sizes = _cell_sizes(cell_levels, counts[batch[0]])
        shape, obstacle = _shape_of(sizes, cell_levels)
        if obstacle:
            reason, cell = obstacle
            terms = factors.terms(1 if reason == "empty-cell" else len(named))
            parts.append(_undefined(batch, terms, reason, factors.name_of(cell)))
            continue
        split = len(factors.between)
        width = math.prod(shape[split:])
        own = rows.take(batch)
        if within and not _fully_paired(subjects[own], cells[own], list(sizes.values()), width):
            _refuse_unpaired(labels["problem"].iloc[batch[0]], paired_by, within)
        layout = CrossedDesign(
            shape[:split], shape[split:], np.array(list(sizes.values()))[::width]
        )
        values, ranks = (each[own].reshape(len(batch), -1, width) for each in (losses, ranked))
        parts.extend(_tested(batch, values, ranks, layout, factors, list(sizes)))
    table = pd.concat(parts).sort_values("of", kind="stable", ignore_index=True)
    return labels.take(table.pop("of").to_numpy()).reset_index(drop=True).join(table)


def _subjects(runs: pd.DataFrame, study: Study, problems: Ints, paired_by: tuple[str, ...]) -> Ints:
    """A number for each set of paired runs, or for each run where they are independent."""
    if not paired_by:
        return np.arange(len(runs))
    subjects, _ = numbered(subject_labels(study, paired_by), paired_by)
    return combined(problems, subjects[runs["row"].to_numpy()])


def _cell_sizes(cell_levels: pd.DataFrame, counts: Ints) -> dict[Cell, int]:
    cells = cell_levels.itertuples(index=False, name=None)
    return {cell: int(count) for cell, count in zip(cells, counts, strict=True) if count}


def _shape_of(
    sizes: dict[Cell, int], cell_levels: pd.DataFrame
) -> tuple[tuple[int, ...], tuple[str, Cell] | None]:
    """How many levels each factor has on a problem, and the first cell that prevents the tests."""
    levels = []
    for position, factor in enumerate(cell_levels):
        present = list(dict.fromkeys(cell[position] for cell in sizes))
        levels.append(present if len(present) > 1 else list(cell_levels[factor].unique()))
    shape = tuple(map(len, levels))
    if math.prod(shape) > len(sizes):
        return shape, ("empty-cell", next(cell for cell in product(*levels) if cell not in sizes))
    return shape, next((("single-run", cell) for cell, n in sizes.items() if n == 1), None)


def _fully_paired(subjects: Ints, cells: Ints, sizes: list[int], width: int) -> bool:
    """Whether every subject has exactly one run in each of the `width` cells within it."""
    if np.ptp(np.reshape(sizes, (-1, width)), axis=1).any():
        return False
    same_subject = np.diff(subjects.reshape(-1, width)) == 0
    return bool((same_subject & (np.diff(cells.reshape(-1, width)) > 0)).all())


def _refuse_unpaired(problem: str, paired_by: Iterable[str], within: Iterable[str]) -> None:
    shared = ",".join(paired_by)
    raise InputError(
        f"On {problem}, the runs that share a value of {shared} do not cover every setting of "
        f"{' and '.join(within)} exactly once. Add the missing runs, or leave out --paired-by."
    )


def _undefined(batch: Ints, terms: list[tuple[str, ...]], reason: str, cell: str) -> pd.DataFrame:
    rows = pd.DataFrame(
        [(of, ":".join(term), test) for of in batch for test in _TESTS for term in terms],
        columns=["of", "term", "test"],
    )
    return rows.assign(**dict.fromkeys(Effect._fields, np.nan), reason=reason, cell=cell)


def _tested(
    batch: Ints,
    values: Floats,
    ranked: Floats,
    layout: CrossedDesign,
    factors: _Factors,
    cells: list[Cell],
) -> Iterator[pd.DataFrame]:
    """The rows of both tests of every term, for a batch of problems with one design.

    `ranked` is in the order of `values`, and also orders the infeasible runs.
    """
    terms = factors.terms(len(factors.named))
    positions = [tuple(factors.laid_out.index(factor) for factor in term) for term in terms]
    names = np.array([*(factors.name_of(cell) for cell in cells), ""])
    groups = layout.cells(values)
    infinite = np.hstack([~np.isfinite(group).all(axis=1) for group in groups])
    constant = np.hstack([np.ptp(tie_keys(group), axis=1) == 0 for group in groups])
    usable = ~infinite.any(axis=1) & (bool(layout.within) | ~constant.any(axis=1))
    results = np.full((2, len(terms), len(Effect._fields), len(batch)), np.nan)
    if usable.any():
        results[0][..., usable] = anova(values[usable], layout, positions)
    results[1] = anova_type(ranked, layout, positions)
    for test, effects, unbounded in zip(_TESTS, results, (infinite, infinite & False), strict=True):
        fields = {name: effects[:, at].T.ravel() for at, name in enumerate(Effect._fields)}
        undefined = np.isnan(fields["p"])
        is_infinite = np.asarray(unbounded.any(axis=1))
        culprits = np.where(is_infinite[:, None], unbounded, constant)
        cell = names[np.where(culprits.any(axis=1), culprits.argmax(axis=1), -1)]
        reason = np.where(is_infinite, "infinite", "constant-cell")
        yield pd.DataFrame(
            {
                "of": batch.repeat(len(terms)),
                "term": [":".join(term) for term in terms] * len(batch),
                "test": test,
                **fields,
                "reason": np.where(undefined, reason.repeat(len(terms)), ""),
                "cell": np.where(undefined, cell.repeat(len(terms)), ""),
            }
        )
