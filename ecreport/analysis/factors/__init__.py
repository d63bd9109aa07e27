"""Parameter studies: which factors matter on each problem, alone and together."""

from ecreport.analysis.factors.factorial import factorial_tables
from ecreport.analysis.factors.levels import level_ranks, with_levels
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.model.results.factors import LEVEL_RANKS
from ecreport.model.results.rank import RANKS


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    study, paired_by = prepared.study, prepared.design.paired_by
    runs, levels = with_levels(prepared.values.runs, study)
    tables = factorial_tables(runs, levels, study, prepared.settings, prepared.measures, paired_by)
    if RANKS in earlier and not earlier[RANKS].empty:
        tables[LEVEL_RANKS] = level_ranks(runs, levels, earlier[RANKS])
    return tables
