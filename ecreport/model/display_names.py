"""Refuses display names under which a reader would take one algorithm for another."""

import re
import unicodedata
from collections.abc import Sequence

from ecreport.model.errors import InputError
from ecreport.model.presentation_options import DisplayName
from ecreport.model.settings import Settings

_LATEX_STYLE = re.compile(r"\\(?:text|math|emph|mbox|ensuremath|operatorname)[a-z]*|[\\${}~]")


def refuse_misleading_names(settings: Settings, algorithms: Sequence[str]) -> None:
    """Stop where an algorithm is shown under the name, or the display name, of another."""
    displayed = settings.names.get("algorithm", {})
    known = dict.fromkeys((*algorithms, *settings.exclude.get("algorithm", ())))
    shown = {own: _texts(displayed[own]) for own in algorithms if own in displayed}
    for own, texts in shown.items():
        for text in texts:
            for other in known:
                # Where two names differ only in letter case, each may keep its own.
                is_own = _as_read(text) == _as_read(own) and text != other
                if other == own or is_own:
                    continue
                if _as_read(text) in map(_as_read, (other, *shown.get(other, ()))):
                    raise InputError(
                        f"The algorithm '{own}' has the display name '{text}', which stands for "
                        f"the algorithm '{other}'. Give each algorithm a name of its own."
                    )


def _texts(name: DisplayName) -> list[str]:
    """What it prints, in plain text and in LaTeX."""
    return [text for text in (name.text, name.latex and _LATEX_STYLE.sub("", name.latex)) if text]


def _as_read(text: str) -> str:
    """The text without what a reader overlooks: letter case, spaces and invisible characters."""
    letters = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in letters if each.isprintable() and not each.isspace())


def swapped_names(settings: Settings) -> tuple[str, str] | None:
    """Two algorithms whose display names each mention the other's name and not their own."""
    shown = {
        own: " ".join(_texts(name)) for own, name in settings.names.get("algorithm", {}).items()
    }

    def mentions(text: str, name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE))

    unlike = [own for own in shown if not mentions(shown[own], own)]
    pairs = ((one, other) for one in unlike for other in unlike)
    return next(
        (p for p in pairs if mentions(shown[p[0]], p[1]) and mentions(shown[p[1]], p[0])), None
    )
