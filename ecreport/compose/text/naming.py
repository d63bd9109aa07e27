"""Display names, and the keys that name tables and figures in files and labels."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from ecreport.model.analysis import Analysis
from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.presentation_options import DisplayName
from ecreport.model.reading_options import Named
from ecreport.model.settings import Settings
from ecreport.model.text import Name

_LONGEST_SLUG = 40


class Naming:
    def __init__(self, analysis: Analysis, settings: Settings) -> None:
        study = analysis.study
        known: dict[Named, list[str]] = {
            "algorithm": [*study.algorithms, *study.scales_from],
            "problem": study.problems,
            "metric": [measure.name for measure in analysis.measures],
            "group": study.groups,
        }
        # A filter leaves names in the settings file that this study rightly lacks.
        if not (settings.metric or settings.where or settings.exclude):
            _refuse_unknown(settings, known)
        self._display = settings.names
        self._slugs = {kind: slugs(names) for kind, names in known.items()}
        self._owners: dict[str, tuple[str, ...]] = {}

    def name(self, kind: Named, name: str) -> Name:
        display = self._display.get(kind, {}).get(name, DisplayName())
        return Name(display.text or name, display.latex)

    def is_renamed(self, kind: Named, name: str) -> bool:
        return name in self._display.get(kind, {})

    def slug(self, kind: Named, name: str) -> str:
        return self._slugs[kind][name]

    def key(self, *parts: str) -> str:
        """Join slugs, apart from any key that other parts happen to spell."""
        parts = tuple(part for part in parts if part)
        key = "-".join(parts)
        if self._owners.setdefault(key, parts) != parts:
            return f"{key}-{_digest('/'.join(parts))}"
        return key


def slugs(names: Iterable[str]) -> dict[str, str]:
    """Lower-case ASCII for each name, with a hash where that alone would not tell them apart."""
    bare = {name: _bare_slug(name) for name in names}
    uses = Counter(bare.values())
    return {
        name: slug if slug and uses[slug] == 1 else f"{slug}-{_digest(name)}".lstrip("-")
        for name, slug in bare.items()
    }


def _bare_slug(name: str) -> str:
    # Spelling out the plus keeps IGD and IGD+ apart and readable.
    letters = unicodedata.normalize("NFKD", name.replace("+", " plus ")).encode("ascii", "ignore")
    return re.sub(r"[^a-z0-9]+", "-", letters.decode().lower())[:_LONGEST_SLUG].strip("-")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _refuse_unknown(settings: Settings, known: dict[Named, list[str]]) -> None:
    for kind, names in settings.names.items():
        for name in names:
            if name not in known[kind]:
                raise InputError(
                    f"The settings give a display name to the {kind} '{name}', which the study "
                    f"does not have. {did_you_mean(name, known[kind])}"
                )
