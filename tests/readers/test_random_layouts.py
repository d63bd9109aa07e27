"""A random study in a random layout, under names that no word list has, is never misread."""

import json
import random
from itertools import product

import pandas as pd
import pytest

from ecreport.model.inspection import SeveralReadingsError
from tests.readers.support import read, samples

FACTORS = ("algorithm", "problem", "run")


def word(rng):
    letters = "".join(rng.choice("bdgjkmvwxz") + rng.choice("aeiou") for _ in range(3))
    return rng.choice([str.lower, str.title, str.upper])(letters + "q")


def random_study(rng):
    """A row for each run, with the names of its factors, and a value that no other has."""
    names = {role: [word(rng) for _ in range(rng.randint(2, 5))] for role in FACTORS[:2]}
    first = rng.randint(0, 1)
    names["run"] = [str(first + n) for n in range(rng.randint(3, 6))]
    frame = pd.DataFrame(product(*names.values()), columns=FACTORS)
    scales = {name: 10 ** rng.uniform(0, rng.choice([0, 3])) for name in names["problem"]}
    frame["value"] = [round(scales[name] * rng.uniform(1, 2), 9) for name in frame["problem"]]
    return frame


def as_table(frame, headings, across):
    """CSV lines: the factors in `across` head the columns, and the others label the rows."""
    down = [name for name in headings if name in frame and name not in (*across, "value")]
    if not across:
        rows = frame[[*down, "value"]].astype(str).to_numpy().tolist()
        header = [[headings[name] for name in (*down, "value")]] * bool(down or headings["bare"])
    else:
        labels = frame[down].assign(_=frame.groupby([*down, *across]).cumcount())
        wide = frame.set_index([*map(labels.get, labels), *across])["value"].unstack(across)
        rows = [
            [*wide.index.to_frame().iloc[n, :-1], *row] for n, row in enumerate(wide.to_numpy())
        ]
        levels = wide.columns.to_frame().to_numpy().T.tolist()
        if headings["joined"]:
            levels = [["_".join(parts) for parts in zip(*levels, strict=True)]]
        header = [[""] * len(down) + level for level in levels]
        header[-1][: len(down)] = [headings[name] for name in down]
    return [",".join(map(str, row)) for row in (*header, *rows)]


def write_text(frame, rng, folder):
    places = {name: rng.choice(["folder", "file", "title", "header", "column"]) for name in FACTORS}
    order = rng.sample(FACTORS, 3)
    at = {place: [name for name in order if places[name] == place] for place in places.values()}
    if places["run"] == "column" and rng.random() < 0.5:
        frame = frame.drop(columns="run")
    elif places["run"] != "column" and (
        places["run"] == "title" or len(at[places["run"]]) > 1 or rng.random() < 0.5
    ):
        frame["run"] = rng.choice(["run", "seed"]) + frame["run"]
    elif at.get("header") == ["run"]:
        frame["run"] = "run" + frame["run"]
    headings = {name: rng.choice([name, word(rng)]) for name in (*order, "value")}
    headings |= {"bare": rng.random() < 0.5, "joined": rng.random() < 0.5}
    gap, outer = rng.choice("_-"), [*at.get("folder", ()), *at.get("file", ())]
    for _, part in frame.groupby(outer, sort=False) if outer else [((), frame)]:
        first = part.iloc[0]
        name = gap.join(first[name] for name in at.get("file", ())) or "results"
        path = folder.joinpath(*(first[name] for name in at.get("folder", ())), f"{name}.csv")
        titles, lines = at.get("title"), []
        for _, block in part.groupby(titles, sort=False) if titles else [((), part)]:
            lines += ["", *(f"=== {block.iloc[0][name]} ===" for name in titles or ())]
            block = block.drop(columns=[*outer, *(titles or ())])
            lines += as_table(block, headings, at.get("header", []))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines[1:]) + "\n")


def write_json(frame, rng, folder):
    def nested(part, names):
        if not names:
            return part["value"].tolist()
        return {key: nested(own, names[1:]) for key, own in part.groupby(names[0], sort=False)}

    outer, inner = rng.sample(FACTORS[:2], 2)
    content = nested(frame, [outer, inner])
    for name, own in (content if rng.random() < 0.5 else {"results": content}).items():
        (folder / f"{name}.json").write_text(json.dumps(own))


def sorted_samples(study):
    return {name: sorted(values) for name, values in samples(study).items()}


def outcome(seed, folder):
    rng = random.Random(seed)
    frame = random_study(rng)
    groups = frame.groupby(["algorithm", "problem"])["value"]
    expected = {"/".join(names): sorted(values) for names, values in groups}
    (write_json if rng.random() < 0.15 else write_text)(frame, rng, folder)
    try:
        return "at once" if sorted_samples(read(folder)) == expected else "misread"
    except SeveralReadingsError as stop:
        studies = (read(folder, **reading.keywords) for reading in stop.readings)
        return "offered" if expected in map(sorted_samples, studies) else "not offered"


@pytest.mark.parametrize("seed", range(40))
def test_the_study_comes_back_at_once_or_among_the_readings(tmp_path, seed):
    assert outcome(seed, tmp_path) in ("at once", "offered")
