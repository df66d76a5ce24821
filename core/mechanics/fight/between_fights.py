"""Clearing a combatant's temporary state when a fight ends."""

from msgspec.structs import replace

from core.mechanics.magic.defense import with_defense_refreshed
from core.mechanics.matrix.carrying import person_for_a_new_fight
from core.model.combatant import Combatant
from core.model.conditions import COVER, LIGHT


def without_fight_state(c: Combatant, ended: int, resumes: int = 0) -> Combatant:
    """Return a combatant without their turn state, plane, and timed or situational conditions.

    A work counted in rounds is moved from round `ended` to round `resumes`.
    """
    c = person_for_a_new_fight(c)
    work = c.work
    if work and work.unit == "rounds":
        work = replace(work, due=work.due - ended + resumes)
    situational = {"hiding", *COVER, *LIGHT}
    lasting = tuple(one for one in c.conditions if not one.timed and one.kind not in situational)
    return replace(
        with_defense_refreshed(c),
        turn_round=0,
        action_round=0,
        first_round=0,
        points_round=0,
        points_spent=0,
        delayed=False,
        conditions=lasting,
        work=work,
        suppresses=0,
        arrives=0,
        place=None,
        matrix=c.matrix and replace(c.matrix, working=replace(c.matrix.working, reboot=None)),
    )
