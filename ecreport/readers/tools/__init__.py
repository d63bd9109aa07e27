"""One module for each program whose results have a known meaning.

A tool states its roles in the tables that it returns. It calls their columns or labels
`algorithm`, `problem`, `run`, `fold`, `metric` or `dimension`, and its `Tool` names the columns of
results and the budget.
"""

from collections.abc import Callable

from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats.arrays import with_matrices_alike
from ecreport.readers.table import Table
from ecreport.readers.tools import (
    cec,
    evolopy,
    jmetal,
    mealpy,
    mlruns,
    optuna,
    saes,
    sb3,
    sklearn,
    trackers,
    weka,
)

NOT_RESULTS: tuple[Callable[[list[InputFile]], dict[InputFile, str]], ...] = (
    cec.not_results,
    jmetal.not_results,
    evolopy.not_results,
    mealpy.not_results,
    mlruns.not_results,
    sb3.not_results,
)
"""Each finds the files that its tool writes beside the results, and says what they hold."""

READERS: dict[str, tuple[str, ...]] = {
    ".arff": ("weka",),
    ".csv": ("sb3", "weka"),
    ".info": ("coco",),
    ".json": ("ioh",),
    ".mat": ("platemo",),
    ".npz": ("sb3",),
    ".yaml": ("mlruns",),
}
"""By suffix, the modules whose `read(file, context)` gives tables, or None for another's file."""

RECOGNISERS: tuple[Callable[[list[Table], Context], list[Table]], ...] = (
    with_matrices_alike,
    saes.recognise,
    cec.recognise,
    jmetal.recognise,
    evolopy.recognise,
    mealpy.recognise,
    weka.recognise,
    mlruns.recognise,
    optuna.recognise,
    sb3.recognise,
    sklearn.recognise,
    trackers.recognise,
)
"""Each takes all the tables that the formats found, and replaces those of its tool."""
