"""Plots to SVG, PDF, PNG and Matplotlib. Importing this package does not import Matplotlib.

A layout turns a plot into a Sketch, in which everything has its place in points. `svg`, `pdf` and
`png` write a Sketch, and `drawing` makes a Matplotlib figure of it that looks the same. `artists`
leaves the layout to Matplotlib instead, and draws the same plots into a user's own Axes.
"""

from ecreport.render.figures.process import FigureProcess
from ecreport.render.figures.request import DrawnFigures

__all__ = ["DrawnFigures", "FigureProcess"]
