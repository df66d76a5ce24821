"""Awarding karma with the pay, and spending karma by hand."""

from collections.abc import Callable

from core.commands.people.karma import Award, SpendKarma
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.campaign.belongings import Amount, party_field, reason_field
from tui.forms.campaign.party import remind_party_not_held
from tui.forms.kit.asking import ask_for
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Number, Toggle
from tui.who import anyone


def award(desk: Desk, then: Callable[[], object] | None = None) -> None:
    """Open the form that gives karma and nuyen, by default to the ticked rows or the party."""
    ask_for(
        desk,
        _("Karma and pay"),
        Award,
        "money",
        done=then or (lambda: remind_party_not_held(desk)),
        targets=party_field(desk),
        karma=Number(word("field", "karma"), 0, stop=True),
        nuyen=Amount(word("field", "nuyen"), stop=True),
        share=Toggle(_("Shared among them"), False),
        reason=reason_field(),
    )


def spend(desk: Desk) -> None:
    """Open the form that spends a combatant's karma, starting on the selected row."""
    who = Person(desk, _("Who"), anyone, turn_first=False)
    karma = Number(word("field", "karma"), None, 1, stop=True)
    ask_for(desk, _("Spend karma"), SpendKarma, "aftermath", who=who, karma=karma)
