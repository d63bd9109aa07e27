"""Each kind of plot to its layout."""

from ecreport.model.grid import Grid
from ecreport.model.plots import HeatMap, Plot, RankDiagram
from ecreport.render.figures.grid import lay_out_grid
from ecreport.render.figures.heat_map import lay_out_heat_map
from ecreport.render.figures.rank_diagram import lay_out_ranks
from ecreport.render.figures.size import Size
from ecreport.render.figures.sketch import Sketch


def lay_out(plot: Plot, size: Size) -> Sketch:
    match plot:
        case Grid():
            return lay_out_grid(plot, *size)
        case RankDiagram():
            return lay_out_ranks(plot, *size)
        case HeatMap():
            return lay_out_heat_map(plot, *size)
