"""Mends the PDF of figures whose text needed an installed font with PostScript outlines.

Matplotlib embeds such a font, as Noto CJK is, under the label of TrueType. Some readers then show
other glyphs, and publishers' checks refuse the file. So its outlines are converted.
"""

from io import BytesIO

import pikepdf
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable

_TOLERANCE = 1.0
"""In the font's units, of which an em has a thousand."""


def with_truetype_fonts(document: bytes) -> bytes:
    with pikepdf.open(BytesIO(document)) as pdf:
        for each in pdf.objects:
            if isinstance(each, pikepdf.Dictionary) and "/FontFile2" in each:
                font = each.FontFile2.read_bytes()
                if font.startswith(b"OTTO"):
                    font = _converted(font)
                    each.FontFile2.write(font)
                    each.FontFile2.Length1 = len(font)
        file = BytesIO()
        pdf.save(file, deterministic_id=True)
    return file.getvalue()


def _converted(content: bytes) -> bytes:
    """The font with TrueType outlines.

    The glyphs keep their numbers, by which the pages refer to them.
    """
    font = TTFont(BytesIO(content), recalcTimestamp=False)
    outlines, glyphs = font.getGlyphSet(), newTable("glyf")
    glyphs.glyphOrder, glyphs.glyphs = font.getGlyphOrder(), {}
    for name in glyphs.glyphOrder:
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, _TOLERANCE, reverse_direction=True))
        glyphs[name] = pen.glyph()
    font["glyf"], font["loca"] = glyphs, newTable("loca")
    for table in {"CFF ", "VORG"} & set(font.keys()):
        del font[table]
    font.sfntVersion, limits = "\0\1\0\0", font["maxp"]
    limits.tableVersion, limits.maxZones = 0x10000, 1
    for unused in ("TwilightPoints", "Storage", "FunctionDefs", "InstructionDefs", "StackElements"):
        setattr(limits, f"max{unused}", 0)
    limits.maxSizeOfInstructions = 0
    file = BytesIO()
    font.save(file)
    return file.getvalue()
