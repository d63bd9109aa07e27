"""Makes a Word or Excel file, which is a zip archive, the same from every build."""

from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ecreport.render.prose import printable

PROPERTIES_PART = "docProps/core.xml"
SHADES = ("", "E6E6E6", "C4C4C4")
"""The colour of each `Cell.shade`."""

_PROPERTIES = (
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<cp:coreProperties '
    'xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title></cp:coreProperties>'
)
_LONGEST_PROPERTY = 255


def without_author_or_time(content: bytes, title: str) -> bytes:
    """The file with the title as its only property, and the zip format's first day on each part."""
    properties = _PROPERTIES.format(escape(printable(title)[:_LONGEST_PROPERTY])).encode()
    written = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(written, "w") as new:
        for name in old.namelist():
            entry = ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = 0
            entry.compress_type = ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED
            new.writestr(entry, properties if name == PROPERTIES_PART else old.read(name))
    return written.getvalue()
