"""Runs that repeat each other, as after a reused seed or a copied file.

Equal values alone are no evidence: runs that converge, and runs of a discrete metric, meet all the
time. A finding needs a pattern of repeats that neither would make.
"""

import numpy as np
import pandas as pd

from ecreport.analysis.checks.evidence import Cases, Evidence
from ecreport.analysis.grouping import loss_signs, numbered
from ecreport.stats.arrays import Bools, Floats, quiet

_SURPRISE = np.log(1e6)
"""A copy must be less likely than one in a million, where a sample is large enough for that."""


def duplicate_runs(evidence: Evidence) -> Cases:
    runs = evidence.of_values(evidence.runs)
    if runs.empty or evidence.design.one_value_per_cell:
        return None
    if "budget" in runs:
        runs = runs[runs["budget"] == runs["budget"].max()]
    # Values as recorded, since rounding makes repeats; what counts as 0 is solved.
    recorded = evidence.study.runs["value"].to_numpy()[runs["row"].to_numpy()]
    telling = np.isfinite(recorded) & (runs["value"].to_numpy() != 0)
    ordered = np.sort(recorded[telling])
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    # Among round values only a copy would show, so finding nothing there clears no one.
    none_found = None if _is_round(ordered).all() else runs.iloc[:0]
    if not len(repeated):
        return none_found
    numbers, samples = numbered(runs, evidence.keys("problem", "algorithm"))
    samples = samples.assign(
        n=np.bincount(numbers),
        place=numbered(samples, evidence.keys("problem"))[0],
        entrant=numbered(samples, evidence.keys("algorithm"))[0],
    )
    records = pd.DataFrame(
        {
            "sample": numbers,
            "place": samples["place"].to_numpy()[numbers],
            "run": runs["run"].cat.codes.to_numpy(),
            "loss": recorded * loss_signs(runs, evidence.measures),
        }
    )
    records["leads"] = records["loss"] == records.groupby("place")["loss"].transform("min")
    suspects = records["place"].isin(records["place"][pd.Series(recorded).isin(repeated)].unique())
    records = records[telling & suspects]
    records = records.assign(times=records.groupby(["sample", "loss"])["run"].transform("size"))
    paired = bool(evidence.design.paired_by or evidence.study.resampling)
    found = pd.concat([_repeating(records, samples), _copying(records, samples, paired)])
    return found if len(found) else none_found


def _repeating(records: pd.DataFrame, samples: pd.DataFrame) -> pd.DataFrame:
    """Samples that consist of repeats, or whose same two runs agree on most problems."""
    distinct = records.drop_duplicates(["sample", "loss"])
    first_runs = distinct[(distinct["times"] > 1) & ~_recurs_naturally(distinct)]
    repeats = records.merge(
        first_runs[["sample", "loss", "run"]], on=["sample", "loss"], suffixes=("", "_first")
    ).join(samples[["n", "entrant"]], on="sample")
    by_sample = repeats.groupby("sample")
    made_of_repeats = (by_sample["loss"].transform("nunique") >= 5) & (
        by_sample["loss"].transform("size") >= 0.9 * repeats["n"]
    )
    later = repeats[repeats["run"] != repeats["run_first"]]
    counts = later["sample"][made_of_repeats[later.index] | _twins(later, samples)].value_counts()
    return samples.loc[counts.index].assign(value=counts)


def _twins(repeats: pd.DataFrame, samples: pd.DataFrame) -> "pd.Series[bool]":
    constant = (repeats["times"] == repeats["n"]) & (repeats["n"] >= 3)
    # Where many runs but not all share a value, any two of them often meet there.
    telling = repeats[constant | (repeats["times"] <= np.maximum(2, repeats["n"] / 4))]
    pairs = telling.groupby(["entrant", "run", "run_first"])
    agreements = pairs["loss"].transform("size")
    return (
        (agreements > telling["entrant"].map(samples["entrant"].value_counts()) / 2)
        & ((agreements >= 3) | constant[telling.index])
        # An algorithm that always finds the best known value may simply be solving the problems.
        & ~pairs["leads"].transform("all")
    ).reindex(repeats.index, fill_value=False)


def _recurs_naturally(distinct: pd.DataFrame) -> Bools:
    """Which values may well recur without any run having been copied.

    Those are round values, values on a lattice, and values that a rival also comes close to.
    """
    losses = distinct["loss"].to_numpy()
    place, sample = distinct["place"].to_numpy(), distinct["sample"].to_numpy()
    reason = _is_round(losses)

    order = np.lexsort((losses, place))
    left, right = order[:-1], order[1:]
    close = np.isclose(losses[left], losses[right], rtol=1e-6, atol=0)
    shared = close & (place[left] == place[right]) & (sample[left] != sample[right])
    reason[left[shared]] = reason[right[shared]] = True

    ascending = distinct.sort_values(["sample", "loss"])
    gaps = ascending.groupby("sample")["loss"].diff().dropna()
    owners = ascending["sample"][gaps.index]
    steps = gaps / gaps.groupby(owners).transform("min")
    whole = ((steps - steps.round()).abs() < 0.02) & (steps < 1000)
    lattices = whole.groupby(owners).agg(["mean", "size"])
    on_lattice = lattices.index[(lattices["mean"] > 0.8) & (lattices["size"] > 1)]
    return reason | np.isin(sample, on_lattice)


@quiet
def _is_round(values: Floats) -> Bools:
    """Which values are whole, have four digits or fewer, or are what rounding leaves of 0."""
    size = np.abs(values)
    digits = size / 10 ** (np.floor(np.log10(size)) - 3)
    whole = (size < 2**53) & (size == np.rint(size))
    return np.asarray(whole | (np.abs(digits - np.rint(digits)) < 1e-8) | (size < 1e-12))


def _copying(records: pd.DataFrame, samples: pd.DataFrame, paired: bool) -> pd.DataFrame:
    """Samples whose uncommon values stand at the same run numbers as an earlier algorithm's."""
    sizes = samples["n"].to_numpy()
    n = sizes[records["sample"]]
    rare = records.assign(surprise=np.log(n / records["times"]))[4 * records["times"] <= n]
    rare["original"] = rare.groupby(["place", "run", "loss"])["sample"].transform("first")
    matches = rare[rare["sample"] != rare["original"]].groupby(["sample", "original"])
    pairs = matches["surprise"].sum().reset_index()
    fewer = np.minimum(sizes[pairs["sample"]], sizes[pairs["original"]])
    enough = np.minimum(_SURPRISE, 0.999 * fewer * np.log(fewer))
    pairs = pairs[(fewer >= 5) & (pairs["surprise"] >= enough)]
    runs = pairs[["sample", "original"]].merge(records, on="sample")
    runs = runs.merge(
        records, left_on=["original", "run"], right_on=["sample", "run"], suffixes=("", "_original")
    )
    same = runs["loss"] == runs["loss_original"]
    runs = runs.assign(same=same, unique=same & (runs["times"] == 1))
    shares = runs.groupby(["sample", "original"], as_index=False).agg(
        value=("same", "sum"), same=("same", "mean"), unique=("unique", "mean")
    )
    # Discrete results on the same instances agree often, so only a whole copy of them counts.
    copies = shares[(shares["same"] == 1) | (shares["unique"] >= 0.5)]
    found = samples.loc[copies["sample"]].assign(
        versus=samples["algorithm"].array.take(copies["original"].to_numpy()),
        value=copies["value"].to_numpy(),
    )
    if paired:
        # On the same folds or instances two variants can behave alike, though hardly everywhere.
        problems = found.groupby(["entrant", "versus"], observed=True)["n"].transform("size")
        found = found[problems > 0.9 * found["entrant"].map(samples["entrant"].value_counts())]
    return found
