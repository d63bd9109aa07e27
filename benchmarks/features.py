"""What each method and format adds, through the command line and in Python, on two sizes."""

from functools import partial
from typing import NamedTuple

import inputs
from bench import Bench
from timing import row, time_call

import ecreport

SIZES = ("paper", "large")


class Feature(NamedTuple):
    options: dict[str, object]
    write: object = inputs.study_file


METHODS = (
    Feature({"test": "brunner-munzel"}),
    Feature({"paired_by": "run", "margin": 0.1}),
    Feature({"ranking_test": "quade", "correction": "shaffer"}),
    Feature({"scott_knott": True}),
    Feature({"factor": ["A", "B"]}, inputs.parameter_file),
    Feature({"normalize": "range"}),
    Feature({"bayesian": True}),
    Feature({"cutoff": 1, "target": 0.001}),
    Feature({"cec_score": "2021"}),
    Feature({"classes": "class", "failed": "worst", "success": "ok"}, inputs.described_file),
)
FORMATS = ("docx", "markdown", "html", "pdf")
TARGETS = {"--format xlsx": 1.3, "--format docx": 1}


def flags(options: dict[str, object]) -> str:
    """The keywords of the Python API as the command line has them."""
    words = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            words += [f"--{name.replace('_', '-')}", *[str(value)] * (value is not True)]
    return " ".join(words)


def features(bench: Bench) -> None:
    def seconds(feature: Feature, repeats: int = 1) -> list[float]:
        found = []
        for size in SIZES:
            source = feature.write(bench.folder, size, bench.seed)
            command = flags(feature.options)
            output = bench.output(source, f"in Python {command}")
            call = partial(ecreport.build, source, output, **feature.options)
            # A warm process has imported what the feature needs, and the small study sees to that.
            if size == SIZES[0] and feature.options.get("format") in ("csv", "xlsx"):
                call()
            found += [bench.build(source, command, repeats).seconds, time_call(call).seconds]
        return found

    def ratios(label: str, feature: Feature, against: list[float]) -> None:
        target = f" (target on `paper`: ≤ {TARGETS[label]:g})" if label in TARGETS else ""
        pairs = zip(seconds(feature), against, strict=True)
        row(f"`{label}`{target}", *(f"{ours / theirs:.2f}×" for ours, theirs in pairs))

    print("\n## Methods and formats\n")
    row("job", *(f"`{size}`, {way}" for size in SIZES for way in ("command", "Python")))
    print("|---|--:|--:|--:|--:|")
    tables = seconds(Feature({"format": "csv"}), bench.repeats)
    row("**`--format csv`**, in seconds", *(f"**{each:.2f}**" for each in tables))
    for options, write in METHODS:
        ratios(flags(options), Feature({"format": "csv"} | options, write), tables)
    ratios("--format xlsx", Feature({"format": "xlsx"}), tables)
    whole = seconds(Feature({}))
    row("**whole bundle**, in seconds", *(f"**{each:.2f}**" for each in whole))
    for name in FORMATS:
        ratios(f"--format {name}", Feature({"format": name}), whole)
