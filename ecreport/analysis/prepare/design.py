"""The choices that the settings leave open, and the combinations that make no sense."""

from dataclasses import replace

from ecreport.analysis.grouping import keys_of
from ecreport.analysis.prepare.pairing import subject_labels
from ecreport.analysis.prepare.runs import AnalysedValues
from ecreport.model.analysis import Design, Measure
from ecreport.model.analysis_options import Centre
from ecreport.model.errors import InputError, did_you_mean, some_of
from ecreport.model.methods import PAIR_METHODS, pair_methods_of, pair_test_for
from ecreport.model.option import flag_of, for_metric
from ecreport.model.settings import Settings
from ecreport.model.study import Study


def design_of(study: Study, settings: Settings) -> Design:
    """Settle the control, the pairing and the tests from the labels alone, never the values."""
    control = _control(study, settings)
    fraction = _test_fraction(settings)
    single = _one_value_per_cell(study)
    if study.resampling and fraction is None and settings.test is None and not single:
        _refuse_unstated_folds(study)
    if single:
        _refuse_tests_of_runs(settings)
    elif settings.folds and study.resampling:
        _check_folds(study, settings.folds)
    if study.runs.empty and (settings.target or settings.scott_knott):
        flag = "--target" if settings.target else "--scott-knott"
        raise InputError(f"{flag} needs runs, and only published means are known. Leave it out.")
    paired_by = study.pairing
    if (
        fraction is not None
        and not paired_by
        and pair_test_for(_test_option(settings), paired=True)
    ):
        paired_by = study.resampling or ("run",)
    _check_test(study, settings, bool(paired_by), fraction)
    _check_alternative(settings, control, bool(paired_by))
    if settings.at and study.published is not None:
        rival = study.published["algorithm"].iloc[0]
        raise InputError(
            "--at needs traces, and published means have none. Leave out --at, or leave out "
            f"the published results with --exclude algorithm={rival}."
        )
    return Design(control, paired_by, fraction, settings.ranking_test or "sign", single)


def measures_of(
    prepared: AnalysedValues, study: Study, settings: Settings, design: Design
) -> tuple[Measure, ...]:
    """The prepared measures, each with its test and what it is ranked by."""
    compared = len(study.algorithms) > 1 and not design.one_value_per_cell
    measures = []
    for measure in prepared.measures:
        option = {"success": "success", "time": "wilcoxon"}.get(measure.kind)
        name = pair_test_for(option or _test_option(settings), bool(design.paired_by))
        assert name is not None
        test = PAIR_METHODS[name]
        rank_by: Centre = settings.rank_by or ("mean" if test.parametric else "median")
        if measure.kind == "success":
            rank_by = "mean"
        if rivals := _published_in(prepared, measure):
            _check_published(rivals, settings, design, compared and not test.takes_published)
            rank_by = "mean"
        if compared and test.takes_sigma and for_metric(settings.sigma, measure.name) is None:
            prefix = f"{measure.name}=" if len(study.metrics) > 1 else ""
            raise InputError(
                f"--test {settings.test} needs the known standard deviation of '{measure.name}'. "
                f"Add --sigma {prefix}X, or use --test t, which estimates it from the runs."
            )
        measures.append(replace(measure, test=name if compared else "", rank_by=rank_by))
    return tuple(measures)


def allows_split_plot(study: Study, settings: Settings) -> bool:
    """Whether the test has an independent form, which treatments with different subjects need."""
    return bool(study.factors) and pair_test_for(_test_option(settings), paired=False) is not None


def _test_option(settings: Settings) -> str:
    resampled = settings.folds is not None or settings.test_fraction is not None
    return settings.test or ("corrected-t" if resampled else "wilcoxon")


def _control(study: Study, settings: Settings) -> str | None:
    names = study.algorithms
    if settings.control is None:
        return names[0] if len(names) == 2 else None
    if settings.control not in names:
        raise InputError(
            f"--control: there is no algorithm '{settings.control}'. "
            + did_you_mean(settings.control, names)
        )
    return settings.control


def _test_fraction(settings: Settings) -> float | None:
    if settings.folds is None:
        return settings.test_fraction
    if settings.test_fraction is not None:
        raise InputError(
            "--folds and --test-fraction both state the design. Keep --folds for "
            "cross-validation, or --test-fraction for repeated random splits."
        )
    return 1 / settings.folds


def _one_value_per_cell(study: Study) -> bool:
    if study.published is not None and study.published["std"].notna().any():
        return False
    cells = keys_of(study.runs, "problem", "algorithm")
    # The first rows settle it for most studies.
    return not (study.runs.head(1000).duplicated(cells).any() or study.runs.duplicated(cells).any())


def _refuse_tests_of_runs(settings: Settings) -> None:
    for name in ("test", "alternative", "scott_knott"):
        if getattr(settings, name) != getattr(Settings(), name):
            instead = " --ranking-test chooses the test across problems." * (name == "test")
            raise InputError(
                f"{flag_of(name)} compares runs, and this study has one value for each problem "
                f"and algorithm. Leave it out, or give the runs.{instead}"
            )


def _check_folds(study: Study, folds: int) -> None:
    """Refuse more folds than the input has: 100 for 10 × 10 folds would undo the correction."""
    named = [name for name in study.resampling if "fold" in name.casefold()] or study.resampling
    counts = subject_labels(study, tuple(named)).nunique()
    if counts.max() < folds:
        raise InputError(
            f"--folds {folds}: the column '{counts.idxmax()}' has only {counts.max()} different "
            "values. Give the number of folds of one repetition or, if only some of them were "
            f"run, use --test-fraction {1 / folds:.3g}."
        )


def _refuse_unstated_folds(study: Study) -> None:
    raise InputError(
        f"The runs are folds or resamples ({some_of(study.resampling)}), which share their "
        "training data, so ordinary tests find winners that are not there. Add --folds K for "
        "K-fold cross-validation, or --test-fraction F for splits that hold out the share F. "
        "If the runs are independent after all, name a test: --test wilcoxon."
    )


def _check_test(study: Study, settings: Settings, paired: bool, fraction: float | None) -> None:
    option = _test_option(settings)
    methods = pair_methods_of(option)
    if fraction is None and any(method.allows_for_resampling for method in methods):
        raise InputError(
            f"--test {option} needs the share of the data that each run held out. Add --folds K "
            "or --test-fraction F, or use --test t if the runs share no training data."
        )
    if pair_test_for(option, paired) is None:
        if not paired:
            raise InputError(
                f"--test {option} is for paired runs. Say what they share with --paired-by COLUMN, "
                "or use --test dunn for independent runs."
            )
        other = pair_test_for(option, paired=False)
        instead = (
            "--test t"
            if other and PAIR_METHODS[other].parametric
            else "--test wilcoxon or --test nemenyi"
        )
        raise InputError(
            f"--test {option} is for independent runs, and --paired-by {','.join(study.pairing)} "
            f"says that they are paired. Use {instead}, or leave out --paired-by."
        )
    if settings.sigma and not any(method.takes_sigma for method in methods):
        raise InputError("Only the z test uses --sigma. Add --test z, or leave out --sigma.")
    if settings.scott_knott and fraction is not None:
        raise InputError(
            "--scott-knott needs independent runs, and folds share their training data. Leave it "
            "out: the corrected t test compares the algorithms on each problem."
        )


def _check_alternative(settings: Settings, control: str | None, paired: bool) -> None:
    if settings.alternative == "two-sided":
        return
    if control is None:
        raise InputError(
            f"--alternative {settings.alternative} needs a control. Add --control NAME, or leave "
            "out --alternative for two-sided tests."
        )
    test = pair_test_for(_test_option(settings), paired)
    if test is not None and PAIR_METHODS[test].covers_problem:
        instead = "t" if PAIR_METHODS[test].parametric else "wilcoxon"
        raise InputError(
            f"--test {settings.test} covers all pairs in both directions, so it has no one-sided "
            f"form. Use --test {instead}, or leave out --alternative."
        )


def _published_in(prepared: AnalysedValues, measure: Measure) -> list[str]:
    published = prepared.published
    if published is None:
        return []
    return list(published.loc[published["metric"] == measure.name, "algorithm"].unique())


def _check_published(rivals: list[str], settings: Settings, design: Design, unfit: bool) -> None:
    known = f"Only a published mean, standard deviation and n are known of {some_of(rivals)}"
    exclude = f"--exclude algorithm={rivals[0]}"
    if design.paired_by:
        raise InputError(
            f"{known}, so there are no runs to pair. Compare the samples as independent, with "
            f"--test t, or leave the published results out with {exclude}."
        )
    if unfit:
        raise InputError(
            f"{known}, and only a t test can compare those. Add --test t (or --test student), or "
            f"leave the published results out with {exclude}."
        )
    if settings.rank_by == "median":
        raise InputError(f"{known}, so there is no median to rank by. Use --rank-by mean.")
