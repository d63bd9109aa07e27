"""Studies and tables that are hard to typeset."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ecreport.model.document import Document, Section
from ecreport.model.settings import Settings
from ecreport.model.table import Cell, Column, Row, Table
from ecreport.render.latex.files import latex_files
from ecreport.render.latex.tables import table_sources

HOSTILE = [
    "NSGA_II",
    "(μ+λ)-ES",
    "50%",
    "A&B",
    "[x]",
    "*star",
    "C#{v2}",
    "a\\b~c^d$",
    '<"q">|--|',
    "Müller–Dvořák ñ ç ł ą",
    "W" * 40,
    "Self-adaptive differential evolution with an ensemble of mutation strategies",
    "AdaptiveGeometryEstimationBasedManyObjectiveEA_v2/restart=true,pop=100",
    "}unbalanced^^41",
    "Жук 算法",
    "nsga_ii",
    "NSGA-II",
    "\\input{x}",
]
SHOWN = {
    "median-iqr": ["median", "iqr"],
    "mean-std": ["mean", "std"],
    "median-ci": ["median", "median_low", "median_high"],
    "mean-ci": ["mean", "mean_low", "mean_high"],
    "mean": ["mean"],
    "platemo": ["mean", "std"],
    "jmetal": ["median", "iqr"],
    "cec": ["best", "worst", "median", "mean", "std"],
}
MARKS = {"better": "+", "worse": "−", "inconclusive": "≈"}


def rounds_to(value, printed):
    printed = printed.replace("−", "-").lower()
    mantissa, _, power = printed.partition("e")
    if float(printed) == 0:
        return value == 0
    unit = 10.0 ** (int(power or 0) - len(mantissa.partition(".")[2]))
    return abs(float(printed) - value) <= 0.5000001 * unit


def names(prefix, count, hostile):
    plain = [f"{prefix}{index:03}" for index in range(count)]
    return (HOSTILE + plain)[:count] if hostile else plain


def study(algorithms, problems, hostile=False, runs=8):
    """Runs whose size goes from 1e-300 to 1e300 over the problems, with zeros and negatives."""
    generator = np.random.default_rng(algorithms * problems)
    powers = [-300, 0, 300, -3, 2, 7, -1, -120, 1]
    rows = []
    for place, problem in enumerate(names("F", problems, hostile)):
        scale = 10.0 ** powers[place % len(powers)] * (-1 if place % 4 == 3 else 1)
        for algorithm in names("Alg", algorithms, hostile):
            centre = 0 if generator.random() < 0.05 else generator.uniform(1, 9)
            values = scale * centre * generator.lognormal(0, 0.05, runs)
            rows += [(algorithm, problem, run, value) for run, value in enumerate(values)]
    return pd.DataFrame(rows, columns=["algorithm", "problem", "run", "error"])


def table(columns, rows, cell=None, **fields):
    """A table of numbered cells whose last column is the control."""
    cell = cell or (lambda row, column: Cell(f"{row}.{column:03}", "(4.56e−04)", "+"))
    defaults = {
        "key": "t",
        "caption": ("A caption.",),
        "stubs": (("Problem",),),
        "columns": tuple(Column((f"Alg{c:03}",), pinned=c == columns - 1) for c in range(columns)),
        "rows": tuple(
            Row(((f"F{r}",),), tuple(cell(r, c) for c in range(columns))) for r in range(rows)
        ),
    }
    return Table(**defaults | fields)


def spanned(one, spanner="D = {}", band="Class {}"):
    """The table with a heading over each two columns, and a label above each eight rows."""
    columns = (replace(c, spanner=(spanner.format(i // 2),)) for i, c in enumerate(one.columns))
    rows = (replace(row, band=(band.format(i // 8),)) for i, row in enumerate(one.rows))
    return replace(one, columns=tuple(columns), rows=tuple(rows))


def competition():
    """The shape of CEC 2017: 29 functions in 4 classes, 9 algorithms, and daggers everywhere."""
    algorithms = "DES DYYPO EBOwithCMAR IDEbestNsize LSHADE_SPACMA PPSO RB-IPOP-CMA-ES TLBO-FL jSO"
    kinds = ["Unimodal"] * 2 + ["Multimodal"] * 7 + ["Hybrid"] * 10 + ["Composition"] * 10
    generator = np.random.default_rng(2017)
    rows = []
    for number, kind in enumerate(kinds, 2):
        for place, algorithm in enumerate(algorithms.split()):
            apart = 1e-6 if number % 7 == 0 else 1
            values = 10.0 ** (number % 16 - 8) * (1 + apart * (place + generator.random(12)))
            rows += [(algorithm, f"F{number}", kind, run, v) for run, v in enumerate(values)]
    return pd.DataFrame(rows, columns=["algorithm", "problem", "class", "run", "error"])


def document(*blocks, values=None, methods=(), references=()):
    sections = (Section("results", ("Results",), blocks), Section("methods", ("Methods",), methods))
    return Document("Title", ("Design",), sections, references, values or {})


def write_bundle(folder, report, **options):
    """Write latex/ for a document, and give the notices."""
    settings = Settings(**options)
    files, notices = latex_files(report, settings, table_sources(report.tables, settings))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return notices


def source(one, **options):
    return table_sources([one], Settings(**options))[one.key]
