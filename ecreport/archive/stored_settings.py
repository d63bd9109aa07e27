"""Settings to and from an archive. Defaults are stored too, as later versions may change one."""

from dataclasses import asdict, replace
from typing import Any, get_args, get_type_hints

from ecreport.archive.safe_latex import is_harmless
from ecreport.model.analysis_options import AnalysisOptions
from ecreport.model.parse_settings import parse_settings, without_folders
from ecreport.model.presentation_options import DisplayName, PresentationOptions
from ecreport.model.reading_options import ReadingOptions
from ecreport.model.settings import Settings, options_of

METHOD_STAGES = (ReadingOptions, AnalysisOptions)


def plain_settings(settings: Settings, *stages: type) -> dict[str, Any]:
    """Every option of these stages, as plain data that names no path."""
    plain = asdict(_safe_to_share(settings))
    return {name: plain[name] for name in options_of(*stages)}


def restore_settings(presentation: dict[str, Any], methods: dict[str, Any]) -> Settings:
    """Raises ValueError for an option that no archive stores, or a value that it cannot have."""
    for part, stages in (presentation, (PresentationOptions,)), (methods, METHOD_STAGES):
        if unknown := part.keys() - options_of(*stages).keys():
            raise ValueError(f"'{min(unknown)}' is not an option that this version stores")
    stored = presentation | methods
    types = get_type_hints(Settings)
    unset: dict[str, Any] = {
        name: None
        for name, value in stored.items()
        if value is None and type(None) in get_args(types[name])
    }
    return _safe_to_share(parse_settings(stored, Settings(**unset)))


def _safe_to_share(settings: Settings) -> Settings:
    names = {
        kind: {key: _without_unsafe_latex(name) for key, name in of_kind.items()}
        for kind, of_kind in settings.names.items()
    }
    return replace(without_folders(settings), names=names)


def _without_unsafe_latex(name: DisplayName) -> DisplayName:
    return name if name.latex is None or is_harmless(name.latex) else DisplayName(name.text)
