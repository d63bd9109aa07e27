"""Finds templates: the user's own first, then the built-in ones."""

from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import (
    BaseLoader,
    BytecodeCache,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket

from ecreport.model.errors import InputError


class _CompiledOnce(BytecodeCache):
    """Keeps the code of the built-in templates in memory, for all environments to share."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _CompiledOnce()


def environment(overrides: str | None, **syntax: Any) -> Environment:
    """A Jinja environment over templates/, where a file in `overrides` replaces its namesake."""
    loaders: list[BaseLoader] = [PackageLoader("ecreport.templates", ".")]
    if overrides is not None:
        if not Path(overrides).is_dir():
            raise InputError(f"--templates {overrides}: there is no such folder.")
        loaders.insert(0, FileSystemLoader(overrides, encoding="utf-8-sig"))
    return Environment(
        loader=ChoiceLoader(loaders),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=_COMPILED if overrides is None else None,
        **syntax,
    )


def fill(templates: Environment, template: str, /, **context: Any) -> str:
    """Render a template, reporting a mistake in it as bad input."""
    try:
        return templates.get_template(template).render(context)
    except TemplateSyntaxError as error:
        raise InputError(f"Template {error.name}, line {error.lineno}: {error.message}") from None
    except TemplateError as error:
        raise InputError(f"Template {template}: {error.message}") from None
