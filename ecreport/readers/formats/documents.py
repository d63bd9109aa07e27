"""JSON, YAML and what Python prints of its dicts and lists, parsed and never evaluated.

Numbers stay text until a column's role is known, so that the name 1.10 keeps its zero.
"""

import ast
import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from ecreport.model.errors import InputError
from ecreport.model.ignored_warnings import ignored_warnings
from ecreport.model.limits import MAX_YAML_CHARACTERS, refuse_beyond
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile

YAML = (".yaml", ".yml")
_START = re.compile(r"\s*(?:[{(]|\[\s*[\[{(\"']|defaultdict\(|Namespace\()")
_WRAPPER = re.compile(r"(?:\w+\.)?(?:array|tensor|defaultdict|(?:float|int|str_)\d*)")
_LONGEST_PRINT = 5_000_000
"""Python's parser needs some hundred times the size of its text."""
_DEEPEST = 100


class RepeatedKeyError(Exception):
    """A key has two values, of which a dict would keep only the last."""


def mapping_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        for key, value in pairs:
            if value != mapping[key]:
                raise RepeatedKeyError(key)
    return mapping


_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=mapping_of
)


def document_of(file: InputFile, context: Context) -> Any:
    """Several documents, as in JSON Lines, make a list."""
    text = file.read_text(context.settings.encoding).strip()
    if file.suffix in YAML:
        return _of_yaml(text, file)
    try:
        return _of_json_or_python(text, file)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file.name}, line {error.lineno}: this is not JSON ({error.msg.lower()}). Mend it, "
            f"or copy it again if it is cut short{file.or_omit}."
        ) from None
    except RecursionError:
        raise too_deep(file) from None


def document_in(text: str, file: InputFile) -> Any:
    """What a text holds if all of it is JSON or printed by Python, else None."""
    if _START.match(text):
        with suppress(json.JSONDecodeError, RecursionError):
            return _of_json_or_python(text.strip(), file)
    return None


def _of_json_or_python(text: str, file: InputFile) -> Any:
    """A text that is neither raises JSON's error."""
    try:
        try:
            return _of_json(text)
        except json.JSONDecodeError:
            if (document := _of_python(text)) is None:
                raise
            return document
    except RepeatedKeyError as error:
        raise InputError(
            f"{file.name}: the key '{error}' is repeated, with different values. Give each its own "
            f"name, or put them in a list{file.or_omit}."
        ) from None


def too_deep(file: InputFile) -> InputError:
    return InputError(f"{file.name} is nested too deeply to hold results.")


def _one(documents: list[Any]) -> Any:
    return documents[0] if len(documents) == 1 else documents


def _of_json(text: str) -> Any:
    if "}\n{" in text:
        # JSON Lines are read twice as fast as one list. The loop below finds the line of a fault.
        with suppress(json.JSONDecodeError):
            return _one(_DECODER.decode("[" + text.replace("}\n{", "},{") + "]"))
    documents, position = [], 0
    while position < len(text):
        document, position = _DECODER.raw_decode(text, position)
        documents.append(document)
        while text[position : position + 1].isspace():
            position += 1
    return _one(documents)


def _of_python(text: str) -> Any:
    if len(text) > _LONGEST_PRINT or not _START.match(text):
        return None
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        with ignored_warnings(SyntaxWarning):
            statements = ast.parse(re.sub(r"<class '\w+'>, ", "", text)).body
        return _one(list(map(_literal, statements)))
    return None


def _literal(node: ast.AST | None) -> Any:
    match node:
        case ast.Expr(value):
            return _literal(value)
        case ast.Constant(value) if value is not ...:
            return value if value is None else str(value)
        case ast.Name("nan" | "inf" as name):
            return name
        case ast.UnaryOp(ast.USub(), ast.Constant() | ast.Name() as number):
            return f"-{_literal(number)}"
        case ast.List(items) | ast.Tuple(items):
            return list(map(_literal, items))
        case ast.Dict(keys, values):
            names = (
                " ".join(map(str, k)) if isinstance(k, list) else str(k)
                for k in map(_literal, keys)
            )
            return mapping_of(list(zip(names, map(_literal, values), strict=True)))
        case ast.Call(ast.Name("Namespace"), [], keywords):
            return {own.arg: _literal(own.value) for own in keywords}
        case ast.Call(function, [content]) if _WRAPPER.fullmatch(ast.unparse(function)):
            return _literal(content)
    raise ValueError(node)


def _of_yaml(text: str, file: InputFile) -> Any:
    import yaml

    # Its parser needs over a hundred times the size of the text.
    fix = f"Save it as JSON or CSV{file.or_omit}."
    refuse_beyond(MAX_YAML_CHARACTERS, len(text), f"characters in {file.name}", fix)

    class Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            mapping = super().construct_mapping(node, deep)
            if len(mapping) < len(node.value):  # Else only the last of them would be read.
                name, _ = Counter(key.value for key, _ in node.value).most_common(1)[0]
                line = [key.start_mark.line for key, _ in node.value if key.value == name][1]
                raise InputError(
                    f"{file.name}, line {line + 1}: the key '{name}' is repeated. Put a line "
                    f"with --- between records{file.or_omit}."
                )
            return mapping

    depth = 0
    try:
        for event in yaml.parse(text, Loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                raise too_deep(file)
            # A few aliases can stand for billions of values.
            if isinstance(event, yaml.AliasEvent) or "python/object" in str(
                getattr(event, "tag", "")
            ):
                raise InputError(
                    f"{file.name} has YAML's aliases or Python's objects. Save plain numbers, or "
                    f"JSON{file.or_omit}."
                )
        return _one(list(yaml.load_all(re.sub(r"(?<![\w.])\.(?=(?:inf|nan)\b)", "", text), Loader)))
    except yaml.YAMLError:
        raise file.damaged("YAML file") from None
