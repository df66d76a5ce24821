"""Setting up several people and things as one step, as the GM's notes do."""

from core.commands.fight.conditions import Afflict
from core.commands.fight.reminders import Remind
from core.commands.fight.settings import ChangeSettings
from core.commands.magic.sustaining import DeclareSpell
from core.commands.matrix.icons import AddIcon, AddNetwork
from core.commands.people.corrections import Edit
from core.commands.people.reinforcements import Reinforce
from core.commands.people.roster import Add, Improvise
from core.commands.spirits.services import DeclareSpirit, Order
from core.mechanics.people.joining import numbering_key
from core.mechanics.settle import remove_from_encounter, settle
from core.model.encounter import Encounter
from core.model.scene import Scene, TypedLines
from core.play.command import Command
from core.play.given import Assigned, ReplayConstraints
from core.play.play import Play
from core.play.reporting import refuse

SetupCommand = (
    Add | Improvise | DeclareSpirit | Order | DeclareSpell | AddIcon | AddNetwork | Edit | Afflict
    | Reinforce | Remind | ChangeSettings
)  # fmt: skip


def ids_kept_by_notes(encounter: Encounter) -> set[str]:
    """Return the ids of what a new reading of the notes leaves alone: the party, and its icons."""
    side, written = encounter.players_side(), encounter.from_notes
    ours = [c for c in encounter.everyone() if c.side == side and c.person not in written]
    people = {c.id for c in ours}
    return people | {icon.id for icon in encounter.icons.values() if icon.owner in people}


def _clear_all_but_the_party(play: Play) -> None:
    """Take out of a prepared encounter all that notes can set up."""
    here = play.encounter
    kept = ids_kept_by_notes(here)
    remove_from_encounter(play, *(id for id in (*here.combatants, *here.icons) if id not in kept))
    for c in play.encounter.everyone():
        play.change(c.id, conditions=tuple(held for held in c.conditions if held != here.light))
    names = {numbering_key(c) for c in play.combatants.values()}
    numbers = {name: last for name, last in here.numbers.items() if name in names}
    play.set(numbers=numbers, light=None, reminders=(), allies={}, bystanders=())
    play.set(foes_play_well=False, from_notes=())


class Prepare(Command, frozen=True, kw_only=True, tag="prepare"):
    """Play several `commands` that set things up, as one step, and keep the notes' `scene`.

    With `afresh`, all but the party is cleared first, which a fight that has begun refuses. `typed`
    is the text that they were made from, if it was typed in the tracker.
    """

    commands: tuple[SetupCommand, ...] = ()
    afresh: bool = False
    scene: Scene | None = None
    typed: TypedLines = ""

    def _play_commands(self, play: Play) -> None:
        """Play the commands. They name each other's ids, so a replay must work those out anew."""
        again = play.again
        play.again = ReplayConstraints(Assigned(people=again.given.people, lore=again.given.lore))
        for command in self.commands:
            command.apply(play)
            settle(play)
        play.again = again

    def apply(self, play: Play) -> None:
        if self.afresh and (play.encounter.round or play.encounter.ended):
            refuse("already_started")
        if self.scene:
            play.log("notes_read", name=self.scene.heading)
            play.set(scene=self.scene)
        if self.afresh:
            told = len(play.events)
            _clear_all_but_the_party(play)
            del play.events[told:]  # what goes is about to be set up again
        here = set(play.combatants)
        self._play_commands(play)
        if self.afresh:
            new = (c for c in play.encounter.everyone() if c.id not in here)
            play.set(from_notes=tuple(c.person for c in new))
        if not play.events:
            refuse("nothing_changed")
