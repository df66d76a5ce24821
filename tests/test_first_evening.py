"""The first evening plays as its page says, in both languages."""

import re
from functools import cached_property

import pytest

from sr54.phones.table.sheets.drafts import Draft, stock_choices
from sr54.words import i18n
from sr54.words.i18n import _, pgettext
from sr54.words.terms import word
from tests.sr54.phones.at_table import AtTable, Phone
from tests.tools import lessons, manual
from tests.tui.gm import GM
from tui.forms.phones import opening
from tui.kit import news

PAGES = {"en": "first-evening.md", "fr": "premiere-soiree.md"}


class Reader(AtTable):
    """A GM who starts on the empty list, and opens the table with the page's own keys."""

    def __init__(self):
        GM.__init__(self)

    @property
    def table(self):
        return self.tracker.phones.table

    def paint(self):
        if self.tracker.phones:
            super().paint()

    @cached_property
    def rook(self):
        return Phone(self, self.table.seats.file.seats[0])


def write_a_sheet(gm):
    gm.table.propose_sheet(None, "a" * 16, Draft(stock="samurai", fields={"name": "Rook"}))
    return (
        _("Write a new character"),
        stock_choices()["samurai"],
        _("Start from"),
        _("Send to the GM"),
    )


def propose_an_attack(gm):
    gm.rook.propose_parts(gm.rook.filled("attack", "Gull"), {"do": "next"})
    return gm.rook.form("attack").title, _("Propose")


def tap_five_hits(gm):
    gm.rook.answer(hits=5)
    return (_("Roll for me"),)


def ask_to_advance(gm):
    gm.rook.propose_parts(gm.rook.filled("advance", word("skill", "pistols")))
    return pgettext("tab", "Act"), gm.rook.form("advance").title, _("Propose")


@pytest.mark.parametrize("language", PAGES)
def test_it_plays_as_written(language, tmp_path, monkeypatch):
    i18n.set_language(language)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(opening, "USUAL_PORT", 0)
    monkeypatch.setattr(news, "GRACE_SECONDS", 0)  # this reader needs no time to read
    page = (manual.DOCS / PAGES[language]).read_text("utf-8")
    [notes] = re.findall(r"````markdown\n(.*?)````", page, re.DOTALL)
    (tmp_path / "run.md").write_text(notes, "utf-8")
    gm, on_the_phone = Reader(), [write_a_sheet, propose_an_attack, tap_five_hits, ask_to_advance]
    for paragraph in page.split("\n\n"):
        if buttons := re.findall(r"\*\*(.+?)\*\*", paragraph):
            assert tuple(buttons) == on_the_phone.pop(0)(gm)
            gm.paint()
        for row in lessons.rows(paragraph):
            gm.type("".join(lessons.KEYS.get(key, key) for key in row.keys))
            assert row.seen in lessons.shown(gm), f"{row}\n{gm.screen}"
    assert not on_the_phone
    assert gm.type("q").tracker.done
    gm.tracker.stop()
    karma = [c.karma for c in GM().type("⏎").saved.state.everyone()]
    assert karma == [5, 5]
