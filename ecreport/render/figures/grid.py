"""A grid of panels: where each panel lies, and the ticks, titles and legend around it."""

from dataclasses import dataclass, replace

from ecreport.model.grid import Grid, Panel
from ecreport.render.figures import axes, lettering, style
from ecreport.render.figures.contents import Direction, Range, axis_of, ranges, unplaced_runs
from ecreport.render.figures.grid_plan import common_label, plan_of, prints_ticks
from ecreport.render.figures.layers import draw_layers, room_for_notes
from ecreport.render.figures.legend import add_legend, series_markers
from ecreport.render.figures.lettering import Label
from ecreport.render.figures.run_counts import count_labels, depth_of_counts
from ecreport.render.figures.scales import Scale, counting_scale, scale_for
from ecreport.render.figures.sketch import Frame, PlacedAxis, Sketch
from ecreport.render.figures.ticks import OVERHANG, Tick, Ticks, choose_ticks

Extent = tuple[float, float]

_MARKER_ROW = 9.0
_SMALL_PANEL = 260


@dataclass(frozen=True)
class _Side:
    """One axis of one panel, with what its tick labels leave out."""

    axis: PlacedAxis
    left_out: Ticks


def lay_out_grid(grid: Grid, width: float, height: float) -> Sketch:
    return _GridLayout(grid, width, height).sketch()


class _GridLayout:
    """Works out where a grid's panels and labels lie.

    Heights come first, since the labels of the y axes decide how much width is left.
    """

    def __init__(self, grid: Grid, width: float, height: float) -> None:
        self.grid, self.panels, self.width, self.height = grid, grid.panels, width, height
        self.plan = plan_of(grid, width)
        self.columns = self.plan.columns
        directions: tuple[Direction, ...] = ("x", "y")
        self.ranges = {each: ranges(self.panels, each) for each in directions}
        self.common = {each: common_label(grid, each) for each in directions}
        self.counts = [unplaced_runs(panel) for panel in self.panels]
        self.titled = any(panel.title for panel in self.panels)
        self.compact = width / self.columns < _SMALL_PANEL
        # A lone panel leaves room for the label of the last budget, which readers look for.
        self.overhang = OVERHANG if self.columns > 1 else 2 * OVERHANG
        self._ticks: dict[object, Ticks] = {}

    def sketch(self) -> Sketch:
        sketch = Sketch(self.width, self.height)
        most = max(self.height - 130, 0.25 * self.height)
        top = add_legend(sketch, self.plan.legend, self.grid.legend_title, most)
        self.names_room = max(self.height - top - 110 * self.plan.rows, 0.2 * self.height)
        self.names_room /= self.plan.rows
        guess = (self.width - 12) / self.columns - 30
        for _ in range(4):
            feet = self._feet(guess)
            rows = self._rows(top, feet)
            ys = [self._y_side(number, span) for number, span in enumerate(rows)]
            columns = self._columns(ys, rows[0][1] - rows[0][0])
            xs = self._x_sides(columns)
            guess = columns[0][1] - columns[0][0]
            if not self._need_own_titles(xs, ys) and self._feet(guess) == feet:
                break
        for number, panel in enumerate(self.panels):
            x, y = xs[number], ys[number]
            if panel.equal_units or panel.x.hidden or panel.y.hidden:
                x, y = self._fitted(number, x, y)
            sketch.frames.append(self._frame(number, x, y, rows[number], columns[number]))
        self._add_common_titles(sketch, xs, ys)
        return sketch

    def _prints(self, number: int, direction: Direction) -> bool:
        return prints_ticks(self.grid, self.columns, number, direction)

    def _has_own_title(self, number: int, direction: Direction) -> bool:
        return self.common[direction] is None and self._prints(number, direction)

    def _need_own_titles(self, xs: list[_Side], ys: list[_Side]) -> bool:
        """Drop a common axis title if the panels' labels omit different factors. True if so."""
        changed = False
        sides: tuple[tuple[Direction, list[_Side]], ...] = (("x", xs), ("y", ys))
        for direction, found in sides:
            differ = len({side.left_out.after_title for side in found}) > 1
            if differ and self.common[direction] is not None and not self._in_corner(direction):
                self.common[direction], changed = None, True
        return changed

    def _in_corner(self, direction: Direction) -> bool:
        """Whether what the tick labels omit is printed over the axis, beside the panel's title."""
        return direction == "y" and self.titled and self.common["y"] is not None

    def _feet(self, across: float) -> list[float]:
        """The depth of what each panel prints under its x axis."""
        feet = []
        for number, panel in enumerate(self.panels):
            depth = axes.TICKS_DEPTH if self._prints(number, "x") else 3.5
            if panel.x.names and self._prints(number, "x"):
                scale = counting_scale(len(panel.x.names), 0, across)
                depth = _MARKER_ROW
                if not self.plan.names_as_markers:
                    axis = axes.level_axis(panel.x.names, scale, "bottom", self.names_room)
                    depth = max(axes.depth(axis), axes.TICKS_DEPTH)
            feet.append(depth + axes.TITLE_DEPTH * self._has_own_title(number, "x"))
        return feet

    def _rows(self, top: float, feet: list[float]) -> list[Extent]:
        """The top and the bottom of each panel."""
        count, columns = len(self.panels), self.columns
        # A panel with an empty place below it prints into that place.
        depths = [
            max(feet[first : min(first + columns, count - columns)] or feet[first:])
            for first in range(0, count, columns)
        ]
        head = self.plan.head
        bottom = self.height - 0.8 - axes.TITLE_DEPTH * bool(self.common["x"])
        height = max((bottom - top - sum(depths)) / len(depths) - head, 20)
        spans = []
        for depth in depths:
            spans += [(top + head, top + head + height)] * columns
            top += head + height + depth
        return spans[:count]

    def _columns(self, ys: list[_Side], height: float) -> list[Extent]:
        """The left and the right of each panel."""
        margins = [0.0] * self.columns
        for number, side in enumerate(ys):
            needed = axes.depth(side.axis) if self._prints(number, "y") else 0.0
            if self.counts[number] and not self.panels[number].y.names:
                needed = max(needed, lettering.widest([*self.counts[number]], style.TICK_SIZE) + 5)
            needed = max(needed, self.overhang + 2)
            needed += (axes.TITLE_DEPTH + 1) * self._has_own_title(number, "y")
            margins[number % self.columns] = max(margins[number % self.columns], needed)
        left = axes.TITLE_DEPTH + 2 if self.common["y"] else style.EDGE
        spare = self.width - style.EDGE - left - sum(margins) - self.overhang * self.columns
        width = max(spare / self.columns, 20)
        if self.grid.aspect and width > height / self.grid.aspect:
            left += (width - height / self.grid.aspect) * self.columns / 2
            width = height / self.grid.aspect
        self.left = left
        spans = []
        for margin in margins:
            spans.append((left + margin, left + margin + width))
            left += margin + width + self.overhang
        return [spans[number % self.columns] for number in range(len(ys))]

    def _y_side(self, number: int, span: Extent) -> _Side:
        panel, (top, bottom) = self.panels[number], span
        if not panel.y.names:
            top += depth_of_counts(self.counts[number], level=False)
            return self._value_side(number, "y", (bottom, top), self.compact)
        share = 0.7 if len(self.panels) == 1 else 0.5 if self.plan.rows == 1 else 0.4
        axis = axes.name_axis(panel.y.names, top, bottom, self.width, share)[0]
        return _Side(axis if self._prints(number, "y") else replace(axis, ticks=()), Ticks([]))

    def _x_sides(self, spans: list[Extent]) -> list[_Side]:
        """The x axis of each panel.

        Powers of ten that differ stay in the labels if many rows would need titles for them.
        """
        sides = [self._x_side(number, span, self.compact) for number, span in enumerate(spans)]
        differ = len({side.left_out.power for side in sides}) > 1
        if differ and self.common["x"] is not None and self.plan.rows > 2:
            return [self._x_side(number, span, False) for number, span in enumerate(spans)]
        return sides

    def _x_side(self, number: int, span: Extent, compact: bool) -> _Side:
        panel, (left, right) = self.panels[number], span
        if not panel.x.names:
            right -= depth_of_counts(self.counts[number], level=True) if panel.y.names else 0
            return self._value_side(number, "x", (left, right), compact)
        scale = counting_scale(len(panel.x.names), left, right)
        if self._prints(number, "x") and not self.plan.names_as_markers:
            axis = axes.level_axis(panel.x.names, scale, "bottom", self.names_room)
        else:
            axis = PlacedAxis(scale, (), "bottom", ruled=not panel.x.hidden)
        return _Side(axis, Ticks([]))

    def _value_side(self, number: int, direction: Direction, span: Extent, compact: bool) -> _Side:
        wanted, shown = axis_of(self.panels[number], direction), self.ranges[direction][number]
        start, end = span[::-1] if wanted.reverse else span
        scale = scale_for(shown.values, shown.logarithmic, start, end)
        axis = PlacedAxis(scale, (), "bottom" if direction == "x" else "left", not wanted.hidden)
        if wanted.hidden:
            return _Side(axis, Ticks([]))
        ticks = self._ticks_of(shown, scale, direction == "y", wanted.whole, compact)
        return _Side(
            replace(axis, ticks=ticks.marks, silent=not self._prints(number, direction)), ticks
        )

    def _ticks_of(
        self, shown: Range, scale: Scale, upright: bool, whole: bool, compact: bool
    ) -> Ticks:
        """The ticks of one axis. Panels that share an axis have their ticks chosen once."""
        key = (id(shown), round(scale.end - scale.start, 6), compact)
        if key not in self._ticks:
            moved = replace(scale, start=0.0, end=scale.end - scale.start)
            self._ticks[key] = choose_ticks(moved, upright, whole, self.overhang, compact)
        ticks = self._ticks[key]
        return ticks._replace(marks=[Tick(scale.start + at, text) for at, text in ticks.marks])

    def _fitted(self, number: int, x: _Side, y: _Side) -> tuple[_Side, _Side]:
        """The axes, shortened so that notes fit beside hidden ones and that units are equal."""
        panel = self.panels[number]
        scales = list(room_for_notes(panel, x.axis.scale, y.axis.scale))
        if panel.equal_units:
            units = [each.length / float(each.unwarp(each.high - each.low)) for each in scales]
            scales = [each.shrunk(min(units) / u) for each, u in zip(scales, units, strict=True)]

        def moved(side: _Side, scale: Scale, upright: bool) -> _Side:
            if scale == side.axis.scale or not side.axis.ticks:
                return replace(side, axis=replace(side.axis, scale=scale))
            ticks = choose_ticks(scale, upright)
            return _Side(replace(side.axis, scale=scale, ticks=ticks.marks), ticks)

        return moved(x, scales[0], False), moved(y, scales[1], True)

    def _frame(self, number: int, x: _Side, y: _Side, rows: Extent, columns: Extent) -> Frame:
        panel, across, up = self.panels[number], x.axis, y.axis
        shapes, labels = draw_layers(panel, across, up)
        labels += count_labels(self.counts[number], across.scale, up.scale, bool(panel.y.names))
        labels += self._heading(panel, y, rows[0], columns)
        depth = max(axes.depth(across), axes.TICKS_DEPTH)
        if panel.x.names and self.plan.names_as_markers and self._prints(number, "x"):
            depth, named = _MARKER_ROW, {series.label: series for series in self.plan.legend}
            places = across.scale.place(range(len(panel.x.names))).tolist()
            for name, place in zip(panel.x.names, places, strict=True):
                shapes += series_markers(place, rows[1] + 4, named[name]) if name in named else []
        if self._has_own_title(number, "x"):
            text = panel.x.label + x.left_out.after_title
            across = replace(across, title=axes.title(text, across.scale, rows[1] + depth))
        if self._has_own_title(number, "y"):
            left = columns[0] - axes.depth(up) - axes.TITLE_DEPTH - 1
            text = panel.y.label + y.left_out.after_title
            up = replace(up, title=axes.title(text, up.scale, left, turned=True))
        return Frame(across, up, shapes, labels, panel.problem_key)

    def _heading(self, panel: Panel, y: _Side, top: float, span: Extent) -> list[Label]:
        labels, left, right, head = [], max(span[0] - 16, style.EDGE), span[1] + 4, self.plan.head
        if self._in_corner("y") and (note := y.left_out.in_corner):
            labels.append(Label(left, top - 5, note, style.TICK_SIZE, align=0))
            left += lettering.width(note, style.TICK_SIZE) + 6
        if panel.title:
            # A title may reach over the tick labels, if there are any and they leave it room.
            high = any(tick.text and tick.position < top + 4 for tick in y.axis.ticks)
            left = max(left, span[0] - 2) if high or panel.y.shared or panel.y.hidden else left
            (text,), size = lettering.fit((panel.title,), right - left, head - 1.2)
            half = lettering.width(text, size) / 2
            x = min(max(sum(span) / 2, left + half), right - half)
            labels.append(Label(x, top - 1.2 - lettering.height([text], size) / 2, text, size))
        return labels

    def _add_common_titles(self, sketch: Sketch, xs: list[_Side], ys: list[_Side]) -> None:
        frames = sketch.frames
        if label := self.common["x"]:
            scale = Scale(frames[0].left, max(frame.right for frame in frames), 0, 1)
            top = self.height - 0.8 - axes.TITLE_DEPTH
            title = axes.title(label + xs[0].left_out.after_title, scale, top)
            if len(frames) == 1:
                frames[0] = replace(frames[0], x=replace(frames[0].x, title=title))
            else:
                sketch.labels.append(title)
        if label := self.common["y"]:
            scale = Scale(frames[0].top, frames[-1].bottom, 0, 1)
            label += "" if self._in_corner("y") else ys[0].left_out.after_title
            title = axes.title(label, scale, self.left - axes.TITLE_DEPTH - 1.5, turned=True)
            if self.plan.rows == 1:
                frames[0] = replace(frames[0], y=replace(frames[0].y, title=title))
            else:
                sketch.labels.append(title)
