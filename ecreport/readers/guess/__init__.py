"""From tables to ranked readings.

`tidying` takes summaries out of each table, and `sides` says which tables are results at all.
`stacks` puts those of one shape together, with the fields that `names` cuts out of their paths.
`columns` and `headers` tell results from labels. `scoring` gives each field its `evidence` for each
role, `ranking` searches for the assignments that fit the `structure`, and `decision` goes on or
stops.
"""
