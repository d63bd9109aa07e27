"""The checks of a multi-objective study."""

import numpy as np

from ecreport.analysis.checks.evidence import Cases, Evidence
from ecreport.model.fronts import INDICATORS
from ecreport.model.results.fronts import FRONT_PROBLEMS, OBJECTIVES

_FAR_BEYOND = 0.1
"""A share of the reference front's extent. Its ends are often missing by less."""


def reference_from_runs(evidence: Evidence) -> Cases:
    problems = evidence.tables.get(FRONT_PROBLEMS)
    if problems is None:
        return None
    return problems if evidence.study.reference_fronts is None else problems.iloc[:0]


def beyond_reference(evidence: Evidence) -> Cases:
    if evidence.study.reference_fronts is None:
        return None
    table = evidence.tables[OBJECTIVES]
    extent = (table["nadir"] - table["ideal"]).replace(0, np.nan)
    table = table.assign(value=(table["ideal"] - table["best"]) / extent)
    keys = [key for key in ("group", "problem") if key in table]
    furthest = table.groupby(keys, observed=True)["value"].max().reset_index()
    return furthest[furthest["value"] > _FAR_BEYOND]


def zero_hypervolume(evidence: Evidence) -> Cases:
    if not _has_hypervolume(evidence):
        return None
    runs = evidence.runs
    zeros = runs[(runs["metric"] == INDICATORS["hv"].metric) & (runs["value"] == 0)]
    sample = evidence.keys("problem", "algorithm")
    return zeros.groupby(sample, observed=True).size().reset_index(name="value")


def estimated_hypervolume(evidence: Evidence) -> Cases:
    if not _has_hypervolume(evidence):
        return None
    problems = evidence.tables[FRONT_PROBLEMS]
    return problems[problems["hypervolume"] == "estimated"]


def _has_hypervolume(evidence: Evidence) -> bool:
    problems = evidence.tables.get(FRONT_PROBLEMS)
    return problems is not None and bool((problems["hypervolume"] != "").any())
