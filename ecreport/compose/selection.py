"""Single tables of the report, for Python and notebooks."""

from dataclasses import replace

from ecreport.compose.context import Context
from ecreport.compose.document import compose
from ecreport.model.analysis import Analysis
from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.settings import Settings
from ecreport.model.table import Table


def tables_of(
    analysis: Analysis, settings: Settings, kind: str, metric: str | None = None
) -> list[Table]:
    """The tables whose key is `kind` or starts with it, for one metric or for all."""
    # A table that a long report leaves out can still be asked for.
    everything = not kind.startswith("results")
    settings = replace(settings, no_figures=True, format=(), each_problem=everything)
    tables = compose(analysis, settings).tables
    chosen = [table for table in tables if f"{table.key}-".startswith(f"{kind}-")]
    if metric is not None:
        context = Context(analysis, settings)
        names = [measure.name for measure in analysis.measures]
        if metric not in names:
            raise InputError(f"The study has no metric '{metric}'. {did_you_mean(metric, names)}")
        keys = {kind} | {
            context.key(kind, scope, problem, over_groups=over_groups)
            for scope in context.scopes
            if scope.measure.name == metric
            for problem in (None, *scope.problems)
            for over_groups in (False, True)
        }
        chosen = [table for table in chosen if table.key in keys]
    if not chosen:
        keys_known = [table.key for table in tables]
        raise InputError(
            f"The report has no such table as '{kind}'. {did_you_mean(kind, keys_known)}"
        )
    return chosen
