"""What names suggest. The words themselves are data, in words.toml."""
