"""What a user must know beside the results, which the command line prints as it goes."""

from typing import TYPE_CHECKING

from ecreport.model.errors import some_of

if TYPE_CHECKING:
    from ecreport.model.analysis import Analysis


def skipped_input(analysis: "Analysis") -> list[str]:
    """A line for each part of the input that is not in the study."""
    return [f"Skipped {entry.place}: {entry.reason}" for entry in analysis.study.skipped]


def unsealed_names(analysis: "Analysis") -> list[str]:
    """A line that gives the display names of a format 1 archive, as nothing vouches for them."""
    names = analysis.settings.names.get("algorithm", {}) if analysis.study.format_1 else {}
    shown = [f"{own} as {name.text or name.latex}" for own, name in names.items()]
    return [f"Format 1 has no seal on display names. This shows {some_of(shown, 20)}."] * bool(
        shown
    )
