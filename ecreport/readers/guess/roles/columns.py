"""Which columns of a stack hold results, which hold labels, and which counts the rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.readers.context import find_name
from ecreport.readers.fields import Field, Stack
from ecreport.readers.guess.roles.order import MOST_PROBLEMS, order_down
from ecreport.readers.labels import (
    blank,
    count_distinct,
    count_of,
    groups_of,
    in_group_order,
    names_in,
    positions_in,
    starts_of,
    varies_in,
)
from ecreport.readers.meaning import columns as meaning
from ecreport.readers.numbers import State, is_failure, is_number
from ecreport.readers.reading import RUN_ROLES, SAMPLE_ROLES
from ecreport.readers.table import AXIS, SPENT
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_metric, is_surely_metric, mentions_metric

LABEL_ROLES = ("algorithm", "problem", "run", "fold", "metric", "dimension", "objectives")
_CENSORED = re.compile(r"[<>≤≥]=? ?\d")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]")
_SEQUENCE = re.compile(r"\d+(?:(?:[-; ]|->| -> )\d+){2,}$")
_NO_LABEL = re.compile(rf"[\[({{<].{{12}}|{_MOMENT.pattern}|.*\.(?:png|jpe?g|svg|pdf|pkl|pt)$")
_FEW_ROWS = 10


@dataclass
class Columns:
    """A column that is in none of these is a note."""

    stated: dict[Field, str]
    """The fields whose role an option, a tool or their meaning settles."""
    labels: list[Field]
    """The fields whose role is open, the stack's places among them."""
    values: list[Field] = field(default_factory=list)
    counter: Field | None = None
    """The column that tells apart the rows that agree in all labels, such as a budget."""
    left_out: dict[Field, str] = field(default_factory=dict)
    is_closed: bool = False
    """The options locate every row, so that no other column is needed as a label."""

    def groups(self, stack: Stack, labels: list[Field] | None = None) -> np.ndarray:
        """Number the rows so that those with the same labels are equal."""
        stated = [f for f, role in self.stated.items() if role not in NO_LABELS]
        fields = [*stated, *(self.labels if labels is None else labels)]
        return groups_of([stack.table, *(f.labels for f in fields if f.levels > 1)], len(stack))


NO_LABELS = ("value", "budget", "ignore", "optimum", "spent", "status", "constraint", "n")


def stated_roles(
    fields: list[Field], find: Callable[[str], Field | None], settings: Settings
) -> dict[Field, str]:
    """The roles that the options give to any of these fields, in the order of the options."""
    stated: dict[Field, str] = {}
    role: str
    for role, names in settings.column.items():
        for own in (found for name in names if (found := find(name)) in fields and found):
            if stated.setdefault(own, role) != role:
                raise InputError(f"--column gives '{own.name}' two roles. Give it one.")
    for role, names, keeps in (
        ("pair", settings.paired_by, ("run", "fold")),
        ("factor", settings.factor, ("algorithm",)),
        ("group", settings.group_by, ("algorithm", "problem", "metric")),
    ):
        for own in (found for name in names if (found := find(name)) in fields and found):
            if words.role_of(own.word) not in keeps:
                stated.setdefault(own, role)
    return stated


def sorted_columns(stack: Stack, settings: Settings) -> Columns:
    if twin := next((c for c in stack.columns if c.word and c.name != c.word), None):
        count = sum(column.word == twin.word for column in stack.columns)
        raise InputError(
            f"{stack.place}: {count} columns are called '{twin.word}'. Give each its own name"
            f"{stack.tables[0].or_omit}."
        )
    stated = stated_roles([*stack.columns, *stack.places, *stack.wholes], stack.find, settings)
    places = [
        place
        for place in stack.places
        if not (place in stated or place.whole in stated)
        and not (place.source == "folder" and any(f.name == "folder" for f in stated))
    ]
    found = Columns(stated, list(places))
    is_located, found.is_closed = _located(stated, stack, settings)
    stated |= {c: role for c, role in _special_roles(stack, settings).items() if c not in stated}
    free = [column for column in stack.columns if column not in stated and not column.is_empty]
    has_algorithms = "algorithm" in stated.values() or any(
        named_role(own) == "algorithm" for own in (*free, *places)
    )
    for column in free:
        if _is_asked_for(column, settings):
            found.values.append(column)
        elif kind := _kind(column, found, stack, has_algorithms or bool(settings.factor)):
            getattr(found, kind).append(column)
    given = [column for column, role in stated.items() if role == "value"]
    sizes = [own for own in found.labels if _is_found_size(own, found, stack)]
    found.labels = [own for own in found.labels if own not in sizes]
    if not (stack.tool or (given and stack.is_bare)):
        is_tidy = has_algorithms or (stack.is_bare and len(found.labels) > len(places) + 1)
        _find_designed(found, stack, settings, is_tidy, spare=not given)
    found.values = sorted([*found.values, *sizes], key=lambda own: own.position)
    if "budget" in stated.values() or not is_located:
        _find_counter(found, stack, settings)
    if not (found.counter or stack.tool or is_located):
        _find_limits(found, stack)
    _drop_indexes(found, stack)
    if found.is_closed:
        found.labels = [f for f in found.labels if named_role(f) not in (None, *settings.column)]
    if given:
        found.left_out |= dict.fromkeys(found.values, "not named by --column value")
        found.values = given
    return found


def _located(stated: dict[Field, str], stack: Stack, settings: Settings) -> tuple[bool, bool]:
    """Whether the stated fields tell all rows apart, and whether they also give the samples.

    Seeds or times may differ on every row, and then leave open what a row is of.
    """

    def tell_apart(*roles: str) -> bool:
        fields = [own.labels for own, role in stated.items() if role in roles]
        return bool(fields) and count_distinct(fields, len(stack)) == len(stack)

    if not settings.column:
        return False, False
    if tell_apart(*SAMPLE_ROLES):
        return True, True
    has_samples = "problem" in settings.column and bool(
        "algorithm" in settings.column or settings.factor
    )
    is_located = tell_apart(*SAMPLE_ROLES, *RUN_ROLES, "budget")
    return is_located, is_located and has_samples


def _drop_indexes(found: Columns, stack: Stack) -> None:
    """A column without a name that counts the rows says nothing where others locate them."""
    for column in (own for own in found.labels if own.source == "column" and not own.word):
        if stack.is_bare or not (column.is_whole and _counts_rows(column, stack)):
            continue
        others = [own for own in found.labels if own is not column]
        has_problems = "problem" in map(named_role, others)
        # Beside a budget it would make a run of each step.
        if found.counter or (has_problems and count_of(found.groups(stack, others)) == len(stack)):
            found.labels = others


def _is_found_size(column: Field, found: Columns, stack: Stack) -> bool:
    """Whether a count such as `n_features` is what each run ends with, and no problem's size."""
    is_count = column.source == "column" and words.is_size(column.word) and column.is_whole
    if not is_count or len(column.word) < 2 or is_setting(column, stack):
        return False
    named = {named_role(own): own for own in found.labels}
    if not {"algorithm", "problem"} <= named.keys() or len(stack) < _FEW_ROWS:
        return False
    codes, problems = column.labels.codes, named["problem"]
    if 2 * starts_of(codes).sum() <= len(stack) or not np.ptp(np.bincount(codes)):
        return False  # What the experimenter chose comes in blocks, or equally often.
    if count_distinct([problems.labels, codes], len(stack)) < 2 * problems.levels:
        return False
    groups = found.groups(stack, [own for own in found.labels if named_role(own)])
    if count_of(groups) == len(stack):
        return True
    parts = np.bincount(groups_of([groups, codes], len(stack)))
    is_numbered = {"run", "fold"} & named.keys()
    return bool(not is_numbered and not np.ptp(np.bincount(groups)) and np.ptp(parts))


def _special_roles(stack: Stack, settings: Settings) -> dict[Field, str]:
    """Columns that describe a run, and so have no say in the layout."""
    tool, roles = stack.tool, {}
    numeric = sum(own.is_numeric for own in stack.columns if own.word and not named_role(own))
    for column in (column for column in stack.columns if column.word):
        name = column.word
        if tool and name in (SPENT, tool.budget):
            roles[column] = "spent" if name == SPENT else "budget"
        elif settings.optimum and stack.find(settings.optimum) is column:
            roles[column] = "optimum"
        elif is_number_of_runs(column):
            roles[column] = "ignore"
        elif named_role(column):
            continue
        elif meaning.is_status(
            name, column.first_cells[: 1 if _is_measured(column) else None], settings
        ):
            roles[column] = "status"
        elif meaning.may_be_constraint(name, settings) and numeric > column.is_numeric:
            values = column.numbers.values
            if column.numbers.states.max() > State.BLANK:
                values = meaning.constraint_values(names_in(column.labels))[column.labels.codes]
            if meaning.constraint_kind(name, values, settings):
                roles[column] = "constraint"
        elif meaning.is_kept(name, settings) and not _is_asked_for(column, settings):
            roles[column] = "ignore"
    if "budget" in settings.column:
        return {column: role for column, role in roles.items() if role != "budget"}
    return roles


def is_number_of_runs(column: Field) -> bool:
    """Whether `runs` says how many were made: most rows then have its highest number."""
    if words.statistic_of(column.word) != "n" or named_role(column) != "run":
        return False
    if not column.is_numeric:
        return False
    values = column.numbers.values
    if column.levels == 1:
        return bool(values[0] > 1)
    return bool(2 * (values == np.nanmax(values, initial=0)).sum() > len(values) + 1)


def _is_measured(column: Field) -> bool:
    first = column.text_at(0)
    return is_number(first) and bool(np.isnan(meaning.truth_of(first)))


def _is_asked_for(column: Field, settings: Settings) -> bool:
    return any(find_name(name, [column.word]) for name in settings.metric)


def named_role(field: Field) -> str | None:
    """The role in a field's own name, if its cells allow: an algorithm may be called RUN or D."""
    role = words.role_of(field.word)
    if role not in LABEL_ROLES:
        return None
    if field.source != "column":
        return role
    if not field.is_numeric or all(map(is_failure, field.first_cells[:2])):
        if role == "fold" or words.key_of(field.word) in ("experiment", "exp"):
            return role if all(map(words.is_run, field.examples)) else None  # Not `train`, `test`.
        return None if role == "objectives" else role
    values = field.numbers.values
    is_whole = field.is_whole or not (values > np.floor(values)).any()
    if role == "algorithm":
        fits = field.repeats or (is_whole and np.nanmax(values, initial=0) <= len(values))
    elif role == "problem":
        fits = is_whole or field.repeats or field.position == 1
    else:
        fits = is_whole and role != "metric" and (role in ("run", "fold") or not (values < 1).any())
    return role if fits else None


def is_axis(column: Field, stack: Stack) -> bool:
    return stack.tables[0].nesting == "key" and bool(re.fullmatch(rf"{AXIS}\d+", column.word))


def is_setting(column: Field, stack: Stack) -> bool:
    return column.word in stack.tables[0].design or is_axis(column, stack)


def _kind(column: Field, found: Columns, stack: Stack, is_tidy: bool) -> str | None:
    """`labels`, `values` or None for a note, by the column's name and its own cells."""
    name, leads = column.word, not found.values
    if is_setting(column, stack):
        return "labels"
    if role := named_role(column):
        is_letter = role in ("dimension", "objectives") and len(name) == 1
        leads = leads or all(other.is_whole for other in found.values)
        is_size = (is_tidy or (leads and not stack.columns[-1].is_whole) or not found.values) and (
            column.repeats or any(map(named_role, found.labels))
        )
        return "values" if is_letter and not (is_size or stack.tool) else "labels"
    if not column.is_numeric:
        return _kind_of_text(column, found, stack, is_tidy)
    if stack.tool or stack.is_bare or (is_metric(name) and not words.is_symbol(name)):
        return None if words.is_optimum(name) and is_tidy and column.repeats else "values"
    if not name:
        return (
            "labels"
            if column.is_whole
            and leads
            and column.position <= 2
            and column is not stack.columns[-1]
            else "values"
        )
    is_place = words.key_of(name) in ("file", "sheet", "folder")
    if is_place and leads and column.is_whole and column is not stack.columns[-1]:
        return "labels"
    # `mutual_info` and `shortest_path` only end like the names of notes.
    is_result = len(own := words.words_of(name)) > 1 and own[-1] in words.listed("also_results")
    may_be_note = column.is_whole or ((is_tidy or name.islower()) and not is_result)
    if words.is_bookkeeping(name) and may_be_note:
        is_label = words.key_of(name).endswith(("id", "seed")) and column.repeats
        return "labels" if is_label or (leads and _counts_rows(column, stack)) else None
    if words.is_optimum(name) and (is_tidy or leads):
        return None
    if words.key_of(name) in words.listed("bounds"):
        return None if is_tidy or leads else "values"
    if words.is_parameter(name) and (is_tidy or column.repeats or (leads and column.is_whole)):
        return "labels"
    is_size = words.is_size(name) and column.is_whole and leads
    return "labels" if is_size and column is not stack.columns[-1] else "values"


def _kind_of_text(column: Field, found: Columns, stack: Stack, is_tidy: bool) -> str | None:
    name, cells = column.word, column.examples
    if not column.text_at(0) and (
        stack.is_bare or 10 * (~blank(column.labels)).sum() <= len(stack)
    ):
        return None  # A stray remark.
    texts = [cell for cell in cells if not is_number(cell)]
    # Some formulas are a mere number, and what stands for a missing result has few wordings.
    has_numbers = len(texts) < len(cells) and (
        len(texts) < _FEW_ROWS
        or 4 * len(texts) < 3 * len(cells)
        or any(text[0].isdigit() for text in texts[:1])
    )
    has_excuses = any(map(_is_excuse, cells))
    if all(map(_MOMENT.match, cells)):
        return None
    if is_surely_metric(name) and any(cell[0].isdigit() for cell in cells):
        return "values"
    # Text such as `>3600` or `OOM killed` may stand where results should.
    if column.position > 1 and name and not words.is_bookkeeping(name):
        is_among_results = words.is_run(name) or words.is_problem(name) or not is_tidy
        if is_among_results and (has_excuses or (has_numbers and found.values)):
            return "values"
    if words.is_bookkeeping(name) and not (column.repeats and _are_known(cells)):
        is_hinted = words.hinted_role(name) or words.key_of(name).endswith("id")
        if is_even_remark(column) or (not (is_tidy or found.values) and _is_balanced(column)):
            return "labels"
        return "labels" if is_hinted and (column.repeats or not found.values) else None
    rivals = {other.word for other in stack.columns if other.is_numeric}
    # Behind `GA cost` and `DE cost`, a column of the names GA and DE says which one won.
    if not _is_balanced(column):
        is_chosen = words.hinted_role(name) or words.is_parameter(name) or column.levels < _FEW_ROWS
        if found.values and not is_chosen and words.mostly(_SEQUENCE.match, cells):
            return None  # A tour or a subset that the run has found.
        rivals |= {word for own in found.values for word in re.split(r"[\s_()]+", own.word)}
    is_verdict = found.values or column.position > 1
    if _NO_LABEL.match(cells[0]) or (is_verdict and words.mostly(rivals.__contains__, cells)):
        return None
    return "labels" if column.repeats or not found.values or len(stack) < _FEW_ROWS else None


def _are_known(cells: list[str]) -> bool:
    """Whether the labels speak for themselves, as Best, Mean and Std do under `Index`."""
    tests = (words.statistic_of, words.is_name, is_surely_metric)
    return len(cells) > 1 and any(words.mostly(test, cells) for test in tests)


def is_even_remark(column: Field) -> bool:
    """Whether a column such as `info` has a few labels equally often, as only a design does."""
    is_remark = not words.listed("remarks").isdisjoint(words.words_of(column.word)[-1:])
    return is_remark and _is_balanced(column)


def _is_balanced(column: Field) -> bool:
    if not (column.repeats and 1 < column.levels <= _FEW_ROWS) or _NO_LABEL.match(
        column.text_at(0)
    ):
        return False
    return not np.ptp(np.bincount(column.labels.codes))


def _is_excuse(text: str) -> bool:
    own = [word for word in text.split() if word.isalpha()]
    return bool(_CENSORED.match(text)) or (len(own) > 1 and any(map(is_failure, own)))


def _counts_rows(column: Field, stack: Stack) -> bool:
    """Whether a column goes 0, 1, 2, … or 1, 2, 3, … down each table."""
    offsets = column.numbers.values - positions_in(stack.table)
    return bool(offsets[0] in (0, 1) and (offsets == offsets[0]).all())


def _find_designed(
    found: Columns, stack: Stack, settings: Settings, is_tidy: bool, spare: bool
) -> None:
    """Move to the labels the columns of numbers that the experimenter chose."""
    leads, last = True, max((own.position for own in found.labels if named_role(own)), default=0)
    for column in list(found.values):
        name, leads = column.word, leads or column.position < last
        # Before a column such as `cost`, one such as `local_search` may be a switch.
        is_name = words.is_name(name) and not (
            is_surely_metric(found.values[-1].word) and column.repeats and column.levels == 2
        )
        is_result = is_surely_metric(name) or is_name or words.is_run(name)
        is_result = (
            is_result
            or is_number(name)
            or any(find_name(n, [name]) for n in (*settings.metric, *settings.better))
        )
        if words.role_of(name) in ("budget", "clock"):
            continue
        if is_result or (spare and len(found.values) == 1) or not (leads or is_tidy):
            leads = False
        elif _is_designed(column, found, stack, leads):
            found.values.remove(column)
            found.labels.append(column)
        else:
            leads = False


def _is_result(column: Field, found: Columns, stack: Stack) -> bool:
    """Algorithms that all find the optimum repeat it as evenly as a design would."""
    name = column.word
    if is_metric(name) and not words.is_symbol(name):
        return True
    if mentions_metric(name):
        return found.is_closed or not (column.is_whole or _tells_apart(column, found, stack))
    if not found.is_closed or _counts_rows(column, stack):
        return False
    sides = (
        groups_of([own.labels for own, role in found.stated.items() if role == side], len(stack))
        for side in ("algorithm", "problem")
    )
    return all(varies_in(own, column.labels.codes).any() for own in sides)


def _is_designed(column: Field, found: Columns, stack: Stack, leads: bool) -> bool:
    name = column.word
    if _is_result(column, found, stack):
        return False
    is_short = len(stack) < 4 * (1 if name else len(stack.tables))
    if column.is_whole and not is_short and (_counts_rows(column, stack) or not leads):
        steps = np.diff(column.numbers.values)
        if _counts_rows(column, stack) or (steps == 1).all():
            return True
    # A column with blanks, such as a parameter that not every algorithm has, may repeat too.
    if len(stack) < 6 or not (column.repeats or column.numbers.states.max() == State.BLANK):
        return False
    codes = column.labels.codes
    counts = np.bincount(codes)
    if len(counts) == 1:
        return False
    if (
        not name
        and len(stack) > 2 * len(stack.tables) > 2
        and not varies_in(groups_of([stack.table], len(stack)), codes).any()
    ):
        return True
    stretches = np.diff(np.flatnonzero(starts_of(codes)), append=len(codes))
    if counts.min() == counts.max() > 1 or np.gcd.reduce(stretches) > 2:
        return True
    # It tells apart rows that have the same run and the same labels, and it is no budget.
    if not any(named_role(own) == "run" for own in found.labels):
        return False
    if any(words.role_of(own.word) == "budget" for own in found.values):
        return False
    return len(counts) <= 2 * _FEW_ROWS and _tells_apart(column, found, stack)


def _tells_apart(column: Field, found: Columns, stack: Stack) -> bool:
    """Whether it differs among rows that agree in the labels found so far."""
    return bool(varies_in(found.groups(stack), column.labels.codes).any())


def _find_limits(found: Columns, stack: Stack) -> None:
    """A column such as `iterations` is a setting if its few values tell repeated rows apart."""
    limits = [c for c in found.values[:-1] if words.role_of(c.word) in ("budget", "clock")]
    for column in (own for own in limits if own.repeats):
        groups = found.groups(stack)
        apart = count_distinct([groups, column.labels], len(stack))
        if column.levels <= _FEW_ROWS // 2 and apart == len(stack) > count_of(groups):
            found.values.remove(column)
            found.labels.append(column)


def _find_counter(found: Columns, stack: Stack, settings: Settings) -> None:
    """Find the column that rises among the rows that agree in their labels."""
    clocks = [c for c in found.values if words.role_of(c.word) in ("budget", "clock")]
    clocks = [c for c in clocks if c.is_numeric and not _is_asked_for(c, settings)]
    clocks.sort(key=lambda c: (words.role_of(c.word) != "budget", words.rank_in_role(c.word)))
    stated = [own for own, role in found.stated.items() if role == "budget"]
    if len(stated) > 1:
        raise InputError("--column budget takes one column.")
    if not stated and len(found.values) + ("value" in found.stated.values()) > 1:
        stated = [c for c in clocks if _is_budget(c, found, stack, settings)][:1]
    if stated:
        found.counter = stated[0]
        _drop_logged_labels(found, stack)
        if stated[0] in clocks and _may_count_runs(stated[0], clocks, found, stack):
            clocks = stated  # Then each time is that of a whole run.
        for column in clocks:
            if column is stated[0] or len(found.values) > 1:
                found.values.remove(column)
                found.left_out[column] = f"the budget is '{stated[0].name}'"
        found.left_out.pop(stated[0], None)
        return
    numeric = [c for c in found.labels if c.source == "column" and c.is_numeric and c.levels > 1]
    candidates = [c for c in numeric if not (named_role(c) or words.is_parameter(c.word))]
    candidates = [c for c in candidates if not (words.is_symbol(c.word) or blank(c.labels).any())]
    # What stands before the number of the run is a setting; its steps stand behind it.
    numbering = [own.position for own in found.labels if named_role(own) == "run"]
    candidates = [
        c for c in candidates if c.position > max(numbering, default=0) or c.levels > _FEW_ROWS
    ]
    candidates = [c for c in candidates if not is_setting(c, stack)]
    candidates.sort(key=lambda column: -column.levels)
    first = found.values[0] if len(found.values) > 1 else None
    if first and not (stack.tool or is_surely_metric(first.word) or words.is_name(first.word)):
        candidates.append(first)
    for column in candidates:
        if _rises(column, found, stack, settings):
            found.counter = column
            (found.labels if column in found.labels else found.values).remove(column)
            return
    for column in candidates:
        if column in found.labels and _starts_again(column, found, stack):
            found.labels.remove(column)
            found.counter, found.stated[column] = column, "budget"
            return


def _may_count_runs(column: Field, clocks: list[Field], found: Columns, stack: Stack) -> bool:
    """Whether neither the results nor the times make progress along a column of iterations."""
    is_numbered = any(named_role(own) in ("run", "fold") for own in found.labels)
    if len(clocks) < 2 or is_numbered or not words.key_of(column.word).startswith("iter"):
        return False
    groups = found.groups(stack)
    orders = (order_down([c.numbers.values], groups) for c in found.values if c is not column)
    return not any(own.one_way or own.drifts for own in orders)


def _starts_again(column: Field, found: Columns, stack: Stack) -> bool:
    """Whether it counts the steps of curves that stand one below the other."""
    groups = found.groups(stack, [own for own in found.labels if own is not column])
    steps, values, rises, falls = _moves(column, groups)
    if rises.sum() + falls.sum() < steps or not 0 < 3 * falls.sum() < rises.sum():
        return False
    if (values[1:][falls] != values[0]).any():
        return False
    order = in_group_order(groups)
    curves = np.concatenate([[0], np.cumsum(~rises)])
    return order_down([own.numbers.values[order] for own in found.values], curves).is_curve


def _firm_labels(found: Columns) -> list[Field]:
    return [own for own in found.labels if own.source != "column" or named_role(own)]


def _moves(column: Field, groups: np.ndarray) -> tuple[int, np.ndarray, np.ndarray, np.ndarray]:
    """The number of steps within groups, the values in their order, and which rise and fall."""
    order = in_group_order(groups)
    values, groups = column.numbers.values[order], groups[order]
    same = groups[1:] == groups[:-1]
    rises, falls = same & (values[1:] > values[:-1]), same & (values[1:] < values[:-1])
    return int(same.sum()), values, rises, falls


def _is_budget(column: Field, found: Columns, stack: Stack, settings: Settings) -> bool:
    """A column such as `evaluations` is a budget if it rises along the rows of each run."""
    if settings.rows == "steps":
        return True
    is_clock = words.role_of(column.word) == "clock"
    has_runs = any(named_role(own) in ("run", "fold") for own in found.labels) or bool(
        {"run", "fold", "pair"} & {*found.stated.values()}
    )
    for labels in (found.labels, _firm_labels(found)):
        groups = found.groups(stack, labels)
        length = len(stack) / count_of(groups)
        if length < (1.5 if labels is found.labels else 4):
            continue
        steps, values, rises, falls = _moves(column, groups)
        if is_clock:
            if not falls.any() and 2 * rises.sum() > steps and length >= (3 if has_runs else 10):
                return True
        elif has_runs and labels is found.labels:
            # Numbered runs with several budgets each are traces, even if they then prove faulty.
            return rises.sum() == steps or 2 * count_distinct(
                [groups, column.labels], len(stack)
            ) >= 3 * count_of(groups)
        elif 2 * rises.sum() > steps:
            # Without run numbers, the next run starts where the budget starts again.
            restarts = values[1:][falls]
            if (restarts == values[0]).all():
                return len(stack) >= (2 if values[0] <= 1 else 3) * (
                    count_of(groups) + len(restarts)
                )
            return bool(rises.sum() > _FEW_ROWS * falls.sum())
    return False


def _drop_logged_labels(found: Columns, stack: Stack) -> None:
    """What changes along a trace, such as a learning rate, does not tell runs apart."""
    assert found.counter is not None
    firm = _firm_labels(found)
    loose = [own for own in found.labels if own not in firm and own.levels > 1]
    for kept in [firm, *([own for own in found.labels if own is not c] for c in loose)][
        : len(loose) * 2
    ]:
        groups = found.groups(stack, [own for own in kept if own in found.labels])
        steps, _, rises, _ = _moves(found.counter, groups)
        if rises.sum() == steps:
            found.labels = [
                own
                for own in found.labels
                if own in kept
                or count_distinct([groups, own.labels], len(stack)) == count_of(groups)
            ]


def _rises(column: Field, found: Columns, stack: Stack, settings: Settings) -> bool:
    """Whether a column of no known name counts: it rises in each group, in a way no result does."""
    groups = found.groups(stack, [own for own in found.labels if own is not column])
    steps, values, rises, _ = _moves(column, groups)
    if not steps or rises.sum() < steps:
        return False
    if column in found.labels:
        return True
    if not np.isfinite(values).all():
        return False
    gaps = np.diff(values)[rises]
    is_even = column.is_whole and np.ptp(gaps) == 0 and steps > 2
    is_shared = count_of(groups) > 1 and column.levels <= steps / count_of(groups) + 1
    if is_even or (is_shared and steps > 2) or (stack.is_bare and settings.rows == "steps"):
        return True
    others = [own.numbers.values for own in found.values if own is not column]
    is_long = steps >= _FEW_ROWS * count_of(groups)
    is_key = column.position == 1 and not words.listed("counters").isdisjoint(
        words.words_of(column.word)
    )
    if not is_long or is_key:
        return is_long
    if column.is_whole:
        return order_down(others, groups).drifts
    if not (stack.is_bare and len(others) < 3):
        return False
    # These may be seconds, or results that rise with the optima of a suite's functions.
    sizes = np.bincount(groups)
    may_be_suite = sizes.min() == sizes.max() <= MOST_PROBLEMS and others[0][-1] > others[0][0]
    return order_down(others, groups).drifts and not may_be_suite
