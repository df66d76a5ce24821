"""Spending karma by hand."""

from core.people.karma import SpendKarma
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.kit.choices import Person, anyone
from tui.forms.kit.fields import Number
from tui.forms.kit.form import ask_for


def spend(desk: Desk) -> None:
    who = Person(desk, _("Who"), anyone, turn_first=False)
    karma = Number(word("field", "karma"), None, 1, stop=True)
    ask_for(desk, _("Spend karma"), SpendKarma, "aftermath", who=who, karma=karma)
