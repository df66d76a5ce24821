"""Builds the one-page summary of a fight, for the GM or for the players."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from core.dice.rolls import Roll
from core.model.encounter import Encounter
from core.model.scene import Scene
from core.play.journal import Entry
from core.play.tally import FightStats, Score, fight_stats, last_fight_entries
from core.secrecy.view import PlayersView
from sr54.words import sentences, status
from sr54.words.amounts import amount, item_texts, karma_text, nuyen_text
from sr54.words.i18n import _, ngettext
from sr54.words.terms import name, term, word

Sections = dict[str, list[str]]  # lines by heading, with none that is empty

_STATES = {"passed_out": "unconscious", "dying": "dying", "stable": "stable", "died": "dead"}
_ICON_STATES = "crashed", "destroyed"


def _name_with_fate(score: Score) -> str:
    """Return a name and how they fell, such as "Hex (dying)", or "down" if that is not known."""
    if score.fate in _ICON_STATES:
        return f"{name(score.who)} ({word('icon_state', score.fate)})"
    fate = word("state", _STATES[score.fate]) if score.fate in _STATES else word("rough", "down")
    return f"{name(score.who)} ({fate})"


def _totals_lines(tally: FightStats, sides: Collection[str] | None) -> Iterator[str]:
    """Yield a line of totals for each combatant, or for each group of extras.

    With `sides`, it is for the players: only their own are listed, without the boxes that they
    dealt, which they do not know.
    """
    groups: dict[tuple[str, str], list[Score]] = {}
    for score in tally.scores.values():
        if sides is None or score.who.side in sides:
            label = name(replace(score.who, number=0))
            groups.setdefault((score.who.side, label), []).append(score)
    labels = {
        "dealt": _("dealt {count}"),
        "taken": _("took {count}"),
        "drain": _("Drain {count}"),
        "edge": _("Edge {count}"),
        "fired": _("rounds fired {count}"),
        "matrix_dealt": _("dealt {count} in the Matrix"),
        "matrix_taken": _("took {count} in the Matrix"),
        "hacks": _("hacks {count}"),
    }
    if sides is not None:
        del labels["dealt"], labels["matrix_dealt"]
    for (_side, label), scores in sorted(groups.items()):
        totals = {key: sum(getattr(score, key) for score in scores) for key in labels}
        if figures := [labels[key].format(count=total) for key, total in totals.items() if total]:
            who = f"{label} ×{len(scores)}" if len(scores) > 1 else name(scores[0].who)
            yield f"{who} · {', '.join(figures)}"


def _describe_roll(text: str, roll: Roll) -> str:
    """Fill `text` with a roll's `who`, `hits` and `dice`, and add its skill if it has one."""
    skill = f" ({term(roll.pool.skill.source)})" if roll.pool.skill else ""
    hits, dice = sentences.hit_count_text(roll.hits), sentences.dice_count_text(roll.size)
    return text.format(who=name(roll.who), hits=hits, dice=dice) + skill


def ongoing_magic_lines(state: Encounter) -> Iterator[str]:
    """Yield a line for each sustained spell, spirit and long work."""
    yield from (status.running_spell_text(state, casting) for casting in state.sustained())
    for c in state.everyone():
        if c.spirit and c.spirit.force:
            yield status.spirit_summary(state, c, c.spirit, short=True)
        if c.work:
            yield status.long_work_text(state, c, c.work)


def gm_sections(state: Encounter, log: Sequence[Entry]) -> Sections:
    return _sections(state, fight_stats(last_fight_entries(log, under_way=state.round > 0)), None)


def players_sections(view: PlayersView) -> Sections:
    """Return the summary of the last fight as the players know it, as lines by heading."""
    tally = fight_stats(last_fight_entries(view.log, under_way=view.stage == "under_way"))
    tally.rounds = view.rounds
    return _sections(view.known, tally, view.sides)


def _sections(state: Encounter, tally: FightStats, sides: Collection[str] | None) -> Sections:
    """Build the summary's sections, for the players of `sides`, or for the GM if it is None."""
    rounds = ngettext("{count} round", "{count} rounds", tally.rounds).format(count=tally.rounds)
    fallen = ", ".join(_name_with_fate(score) for score in tally.scores.values() if score.fate)
    luck = []
    if extremes := tally.luckiest_and_unluckiest():
        luck.append(_describe_roll(_("Luckiest: {who}, {hits} on {dice}"), extremes[0]))
        luck.append(_describe_roll(_("Unluckiest: {who}, {hits} on {dice}"), extremes[1]))
    karma = ", ".join(f"{name(c)} {c.karma}" for c in state.everyone() if c.karma is not None)
    nuyen = ", ".join(f"{name(c)} {amount(c.nuyen)}" for c in state.everyone() if c.nuyen)
    found = {
        rounds: [_("Fell: {who}").format(who=fallen) if fallen else _("Nobody fell.")],
        _("Boxes and resources"): list(_totals_lines(tally, sides)),
        _("Rolls"): luck,
        _("Spells and spirits that remain"): list(ongoing_magic_lines(state)),
        _("Karma in hand"): [karma] if karma else [],
        _("Nuyen in hand"): [nuyen] if nuyen and sides is None else [],
    }
    return {title: lines for title, lines in found.items() if lines}


def loot_section(scene: Scene) -> Sections:
    """Return the section that lists a scene's loot, or none if it has no loot."""
    loot = scene.loot
    texts = [nuyen_text(loot.nuyen)] if loot.nuyen else []
    texts += [karma_text(loot.karma)] if loot.karma else []
    texts += item_texts(loot.items)
    return {_("Loot"): [", ".join(texts)]} if texts else {}
