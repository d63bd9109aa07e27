"""What a doubtful input could be, the likeliest first.

`selections` ranks the sets of tables that could be the results. For one stack, `splits` finds the
fields that could be labels, `assignments` gives them roles in every way, `headings` says what the
columns of results could be, and `designs` ranks the combinations. All weigh `clues` by the numbers
in weights.toml. `statements` puts a design into options. Nothing here decides without a question.
"""
