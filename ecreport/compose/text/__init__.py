"""What all topics write with: numbers, phrases, names, marks and references."""
