"""Time ecreport beside its peers and against itself, and print the tables of docs/speed.md.

The peers and the earlier release are installed in environments of their own on first use.
"""

import argparse
import os
import platform
import secrets
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import inputs
import pandas as pd
from bench import HERE, Bench
from features import features
from fronts import fronts
from timing import Cost, costs, faster, heading, time_call, time_process

from ecreport.model import limits as stated
from ecreport.model.inspection import SeveralReadingsError
from ecreport.model.parse_settings import parse_settings
from ecreport.readers import read_study


def peers(bench: Bench) -> None:
    heading("Beside other tools")
    paper, saes = bench.study("paper"), partial(bench.peer, "saes", "peer_saes.py")
    everything = saes("figures", paper, "saes")
    for job, options in ("whole bundle, `paper`", ""), ("with a control", "--control Alg1"):
        faster(job, bench.build(paper, options), "SAES, tables and figures", everything, 8)
    latex = bench.build(paper, "--format latex --no-figures")
    tables = saes("tables", paper, "saes", repeats=bench.repeats)
    faster("LaTeX tables alone, `paper`", latex, "SAES, tables", tables, 6)
    ranking = bench.peer("saes", "peer_autorank.py", paper)
    faster("`--format csv`, `paper`", bench.build(paper, "--format csv"), "autorank", ranking)

    atari = inputs.atari_like(bench.folder, bench.seed)
    options = "--column problem=key --better higher --normalize RANDOM,HUMAN --format csv"
    ours, theirs = bench.build(atari, options), bench.peer("suites", "peer_rliable.py", atari)
    faster("four scores, 4 agents, 26 games", ours, "rliable", theirs, 5)
    table = inputs.accuracies(bench.folder, bench.seed)
    ours = bench.build(table, "--better higher --bayesian --margin 1 --format csv")
    theirs = bench.peer("suites", "peer_baycomp.py", table, "1")
    faster("`--bayesian`, 45 pairs, 54 problems", ours, "baycomp", theirs, 10)


def release(bench: Bench) -> None:
    heading("Against the earlier release")
    cec, large = inputs.cec_file(bench.folder, bench.seed), bench.study("large")
    for job, source, options, target in (
        ("`cec` by dimension", cec, "--group-by D", 2),
        ("with a control", cec, "--group-by D --control Alg1", 2),
        ("`cec` in one table", cec, "", 2),
        ("with a control", cec, "--control Alg1", 2),
        ("`large`", large, "", 2),
        ("with a control", large, "--control Alg1", 2),
        (
            "`paper` with 7 metrics",
            inputs.metrics_file(bench.folder, 7, bench.seed),
            "--better lower",
            None,
        ),
        ("`many`", bench.study("many"), "", 5),
    ):
        repeats = 1 if job == "`many`" else bench.repeats
        ours = bench.build(source, options, repeats)
        theirs = bench.earlier_build(source, options, repeats)
        now, before = (bench.pages(source, options, earlier) for earlier in (False, True))
        faster(f"{job}: {now}", ours, f"{bench.release}: {before}", theirs, target)


def sizes(bench: Bench) -> None:
    heading("Other sizes and commands")
    paper = bench.build(bench.study("paper"))
    for size in ("small", "wide", "deep"):
        costs(f"whole bundle, `{size}`", bench.build(bench.study(size), "", 1), "`paper`", paper)
    traces = inputs.trace_file(bench.folder, bench.seed)
    costs("`paper` with 1,000 steps in each run", bench.build(traces, "", 1), "`paper`", paper)
    large = bench.build(bench.study("large"), "", 1)
    archive = bench.output(bench.study("large")) / "study.ecreport"
    costs("`render`, `large`", bench.run("render", archive, "-o", "rendered"), "`build`", large)
    costs("`verify`, `large`", bench.run("verify", archive), "`build`", large)
    bare = time_process([sys.executable, "-c", "import click"], bench.folder, 11)
    costs("`ecreport --help`", bench.run("--help", repeats=11), "`import click`", bare)


def reading(bench: Bench) -> None:
    def read(python: str | Path, source: Path, *options: str) -> Cost:
        command = [python, HERE / "time_reading.py", source, str(bench.repeats), *options]
        return Cost(float(subprocess.check_output(command, cwd=bench.folder)))

    def read_here(source: Path, **options: object) -> Cost:
        return time_call(partial(read_study, [source], parse_settings(options)), bench.repeats)

    heading("Reading")
    long = inputs.shaped_file(bench.folder, (20, 1000, 100), bench.seed)
    lists = inputs.many_small_files(bench.folder, bench.seed)
    for job, source, options in (
        ("tidy CSV, 2 million rows", long, ()),
        ("5,000 small files", lists, ("pattern={algorithm}/{problem}.txt", "better=lower")),
    ):
        if bench.release:
            ours, theirs = (
                read(each, source, *options) for each in (sys.executable, bench.release_python)
            )
            costs(job, ours, bench.release, theirs, 1)

    unnamed, offered = inputs.unnamed_file(bench.folder, bench.seed), []

    def offer() -> None:
        try:
            read_study([unnamed], parse_settings({}))
        except SeveralReadingsError as error:
            offered[:] = error.readings

    several, one = time_call(offer, bench.repeats), read_here(unnamed, **offered[0].keywords)
    costs(f"offering {len(offered)} readings, 500,000 rows", several, "one reading", one, 2)

    libraries = {
        "csv.gz": pd.read_csv,
        "xlsx": partial(pd.read_excel, engine="calamine"),
        "parquet": pd.read_parquet,
        "jsonl": partial(pd.read_json, lines=True),
    }
    for kind, path in inputs.other_formats(bench.folder, "large", bench.seed).items():
        theirs = time_call(partial(libraries[kind], path), bench.repeats)
        costs(f"`large` as {kind}", read_here(path), "pandas", theirs)


def limits(bench: Bench) -> None:
    """Each limit against a quarter of it: where time is linear, the ratio is at most 4."""
    heading("At the limits")
    pairs = stated.MAX_ALGORITHMS * (stated.MAX_ALGORITHMS - 1) // 2
    for job, (algorithms, problems, runs) in {
        "20,000 problems": (10, stated.MAX_PROBLEMS, 30),
        "20 million values": (10, stated.MAX_VALUES // 10_000, 1000),
        "200 algorithms, 5 million comparisons": (
            stated.MAX_ALGORITHMS,
            stated.MAX_COMPARISONS // pairs,
            30,
        ),
    }.items():
        quarter, whole = (
            inputs.shaped_file(bench.folder, (algorithms, count, runs), bench.seed)
            for count in (problems // 4, problems)
        )
        smaller, cost = bench.build(quarter, "", 1), bench.build(whole, "", 1)
        job = f"{job} ({algorithms} × {problems:,} × {runs:,}): {bench.pages(whole)}"
        costs(job, cost, "a quarter of the problems", smaller, 5)


ALL = (peers, release, sizes, features, fronts, reading)

if __name__ == "__main__":
    parts = {part.__name__: part for part in (*ALL, limits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=[*parts, "all"], help="all leaves out limits")
    parser.add_argument("--release", metavar="REVISION", help="an earlier commit to compare with")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--repeats", type=int, default=3, help="of the short jobs")
    args = parser.parse_args()
    if "release" in args.parts and not args.release:
        parser.error("the part 'release' needs --release REVISION")
    chosen = [part for name in args.parts for part in (ALL if name == "all" else [parts[name]])]
    print(
        f"Measured on {os.cpu_count()} cores, with Python {platform.python_version()}, "
        f"pandas {pd.__version__} and seed {args.seed}."
    )
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), args.seed, args.repeats, args.release)
        for part in chosen:
            if part is not release or args.release:
                part(bench)
