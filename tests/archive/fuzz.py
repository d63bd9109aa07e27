"""Damages archives at random: `python -m tests.archive.fuzz SEED COUNT`.

Each one must be refused with an InputError, or else go through every later stage.
"""

import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import ecreport
from ecreport.archive import read_archive
from ecreport.archive.diff import changes
from tests.archive.editing import members_of, records, rehashed, saved, with_cell, with_json

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("v*/*.ecreport"))
PROBABILITIES = ("0", "-0.0", "5e-324", "0.5", "1")
NUMBERS = (*PROBABILITIES, "-1", "3.7", "1e308", "-1e308")
CELLS = (*NUMBERS, "", "inf", "nan", "9" * 30)
WORDS = ("better", "worse", "inconclusive", "true", "DE", "../x", "\0", '"', "{{ 1 }}")
VALUES = (None, True, -1, 0, 2**70, 1.5, "", "x", "\ud800", "category", [], [[]], {}, {"a": {}})


def _mangled(content, chance):
    start = chance.randrange(len(content))
    end = start + chance.choice([0, 1, 1, 4, 50, len(content)])
    return content[:start] + chance.randbytes(chance.choice([0, 1, 1, 4])) + content[end:]


def _any_keys(value, chance):
    keys = []
    while isinstance(value, dict | list) and value and (not keys or chance.random() < 0.85):
        keys.append(chance.choice(list(value) if isinstance(value, dict) else range(len(value))))
        value = value[keys[-1]]
    return keys


def _edited(members, chance):
    name = chance.choice([*members, *["study.json"] * 4])
    if chance.random() < 0.2 or name.endswith(".md"):
        return members | {name: _mangled(members[name], chance)}
    if name.endswith(".json"):
        keys = _any_keys(json.loads(members[name]), chance)
        return with_json(members, name, keys, chance.choice(VALUES))
    if not (rows := records(members[name])):
        return members | {name: members[name] * 2}
    row, column = chance.randrange(len(rows)), chance.choice(list(rows[0]))
    return with_cell(members, name, row, column, chance.choice(CELLS * 2 + WORDS))


def _with_odd_numbers(members, chance):
    """Edits that break no seal, and so reach the later stages."""
    files = json.loads(members["study.json"])["files"]
    for name in chance.choices(list(files), k=6):
        rows = records(members[name])
        for column in files[name]["columns"] if rows else ():
            row, header = chance.randrange(len(rows)), column["name"]
            if rows[row][header] in ("", "inf", "-inf") or chance.random() < 0.6:
                continue
            if header == "outcome":
                members = with_cell(members, name, row, header, chance.choice(WORDS[:3]))
            elif column["dtype"] == "float64":
                is_p = "p" in header.split("_")
                text = chance.choice(PROBABILITIES if is_p else NUMBERS)
                members = with_cell(members, name, row, header, text)
    return members


def damaged(original, chance, folder):
    if chance.random() < 0.2:
        content = bytearray(original.read_bytes())
        # The zip's own directory is at its end.
        content[-chance.randint(1, chance.choice([1200, len(content)]))] = chance.randrange(256)
        (folder / "edited.ecreport").write_bytes(content)
        return folder / "edited.ecreport"
    members = members_of(original.read_bytes())
    edited = chance.choice([_edited, _edited, _with_odd_numbers])(members, chance)
    is_listed = edited["datapackage.json"] == members["datapackage.json"]
    return saved(rehashed(edited) if is_listed else edited, folder)


def is_refused(seed, folder):
    chance = random.Random(seed)
    original = chance.choice(FIXTURES)
    path = damaged(original, chance, folder)
    try:
        analysis = ecreport.load(path)
        ecreport.build(analysis, folder / "report", format="html,latex,csv", no_figures=True)
        changes(read_archive(original), analysis.results)
        ecreport.verify(path)
    except ecreport.InputError:
        return True
    return False


def main(first, count):
    refused = 0
    for seed in range(first, first + count):
        with TemporaryDirectory() as folder:
            try:
                refused += is_refused(seed, Path(folder))
            except Exception as error:
                print(f"Seed {seed}: {error!r}")
    print(f"{refused} of {count} were refused")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
