"""Describes a rehearsal: its verdict, its caveats, and the reasons for its choices."""

from collections.abc import Collection
from fractions import Fraction
from math import ceil

from core.model.camps import Camps, side_key
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.nodes import armed_machines
from core.rehearsal.choices import Motive, MoveReason
from core.rehearsal.count_search import CountSearch
from core.rehearsal.fights import MOST_ROUNDS, Idleness
from core.rehearsal.fronts import fighters_by_side
from core.rehearsal.prospects import is_too_far, is_unarmed, machines_of
from core.rehearsal.results import Results
from sr54.words.i18n import _, ngettext
from sr54.words.lines import clean
from sr54.words.matrix import node_name
from sr54.words.terms import decimal, name, percent, word

_MOST_NAMED = 4


def verdict_side(encounter: Encounter, sides: Collection[str]) -> str:
    """Return the side that the verdict is about: the players', else "runners", else the first.

    It is never a side of bystanders, and is "" if there is no other.
    """
    camps = Camps(encounter)
    fighting = {side_key(side): side for side in sides if camps.of(side) is not None}
    likely = (side_key(side) for side in (encounter.players_side(), "runners") if side is not None)
    return next((fighting[key] for key in (*likely, *fighting) if key in fighting), "")


def side_name(side: str) -> str:
    """Return a side's name, or "no side" if it is empty."""
    return side or _("no side")


def percent_of_fights(results: Results, count: int) -> str:
    return percent(Fraction(count, max(1, results.fights)))


def error_margin_text(results: Results, side: str) -> str:
    """Return the margin of error of a side's wins, in percentage points rounded up: "±3"."""
    points = 100 * results.margin(side)
    return f"±{ceil(points)}" if points > 0.9 else f"±{decimal(ceil(10 * points) / 10)}"


def _verdict_fields(results: Results, side: str) -> dict[str, str]:
    """Return the values that fill in a verdict's sentence."""
    return {
        "verdict": word("verdict", results.verdict(side)),
        "side": side_name(side),
        "wins": percent_of_fights(results, results.wins.get(side, 0)),
        "deaths": percent_of_fights(results, results.mourned.get(side, 0)),
    }


def verdict_sentence(results: Results, side: str) -> str:
    """Return a sentence with a side's verdict, and its chances to win and to lose someone."""
    text = _("{verdict} for {side}: {wins} to win, {deaths} that one ends up dying or dead.")
    return text.format(**_verdict_fields(results, side))


def both_verdicts(careless: Results, well: Results, side: str) -> str:
    """Return a side's verdicts for careless play and for good play, where each has fights."""
    text = _(
        "{verdict} for {side} if careless: {wins} to win, {deaths} that one ends up dying or dead."
    )
    if not careless.fights:
        return (
            _("Playing well: {sides}.").format(sides=side_name(side))
            + f" {verdict_sentence(well, side)}"
        )
    said = [text.format(**_verdict_fields(careless, side))]
    if well.fights:
        text = _(
            "{verdict} if {side} play well: {wins} to win, {deaths} that one is dying or dead."
        )
        said.append(text.format(**_verdict_fields(well, side)))
    return " ".join(said)


def most_feared_sentence(encounter: Encounter, results: Results, side: str) -> str:
    """Return a sentence on the foe who deals a side the most boxes, or "" if there is none."""
    id = results.most_feared(side, encounter.combatants)
    if id is None:
        return ""
    part = Fraction(results.dealt[side][id], sum(results.dealt[side].values()))
    text = _("Most dangerous: {who}, with {boxes} boxes a fight, or {part} of the damage.")
    boxes = decimal(results.boxes_dealt(id, side))
    return text.format(who=name(encounter.combatants[id]), boxes=boxes, part=percent(part))


def limitations_sentence() -> str:
    """Return a sentence on what a rehearsal does not simulate."""
    text = _("Left out: movement, morale, talk. Fights stop at {rounds} rounds.")
    return text.format(rounds=MOST_ROUNDS)


def tactics_sentence(sides: Collection[str]) -> str:
    """Return a sentence on which sides play well."""
    if not sides:
        return _("Everyone picks targets at random, with no Edge. --sharp SIDE plays well.")
    return _("Playing well: {sides}.").format(sides=", ".join(map(side_name, sides)))


def count_search_sentence(search: CountSearch, group: str) -> str:
    """Return a sentence on which size of a group gives the wanted verdict, or comes nearest."""
    wanted = word("verdict", search.wanted)
    if search.found:
        text = _("Found: {verdict}, with {group} ×{count}.")
        return text.format(verdict=wanted, group=group, count=search.count)
    around = (f"×{count} {word('verdict', told)}" for count, told in search.nearest().items())
    text = _("No count of {group} gives “{verdict}”. The nearest: {counts}.")
    return text.format(group=group, verdict=wanted, counts=", ".join(around))


def rehearsal_cautions(encounter: Encounter, meters: int) -> list[str]:
    """Return warnings about what could make the figures misleading, such as unarmed fighters."""
    camps, here = Camps(encounter), fighters_by_side(encounter)
    combatants = (encounter.combatants[id] for ids in here.values() for id in ids)
    fighters = [c for c in combatants if camps.of(c.side) is not None]
    with_a_body = {camps.of(c.side) for c in fighters if not c.ic}
    unarmed = [name(c) for c in fighters if is_unarmed(encounter, c)]
    far = [name(c) for c in fighters if is_too_far(encounter, c, meters)]
    lost = dict.fromkeys(c.side for c in fighters if camps.of(c.side) not in with_a_body)
    said = [_("{side} has only icons, and so has lost.").format(side=side_name(s)) for s in lost]
    manned = {machine.id for c in fighters for machine in machines_of(encounter, c)}
    armed = armed_machines(encounter)
    if idle_machines := [node_name(encounter, one.id) for one in armed if one.id not in manned]:
        said.append(
            _("Nobody can fire {machines}.").format(machines=_join_first_few(idle_machines))
        )
    if unarmed:
        text = ngettext(
            "{who} has no weapon and no attack spell, and fights bare-handed.",
            "{who} have no weapon and no attack spell, and fight bare-handed.",
            len(unarmed),
        )
        said.append(text.format(who=_join_first_few(unarmed)))
    if far:
        text = ngettext(
            "{who} cannot attack at {meters} m, and never closes in.",
            "{who} cannot attack at {meters} m, and never close in.",
            len(far),
        )
        said.append(text.format(who=_join_first_few(far), meters=meters))
    return said


def _join_first_few(names: list[str]) -> str:
    """Join the first few names with commas, with an ellipsis if there are more."""
    return ", ".join(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"])


def idleness_sentence(c: Combatant, why: Idleness, foe: Combatant) -> str:
    """Return a sentence on why someone does not attack."""
    texts = {
        "surprised": _("{who} is surprised, and cannot attack."),
        "summoning": _("{who} goes on summoning."),
        "too_far": _("{who} is too far away to attack."),
        "drained": _("{who} is too drained to cast, and holds back."),
        "harmless": _("{who} faces {target}, and has nothing that could hurt them."),
        "outmatched": _("{who} holds back: no attack would be worth its risk."),
        "out_of_reach": _("{who} has nobody to fight in the Matrix."),
        "standing_by": _("{who} stays out of it."),
    }
    return texts[why].format(who=name(c), target=name(foe))


def motive_sentence(encounter: Encounter, why: MoveReason) -> str:
    """Return a sentence on why a choice was made. `encounter` is the state before it."""
    texts: dict[Motive, str] = {
        "lot": _("{who} picks {target} at random, and uses the best attack."),
        "share_defense": _("{who} shares out defense dice, as a foe's spells can be resisted."),
        "defend_the_host": _("{who} goes for {target}, whom it can reach in the Matrix."),
        "fight_ic": _("{who} takes on the IC before anything else."),
        "fight_hacker": _("{who} takes on the other hacker before anything else."),
        "disarm": _("{who} has no IC to fear, and goes for a gun of {target}."),
        "ground": _("{who} has no IC to fear, and goes for a machine of {target}."),
        "astral": _("{who} goes for {target}, who is in astral space too."),
        "come_back": _("{who} has nothing left to fight out of their body."),
        "focus": _(
            "{who} focuses on {target}, who deals {danger} boxes a turn and has {count} left."
        ),
        "tornado": _("{who} spends 2 points to hit {count} foes with one roll."),
        "weak_spot": _("{who} spends points on {count} more damage."),
        "harass": _("{who} takes {count} dice off {target}, who deals {danger} boxes a turn."),
        "hinder": _("{who} takes about {figure} dice off {target}, which does more than a wound."),
        "dispel": _(
            "{who} dispels rather than attacks, to give {target} back about {figure} dice."
        ),
        "heal": _("{who} heals {target} by about {figure} boxes, which does more than an attack."),
        "first_aid": _("{who} gives first aid to {target}, which takes no action."),
        "summon": _("{who} has time to summon: the fight should last {count} more rounds."),
        "counter": _("{who} gives up a turn, which is worth less than stopping {target}."),
        "edge_to_hit": _("{who} sees the dice, and spends Edge to deal about {figure} boxes more."),
        "edge_to_defend": _("{who} sees the dice, and spends Edge to save about {figure} boxes."),
    }
    combatants = encounter.combatants
    return texts[why.motive].format(
        who=name(combatants[why.who]),
        target=name(combatants[why.about]) if why.about else "",
        figure=decimal(why.figure),
        count=round(why.figure),
        danger=decimal(why.danger),
    )


def borrowed_party_sentence(origin: str) -> str:
    """Return a sentence that names the encounter which the party was taken from."""
    return _("With the party as it stood in {name}.").format(name=origin)


def process_failure_sentence(error: OSError) -> str:
    """Return a sentence that says a rehearsal's worker process failed, and why."""
    return _("The rehearsal broke off: one of its processes failed ({detail}).").format(
        detail=clean(str(error.strerror or error))
    )
