"""What several topics' figures share: splitting them into parts, and grids of all problems."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ecreport.compose.context import Context
from ecreport.compose.length import drawn_problems, not_drawn
from ecreport.compose.scope import Scope
from ecreport.compose.text.phrases import capitalised, sentences
from ecreport.model.document import Figure
from ecreport.model.grid import Grid, Note, Panel, ReferenceLine, narrowest_panel
from ecreport.model.text import Text, plain
from ecreport.model.venues import venue_of

T = TypeVar("T")

MOST_ROWS = 50
"""The most names on an axis, and curves in a panel."""
MOST_UPRIGHT_BOXES = 12
"""More algorithms than this cannot be told apart by their colours."""

_WIDEST_PAGE = 480
_LEAST_PANEL_HEIGHT = 80
_LEGEND_AND_TITLE = 40


def best_few(scope: Scope, ordered: list[str], most: int) -> tuple[list[str], str]:
    """The first algorithms and the control, and what a caption says if that is not all."""
    shown = [name for place, name in enumerate(ordered) if place < most or name == scope.control]
    return shown, f"{len(shown)} of the {len(ordered)} algorithms are shown." * (shown != ordered)


def parts_of(items: Sequence[T], most: int = MOST_ROWS) -> list[Sequence[T]]:
    """Split evenly into as few parts as one figure each can hold."""
    size = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def numbered(parts: Sequence[T]) -> Iterator[tuple[T, str, str]]:
    """Each part with its suffix for a key and for a caption; a single part needs none."""
    for index, part in enumerate(parts, 1):
        if len(parts) == 1:
            yield part, "", ""
        else:
            yield part, f"part-{index}", f" Part {index} of {len(parts)}."


def panels_on_a_page(context: Context, panel: Panel, legend: int) -> int:
    """How many panels like this one fit the venue's page, under a legend of so many entries."""
    venue = venue_of(context.settings.venue)
    columns: float
    rows: float
    width, height = min(venue.figure_width, _WIDEST_PAGE), venue.figure_height - _LEGEND_AND_TITLE
    narrowest = narrowest_panel(len(panel.x.names), len(panel.title))
    if panel.y.names:
        columns, rows = (width - 100) // narrowest, height // (9 * len(panel.y.names) + 26)
    elif legend > MOST_UPRIGHT_BOXES:
        columns, rows = (
            width // max(narrowest, 150),
            (height - 900 * legend / width) // (1.5 * _LEAST_PANEL_HEIGHT),
        )
    else:
        columns, rows = (
            width // narrowest,
            height // (_LEAST_PANEL_HEIGHT + 8 * (len(panel.title) > 22)),
        )
    count = int(min(max(columns, 1), 5) * min(max(rows, 1), 6))
    # The report sets five in a row, whatever the venue does.
    return count - count % 5 if count > 12 and narrowest <= _WIDEST_PAGE / 5 else count


def problem_grids(
    context: Context,
    kind: str,
    scope: Scope,
    panel_of: Callable[[str], Panel],
    caption: Text,
    problems: Sequence[str] | None = None,
    part: str = "",
    legend_title: str = "",
) -> Iterator[Figure]:
    """A grid of the `--panels` for the main text, then all problems in grids of up to a page.

    Their keys begin with `selected-` and the kind, and with the kind. `problems` are those of the
    scope unless given.
    """
    problems = scope.problems if problems is None else problems
    present = set(problems)
    selected = [name for name in context.panels if name in present]
    drawn = drawn_problems(context, problems)
    for prefix, names, note in (
        ("selected-", selected, ()),
        ("", drawn, not_drawn(drawn, problems)),
    ):
        if not names:
            continue
        panels = [problem_panel(context, scope, name, panel_of(name)) for name in names]
        widest = max(panels, key=lambda panel: len(panel.title))
        most = panels_on_a_page(context, widest, _legend_entries(panels))
        width = context.settings.panels_width if prefix else None
        if width == "column":
            venue = venue_of(context.settings.venue)
            most = max(most * venue.figure_column_width // venue.figure_width // 2 * 2, 1)
        for some, suffix, number in numbered(parts_of(panels, most)):
            text = sentences(caption, note, number.strip())
            key = context.key(prefix + kind, scope, part="-".join(filter(None, (part, suffix))))
            grid = Grid(tuple(some), legend_title, width=width or "auto")
            shown = ", ".join(panel.title for panel in some)
            yield Figure(key, text, grid, f"{plain(caption)} Panels: {shown}.", not prefix)


def _legend_entries(panels: Sequence[Panel]) -> int:
    layers = (layer for panel in panels for layer in panel.layers)
    return len({layer.series for layer in layers if not isinstance(layer, ReferenceLine | Note)})


def problem_panel(context: Context, scope: Scope, problem: str, panel: Panel) -> Panel:
    """The panel under its problem's name."""
    title = panel.title or plain(capitalised(context.problem_in_prose(problem)))
    return replace(panel, title=title, problem_key=context.key("problem", scope, problem))
