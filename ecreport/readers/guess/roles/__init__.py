"""From a stack to its reading.

`columns` and `headers` tell results from labels. `scoring` gives each field its `evidence` for each
role, `ranking` searches for the assignments that fit the `structure`, and `decision` goes on if the
best has `grounds`, and otherwise stops.
"""
