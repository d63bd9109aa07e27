"""What `--where` and `--exclude` left out, in words for captions and the methods."""

from collections.abc import Mapping, Sequence

from ecreport.compose.context import Context
from ecreport.compose.text.phrases import joined, listed, say, sentences
from ecreport.model.text import Name, Text

_PLACES = ("file", "folder", "sheet")
_MOST_IN_A_CAPTION = 4


def filters_in_caption(context: Context) -> Text:
    """`Only D = 10. Without algorithm GA.` Files and sheets are left to the methods."""
    kept, removed = (
        _conditions(context, {k: v for k, v in each.items() if k.casefold() not in _PLACES}, True)
        for each in (context.settings.where, context.settings.exclude)
    )
    return sentences(
        say("Only {these}.", these=joined(kept, "; ")) if kept else (),
        say("Without {these}.", these=joined(removed, "; ")) if removed else (),
    )


def filters_in_methods(context: Context) -> Text:
    kept, removed = (
        _conditions(context, each, False)
        for each in (context.settings.where, context.settings.exclude)
    )
    return sentences(
        say("Only the results for {these} were used.", these=joined(kept, "; ")) if kept else (),
        say("The results for {these} were left out.", these=joined(removed, "; "))
        if removed
        else (),
    )


def _conditions(context: Context, filters: Mapping[str, Sequence[str]], brief: bool) -> list[Text]:
    conditions = []
    for column, values in filters.items():
        kind = column.casefold()
        show = {"algorithm": context.algorithm, "problem": context.problem}.get(kind, Name)
        names = listed([show(value) for value in values], _MOST_IN_A_CAPTION if brief else 50)
        if kind in ("algorithm", "problem", "metric", "run", *_PLACES):
            conditions.append(say(f"{kind}{'s' * (len(values) > 1)} {{names}}", names=names))
        else:
            conditions.append(say("{column} = {names}", column=Name(column), names=names))
    return conditions
