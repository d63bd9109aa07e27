"""Counts with their nouns, for the report and for messages."""


def counted(count: int, singular: str, plural: str | None = None) -> str:
    """`1 problem`, `12 problems`."""
    return f"{count:,} {agree(count, singular, plural or singular + 's')}"


def agree(count: int, singular: str, plural: str) -> str:
    """The form of a word that agrees with the count."""
    return singular if count == 1 else plural
