"""Which tables are the results, and which only stand beside them.

`results` selects them. `sides` goes by the names of files and tables, and `about` by their
`contents`. `strays` and `joining` ask about what is left, and `globs` writes the filters.
"""
