"""Spending karma by hand."""

from core.commands.people.karma import SpendKarma
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.kit.asking import ask_for
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Number
from tui.who import anyone


def spend(desk: Desk) -> None:
    """Open the form that spends a combatant's karma, starting on the selected row."""
    who = Person(desk, _("Who"), anyone, turn_first=False)
    karma = Number(word("field", "karma"), None, 1, stop=True)
    ask_for(desk, _("Spend karma"), SpendKarma, "aftermath", who=who, karma=karma)
