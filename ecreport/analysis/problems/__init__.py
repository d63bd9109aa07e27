"""Describes the samples of each problem further: their clusters, and whether they are normal."""

from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.problems.clusters import clusters_table
from ecreport.analysis.problems.normality import normality_table
from ecreport.model.results.problems import CLUSTERS, NORMALITY


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    tables: Tables = {}
    if prepared.settings.scott_knott:
        tables[CLUSTERS] = clusters_table(prepared)
    tables[NORMALITY] = normality_table(prepared.values.runs)
    return tables
