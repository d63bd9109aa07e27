"""The usual mistakes of a comparison, checked against this study."""

from ecreport.analysis.checks.checklist import checklist_tables
from ecreport.analysis.checks.evidence import Evidence
from ecreport.analysis.prepare import PreparedStudy, Tables


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    study, settings, design = prepared.study, prepared.settings, prepared.design
    return checklist_tables(
        Evidence(prepared.values, earlier, study, settings, design, prepared.measures)
    )
