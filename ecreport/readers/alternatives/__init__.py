"""What a doubtful input could be, the likeliest first.

`selections` ranks the sets of tables that could be the results. For one stack, `splits` finds the
fields that could be labels, `headings` what its columns of results could be, and `designs` ranks
the ways to give them roles. All three weigh `clues` by the numbers in weights.toml. `statements`
puts a design into options. Nothing here lets an input pass without a question.
"""
