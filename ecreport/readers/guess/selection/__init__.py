"""Which tables are the results, and which only stand beside them."""
