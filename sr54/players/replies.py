"""Checks a phone's reply and puts it in the GM's dice step. A reply sent twice counts once."""

from msgspec.structs import replace

from core.dice.rolls import Choice, EdgeUse, Roll
from core.model.limits import MOST_DICE
from core.play.outcomes import Budget
from sr54.fight.answers import Answer, PhoneInput
from sr54.fight.dice_draft import DiceDraft, with_edge
from sr54.players.handout import PhoneReply, Rejected, RollQuestion
from sr54.words.i18n import _

EXTRA_HITS_FOR_SIXES = 4  # buttons beyond the pool, for Edge dice that roll again
MOST_INPUTS_PER_ROLL = 12  # for one roll, so that the GM can read them all


def accept_split_reply(draft: DiceDraft, budget: Budget, reply: PhoneReply) -> None:
    """Put a phone's split of net hits in the draft, or raise `Rejected`."""
    if reply.spend is None or reply != PhoneReply(reply.id, spend=reply.spend):
        raise Rejected(_("This question takes a “spend”, and nothing else."))
    if budget.clamped(reply.spend) != reply.spend:
        raise Rejected(_("Your net hits cannot buy that."))
    draft.news += draft.spends.get(budget.key) != reply.spend
    draft.store_phones_split(budget, reply.spend)


def accept_counter_reply(draft: DiceDraft, mage: str, reply: PhoneReply) -> None:
    """Add a mage's counterspell to the draft or take it away, or raise `Rejected`."""
    if reply.counter is None or reply != PhoneReply(reply.id, counter=reply.counter):
        raise Rejected(_("This offer takes “counter”, and nothing else."))
    draft.news += draft.is_volunteer(mage) != reply.counter
    draft.set_volunteer(mage, counters=reply.counter)


def _answer_so_far(draft: DiceDraft, roll: Roll) -> Answer:
    """Return the phone's answer for a roll, or a new one with any Edge that the GM chose."""
    if answer := draft.answer(roll):
        return answer._replace(pool=roll.pool.size)
    gms = draft.choice(roll)
    edge = Choice(edge=gms.edge, burn=gms.burn, kept=gms.kept)
    return Answer(roll.pool.size, edge, edge_is_the_gms=gms.edge is not None)


def keep_trackers_dice(draft: DiceDraft, roll: Roll) -> None:
    """Turn the dice that the GM had the tracker roll for a player into a final answer.

    They then outlive the GM's form, like any dice that a phone has seen.
    """
    answer, gms = _answer_so_far(draft, roll), draft.choice(roll)
    throw = gms.throw or draft.new_throw(roll)
    dice = replace(answer.choice, hits=None, throw=throw, take=gms.take)
    draft.store_answer(roll, answer._replace(choice=dice, final=True))


def _edge_is_locked(answer: Answer) -> bool:
    """Return whether the player can no longer change this answer's use of Edge."""
    has_seen_edge_dice = bool(answer.choice.edge and answer.choice.throw)
    return answer.final or answer.edge_is_the_gms or has_seen_edge_dice


def edge_uses(draft: DiceDraft, roll: Roll) -> tuple[EdgeUse, ...]:
    """List the uses of Edge that a player who has a point left can choose, or take back."""
    if _edge_is_locked(_answer_so_far(draft, roll)):
        return ()
    return ("dice", "reroll") if draft.can_reroll_a_miss(roll) else ("dice",)


def _apply_edge(answer: Answer, asked: RollQuestion, reply: PhoneReply) -> Answer:
    """Return the answer with the reply's use of Edge, or raise `Rejected`."""
    edge = None if reply.edge == "none" else reply.edge
    if reply.edge is None or edge == answer.choice.edge:
        return answer
    if answer.choice.edge and _edge_is_locked(answer):
        raise Rejected(_("That Edge is spent. Only the GM can take it back."))
    if edge and not (asked.edge_left or answer.final):
        raise Rejected(_("You have no Edge left."))
    if edge == "reroll" and asked.edge_uses == ("dice",):
        raise Rejected(_("You have no miss to reroll."))
    if edge == "dice" and answer.pool + asked.edge_rating > MOST_DICE:
        raise Rejected(_("A roll has at most {most} dice.").format(most=MOST_DICE))
    given = (*answer.given, PhoneInput(reply.edge))
    return answer._replace(choice=with_edge(answer.choice, edge), given=given)


def _apply_hits(answer: Answer, roll: Roll, asked: RollQuestion, hits: int) -> Answer:
    """Return the answer with these hits, or raise `Rejected` if they are not possible."""
    choice = answer.choice
    if choice.throw:
        raise Rejected(_("The tracker has rolled these dice, and they stand. Ask the GM."))
    if hits < (choice.kept or 0):
        raise Rejected(_("Edge adds to the hits that you had: give the total."))
    with_edge_dice = roll.pool.size + asked.edge_rating + EXTRA_HITS_FOR_SIXES
    if hits > (with_edge_dice if choice.edge == "dice" else min(roll.size, roll.pool.size)):
        raise Rejected(_("That is more hits than dice."))
    if hits == choice.hits:
        return answer
    given = (*answer.given, PhoneInput("hits", hits))
    return answer._replace(choice=replace(choice, hits=hits), given=given)


def accept_roll_reply(draft: DiceDraft, roll: Roll, asked: RollQuestion, reply: PhoneReply) -> None:
    """Put a phone's hits, request to roll or use of Edge in the draft, or raise `Rejected`."""
    ways = (reply.hits is not None) + reply.roll
    confirms = reply.final is not None and asked.hits is not None
    if reply.spend or reply.counter is not None or ways > 1 or not (ways or reply.edge or confirms):
        raise Rejected(_("Give either “hits” or “roll”."))
    before = _answer_so_far(draft, roll)
    answer = _apply_edge(before, asked, reply)
    if reply.hits is not None:
        answer = _apply_hits(answer, roll, asked, reply.hits)
    throws = reply.roll and not answer.choice.throw
    if before.final and (throws or answer != before):
        raise Rejected(_("This answer is final. Only the GM can change it."))
    if len(answer.given) + throws > MOST_INPUTS_PER_ROLL:
        raise Rejected(_("That is too many changes. Tell the GM your hits."))
    if throws:
        thrown = replace(answer.choice, hits=None, throw=draft.new_throw(roll))
        answer = answer._replace(choice=thrown, given=(*answer.given, PhoneInput("roll")))
    has_hits = answer.choice.hits is not None or bool(answer.choice.throw)
    if not before.final:
        held = has_hits and asked.spends and reply.final is False
        answer = answer._replace(held=held, final=has_hits and reply.final is True)
    if answer != before:
        draft.store_answer(roll, answer)
        draft.news += answer.given != before.given
