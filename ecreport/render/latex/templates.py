"""The LaTeX templates, whose delimiters leave braces and % to LaTeX."""

from pathlib import Path
from typing import Any

from ecreport.model.settings import Settings
from ecreport.model.text import Text
from ecreport.model.venues import venue_of
from ecreport.render.latex.escaping import escape
from ecreport.render.latex.paths import Paths
from ecreport.render.latex.prose import Labels, prose
from ecreport.render.templating import environment, fill


class Templates:
    def __init__(self, settings: Settings) -> None:
        self.venue = venue_of(settings.venue)
        self.labels = Labels(settings.name)
        self.paths = Paths.of(settings)
        self._own = settings.templates
        self._environment = environment(
            settings.templates,
            block_start_string="<%",
            block_end_string="%>",
            variable_start_string="<<",
            variable_end_string=">>",
            comment_start_string="<#",
            comment_end_string="#>",
        )
        self._environment.filters["latex"] = self._latex
        self._environment.globals.update(venue=self.venue, labels=self.labels, paths=self.paths)

    def _latex(self, text: Text | str) -> str:
        return escape(text) if isinstance(text, str) else prose(text, self.labels)

    def compile_all(self) -> None:
        for name in self._environment.list_templates():
            if name.startswith("latex/"):
                self._environment.get_template(name)

    def is_replaced(self, name: str) -> bool:
        return self._own is not None and Path(self._own, "latex", name).is_file()

    def fill(self, name: str, /, **context: Any) -> str:
        return fill(self._environment, f"latex/{name}", **context)
