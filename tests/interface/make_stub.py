"""Writes ecreport/__init__.pyi for editors and mypy: `python -m tests.interface.make_stub`.

It is the public API as its source has it, with each `**options` and each table spelled out.
"""

import ast
import inspect
import re
import textwrap
from pathlib import Path

import ecreport
from ecreport.api import functions
from ecreport.model.results import result_tables

STUB = Path(ecreport.__file__).with_suffix(".pyi")
CLASSES = ecreport.Analysis.__mro__[:-1]
START = """\
# Written by `python -m tests.interface.make_stub` from the declarations. Do not edit.
# ruff: noqa
# fmt: off
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from ecreport.analysis.planning import Plan as Plan
from ecreport.api.writing import Bundle as Bundle
from ecreport.model.errors import InputError as InputError, OutputError as OutputError
from ecreport.model.inspection import Inspection as Inspection
"""


def indented(text):
    return textwrap.indent(text, "    ")


def docstring(text):
    return '"""' + inspect.cleandoc(text).replace("\\", "\\\\") + '\n"""\n'


def function_stub(node, owner):
    function = getattr(owner, node.name)
    keywords = getattr(function, "keywords", ())
    if keywords:
        node.args.kwarg = None
    parameters = [ast.unparse(node.args)]
    parameters += ["*"] if keywords and not node.args.kwonlyargs else []
    parameters += [f"{each.name}: {each.annotation} | None = None" for each in keywords]
    listed = indented("".join(f"{each},\n" for each in parameters))
    decorators = [f"@{each.id}\n" for each in node.decorator_list if isinstance(each, ast.Name)]
    heading = f"def {node.name}(\n{listed}) -> {ast.unparse(node.returns)}:\n"
    return "".join([*decorators, heading, indented(docstring(function.__doc__))])


def public_functions(body, owner):
    nodes = (node for node in body if isinstance(node, ast.FunctionDef))
    return [function_stub(node, owner) for node in nodes if not node.name.startswith("_")]


def parsed(source):
    return ast.parse(inspect.getsource(source))


def class_stub():
    tables = [
        f"{name}: pd.DataFrame\n"
        + docstring(f"{inspect.getdoc(table.row)}\n\nColumns: {', '.join(table.columns)}.")
        for name, table in sorted(result_tables().items())
    ]
    methods = [
        each for kind in CLASSES for each in public_functions(parsed(kind).body[0].body, kind)
    ]
    members = [docstring(ecreport.Analysis.__doc__), *tables, *methods]
    return "class Analysis:\n" + indented("\n".join(members))


def imports(modules, code):
    """The imports of these modules that the code, apart from its docstrings, needs."""
    bare = re.sub(r'(?s)""".*?"""', "", code)
    lines = set()
    for node in (node for module in modules for node in ast.walk(module)):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            name = re.escape(alias.asname or alias.name)
            is_used = re.search(rf"(: |-> |\[|\| |= |, )'?{name}\b(?!:)", bare)
            if is_used and not re.search(rf"\b{name}\b", START + "Analysis"):
                origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
                lines.add(f"{origin}import {ast.unparse(alias)}\n")
    return "".join(sorted(lines))


def stub():
    modules = [parsed(module) for module in (functions, *map(inspect.getmodule, CLASSES))]
    aliases = [
        f"{ast.unparse(node)}\n"
        for node in modules[0].body
        if isinstance(node, ast.Assign) and node.targets[0].id[0].isupper()
    ]
    parts = [
        f"__version__: str\n__all__ = {ecreport.__all__}\n",
        "".join(aliases),
        class_stub(),
        *public_functions(modules[0].body, functions),
    ]
    code = "\n".join(parts)
    return f"{START}{imports(modules, code)}\n{code}"


if __name__ == "__main__":
    STUB.write_text(stub(), "utf-8")
