"""Results against the budget: each sample's quartiles, mean ranks, and targets reached."""

from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.traces.convergence import convergence_tables


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    return convergence_tables(prepared.values, prepared.study, prepared.settings, prepared.measures)
