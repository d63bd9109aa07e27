"""What the checks of the checklist look at, and what each gives back."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ecreport.analysis.grouping import keys_of
from ecreport.analysis.prepare import Tables
from ecreport.analysis.prepare.runs import AnalysedValues
from ecreport.model.analysis import Design, Measure
from ecreport.model.results.compare import COMPARISONS, SUMMARY
from ecreport.model.settings import Settings
from ecreport.model.study import Study

Cases = pd.DataFrame | None
"""A row for each finding, with the columns that concern it; None if the check does not apply.

No rows mean that it passed, which it may say only where this study could have failed it.
"""

_EXAMINED = (
    *("versus", "test", "method", "p", "family_size", "outcome", "magnitude", "difference"),
    *("n", "n_versus", "equivalent", "p_studentised", "unconfirmed"),
)


@dataclass(frozen=True, eq=False)
class Evidence:
    """The analysed values and the results of all other topics."""

    prepared: AnalysedValues
    tables: Tables
    study: Study
    settings: Settings
    design: Design
    measures: tuple[Measure, ...]

    @property
    def runs(self) -> pd.DataFrame:
        return self.prepared.runs

    def keys(self, *more: str) -> list[str]:
        return keys_of(self.runs, *more)

    def of_own_metrics(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of the study's own metrics; those derived from a target would repeat them."""
        return self._of_metrics(table, [metric.name for metric in self.study.metrics])

    def of_values(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table without the rows of successes and of times to a target."""
        return self._of_metrics(table, [m.name for m in self.measures if m.kind == "value"])

    def _of_metrics(self, table: pd.DataFrame, names: list[str]) -> pd.DataFrame:
        are_all = all(measure.name in names for measure in self.measures)
        return table if are_all else table[table["metric"].isin(names)]

    @cached_property
    def samples(self) -> pd.DataFrame:
        return self.of_own_metrics(self.tables[SUMMARY])

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        """The comparisons, with an `effect`: the share of pairs won, or else Â₁₂."""
        table = self.tables[COMPARISONS]
        effect = table.get("pairs_won", table["a12"]).fillna(table["a12"])
        # Each check copies the rows that it examines, and there may be millions.
        return table.filter([*self.keys("problem", "algorithm"), *_EXAMINED]).assign(effect=effect)

    @cached_property
    def wins(self) -> pd.DataFrame:
        """The significant comparisons, with both samples' centres; the rival's end in `_versus`."""
        comparisons = self.comparisons
        sample = self.keys("problem", "algorithm")
        centres = self.tables[SUMMARY][[*sample, "median", "median_place", "mean_place"]]
        rivals = centres.rename(columns={"algorithm": "versus"})
        wins = comparisons.loc[
            comparisons["outcome"] != "inconclusive",
            [*sample, "versus", "test", "outcome", "effect", "magnitude", "difference"],
        ]
        return wins.merge(centres, on=sample).merge(
            rivals, on=self.keys("problem", "versus"), suffixes=("", "_versus")
        )
