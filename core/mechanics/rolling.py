"""Rolling tests: who may act, the roll and its Edge, net hits and teamwork."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.dice.pools import Part, Pool, Purpose, build_pool, part
from core.dice.rolls import (
    DICE_FOR_A_HIT,
    OUTRIGHT_NET,
    Choice,
    Roll,
    count_hits,
    dice_stream,
    draw_dice,
    draw_exploding,
    roll_key,
    throw_dice,
)
from core.model.combatant import Combatant
from core.model.facts import Term, Who
from core.model.limits import MOST_COUNT, MOST_DICE
from core.model.monitors import is_conscious
from core.model.sheet import LEARNED_SKILLS
from core.play.play import Play
from core.play.reporting import refuse

_NO_CHOICE = Choice()
# No warning is given when the cap cuts these gear bonuses, since it does so in most tests.
_GEAR = ("reach", "sights", "deck", "rig", "skillwire", "tools")


def get_conscious(play: Play, id: str) -> Combatant:
    """Return the combatant with this id, or refuse an IC or someone who is not conscious."""
    c = play.body(id)
    if not is_conscious(c):
        refuse("not_conscious", who=c)
    return c


def get_trained_magician(play: Play, id: str, magic_skill: str) -> Combatant:
    """Return a conscious combatant who has Magic and this skill, or refuse."""
    c = get_conscious(play, id)
    if not c.sheet.skill(magic_skill):
        refuse("untrained", who=c, skill=Term("skill", magic_skill))
    if not c.sheet.magic:
        refuse("no_magic", who=c)
    return c


def warn_if_out_of_body(play: Play, c: Combatant) -> None:
    """Warn if someone is in VR or projecting astrally. An IC gets no warning."""
    if c.place and c.out_of_body:
        play.warn("out_of_body", who=c, plane=Term("plane", c.plane))


def use_action(play: Play, c: Combatant, *, bodily: bool = True) -> None:
    """Mark someone's action as used this round. A `bodily` action needs them in their body.

    Acting out of turn, twice or while busy is the GM's call, so it only warns.
    """
    encounter = play.encounter
    if bodily:
        warn_if_out_of_body(play, c)
    if c.work:
        play.warn("acts_while_working", who=c, work=c.work.term)
    if not encounter.round:
        return
    if c.action_round == encounter.round:
        play.warn("action_spent", who=c)
    elif encounter.turn != c.id:
        play.warn("out_of_turn", who=c)
    play.change(c.id, action_round=encounter.round)


def pay_edge(play: Play, id: str, *, burn: bool) -> None:
    """Spend a point of Edge, or `burn` one permanently. Refuse if there is none."""
    c = play.get(id)
    if not (c.sheet.edge if burn else c.edge_left):
        refuse("no_edge", who=c)
    if burn:
        rating = c.sheet.edge - 1
        play.change(id, sheet=replace(c.sheet, edge=rating), edge_spent=min(c.edge_spent, rating))
        play.log("edge_burned", who=c, rating=rating)
    else:
        play.log("edge_spent", who=c, left=play.change(id, edge_spent=c.edge_spent + 1).edge_left)


def roll(
    play: Play,
    roller: Combatant | Who,
    purpose: Purpose,
    base: Sequence[Part],
    hits: int | None,
    modifier: int = 0,
    modifiers: Sequence[Part] = (),
    offers: Sequence[Part] = (),
    *,
    in_matrix: bool = False,
) -> Roll:
    """Roll a test, or take the `hits` rolled at the table, then record and return the roll.

    `modifier` is the GM's own, and `offers` are optional modifiers that the GM can tick. A `roller`
    that is only a `Who`, such as an icon, has no sheet and no Edge.
    """
    c, who = (roller, roller.who) if isinstance(roller, Combatant) else (None, roller)
    encounter, key = play.encounter, roll_key(purpose, who.id)
    choice = play.choices.get(key, _NO_CHOICE)
    if modifier or choice.modifier:
        modifiers = (*modifiers, part("gm", modifier + choice.modifier))
    pool = build_pool(
        encounter, c, purpose, base, modifiers, choice.ticked, offers, in_matrix=in_matrix
    )
    size, edge = pool.size, c.sheet.edge if c and choice.edge == "dice" else 0
    if size + edge > MOST_DICE:
        refuse("too_many_dice", who=who, dice=size + edge, most=MOST_DICE)
    typed = hits if choice.hits is None else choice.hits
    bought = 0 if choice.buy or choice.edge == "outright" else choice.bought
    thrown = size - DICE_FOR_A_HIT * bought
    if thrown < 0:
        refuse("too_few_to_buy", who=who, most=size // DICE_FOR_A_HIT)
    size = thrown + edge
    if choice.edge == "outright":
        made = Roll(purpose, who, pool, size, OUTRIGHT_NET + 1, "outright")
    elif typed is not None:
        made = Roll(purpose, who, pool, size, typed + bought, "typed", bought=bought)
    elif choice.buy:
        made = Roll(purpose, who, pool, size, size // DICE_FOR_A_HIT, "bought")
    else:
        seed = f"{encounter.seed}\0{choice.throw or encounter.step}\0{key}\0{choice.take}"
        kept = choice.kept if choice.edge else None
        faces = throw_dice(thrown, seed) if kept is None else ()
        hits = count_hits(faces) if kept is None else kept
        extra = _edge_dice(choice, edge, max(0, thrown - hits), seed) if choice.edge else ()
        hits += count_hits(extra) + bought
        made = Roll(purpose, who, pool, size, hits, "rolled", faces, extra, bought, kept or 0)
    play.rolls.append(made)
    if choice is not _NO_CHOICE:
        _apply_roll_choice(play, made, choice)
    _warn_about_roll(play, made, choice)
    return made


def _edge_dice(choice: Choice, edge: int, misses: int, place: str) -> tuple[int, ...]:
    """Return the faces that Edge adds: the misses rerolled, or extra exploding dice."""
    edge_stream = dice_stream(place, "edge")
    if choice.edge == "reroll":
        return draw_dice(edge_stream, misses)
    return draw_exploding(edge_stream, edge)


def _apply_roll_choice(play: Play, made: Roll, choice: Choice) -> None:
    """Check the options chosen for a roll, charge its Edge, and log a reroll."""
    who = made.who
    if (choice.buy or choice.bought) and not play.encounter.house.buy_hits:
        refuse("buying_is_off")
    if choice.edge:
        if who.id not in play.combatants:
            refuse("no_edge", who=who)
        pay_edge(play, who.id, burn=choice.burn or choice.edge == "outright")
    if choice.take and made.source == "rolled":
        play.log("rerolled", who=who, take=choice.take + 1)


def _warn_about_roll(play: Play, made: Roll, choice: Choice) -> None:
    """Warn of too many typed hits, a useless purchase, an unlearned skill or a capped bonus."""
    who = made.who
    if made.source == "typed" and made.hits - made.bought > made.size and choice.edge != "dice":
        play.warn("more_hits_than_dice", who=who, hits=made.hits, dice=made.size)
    if made.source == "bought" and not made.hits:
        play.warn("buys_no_hit", who=who, dice=made.size)
    if (skill := made.pool.skill) and not skill.value and skill.source.id in LEARNED_SKILLS:
        play.warn("unlearned", who=who, skill=skill.source)
    for bonus in made.pool.modifiers if made.pool.capped else ():
        source = bonus.source
        if bonus.value > 0 and source.kind not in ("mode", "quality") and source.id not in _GEAR:
            play.warn("bonus_capped", who=who, lost=made.pool.capped)


def record_helpless_roll(play: Play, c: Combatant, purpose: Purpose) -> Roll:
    """Record and return a roll of no dice, for someone who cannot defend."""
    play.rolls.append(Roll(purpose, c.who, Pool(), 0, 0, "helpless"))
    return play.rolls[-1]


def can_dodge(c: Combatant) -> bool:
    """Return whether someone is conscious, in their body and not surprised."""
    return is_conscious(c) and not (c.has("surprised") or c.out_of_body)


def net_hits_cap(play: Play, own: Roll) -> int:
    """Return the most net hits that a roll can score.

    Under the house rule, that is the skill, or the lower of two attributes.
    """
    if not play.encounter.house.cap_net_hits:
        return MOST_COUNT
    if skill := own.pool.skill:
        return skill.value
    attributes = [one.value for one in own.pool.base if one.source.kind == "attribute"]
    return min(attributes) if len(attributes) == 2 else MOST_COUNT


def net_hits(play: Play, own: Roll, against: Roll | int, bonus: int = 0) -> int:
    """Return a roll's net hits against another roll or a threshold, with `bonus` hits added."""
    theirs_outright = isinstance(against, Roll) and against.source == "outright"
    if own.source == "outright":
        return 0 if theirs_outright else OUTRIGHT_NET + bonus
    if theirs_outright:
        return -OUTRIGHT_NET
    theirs = against.hits if isinstance(against, Roll) else against
    if not (own.size or own.hits):  # a pool of 0 fails, whatever the threshold
        return -theirs if isinstance(against, Roll) else -max(1, theirs)
    return min(own.hits + bonus - theirs, net_hits_cap(play, own))


def teamwork_bonus(play: Play, helpers: Sequence[Combatant], skill: str, team_size: int) -> Part:
    """Return the helpers' bonus: half the skill of each whose skill is at least the team's size.

    Warn of each helper whose skill is lower.
    """
    bonus = 0
    for helper in helpers:
        if helper.sheet.skill(skill) >= team_size:
            bonus += helper.sheet.skill(skill) // 2
        else:
            play.warn("helper_too_weak", who=helper, size=team_size)
    return part("teamwork", bonus)
