"""Foresees an archive's size, so that one beyond the limit is refused before the work.

How long a result prints is not known before it is computed. So each number counts at full length,
and a study that is let through does not fail at the end.
"""

from collections.abc import Collection, Iterator
from math import prod
from typing import Any, get_type_hints

import numpy as np
import pandas as pd

from ecreport.archive.columns import columns_of
from ecreport.archive.contents import SAMPLE_KEYS, STUDY_TABLES
from ecreport.archive.csv_writer import format_csv
from ecreport.model import limits
from ecreport.model.analysis import Analysis
from ecreport.model.errors import InputError
from ecreport.model.floors import floor_bound
from ecreport.model.results.compare import COMPARISONS, OMNIBUS, SUMMARY, WINS
from ecreport.model.results.declaration import ResultTable
from ecreport.model.results.feasibility import FEASIBILITY
from ecreport.model.results.problems import NORMALITY
from ecreport.model.results.rank import HEAD_TO_HEAD, RANKING_TESTS
from ecreport.model.results.targets import TARGETS
from ecreport.model.results.traces import CONVERGENCE, MOST_BUDGETS, most_budgets
from ecreport.model.settings import Settings
from ecreport.model.study import Study

_SAMPLED_ROWS = 2000
_FEW_ROWS = 50_000
"""A table this short is packed, and so measured exactly, in a moment."""
_ERROR_OF_SAMPLE = 1.01
_CELL_BYTES = {float: 21, int: 6, bool: 6}
"""With its comma. A float has 17 digits, a point, and now and then a sign or an exponent."""
_WORD_BYTES = 13
_LONGEST_ROW = 500
"""Without its names."""
_NORMALITY_TESTS = 5
_FAMILIES = 3
_SPREAD = ("std", "mean_low", "mean_high", "median_low", "median_high", "median_coverage", "iqr")
"""What a single run does not have."""
_NAMES = {*SAMPLE_KEYS, "versus"}


def refuse_oversized_study(study: Study, settings: Settings) -> None:
    """Stop if the runs, with the results that they will give, may not fit an archive."""
    if _rough_bytes(study, settings) > limits.MAX_UNPACKED_BYTES:
        _refuse(foreseen_bytes(study, settings))


def refuse_oversized_results(analysis: Analysis) -> None:
    """Stop before the report of results that are already computed, if they cannot fit."""
    # The table `runs` is stored only where it differs from the recorded runs.
    results = [table for name, table in analysis.tables.items() if name != "runs"]
    tables = [*_study_tables(analysis.study), *results]
    _refuse(sum(_csv_bytes(t) for t in tables if len(t) >= _FEW_ROWS) / _ERROR_OF_SAMPLE)


def _refuse(size: float) -> None:
    if size > (limit := limits.MAX_UNPACKED_BYTES):
        raise InputError(
            f"The study is too large to archive: with its results it would unpack to as much as "
            f"{size / 2**30:.2f} GiB, and the limit is {limit / 2**30:g} GiB. Shorten its names, "
            "compare with one --control, or analyse it in parts with --where or --metric."
        )


def foreseen_bytes(study: Study, settings: Settings) -> float:
    """The size of the study's tables, and of the results that grow with it."""
    recorded = sum(map(_csv_bytes, _study_tables(study)))
    # The attributes are stored after the number of their row.
    recorded += len(study.runs) * len(f"{len(study.runs)},") * bool(study.attributes.shape[1])
    budgets = max(len(settings.at), 1)
    if _changes_values(study, settings):
        names = _csv_bytes(study.runs.drop(columns="value"))
        recorded += budgets * (names + len(study.runs) * (_CELL_BYTES[float] + _at_bytes(settings)))
    keys = [key for key in SAMPLE_KEYS if key in study.runs]
    samples = study.runs.groupby(keys, observed=True).size().reset_index(name="runs")
    # A target adds a rate of success, and to traces a time.
    has_target = bool(settings.target or settings.problem_targets)
    measures = 1 + has_target * (1 + (study.traces is not None))
    results = budgets * measures * sum(_bytes_at_one_budget(samples, study, settings))
    return recorded * _ERROR_OF_SAMPLE + results + _curve_bytes(samples, study)


def _rough_bytes(study: Study, settings: Settings) -> float:
    """Far more than the true size, but known at once, which settles it for nearly every study."""
    labels = [study.runs[key].cat.categories for key in SAMPLE_KEYS if key in study.runs]
    samples = min(len(study.runs), prod(map(len, labels)))
    rows_of_sample = 2 * len(study.algorithms) + 2 * _NORMALITY_TESTS
    rows = (len(study.runs) + 3 * samples * rows_of_sample) * max(len(settings.at), 1)
    rows += sum(map(len, _study_tables(study))) + samples * MOST_BUDGETS * (
        study.traces is not None
    )
    names = sum(4 * max(map(len, own), default=0) for own in labels)
    return float(rows * (_LONGEST_ROW + 2 * names))


def _study_tables(study: Study) -> list[pd.DataFrame]:
    return [table for name in STUDY_TABLES if (table := getattr(study, name)) is not None]


def _csv_bytes(table: pd.DataFrame) -> float:
    """From a random sample of the rows."""
    if table.empty:
        return 0
    sample = table.take(np.random.default_rng(0).integers(len(table), size=_SAMPLED_ROWS))
    # A category would have all its labels formatted, and runs may have millions.
    texts = dict.fromkeys(sample.select_dtypes("category").columns, object)
    content, _ = format_csv(columns_of(sample.astype(texts)))
    return len(content) * len(table) / _SAMPLED_ROWS


def _changes_values(study: Study, settings: Settings) -> bool:
    """Whether the analysed runs may differ from the recorded ones, so that both are stored."""
    floor = max(floor_bound(metric, settings) for metric in study.metrics)
    return (
        study.traces is not None
        or bool(settings.resolution or settings.cutoff or {"optimum", "violation"} & {*study.runs})
        or bool(study.runs["value"].abs().between(0, floor, inclusive="neither").any())
    )


def _at_bytes(settings: Settings) -> int:
    return max((len(f"{float(budget)},") for budget in settings.at), default=0)


def _name_bytes(samples: pd.DataFrame, keys: Collection[str] = SAMPLE_KEYS) -> Any:
    """For each sample, the bytes of these names in CSV."""
    total = np.zeros(len(samples))
    for column in (samples[key].cat for key in keys if key in samples):
        total += np.array(list(map(_text_bytes, column.categories)))[column.codes]
    return total


def _text_bytes(text: str) -> int:
    """With its comma, and its quotes if it needs them."""
    quotes = 2 + text.count('"') if any(special in text for special in ',"\r\n') else 0
    return len(text.encode(errors="replace")) + quotes + 1


def _row_bytes(table: ResultTable[Any], empty: Collection[str] = ()) -> int:
    """A row without its names."""
    return sum(
        1 if name in empty else _CELL_BYTES.get(kind, _WORD_BYTES)
        for name, kind in get_type_hints(table.row).items()
        if name not in _NAMES
    )


def _bytes_at_one_budget(
    samples: pd.DataFrame, study: Study, settings: Settings
) -> Iterator[float]:
    names = _name_bytes(samples) + _at_bytes(settings)
    is_repeated = samples["runs"] > 1
    yield (names + np.where(is_repeated, _row_bytes(SUMMARY), _row_bytes(SUMMARY, _SPREAD))).sum()
    yield _NORMALITY_TESTS * ((names + _row_bytes(NORMALITY)) * (samples["runs"] >= 3)).sum()
    if "violation" in study.runs:
        yield (names + _row_bytes(FEASIBILITY)).sum()
    if settings.target or settings.problem_targets:
        yield (names + _row_bytes(TARGETS)).sum()

    if is_repeated.any():
        # A test has degrees of freedom or a studentised check, and not both at full length.
        empty = ["df"] + ([] if settings.margin else ["p_equivalence", "p_equivalence_adjusted"])
        if not (study.pairing or study.resampling):
            empty += ["pairs_won", "pairs_won_low", "pairs_won_high"]
        yield _pair_bytes(samples, settings, _row_bytes(COMPARISONS, empty))
        yield (names + _row_bytes(OMNIBUS))[~samples.duplicated(_places(samples))].sum()
    across = samples.drop(columns=["problem", "runs"]).drop_duplicates()
    yield _pair_bytes(across, settings, _row_bytes(HEAD_TO_HEAD))
    yield _pair_bytes(across, settings, _row_bytes(RANKING_TESTS))
    yield _pair_bytes(across, settings, _row_bytes(WINS)) * 2 * _FAMILIES


def _places(samples: pd.DataFrame) -> list[str]:
    """The columns in which the samples that are compared agree."""
    return [key for key in SAMPLE_KEYS if key in samples and key != "algorithm"]


def _pair_bytes(samples: pd.DataFrame, settings: Settings, row: int) -> float:
    """The size of a table with a row for each pair."""
    rivals = samples.groupby(_places(samples), observed=True)["algorithm"].transform("size") - 1
    own = _name_bytes(samples, ["algorithm"])
    rest = _name_bytes(samples, _places(samples)) + _at_bytes(settings) + row
    if settings.control is None:
        return float((rivals * (rest / 2 + own)).sum())
    return float((rivals / (rivals + 1) * rest + own + _text_bytes(settings.control)).sum())


def _curve_bytes(samples: pd.DataFrame, study: Study) -> float:
    """The size of `convergence`, which has a row for each sample and budget."""
    if study.traces is None:
        return 0
    keys = _places(samples)
    places = study.runs.groupby(keys, observed=True).ngroup().to_numpy()
    recorded = study.traces["budget"].groupby(places[study.traces["row"].to_numpy()]).nunique()
    if "spent" in study.runs:
        ends = study.runs["spent"].groupby(places).nunique()
        recorded = recorded.add(ends, fill_value=0)
    most = most_budgets(study.traces["row"].nunique())
    own = samples.groupby(keys, observed=True).ngroup()
    budgets = recorded.reindex(own, fill_value=0).clip(upper=most).to_numpy()
    return float((budgets * (_name_bytes(samples) + _row_bytes(CONVERGENCE))).sum())
