"""Tables with roles to runs, and runs to a checked Study."""
