"""Tables of one shape to a stack, with the fields that `names` cuts out of their paths."""
