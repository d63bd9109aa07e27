"""Among columns that are headed by algorithms or problems, those that hold something else."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ecreport.readers.fields import Field
from ecreport.readers.guess.stacking.measures import is_about_another
from ecreport.readers.labels import varies_in
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import direction_of, is_surely_metric

_FEW_ROWS, _COMPARED_ROWS, _MOST_ROWS, _MOST_RIVALS = 5, 30, 20_000, 20
_NEAR = 4
"""Results on one row are comparable if they differ by no more than this factor."""


def beside_names(
    values: list[Field], samples: np.ndarray, role: str
) -> tuple[dict[Field, str], list[Field]]:
    """The columns that are no algorithms, or no problems; and those that may be none."""
    reason = f"not one of the {role}s; --column value=NAME,… names them"
    found = {
        column: reason
        for column in values
        if words.role_of(column.word) in ("budget", "clock")
        and (len(column.word) > 2 or column.is_whole)
        and not _is_among(column, "also_algorithms")
        and not (role == "problem" and is_step_function(column, values))
    }
    names = {words.words_of(column.word) for column in values}
    shares = {f"{own.word}{gap}" for own in values for gap in ("%", " %", " (%)", "(%)", "_%")}
    compared = [c for c in values if is_about_another(c.word, names) or c.word in shares]
    found |= dict.fromkeys(compared, reason)
    values = [column for column in values if column not in found]
    if role == "problem":
        summaries = [c for c in values if words.statistic_of(c.word) and len(c.word) > 1]
        return found | dict.fromkeys(summaries if len(values) > 2 else (), reason), []
    suspects = [column for column in values if _is_suspect(column.word)]
    doubtful = _unlike_the_others([own for own in values if own not in suspects], samples)
    doubtful += _computed([own for own in values if own not in (*suspects, *doubtful)])
    rivals = [column for column in values if column not in (*suspects, *doubtful)]
    if not (rivals and (suspects or compared)):
        return found, doubtful
    table = pd.DataFrame(dict(enumerate(column.numbers.values for column in rivals)))
    with np.errstate(invalid="ignore", over="ignore"):
        has_mean = any(_is_among(c, "centres") and _sums_up(c, table) for c in suspects)
        for column in compared:
            # Numbers as large as the results may be those of a variant, such as `QMIX-diff`.
            is_test = {"p", "vs", *words.listed("p_values")} & {*words.words_of(column.word)}
            if not is_test and _is_near(column, table) and not _is_difference(column, table):
                del found[column]
                doubtful.append(column)
        for column in suspects:
            varies = bool(varies_in(samples, column.labels.codes).any())
            leads = column.position < rivals[0].position
            is_count = column.is_whole and not any(own.is_whole for own in rivals)
            if _is_derived(column, table, has_mean, is_count) or (
                _describes(column)
                and not varies
                and (is_count or words.key_of(column.word) != "opt")
                and not _is_named_for_setting(column, table)
            ):
                found[column] = reason
            elif not (_is_near(column, table) and _may_compete(column, varies, leads)):
                doubtful.append(column)
    return found, doubtful


def is_step_function(column: Field, values: Sequence[Field]) -> bool:
    """`Step` is a classic test function. A budget of that name leads, and never changes."""
    if not _is_among(column, "like_budgets"):
        return False
    return not (column is values[0] and column.levels == 1 and column.numbers.values[0] > 0)


def _unlike_the_others(values: list[Field], samples: np.ndarray) -> list[Field]:
    """Those of unknown names that hold numbers of another kind and size than most."""
    if len(values) < 2:
        return []
    table = np.abs(np.column_stack([own.numbers.values[:_MOST_ROWS] for own in values]))
    is_whole = np.array([own.is_whole for own in values])
    is_share = ~(table > 1).any(axis=0)
    place = np.arange(len(values))

    def far(kind: np.ndarray) -> np.ndarray:
        low, high = (own.reduce(table[:, ~kind], axis=1)[:, None] for own in (np.fmin, np.fmax))
        return np.asarray(
            kind & (((table < low / _NEAR) | (table > _NEAR * high)).mean(axis=0) > 0.5)
        )

    is_odd = np.zeros(len(values), bool)
    for kind in (is_whole, ~is_whole, ~is_share):
        if 0 < 2 * kind.sum() < len(values):
            # An exact method has zeros where the others have small errors.
            is_odd |= far(kind) & (table > 0).any(axis=0) & ~(is_share & ~is_whole)
    if is_odd.sum() == 1:  # One algorithm may well be far behind.
        is_odd &= is_whole | (place == 0) | (is_whole.sum() == len(values) - 1)
    if len(values) > 3 and far(place % 2 == 1)[1::2].all():  # A time behind each result.
        is_odd[1::2] = True
    # Whole numbers that no run changes may be a size or an optimum.
    is_count = is_whole & (table > 1).all(axis=0)
    if 2 * is_whole.sum() > len(values):
        is_count &= far(place == 0) & (len(values) > 2)
    is_odd |= [
        may and not varies_in(samples, own.labels.codes).any()
        for own, may in zip(values, is_count, strict=True)
    ]
    # What describes the problems stands together, before or behind the algorithms.
    if is_odd.sum() > 1 and 3 * is_odd.argmax() >= 2 * len(values):
        is_odd = np.logical_or.accumulate(is_odd)
    return [c for c, odd in zip(values, is_odd, strict=True) if odd and not words.is_name(c.word)]


def _computed(values: list[Field]) -> list[Field]:
    """Those that are the difference or the ratio of two columns before them."""
    if len(values) < 3:
        return []
    table = np.column_stack([own.numbers.values[:_COMPARED_ROWS] for own in values])
    table, found = table[np.isfinite(table).all(axis=1), :_MOST_RIVALS], []
    for n in range(2, table.shape[1]):
        own, a, b = table[:, n, None, None], table[:, :n, None], table[:, None, :n]
        if len(np.unique(own)) < _FEW_ROWS - 1:
            continue
        with np.errstate(all="ignore"):
            shares = [a / b, (a - b) / a, (a - b) / b]
            forms = np.abs([a - b, *shares, *(100 * share for share in shares)])
        slack = min(_last_digit(own) * 0.51, np.ptp(own) / 50)
        # Beside errors near 0, the difference of two columns is one of them.
        is_new = ~np.isclose(own, a, 1e-3, slack).all(axis=0)
        if (np.isclose(np.abs(own), forms, 1e-4, slack).all(axis=1) & is_new & is_new.T).any():
            found.append(values[n])
    return found


def _last_digit(values: np.ndarray) -> float:
    decimals = (n for n in range(5) if np.allclose(values, values.round(n), 1e-12, 0, True))
    return float(10.0 ** -next(decimals, np.inf))


def _is_among(column: Field, *lists: str) -> bool:
    return any(words.key_of(column.word) in words.listed(name) for name in lists)


def _is_suspect(name: str) -> bool:
    lists = ("comparisons", "spreads", "also_algorithms", "references")
    is_word = any(words.key_of(name) in words.listed(own) for own in lists)
    is_result_of_all = is_surely_metric(name) and direction_of(name) and not words.is_name(name)
    is_about = words.is_optimum(name) or words.is_parameter(name) or words.is_size(name)
    is_bound = words.key_of(name).removeprefix("best") in words.listed("bounds")
    return bool(is_word or is_result_of_all or is_about or is_bound or words.statistic_of(name))


def _describes(column: Field) -> bool:
    name = column.word
    is_about = words.is_optimum(name) or words.is_parameter(name)
    is_about = is_about or (words.is_size(name) and column.is_whole)
    return is_about and not _is_among(column, "also_algorithms")


def _is_named_for_setting(column: Field, rivals: pd.DataFrame) -> bool:
    """Whether a heading such as `TabuSize` is that of a variant: its numbers are like the rest."""
    is_bound = _is_among(column, "bounds") or words.key_of(column.word) == "target"
    if is_bound or column.repeats or not words.is_parameter(column.word):
        return False
    return _is_near(column, rivals)


def _is_derived(column: Field, rivals: pd.DataFrame, has_mean: bool, is_count: bool) -> bool:
    if _is_among(column, "centres", "extremes"):
        return _sums_up(column, rivals)
    if _is_among(column, "spreads"):
        return has_mean
    if _is_among(column, "also_algorithms"):
        return is_count and column.word.casefold().startswith("rank")
    if words.statistic_of(column.word) == "other" and not is_count and _is_near(column, rivals):
        return _sums_up(column, rivals)  # A method that optimises `gmean` may be called so.
    return _is_among(column, "comparisons") or words.statistic_of(column.word) is not None


def _may_compete(column: Field, varies: bool, leads: bool) -> bool:
    if _is_among(column, "spreads"):
        return leads  # What is computed from other columns stands behind them.
    if _describes(column):
        return varies and words.is_optimum(column.word)
    return _is_among(column, "also_algorithms") or not _is_suspect(column.word)


def _sums_up(column: Field, rivals: pd.DataFrame) -> bool:
    """Whether it is a statistic of each row, but for rounding."""
    values = column.numbers.values
    unit = _last_digit(values)
    return any(
        (np.isclose(values, own, 5e-3, unit / 2) | np.isnan(values)).all()
        for own in _summaries(column, rivals)
    )


def _summaries(column: Field, rivals: pd.DataFrame) -> Iterator[pd.Series]:
    """The statistics of each row that a column's name may stand for."""
    if _is_among(column, "centres"):
        yield from (rivals.mean(axis=1), rivals.median(axis=1))
    elif _is_among(column, "extremes"):
        yield from (rivals.min(axis=1), rivals.max(axis=1))
    else:
        yield from (rivals.agg(kind, axis=1) for kind in ("mean", "median", "min", "max", "sum"))
        yield np.exp(np.log(rivals.where(rivals > 0)).mean(axis=1))


def _is_difference(column: Field, rivals: pd.DataFrame) -> bool:
    """Whether its first values are the distances between the results of two other columns."""
    first = rivals.to_numpy()[:_FEW_ROWS]
    gaps = np.abs(first[:, :, None] - first[:, None, :])
    own = np.abs(column.numbers.values[:_FEW_ROWS, None, None])
    return bool(np.isclose(own, gaps, 0.01, 0, True).all(axis=0).any())


def _is_near(column: Field, rivals: pd.DataFrame) -> bool:
    values, sizes = np.abs(column.numbers.values), rivals.abs()
    is_far = (values < sizes.min(axis=1) / _NEAR) | (values > sizes.max(axis=1) * _NEAR)
    return bool(is_far.mean() < 0.5)
