"""Parameter studies: which factors matter on each problem, alone and together."""

from ecreport.analysis.factors.factorial import factorial_tables
from ecreport.analysis.factors.levels import level_ranks, with_levels
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.model.results.factors import LEVEL_RANKS
from ecreport.model.results.rank import RANKS


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    runs, study, paired_by = prepared.values.runs, prepared.study, prepared.design.paired_by
    tables = factorial_tables(runs, study, prepared.settings, prepared.measures, paired_by)
    if RANKS in earlier and not earlier[RANKS].empty:
        tables[LEVEL_RANKS] = level_ranks(*with_levels(runs, study), earlier[RANKS])
    return tables
