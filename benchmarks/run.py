"""Time ecreport beside its peers and against itself, all in one run.

The peers are installed in an environment of their own on first use.
"""

import argparse
import secrets
import subprocess
import sys
import tempfile
import venv
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import inputs
import numpy as np
import pandas as pd
from timing import ECREPORT, Cost, compare, heading, time_call, time_process

import ecreport
from ecreport.model.parse_settings import parse_settings
from ecreport.readers import read_study

HERE = Path(__file__).parent
METHODS = (
    *(f"--test {test}" for test in ("t", "student", "ranked-t", "tukey", "scheffe", "dunn")),
    "--test z --sigma 1",
    "--paired-by run",
    "--paired-by run --test t",
    "--paired-by run --test nemenyi",
    "--folds 10",
    "--target 1e-3",
    "--margin 0.1",
    "--ranking-test wilcoxon",
    "--scott-knott",
    "--factor A --factor B",
)


@dataclass(frozen=True)
class Bench:
    folder: Path
    seed: int
    repeats: int
    peer_python: Path

    def study(self, size: str) -> Path:
        return inputs.study_file(self.folder, size, self.seed)

    def ours(self, *arguments: str | Path, repeats: int | None = None) -> Cost:
        return time_process([*ECREPORT, *arguments], repeats or self.repeats)

    def build(self, source: Path, options: str = "", repeats: int | None = None) -> Cost:
        output = self.folder / f"report-{source.stem}"
        return self.ours("build", source, "-o", output, *options.split(), repeats=repeats)

    def peer(self, script: str, *arguments: str | Path) -> Cost:
        return time_process([self.peer_python, HERE / script, *arguments], self.repeats)


def headline(bench: Bench) -> None:
    paper, scratch = bench.study("paper"), bench.folder / "saes"
    whole, figures = bench.build(paper), bench.peer("peer_saes.py", "figures", paper, scratch)
    compare("whole bundle, `paper`", whole, "SAES, tables and figures", figures, faster=True)
    control = bench.build(paper, "--control Alg1")
    compare("the same with `--control`", control, "SAES, tables and figures", figures, faster=True)
    latex = bench.build(paper, "--format latex --no-figures")
    tables = bench.peer("peer_saes.py", "tables", paper, scratch)
    compare("LaTeX tables alone, `paper`", latex, "SAES, tables", tables, faster=True)
    for size in ("large", "wide", "deep"):
        compare(
            f"whole bundle, `{size}`", bench.build(bench.study(size), repeats=1), "`paper`", whole
        )
    bare = time_process([sys.executable, "-c", "import click"], 21)
    compare("`ecreport --help`", bench.ours("--help", repeats=21), "`import click`", bare)


def methods(bench: Bench) -> None:
    default = bench.build(bench.study("paper"), "--format csv")
    for options in METHODS:
        write = inputs.parameter_file if "--factor" in options else inputs.study_file
        paper, large = (write(bench.folder, size, bench.seed) for size in ("paper", "large"))
        cost = bench.build(paper, f"--format csv {options}")
        compare(f"`{options}`, `paper`", cost, "the default", default)
        compare("on `large`", bench.build(large, f"--format csv {options}", 1), "`paper`", cost)
    autorank = bench.peer("peer_autorank.py", bench.study("paper"))
    compare("`--format csv`, `paper`", default, "autorank, ranking alone", autorank, faster=True)


def formats(bench: Bench) -> None:
    paper = bench.study("paper")
    tables, whole = bench.build(paper, "--format csv"), bench.build(paper)
    compare("`--format xlsx`, `paper`", bench.build(paper, "--format xlsx"), "`csv`", tables)
    for name in ("docx", "markdown", "png", "svg", "html"):
        cost = bench.build(paper, f"--format {name}")
        compare(f"`--format {name}`, `paper`", cost, "the whole bundle", whole)


def readers(bench: Bench) -> None:
    def read(path: Path, **options: str) -> Cost:
        return time_call(partial(read_study, [path], parse_settings(options)), bench.repeats)

    long = inputs.two_million_rows(bench.folder, bench.seed)
    for job, path in (("tidy CSV, 2 million rows", long), ("`deep`", bench.study("deep"))):
        pandas = time_call(partial(pd.read_csv, path), bench.repeats)
        compare(job, read(path), "`pandas.read_csv`", pandas)
    lists = inputs.many_small_files(bench.folder, bench.seed)
    loop = time_call(lambda: [np.loadtxt(path) for path in lists.rglob("*.txt")], bench.repeats)
    compare(
        "5,000 small files",
        read(lists, pattern="{algorithm}/{problem}.txt"),
        "`numpy.loadtxt`",
        loop,
    )
    libraries = {
        "csv.gz": pd.read_csv,
        "xlsx": partial(pd.read_excel, engine="calamine"),
        "parquet": pd.read_parquet,
        "jsonl": partial(pd.read_json, lines=True),
    }
    for size in ("paper", "large"):
        for kind, path in inputs.other_formats(bench.folder, size, bench.seed).items():
            theirs = time_call(partial(libraries[kind], path), bench.repeats)
            compare(f"{kind}, `{size}`", read(path), "pandas", theirs)


def archives(bench: Bench) -> None:
    for size in ("small", "paper", "large"):
        built = bench.build(bench.study(size))
        archive = bench.folder / f"report-{size}" / "study.ecreport"
        rendered = bench.ours("render", archive, "-o", bench.folder / "rendered")
        compare(f"`render`, `{size}`", rendered, "`build`", built)
        compare(f"`verify`, `{size}`", bench.ours("verify", archive), "`build`", built)


def api(bench: Bench) -> None:
    for size in ("small", "paper", "large"):
        study = bench.study(size)
        command = bench.build(study)
        analysed = time_call(partial(ecreport.analyze, study), bench.repeats)
        compare(f"`analyze`, `{size}`", analysed, "`ecreport build`", command)
        built = time_call(partial(ecreport.build, study, bench.folder / "api"), bench.repeats)
        compare(f"`build`, `{size}`", built, "`ecreport build`", command)


def traces(bench: Bench) -> None:
    path = inputs.trace_file(bench.folder, bench.seed)
    allowed = 5 * time_call(partial(pd.read_csv, path), 1).seconds
    allowed += 2 * bench.build(bench.study("paper")).seconds
    rival = "5 × `pandas.read_csv` + 2 × `paper`"
    compare("whole bundle, 9 million rows", bench.build(path, repeats=1), rival, Cost(allowed))


def installed_peers(name: str, packages: tuple[str, ...]) -> Path:
    home = HERE / ".peers" / name
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
    return python


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (headline, formats, methods, readers, archives, api, traces)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["headline"], help=f"{', '.join(parts)} or all")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer-python", type=Path, help="a Python that has SAES and autorank")
    args = parser.parse_args()
    print(f"Seed {args.seed}; medians of {args.repeats} runs, and single runs of the long jobs.")
    with tempfile.TemporaryDirectory() as folder:
        python = args.peer_python or installed_peers("comparisons", ("SAES==1.5.0", "autorank"))
        bench = Bench(Path(folder), args.seed, args.repeats, python)
        for name in parts if args.parts == ["all"] else args.parts:
            heading(name.capitalize())
            parts[name](bench)
