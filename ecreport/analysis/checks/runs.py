"""Checks of the runs themselves: their number, their shape and their budgets."""

import math

import numpy as np
import pandas as pd

from ecreport.analysis.checks.evidence import Cases, Evidence
from ecreport.analysis.grouping import loss_signs, numbered
from ecreport.analysis.prepare.targets import worst_success
from ecreport.model.methods import PAIR_METHODS
from ecreport.model.results.compare import COMPARISONS
from ecreport.stats.batches import Ragged
from ecreport.stats.normality import skewness, skewness_p, standardised
from ecreport.stats.ranks import tie_keys

ENOUGH_RUNS = 30
_SAME_BUDGET = 0.9
"""A last generation that does not fit, or a sparse log, leaves a budget this much short."""


def few_runs(evidence: Evidence) -> Cases:
    if evidence.design.one_value_per_cell:
        return None
    samples = evidence.samples
    return samples[samples["n"] < ENOUGH_RUNS].rename(columns={"n": "value"})


def unequal_runs(evidence: Evidence) -> Cases:
    # Paired runs are refused if one lacks its partner, so only dropping can make them unequal.
    all_partnered = evidence.design.paired_by and evidence.settings.failed != "drop"
    if evidence.tables[COMPARISONS].empty or (all_partnered and not evidence.study.factors):
        return None
    samples = evidence.samples
    most = samples.groupby(evidence.keys("problem"), observed=True)["n"].transform("max")
    return samples[samples["n"] < most].rename(columns={"n": "value"})


def failed_runs(evidence: Evidence) -> Cases:
    samples = evidence.samples
    if samples["published"].all():
        return None
    return samples[samples["failed"] > 0].rename(columns={"failed": "value"})


def missing_samples(evidence: Evidence) -> Cases:
    samples = evidence.samples
    counts = [samples[key].nunique(dropna=False) for key in evidence.keys("problem", "algorithm")]
    if min(counts[-2:]) < 2:
        return None
    if np.count_nonzero(samples["n"]) == math.prod(counts):
        return samples.iloc[:0]
    problems = samples[evidence.keys("problem")].drop_duplicates()
    expected = problems.merge(samples[evidence.keys("algorithm")].drop_duplicates())
    found = expected.merge(samples[evidence.keys("problem", "algorithm", "n")], how="left")
    return found[~(found["n"] > 0)]


def skewed(evidence: Evidence) -> Cases:
    """Skewness that the number of runs does not make harmless, and that chance does not explain."""
    tested = [
        measure.name
        for measure in evidence.measures
        if measure.test and PAIR_METHODS[measure.test].parametric
    ]
    runs = evidence.runs[evidence.runs["metric"].isin(tested)].dropna(subset="value")
    if runs.empty or evidence.tables[COMPARISONS].empty:
        return None
    numbers, samples = numbered(runs, evidence.keys("problem", "algorithm"))
    values = Ragged.collect(runs["value"].to_numpy(), numbers)
    skew, p = np.empty((2, len(samples)))
    for batch, matrix in values.matrices():
        z = standardised(matrix)
        skew[batch], p[batch] = skewness(z), skewness_p(z)
    if np.isnan(p).all():
        return None
    # Cochran's rule: a mean is near enough to normal from 25 × skewness² values on.
    harmful = (np.abs(skew) > 1) & (values.sizes < 25 * skew**2)
    return samples.assign(value=skew)[harmful & (p * len(samples) < 0.05)]


def solved_by_all(evidence: Evidence) -> Cases:
    samples = evidence.of_values(evidence.samples)
    if samples["algorithm"].nunique() < 2 or not _has_problem_without_published(evidence, samples):
        return None
    numbers, problems = numbered(samples, evidence.keys("problem"))
    best, worst = samples["best"].to_numpy(), samples["worst"].to_numpy()
    value = np.empty(len(problems))
    value[numbers] = best
    common = tie_keys(value)[numbers]
    differs = (tie_keys(best) != common) | (tie_keys(worst) != common) | (samples["failed"] > 0)
    solved = (np.bincount(numbers, differs) == 0) & (np.bincount(numbers) > 1) & np.isfinite(value)
    return problems.assign(value=value).take(np.flatnonzero(solved))


def _has_problem_without_published(evidence: Evidence, samples: pd.DataFrame) -> bool:
    by_problem = samples.groupby(evidence.keys("problem"), observed=True)
    return not by_problem["published"].any().all()


def unequal_budgets(evidence: Evidence) -> Cases:
    """Algorithms that on half the problems or more stop well before a rival, short of the best."""
    traces = evidence.prepared.traces
    if traces is None or not np.isfinite(traces.spent).any() or len(evidence.study.algorithms) < 2:
        return None
    runs = evidence.of_own_metrics(evidence.runs)
    rows, problem = runs["row"].to_numpy(), evidence.keys("problem")
    spent = traces.spent[rows]
    sign = loss_signs(runs, evidence.measures)
    runs = runs.assign(
        spent=np.minimum(spent, runs["budget"]) if "budget" in runs else spent,
        loss=runs["value"] * sign,
    )
    best = runs.groupby(problem, observed=True)["loss"].transform("min").to_numpy()
    target = worst_success(evidence.prepared.targets[rows], sign)
    runs["done"] = runs["loss"] <= np.fmax(target, np.nan_to_num(best) + 1e-8)
    by_sample = runs.dropna(subset="spent").groupby([*problem, "algorithm"], observed=True)
    samples = by_sample.agg(value=("spent", "max"), done=("done", "all")).reset_index()
    if not samples[np.isfinite(samples["value"])].duplicated(problem).any():
        return None
    longest = samples.groupby(problem, observed=True)["value"].transform("max")
    samples["short"] = samples["value"] < _SAME_BUDGET * longest
    telling = samples[~(samples["short"] & samples["done"])]
    by_algorithm = telling.groupby(evidence.keys("algorithm"), observed=True)
    algorithms = by_algorithm.agg(value=("value", "max"), short=("short", "mean")).reset_index()
    return algorithms[algorithms["short"] >= 0.5]


def worsening_trace(evidence: Evidence) -> Cases:
    """Samples whose traces get worse, unless `--trace` says how the traces are meant."""
    study = evidence.study
    logged = [measure.name for measure in evidence.measures if measure.trace == "logged"]
    if study.traces is None or evidence.settings.trace or not logged:
        return None
    rows = study.traces["row"].to_numpy()
    losses = study.traces["value"].to_numpy() * loss_signs(study.runs, study.metrics)[rows]
    traces = evidence.prepared.traces
    if traces is not None and traces.violations is not None:
        losses[traces.violations > 0] = np.nan  # Becoming feasible has its price.
    steps = np.flatnonzero((losses[1:] > losses[:-1]) & (rows[1:] == rows[:-1]))
    steps = steps[losses[steps + 1] > worst_success(np.nan_to_num(losses[steps]), 1)]
    since = pd.Series(study.traces["budget"].to_numpy()[steps + 1]).groupby(rows[steps]).first()
    runs = evidence.of_own_metrics(evidence.runs)
    runs = runs[runs["metric"].isin(logged)]
    worsening = runs[runs["row"].map(since) <= runs.get("budget", np.inf)]
    samples = worsening.groupby(evidence.keys("problem", "algorithm"), observed=True)
    return samples.size().rename("value").reset_index()
