"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from html import unescape
from itertools import product
from pathlib import PurePosixPath

from python_calamine import CalamineError, CalamineWorkbook, CellError

from ecreport.model.errors import InputError
from ecreport.model.ignored_warnings import ignored_warnings
from ecreport.readers.context import Context, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.formats.grid import Grid
from ecreport.readers.numbers import UNSAVED_FORMULA, text_of
from ecreport.readers.table import Table, place_of

Flaws = dict[tuple[int, int], str]

_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
)
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_UNSAVED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ODS_PART = re.compile(
    rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>(?:<text:p>([^<]*))?"
)
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,12})')


def read(file: InputFile, context: Context) -> list[Table]:
    data = file.read_bytes()
    try:
        flaws = _inspect(data, file) if data.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        # It announces a new default for merged ranges, which are not used here.
        with ignored_warnings(DeprecationWarning):
            sheets = {
                n: book.get_sheet_by_name(n).to_python(skip_empty_area=False, preserve_errors=True)
                for n in book.sheet_names
            }
    except InputError:
        raise
    except _DAMAGE:
        raise file.damaged("workbook") from None
    except BaseException as error:
        # A panic of the Rust library is no Exception, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise file.damaged("workbook") from None
    tables = []
    for name, cells in sheets.items():
        rows = [[c.value if isinstance(c, CellError) else text_of(c) for c in row] for row in cells]
        for (row, column), text in flaws.get(name, {}).items():
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = text
        found = Grid(file, context, name, "row").tables(range(1, len(rows) + 1), rows)
        if not found and any(map(any, rows)):
            context.skip(place_of(file.name, name), "holds no numbers")
        tables += found
    return tables


def _inspect(data: bytes, file: InputFile) -> dict[str, Flaws]:
    """Check the size, and find the cells that calamine would give as blanks."""
    flaws = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        file.refuse_size(sum(member.file_size for member in archive.infolist()))
        if "xl/workbook.xml" not in archive.namelist():
            return _inspect_ods(archive.read("content.xml"))
        links = _elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
        targets = {link["Id"]: link["Target"] for link in links}
        for sheet in _elements(archive.read("xl/workbook.xml"), "sheet"):
            xml = archive.read(str(PurePosixPath("/xl", targets[sheet["id"]]))[1:])
            # calamine fills the whole rectangle, however few cells it has.
            letters, rows = set(), 0
            for cell in _FILLED_CELL.finditer(xml):
                letters.add(cell[1])
                rows = max(rows, int(cell[2][:12]))
            refuse_too_many_values(rows * max(map(_column, letters), default=0))
            flaws[sheet["name"]] = {
                (int(row) - 1, _column(letter) - 1): UNSAVED_FORMULA
                for letter, row in _UNSAVED.findall(xml)
            }
    return flaws


def _inspect_ods(xml: bytes) -> dict[str, Flaws]:
    flaws: dict[str, Flaws] = {}
    own: Flaws = {}
    top = bottom = column = width = 0
    for part in _ODS_PART.finditer(xml):
        tag, attributes, text = part.groups(b"")
        count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            own = flaws[_elements(part[0], "table")[0]["name"]] = {}
            bottom = width = 0
        elif tag == b"table-row":
            top, bottom, column = bottom, bottom + count, 0
        else:
            column += count
            has_formula, has_value = b":formula=" in attributes, b":value-type=" in attributes
            if has_formula or has_value:
                width = max(width, column)
                refuse_too_many_values(bottom * width)
            if has_formula and (text.startswith((b"#", b"Err:")) or not has_value):
                cells = product(range(top, bottom), range(column - count, column))
                own |= dict.fromkeys(cells, text.decode() or UNSAVED_FORMULA)
    return flaws


def _elements(xml: bytes, tag: str) -> list[dict[str, str]]:
    """The attributes of each such element, without their namespaces."""
    return [
        {name: unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', element)}
        for element in re.findall(rf'<(?:\w+:)?{tag}\s(?:[^>"]|"[^"]*")*>', xml.decode())
    ]


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters[:9])))
