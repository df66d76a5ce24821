"""Turns the GM's open dice step into questions for the phones. Only the GM applies the step."""

import secrets
from collections.abc import Collection, Mapping

from core.commands.magic.casting import Sorcery
from core.dice.pools import Purpose
from core.dice.rolls import Roll
from core.model.facts import Event
from core.offers.magic import can_counter
from core.play.outcomes import Budget, Outcome
from sr54.fight.dice_draft import DiceDraft
from sr54.players import occasions
from sr54.players.gate import Gate
from sr54.players.handout import CounterOffer, OpenQuestions, PhoneReply, RollQuestion, TooLate
from sr54.players.replies import (
    EXTRA_HITS_FOR_SIXES,
    accept_counter_reply,
    accept_roll_reply,
    accept_split_reply,
    edge_uses,
    keep_trackers_dice,
)
from sr54.players.splits import build_split_question
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name

_PURPOSES_WITH_A_SPLIT: tuple[Purpose, ...] = (
    "cast",
    "counter",
    "dispel",
    "summon",
    "banish",
    "bind",
)


def _edge_left(draft: DiceDraft, roll: Roll) -> int:
    """Return the Edge that the roller has left, less what their other rolls of this step use."""
    others = (r for r in draft.result.rolls if r.who.id == roll.who.id and r.key != roll.key)
    elsewhere = sum(draft.choice(other).edge is not None for other in others)
    return draft.fight.history.state.combatants[roll.who.id].edge_left - elsewhere


def _roll_question(
    draft: DiceDraft, gate: Gate, id: str, roll: Roll, announced: Event | None
) -> RollQuestion:
    """Build the question that a phone is shown for one roll."""
    choice, answer, awaited = draft.choice(roll), draft.answer(roll), draft.awaits(roll)
    edge_left = _edge_left(draft, roll)
    uses = edge_uses(draft, roll) if edge_left > 0 else ()
    reasons = gate.reasons(
        roll, draft.command(), draft.fight.history.state
    ) + sentences.traded_dice(roll)
    return RollQuestion(
        id,
        roll.size,
        occasions.roll_title(roll, announced),
        occasions.announcement_text(announced),
        clean(sentences.parts_as_sum(reasons)),
        most=roll.size + (EXTRA_HITS_FOR_SIXES if choice.edge == "dice" else 0),
        # An awaited roll holds dice too, which nobody may see.
        hits=None if awaited else roll.hits - roll.bought,
        dice=() if awaited else tuple(sorted(roll.faces, reverse=True)),
        edge_dice=() if awaited else tuple(sorted(roll.extra, reverse=True)),
        edge=choice.edge or "",
        edge_left=edge_left if uses else 0,
        edge_rating=draft.fight.history.state.combatants[roll.who.id].sheet.edge,
        edge_uses=uses,
        prompt=sentences.edge_prompt(roll, choice) if choice.edge and awaited else "",
        kept=choice.kept,
        rolled=bool(answer and answer.choice.throw),
        spends=roll.purpose in _PURPOSES_WITH_A_SPLIT,
        held=bool(answer and answer.held),
        final=bool(answer and answer.final),
        optional=bool(answer and answer.volunteered and awaited and not answer.given),
        who=clean(name(gate.view.who(gate.handle_of(roll.who.id)))),
    )


def _takeover_notice(roll: Roll, announced: Event | None) -> str:
    """Return the sentence that tells a player that the GM has taken over one of their rolls."""
    purpose = occasions.roll_title(roll, announced)
    if roll.source == "rolled":  # its dice would have to stand, were they shown
        return _("{roll}: the GM has the tracker roll for you.").format(roll=purpose)
    text = _("{roll}: the GM counts {hits} for you.")
    return text.format(roll=purpose, hits=sentences.hit_count_text(roll.hits))


def _could_counter(draft: DiceDraft, gate: Gate, id: str) -> bool:
    """Return whether the draft is a spell in sight, of another side, that a mage could counter."""
    casting, combatants = draft.command(), draft.fight.history.state.combatants
    if not isinstance(casting, Sorcery) or not gate.is_in_sight(casting.caster):
        return False
    c = combatants[id]
    is_free_to = c.plane != "vr" and all(counter.caster != id for counter in casting.counters)
    return (
        can_counter(c, casting.caster) and is_free_to and combatants[casting.caster].side != c.side
    )


def _counter_offer(gate: Gate, mage: str, id: str, announced: Event) -> CounterOffer:
    """Build the offer to counter a spell, which says if the mage's action is already used."""
    handle, known = gate.handle_of(mage), gate.view.known
    size, reasons = gate.view.dice[handle].pools["dispel"]
    has_acted = known.round and known.combatants[handle].action_round == known.round
    note = (
        _("Your action is already used: the GM decides.")
        if has_acted
        else _("It uses your action.")
    )
    why = clean(sentences.parts_as_sum(reasons))
    return CounterOffer(id, size, occasions.announcement_text(announced), why, note)


def _budgets_to_show(draft: DiceDraft, seated: Mapping[str, Gate]) -> list[Budget]:
    """Return the budgets that phones may split, and make final the answers that they come from.

    Net hits reveal how the other side rolled, and so does their absence once Edge is spent.
    """
    result, shown = draft.result, []
    if not isinstance(result, Outcome) or draft.awaited():
        return []
    rolls = {roll.key: roll for roll in result.rolls}
    for budget in (seated[b.roller].known_budget(b) for b in result.budgets if b.roller in seated):
        roll = rolls[budget.key]
        answer = draft.answer(roll) if draft.is_answered(roll) else None
        if answer and answer.held:
            continue
        has_a_choice = budget.net and (budget.dv or budget.time > 1)
        is_shown = has_a_choice and not draft.is_split_by_the_gm(budget)
        if is_shown:
            shown.append(budget)
        if answer and not answer.final and (is_shown or answer.choice.edge):
            draft.store_answer(roll, answer._replace(final=True))
        elif is_shown and not answer and roll.source == "rolled":
            keep_trackers_dice(draft, roll)
    return shown


class Questions:
    """The questions that are open on the phones. Each keeps its id until what it asks changes."""

    def __init__(self) -> None:
        self._open: dict[str, OpenQuestions] = {}
        self._draft: DiceDraft | None = None
        self._ids: dict[tuple[object, ...], str] = {}
        self._subjects: dict[str, Roll | Budget] = {}
        self._last_outcome: Outcome | None = None  # a refusal names no action

    def follow(
        self, draft: DiceDraft | None, seated: Mapping[str, Gate]
    ) -> dict[str, OpenQuestions]:
        """Update the questions from the draft, and return them by seated character's id."""
        if draft is not self._draft:
            self._ids, self._last_outcome = {}, None
        earlier, self._draft = self._ids, draft
        self._open, self._ids, self._subjects = {}, {}, {}
        if draft is None or draft.secret:
            return self._open

        def id_of(thing: Roll | Budget | None, *terms: object) -> str:
            key = draft.occasion, thing and thing.key, *terms
            self._ids[key] = earlier.get(key) or f"r{secrets.token_hex(4)}"
            if thing:
                self._subjects[self._ids[key]] = thing
            return self._ids[key]

        budgets, result = _budgets_to_show(draft, seated), draft.result
        outcome = self._last_outcome = result if isinstance(result, Outcome) else self._last_outcome
        for id, gate in seated.items():
            own = [roll for roll in result.rolls if roll.who.id == id]
            may_counter = _could_counter(draft, gate, id)
            announced = gate.announcement(outcome) if (own or may_counter) and outcome else None
            found = OpenQuestions(
                tuple(
                    _roll_question(draft, gate, id_of(roll, roll.pool.size), roll, announced)
                    for roll in own
                    if draft.awaits(roll) or draft.is_answered(roll)
                ),
                tuple(
                    build_split_question(draft, gate, id_of(b, b.net, b.dv, b.time), b)
                    for b in budgets
                    if b.roller == id
                ),
                (_counter_offer(gate, id, id_of(None, id), announced),)
                if may_counter and announced
                else (),
                tuple(_takeover_notice(r, announced) for r in own if draft.is_taken_over(r)),
            )
            if any(found):
                self._open[id] = found
        return self._open

    def answer(self, held: Collection[str], reply: PhoneReply) -> None:
        """Put a reply in the draft, or raise `Rejected`. `held` is the ids that its phone plays."""
        draft = self._draft
        for who in held if draft else ():
            assert draft
            asked, splits, counters, _notices = self._open.get(who, OpenQuestions())
            thing = self._subjects.get(reply.id)
            if any(offer.id == reply.id for offer in counters):
                return accept_counter_reply(draft, who, reply)
            if isinstance(thing, Budget) and any(split.id == reply.id for split in splits):
                return accept_split_reply(draft, thing, reply)
            question = next((one for one in asked if one.id == reply.id), None)
            if question and question.optional and reply.counter is not None:
                return accept_counter_reply(draft, who, reply)
            if question and isinstance(thing, Roll):
                return accept_roll_reply(draft, thing, question, reply)
        raise TooLate(_("This is no longer asked of you."))
