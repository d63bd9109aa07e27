"""Times whole processes and calls, and prints the results as ratios."""

import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0


def run_once(command: Command, folder: Path) -> Cost:
    """The wall time, and the peak of the memory that the process and its children hold together."""
    errors = folder / "errors.txt"
    with errors.open("wb") as stderr:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=stderr, cwd=folder)
    held, ended = [0], threading.Event()

    def watch_memory() -> None:
        with suppress(psutil.NoSuchProcess):
            watched, children = psutil.Process(process.pid), set()
            while not ended.wait(0.2):
                # A child that has only just been forked still shows its parent's memory.
                earlier, children = children, set(watched.children(recursive=True))
                family = [watched, *(earlier & children)]
                with suppress(psutil.NoSuchProcess):
                    held.append(sum(member.memory_info().rss for member in family))

    threading.Thread(target=watch_memory, daemon=True).start()
    status = process.wait()
    seconds = time.perf_counter() - start
    ended.set()
    if status:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}\n{errors.read_text()}")
    return Cost(seconds, max(held) / 1e6)


def time_process(command: Command, folder: Path, repeats: int) -> Cost:
    costs = [run_once(command, folder) for _ in range(repeats)]
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def time_call(call: Callable[[], object], repeats: int = 1) -> Cost:
    """The median time of a call in this process."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return Cost(statistics.median(times))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(title: str) -> None:
    print(f"\n## {title}\n")
    row("job", "seconds", "MB", "against", "seconds", "ratio", "target")
    print("|---|--:|--:|---|--:|--:|--:|")


def faster(job: str, ours: Cost, rival: str, theirs: Cost, at_least: float | None = None) -> None:
    ratio = theirs.seconds / ours.seconds
    target = "" if at_least is None else f"≥ {at_least:g}" + ", missed" * (ratio < at_least)
    _compared(job, ours, rival, theirs, f"{ratio:.1f}× as fast", target)


def costs(job: str, ours: Cost, rival: str, theirs: Cost, at_most: float | None = None) -> None:
    ratio = ours.seconds / theirs.seconds
    target = "" if at_most is None else f"≤ {at_most:g}" + ", missed" * (ratio > at_most)
    _compared(job, ours, rival, theirs, f"{ratio:.2f}× the time", target)


def _compared(job: str, ours: Cost, rival: str, theirs: Cost, ratio: str, target: str) -> None:
    memory = f"{ours.megabytes:,.0f}" if ours.megabytes else ""
    row(job, f"{ours.seconds:.2f}", memory, rival, f"{theirs.seconds:.2f}", ratio, target)
