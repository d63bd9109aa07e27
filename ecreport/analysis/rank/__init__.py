"""Ranks the algorithms across problems, and tests each pair there."""

from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.rank.ranking import ranking_tables
from ecreport.model.results.compare import SUMMARY


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    return ranking_tables(prepared, earlier[SUMMARY])
