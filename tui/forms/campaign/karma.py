"""Spending karma by hand."""

from core.people.karma import SpendKarma
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.kit.choices import Person, anyone
from tui.forms.kit.fields import Number
from tui.forms.kit.form import ask, same

__all__ = ["spend"]


def spend(desk: Desk) -> None:
    who = Person(desk, _("Who"), anyone, turn_first=False)
    karma = Number(word("field", "karma"), None, 1, stop=True)

    def command() -> SpendKarma:
        return SpendKarma(who=who.value, karma=karma.number)

    refill = same(who=who, karma=karma)
    ask(desk, _("Spend karma"), [who, karma], command, "aftermath", refill=refill)
