"""ARFF files, and the results of Weka's Experimenter in ARFF or CSV."""

import re
from collections import defaultdict
from itertools import chain

from ecreport.model.errors import InputError
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.table import Table, Tool, header_of

_CELL = r"""\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^,%s]*))"""
_ATTRIBUTE = re.compile(r"@attribute" + _CELL % r"\s", re.IGNORECASE)
_VALUE = re.compile(r"(?:^|,)" + _CELL % "")
_OPTION = re.compile(r"""\S+(?:\s+(?:"(?:[^"\\]|\\.)*"|(?!-[-A-Za-z])\S+))*""")
_SIZE = "Key_Total_instances"
_DEFAULTS = ("Percent_correct", "Root_mean_squared_error")
_NOT_RESULTS = ("Key_Scheme_options", "Key_Scheme_version_ID", "Date_time", "Summary")


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def read(file: InputFile, context: Context) -> list[Table] | None:
    text = file.read_text(context.settings.encoding)
    if file.suffix == ".arff":
        return _tables(text, [], file)
    # The Experimenter's CSV quotes as ARFF does, until a spreadsheet saves it again.
    if not (text.startswith("Key_Dataset,") and ",'" in text and ',"' not in text):
        return None
    header, _, records = text.partition("\n")
    return _tables("\n" + records, header.strip().split(","), file)


def _tables(text: str, names: list[str], file: InputFile) -> list[Table]:
    lines: list[int] = []
    rows: list[list[str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        line = line.strip()
        if attribute := _ATTRIBUTE.match(line):
            if rows:
                raise file.damaged("ARFF file")
            names.append("".join(attribute.groups("")))
        elif line and line[0] not in "%@":
            cells = [_unescaped("".join(c)).strip() for c in _VALUE.findall(line)]
            if len(cells) != len(names):
                raise InputError(
                    f"{file.name}, line {number} has {len(cells)} values for {len(names)} "
                    "attributes. The file may be cut short; copy it again."
                )
            lines.append(number)
            rows.append(["" if cell == "?" else cell for cell in cells])
    return [Table(file, header_of(*names), list(zip(*rows, strict=True)), lines)] if rows else []


def recognise(tables: list[Table], context: Context) -> list[Table]:
    schemes = {t: _schemes(t) for t in tables if {"Key_Dataset", "Key_Scheme"} <= set(t.names)}
    names = _scheme_names(set(chain.from_iterable(schemes.values())))
    return [_experiment(t, [names[s] for s in schemes[t]]) if t in schemes else t for t in tables]


def _texts(table: Table, name: str) -> list[str]:
    """A column without the single quotes that Weka's CSV puts around some of its cells."""
    texts = table.texts(name)
    return [_unescaped(t[1:-1]) if len(t) > 1 and t[0] == t[-1] == "'" else t for t in texts]


def _schemes(table: Table) -> list[tuple[str, str]]:
    return list(zip(_texts(table, "Key_Scheme"), _texts(table, "Key_Scheme_options"), strict=True))


def _scheme_names(schemes: set[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """A scheme's class, then those of its options that tell it from others of that class."""
    classes = defaultdict(list)
    for scheme in schemes:
        classes[scheme[0].rpartition(".")[2]].append(scheme)
    names: dict[tuple[str, str], str] = {}
    for name, variants in classes.items():
        options = [_OPTION.findall(text) for _, text in variants]
        shared = set(options[0]).intersection(*options)
        own = [" ".join([name, *(o for o in each if o not in shared)]) for each in options]
        if len(set(own)) < len(own):
            own = [" ".join(variant).strip() for variant in variants]
        names |= dict(zip(variants, own, strict=True))
    return names


def _experiment(table: Table, schemes: list[str]) -> Table:
    # AveragingResultProducer gives each run the mean, the deviation and the number of its folds.
    columns = {
        name.removeprefix("Avg_"): cells
        for name, cells in table.by_name.items()
        if not name.startswith(("Dev_", "Num_Fold"))
    }
    datasets = _texts(table, "Key_Dataset")
    if columns.pop(_SIZE, None) is not None:
        # A learning curve repeats the runs at each size of the data.
        sizes = _texts(table, _SIZE)
        datasets = [f"{d} n={n.removesuffix('.0')}" for d, n in zip(datasets, sizes, strict=True)]
    columns |= {"Key_Dataset": datasets, "Key_Scheme": schemes}
    # Without folds, each run of the Experimenter is another split of the same data.
    run = "run" if "Key_Fold" in columns else "resample"
    keys = {"Key_Dataset": "dataset", "Key_Scheme": "scheme", "Key_Run": run, "Key_Fold": "fold"}
    kept = {keys.get(name, name): c for name, c in columns.items() if name not in _NOT_RESULTS}
    tool = Tool("Weka", tuple(name for name in _DEFAULTS if name in kept)[:1])
    return table.with_columns(kept, tool=tool)
