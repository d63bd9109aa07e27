"""What `ecreport.analyze` returns: the results as DataFrames, LaTeX and figures."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from ecreport.api.keywords import errors_in_keywords, in_keywords, names_in
from ecreport.api.notices import skipped_input, unsealed_names
from ecreport.api.plotting import Plotting
from ecreport.api.request import presentation_settings
from ecreport.api.signatures import takes_options
from ecreport.compose import digest, tables_of
from ecreport.model import analysis as model
from ecreport.model.errors import did_you_mean
from ecreport.model.presentation_options import PresentationOptions

_MOST_SKIPPED_SHOWN = 8


def python_notices(
    results: model.Analysis, flagged: Sequence[str], most_skipped: int | None = None
) -> list[str]:
    """The flagged checks, then what was skipped, in Python's words."""
    skipped = skipped_input(results)
    if most_skipped is not None and len(skipped) > most_skipped:
        skipped[most_skipped:] = ["More was skipped; `notices` lists it all."]
    names = names_in(results.study)
    return [in_keywords(line, names) for line in (*flagged, *skipped, *unsealed_names(results))]


class Analysis(Plotting):
    """The results of a study, as `analyze` and `load` return them.

    Each table of data/ is an attribute, such as `summary`, `comparisons` or `ranks`, and is a
    DataFrame that is yours to change. A notebook shows the findings, the notices and the main
    table.
    """

    def __init__(self, results: model.Analysis, inputs: Sequence[Path] = ()) -> None:
        self.results = results
        self.inputs = tuple(path.absolute() for path in inputs)

    def __getattr__(self, name: str) -> pd.DataFrame:
        # Unpickling looks for methods before there are any results.
        tables = self.results.tables if "results" in vars(self) else {}
        if name not in tables:
            raise AttributeError(f"This analysis has no '{name}'. {did_you_mean(name, tables)}")
        table: pd.DataFrame = tables[name]
        # Plain columns behave as they would after reading the CSV, and the copy is the caller's.
        names = table.select_dtypes("category").columns
        return table.astype(dict.fromkeys(names, object)).infer_objects().copy()

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.results.tables]

    def __repr__(self) -> str:
        findings, notices = self._overview()
        return "\n".join([*findings, *(f"! {line}" for line in notices)])

    def _repr_html_(self) -> str:
        from ecreport.render.html import html_tables

        settings = self.results.settings
        findings, notices = self._overview()
        paragraphs = [f"<p>{escape(line)}</p>" for line in findings]
        paragraphs += [f"<p><strong>!</strong> {escape(line)}</p>" for line in notices]
        tables = html_tables(tables_of(self.results, settings, "results"), settings)
        # The class keeps Jupyter from reading a name between dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(paragraphs)}</div>\n{tables}'

    def _overview(self) -> tuple[list[str], list[str]]:
        """The findings, and the notices in short."""
        found, names = digest(self.results, self.results.settings), names_in(self.results.study)
        findings = [in_keywords(line, names) for line in found.findings]
        return findings, python_notices(self.results, found.flagged, _MOST_SKIPPED_SHOWN)

    @property
    def notices(self) -> tuple[str, ...]:
        """What the checklist flagged, and what was skipped in the input."""
        flagged = digest(self.results, self.results.settings).flagged
        return tuple(python_notices(self.results, flagged))

    @takes_options(PresentationOptions)
    def to_latex(self, metric: str | None = None, *, table: str = "results", **options: Any) -> str:
        """Give one kind of table as LaTeX.

        Parameters
        ----------
        metric : str, optional
            The metric to show; all unless given.
        table : str, default "results"
            The start of a table's key, such as "results", "p-values", "wins" or "ranking", or a
            whole key.

        Returns
        -------
        str
            The tables, one for each metric, group and budget.

        Examples
        --------
        >>> import ecreport
        >>> analysis = ecreport.analyze("sample_data/benchmark.csv", control="DE")
        >>> latex = analysis.to_latex("error", style="mean-std", venue="acm")
        """
        from ecreport.render.latex.tables import table_sources

        with errors_in_keywords(options, names_in(self.results.study)):
            settings = presentation_settings(options, self.results)
            tables = tables_of(self.results, settings, table, metric)
            return "\n".join(table_sources(tables, settings).values())
