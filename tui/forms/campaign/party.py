"""From one evening to the next: the party as it last stood, and sheets that have changed since."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from core.engine.play import Refusal
from core.fight.aftermath import Bring, collisions
from core.fight.turns import Next
from core.model.encounter import Encounter
from core.people.party import fights_in, members, party_in
from saves.campaign import parties, party_keeper
from saves.campaign.party_file import FightMark, Party, Stay
from saves.timeline.stages import stage
from sr54.words import sentences, status
from sr54.words.i18n import _
from sr54.words.lines import plain
from sr54.words.terms import moment, name
from tui.desk import Desk
from tui.forms.campaign.refreshing import stale
from tui.forms.kit.fields import Toggle
from tui.forms.kit.form import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.kit.text import shortened
from tui.parts.changes import change_lines

_CELLS = 74  # inside a form on the narrowest terminal
_NAMES_CELLS = 28  # which leaves room for where and when


def _away(desk: Desk) -> dict[Path, Party]:
    """Give the parties that last fought in another encounter than this one."""
    here, kept = desk.file and FightMark.of(desk.file), parties.load().kept
    return {path: one for path, one in kept.items() if here and not one.now.fight.is_fight(here)}


def elsewhere(desk: Desk) -> bool:
    return bool(_away(desk))


def why_none(desk: Desk) -> str | None:
    """Say why no party can be brought, if none can."""
    if elsewhere(desk):
        return None
    problems = map(sentences.problem, parties.load().problems)
    return next(problems, _("The party has not fought in another encounter."))


def _last_fought(stay: Stay) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(stay.fought))
    return f"{stay.fight.name or stay.fight.path.stem} · {when}"


def _picker(kept: dict[Path, Party]) -> Pick:
    def option(path: Path, party: Party) -> Option:
        names = ", ".join(map(name, members(party.now.whole)))
        mark = f"{_('demo')} · " if parties.is_the_example(party) else ""
        detail = mark + _last_fought(party.now)
        return Option(path, shortened(names, _NAMES_CELLS), detail, words=f"{names} {detail}")

    return Pick(_("Party"), lambda: [option(*one) for one in kept.items()], stop=True)


def bring(desk: Desk) -> None:
    here = desk.state
    # The one that is here already comes first, to be brought up to date.
    away = dict(sorted(_away(desk).items(), key=lambda one: not fights_in(one[1].now.whole, here)))
    unread = [f"! {sentences.problem(fault)}" for fault in parties.load().problems]
    which = _picker(away)
    whole = cache(lambda path: parties.last_stay(away[path or next(iter(away))]).whole)

    def source() -> Encounter:
        return whole(which.value)

    clock = Toggle(_("Take its clock"), lambda: not here.round and source().clock >= here.clock)

    def command() -> Bring:
        return Bring(source=source(), side=source().players or "", clock=clock.value, party=True)

    def about() -> list[str]:
        origin = _("As they stood in {name}, at {time}.")
        said = [origin.format(name=source().name, time=moment(source().clock)), *unread]
        twins = collisions(here, source(), command().side)
        if twins and here.clock > source().clock:
            said.append(_("! This encounter's clock is later: those here may be the newer."))
        step = desk.preview(command())
        if twins and not isinstance(step, Refusal):
            return said + list(map(plain, change_lines(here, step.outcome.encounter, _CELLS)))
        return said + [f"{name(c)} · {status.brief(c)}" for c in source().everyone()]

    title, rows = _("Bring the party"), min(len(away), 6)
    ask(desk, title, [which, clock], command, "aftermath", info=about, list_rows=rows)


def next_turn(desk: Desk) -> None:
    """Pass the turn. Starting with a party that is out of date would roll it back, so ask first."""
    if desk.visit or not (desk.file and party_keeper.is_out_of_date(desk.file)):
        desk.play(Next())
        return
    ways = [Option(True, _("Bring it up to date first")), Option(False, _("Start as it is here"))]
    way = Pick(_("Party"), lambda: ways, stop=True)
    said = _("! It has changed since it was brought here. Starting so would lose those changes.")

    def done() -> None:
        desk.pop()
        if way.value:
            bring(desk)
        else:
            desk.play(Next())

    title = _("Start the fight")
    ask(desk, title, [way], rule="aftermath", info=lambda: [said], done=done, verb=_("choose"))


def remind(desk: Desk) -> None:
    """After a rest or an award in a prepared fight, say when it will count for the party."""
    if stage(desk.today) == "prepared" and desk.file and party_keeper.replaced_stay(desk.file):
        later = _("This counts for the party once the fight starts, or after {key}.")
        desk.say(later.format(key=desk.keys_of("keep_party")))


def keep(desk: Desk) -> None:
    """Ask to make this the party's latest fight, and show what that would change for it."""
    file, standing = desk.file, party_in(desk.state)
    assert file and standing  # the action needs them
    said = [_("From now on, the party is as it stands in this encounter.")]
    if since := party_keeper.replaced_stay(file):
        lost = _("! This replaces how it stood after {fight}.")
        said.append(lost.format(fight=_last_fought(since)))
        then = replace(since.whole, round=standing.round, name=standing.name)
        said += map(plain, change_lines(then, standing, _CELLS))

    def done() -> None:
        party_keeper.make_latest(file)
        desk.back_to_screen()
        desk.say(_("This is now the party's latest fight."))

    title = _("Keep the party as it is here")
    ask(desk, title, [], rule="aftermath", info=lambda: said, done=done, check=desk.log_guard())


def forget(desk: Desk) -> None:
    which = _picker(parties.load().kept)
    sure = Toggle(_("Move its file to the trash"), False, stop=True)

    def done() -> None:
        with parties.locked():
            parties.forget(which.value)
        desk.back_to_screen()
        desk.say(_("The party is forgotten. Its file is in the trash folder."))

    def check() -> str | None:
        return None if sure.value else _("Tick the box to confirm.")

    ask(desk, _("Forget a party"), [which, sure], rule="aftermath", done=done, check=check)


def offers(desk: Desk, keys: Callable[[str], str]) -> list[str]:
    """Say what a fight that has not started can take, or that its party has fought since."""
    if stage(desk.history) != "prepared":
        since = desk.file and party_keeper.fought_since(desk.file)
        older = _("The party has fought since, in {name}. {key} makes this fight count again.")
        return [older.format(name=since.fight.name, key=keys("keep_party"))] if since else []
    said = []
    if desk.file and party_keeper.is_out_of_date(desk.file):
        changed = _("The party has changed since it was brought here. {key} brings it again.")
        said.append(changed.format(key=keys("party")))
    elif elsewhere(desk):
        said.append(_("{key} brings the party as it last stood.").format(key=keys("party")))
    if names := dict.fromkeys(sheet.name for sheet in stale(desk).values()):
        changed = _("Changed in the library: {names}. {key} refreshes those rows.")
        said.append(changed.format(names=", ".join(names), key=keys("refresh")))
    return said
