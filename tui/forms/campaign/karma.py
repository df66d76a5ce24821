"""Awarding karma with the pay, handing out loot, and spending karma by hand."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from core.commands.people.karma import Award, SpendKarma
from core.model.scene import Loot, Scene
from sr54.words.amounts import amount, item_texts, sorted_items
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.campaign.belongings import Amount, party_field, reason_field
from tui.forms.campaign.party import remind_party_not_held
from tui.forms.kit.asking import ask, ask_for, command_from_fields, refill_by_name
from tui.forms.kit.choices import Person, people_options
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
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


def is_handed_out(desk: Desk, scene: Scene) -> bool:
    """Return whether someone's ledger shows that they got something from this scene."""
    lines = (line for c in desk.state.everyone() for line in c.ledger.values())
    return any(line.reason == scene.heading for line in lines)


def hand_out(desk: Desk, scene: Scene, then: Callable[[], object] | None = None) -> None:
    """Open the form that shares a scene's nuyen, gives its karma, and picks who gets each item."""
    loot, targets = scene.loot, party_field(desk)
    fields: dict[str, Field[Any]] = {
        "targets": targets,
        "karma": Number(word("field", "karma"), loot.karma),
        "nuyen": Amount(word("field", "nuyen"), default=amount(loot.nuyen)),
        "share": Toggle(_("Shared among them"), True),
        "reason": reason_field(scene.heading),
    }

    def takers() -> list[Option]:
        return [*people_options(desk, lambda c: c.id in targets.value), Option("", _("Nobody"))]

    labels = dict(zip(dict(sorted_items(loot.items)), item_texts(loot.items), strict=True))
    taker_of = {item: Pick(label, takers, stop=True) for item, label in labels.items()}

    def command() -> Award:
        items: dict[str, dict[str, int]] = {}
        for item, taker in taker_of.items():
            if taker.value:
                items.setdefault(taker.value, {})[item] = loot.items[item]
        return replace(command_from_fields(Award, fields)(), items=items)

    def refill(was: Award) -> None:
        refill_by_name(**fields)(was)
        for item, taker in taker_of.items():
            taker.set(next((id for id, items in was.items.items() if item in items), ""))

    again = [_("! This loot has been handed out already.")] * is_handed_out(desk, scene)
    ask(
        desk,
        _("Hand out the loot"),
        [*taker_of.values(), *fields.values()],
        command,
        "money",
        info=lambda: again,
        done=then or (lambda: remind_party_not_held(desk)),
        refill=refill,
    )


def reopen_loot(desk: Desk, was: Award) -> None:
    """Open the loot's form for a step that handed out items."""
    items = {item: count for items in was.items.values() for item, count in items.items()}
    hand_out(desk, Scene(heading=was.reason, loot=Loot(items=items)))


def spend(desk: Desk) -> None:
    """Open the form that spends a combatant's karma, starting on the selected row."""
    who = Person(desk, _("Who"), anyone, turn_first=False)
    karma = Number(word("field", "karma"), None, 1, stop=True)
    ask_for(desk, _("Spend karma"), SpendKarma, "aftermath", who=who, karma=karma)
