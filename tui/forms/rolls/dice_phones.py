"""What the dice step says of the phones: who is asked, what they answered, and what is new."""

from core.dice.rolls import Roll
from core.play.outcomes import Budget
from sr54.fight.answers import PhoneInput
from sr54.fight.dice_draft import DiceDraft
from sr54.words import sentences
from sr54.words.i18n import _, pgettext
from sr54.words.lines import CAUTION, GOOD, QUIET, Line, joined, line
from tui.desk import Desk
from tui.forms.kit.hotkey import Hotkey
from tui.forms.rolls import dice_rows
from tui.kit.news import PaintHistory


def _describe_answer(given: PhoneInput) -> str:
    """Return one input from a phone in words, such as “3 hits” or “adds Edge dice”."""
    if given.what == "hits":
        return sentences.hit_count_text(given.hits)
    words = {
        "roll": _("has the tracker roll"),
        "dice": _("adds Edge dice"),
        "reroll": _("rerolls the misses"),
        "none": _("takes the Edge back"),
        "erased": _("is asked again by you"),
    }
    return words[given.what]


class DicePhones:
    """The phone-related text and hotkeys of one dice step."""

    def __init__(self, desk: Desk, draft: DiceDraft) -> None:
        self._desk, self._draft = desk, draft
        self.news = PaintHistory(draft.news)

    def is_seen(self, seconds_ago: float = 0) -> bool:
        """Return whether, `seconds_ago`, every answer had been on screen long enough to read."""
        return self.news.seen(seconds_ago) == self._draft.news

    def _is_connected(self, id: str) -> bool:
        """Return whether a connected phone holds this combatant's seat."""
        phones = self._desk.phones
        if phones is None or id not in self._desk.seated():
            return False
        return phones.table.seats.is_present(phones.feed.seated()[id])

    def thrown(self, roll: Roll) -> Line:
        """Return a roll's dice as a line, or its status if a phone is asked or has answered."""
        draft, id = self._draft, roll.who.id
        if draft.awaits(roll) and id in self._desk.seated():
            asked = pgettext("roll", "asked") if self._is_connected(id) else _("phone offline")
            return line((asked, f"bold {CAUTION}"))
        if draft.is_answered(roll) and roll.source == "typed":
            return line((pgettext("hits", "by phone"), GOOD))
        return dice_rows.faces_line(roll, draft.awaits(roll))

    def answers(self, roll: Roll) -> Line:
        """Return a note of all that a phone sent for a roll, unless its row shows that."""
        answer = self._draft.answer(roll)
        if answer is None:
            return ()
        is_on_the_row = self._draft.is_answered(roll) and [g.what for g in answer.given] == ["hits"]
        sent = _("On the phone, the player {answers}.").format(
            answers=", ".join(map(_describe_answer, answer.given))
        )
        style = CAUTION if len(answer.given) > 1 else QUIET
        said = line((sent, style)) if answer.given and not is_on_the_row else ()
        return joined(
            (said, line((_("May still spend Edge."), CAUTION)) if answer.held else ()), " "
        )

    def split(self, budget: Budget) -> Line:
        """Return a note that a phone chose this split or is asked to, or an empty line."""
        draft = self._draft
        if draft.split_by_phone.get(budget.key) == draft.spend(budget):
            return line((_("(chosen by phone)"), GOOD))
        held = (draft.answer(roll) for roll in draft.result.rolls if roll.key == budget.key)
        if any(answer and answer.held for answer in held):
            return ()
        has_a_choice = (budget.dv or budget.time > 1) and budget.key not in draft.spends
        if has_a_choice and not draft.secret and self._is_connected(budget.roller):
            return line((_("(the phone is asked)"), CAUTION))
        return ()

    def waiting(self) -> Line:
        """Return the prompt shown while hits are awaited."""
        if all(roll.who.id in self._desk.seated() for roll in self._draft.awaited()):
            return line((_("Wait for the phones, or type the hits, or roll them with r."), QUIET))
        return line((_("Type the hits rolled at the table."), QUIET))

    def seat_keys(self) -> list[Hotkey]:
        """Return the hotkeys that grant or decline a waiting seat request, if there is one.

        They are offered here because a phone may die in the middle of a roll.
        """
        desk = self._desk
        if not (desk.phones and desk.phones.table.requests.waiting()) or desk.visit:
            return []
        return [
            Hotkey("y", _("give the seat"), lambda: desk.start_action("proposal")),
            Hotkey("Y", _("decline"), lambda: desk.start_action("decline")),
        ]

    def secret_key(self) -> Hotkey:
        """Return the hotkey that toggles whether the action is rolled in secret."""
        desk, draft = self._desk, self._draft
        return Hotkey(
            "!",
            _("secret"),
            lambda: draft.set_secret(not draft.secret),
            lambda: (desk.phones or draft.secret) and not desk.views[-1].typing,
        )

    def titled(self, title: str) -> str:
        """Return the title, marked if the action is secret."""
        return _("In secret: {action}").format(action=title) if self._draft.secret else title
