"""What the runs mean: which failed, which are infeasible, and which labels the study needs.

Every step takes a Study and gives one, so none depends on how the files were laid out.
"""

from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.meaning.cut_short import with_cut_short_runs
from ecreport.readers.meaning.indicators import refuse_opposite_indicators
from ecreport.readers.meaning.odd_values import refuse_other_scales, with_failure_codes
from ecreport.readers.meaning.privacy import with_used_columns
from ecreport.readers.meaning.quick_runs import refuse_hidden_status
from ecreport.readers.meaning.status import with_failed_times, with_solved_as_label, with_status
from ecreport.readers.meaning.violation import with_violation


def interpreted(study: Study, settings: Settings, base: Study | None = None) -> Study:
    """The study as it is analysed and stored. `base` is the archived study that it extends.

    Columns of status arrive among the attributes. Those of constraints arrive as metrics, as
    attributes, or from an archive as the `violation` of the runs.
    """
    study = with_violation(study, settings)
    study = with_status(with_solved_as_label(study, settings), settings, base)
    refuse_hidden_status(study, settings)
    study = with_failure_codes(study, settings, base)
    if base is None or len(study.runs) > len(base.runs):
        refuse_other_scales(study, settings)
    study = with_cut_short_runs(study, settings)
    study = with_failed_times(study)
    refuse_opposite_indicators(study, settings)
    return with_used_columns(study, settings, base)
