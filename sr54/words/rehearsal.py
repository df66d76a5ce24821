"""A rehearsal in words: its verdict, and what it leaves out."""

from collections.abc import Collection
from fractions import Fraction
from math import ceil

from core.model.encounter import Combatant, Encounter
from core.rehearsal.fights import MOST_ROUNDS, Idleness, standing
from core.rehearsal.prospects import is_too_far, is_unarmed
from core.rehearsal.results import Results
from sr54.words.i18n import _, ngettext
from sr54.words.lines import clean
from sr54.words.terms import decimal, name, percent, word

_MOST_NAMED = 4


def our_side(encounter: Encounter, sides: Collection[str]) -> str:
    """The players', or for want of one the runners', or else the first."""
    likely = (side for side in (encounter.players_side(), "runners", _("runners")) if side in sides)
    return next(likely, None) or next(iter(sides))


def side_name(side: str) -> str:
    return side or _("no side")


def share(results: Results, count: int) -> str:
    return percent(Fraction(count, max(1, results.fights)))


def margin(results: Results, side: str) -> str:
    """In points, rounded up."""
    points = 100 * results.margin(side)
    return f"±{ceil(points)}" if points > 0.9 else f"±{decimal(ceil(10 * points) / 10)}"


def verdict(results: Results, side: str) -> str:
    text = _("{verdict} for {side}: {wins} to win, {deaths} that one ends up dying or dead.")
    return text.format(
        verdict=word("verdict", results.verdict(side)),
        side=side_name(side),
        wins=share(results, results.wins.get(side, 0)),
        deaths=share(results, results.mourned.get(side, 0)),
    )


def left_out() -> str:
    text = _(
        "Left out: movement, morale, talk, reserves, astral space, Edge, action points, "
        "suppressive fire, healing, counterspells, summoning, new sustained spells. "
        "Fights stop at {rounds} rounds."
    )
    return text.format(rounds=MOST_ROUNDS)


def cautions(encounter: Encounter, meters: int) -> list[str]:
    """What would make the figures mean something else than the GM thinks."""
    fighters = [encounter.combatants[id] for ids in standing(encounter).values() for id in ids]
    unarmed = [name(c) for c in fighters if is_unarmed(encounter, c)]
    far = [name(c) for c in fighters if is_too_far(encounter, c, meters)]
    said = []
    if unarmed:
        text = ngettext(
            "{who} has no weapon and no attack spell, and fights bare-handed.",
            "{who} have no weapon and no attack spell, and fight bare-handed.",
            len(unarmed),
        )
        said.append(text.format(who=_some(unarmed)))
    if far:
        text = ngettext(
            "{who} cannot attack at {meters} m, and never closes in.",
            "{who} cannot attack at {meters} m, and never close in.",
            len(far),
        )
        said.append(text.format(who=_some(far), meters=meters))
    return said


def _some(names: list[str]) -> str:
    return ", ".join(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"])


def idle(c: Combatant, why: Idleness, foe: Combatant) -> str:
    texts = {
        "surprised": _("{who} is surprised, and cannot attack."),
        "summoning": _("{who} goes on summoning."),
        "too_far": _("{who} is too far away to attack."),
        "drained": _("{who} is too drained to cast, and holds back."),
        "harmless": _("{who} faces {target}, and has nothing that could hurt them."),
    }
    return texts[why].format(who=name(c), target=name(foe))


def lent(origin: str) -> str:
    return _("With the party as it stood in {name}.").format(name=origin)


def failure(error: OSError) -> str:
    return _("The rehearsal broke off: one of its processes failed ({detail}).").format(
        detail=clean(str(error.strerror or error))
    )
