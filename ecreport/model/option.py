"""How an option is declared, once, for the command line, the settings file and the API.

The command line imports the declarations to print its help, so they use the standard library alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args, get_origin

T = TypeVar("T")

EVERY_METRIC = ""
"""The key of a per-metric value that was given without a metric's name."""

Form = Literal["one", "flag", "repeated", "commas", "per-metric", "pairs", "pair-lists", "file"]
"""How an option is typed. The settings file and the API take these or the value they stand for.

one         `--alpha 0.05`
flag        `--simultaneous`
repeated    `--metric HV --metric IGD`, a tuple
commas      `--format html,pdf`, a tuple; also repeatable
per-metric  `--floor 1e-8` or `--floor error=1e-8`, a dict from metric (or EVERY_METRIC) to value
pairs       `--where dim=10 --where dim=30`, a dict from name to a tuple of values
pair-lists  `--column problem=Problem,M,D`, the same, with commas between the values
file        only in the settings file and the API
"""


@dataclass(frozen=True)
class Option:
    """What the help, the parser and the settings file need to know of one option."""

    help: str
    form: Form = "one"
    metavar: str | None = None
    above: float | None = None
    below: float | None = None
    least: float | None = None
    unit: str = ""
    """What may follow a number, as in `430pt`."""

    @property
    def takes_path(self) -> bool:
        """Whether its value may name a file or a folder, as its `metavar` says."""
        return bool({"FILE", "DIR"} & {*(self.metavar or "").split("|")})


def option(default: Any, help: str, form: Form = "one", **details: Any) -> Any:
    """Declare a dataclass field as an option. `above` and `below` are open bounds on a number,
    and `least` is a closed one.
    """
    metadata = {"option": Option(help, form, **details)}
    if isinstance(default, dict):
        return field(default_factory=dict, metadata=metadata)
    return field(default=default, metadata=metadata)


def for_metric(values: Mapping[str, T], metric: str) -> T | None:
    """The value of a per-metric option for one metric."""
    return values.get(metric, values.get(EVERY_METRIC))


def flag_of(name: str) -> str:
    """An option's name as the command line spells it."""
    return "--" + name.replace("_", "-")


def choices_of(annotation: object) -> tuple[str, ...]:
    """The words that a field's type allows; none if it is not a choice of words."""
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(word for part in get_args(annotation) for word in choices_of(part))


def types_in(annotation: object) -> tuple[object, ...]:
    """The plain types that a field's type is made of, such as `str` and `float` for a dict."""
    parts = () if get_origin(annotation) is Literal else get_args(annotation)
    return tuple(kind for part in parts for kind in types_in(part)) or (annotation,)
