"""Estimates an archive's size, so that one beyond the limit is refused before the work."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from ecreport.archive.columns import columns_of
from ecreport.archive.contents import SAMPLE_KEYS, STUDY_TABLES
from ecreport.archive.csv_writer import format_csv
from ecreport.model import limits
from ecreport.model.analysis import Analysis
from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.model.study import Study

_SAMPLED_ROWS = 2000
_FEW_ROWS = 50_000
"""A table this short is packed, and so measured exactly, in a moment."""
# What a row of each table takes beside its names, when all its numbers are short.
_LEAST_COMPARISON_BYTES = 100
_LEAST_SUMMARY_BYTES = 70
_LEAST_NORMALITY_BYTES = 18
_NORMALITY_ROWS = 5
"""For each sample of three runs or more."""
_ERROR_OF_ESTIMATE = 1.02


def refuse_oversized_study(study: Study, settings: Settings) -> None:
    """Stop if the runs, with the results that they will give, cannot fit an archive."""
    has_many_pairs = len(study.runs) * len(study.algorithms) >= 20 * _FEW_ROWS
    results = _least_result_bytes(study, settings) if has_many_pairs else 0
    _refuse(_csv_bytes(_study_tables(study)) + results)


def refuse_oversized_results(analysis: Analysis) -> None:
    """Stop if the runs and the results cannot fit an archive."""
    # The table `runs` is stored only where it differs from the recorded runs.
    results = [table for name, table in analysis.tables.items() if name != "runs"]
    _refuse(_csv_bytes([*_study_tables(analysis.study), *results]))


def _study_tables(study: Study) -> list[pd.DataFrame]:
    return [table for name in STUDY_TABLES if (table := getattr(study, name)) is not None]


def _csv_bytes(tables: Iterable[pd.DataFrame]) -> float:
    """The size of the long tables, from a random sample of each one's rows."""
    total = 0.0
    for table in (table for table in tables if len(table) >= _FEW_ROWS and table.shape[1]):
        sample = table.take(np.random.default_rng(0).integers(len(table), size=_SAMPLED_ROWS))
        # A category would have all its labels formatted, and runs may have millions.
        texts = dict.fromkeys(sample.select_dtypes("category").columns, object)
        content, _ = format_csv(columns_of(sample.astype(texts)))
        total += len(content) * len(table) / _SAMPLED_ROWS
    return total


def _least_result_bytes(study: Study, settings: Settings) -> float:
    """At least what `summary`, `normality` and `comparisons` will take."""
    keys = [key for key in SAMPLE_KEYS if key in study.runs]
    samples = study.runs.groupby(keys, observed=True)["value"].count().reset_index(name="runs")
    names = sum(samples[key].str.len() for key in keys)
    is_tested = samples["runs"] > 1
    rivals = (
        is_tested.groupby([samples[key] for key in keys[:-1]], observed=True).transform("sum") - 1
    ).clip(0)
    pairs = is_tested * (rivals / 2 if settings.control is None else rivals / (rivals + 1))
    sizes = (
        (names + _LEAST_SUMMARY_BYTES)
        + (samples["runs"] >= 3) * _NORMALITY_ROWS * (names + _LEAST_NORMALITY_BYTES)
        + pairs * (names + samples["algorithm"].str.len() + _LEAST_COMPARISON_BYTES)
    )
    return float(sizes.sum()) * max(len(settings.at), 1)


def _refuse(size: float) -> None:
    if size > limits.MAX_UNPACKED_BYTES * _ERROR_OF_ESTIMATE:
        raise InputError(
            f"The study is too large to archive: it would unpack to at least {size / 2**30:.2f} "
            f"GiB, and the limit is {limits.MAX_UNPACKED_BYTES / 2**30:g} GiB. Shorten its names, "
            "compare with one --control, or analyse it in parts with --where or --metric."
        )
