"""Hidden combatants in an attack or a spell: the unseen-target modifier, and revealing."""

from collections.abc import Callable, Iterable
from functools import partial

from core.dice.pools import Purpose
from core.dice.rolls import Choice, roll_key
from core.mechanics.matrix.revealing import is_out_of_sight
from core.model.combatant import Combatant
from saves.timeline.history import Step
from sr54.words.i18n import _, pgettext
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Toggle
from tui.forms.kit.hotkey import Hotkey
from tui.forms.rolls.rolled_form import RolledForm


def unseen_target_choices(
    desk: Desk, actor: Combatant, purpose: Purpose, targets: Iterable[object]
) -> dict[str, Choice]:
    """Return roll choices that tick “unseen target” if any target is a hidden foe.

    Someone invisible or hiding may have been spotted, so that is left to the GM.
    """
    aimed = (c for c in desk.state.everyone() if c.id in targets)
    if any(c.hidden and c.side != actor.side for c in aimed):
        return {roll_key(purpose, actor.id): Choice(ticked=("unseen_target",))}
    return {}


def _can_be_revealed(desk: Desk, actor: Combatant) -> bool:
    """Return whether the actor is hidden, counting an IC or a machine hidden by its host."""
    if actor.lurks:  # acting reveals them
        return False
    is_an_icon = actor.ic is not None or actor.id in desk.state.icons
    return actor.hidden or (
        is_an_icon and not actor.reserve and is_out_of_sight(desk.state, actor.id)
    )


class RevealToggle(Toggle):
    """The tick-box that reveals a hidden actor to the players."""

    def __init__(self, desk: Desk, actor: Callable[[], Combatant]) -> None:
        super().__init__(_("Reveal"), False, shown=lambda: _can_be_revealed(desk, actor()))
        self.desk, self.actor = desk, actor

    def commit(self, step: Step) -> None:
        """Commit the step, first asking whether to reveal the actor if the GM has not decided."""
        if self.touched or not self.shown():
            self.desk.commit(step)
            return
        form = next(view for view in reversed(self.desk.views) if isinstance(view, RolledForm))

        def answer(yes: bool) -> None:
            self.set(yes)
            self.desk.pop()
            form.dice.draft.changed()
            if isinstance(answered := form.dice.step(), Step):
                self.desk.commit(answered)

        def about() -> list[str]:
            return [_("Unless revealed, the players see what it does, and not who did it.")]

        title = _("Reveal {who}?").format(who=name(self.actor()))
        accept = Hotkey(pgettext("key for yes", "y"), _("reveal"), partial(answer, True))
        decline = Hotkey("n", _("stay hidden"), partial(answer, False))
        ask(
            self.desk,
            title,
            [],
            rule="attacks",
            info=about,
            done=partial(answer, True),
            verb=_("reveal"),
            hotkeys=[accept, decline],
        )
