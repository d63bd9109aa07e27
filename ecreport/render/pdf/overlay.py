"""Lays Matplotlib's figures over the blanks in the typeset pages."""

import io

import pikepdf

from ecreport.render.pdf.laid_out import LaidOut


def assemble(laid_out: LaidOut, figure_pages: bytes) -> bytes:
    """Fill the blanks from a PDF that has a page for each of the document's figures."""
    if not figure_pages:
        return laid_out.pdf
    with (
        pikepdf.open(io.BytesIO(laid_out.pdf)) as report,
        pikepdf.open(io.BytesIO(figure_pages)) as figures,
    ):
        pages, drawings = list(report.pages), list(figures.pages)
        for number in {blank.page: None for blank in laid_out.blanks.values()}:
            # WeasyPrint's pages share their resources, and end with their axes turned over.
            page = pages[number]
            page.Resources = pikepdf.Dictionary(dict(page.Resources.items()))
            page.Resources.XObject = pikepdf.Dictionary(dict(page.Resources.XObject.items()))
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(b"\nQ\n")
        for index, blank in laid_out.blanks.items():
            # `Page.add_overlay` would do, but it makes up a random name.
            page, name = pages[blank.page], pikepdf.Name(f"/Figure{index + 1}")
            form = report.copy_foreign(drawings[index].as_form_xobject())
            page.Resources.XObject[name] = form
            box = pikepdf.Rectangle(*blank[1:])
            page.contents_add(
                page.calc_form_xobject_placement(
                    form,
                    name,
                    box,
                    invert_transformations=True,
                    allow_shrink=True,
                    allow_expand=True,
                )
            )
        output = io.BytesIO()
        report.save(
            output, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate
        )
    return output.getvalue()
