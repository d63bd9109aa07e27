"""What the HTML report and the PDF, which is typeset from HTML, both need to write text."""

from jinja2 import Environment

from ecreport.model.text import plain
from ecreport.render.prose import STATUS_WORDS, check_text, doi_address, reference_text, spans
from ecreport.render.templating import environment
from ecreport.render.times import whole_part

__all__ = ["html_templates", "spans", "whole_part"]


def html_templates(overrides: str | None) -> Environment:
    """Templates that escape all they are given."""
    templates = environment(overrides, autoescape=True)
    templates.filters |= {
        "spans": spans,
        "plain": plain,
        "kind": _kind,
        "status_word": STATUS_WORDS.get,
        "check_text": check_text,
        "reference_text": reference_text,
        "doi_address": doi_address,
    }
    return templates


def _kind(block: object) -> str:
    return type(block).__name__.lower()
