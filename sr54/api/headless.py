"""The encounter and the replies to commands, for scripts: as JSON, and as a Markdown recap."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from core.mechanics.fight.initiative import initiative, order_with_reserves
from core.mechanics.magic.defense import defense_dice
from core.model.auras import visual_signature, wound_modifier
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import health_state, physical_max, stun_max
from core.model.nodes import Node, all_nodes
from core.play.outcomes import Outcome, Refusal
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry
from saves.timeline.stages import entries
from sr54.players.gate import players_view
from sr54.words import sentences
from sr54.words.lines import plain_text
from sr54.words.markdown_pages import (
    Spelling,
    players_recap,
    players_summary,
    recap_page,
    summary_page,
)
from sr54.words.summary import gm_sections
from sr54.words.terms import name


def _combatant_json(encounter: Encounter, c: Combatant) -> dict[str, Any]:
    """Return a combatant's state as their entry in `summary`, secrets included."""
    ties = "master", "force", "services", "bound", "banished", "type", "task", "remote", "expires"
    return {
        "name": name(c),
        "side": c.side,
        "initiative": initiative(c),
        "physical": c.physical,
        "physical_max": physical_max(c.sheet),
        "stun": c.stun,
        "stun_max": stun_max(c.sheet),
        "drain": c.drain,
        "overflow": c.overflow,
        "wound_modifier": wound_modifier(encounter, c),
        "state": health_state(c),
        "conditions": [condition.name for condition in c.conditions_in_force],
        "defense_dice": defense_dice(encounter, c),
        "edge": c.edge_left,
        "signature": visual_signature(encounter, c),
        "karma_spent": c.karma_spent,
        "karma": c.karma or 0,
        "nuyen": c.nuyen,
        "items": dict(sorted(c.items.items())),
        "alias": c.alias,
        "hidden": c.hidden,
        "reserve": c.reserve,
        "arrives": c.arrives or None,
        "lurks": c.lurks,
        "working": c.work is not None,
        "spirit": c.spirit and {key: getattr(c.spirit, key) for key in ties},
        "plane": c.plane,
        "machine": c.machine,
    }


def _node_json(node: Node) -> dict[str, Any]:
    """Return a node's entry in `summary`, with more keys if it has an icon or a user."""
    shown = {
        "name": name(node.who),
        "kind": node.kind,
        "side": node.who.side,
        "hidden": node.who.hidden,
        "on": node.on,
        "rating": node.rating,
        "signature": node.signature,
        "cipher": node.working.cipher,
        "boxes": node.working.boxes,
        "boxes_max": node.size,
        "wound_modifier": node.wound_modifier,
        "crashed": node.crashed,
        "state": node.state,
    }
    if icon := node.icon:
        shown |= {"owner": icon.owner, "structure": icon.structure, "marked": icon.marked}
    if node.user:
        persona = node.user.persona
        shown |= {"overwatch": persona.overwatch, "access": persona.access}
        shown |= {"taps": list(persona.taps), "inside": [stay.network for stay in persona.inside]}
    return shown


def summary(encounter: Encounter) -> dict[str, Any]:
    """Return an encounter as the dict that `sr54 show --json` prints."""
    return {
        "name": encounter.name,
        "round": encounter.round,
        "clock": encounter.clock,
        "turn": encounter.turn,
        "order": [c.id for c in order_with_reserves(encounter)],
        "combatants": {c.id: _combatant_json(encounter, c) for c in encounter.everyone()},
        "spells": {
            casting.id: {
                "spell": casting.spell,
                "caster": casting.caster,
                # Targets that are objects share one key; the most successes win.
                "successes": {
                    reach.target: reach.successes
                    for reach in sorted(casting.reaches, key=lambda reach: reach.successes)
                },
            }
            for casting in encounter.sustained()
        },
        "matrix": {node.id: _node_json(node) for node in all_nodes(encounter)},
    }


def reply(result: Outcome | Refusal) -> dict[str, Any]:
    """Return a command's result as the dict that `sr54 apply` prints."""
    rolls = [
        {"who": r.who.id, "pool": r.size, "hits": r.hits, "key": r.key, "dice": r.faces + r.extra}
        for r in result.rolls
    ]
    if isinstance(result, Refusal):
        message = sentences.refusal_sentence(result.reason)
        refused = {"ok": False, "refusal": result.reason.kind, "message": message, "rolls": rolls}
        return refused | {"steps": list(result.steps)} if result.steps else refused
    warnings = [sentences.warning_sentence(warning) for warning in result.warnings]
    log = plain_text(sentences.events_line(result.events))
    return {"ok": True, "rolls": rolls, "warnings": warnings, "log": log, "step": result.step}


def steps(history: History) -> Iterator[dict[str, Any]]:
    """Yield each step of the log as the dict that `sr54 log --json` prints."""
    for number, entry in enumerate(map(read_entry, history.log), 1):
        command = json.loads(bytes(entry.played.command)) if entry.played else None
        step = {
            "step": number,
            "text": plain_text(sentences.events_line(entry.events)),
            "command": command,
        }
        marks = [sentences.amendment_sentence(mark) for mark in entry.marks]
        yield step | {"amended": marks} if marks else step


def one_page_summary(
    history: History, sides: Collection[str] | None, spelled: Spelling = str
) -> str:
    """Return a Markdown summary of the last fight: the GM's, or what `sides` know of it."""
    if sides is not None:
        return players_summary(players_view(history, sides), spelled)
    return summary_page(history.state.name, gm_sections(history.state, entries(history)), spelled)


def recap(history: History, sides: Collection[str] | None, spelled: Spelling = str) -> str:
    """Return the log as Markdown: whole for the GM, or as the players of `sides` know it."""
    if sides is not None:
        return players_recap(players_view(history, sides), spelled)
    return recap_page(history.state.name, entries(history), spelled)
