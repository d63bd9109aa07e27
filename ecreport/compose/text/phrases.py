"""Builds Text from our own templates, and gets lists and plurals right."""

import re
from collections.abc import Iterable, Sequence

from ecreport.model.text import Cite, Inline, Styled, Text

Part = Inline | Text | int

_MARKUP = re.compile(
    r"\{(?P<slot>\w+)\}|\*(?P<italic>[^*]+)\*|`(?P<code>[^`]+)`|\[@(?P<cite>[\w,]+)\]"
)
_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def say(template: str, /, **slots: Part) -> Text:
    """Fill `{slots}` and read `*italic*`, `` `code` `` and `[@citations]`.

    Only the template is read for markup, so users' text belongs in a slot and never in it.
    """
    parts: list[Part] = []
    position = 0
    for match in _MARKUP.finditer(template):
        parts.append(template[position : match.start()])
        position = match.end()
        if match["slot"]:
            parts.append(slots[match["slot"]])
        elif match["cite"]:
            parts.append(Cite(tuple(match["cite"].split(",")), ""))
        elif match["code"]:
            parts.append(Styled(match["code"], "code"))
        else:
            parts.append(Styled(match["italic"], "italic"))
    return joined([*parts, template[position:]])


def joined(parts: Iterable[Part], separator: str = "") -> Text:
    """One Text from several, leaving out the empty ones."""
    result: list[Inline] = []
    for part in parts:
        if part in ("", ()):
            continue
        inlines = (f"{part:,}",) if isinstance(part, int) else part
        pieces = inlines if isinstance(inlines, tuple) else (inlines,)
        for piece in (separator, *pieces) if result and separator else pieces:
            if isinstance(piece, str) and result and isinstance(result[-1], str):
                result[-1] += piece
            else:
                result.append(piece)
    return tuple(result)


def sentences(*parts: Part) -> Text:
    """One Text of these sentences, with spaces between them and without the empty ones."""
    return joined(parts, " ")


def listed(
    items: Sequence[Part],
    most: int = 6,
    *,
    total: int | None = None,
    separator: str = ", ",
    last: str = "and",
) -> Text:
    """`a, b and c`, or `a, b and 7 more`. Give `total` when `items` is already cut short."""
    total = len(items) if total is None else total
    if total > most + 1 or total > len(items):
        items = [*items[:most], f"{total - min(most, len(items)):,} more"]
    if len(items) < 2:
        return joined(items)
    last = f" {last} " if separator == ", " else f"{separator}{last} "
    return joined([joined(items[:-1], separator), last, items[-1]])


def in_words(count: int) -> str:
    """A small count as a word, and a larger one in digits."""
    return _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else f"{count:,}"


def share_of(count: int, total: int, noun: str) -> str:
    """`3 of the 12 problems`, `all 12 problems`, `none of the 12 problems`."""
    if count == total:
        return {1: f"the only {noun}", 2: f"both {noun}s"}.get(total, f"all {total:,} {noun}s")
    if total == 1:
        return f"no {noun}"
    if (count, total) == (0, 2):
        return f"neither {noun}"
    return f"{f'{count:,}' if count else 'none'} of the {total:,} {noun}s"


def capitalised(text: Text) -> Text:
    """Start with a capital, unless the first word is a user's name."""
    if text and isinstance(text[0], str):
        return (text[0][:1].upper() + text[0][1:], *text[1:])
    return text
