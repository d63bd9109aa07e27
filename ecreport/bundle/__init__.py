"""Writes the output folder, all or nothing."""
