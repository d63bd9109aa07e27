"""Results known only as a mean, a standard deviation and a number of runs."""

import numpy as np

from ecreport.model.errors import InputError
from ecreport.readers.assemble.runs import Runs
from ecreport.readers.context import Context, quoted
from ecreport.readers.labels import count_of, names_in, where
from ecreport.readers.numbers import State
from ecreport.readers.words.vocabulary import statistic_of


def with_statistics(records: Runs, context: Context) -> Runs:
    """Put each sample's statistics on the row of its mean. `n` is 0 where it is not known yet."""
    if "statistic" in records.names:
        records = _pivoted(records, context)
    if "std" in records.numbers:
        n = records.numbers.get("n", np.full(len(records), np.nan))
        records.numbers["n"] = np.where(np.isnan(n), context.settings.published_runs or 0, n)
    else:
        records.numbers.pop("n", None)
    return records


def _pivoted(records: Runs, context: Context) -> Runs:
    statistics = records.names.pop("statistic")
    samples = records.alike_in_labels()
    for kind in ("std", "n"):
        rows = where(statistics, lambda name, kind=kind: statistic_of(name) == kind)  # type: ignore[misc]
        if rows.any():
            found = np.full(count_of(samples), np.nan)
            found[samples[rows]] = records.numbers["value"][rows]
            records.numbers[kind] = found[samples]
    if others := [name for name in names_in(statistics) if statistic_of(name) in ("other", None)]:
        place = context.tables[records.numbers["table"][0]].place()
        context.skip(
            f"{place}, {quoted(others)}", "a published result needs only its mean, deviation and n"
        )
    return records.only(where(statistics, lambda name: statistic_of(name) == "mean"))


def _refuse_mixed_percentages(runs: Runs, context: Context) -> None:
    """Beside 95% in another column or file, a bare 93 may have lost its sign."""
    states, metrics = runs.numbers["state"], runs.names["metric"].codes
    if (percent := states == State.PERCENT).any():
        bare = (states == State.NUMBER) & (np.abs(runs.numbers["value"]) > 1)
        if (faulty := bare & np.isin(metrics, metrics[percent])).any():
            row = int(faulty.argmax())
            raise InputError(
                f"{runs.place(row, context)}: {runs.numbers['value'][row]:g} of "
                f"{runs.names['algorithm'][row]} has no % sign, and others have. Write them alike."
            )


def settled(runs: Runs, context: Context) -> Runs:
    """Means without n are a table of single values, unless runs are to be compared with them."""
    _refuse_mixed_percentages(runs, context)
    if "n" not in runs.numbers:
        return runs
    unknown = runs.is_published & np.isnan(runs.numbers["value"])
    for row in np.flatnonzero(unknown).tolist():
        reason = f"no published mean of {runs.names['algorithm'][row]}"
        context.skip(runs.place(row, context), reason, public=True)
    runs = runs.only(~unknown)
    if not len(runs):
        raise InputError("The input holds no values: every published mean is missing.")
    n, std = runs.numbers["n"], runs.numbers["std"]
    if is_uncounted := (n == 0).all():
        context.skip(
            "the standard deviations",
            "the number of runs is not given, so the means are only ranked; "
            "--published-runs N tests them",
            public=True,
        )
    if is_uncounted or (n == 1).all():  # The mean of one run is that run.
        del runs.numbers["n"], runs.numbers["std"]
        return runs
    # A metric that is nowhere given with a deviation, or as runs, has single values.
    metrics = runs.names["metric"].codes
    n = runs.numbers["n"] = np.where(
        np.isin(metrics, metrics[np.isnan(n) | ~np.isnan(std)]) | np.isnan(std).all(), n, np.nan
    )
    published = runs.is_published
    faults = {
        "does not say of how many runs. Add --published-runs N, or a column n": n == 0,
        "needs a whole number of runs, at least 2": (n < 2) | (n != np.floor(n)) | np.isinf(n),
        "needs a standard deviation of 0 or more beside it": ~(std >= 0) | np.isinf(std),
        "is infinite. Correct it, or leave the cell empty": ~np.isfinite(runs.numbers["value"]),
    }
    for cause, faulty in faults.items():
        if (faulty & published).any():
            row = int((faulty & published).argmax())
            place = runs.place(row, context)
            raise InputError(f"{place}: the mean of {runs.names['algorithm'][row]} {cause}.")
    return runs
