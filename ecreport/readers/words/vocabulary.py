"""What researchers call their columns, problems and algorithms."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path
from string import digits, punctuation

RUN_WORD = (
    r"(?:run|seed|trial|rep|repeat|repetition|replica|ejecucion|execucao|corrida|semilla|lauf)"
    r"[ _=#-]?"
)
"""What stands before the number of a run in a name."""
RUN_TAG = re.compile(rf"(?i)(?<![a-z])(?:{RUN_WORD}|fold[ _=-]?)\d")
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]|（.*?）")
_ACCENT = re.compile("[\u0300-\u036f]")
_CHINESE = re.compile("[\u4e00-\u9fff]+")
_STROKED = str.maketrans("łŁđĐı", "lLdDi")


def _without_accents(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text))


_TEXT = _without_accents(Path(__file__).with_name("words.toml").read_text("utf-8"))
_DATA = tomllib.loads(_TEXT)
_BEFORE_CAPITALS = "|".join(
    f"(?<={word})(?<![a-z]{word})" for word in _DATA["lists"]["before_capitals"].split()
)
_WORD_BREAK = re.compile(
    rf"[^\w+#]+|_|(?<=[a-z]{{2}})(?=[A-Z][a-z])|(?=[A-Z]{{2}})(?:{_BEFORE_CAPITALS})"
)


@cache
def _chinese_words() -> re.Pattern[str]:
    """Chinese has no spaces, so the known words mark where a name divides."""
    return re.compile("|".join(sorted(set(_CHINESE.findall(_TEXT)), key=lambda w: (-len(w), w))))


def chinese_edges(name: str) -> list[int]:
    """Where the known Chinese words of a name begin and end."""
    found = _chinese_words().finditer(name) if _CHINESE.search(name) else ()
    return sorted({edge for word in found for edge in word.span()})


@lru_cache(maxsize=2**15)
def words_of(name: str) -> tuple[str, ...]:
    """The lower-case words of a name, without accents or a unit in brackets."""
    plain = _BRACKETED.sub(" ", name[:200])
    if not plain.isascii():
        plain = _without_accents(plain).translate(_STROKED)
        plain = _chinese_words().sub(r" \g<0> ", plain) if _CHINESE.search(plain) else plain
    return tuple(word.casefold() for word in _WORD_BREAK.split(plain) if word)


def main_words(name: str) -> list[str]:
    """Its words without those that only join two others, as `de` in `tiempo de ejecución`."""
    own = words_of(name)
    return [w for n, w in enumerate(own) if n in (0, len(own) - 1) or w not in listed("particles")]


@lru_cache(maxsize=2**15)
def key_of(name: str) -> str:
    return "".join(words_of(name))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@cache
def listed(name: str, table: str = "lists") -> frozenset[str]:
    """One of the lists of words.toml."""
    return word_set(_DATA[table][name])


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_DATA["patterns"][name], re.IGNORECASE | re.VERBOSE)


_ROLES = {
    name: (role, rank)
    for role, names in _DATA["roles"].items()
    for rank, name in enumerate(names.split())
}
_AFFIX = re.compile(r"^(?:#|no|nr)(?=...)|(?:name|id|number|num|no|nr|index|idx|#)$")


@lru_cache(maxsize=2**15)
def _entry(name: str) -> tuple[str | None, int]:
    key = key_of(name)
    bare = _AFFIX.sub("", key)
    if entry := _ROLES.get(key) or (len(bare) > 1 and _ROLES.get(bare)):
        return entry
    own = [word for word in main_words(name) if word not in listed("beside_role")]
    core = "".join(word for word in own if word not in listed("numbers"))
    role, rank = _ROLES.get(core, (None, 0))
    is_plural = core.endswith(("s", "i", "en")) and core != "".join(own)
    is_label = role in ("algorithm", "problem", "run", "fold", "metric") and len(core) > 1
    return (role, rank) if is_label and not is_plural else (None, 0)


def role_of(name: str) -> str | None:
    """The role that a column's name suggests."""
    return _entry(name)[0]


def rank_in_role(name: str) -> int:
    return _entry(name)[1]


def hinted_role(name: str) -> str | None:
    """The role that a word within a column's name speaks for, as `variant` in `GA variant`."""
    found = (r for w in reversed(words_of(name)) for r in _DATA["hints"] if w in listed(r, "hints"))
    return next(found, None)


def unit_of_budget(name: str) -> str:
    """One word for the names that count the same thing."""
    key = key_of(name)
    if role_of(name) == "clock":
        return "time"
    if re.search(r"eval|^n?fe|avalia|valuta", key):
        return "evaluations"
    return "iterations" if re.match(r"gen|gera|iter|epo|итер|迭代", key) else key.removesuffix("s")


_STATISTIC = {name: kind for kind in _DATA["statistics"] for name in listed(kind, "statistics")}
_TALLY = re.compile(r"[-+−=≈~]\s*/\s*[-+−=≈~]\s*/\s*[-+−=≈~]")


@lru_cache(maxsize=2**15)
def statistic_of(name: str) -> str | None:
    """`mean`, `std`, `n` or `other`, for a name that stands for a summary of runs."""
    if _TALLY.fullmatch(name):
        return "other"
    key = "".join(word for word in main_words(name) if word not in listed("of_what"))
    if pattern("over_problems").fullmatch(key):
        return "other"
    return _STATISTIC.get("mean" if key in ("meanstd", "meansd", "avgstd") else key)


_NUMBERED = re.compile(r"(\D*?)[\s_#.=:@(-]*(\d+(?:\.\d+)?(?:e\+?\d+)?)\)?", re.IGNORECASE)


def numbered(name: str) -> tuple[str, str] | None:
    """The word and the number of a name such as `Run 3`."""
    match = _NUMBERED.fullmatch(name[:100])
    return (match[1], match[2]) if match else None


def shared_stem(names: Collection[str]) -> str:
    """The word that several names number, as `Fold` in `Fold 1-1` and `Fold 1-2`, or nothing."""
    stems = {name[:100].rstrip(digits + punctuation + " ") for name in names}
    return stems.pop() if len(stems) == 1 < len(names) else ""


def is_run(name: str) -> bool:
    word = (numbered(name) or [""])[0]
    return role_of(word) in ("run", "fold") or (word in ("R", "r") and not is_problem(name))


def is_experiment(name: str) -> bool:
    return is_run(name) and name.casefold().startswith(("exp", "eksp"))


def is_problem(name: str) -> bool:
    return pattern("problem").match(name) is not None


def is_instance(name: str) -> bool:
    """A well-known problem, or the file of any, such as `north.tsp`."""
    return is_problem(name) or pattern("instance_file").search(name) is not None


@lru_cache(maxsize=2**15)
def is_algorithm(name: str) -> bool:
    return key_of(name) in listed("short_algorithms") or any(
        pattern("algorithm").fullmatch(own) or {own, own.rstrip(digits)} & listed("algorithms")
        for own in (key_of(name), *words_of(name)[:1])
    )


def is_heading(text: str) -> bool:
    """Whether a cell has a word that only a header would."""
    return role_of(text) not in (None, "clock") and len(text) > 1


def is_name(text: str) -> bool:
    """Whether a cell names a well-known algorithm or problem."""
    return is_algorithm(text) or is_problem(text)


def mostly(test: Callable[[str], object], names: Iterable[str]) -> bool:
    """Whether at least half of the different names pass."""
    distinct = set(names) - {""}
    return bool(distinct) and 2 * sum(bool(test(name)) for name in distinct) >= len(distinct)


def is_bookkeeping(name: str) -> bool:
    """Whether a column only records where and when a run was made."""
    words, known = words_of(name), listed("bookkeeping")
    return key_of(name) in known or (
        bool(words) and (words[0] == "unnamed" or words[-1] in known or words[-1] == "seed")
    )


def is_split(name: str) -> bool:
    """Whether a name is that of a part of the data, as `test` and `val_metrics` are."""
    own = {*words_of(name)} - listed("beside_split")
    return bool(own) and own <= listed("splits")


def is_learner(name: str) -> bool:
    """Whether a column such as `model_type` may hold what other algorithms were tried with."""
    return not listed("learners").isdisjoint(words_of(name))


def tells_of_method(name: str) -> bool:
    return not listed("of_methods").isdisjoint(words_of(name))


def is_parameter(name: str) -> bool:
    return pattern("parameter").fullmatch(key_of(name)) is not None


def is_optimum(name: str) -> bool:
    return name.casefold() in ("f*", "z*", "f(x*)") or bool(
        pattern("optimum").fullmatch(key_of(name))
    )


def is_size(name: str) -> bool:
    """Whether a name is that of a count which describes a problem."""
    return name in ("|V|", "|E|") or bool(pattern("size").fullmatch(key_of(name)))


def is_symbol(name: str) -> bool:
    """Whether a name may be a parameter's, though an algorithm could be called so too."""
    return key_of(name) in listed("symbols")


@lru_cache(maxsize=2**15)
def held_by(name: str) -> str | None:
    """What a file, a sheet or a table holds by its name, if that is no results."""
    if not re.search(r"[^\W\d_]{3}", name):
        return None
    if listed("analyses").intersection(words_of(name)):
        return "statistics"
    if any(map(pattern("setup").fullmatch, (key_of(name), *words_of(name)[-1:]))):
        return "settings or logs"
    if key_of(name) in ("seed", "seeds", "randomseeds"):
        return "seeds"
    return "histories" if listed("histories").intersection(words_of(name)) else None


def is_setup(name: str) -> bool:
    return held_by(name) == "settings or logs"


def split_ends(name: str, test: Callable[[str], object]) -> tuple[str, str] | None:
    """The rest of a name, and the longest part at its end, or else its start, that passes."""
    cuts = [match.span() for match in re.finditer(r"[\s_.-]+", name[:200])]
    ends = [("", name), *((name[:start], name[end:]) for start, end in cuts)]
    starts = [(name[end:], name[:start]) for start, end in reversed(cuts)]
    return next((pair for pair in (*ends, *starts) if test(pair[1])), None)
