"""Write small inputs, read them, and look at the result."""

import random
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from ecreport.model.errors import InputError
from ecreport.model.inspection import SeveralReadingsError
from ecreport.model.parse_settings import parse_settings
from ecreport.readers import inspect_input, read_study


def write(folder, files):
    """`files` is one CSV's text, or texts by name. `|` ends a line. Returns the input."""
    named = files if isinstance(files, dict) else {"runs.csv": files}
    for name, content in named.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = (content.replace("|", "\n") + "\n").encode()
        path.write_bytes(content)
    return folder / next(iter(named)) if len(named) == 1 else folder


def table(header, *levels, value=lambda *_: 0):
    """A row for each combination of the levels, whose result is noise added to `value`."""
    noise = random.Random(str(levels))
    rows = [(*own, round(value(*own) + noise.random(), 4)) for own in product(*levels)]
    return "|".join([header, *(",".join(map(str, row)) for row in rows)])


def workbook(path, sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read(*inputs, base=None, **options):
    given = [Path(each) if isinstance(each, str) else each for each in inputs]
    return read_study(given, parse_settings(options), base)


def refusal(*inputs, **options):
    with pytest.raises(InputError) as caught:
        read(*inputs, **options)
    return str(caught.value)


def offered(*inputs, **options):
    """The study of each reading that a doubtful input is offered, by its options."""
    with pytest.raises(SeveralReadingsError) as caught:
        read(*inputs, **options)
    return {
        own.command: read(*inputs, **options | dict(own.keywords)) for own in caught.value.readings
    }


def inspected(*inputs, **options):
    return inspect_input(inputs, parse_settings(options))


def samples(study, by=("algorithm", "problem")):
    """The values of each sample, under its names joined by slashes. A failed run is None."""
    found = {}
    names = zip(*(study.runs[name] for name in by), strict=True)
    for key, value in zip(names, study.runs["value"], strict=True):
        found.setdefault("/".join(key), []).append(None if pd.isna(value) else value)
    return found


def trace(study, row):
    own = study.traces[study.traces["row"] == row]
    return list(zip(own["budget"], own["value"], strict=True))


def directions(study):
    return {metric.name: metric.better for metric in study.metrics}


def assert_same(one, other):
    for name, value in vars(one).items():
        if isinstance(value, pd.DataFrame):
            pd.testing.assert_frame_equal(value, getattr(other, name), check_exact=True)
        else:
            assert value == getattr(other, name), name
