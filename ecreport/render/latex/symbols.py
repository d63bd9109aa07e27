"""How characters are spelled so that every engine and font encoding sets them with no package."""

# The oldest encoding, OT1, has other glyphs in the places of many of these. The text companion
# fonts would have them, but are bitmaps on small installations, which publishers reject.
_ASCII = {
    "\\": r"\textbackslash{}",
    "{": r"\{",
    "}": r"\}",
    "%": r"\%",
    "&": r"\&",
    "#": r"\#",
    "_": r"\_",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "$": r"$\$$",
    '"': r'\texttt{"}',
    "^": r"\texttt{\textasciicircum}",
    "~": r"\texttt{\textasciitilde}",
}

_TEXT = {
    "\N{NO-BREAK SPACE}": "~",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
    "\N{HYPHEN}": "-",
    "\N{NON-BREAKING HYPHEN}": r"\mbox{-}",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "…": r"\ldots{}",
    "¡": r"\textexclamdown{}",
    "¿": r"\textquestiondown{}",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
    "ı": r"\i{}",
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
}

_BEYOND_OT1 = """ð dh  Ð DH  đ dj  Đ DJ  þ th  Þ TH  ŋ ng  Ŋ NG  « guillemotleft  » guillemotright
    „ quotedblbase  € texteuro  £ textsterling  © textcopyright  ® textregistered
    ™ texttrademark"""

_MATHEMATICS = """α alpha  β beta  γ gamma  δ delta  ε varepsilon  ϵ epsilon  ζ zeta  η eta  θ theta
    ϑ vartheta  ι iota  κ kappa  λ lambda  μ mu  µ mu  ν nu  ξ xi  π pi  ϖ varpi  ρ rho  ϱ varrho
    σ sigma  ς varsigma  τ tau  υ upsilon  φ varphi  ϕ phi  χ chi  ψ psi  ω omega  Γ Gamma  Δ Delta
    ∆ Delta  Θ Theta  Λ Lambda  Ξ Xi  Π Pi  Σ Sigma  Υ Upsilon  Φ Phi  Ψ Psi  Ω Omega  ± pm  ∓ mp
    × times  ÷ div  · cdot  ⋅ cdot  • bullet  ∗ ast  ⋆ star  ∘ circ  ≈ approx  ∼ sim  ≃ simeq
    ≡ equiv  ≠ neq  ≤ leq  ≥ geq  ≪ ll  ≫ gg  ≺ prec  ≻ succ  ∝ propto  ∞ infty  ∈ in  ⊂ subset
    ⊆ subseteq  ∩ cap  ∪ cup  ∧ wedge  ∨ vee  ¬ neg  ⊕ oplus  ⊗ otimes  ∅ emptyset  ∀ forall
    ∃ exists  ∂ partial  ∇ nabla  √ surd  ∑ Sigma  ∏ Pi  ℓ ell  → rightarrow  ← leftarrow
    ↔ leftrightarrow  ↑ uparrow  ↓ downarrow  ⇒ Rightarrow  ⟨ langle  ⟩ rangle  † dagger
    ‡ ddagger  § mathsection  ¶ mathparagraph"""


def _commands(listing: str, form: str) -> dict[str, str]:
    words = listing.split()
    return {char: form % name for char, name in zip(words[::2], words[1::2], strict=True)}


SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", "0123456789+-=()ni", strict=True))
SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₖₘₙₚₜᵢⱼ", "0123456789+-=()aeoxkmnptij", strict=True))

RARE = r"\ecrare{%s}"
"""Marks a glyph that OT1 lacks."""

SYMBOLS = {
    **_ASCII,
    **_TEXT,
    **_commands(_BEYOND_OT1, RARE % r"\%s"),
    **_commands(_MATHEMATICS, r"$\%s$"),
    **{char: f"$^{{{base}}}$" for char, base in SUPERSCRIPTS.items()},
    **{char: f"$_{{{base}}}$" for char, base in SUBSCRIPTS.items()},
    "−": "$-$",
    "°": r"$^\circ$",
    "′": "$'$",
    "½": "$^1$/$_2$",
}

OGONEK = "\N{COMBINING OGONEK}"
CEDILLA = "\N{COMBINING CEDILLA}"
ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING DOT BELOW}": "d",
    "\N{COMBINING COMMA BELOW}": "textcommabelow",
    CEDILLA: "c",
    OGONEK: "k",
}
