"""Gives a function that takes `**options` the keywords and help of the declared options."""

import inspect
import json
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from ecreport.api.keywords import in_keywords
from ecreport.model.option import Option
from ecreport.model.presentation_options import DisplayName
from ecreport.model.settings import Settings, options_of

Function = TypeVar("Function", bound=Callable[..., Any])

_TYPES = get_type_hints(Settings)
_EXAMPLES = "\nExamples\n"


@dataclass(frozen=True)
class Keyword:
    """An option as Python callers see it."""

    name: str
    option: Option

    @property
    def annotation(self) -> str:
        """The type of what may be given, which is wider than that of the checked value."""
        declared, form = _TYPES[self.name], self.option.form
        if form == "per-metric":
            value = _written(get_args(declared)[1])
            return f"{value} | Mapping[str, {value}]"
        if form in ("pairs", "pair-lists"):
            return f"Mapping[{_written(get_args(declared)[0])}, object] | Iterable[str]"
        if form == "file":
            return f"Mapping[{_written(get_args(declared)[0])}, Any]"
        return _written(declared) + " | PathLike" * self.option.takes_path

    @property
    def documentation(self) -> str:
        """Its entry in a docstring."""
        default = getattr(Settings, self.name, None)
        heading = f"{self.name} : {self.annotation}" + f", default {default!r}" * bool(default)
        words = in_keywords(self.option.help.replace("; repeatable", "; a list gives several"))
        return f"{heading}\n{textwrap.indent(textwrap.fill(words, 88), '    ')}\n"


def _written(kind: Any) -> str:
    """A type as source code. A tuple may be given as one item or as any collection."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return f"Literal{json.dumps(parts)}"
    if origin in (Union, UnionType):
        return " | ".join(_written(part) for part in parts if part is not NoneType)
    if origin is tuple:
        return f"{_written(parts[0])} | Iterable[{_written(parts[0])}]"
    return "Any" if origin or kind is DisplayName else str(kind.__name__)


def takes_options(*stages: type) -> Callable[[Function], Function]:
    """Show the options of these stages in `help` and in a notebook's completions."""
    keywords = [Keyword(name, option) for name, option in options_of(*stages).items()]

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        kind = inspect.Parameter.KEYWORD_ONLY
        added = [inspect.Parameter(keyword.name, kind, default=None) for keyword in keywords]
        vars(function).update(
            __signature__=signature.replace(parameters=[*own, *added]), keywords=keywords
        )
        start, heading, end = inspect.cleandoc(function.__doc__ or "").partition(_EXAMPLES)
        entries = "".join(keyword.documentation for keyword in keywords)
        function.__doc__ = f"{start}\nOther Parameters\n----------------\n{entries}{heading}{end}"
        return function

    return decorate
