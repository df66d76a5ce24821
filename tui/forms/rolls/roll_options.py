"""Edge and the GM's modifier, for one roll of the dice step."""

from core.dice.rolls import DICE_FOR_A_HIT, Roll
from core.model.limits import MOST_DICE, MOST_RATING
from sr54.fight.dice_draft import DiceDraft
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Number, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick


def edge_form(desk: Desk, draft: DiceDraft, roll: Roll) -> None:
    """Open the form that spends or burns Edge on one roll."""
    c, choice = desk.state.combatants[roll.who.id], draft.choice(roll)
    has_a_miss = draft.can_reroll_a_miss(roll)

    def uses() -> list[Option]:
        dice = _("sixes roll again; dice: {count}").format(count=c.sheet.edge)
        burn = _("lowers the rating for good")
        spend = [
            Option(("dice", False), _("Add Edge dice"), dice),
            Option(("reroll", False), _("Reroll the misses")),
        ]
        listed = [
            *(spend if c.edge_left else ()),
            Option((None, False), _("No Edge")),
            Option(("dice", True), _("Burn: add Edge dice"), burn),
            Option(("reroll", True), _("Burn: reroll the misses"), burn),
            Option(("outright", True), _("Burn: 4 net hits outright"), burn),
        ]
        return [option for option in listed if has_a_miss or option.value[0] != "reroll"]

    def done() -> None:
        edge, burn = use.value
        draft.use_edge(roll, edge, burn=burn)
        desk.pop()

    use = Pick(_("Use"), uses, (choice.edge, choice.burn) if choice.edge else None, stop=True)
    title = _("{who}: Edge {left}/{rating}").format(
        who=name(c), left=c.edge_left, rating=c.sheet.edge
    )
    ask(desk, title, [use], done=done, rule="edge")


def modifier_form(desk: Desk, draft: DiceDraft, roll: Roll) -> None:
    """Open the form that sets one roll's modifier, or buys hits for it."""
    choice = draft.choice(roll)
    modifier = Number(_("Modifier"), choice.modifier, -MOST_RATING, stop=True)
    buy = Toggle(_("Buy a hit for 4 dice"), choice.buy, shown=lambda: desk.state.house.buy_hits)

    bought = Number(
        _("Or buy only"),
        choice.bought,
        0,
        MOST_DICE // DICE_FOR_A_HIT,
        shown=lambda: buy.shown() and not buy.value,
    )

    def done() -> None:
        count = bought.if_shown(0) or 0
        if buy.value or count != choice.bought:  # the number of dice rolled changes
            draft.erase_hits(roll)
        draft.choose(roll, modifier=modifier.number, buy=buy.value, bought=count)
        desk.pop()

    ask(desk, name(roll.who), [modifier, buy, bought], done=done, rule="tests")
