"""The results of a study as tidy tables, with the methods that gave them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from ecreport.model.analysis_options import Centre, TraceReading
from ecreport.model.methods import RankingTest
from ecreport.model.reading_options import Direction
from ecreport.model.results.declaration import ResultTable
from ecreport.model.settings import Settings
from ecreport.model.study import Study


@dataclass(frozen=True)
class Measure:
    """A metric as it was analysed: one of the study's own, or one that a target derives from it."""

    name: str
    better: Direction
    kind: Literal["value", "success", "time"]
    """`success` is true or false; `time` is the budget to the target, infinite if never reached."""
    source: str
    """The study's metric behind it; its own name unless it is derived."""
    test: str
    """The test on each problem, as the `test` column names it; empty when there is none."""
    rank_by: Centre
    trace: TraceReading | None = None


@dataclass(frozen=True)
class Design:
    """The choices that the settings left open, as the analysis made them."""

    control: str | None
    paired_by: tuple[str, ...]
    test_fraction: float | None
    ranking_test: RankingTest
    one_value_per_cell: bool
    """The study has no runs to compare, only a value for each problem and algorithm."""


@dataclass(frozen=True, eq=False)
class Analysis:
    """A study with its settings and all its results.

    `tables` holds each table of data/ under its file's name; `model.results` declares them.

    Name columns (`group`, `metric`, `problem`, `algorithm`, `versus`) are Categoricals in display
    order. Other text is str, with "" for none. A number that is undefined is NaN. Every table is on
    a RangeIndex, in display order.
    """

    study: Study
    settings: Settings
    design: Design
    measures: tuple[Measure, ...]
    tables: Mapping[str, pd.DataFrame]
    versions: Mapping[str, str]
    """The program and the libraries that computed the tables."""

    def table(self, declared: ResultTable[Any]) -> pd.DataFrame:
        """One result table; empty and without columns where it does not apply to the study."""
        found = self.tables.get(declared.name)
        return pd.DataFrame() if found is None else found
