"""What the user asks for: the inputs, and options from the settings file and the caller."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ecreport.api.settings_file import read_settings_file
from ecreport.model.display_names import refuse_misleading_names
from ecreport.model.errors import InputError
from ecreport.model.parse_settings import OPTIONS, parse_settings
from ecreport.model.presentation_options import OutputOptions, PresentationOptions
from ecreport.model.settings import Settings, options_of

if TYPE_CHECKING:
    from ecreport.model.analysis import Analysis

_PRESENTING = options_of(PresentationOptions, OutputOptions)


@dataclass(frozen=True)
class Request:
    """The inputs and the options of one call."""

    inputs: Sequence[object] = ()
    """Paths, and data in memory."""
    options: Mapping[str, Any] = field(default_factory=dict)
    from_file: Mapping[str, Any] = field(default_factory=dict)
    output: Path = Path("report")
    earlier: "Analysis | None" = None
    """An archive's or a caller's analysis, whose runs and settings this request starts from."""
    earlier_paths: Sequence[Path] = ()
    """What `earlier` was read from."""
    chosen: Mapping[str, Any] = field(default_factory=dict)
    """The options of a reading that the user has picked."""

    @property
    def paths(self) -> list[Path]:
        return [source for source in self.inputs if isinstance(source, Path)]

    @property
    def protected_paths(self) -> list[Path]:
        """The inputs, which a build must not replace."""
        return [*self.earlier_paths, *self.paths]

    def given_settings(self, base: Settings | None = None) -> Settings:
        """The settings that the caller and the settings file give; the caller's win."""
        given = parse_settings(self.options, parse_settings(self.from_file, base))
        return parse_settings(self.chosen, given)

    def settings(self) -> Settings:
        """The given settings, with those of the earlier analysis for any that are not given."""
        return self.given_settings(self.earlier.settings if self.earlier else None)

    def changed_methods(self) -> list[str]:
        """The options by which the results would differ from the earlier ones."""
        old, new = self.earlier.settings if self.earlier else Settings(), self.settings()
        methods = (name for name in OPTIONS if name not in _PRESENTING)
        return [name for name in methods if getattr(old, name) != getattr(new, name)]

    def presented(self) -> "Analysis":
        """The earlier results as they are, under this request's presentation options."""
        assert self.earlier is not None
        new = self.settings()
        refuse_misleading_names(new, self.earlier.study.algorithms)
        look = {name: getattr(new, name) for name in _PRESENTING}
        return replace(self.earlier, settings=replace(self.earlier.settings, **look))


def make_request(
    inputs: Sequence[object],
    options: Mapping[str, Any],
    config: Path | None = None,
    output: Path | None = None,
) -> Request:
    from_file = {} if config is None else read_settings_file(config)
    file_inputs, file_output = from_file.pop("inputs", ()), from_file.pop("output", None)
    return Request(
        inputs or file_inputs, options, from_file, output or file_output or Request.output
    )


def presentation_settings(options: Mapping[str, Any], results: "Analysis") -> Settings:
    """The settings of finished results with these options, which may change only their look."""
    for name in options:
        if name in OPTIONS and name not in _PRESENTING:
            raise InputError(f"'{name}' changes the results. Give it to ecreport.analyze instead.")
    settings = parse_settings(options, results.settings)
    refuse_misleading_names(settings, results.study.algorithms)
    return settings
