"""The failures that users see as a message instead of a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input or options. The message names the place, the cause and the fix."""


class UnknownDirectionError(InputError):
    """Nothing says whether lower or higher values of these metrics are better."""

    def __init__(self, message: str, metrics: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.metrics = metrics


class OutputError(OSError):
    """An output could not be written."""


@contextmanager
def refusing_broken_text() -> Iterator[None]:
    """Raise InputError where a file name or an argument has bytes that are not valid text."""
    try:
        yield
    except UnicodeEncodeError as error:
        around = error.object[max(error.start - 12, 0) : error.end + 12]
        raise InputError(
            f"A file name or an option is not valid Unicode, near {around!r}. Rename or retype it."
        ) from None


def some_of(names: Iterable[object], most: int = 8) -> str:
    """List names for a message, cut short when there are many."""
    texts = [str(name) for name in names]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest


def did_you_mean(name: str, known: Iterable[str], most: int = 1) -> str:
    """The sentence that follows "there is no such name": the nearest ones, or the choices."""
    from difflib import get_close_matches

    names = list(known)
    by_folded = {candidate.casefold(): candidate for candidate in names}
    if close := get_close_matches(name.casefold(), by_folded, n=most):
        return "Did you mean " + " or ".join(f"'{by_folded[each]}'" for each in close) + "?"
    return f"Choose from: {some_of(names, 12)}." if names else ""
