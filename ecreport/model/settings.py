"""All options of a study, in one frozen value."""

from dataclasses import dataclass, fields

from ecreport.model.analysis_options import AnalysisOptions
from ecreport.model.option import Option
from ecreport.model.presentation_options import OutputOptions, PresentationOptions
from ecreport.model.reading_options import ReadingOptions

SECTIONS = {
    "Reading": (ReadingOptions,),
    "Analysis": (AnalysisOptions,),
    "Presentation": (PresentationOptions, OutputOptions),
}
"""The headings under which the help and the settings file list the options."""

IN_METRIC_UNITS = ("floor", "resolution", "target", "margin", "sigma", "cutoff")
"""The options whose number means something for one metric only."""


@dataclass(frozen=True, kw_only=True)
class Settings(OutputOptions, PresentationOptions, AnalysisOptions, ReadingOptions):
    """The options as the user gave them. `Design` holds what the analysis made of them."""


def options_of(*stages: type) -> dict[str, Option]:
    """The options that some of the classes behind `Settings` declare, by name."""
    return {field.name: field.metadata["option"] for stage in stages for field in fields(stage)}
