"""The commands that some notes make, tried one by one on a scratch copy of the encounter."""

from core.commands.people.preparing import SetupCommand
from core.engine.resolving import resolve
from core.model.encounter import Encounter, Lore
from core.model.nodes import icon_who
from core.play.outcomes import Refusal
from sr54.notes.slips import Unclear, quoted
from sr54.notes.vocabulary import folded, unknown_word
from sr54.words import sentences
from sr54.words.i18n import _, other_language
from sr54.words.terms import name


class Setup:
    """The `commands` so far, and the `state` that they lead to."""

    def __init__(self, state: Encounter, lore: Lore) -> None:
        self.state, self._lore = state, lore
        self.commands: list[SetupCommand] = []

    def play(self, command: SetupCommand) -> tuple[str, ...]:
        """Add a command, and return the ids of its newcomers. Raise `Unclear` if it is refused."""
        before, outcome = self.state, resolve(self.state, command, self._lore)
        if isinstance(outcome, Refusal):
            if outcome.reason.kind == "nothing_changed":
                return ()
            raise Unclear(sentences.refusal_sentence(outcome.reason))
        self.state = after = outcome.encounter
        self.commands.append(command)
        new_people = (id for id in after.combatants if id not in before.combatants)
        return (*new_people, *(id for id in after.icons if id not in before.icons))

    def _names(self) -> list[tuple[str, str]]:
        """List (name, id) for everyone and every icon. An unnamed spirit has one per language."""
        state = self.state
        here = [
            *(c.who for c in state.everyone()),
            *(icon_who(state, i) for i in state.all_icons()),
        ]
        names = [(name(who), who.id) for who in here]
        with other_language():
            return names + [(name(who), who.id) for who in here if not who.name]

    def knows(self, text: str) -> bool:
        return any(folded(label) == folded(text) for label, _id in self._names())

    def id_of(self, text: str) -> str:
        """Return the id of whoever has this name, or raise `Unclear` if nobody has, or several."""
        names = self._names()
        exact = {id for label, id in names if label == text}
        ids = exact or {id for label, id in names if folded(label) == folded(text)}
        if not ids:
            raise Unclear(unknown_word(text, {folded(label): label for label, _id in names}))
        if len(ids) > 1:
            raise Unclear(_("Several here are named {word}.").format(word=quoted(text)))
        return ids.pop()
