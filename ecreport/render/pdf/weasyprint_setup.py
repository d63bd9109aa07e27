"""WeasyPrint, set up to typeset our templates and to read nothing but our fonts."""

import ctypes.util
import sys
from pathlib import Path
from typing import Any

from jinja2 import Environment

from ecreport.model.errors import OutputError
from ecreport.render.pdf.fonts import font_files
from ecreport.render.templating import fill

_INSTALL = {
    "darwin": "brew install pango; then use Homebrew's Python, or tell any other where the library "
    "is: export DYLD_FALLBACK_LIBRARY_PATH=$(brew --prefix)/lib:$DYLD_FALLBACK_LIBRARY_PATH",
    "win32": "install MSYS2 from msys2.org, then run in its UCRT64 shell: "
    "pacman -S mingw-w64-ucrt-x86_64-pango; if it is not in C:\\msys64, set "
    "WEASYPRINT_DLL_DIRECTORIES to its folder ucrt64\\bin",
}
_INSTALL_ON_LINUX = (
    "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 (Debian, Ubuntu), "
    "sudo dnf install pango (Fedora) or, without root, install ecreport in a conda environment "
    "after conda install -c conda-forge weasyprint"
)
_INSTALL_IN_CONDA = "conda install -c conda-forge weasyprint"


def _how_to_install_pango() -> str:
    # WeasyPrint's manual offers its conda package, which brings Pango, on Linux and macOS only.
    if sys.platform != "win32" and Path(sys.prefix, "conda-meta").is_dir():
        return _INSTALL_IN_CONDA
    return _INSTALL.get(sys.platform, _INSTALL_ON_LINUX)


def load_weasyprint() -> Any:
    """The module, or an OutputError that says how to install the library that it lacks."""
    try:
        import weasyprint
    except OSError as error:
        raise OutputError(
            "The PDF needs the Pango library, which could not be loaded. To get it: "
            f"{_how_to_install_pango()}. "
            "Or leave the PDF out with --format html,latex,csv."
        ) from error
    return weasyprint


def skip_library_search() -> None:
    """Spare WeasyPrint's import some thirty calls of ldconfig, gcc and ld. For our own process.

    It tries the names that its libraries have on other systems first, and has each searched for.
    Those on Linux need no search.
    """
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None


class StyleSheet:
    """Parsed CSS, with the fonts that it names loaded."""

    def __init__(self, css: str) -> None:
        self.css = css
        self._weasyprint = weasyprint = load_weasyprint()

        class OnlyOurFonts(weasyprint.URLFetcher):  # type: ignore[misc,name-defined]
            def fetch(self, url: str, headers: object = None) -> Any:
                file = font_files()[url.removeprefix("font:")]
                return weasyprint.urls.URLFetcherResponse(url, file.read_bytes())

        self._fetcher = OnlyOurFonts()
        self._fonts = weasyprint.text.fonts.FontConfiguration()
        self._counters = weasyprint.css.counters.CounterStyle()
        self._style = weasyprint.CSS(
            string=css,
            url_fetcher=self._fetcher,
            font_config=self._fonts,
            counter_style=self._counters,
        )

    def lay_out(self, markup: str) -> Any:
        """HTML in this style, as a `weasyprint.Document`."""
        html = self._weasyprint.HTML(string=markup, url_fetcher=self._fetcher)
        return html.render(
            font_config=self._fonts, counter_style=self._counters, stylesheets=[self._style]
        )


class TemplateRenderer:
    """Lays out templates, all with the same style sheet and fonts."""

    def __init__(self, templates: Environment, style: StyleSheet, **context: Any) -> None:
        self._templates, self._style, self._context = templates, style, context

    def lay_out(self, template: str, **context: Any) -> Any:
        """Fill a template and lay it out, as a `weasyprint.Document`."""
        return self._style.lay_out(fill(self._templates, template, **self._context, **context))
