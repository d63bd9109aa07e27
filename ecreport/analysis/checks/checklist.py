"""Runs every check, and gathers their statuses and findings."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ecreport.analysis.checks import fronts, results, runs
from ecreport.analysis.checks.attainable import out_of_reach, ranking_out_of_reach
from ecreport.analysis.checks.duplicates import duplicate_runs
from ecreport.analysis.checks.evidence import Cases, Evidence
from ecreport.analysis.prepare import Tables
from ecreport.model.checks import Check
from ecreport.model.results.checks import CHECKS, FINDINGS

_CHECKS: dict[Check, Callable[[Evidence], Cases]] = {
    Check.FEW_RUNS: runs.few_runs,
    Check.UNEQUAL_RUNS: runs.unequal_runs,
    Check.FAILED_RUNS: runs.failed_runs,
    Check.MISSING_SAMPLES: runs.missing_samples,
    Check.UNCORRECTED: results.uncorrected,
    Check.OUT_OF_REACH: out_of_reach,
    Check.RANKING_OUT_OF_REACH: ranking_out_of_reach,
    Check.UNEQUAL_SPREAD: results.unequal_spread,
    Check.NEGLIGIBLE_WIN: results.negligible_win,
    Check.LARGE_INCONCLUSIVE: results.large_inconclusive,
    Check.MEDIAN_DISAGREES: results.median_disagrees,
    Check.MEAN_DISAGREES: results.mean_disagrees,
    Check.SKEWED: runs.skewed,
    Check.SOLVED_BY_ALL: runs.solved_by_all,
    Check.DUPLICATE_RUNS: duplicate_runs,
    Check.TINY_SHIFT: results.tiny_shift,
    Check.UNSUPPORTED_RANK: results.unsupported_rank,
    Check.ONE_SIDED: results.one_sided,
    Check.DEPENDENT_FOLDS: results.dependent_folds,
    Check.UNDEFINED_TEST: results.undefined_test,
    Check.UNEQUAL_BUDGETS: runs.unequal_budgets,
    Check.WORSENING_TRACE: runs.worsening_trace,
    Check.REFERENCE_FROM_RUNS: fronts.reference_from_runs,
    Check.BEYOND_REFERENCE: fronts.beyond_reference,
    Check.ZERO_HYPERVOLUME: fronts.zero_hypervolume,
    Check.ESTIMATED_HYPERVOLUME: fronts.estimated_hypervolume,
}


def checklist_tables(evidence: Evidence) -> Tables:
    cases = {check: find(evidence) for check, find in _CHECKS.items()}
    checks = pd.DataFrame(
        [(check.value, _status(cases[check])) for check in Check], columns=["check", "status"]
    )
    findings = [
        _findings(check, found, evidence)
        for check in Check
        if (found := cases[check]) is not None and len(found)
    ] or [_findings(Check.FEW_RUNS, pd.DataFrame(), evidence)]
    return {CHECKS: checks, FINDINGS: pd.concat(findings, ignore_index=True)}


def _status(cases: Cases) -> str:
    if cases is None:
        return "not-applicable"
    return "flagged" if len(cases) else "passed"


def _findings(check: Check, cases: pd.DataFrame, evidence: Evidence) -> pd.DataFrame:
    labels = evidence.keys("problem", "algorithm", "versus")
    types = {name: evidence.runs[name.replace("versus", "algorithm")].dtype for name in labels}
    findings = cases.reindex(columns=[*labels, "value"]).astype({**types, "value": np.float64})
    findings.insert(labels.index("problem"), "check", pd.Series(check.value, cases.index, str))
    return findings.sort_values(labels)
