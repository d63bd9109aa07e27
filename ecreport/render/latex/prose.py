"""Running text to LaTeX: captions, notes and paragraphs, whose lines TeX breaks."""

import re
from dataclasses import dataclass

from ecreport.model.text import Cite, Inline, Link, Name, Styled, Text
from ecreport.render.latex.escaping import escape, normalised

_STYLE_COMMANDS = {"italic": "textit", "bold": "textbf", "code": "texttt"}
LONGEST_WORD = 16
_SHORTEST_JOINTED = 9

_LONG_WORD = re.compile(rf"([^ ]{{{LONGEST_WORD + 1},}})")
_JOINT = re.compile(r"(?<=[-_/,;:+=|\\)\]])(?![-_/,;:+=|\\)\]])|(?<=[a-z])(?=[A-Z])")
_RELATION = re.compile(r" = (?=\d)")
_DEFAULT_PREFIX = "ecreport"


@dataclass(frozen=True)
class Labels:
    """Names the labels and citation keys of one study."""

    name: str | None

    @property
    def prefix(self) -> str:
        """The study's name, with the code of each character that a label cannot hold."""
        name = self.name or _DEFAULT_PREFIX
        return re.sub(r"[^A-Za-z0-9.-]", lambda match: f"+{ord(match[0]):x}+", name)

    def of(self, kind: str, key: str) -> str:
        return f"{kind[:3]}:{self.prefix}:{key}"

    def citation(self, key: str) -> str:
        return f"{self.prefix}:{key}"

    def cited(self, key: str) -> str:
        """What \\cite is given: in one study of several, the key of the first to cite the work."""
        return f"\\ecwork{{{key}}}" if self.name else self.citation(key)


def fragments(word: str, longest: int = LONGEST_WORD, at_joints: bool = False) -> list[str]:
    """The pieces between which a long word may be broken, at its joints where it has any."""
    if len(word) <= (min(_SHORTEST_JOINTED, longest) if at_joints else longest):
        return [word]
    pieces = []
    for piece in filter(None, _JOINT.split(word)):
        step = len(piece) if len(piece) <= longest else max(longest // 3, 1)
        pieces += [piece[start : start + step] for start in range(0, len(piece), step)]
    return pieces


def breakable(text: str) -> str:
    """Escaped text in which no word is too long for a line."""
    parts = _LONG_WORD.split(normalised(text))
    parts[::2] = map(escape, parts[::2])
    parts[1::2] = (r"\allowbreak{}".join(map(escape, fragments(word))) for word in parts[1::2])
    return "".join(parts)


def styled(latex: str, style: str) -> str:
    """The LaTeX in a style.

    A single italic letter is a symbol, which a caption in small capitals must leave alone.
    """
    if style == "italic" and len(latex) == 1 and latex.isalpha():
        return f"${latex}$"
    return f"\\{_STYLE_COMMANDS[style]}{{{latex}}}"


def prose(text: Text, labels: Labels) -> str:
    """Running text as LaTeX."""
    latex = "".join(_inline(part, labels) for part in text)
    return _RELATION.sub(r"~=~", latex).replace(r" \cite{", r"~\cite{")


def _inline(part: Inline, labels: Labels) -> str:
    match part:
        case str():
            return breakable(part)
        case Name(latex=str(latex)):
            return f"{{{latex}}}"
        case Name():
            return breakable(part.text)
        case Styled():
            return styled(breakable(part.text), part.style)
        case Cite():
            return f"\\cite{{{','.join(map(labels.cited, part.keys))}}}"
        case Link():
            # The paper may leave that table or figure out.
            label = labels.of(part.kind, part.key)
            return (
                f"\\ifcsname r@{label}\\endcsname {part.kind.title()}~\\ref{{{label}}}"
                f"\\else {escape(part.text)} of the report\\fi{{}}"
            )
