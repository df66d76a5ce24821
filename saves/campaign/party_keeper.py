"""Which fight counts for which party.

Every step in a party's latest fight counts. A fight becomes the latest when it is played with the
party there, unless it is one that they have fought before: only the GM can ask for that.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.engine.play import Command
from core.fight.aftermath import Bring
from core.model.encounter import Encounter
from core.people.party import absent, fights_in, members, party_in, present, shares_anyone
from saves.campaign import folder, parties, party_file
from saves.campaign.party_file import FightMark, Party, Stay
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import FORMAT
from saves.timeline.amending import Amend
from saves.timeline.history import Redo, Undo
from saves.timeline.likeness import same_state
from saves.timeline.log_lines import command_of, read_recipe
from saves.timeline.stages import stage

Kept = dict[Path, Party]


def _counting_stay(party: Party, here: FightMark) -> Stay | None:
    """Find the stay that this fight changes: its own, or that of the save that it recovers."""
    for stay in (party.stays[0], party.now):
        if stay.fight.is_fight(here) or (stay.fight.is_copy(here) and not stay.fight.opened()):
            return stay
    return None


def _marks(party: Party) -> list[FightMark]:
    return [*(stay.fight for stay in party.stays), *party.older]


def _has_moved_on(party: Party, here: FightMark) -> bool:
    return any(mark.is_fight(here) for mark in _marks(party)) and not _counting_stay(party, here)


def _is_a_duplicate(party: Party, here: FightMark) -> bool:
    """Tell whether this is one of its fights, copied by hand. Demos may share a seed."""
    alike = any(mark.is_copy(here) for mark in _marks(party))
    return alike and not parties.is_the_example(party)


def _without(party: Party, here: FightMark) -> Party:
    """Forget that it fought here, if it has fought since."""
    earlier = tuple(stay for stay in party.stays[1:] if not stay.fight.is_fight(here))
    older = tuple(mark for mark in party.older if not mark.is_fight(here))
    return replace(party, stays=(party.stays[0], *earlier), older=older)


def _moved_to(party: Party, stay: Stay) -> Party:
    party = _without(party, stay.fight)
    begun = [one for one in party.stays if one.begun and not one.fight.is_fight(stay.fight)]
    return Party(FORMAT, (stay, *begun[:1]), (*party.older, *(one.fight for one in begun[1:])))


def _akin(kept: Kept, standing: Encounter) -> Kept:
    return {path: one for path, one in kept.items() if shares_anyone(one.now.whole, standing)}


def _heir(kept: Kept, here: FightMark, state: Encounter) -> Path | None:
    """Find the party that has fought here, or else the one that has most of its people here."""
    known = (path for path, one in kept.items() if any(m.is_fight(here) for m in _marks(one)))
    there = [path for path, one in kept.items() if fights_in(one.now.whole, state)]
    most = max(there, key=lambda path: len(present(kept[path].now.whole, state)), default=None)
    return next((path for path in known if path in there), most)


def _give(kept: Kept, stay: Stay, state: Encounter) -> None:
    """Make this the latest fight of its party, or of a new one. Another that is all here merges."""
    path = _heir(kept, stay.fight, state)
    if path is None:
        parties.add(Party(FORMAT, (stay,)))
        return
    away = None if stay.asked else absent(kept[path].now.whole, state)
    party = _moved_to(kept[path], replace(stay, away=away))
    others = {at: one for at, one in kept.items() if at != path}
    merged = [
        at for at, one in others.items() if present(one.now.whole, state) == members(one.now.whole)
    ]
    older = (mark for at in merged for mark in _marks(others[at]) if not mark.is_fight(stay.fight))
    party_file.write(path, replace(party, older=(*party.older, *older)))
    for at in merged:
        parties.forget(at)


def replaced_stay(file: EncounterFile, people: Encounter | None = None) -> Stay | None:
    """Give how the party of this fight, or of these `people`, stands in another fight."""
    kept, here = parties.load().kept, FightMark.of(file)
    path = _heir(kept, here, people or file.history.state)
    return parties.last_stay(kept[path]) if path and not _counting_stay(kept[path], here) else None


def is_out_of_date(file: EncounterFile) -> bool:
    """Tell whether the party has changed since it was brought to this prepared fight."""
    if stage(file.history) != "prepared":
        return False
    commands = (command_of(read_recipe(line)) for line in reversed(file.history.log))
    last = next((one for one in commands if isinstance(one, Bring) and one.party), None)
    stay = replaced_stay(file, last.source) if last else None
    if not (last and stay and fights_in(stay.whole, file.history.state)):
        return False
    return not same_state(_cast(last.source), _cast(stay.whole))


def _cast(encounter: Encounter) -> Encounter:
    party = party_in(encounter) or encounter
    return Encounter(combatants=party.combatants, spells=party.spells)


def fought_since(file: EncounterFile) -> Stay | None:
    """Give where the party of this fight has fought since, if it has."""
    standing, here = party_in(file.history.state), FightMark.of(file)
    akin = _akin(parties.load().kept, standing).values() if standing else ()
    if any(_counting_stay(party, here) for party in akin):
        return None
    left = (one for one in akin if _has_moved_on(one, here) or _is_a_duplicate(one, here))
    return next((party.now for party in left), None)


def make_latest(file: EncounterFile) -> None:
    """Keep the party as it stands in this fight, because the GM asks."""
    standing = party_in(file.history.state)
    assert standing
    stay = Stay(FightMark.of(file), time.time(), standing, asked=True)
    parties.keep_the_bookmarked()
    with parties.locked():
        _give(parties.read_all().kept, stay, file.history.state)


def copy(file: EncounterFile, name: str, *, carrying_on: bool = False) -> EncounterFile:
    """Save a copy of a fight. It is an older one, unless the GM carries on the latest in it."""
    made, here = folder.copy(file.history, name), FightMark.of(file)
    if stage(file.history) == "prepared" or not parties.load().kept:
        return made
    with parties.locked():
        for path, party in parties.read_all().kept.items():
            stay = _counting_stay(party, here)
            if stay and carrying_on:
                party_file.write(path, _moved_to(party, replace(stay, fight=FightMark.of(made))))
            elif stay or _has_moved_on(party, here):
                party_file.write(path, replace(party, older=(*party.older, FightMark.of(made))))
    return made


class PartyKeeper:
    """Writes the party of one open fight, after each step that changes it."""

    def __init__(self, file: EncounterFile) -> None:
        self._file = file
        self._noted: object = None

    def prepare(self) -> None:
        """Keep release 2's party before the first step, which could make this fight look older."""
        if self._noted is None:
            with suppress(FileProblem, OSError):  # `note` then meets it too
                parties.keep_the_bookmarked()

    def note(self, commands: Sequence[Command], before: Encounter, *, in_a_round: bool) -> None:
        """Take in the steps just saved. A correction of the past has no `commands`."""
        played = [one for one in commands if not isinstance(one, Undo | Redo | Amend)]
        fights = in_a_round and bool(played)
        brings = any(isinstance(one, Bring) and one.party for one in played)
        standing = party_in(self._file.history.state)
        if brings or (standing, fights) != self._noted:
            starts = not (before.round or before.ended)
            self._write(standing, fights=fights, brings=brings, starts=starts)
            self._noted = standing, fights

    def _write(
        self, standing: Encounter | None, *, fights: bool, brings: bool, starts: bool
    ) -> None:
        if not (parties.directory().exists() or (fights and standing)):
            return
        here, settled = FightMark.of(self._file), False
        with parties.locked():
            kept = parties.read_all().kept
            for path, party in (_akin(kept, standing) if standing else kept).items():
                new = self._updated(party, here, fights=fights, brings=brings)
                settled |= bool(_counting_stay(new, here)) or _has_moved_on(new, here)
                settled |= _is_a_duplicate(new, here) and not (starts or brings)
                if new != party:
                    party_file.write(path, new)
                    kept[path] = new
            if fights and standing and not settled:
                _give(kept, Stay(here, time.time(), standing), self._file.history.state)

    def _updated(self, party: Party, here: FightMark, *, fights: bool, brings: bool) -> Party:
        old = _counting_stay(party, here)
        if old is None:
            # Brought into one of its older fights, it makes a new fight of that.
            return _without(party, here) if brings else party
        new = parties.stay_in(old, self._file)
        new = replace(new, fought=time.time()) if fights else new
        return replace(party, stays=tuple(new if stay is old else stay for stay in party.stays))
