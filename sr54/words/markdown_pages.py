"""Writes the recap and the summary as Markdown. It hides nothing: callers mask secrets first."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.play.journal import Entry
from core.secrecy.view import PlayersView
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import clean, plain_text
from sr54.words.summary import Sections, players_sections
from sr54.words.terms import day_and_time

Spelling = Callable[[str], str]
_BLANK = "", ""


def _escape_markdown(text: str) -> str:
    """Return the text with its Markdown escaped, and no control characters or leading spaces."""
    escaped = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", clean(text).lstrip())
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)  # or it would open a list


def _markdown_page(title: str, lines: Iterable[tuple[str, str]], spelled: Spelling) -> str:
    """Return a Markdown page from a title and lines, each a Markdown prefix and a text.

    An empty title becomes "Recap". `spelled` is applied to the text before escaping, as it can
    bring in markup.
    """
    marked = ("# ", title or _("Recap")), *lines
    return "\n".join(mark + _escape_markdown(spelled(text)) for mark, text in marked)


def summary_page(title: str, sections: Sections, spelled: Spelling = str) -> str:
    """Return a summary as a Markdown page, with a heading and a list for each section."""
    lines = []
    for heading, texts in sections.items():
        lines += [_BLANK, ("## ", heading), *(("- ", text) for text in texts)]
    return _markdown_page(title, lines, spelled)


def recap_page(title: str, log: Iterable[Entry], spelled: Spelling = str) -> str:
    """Return the log as a Markdown page, with a heading for each round and no turn changes."""
    lines, heading = [], None
    for entry in log:
        events = [said for said in entry.events if said.kind not in ("turn", "round")]
        if not events:
            continue
        if entry.round != heading:
            heading = entry.round
            part = _("Round {round}").format(round=heading) if heading else _("Out of combat")
            lines += [_BLANK, ("## ", f"{part} · {day_and_time(entry.clock)}"), _BLANK]
        lines.append(("- ", plain_text(sentences.events_line(events))))
        lines += [("  - ", plain_text(sentences.roll_line(roll))) for roll in entry.rolls]
        lines += [("  - ", sentences.amendment_sentence(mark)) for mark in entry.marks]
    return _markdown_page(title, lines, spelled)


def players_summary(view: PlayersView, spelled: Spelling = str) -> str:
    return summary_page("", players_sections(view), spelled)


def players_recap(view: PlayersView, spelled: Spelling = str) -> str:
    return recap_page("", (replace(entry, rolls=()) for entry in view.log), spelled)
