"""Lists the ways in which a caster can spend net hits, each with its effect and its cost."""

from core.dice.rolls import Roll
from core.model.auras import wound_modifier
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.monitors import health_state, is_conscious, with_damage
from core.play.outcomes import Budget, Outcome, Spend
from sr54.fight.dice_draft import DiceDraft
from sr54.players.gate import Gate
from sr54.players.handout import SplitOption, SplitQuestion
from sr54.words import sentences
from sr54.words.i18n import _, ngettext
from sr54.words.lines import clean
from sr54.words.terms import name, signed, word


def _needs_a_hit_kept(result: Outcome, roll: Roll, gate: Gate) -> bool:
    """Return whether the action has no effect unless a net hit is kept.

    This goes by the rule alone, because `Budget.needed` would reveal the other side's figures.
    """
    if roll.purpose != "cast":
        return roll.purpose not in ("counter", "dispel")
    spells = (said.facts.get("spell") for said in result.events if said.kind == "casts_at")
    spell = next(spells, None)
    in_sight = (other for other in result.rolls if gate.is_in_sight(other.who.id))
    resisted = any(other.purpose in ("resist", "dodge") for other in in_sight)
    return resisted and isinstance(spell, Term) and result.encounter.spell(spell.id).needs_successes


def _effect_text(result: Outcome, roll: Roll, gate: Gate, kept: int) -> str:
    """Describe what the action achieves with `kept` net hits."""
    if not kept and _needs_a_hit_kept(result, roll, gate):
        return _("no effect")
    if roll.purpose == "cast":
        return _("margin {count}").format(count=kept)
    if roll.purpose in ("counter", "dispel"):
        return _("against the spell {count}").format(count=kept + 1)
    return _("services {count}").format(count=kept)


def _drain_cost(before: Encounter, budget: Budget, spend: Spend) -> tuple[str, bool]:
    """Return a description of the Drain left after a split, and whether it downs the caster."""
    boxes, c = budget.dv - spend.drain, before.combatants[budget.roller]
    if not boxes:
        return _("no Drain"), False
    after = with_damage(c, boxes, budget.kind, drain=True)
    cost = _("Drain {boxes}").format(
        boxes=f"{boxes} {sentences.damage_kind_text(boxes, budget.kind)}"
    )
    if not is_conscious(after):
        return f"{cost}, {word('state', health_state(after))}", True
    wounds = wound_modifier(before, after)
    return f"{cost}, {word('part', 'wounds')}\u00a0{signed(wounds)}" if wounds else cost, False


def _missed_targets(result: Outcome, gate: Gate, budget: Budget, spend: Spend) -> list[str]:
    """Return a warning that names the targets whom a split lets slip, unless it loses them all."""
    cast = next((said for said in result.events if said.kind in ("casts_at", "performs")), None)
    spell = cast.facts.get("spell") if cast else None
    needs_one = isinstance(spell, Term) and result.encounter.spell(spell.id).needs_successes
    resisting = {roll.who.id for roll in result.rolls if roll.purpose in ("resist", "dodge")}
    missed = [id for id, net in budget.nets if net - spend.total < (needs_one and id in resisting)]
    if not missed or len(missed) == len(budget.nets):
        return []
    seen = (gate.view.who(gate.handle_of(id)) for id in missed if id)
    names = ", ".join(map(name, seen)) or word("target", "object")
    return [clean(_("misses {who}").format(who=names))]


def _broken_defense(before: Encounter, budget: Budget, spend: Spend) -> list[str]:
    """Return a warning if the Drain left after a split would break the caster's magical defense."""
    c = before.combatants[budget.roller]
    breaks = c.defense and budget.dv - spend.drain > c.sheet.charisma
    return [_("breaks your magical defense")] if breaks else []


def build_split_question(draft: DiceDraft, gate: Gate, id: str, budget: Budget) -> SplitQuestion:
    """Build the question on how to spend one roll's net hits. The draft must not be refused."""
    before, result, now = draft.fight.history.state, draft.result, draft.spend(budget)
    assert isinstance(result, Outcome)
    roll = next(roll for roll in result.rolls if roll.key == budget.key)

    def way(spend: Spend, cost: str, grave: bool = False) -> SplitOption:
        effect = _effect_text(result, roll, gate, budget.net - spend.total)
        warnings = (
            *_missed_targets(result, gate, budget, spend),
            *_broken_defense(before, budget, spend),
        )
        return SplitOption(spend.drain, spend.time, effect, cost, grave, spend == now, warnings)

    on_drain, on_time = [], []
    for drain in range(min(budget.dv, budget.net) + 1):
        spend = budget.clamped(Spend(drain, now.time))
        cost, grave = _drain_cost(before, budget, spend)
        if spend.time != now.time:
            cost += f", {sentences.work_length_text(budget.time - spend.time, budget.unit)}"
        on_drain.append(way(spend, cost, grave))
    for time in range(min(budget.time - 1, budget.net) + 1) if budget.time > 1 else ():
        spend = Spend(min(now.drain, budget.net - time), time)
        drain_cost, grave = _drain_cost(before, budget, spend)
        cost = sentences.work_length_text(budget.time - time, budget.unit)
        on_time.append(
            way(spend, cost if spend.drain == now.drain else f"{cost}, {drain_cost}", grave)
        )
    title = ngettext("Spend your {count} net hit", "Spend your {count} net hits", budget.net)
    return SplitQuestion(
        id, budget.net, title.format(count=budget.net), tuple(on_drain), tuple(on_time)
    )
