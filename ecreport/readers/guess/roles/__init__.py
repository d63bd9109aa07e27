"""From a stack to its reading.

`columns` and `headers` tell results from labels. `scoring` gives each field its `evidence` for each
role, `ranking` searches for the assignments that fit the `structure`, `completion` makes the best a
whole reading, and `decision` goes on if that has `grounds`, and otherwise stops.
"""
