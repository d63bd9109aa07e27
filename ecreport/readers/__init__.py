"""Result files to a Study.

`formats` and `tools` turn files into tables of numbers with fields. `guess` ranks the readings of
those, with `words` as evidence, and `assemble` makes a reading into a Study. `attempt` does all
that once, and `search` tries the `alternatives` where the input is in doubt.
"""

from ecreport.readers.account import describe
from ecreport.readers.entry import Reader, inspect_input, read_study
from ecreport.readers.filters import filter_text, names_algorithms

__all__ = ["Reader", "describe", "filter_text", "inspect_input", "names_algorithms", "read_study"]
