"""What is known of each statistical method apart from its arithmetic, declared once.

The analysis reads here how a test may be used, and the composer what to call it and what to cite.
Titles are in the markup of the composer's `say`, and sources are keys of its references.
"""

from typing import Literal, NamedTuple

Test = Literal[
    "wilcoxon",
    "brunner-munzel",
    "t",
    "student",
    "corrected-t",
    "ranked-t",
    "z",
    "tukey",
    "scheffe",
    "dunn",
    "nemenyi",
]
"""The choices of `--test`. With the design, each stands for one of `PAIR_METHODS`."""

RankingTest = Literal["sign", "wilcoxon", "nemenyi", "mean-ranks", "quade", "aligned-ranks"]
Correction = Literal["holm", "bonferroni", "sidak", "hochberg", "shaffer", "finner", "bh", "none"]

BayesianTest = Literal["signed-rank", "sign", "correlated-t"]
POSTERIOR_DRAWS = 50_000
PRIORS: dict[BayesianTest, float] = {"signed-rank": 0.5, "sign": 1.0}
"""A prior is so many imagined problems on which the two algorithms tie."""


class Method(NamedTuple):
    """A method of which the report needs only the name, the source and the statistic's symbol."""

    title: str
    source: str = ""
    symbol: str = ""
    detail: str = ""
    """What follows its name in the report's methods."""


class PairMethod(NamedTuple):
    """A test of two samples on one problem."""

    title: str
    source: str
    symbol: str
    options: tuple[Test | Literal["success"], ...]
    """The values of `--test` that choose it; `success` for a metric that is true or false."""
    omnibus: str | None = None
    """The test of all algorithms that goes with it: a key of `OMNIBUS_METHODS`."""
    paired: bool = False
    parametric: bool = False
    takes_published: bool = False
    """It needs only each sample's mean, standard deviation and size."""
    covers_problem: bool = False
    """Its p-value already allows for all pairs on the problem, and it has no one-sided form."""
    assumes_equal_spread: bool = False
    """Its null is equal distributions, so its wins are checked by the Brunner-Munzel test."""
    equivalence_by: str | None = None
    """The test for `--margin`, where this one also depends on the other algorithms."""
    takes_sigma: bool = False
    """It needs the known standard deviation that `--sigma` gives."""
    allows_for_resampling: bool = False
    """It corrects for runs that share training data, and needs the share that each held out."""
    needs_complete_subjects: bool = False
    """It ranks all algorithms within a subject, so it drops a subject that lacks one of them."""
    estimates_rank_spread: bool = False
    """It divides by the spread of the ranks, and so is undefined where they have none."""
    has_exact_form: bool = False
    """Its p-value is exact or approximate by the case, and the report says which."""
    detail: str = ""
    """What follows its name in the report's methods."""

    @property
    def compares_means(self) -> bool:
        """Whether it compares means, of which a success rate is one."""
        return self.parametric or "success" in self.options

    @property
    def needs_spread(self) -> bool:
        """Whether it is undefined for samples whose runs do not vary."""
        return self.parametric or self.estimates_rank_spread


class PostHocMethod(NamedTuple):
    """A test of two algorithms across problems."""

    title: str
    source: str
    on_mean_ranks: bool = False
    """It compares ranks among all algorithms, and not the pair's own values."""
    covers_all_pairs: bool = False
    """Its p-value already allows for all pairs, so no correction follows."""
    counts_wins: bool = False
    """It is the sign test of the pair's wins and losses, by which the other tests are checked."""
    equivalence_title: str = "sign"
    """The name of the one-sided test that `--margin` uses with it."""
    rank_column: str = ""
    """The column of the table `ranks` that it compares, if that is not the plain mean rank."""
    rank_heading: str = ""
    """The heading of that column in the report."""
    remark: str = ""
    """A further sentence on it for the report's methods."""


def _t_test(title: str, source: str, option: Test, omnibus: str) -> PairMethod:
    return PairMethod(title, source, "t", (option,), omnibus, parametric=True, takes_published=True)


def _after_anova(title: str, source: str, symbol: str, option: Test) -> PairMethod:
    return PairMethod(
        title,
        source,
        symbol,
        (option,),
        "anova",
        parametric=True,
        covers_problem=True,
        equivalence_by="student",
    )


PAIR_METHODS = {
    "mann-whitney": PairMethod(
        "Mann–Whitney *U* test",
        "mann1947",
        "U",
        ("wilcoxon",),
        "kruskal-wallis",
        assumes_equal_spread=True,
        has_exact_form=True,
    ),
    "brunner-munzel": PairMethod(
        "Brunner–Munzel permutation test",
        "brunner2000,neubert2007",
        "W",
        ("brunner-munzel",),
        "kruskal-wallis",
        has_exact_form=True,
    ),
    "signed-rank": PairMethod(
        "Wilcoxon signed-rank test",
        "wilcoxon1945",
        "V",
        ("wilcoxon",),
        "friedman",
        paired=True,
        has_exact_form=True,
        detail=", dropping zero differences",
    ),
    "welch": _t_test("Welch *t* test", "welch1947", "t", "welch-anova"),
    "student": _t_test("pooled-variance *t* test", "student1908", "student", "anova"),
    "paired-t": PairMethod(
        "paired *t* test",
        "student1908",
        "t",
        ("t", "student"),
        "rm-anova",
        paired=True,
        parametric=True,
    ),
    "corrected-t": PairMethod(
        "corrected resampled *t* test",
        "nadeau2003",
        "t",
        ("corrected-t",),
        paired=True,
        parametric=True,
        allows_for_resampling=True,
    ),
    "ranked-t": PairMethod(
        "*t* test on ranks",
        "conover1981",
        "t",
        ("ranked-t",),
        "kruskal-wallis",
        assumes_equal_spread=True,
        estimates_rank_spread=True,
    ),
    "z": PairMethod("*z* test", "", "z", ("z",), parametric=True, takes_sigma=True),
    "paired-z": PairMethod(
        "paired *z* test", "", "z", ("z",), paired=True, parametric=True, takes_sigma=True
    ),
    "tukey": _after_anova("Tukey–Kramer test", "kramer1956", "q", "tukey"),
    "scheffe": _after_anova("Scheffé test", "scheffe1953", "F", "scheffe"),
    "dunn": PairMethod(
        "Dunn test",
        "dunn1964",
        "z",
        ("dunn",),
        "kruskal-wallis",
        assumes_equal_spread=True,
        equivalence_by="mann-whitney",
    ),
    "nemenyi": PairMethod(
        "Nemenyi test",
        "nemenyi1963",
        "q",
        ("nemenyi",),
        "friedman",
        paired=True,
        covers_problem=True,
        equivalence_by="signed-rank",
        needs_complete_subjects=True,
    ),
    "fisher": PairMethod("Fisher exact test", "fisher1935", "", ("success",), "kruskal-wallis"),
    "mcnemar": PairMethod(
        "exact McNemar test", "mcnemar1947", "", ("success",), "friedman", paired=True
    ),
}
"""By the name that the `test` column gives."""

OMNIBUS_METHODS = {
    "kruskal-wallis": Method("Kruskal–Wallis test", "kruskal1952", "H"),
    "friedman": Method("Friedman test", "friedman1937", "χ²", " (corrected for ties)"),
    "iman-davenport": Method("Iman–Davenport test", "iman1980", "F"),
    "quade": Method("Quade test", "quade1979", "F"),
    "aligned-ranks": Method("Friedman aligned-ranks test", "hodges1962", "T"),
    "anova": Method("one-way ANOVA", "", "F"),
    "welch-anova": Method("Welch ANOVA", "", "F"),
    "rm-anova": Method("repeated-measures ANOVA (Greenhouse–Geisser)", "greenhouse1959", "F"),
}

POST_HOC_METHODS: dict[RankingTest, PostHocMethod] = {
    "nemenyi": PostHocMethod(
        "Nemenyi test", "nemenyi1963,demsar2006", on_mean_ranks=True, covers_all_pairs=True
    ),
    "mean-ranks": PostHocMethod("*z* test on mean ranks", "demsar2006", on_mean_ranks=True),
    "sign": PostHocMethod("exact sign test", "demsar2006", counts_wins=True),
    "wilcoxon": PostHocMethod(
        "Wilcoxon signed-rank test", "wilcoxon1945,demsar2006", equivalence_title="signed-rank"
    ),
    "quade": PostHocMethod(
        "*z* test on Quade’s weighted ranks",
        "derrac2011",
        on_mean_ranks=True,
        rank_column="mean_quade_rank",
        rank_heading="Quade rank",
    ),
    "aligned-ranks": PostHocMethod(
        "*z* test on aligned ranks",
        "derrac2011",
        on_mean_ranks=True,
        rank_column="mean_aligned_rank",
        rank_heading="Aligned rank",
        remark="Its standard error is the exact one under permutations within each problem "
        "[@hodges1962].",
    ),
}

BAYESIAN_METHODS: dict[BayesianTest, Method] = {
    "signed-rank": Method("Bayesian signed-rank test", "benavoli2017"),
    "sign": Method("Bayesian sign test", "benavoli2017"),
    "correlated-t": Method("Bayesian correlated *t* test", "corani2015"),
}

CORRECTION_METHODS: dict[Correction, Method] = {
    "holm": Method("Holm’s correction", "holm1979"),
    "bonferroni": Method("the Bonferroni correction", "dunn1961"),
    "sidak": Method("Šidák’s correction", "sidak1967"),
    "hochberg": Method("Hochberg’s correction", "hochberg1988"),
    "shaffer": Method("Shaffer’s correction", "shaffer1986"),
    "finner": Method("Finner’s correction", "finner1993"),
    "bh": Method("Benjamini–Hochberg control of the false discovery rate", "benjamini1995"),
    "none": Method("no correction for multiple comparisons"),
}


def pair_methods_of(option: str | None) -> list[PairMethod]:
    """The tests that a value of `--test` can stand for, whether or not the runs are paired."""
    return [method for method in PAIR_METHODS.values() if option in method.options]


def pair_test_for(option: str, paired: bool) -> str | None:
    """The test that a value of `--test`, or `success`, stands for; None if none fits the design."""
    fitting = (n for n, m in PAIR_METHODS.items() if option in m.options and m.paired == paired)
    return next(fitting, None)
