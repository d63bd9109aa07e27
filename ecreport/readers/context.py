"""The settings under which an input is read, and the record of what was met on the way."""

from ecreport.readers.reading import Reading as Context
from ecreport.readers.reading import refuse_too_many_values

__all__ = ["Context", "refuse_too_many_values"]
