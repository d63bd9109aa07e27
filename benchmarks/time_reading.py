"""Print the seconds that the installed ecreport takes to read an input, in any release.

The arguments are the input, the number of repeats, and any options as NAME=VALUE.
"""

import statistics
import sys
import timeit
from pathlib import Path

from ecreport.model.parse_settings import parse_settings
from ecreport.readers import read_study

source, repeats, *options = sys.argv[1:]
settings = parse_settings(dict(option.split("=", 1) for option in options))
times = timeit.repeat(lambda: read_study([Path(source)], settings), number=1, repeat=int(repeats))
print(statistics.median(times))
