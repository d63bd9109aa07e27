"""One table as LaTeX that stands alone."""

from collections.abc import Sequence

from ecreport.model.settings import Settings
from ecreport.model.table import Table
from ecreport.render.latex.fit import NOTE_LEADING, NOTE_SPACE, fit
from ecreport.render.latex.fonts import NORMAL_SIZE, SMALL_SIZE
from ecreport.render.latex.pages import BLOCK_SPACE, CONTINUATION_LEADING, CONTINUATION_SPACE
from ecreport.render.latex.tabular import grid
from ecreport.render.latex.templates import Templates


def table_sources(tables: Sequence[Table], settings: Settings) -> dict[str, str]:
    """The LaTeX of each table, by its key."""
    templates = Templates(settings)
    return {table.key: _source(table, templates) for table in tables}


def _source(table: Table, templates: Templates) -> str:
    venue = templates.venue
    heights, floats, width, note_width, is_turned, note_floats = fit(table, venue)
    layout = heights.layout
    is_wide = venue.is_wide(venue.text_width if is_turned else layout.room)
    return templates.fill(
        "table.tex",
        table=table,
        floats=[[grid(heights, part, width) for part in parts] for parts in floats],
        environment=("sidewaystable" if is_turned else "table") + "*" * is_wide,
        width=f"{note_width}pt",
        form=layout.form,
        size=layout.font.size,
        leading=heights.leading,
        note_floats=note_floats,
        lengths={
            "small_size": SMALL_SIZE,
            "note_leading": NOTE_LEADING,
            "note_space": NOTE_SPACE,
            "continuation_size": NORMAL_SIZE,
            "continuation_leading": CONTINUATION_LEADING,
            "continuation_space": CONTINUATION_SPACE,
            "block_space": BLOCK_SPACE,
        },
    )
