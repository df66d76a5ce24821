"""Rituals: a casting by a team, over hours."""

from core.commands.magic.casting import Sorcery
from core.mechanics.magic.effects import NOBODY
from core.mechanics.magic.works import begin_work, check_not_working
from core.mechanics.rolling import get_conscious, get_trained_magician, teamwork_bonus
from core.model.combatant import Combatant
from core.model.limits import Name
from core.model.magic import Rite
from core.model.spell import Spell
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats


class Ritual(Sorcery, frozen=True, kw_only=True, tag="ritual"):
    """Begin a ritual. The whole team takes the Drain."""

    helpers: tuple[Name, ...] = ()
    spotter: Name | None = None

    def announce(self, play: Play, c: Combatant, spell: Spell, people: list[Combatant]) -> None:
        """Log the ritual and its targets, without remembering it as the caster's last spell."""
        play.log("performs", who=c, spell=spell.term, targets=people or [NOBODY])

    def apply(self, play: Play) -> None:
        leader = get_trained_magician(play, self.caster, "rituals")
        check_not_working(leader)
        if play.spell(self.spell).cantrip:
            refuse("only_a_cantrip", spell=play.spell(self.spell).term)
        helpers = [get_trained_magician(play, id, "rituals") for id in self.helpers]
        team = (*self.helpers, *([get_conscious(play, self.spotter).id] if self.spotter else []))
        refuse_repeats((leader.id, *team))
        bonus = teamwork_bonus(play, helpers, "rituals", 1 + len(team))
        hours = max(1, 12 - leader.sheet.magic)
        casting, drain = self.roll_casting(play, leader, "rituals", (bonus,), hours)
        begin_work(play, leader.id, Rite(casting, team), hours - self.spend.time, "hours", drain)
