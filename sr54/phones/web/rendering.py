"""Renders a page as HTML or JSON: whole at first, and then only the parts that have changed."""

import time
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec import json

from core.model.monitors import worsening_boxes
from sr54.phones.table.moves.catalog import MOVES, is_sent_at_a_tap
from sr54.phones.table.moves.forms import MoveForm
from sr54.phones.table.page import Page
from sr54.players.handout import PagePart
from sr54.words import i18n, sentences
from sr54.words.amounts import amount
from sr54.words.terms import word

TEMPLATES = Path(__file__).with_name("templates")
# Each part of the page, which is a template and an element's id, with the fields that it shows
PARTS = {
    "banner": (
        "stage",
        "round",
        "clock",
        "paused",
        "turn",
        "next",
        "order",
        "you",
        "held",
        "timer",
    ),
    "seats": ("seats",),
    "held": ("held", "you"),
    "vitals": ("you", "sheet", "stage"),
    "order": ("order", "stage"),
    "matrix": ("matrix",),
    "latest": ("results",),
    "results": ("results", "magic", "summary"),
    "sheet": ("sheet",),
    "ratings": ("sheet",),
    "belongings": ("sheet",),
    "sheet_edit": ("sheet_edit", "you", "held"),
    "moves": ("moves", "likely", "again"),
    "proposal": ("proposal", "reply"),
    "asked": ("asked", "splits", "counters", "notices", "held"),
}
_WITH_NO_SEAT = "banner", "seats", "latest", "order", "matrix", "results"


@cache
def _jinja_environment() -> Environment:
    """Return the shared Jinja environment, which escapes HTML and has the wording functions."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        _=i18n._,
        pgettext=i18n.pgettext,
        language=i18n.language,
        word=word,
        amount=amount,
        worsening_boxes=worsening_boxes,
        hits=sentences.hit_count_text,
        dice=sentences.dice_count_text,
        move_title=lambda do: MOVES[do].title(),
        is_sent_at_a_tap=is_sent_at_a_tap,
    )
    environment.filters["json"] = lambda value: json.encode(value, enc_hook=str).decode()
    return environment


def render(template: str, **values: object) -> str:
    """Render the template of this name as HTML, without indentation or blank lines."""
    html = _jinja_environment().get_template(f"{template}.html").render(values)
    return "\n".join(filter(None, map(str.strip, html.split("\n"))))


@lru_cache(maxsize=128)  # most parts are the same for every reader, and from step to step
def _render_part(id: str, _language: str, *values: object) -> str:
    """Render one part of the page. `_language` is there only for the cache's key."""
    return render(id, **dict(zip(PARTS[id], values, strict=True)))


def render_parts(page: Page) -> dict[str, str]:
    """Return the HTML of each part that this page shows, by element id."""
    ids = [id for id in PARTS if id != "seats"] if page.you else _WITH_NO_SEAT
    return {
        id: _render_part(id, i18n.language(), *(getattr(page, field) for field in PARTS[id]))
        for id in ids
    }


def render_page(page: Page) -> str:
    """Return the whole HTML document of a page, with all of its parts."""
    escaped = {id: Markup(html) for id, html in render_parts(page).items()}
    return render("page", parts=escaped, you=page.you, version=page.version)


def as_json(value: PagePart) -> bytes:
    return json.encode(value, enc_hook=str)  # French names are of a subclass of `str`


def render_move_form(form: MoveForm) -> str:
    return render("move", form=form)


def changed_parts_encoder(version_shown: str = "") -> Callable[[Page], bytes]:
    """Return an encoder for one stream, which gives as JSON the HTML parts that have changed.

    If the first page has the version that the browser shows already, none of it is sent again.
    While a turn is timed, `now` gives the server's clock, which the phone's may not match.
    """
    sent: dict[str, str] = {}

    def encode(page: Page) -> bytes:
        parts = render_parts(page)
        if not sent and str(page.version) == version_shown:
            sent.update(parts)
        changed = {id: html for id, html in parts.items() if sent.get(id) != html}
        sent.update(changed)
        return json.encode(changed | ({"now": time.time_ns() // 1_000_000} if page.timer else {}))

    return encode
