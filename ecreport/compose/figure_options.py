"""The options of figures that name problems and algorithms, checked against the study."""

from collections.abc import Sequence

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.reading_options import Named
from ecreport.model.settings import Settings
from ecreport.model.study import Study


def chosen_panels(study: Study, settings: Settings, flag: str = "--panels") -> list[str]:
    """The problems of `--panels`, in its order."""
    known = study.problems
    found = (_known(flag, name, "problem", known, settings) for name in settings.panels)
    return [name for name in dict.fromkeys(found) if name is not None]


def chosen_colours(study: Study, settings: Settings) -> dict[str, str]:
    """The colours of `--colour` as `#rrggbb`, by algorithm."""
    return {
        algorithm: _hex(name, colours[-1])
        for name, colours in settings.colour.items()
        if (algorithm := _known("--colour", name, "algorithm", study.algorithms, settings))
    }


def _known(
    flag: str, name: str, kind: Named, known: Sequence[str], settings: Settings
) -> str | None:
    """The study's name for a name or a display name; None if a filter may have left it out."""
    shown = {display.text: own for own, display in settings.names.get(kind, {}).items()}
    if (own := name if name in known else shown.get(name)) in known:
        return own
    hint = did_you_mean(name, known)
    if (settings.where or settings.exclude) and name.casefold() not in map(str.casefold, known):
        return None
    raise InputError(f"{flag} names the {kind} '{name}', which the study does not have. {hint}")


def _hex(name: str, colour: str) -> str:
    from PIL.ImageColor import getrgb

    try:
        return "#" + bytes(getrgb(colour)[:3]).hex()
    except ValueError:
        raise InputError(
            f"--colour {name}={colour}: that is no colour. Give a CSS name such as crimson, "
            "or a code such as #0072b2."
        ) from None
