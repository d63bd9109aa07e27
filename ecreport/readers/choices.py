"""The stop on a doubtful input, and the options that would settle it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ecreport.model.errors import InputError
from ecreport.model.option import flag_of
from ecreport.model.settings import Settings

Choice = Mapping[str, Any]
"""Options to add, in the shapes that Settings has: `{"exclude": {"file": ("all.csv",)}}`."""


class DoubtError(InputError):
    """The input can be read in more than one way. `choices` has the likeliest first."""

    def __init__(self, message: str, choices: Sequence[Choice], reasons: Sequence[str] = ()):
        super().__init__(message)
        self.choices, self.reasons = choices, reasons


def with_choice(settings: Settings, choice: Choice) -> Settings:
    """As if the options were typed after the others, so that lists grow."""

    def added(old: Any, new: Any) -> Any:
        if isinstance(new, dict):
            return old | {key: added(old.get(key, ()), own) for key, own in new.items()}
        return tuple(dict.fromkeys((*old, *new))) if isinstance(new, tuple) else new

    return replace(settings, **{n: added(getattr(settings, n), v) for n, v in choice.items()})


def choice_between(old: Settings, new: Settings) -> dict[str, Any]:
    """The options that lead from some settings to others."""
    choice = {name: value for name, value in vars(new).items() if value != getattr(old, name)}
    for name, value in choice.items():
        if isinstance(value, dict):
            choice[name] = {k: v for k, v in value.items() if v != getattr(old, name).get(k)}
    return choice


def arguments_of(choice: Choice) -> list[str]:
    """A choice as the words of a command line."""
    words = []
    texts: list[Any]
    for name, value in choice.items():
        if name == "column":
            texts = [f"{role}={','.join(fields)}" for role, fields in value.items()]
        elif name == "objectives":
            texts = [",".join(value)]
        elif isinstance(value, dict):
            texts = [f"{key}={own}" for key, values in value.items() for own in values]
        else:
            texts = list(value) if isinstance(value, tuple) else [value]
        for text in texts:
            words += [flag_of(name)] if text is True else [flag_of(name), str(text)]
    return words
