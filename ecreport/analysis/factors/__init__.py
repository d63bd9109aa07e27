"""Parameter studies: which factors matter on each problem, alone and together."""

from ecreport.analysis.factors.factorial import factorial_tables
from ecreport.analysis.prepare import PreparedStudy, Tables


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    runs, paired_by = prepared.values.runs, prepared.design.paired_by
    return factorial_tables(runs, prepared.study, prepared.settings, prepared.measures, paired_by)
