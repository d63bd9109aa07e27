"""Options as typed, in the settings file or as keywords, to checked Settings and back."""

import math
import os
import reprlib
from collections.abc import Iterable, Mapping, Set
from dataclasses import asdict, replace
from functools import cache
from pathlib import PureWindowsPath
from types import UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.methods import pair_methods_of
from ecreport.model.option import EVERY_METRIC, choices_of, flag_of
from ecreport.model.settings import Settings, options_of

if TYPE_CHECKING:
    from pydantic import TypeAdapter

OPTIONS = options_of(Settings)
PATH_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.takes_path)
_TYPES = get_type_hints(Settings)
_EXPECTED = {
    "string_type": "one name or text",
    "dict_type": "a table of keys and values",
    "tuple_type": "a list",
    "dataclass_type": "text, or a table of 'text' and 'latex'",
}


def parse_settings(given: Mapping[str, Any], base: Settings | None = None) -> Settings:
    """Check the given options and lay them over `base`.

    None leaves an option as it is, and "" puts it back to its default.
    """
    base = base or Settings()
    changes = {}
    for name, raw in given.items():
        if name not in OPTIONS:
            raise InputError(f"There is no option '{name}'. {nearest_options(name)}")
        value = _plain(raw, by_key=OPTIONS[name].form not in ("repeated", "commas"))
        if value in ("", [""]):
            changes[name] = getattr(Settings(), name)
        elif value is not None:
            changes[name] = _merged(
                getattr(base, name), _checked(name, _in_declared_shape(name, value))
            )
    settings = replace(base, **(_resets(changes) | changes))
    # A cutoff says what a failed run is: unsolved.
    return replace(settings, failed=settings.failed or "worst") if settings.cutoff else settings


def nearest_options(name: str, known: Iterable[str] = OPTIONS) -> str:
    """The sentence that follows "there is no such option"."""
    hint = did_you_mean(name, known, most=3)
    if hint.startswith("Did you mean"):
        return hint
    # A word from another program, such as `significance`, may stand in the help of ours.
    words = [word for word in name.casefold().split("_") if len(word) > 3]
    described = [key for key, each in OPTIONS.items() if any(w in each.help.lower() for w in words)]
    if described:
        return "Did you mean " + " or ".join(f"'{key}'" for key in described[:3]) + "?"
    return f"Choose from: {', '.join(sorted(known))}."


def without_folders(settings: Settings) -> Settings:
    """The settings with each path cut to its last part, as folders may give the author away."""
    values = {name: getattr(settings, name) for name in PATH_OPTIONS}
    changes: dict[str, Any] = {name: _last_part(value) for name, value in values.items() if value}
    return replace(settings, **changes)


def _last_part(value: str) -> str:
    # A Windows path splits at both kinds of slash.
    path = PureWindowsPath(value)
    # Some of these options take a list of names instead, such as DE/rand/1,PSO.
    lists_names = "," in value and not (path.root or os.path.exists(value))  # noqa: PTH110
    return value if lists_names else path.name or "."


def changed_options(settings: Settings, *stages: type) -> dict[str, Any]:
    """The options of these stages that differ from their defaults, as plain data."""
    plain, defaults = asdict(settings), asdict(Settings())
    return {name: plain[name] for name in options_of(*stages) if plain[name] != defaults[name]}


def _merged(old: Any, new: Any) -> Any:
    """The new value or, for a dict by metric, column or table, the old one with the new entries."""
    if not isinstance(new, dict):
        return new
    merged, old = {}, old if isinstance(old, dict) else {}
    for key, value in (new if EVERY_METRIC in new else old | new).items():
        merged[key] = _merged(old.get(key, {}), value)
    # The order in which keys were given must not show in the bundle.
    return dict(sorted(merged.items()))


def _resets(changes: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults of those earlier options that these changes contradict."""
    resets: dict[str, Any] = {}
    if "test" in changes and not any(m.takes_sigma for m in pair_methods_of(changes["test"])):
        resets["sigma"] = {}
    if changes.get("trace", "mean") != "mean":
        resets["last"] = None
    if changes.get("control", "") is None:
        resets["alternative"] = Settings.alternative
    if changes.get("folds") or changes.get("test_fraction"):
        resets |= {"folds": None, "test_fraction": None}
    return resets


def _plain(value: Any, by_key: bool = True) -> Any:
    """Paths, any collection, and the values of NumPy and pandas as text, lists and dicts."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if by_key and hasattr(value, "items"):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items = [_plain(item) for item in value]
        return sorted(items, key=str) if isinstance(value, Set) else items
    return value


def _in_declared_shape(name: str, value: Any) -> Any:
    """Turn an option's short forms into the shape that its field declares."""
    form = OPTIONS[name].form
    if form not in ("flag", "pairs") and _contains_bool(value):
        raise InputError(f"{_label(name)} takes a value, not true or false. {OPTIONS[name].help}")
    match form:
        case "repeated":
            return _listed(value)
        case "commas":
            return [_normalised_choice(name, word) for word in _split_at_commas(_listed(value))]
        case "per-metric" if name == "reference_point" and (point := _coordinates(value)):
            return {str(position): own for position, own in enumerate(point, 1)}
        case "per-metric":
            values = value if isinstance(value, dict) else _by_metric(name, _listed(value))
            return {metric: _normalised_choice(name, item) for metric, item in values.items()}
        case "pairs" | "pair-lists":
            return _pairs(name, value)
        case "one" if name == "normalize" and isinstance(value, list):
            return ",".join(map(str, value))
        case "one" if name == "cec_score":
            return str(value)
        case "file" if name == "names" and isinstance(value, dict):
            return {kind: _display_names(names) for kind, names in value.items()}
    return _normalised_choice(name, value)


def _contains_bool(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(_contains_bool, value)) if isinstance(value, list) else isinstance(value, bool)


def _normalised_choice(name: str, value: Any) -> Any:
    """A choice in lower case, as for `--venue IEEE`, or a number without its unit."""
    if isinstance(value, str) and value[:1].isdigit():
        return value.removesuffix(OPTIONS[name].unit)
    is_word = isinstance(value, str) and value.lower() in choices_of(_TYPES[name])
    return value.lower() if is_word else value


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _split_at_commas(items: list[Any]) -> list[str]:
    return [part.strip() for item in items for part in str(item).split(",") if part.strip()]


def _coordinates(value: Any) -> list[Any]:
    """Of a point that is given as a list of numbers or as `4,50`."""
    items = _listed(value)
    if len(items) == 1 and isinstance(items[0], str) and "=" not in items[0]:
        return _split_at_commas(items) if "," in items[0] else []
    are_numbers = all(isinstance(item, int | float) for item in items)
    return items if are_numbers and len(items) > 1 else []


def _by_metric(name: str, items: list[Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for item in items:
        metric, value = EVERY_METRIC, item
        if isinstance(item, str):
            metric, _, value = (part.strip() for part in item.rpartition("="))
        # A metric is found in any letter case, so two spellings would be one key later.
        metric = spellings.setdefault(metric.casefold(), metric)
        if values.setdefault(metric, value) != value:
            raise InputError(
                f"{flag_of(name)} is given both {values[metric]} and {value}. Give one value for "
                f"each metric, as in {flag_of(name)} {metric or 'METRIC'}={value}."
            )
    return values


def _pairs(name: str, value: Any) -> dict[Any, list[Any]]:
    option, pairs = OPTIONS[name], dict[Any, list[Any]]()
    for item in value.items() if isinstance(value, dict) else _listed(value):
        if isinstance(item, tuple):
            key, values = item
        else:
            key, equals, text = (part.strip() for part in str(item).partition("="))
            values = text if equals else []
        if option.form == "pair-lists" and isinstance(values, str):
            values = _split_at_commas([values])
        if key == "" or values in ([], None):
            raise InputError(f"{flag_of(name)} {key}: write it as {option.metavar}.")
        # A column may hold truth values or dates, and a filter meets them as text.
        texts = [each if isinstance(each, list | dict) else str(each) for each in _listed(values)]
        pairs.setdefault(key, []).extend(texts)
    return pairs


def _display_names(names: Any) -> Any:
    if not isinstance(names, dict):
        return names
    return {
        key: {"text": name} if isinstance(name, str | int | float) else name
        for key, name in names.items()
    }


def _label(name: str) -> str:
    return f"'{name}'" if OPTIONS[name].form == "file" else flag_of(name)


@cache
def _adapter(name: str) -> "TypeAdapter[Any]":
    from pydantic import ConfigDict, TypeAdapter

    lenient = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False, extra="forbid")
    return TypeAdapter(_TYPES[name], config=lenient)


def _converted(name: str, value: Any) -> Any:
    """The value in its declared type. Most are so already, and pydantic is slow to load."""
    if _is_words_of(exact := tuple(value) if isinstance(value, list) else value, _TYPES[name]):
        return exact
    from pydantic import ValidationError

    try:
        return _adapter(name).validate_python(value)
    except ValidationError as error:
        raise _validation_error(name, error.errors()[0]) from None


def _is_words_of(value: Any, kind: Any) -> bool:
    """Whether the value has exactly this type, and holds nothing but text and truth values."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(_is_words_of(value, part) for part in parts)
    if origin is Literal:
        return type(value) is str and value in parts
    if type(value) is not (origin or kind):
        return False
    if origin is tuple:
        return all(_is_words_of(item, parts[0]) for item in value)
    if origin is dict:
        return all(
            _is_words_of(k, parts[0]) and _is_words_of(v, parts[1]) for k, v in value.items()
        )
    return kind in (str, bool)


def _checked(name: str, value: Any) -> Any:
    checked = _converted(name, value)
    for each in checked.values() if isinstance(checked, dict) else [checked]:
        if isinstance(each, int | float):
            _check_bounds(name, each)
    return tuple(dict.fromkeys(checked)) if isinstance(checked, tuple) else checked


def _validation_error(name: str, fault: Mapping[str, Any]) -> InputError:
    kind, value = fault["type"], fault["input"]
    if kind == "unexpected_keyword_argument":
        return InputError(f"{_label(name)} takes 'text' and 'latex', not '{fault['loc'][-1]}'.")
    reason = fault["msg"].replace("Input should", "it should").split(", unable to")[0]
    reason = f"it should be {_EXPECTED[kind]}" if kind in _EXPECTED else reason
    if name == "reference_front":
        return InputError(
            "--reference-front takes a file, a folder or the word runs; in Python also an array "
            "of finite numbers with a row for each point, or a dict of such arrays by problem."
        )
    hint = did_you_mean(str(value), choices_of(_TYPES[name])) if kind == "literal_error" else ""
    if not hint.startswith("Did you mean"):
        hint = OPTIONS[name].help if OPTIONS[name].form == "file" else ""
    shown = repr(value) if isinstance(value, str) else reprlib.repr(value)
    return InputError(f"{_label(name)} cannot be {shown}: {reason}. {hint}".strip())


def _check_bounds(name: str, number: float) -> None:
    option = OPTIONS[name]
    if option.least is not None and number < option.least:
        raise InputError(f"{flag_of(name)} cannot be {number:g}: the least is {option.least:g}.")
    low = -math.inf if option.above is None else option.above
    high = math.inf if option.below is None else option.below
    if low < number < high:
        return
    if isinstance(number, int):
        bound = f"at least {low + 1:g}" if number <= low else f"at most {high - 1:g}"
    else:
        bound = f"above {low:g}" if number <= low else f"below {high:g}"
    shown = str(number).removesuffix(".0")
    raise InputError(f"{flag_of(name)} cannot be {shown}: it should be {bound}.")
