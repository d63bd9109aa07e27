"""The counts of infinite and failed runs, printed beyond the end of a box plot's axis."""

from ecreport.render.figures import lettering, style
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.scales import Scale
from ecreport.render.figures.sketch import LABEL_GAP
from ecreport.render.figures.ticks import OVERHANG

Counts = dict[str, dict[float, int]]

_ROW = 8.5
_SIZE = style.LEGIBLE_SIZE


def depth_of_counts(counts: Counts, level: bool) -> float:
    """The room that they take from the axis: a column each beside level boxes, else a row each."""
    if not counts:
        return 0.0
    if level:
        return OVERHANG + sum(_width(*column) for column in counts.items())
    return _ROW * len(counts) + 4


def _width(heading: str, column: dict[float, int]) -> float:
    return lettering.widest([heading, f"{max(column.values()):,}"], _SIZE) + 4


def count_labels(counts: Counts, x: Scale, y: Scale, level: bool) -> list[Label]:
    labels = []
    edge = max(x.start, x.end) + OVERHANG if level else min(y.start, y.end) - 4
    names = y if level else x
    pitch = names.length / (names.high - names.low)
    for heading, column in counts.items():
        texts = [f"{count:,}" for count in column.values()]
        places = zip(names.place(list(column)).tolist(), texts, strict=True)
        if level:
            middle, size = edge + _width(heading, column) / 2, min(_SIZE, pitch - 1)
            labels += [Label(middle, place, text, size) for place, text in places]
            labels.append(Label(middle, y.end + 8, heading, _SIZE))
            edge += _width(heading, column)
        else:
            middle, size = edge - _ROW / 2, min(_SIZE, pitch / lettering.widest(texts, 1))
            labels += [Label(place, middle, text, size) for place, text in places]
            labels.append(Label(x.start - LABEL_GAP, middle, heading, _SIZE, align=1))
            edge -= _ROW
    return labels
