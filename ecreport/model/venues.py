"""The document classes that tables and figures must fit. Lengths are TeX points unless stated.

Where a class has several layouts, each length is that of the tightest one.
"""

from dataclasses import dataclass, replace

BIG_POINTS_PER_POINT = 72 / 72.27
_FIGURE_CAPTION_LINES = 8


@dataclass(frozen=True)
class Typeface:
    """The fonts that a venue's tables may come out in, which are measured together."""

    name: str
    select: str = ""
    """LaTeX that switches to it, where the class cannot be relied on to do so."""
    minus: str = "$-$"
    plus: str = "$+$"
    """The signs within numbers, which must be equally wide for the digits to line up."""


MODERN = Typeface("modern", plus="+")
# acmart falls back to Computer Modern where Libertine is not installed.
LIBERTINE = Typeface("libertine")
# Under XeLaTeX and LuaLaTeX, IEEEtran loses Times, and bold with it.
TIMES = Typeface("times", r"\usefont{T1}{ptm}{m}{n}")


@dataclass(frozen=True)
class Venue:
    """The page and the type of one document class."""

    document_class: str
    class_options: str
    typeface: Typeface
    text_width: float
    column_width: float
    text_height: float
    caption_size: float
    caption_leading: float
    caption_number_lines: int = 0
    """Lines that "Table 1" takes for itself."""
    caption_gap: float = 0
    """To add under a table's caption, where the class expects captions to stand below."""
    caption_space: float = 18
    """All the space above and below a caption, with that gap."""
    caption_is_emphasised: bool = False
    """Captions are in bold or small capitals, which are wider."""
    always_wide: bool = False
    """The class comes in one column or two, and only starred floats have their width in both."""
    page_setup: str = ""
    """LaTeX that gives the class this page, for a venue whose own style TeX Live lacks."""

    def is_wide(self, width: float) -> bool:
        """Whether something of this width needs table* or figure*."""
        return self.always_wide or width > self.column_width

    @property
    def figure_width(self) -> int:
        """The widest figure, in big points."""
        return int(self.text_width * BIG_POINTS_PER_POINT)

    @property
    def figure_column_width(self) -> int:
        """The widest figure that stays in one column, in big points."""
        return int(self.column_width * BIG_POINTS_PER_POINT)

    @property
    def figure_height(self) -> int:
        """The tallest figure that leaves room for its caption, in big points."""
        caption = (_FIGURE_CAPTION_LINES + 1) * self.caption_leading
        return int((self.text_height - caption) * BIG_POINTS_PER_POINT)


def _page(width: float, height: float) -> str:
    paper = f"paperwidth={max(width + 80, 614.3):g}pt,paperheight=795pt"
    text = f"textwidth={width:g}pt,textheight={height:g}pt"
    return rf"\usepackage[{paper},{text},centering]{{geometry}}"


VENUES = {
    # class, options, typeface; text width, column width, text height; caption size and leading
    "article": Venue("article", "", MODERN, 345, 345, 541, 11, 14.5, caption_gap=5),
    "ieee": Venue(
        "IEEEtran",
        "journal",
        TIMES,
        516,
        252,
        672,
        8,
        10,
        caption_number_lines=1,
        caption_space=14,
        caption_is_emphasised=True,
    ),
    "acm": Venue(
        "acmart", "sigconf,nonacm", LIBERTINE, 506.2, 241.1, 626, 9, 11, caption_is_emphasised=True
    ),
    "lncs": Venue("llncs", "", MODERN, 347.1, 347.1, 549, 9, 11, caption_space=22),
    "elsevier": Venue(
        "elsarticle", "", MODERN, 345, 345, 548, 10, 14.5, caption_gap=5, always_wide=True
    ),
    "elsevier-5p": Venue("elsarticle", "5p", MODERN, 522, 252, 682, 8, 10, caption_gap=5),
    # The layout `manuscript` is wider than `acmsmall`, and less tall.
    "acm-small": Venue("acmart", "acmsmall,nonacm", LIBERTINE, 395.8, 395.8, 560, 9, 13.75),
    "neurips": Venue(
        "article",
        "",
        TIMES,
        text_width=397.4,
        column_width=397.4,
        text_height=650,
        caption_size=10,
        caption_leading=12,
        caption_gap=5,
        page_setup=_page(397.48, 650.43) + r"\renewcommand{\rmdefault}{ptm}",
    ),
}


def venue_of(choice: str | float) -> Venue:
    """The venue of a name or, for a text width, an article that is so wide."""
    if isinstance(choice, str):
        return VENUES[choice]
    article = VENUES["article"]
    page = _page(choice, article.text_height)
    return replace(article, text_width=choice, column_width=choice, page_setup=page)
