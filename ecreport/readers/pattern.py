"""`--pattern`: columns from the names of files and folders."""

import re
from pathlib import Path

from ecreport.model.errors import InputError, some_of
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile, as_text

_FIELD = re.compile(r"\{([^{}]*)\}|\*")
_MOST_FIELDS = 12


def matching(files: list[InputFile], pattern: str, context: Context) -> list[InputFile]:
    """Fill the `fields` of the files that match. Others count only if the user named them."""
    pattern = pattern.replace("\\", "/").removeprefix("./").lstrip("/")
    names = [name.strip() for name in _FIELD.findall(pattern) if name.strip()]
    if not 0 < len(names) <= _MOST_FIELDS:
        raise InputError(
            f"--pattern {pattern} needs 1 to {_MOST_FIELDS} names in braces, as in "
            "'{algorithm}_{problem}.txt'."
        )
    # Unless other files show otherwise, spare words belong to a `*`.
    forms = [_regex(pattern, greedy) for greedy in dict.fromkeys([""] * ("*" in pattern) + names)]
    depth = pattern.count("/") + 1
    choices, here = {}, Path.cwd().parts
    for file in files:
        tail = "/".join((file.path.parts if file.path.anchor else here + file.path.parts)[-depth:])
        tail = as_text(tail)
        without_suffix = tail.removesuffix(as_text(file.path.name)) + file.stem
        for name in (without_suffix, tail.removesuffix(".gz"), tail):
            if matches := [match for form in forms if (match := form.fullmatch(name))]:
                choices[file] = list(dict.fromkeys(match.groups() for match in matches))
                break
    if not choices:
        raise InputError(
            f"--pattern {pattern} matches none of the files: {some_of(f.name for f in files)}."
        )
    _choose(choices, list(dict.fromkeys(names)))
    for file in files:
        if file not in choices and not file.given:
            context.skip(file.name, "does not match --pattern")
    return [file for file in files if file in choices or file.given]


def _choose(choices: dict[InputFile, list[tuple[str, ...]]], names: list[str]) -> None:
    """`A_B_C` splits into two fields in two ways: take the one that other files bear out."""
    sure = {pair for ways in choices.values() if len(ways) == 1 for pair in enumerate(ways[0])}
    for file, ways in choices.items():
        best = ways[0]
        if len(ways) > 1:
            best = max(ways, key=lambda way: len(sure.intersection(enumerate(way))))
        file.fields = dict(zip(names, best, strict=True))


def _regex(pattern: str, greedy: str) -> re.Pattern[str]:
    """The pattern as a regular expression in which one field takes all that it can."""
    groups: dict[str, str] = {}
    pieces = []
    for position, piece in enumerate(_FIELD.split(pattern)):
        name = (piece or "").strip()
        if position % 2 == 0:
            pieces.append(re.escape(piece))
        elif not name:
            pieces.append("[^/]*?")
        elif name in groups:
            pieces.append(f"(?P={groups[name]})")
        else:
            groups[name] = f"field{position}"
            pieces.append(f"(?P<{groups[name]}>[^/]+{'' if name == greedy else '?'})")
    return re.compile("".join(pieces))
