"""Where each file of latex/ goes, and how one LaTeX file names another."""

import re
from dataclasses import dataclass

from ecreport.model.settings import Settings


@dataclass(frozen=True)
class Paths:
    """In folders or, with --flat, side by side under names that begin with the study's --name.

    Flat files are copied beside a paper, whose own `main.tex` or `references.bib` they must not
    replace. So without a name they begin with `ecreport-`.
    """

    flat: bool
    prefix: str

    @classmethod
    def of(cls, settings: Settings) -> "Paths":
        if not settings.flat:
            return cls(False, "")
        name = settings.name or "ecreport"
        safe = re.sub(r"[^A-Za-z0-9_-]", lambda match: f"-{ord(match[0]):x}-", name)
        return cls(True, f"{safe}-")

    def file(self, name: str) -> str:
        """A file such as `methods.tex`, from latex/."""
        return self.prefix + name

    def float(self, kind: str, key: str) -> str:
        """The file of one table or figure, from latex/."""
        return f"{self.prefix}{key}.tex" if self.flat else f"{kind}s/{key}.tex"

    def drawing(self, key: str) -> str:
        """A figure's PDF, from latex/."""
        return f"{self.prefix}{key}.pdf" if self.flat else f"../figures/{key}.pdf"
