"""Makes a study ready for the topics: its design, its analysed values and its samples."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis.grouping import numbered
from ecreport.analysis.prepare.blocks import Blocks
from ecreport.analysis.prepare.design import allows_split_plot, design_of, measures_of
from ecreport.analysis.prepare.pairing import pairing_of, subject_labels
from ecreport.analysis.prepare.runs import AnalysedValues, analysed_values
from ecreport.analysis.prepare.samples import Samples, samples_of
from ecreport.analysis.prepare.units import in_analysed_units
from ecreport.model.analysis import Design, Measure
from ecreport.model.functions import functions_of
from ecreport.model.option import for_metric
from ecreport.model.results.declaration import ResultTable
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Floats, Ints
from ecreport.stats.traces import values_at

Tables = dict[ResultTable[Any], pd.DataFrame]
"""Result tables, each under its declaration."""


@dataclass(frozen=True, eq=False)
class PreparedStudy:
    """What every topic starts from."""

    study: Study
    settings: Settings
    design: Design
    measures: tuple[Measure, ...]
    values: AnalysedValues
    blocks: Blocks
    progress: Callable[[str, float], None] = field(default=lambda task, done: None)
    """Told what is being done, and what share of it is finished."""

    @property
    def samples(self) -> Samples:
        return self.blocks.samples

    @property
    def control(self) -> int | None:
        """The control's number among the algorithms."""
        name = self.design.control
        return None if name is None else self.study.algorithms.index(name)

    @property
    def interval_test_fraction(self) -> float:
        """The test fraction that intervals allow for; format 1 took resamples as independent."""
        return 0.0 if self.study.format_1 else self.design.test_fraction or 0.0

    @cached_property
    def functions(self) -> Ints:
        """For each sample, a number that the dimensions of its function share."""
        problems = self.samples.labels["problem"].cat
        names = np.array(functions_of(list(problems.categories)), dtype=object)
        return np.asarray(pd.factorize(names)[0][problems.codes.to_numpy()])

    def for_samples(self, option: dict[str, float]) -> Floats:
        """A per-metric option's value for each sample; NaN for successes and times to a target."""
        values = [for_metric(option, m.name) if m.kind == "value" else None for m in self.measures]
        return np.asarray(np.array(values, dtype=float)[self.samples.measure])

    def runs_table(self) -> pd.DataFrame:
        """The analysed runs of the study's own metrics."""
        runs = self.values.runs
        derived = [measure.name for measure in self.measures if measure.name != measure.source]
        own = runs[~runs["metric"].isin(derived)] if derived else runs
        if "violation" in own:
            own = own.assign(value=own["value"].fillna(self._infeasible_values(own)))
        return own.drop(columns="row").reset_index(drop=True)

    def _infeasible_values(self, runs: pd.DataFrame) -> pd.Series:
        """What the infeasible runs recorded, so that the table of runs can be read again."""
        rows, study = runs["row"].to_numpy(), self.study
        values = study.runs["value"].to_numpy()[rows]
        if "budget" in runs and study.traces is not None:
            grid, traces = np.unique(runs["budget"]), self.values.traces
            assert traces is not None
            logged = values_at(
                traces.bounds, traces.budgets, study.traces["value"].to_numpy(), grid
            )
            values = logged[rows, np.searchsorted(grid, runs["budget"])]
        values = in_analysed_units(values, rows, study, self.settings)
        return pd.Series(values, runs.index).where(runs["violation"] > 0)


def prepare_study(study: Study, settings: Settings) -> PreparedStudy:
    """Settle a study's design, and arrange its values as samples.

    Raises InputError where the settings do not fit the study.
    """
    design = design_of(study, settings)
    values = analysed_values(study, settings)
    measures = measures_of(values, study, settings, design)
    blocks = _blocks(values, study, settings, design)
    return PreparedStudy(study, settings, design, measures, values, blocks)


def _blocks(values: AnalysedValues, study: Study, settings: Settings, design: Design) -> Blocks:
    if not design.paired_by or design.one_value_per_cell:
        return Blocks(samples_of(values, settings, None), None)
    labels = subject_labels(study, design.paired_by)
    subjects, _ = numbered(labels, list(labels.columns))
    samples = samples_of(values, settings, subjects)
    split_plot = allows_split_plot(study, settings)
    return Blocks(samples, pairing_of(samples, subjects, labels, settings, split_plot))
