"""What the dice step says of the phones: who is asked, what they answered, and what is new."""

from core.engine.play import Budget
from core.rolls.dice import Roll
from sr54.dice_draft import DiceDraft
from sr54.words import sentences
from sr54.words.i18n import _, pgettext
from sr54.words.lines import CAUTION, GOOD, QUIET, Line, line
from tui.desk import Desk
from tui.forms.kit.form import Hotkey
from tui.forms.rolls import dice_rows
from tui.kit.news import News


class DicePhones:
    def __init__(self, desk: Desk, draft: DiceDraft) -> None:
        self._desk, self._draft = desk, draft
        self.news = News(draft.news)

    def is_seen(self, seconds_ago: float = 0) -> bool:
        """Whether every answer had been on screen long enough by then."""
        return self.news.seen(seconds_ago) == self._draft.news

    def _is_there(self, id: str) -> bool:
        phones = self._desk.phones
        if phones is None or id not in self._desk.seated():
            return False
        return phones.table.seats.is_present(phones.table.seated()[id])

    def thrown(self, roll: Roll) -> Line:
        """Give the dice of a roll, or where its hits come from."""
        draft, id = self._draft, roll.who.id
        if draft.awaits(roll) and id in self._desk.seated():
            asked = pgettext("roll", "asked") if self._is_there(id) else _("phone dropped")
            return line((asked, f"bold {CAUTION}"))
        if roll.key in draft.answers and roll.source == "typed":
            return line((pgettext("hits", "by phone"), GOOD))
        return dice_rows.thrown(roll, draft.awaits(roll))

    def change(self, roll: Roll) -> Line:
        answer = self._draft.answers.get(roll.key)
        if answer is None or answer.earlier is None or self._draft.awaits(roll):
            return ()
        changed = _("Changed on the phone, from {hits}.")
        return line((changed.format(hits=sentences.hits(answer.earlier)), CAUTION))

    def split(self, budget: Budget) -> Line:
        draft = self._draft
        if draft.split_by_phone.get(budget.key) == draft.spend(budget):
            return line((_("(chosen by phone)"), GOOD))
        has_a_choice = (budget.dv or budget.time > 1) and budget.key not in draft.spends
        if has_a_choice and not draft.secret and self._is_there(budget.roller):
            return line((_("(the phone is asked)"), CAUTION))
        return ()

    def waiting(self) -> Line:
        if all(roll.who.id in self._desk.seated() for roll in self._draft.awaited()):
            return line((_("Wait for the phones, or type the hits, or roll them with r."), QUIET))
        return line((_("Type the hits rolled at the table."), QUIET))

    def secret_key(self) -> Hotkey:
        desk, draft = self._desk, self._draft
        return Hotkey(
            "!",
            _("secret"),
            lambda: draft.keep_secret(not draft.secret),
            lambda: (desk.phones or draft.secret) and not desk.views[-1].typing,
        )

    def titled(self, title: str) -> str:
        return _("In secret: {action}").format(action=title) if self._draft.secret else title
