"""From tables to a reading.

`logs` finds the lines of results in a log, and `tidy` takes summaries out of each table. `stacking`
puts the tables of one shape together, `selection` says which of them are results, and `roles` gives
their fields roles.
"""
