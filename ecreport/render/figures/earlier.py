"""The plots of one problem, of intervals and of curves, as grids."""

from ecreport.model import plots
from ecreport.model.grid import Axis, Box, Curve, Grid, Histogram, Interval, Layer, Panel, Reference


def as_current(plot: plots.Plot) -> Grid | plots.RankDiagram | plots.HeatMap:
    if isinstance(plot, plots.IntervalPlot):
        rows = Axis(names=tuple(each.series.label for each in plot.intervals))
        centre = plot.reference or 0
        guides = [Reference("x", centre - plot.margin, centre + plot.margin)] if plot.margin else []
        guides += [] if plot.reference is None else [Reference("x", plot.reference)]
        found = [_interval(*each) for each in enumerate(plot.intervals)]
        return Grid((Panel((*guides, *found), Axis(plot.value_label), rows),))
    if isinstance(plot, plots.DistributionPlot):
        return _distribution(plot)
    if isinstance(plot, plots.LinePlot):
        include = {"value": (), "rank": (1.0, 2.0), "share": (0.0, 1.0)}[plot.scale]
        rank = plot.scale == "rank"
        y = Axis(plot.value_label, "linear" if include else "auto", (), include, rank, rank, True)
        target = () if plot.target is None else (Reference("y", plot.target),)
        panels = tuple(
            Panel(
                (*target, *(Curve(c.series, c.x, c.y, c.low, c.high, True) for c in each.curves)),
                Axis(each.x_label, names=each.levels),
                y,
                each.legend_title,
            )
            for each in plot.panels
        )
        return Grid(panels)
    return plot


def _interval(row: int, each: plots.Interval) -> Interval:
    return Interval(each.series, row, each.estimate, each.low, each.high, each.significant)


def _distribution(plot: plots.DistributionPlot) -> Grid:
    rows = Axis(names=tuple(each.centre.series.label for each in plot.samples), shared=True)
    boxes: list[Layer] = []
    bars, shifts = [], []
    for row, each in enumerate(plot.samples):
        mid = each.centre
        if each.values.size:
            limits = (mid.low, mid.high)
            boxes.append(
                Box(mid.series, row, each.values, each.q1, mid.estimate, each.q3, limits, True)
            )
            bars.append(Histogram(mid.series, row, each.values))
        else:
            boxes.append(_interval(row, mid))
        shifts += [_interval(row, each.difference)] if each.difference else []
    panels = [Panel(tuple(layers), Axis(plot.value_label), rows) for layers in (boxes, bars)]
    if shifts:
        panels.append(Panel((Reference("x", 0), *shifts), Axis(plot.difference_label), rows))
    return Grid(tuple(panels), columns=len(panels), width="page")
