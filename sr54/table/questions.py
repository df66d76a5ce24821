"""What the GM's open dice step asks of the phones, and what their answers do to it.

An answer only fills in the draft. Applying it is the GM's alone.
"""

import secrets
from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from core.engine.play import Budget, Outcome, Spend
from core.model.facts import Event
from core.model.limits import MOST_DICE, Hits, Name
from core.rolls.dice import Roll
from core.secrecy.reasons import known_reasons
from sr54.dice_draft import Answer, DiceDraft
from sr54.table import occasions
from sr54.table.outlook import Outlook
from sr54.table.page import Asked, Rejected, Split, TooLate
from sr54.table.splits import split_of
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import clean

_SIXES_OFFERED = 4  # buttons beyond the pool, for Edge dice that roll again


class Reply(Struct, frozen=True, forbid_unknown_fields=True):
    """A phone's answer: `hits` or `roll`, either with `edge`; `edge` alone; or a `spend`."""

    id: Name
    hits: Hits | None = None
    roll: bool = False
    edge: Literal["dice", "reroll", "none"] | None = None
    spend: Spend | None = None


class Questions:
    """`asked` and `splits` are by the roller's id."""

    def __init__(self) -> None:
        self.asked: dict[str, tuple[Asked, ...]] = {}
        self.splits: dict[str, tuple[Split, ...]] = {}
        self._draft: DiceDraft | None = None
        self._ids: dict[tuple[object, ...], str] = {}
        self._about: dict[str, Roll | Budget] = {}
        self._announced: Event | None = None

    def _is_open(self, draft: DiceDraft, roll: Roll) -> bool:
        """The GM has the last word: a roll that they typed, rolled or bought is not asked."""
        answered = roll.key in draft.answers and roll.source in ("typed", "rolled")
        return draft.awaits(roll) or answered

    def follow(self, outlook: Outlook, draft: DiceDraft | None, seated: Collection[str]) -> None:
        """Work out the questions. One keeps its id for as long as it is the same question."""
        if draft is not self._draft:
            self._ids, self._announced = {}, None
        earlier, self._draft = self._ids, draft
        self.asked, self.splits, self._ids, self._about = {}, {}, {}, {}
        if draft is None or draft.secret:
            return

        def id_of(thing: Roll | Budget, *terms: object) -> str:
            key = thing.key, *terms
            self._ids[key] = earlier.get(key) or f"r{secrets.token_hex(4)}"
            self._about[self._ids[key]] = thing
            return self._ids[key]

        result = draft.result
        if isinstance(result, Outcome):
            self._announced = occasions.announcement(outlook, result.events)
        for roll in result.rolls:
            if roll.who.id in seated and self._is_open(draft, roll):
                asked = self._asked(outlook, draft, id_of(roll, roll.pool.size), roll)
                self.asked[roll.who.id] = (*self.asked.get(roll.who.id, ()), asked)
        if not isinstance(result, Outcome) or draft.awaited():
            return
        for budget in result.budgets:
            has_a_choice = budget.net and (budget.dv or budget.time > 1)
            if budget.roller in seated and has_a_choice and not draft.is_split_by_the_gm(budget):
                id = id_of(budget, budget.net, budget.dv, budget.time)
                split = split_of(outlook, id, result, budget, draft.spend(budget))
                self.splits[budget.roller] = (*self.splits.get(budget.roller, ()), split)

    def _asked(self, outlook: Outlook, draft: DiceDraft, id: str, roll: Roll) -> Asked:
        c, choice = outlook.state.combatants[roll.who.id], draft.choice(roll)
        reasons = known_reasons(outlook.state, c, roll.pool, outlook.sides)
        awaited, prompt = draft.awaits(roll), ""
        is_settled = roll.key in draft.edge_seen
        if choice.edge and roll.key not in draft.rolled:
            prompt = sentences.edge_prompt(roll, choice, draft.before_edge.get(roll.key))
        return Asked(
            id,
            roll.size,
            occasions.purpose(roll, self._announced),
            occasions.about(self._announced),
            clean(sentences.sum_of(reasons + sentences.traded_dice(roll))),
            most=roll.size + (_SIXES_OFFERED if choice.edge == "dice" else 0),
            # An awaited roll holds dice too, which nobody may see.
            hits=None if awaited else roll.hits - roll.bought,
            dice=() if awaited else tuple(sorted(roll.faces, reverse=True)),
            edge_dice=() if awaited else tuple(sorted(roll.extra, reverse=True)),
            edge=choice.edge or "",
            edge_left=0 if is_settled else c.edge_left - self._edge_elsewhere(draft, roll),
            edge_rating=c.sheet.edge,
            prompt=prompt,
            kept=draft.before_edge.get(roll.key),
        )

    def _edge_elsewhere(self, draft: DiceDraft, roll: Roll) -> int:
        own = (r for r in draft.result.rolls if r.who.id == roll.who.id and r.key != roll.key)
        return sum(draft.choice(other).edge is not None for other in own)

    def answer(self, who: str | None, reply: Reply) -> None:
        """Put an answer in the draft, or raise `Rejected` with nothing changed."""
        open: list[Asked | Split] = [*self.asked.get(who or "", ())]
        open += self.splits.get(who or "", ())
        question = next((one for one in open if one.id == reply.id), None)
        if question is None or self._draft is None:
            raise TooLate(_("This is no longer asked of you."))
        draft, thing = self._draft, self._about[reply.id]
        before = draft.decisions()
        if isinstance(thing, Budget):
            _take_split(draft, thing, reply)
        elif isinstance(question, Asked):
            _check_roll(draft, thing, question, reply)
            _take_roll(draft, thing, question, reply)
        if draft.decisions() != before:  # what is sent twice counts once
            draft.news += 1


def _take_split(draft: DiceDraft, budget: Budget, reply: Reply) -> None:
    if reply.spend is None or reply.hits is not None or reply.roll or reply.edge:
        raise Rejected(_("This question takes a “spend”, and nothing else."))
    if budget.clamped(reply.spend) != reply.spend:
        raise Rejected(_("Your net hits cannot buy that."))
    draft.spends[budget.key] = reply.spend
    draft.split_by_phone[budget.key] = reply.spend
    draft.changed()


def _wanted_edge(asked: Asked, reply: Reply) -> str:
    return asked.edge if reply.edge is None else reply.edge.removeprefix("none")


def _check_roll(draft: DiceDraft, roll: Roll, asked: Asked, reply: Reply) -> None:
    ways = (reply.hits is not None) + reply.roll
    if reply.spend or ways > 1 or not (ways or reply.edge):
        raise Rejected(_("Give either “hits” or “roll”."))
    edge = _wanted_edge(asked, reply)
    if edge != asked.edge:
        if roll.key in draft.edge_seen or draft.choice(roll).burn:
            raise Rejected(_("That Edge is spent. Only the GM can take it back."))
        if edge and asked.edge_left < 1:
            raise Rejected(_("You have no Edge left."))
        if edge == "dice" and roll.pool.size + asked.edge_rating > MOST_DICE:
            raise Rejected(_("A roll has at most {most} dice.").format(most=MOST_DICE))
    kept = asked.kept if asked.edge else None if asked.dice else asked.hits
    if edge and kept is not None and (reply.roll or (reply.hits is not None and reply.hits < kept)):
        raise Rejected(_("Edge adds to the hits that you had: give the total."))
    with_edge_dice = roll.pool.size + asked.edge_rating + _SIXES_OFFERED
    if (reply.hits or 0) > (with_edge_dice if edge == "dice" else min(roll.size, roll.pool.size)):
        raise Rejected(_("That is more hits than dice."))


def _take_roll(draft: DiceDraft, roll: Roll, asked: Asked, reply: Reply) -> None:
    edge, last = _wanted_edge(asked, reply), draft.answers.get(roll.key)
    if edge != asked.edge:
        draft.choose(roll, edge=edge or None, hits=None)
    if reply.roll:
        draft.leave_to_the_tracker(roll)
    elif reply.hits is not None:
        draft.take_hits(roll, reply.hits)
    by_the_tracker = roll.key in draft.rolled
    if by_the_tracker and edge:
        draft.edge_seen.add(roll.key)
    # The GM is shown an answer that was changed, but not one that Edge has added to.
    earlier, given = (last.earlier, dict(last.given)) if last else (None, {})
    if asked.hits is not None:
        given[bool(asked.edge)] = asked.hits
    before = given.get(bool(edge))
    changed = reply.hits not in (None, before) or (reply.roll and not asked.dice)
    if changed and before is not None:
        earlier = before
    step = draft.fight.history.state.step if by_the_tracker else None
    draft.answers[roll.key] = Answer(roll.pool.size, step, earlier, given)
