"""The party's forms and notices: bringing it, starting with it and keeping it."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from core.commands.fight.aftermath import damaged_nodes
from core.commands.people.bringing import Bring, combatants_replaced_by
from core.model.encounter import Encounter, PartyMark
from core.model.nodes import Node
from core.party import absent_members, extract_party, party_members, with_absent_members
from core.play.outcomes import Refusal
from saves.campaign import holding, parties, party_keeper, places
from saves.campaign.parties import FoundParty
from saves.campaign.party_file import Party
from saves.files.disk import FileProblem
from saves.timeline.history import Step
from saves.timeline.stages import stage
from sr54.words import sentences, status
from sr54.words.i18n import _
from sr54.words.lines import plain_text
from sr54.words.terms import day_and_time, name, word
from tui.desk import Desk
from tui.forms.campaign.greeting import own_party, parties_to_bring
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.kit.text import shorten_label
from tui.parts.changes import change_lines

_CELLS = 74  # inside a form on the narrowest terminal
_NAMES_CELLS = 28  # which leaves room for where and when


def _last_fought(party: Party) -> str:
    """Return the encounter and the time of the party's last fight, as text."""
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(party.fought))
    return f"{party.holder.title} · {when}"


def _party_field(kept: dict[Path, Party]) -> Pick:
    """Return a field that picks a party's path, showing its members and its last fight."""

    named = places.listed_places()

    def option(path: Path, party: Party) -> Option:
        names = ", ".join(map(name, party_members(party.whole)))
        title = named[party.id].name if party.id in named else names
        mark = f"{_('demo')} · " if parties.is_demo_party(party.standing) else ""
        detail = mark + _last_fought(party)
        return Option(
            path, shorten_label(title, _NAMES_CELLS), detail, words=f"{title} {names} {detail}"
        )

    return Pick(_("Party"), lambda: [option(*one) for one in kept.items()], stop=True)


def _damage_text(node: Node) -> str:
    """Return a node's Matrix damage as text: “3/10”, or “crashed”."""
    return word("icon_state", "crashed") if node.crashed else f"{node.working.boxes}/{node.size}"


def _cautions(desk: Desk, party: Party, own: FoundParty | None) -> list[str]:
    """Return the warnings that the GM should read before bringing a party here."""
    warnings, whole = [], party.whole
    with suppress(FileProblem):
        state = holding.holders_state(party)
        if state and not holding.matches_party_file(party, state):
            differs = _("! The file of “{name}” has it otherwise. To keep that, press {key} there.")
            warnings.append(differs.format(name=party.holder.title, key=desk.keys_of("keep_party")))
    standing = extract_party(desk.state)
    replaced = {c.id for c in combatants_replaced_by(desk.state, whole, whole.players or "")}
    ours = party_members(standing) if standing and standing.players == whole.players else []
    if others := [name(c) for c in ours if c.id not in replaced and not c.spirit]:
        joining = _("! Here already, and not of this party, which they join: {names}.")
        warnings.append(joining.format(names=", ".join(others)))
    if own and own.party.id != party.id:
        warnings.append(_("! The party that was here stays in the list as it is now."))
    if damaged := damaged_nodes(whole, whole.combatants):
        listed = ", ".join(f"{name(node.who)} {_damage_text(node)}" for node in damaged)
        mend = _("! Matrix damage: {listed}. {key} clears it.")
        warnings.append(mend.format(listed=listed, key=desk.keys_of("rest")))
    return warnings


def bring(desk: Desk) -> None:
    """Open the form that brings a saved party into this encounter."""
    here, choices, own = desk.state, parties_to_bring(desk), own_party(desk)
    unread = [f"! {sentences.file_problem_sentence(fault)}" for fault in parties.load().problems]
    which = _party_field(choices)
    bringing = cache(lambda path: parties.bring_party_command(choices[path]))
    cautions = cache(lambda path: _cautions(desk, choices[path], own))

    def chosen() -> Path:
        return which.value or next(iter(choices))

    def is_later() -> bool:
        return not here.round and bringing(chosen()).source.clock >= here.clock

    clock = Toggle(_("Use its day and time"), is_later)

    def command() -> Bring:
        return replace(bringing(chosen()), clock=clock.value)

    def about() -> list[str]:
        source, title = command().source, choices[chosen()].holder.title
        origin = _("As they stood in {name}, at {time}.")
        lines = [
            origin.format(name=title, time=day_and_time(source.clock)),
            *unread,
            *cautions(chosen()),
        ]
        duplicates = combatants_replaced_by(here, source, command().side)
        if duplicates and here.clock > source.clock:
            lines.append(_("! This encounter's clock is later: those here may be the newer."))
        step = desk.preview(command())
        if duplicates and not isinstance(step, Refusal):
            return lines + list(map(plain_text, change_lines(here, step.outcome.encounter, _CELLS)))
        return lines + [f"{name(c)} · {status.combatant_summary(c)}" for c in source.everyone()]

    title, rows = _("Bring the party"), min(len(choices), 6)
    ask(desk, title, [which, clock], command, "aftermath", info=about, list_rows=rows)


def mark_of_side(desk: Desk, path: Path, source: Encounter, side: str) -> PartyMark | None:
    """Return the party revision to record when a side is brought from another save, or None.

    There is one only if the side is the party that the save holds, and it comes neither as the
    opposition nor in the place of another party.
    """
    theirs, own = parties.load().of(path, source), own_party(desk)
    if not (theirs and theirs.held and side == source.players_side()):
        return None
    is_welcome = own.path == theirs.path if own else desk.state.players_side() in (None, side)
    return theirs.party.mark if is_welcome else None


def _describe_changes(party: Party, new: Encounter) -> list[str]:
    """Return lines that say how the saved party would change if it were replaced by `new`."""
    old = replace(party.whole, round=new.round, name=new.name)
    return list(map(plain_text, change_lines(old, new, _CELLS)))


def ask_before_starting(
    desk: Desk, party: Party, step: Step, then: Callable[[], object] | None
) -> None:
    """Ask what to do about a party that has changed elsewhere, before starting this fight.

    Keys that were typed ahead are discarded.
    """
    file, standing = desk.file, extract_party(desk.state)
    assert file and standing  # a fight with a party has both
    here = with_absent_members(standing, absent_members(party.whole, desk.state))
    changes = _describe_changes(party, here)

    def update() -> None:
        desk.back_to_screen()
        bring(desk)

    def replace_it() -> None:
        party_keeper.make_party_holder(file, party, keep_absent=True)
        desk.write(step, then)

    ways: dict[str, Callable[[], object]] = {
        _("Bring it up to date first"): update,
        _("Start as it is here, and replace the party"): replace_it,
        _("Start without touching the party"): lambda: desk.write(step, then),
    }
    way = Pick(_("Party"), lambda: [Option(text, text) for text in ways], stop=True)
    moved = _("! The party is in {fight}, and may have changed there.")
    heading = _("From the party as it stands, to this fight:") if changes else _("Nothing differs.")
    said = [moved.format(fight=_last_fought(party)), heading, *changes]
    desk.drop_keys()  # they were typed for a fight that had started
    ask(
        desk,
        _("Start the fight"),
        [way],
        rule="aftermath",
        info=lambda: said,
        done=lambda: ways[way.value](),
        check=desk.make_log_change_check(),
        list_rows=len(ways),
        verb=_("choose"),
    )


def remind_party_not_held(desk: Desk) -> None:
    """After a rest or an award in a prepared fight, say when it will count for the party."""
    if stage(desk.today) == "prepared" and (own := own_party(desk)) and not own.held:
        later = _("This counts for the party once the fight starts, or after {key}.")
        desk.say(later.format(key=desk.keys_of("keep_party")))


def keep(desk: Desk) -> None:
    """Ask to make this fight hold the party, and show what that would change for it."""
    file, standing, own = desk.file, extract_party(desk.state), own_party(desk)
    assert file and standing  # the action needs them
    said = [_("From now on, the party is as it stands in this encounter.")]
    if own and (own.party.away or not own.held):
        lost = _("! This replaces how it stood after {fight}.")
        said += [
            lost.format(fight=_last_fought(own.party)),
            *_describe_changes(own.party, standing),
        ]

    def done() -> None:
        party_keeper.make_party_holder(file, own.party if own else None, keep_absent=False)
        desk.back_to_screen()
        desk.say(_("This fight now counts for the party."))

    title = _("Make this fight count for the party")
    ask(
        desk,
        title,
        [],
        rule="aftermath",
        info=lambda: said,
        done=done,
        check=desk.make_log_change_check(),
    )
