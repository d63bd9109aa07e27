"""Reads ecreport.toml."""

import os
import tomllib
from pathlib import Path
from typing import Any

from ecreport.model.errors import InputError
from ecreport.model.option import choices_of
from ecreport.model.parse_settings import OPTIONS, PATH_OPTIONS, nearest_options, parse_settings
from ecreport.model.reading_options import Named

SETTINGS_FILE = Path("ecreport.toml")
_KEYS = (*OPTIONS, "inputs", "output")


def read_settings_file(path: Path) -> dict[str, Any]:
    """The file's keys, checked, with its paths taken from its own folder."""
    try:
        keys = _parsed(path.read_text("utf-8-sig"))
        _check(keys)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path given to --config.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8, as TOML must be. Save it as UTF-8.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

    def located(name: object) -> Path:
        return path.parent / user_path(str(name))

    keys["inputs"] = [located(name) for name in _input_names(keys)]
    keys |= {key: located(keys[key]) for key in ("output", "templates") if keys.get(key)}
    # The others may also name a column or algorithms.
    for key in keys.keys() & {*PATH_OPTIONS} - {"templates"}:
        if keys[key] and os.path.exists(located(keys[key])):  # noqa: PTH110
            keys[key] = located(keys[key])
    return keys


def user_path(name: str | os.PathLike[str]) -> Path:
    """The path with a leading `~` expanded, as no shell has done that."""
    return Path(os.path.expanduser(name))  # noqa: PTH111, as Path.expanduser raises on ~name.csv


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        is_repeated = any(word in str(error) for word in ("overwrite", "twice", "Duplicate"))
        fix = (
            "Give each key and each heading once"
            if is_repeated
            else "Text needs quotes, and 'single quotes' if it has a backslash"
        )
        raise InputError(f"{error}. {fix}.") from None


def _input_names(keys: dict[str, Any]) -> list[Any]:
    inputs = keys.get("inputs", [])
    return inputs if isinstance(inputs, list) else [inputs]


def _check(keys: dict[str, Any]) -> None:
    for key, value in keys.items():
        _refuse_misplaced(key, value)
        if key not in _KEYS:
            raise InputError(f"there is no key '{key}'. {nearest_options(key, _KEYS)}")
    if not all(isinstance(name, str) and name for name in _input_names(keys)):
        raise InputError("'inputs' should be a path in quotes, or a list of them.")
    if not isinstance(keys.get("output", ""), str):
        raise InputError("'output' should be a path in quotes.")
    parse_settings({key: value for key, value in keys.items() if key in OPTIONS})


def _refuse_misplaced(heading: str, table: object) -> None:
    """Refuse an option that stands under a heading, where TOML makes it a key of that table."""
    # Elsewhere the keys are users' names, and a column may well be called seed.
    if heading in _KEYS and heading not in ("captions", "notes", "order"):
        return
    for key in table if isinstance(table, dict) else ():
        if key in _KEYS and not (heading == "order" and key in choices_of(Named)):
            raise InputError(
                f"'{key}' stands under [{heading}]. Move it above the first heading in brackets."
            )
