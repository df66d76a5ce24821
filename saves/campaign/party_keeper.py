"""Writing a fight's steps through to the party that it holds, and moving the hold when asked."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from core.commands.people.bringing import Bring
from core.model.encounter import Encounter, PartyMark
from core.party import party_in, same_standing
from saves.campaign import holding, parties, party_file
from saves.campaign.parties import Found, Parties
from saves.campaign.party_file import Party
from saves.files.disk import FileProblem, as_problem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.log_lines import command_of, read_recipe
from saves.timeline.stages import stage


def take_hold(file: EncounterFile, seen: Party | None, *, keep_absent: bool) -> None:
    """Make a fight hold its party as it stands there, in place of what the GM has `seen`."""
    state = file.history.state
    parties.keep_the_bookmarked()
    with parties.locked():
        found = parties.read_all(parties.directory()).of(file.path, state)
        if found is None:
            party = holding.founded(file.path, state)
            party_file.write(parties.new_path(party), party)
        elif seen and found.party.mark == seen.mark:
            party = holding.taken(found.party, file.path, state, keep_absent=keep_absent)
            party_file.write(found.path, party)
        else:
            raise FileProblem("changed", found.path)


def hand_over(file: EncounterFile, heir: EncounterFile) -> None:
    """Pass what a fight holds to a copy of it, or to itself under its new name."""
    if not parties.load().kept:
        return
    with parties.locked():
        for path, party in parties.read_all(parties.directory()).kept.items():
            if holding.is_holder(party, file.path, file.history.state):
                party_file.write(path, holding.followed(party, heir.path, [heir.history.state]))


def _source_brought(history: History, mark: PartyMark) -> Encounter | None:
    """Find the party as a step of this history brought it."""
    commands = (command_of(read_recipe(line)) for line in reversed(history.log))
    return next(
        (one.source for one in commands if isinstance(one, Bring) and one.mark == mark), None
    )


def _given_back(party: Party, before: History, after: History) -> Party:
    """Put a party back as it came, if its coming has just been undone or struck."""
    mark = party.holder.brought
    if mark and before.state.party == mark != after.state.party:
        source = _source_brought(before, mark)
        if source and not _source_brought(after, mark):
            return replace(party, revision=party.revision + 1, standing=source)
    return party


def _is_a_new_demo(history: History) -> bool:
    standing = party_in(history.state)
    return bool(standing and parties.is_the_example(standing) and not (history.log or history.redo))


def _founded(save: Path, state: Encounter) -> dict[Path, Party]:
    party = holding.founded(save, state)
    return {parties.new_path(party): party}


def _for_a_demo(known: Parties, save: Path, state: Encounter) -> dict[Path, Party]:
    """Start the demo's party afresh. One that the GM has taken to a fight of their own is kept."""
    for path, party in known.kept.items():
        if parties.is_the_example(party.standing) and party.holder.brought is None:
            return {path: holding.taken(party, save, state, keep_absent=False)}
    return _founded(save, state)


class PartyKeeper:
    """Keeps the party of one open fight.

    After a step, `problem` is why the party could not be written. `passed_over` is the party that
    the step would have changed if this fight held it. Only the first of such steps says so.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.problem: FileProblem | None = None
        self.passed_over: Party | None = None
        self._was_passed_over = False
        self._saved: History | None = None
        self._noted: object = None
        self._unwritten: list[Encounter] = []  # the states that failed writes started from

    @contextmanager
    def saving(
        self, before: History, after: History, states: Sequence[Encounter]
    ) -> Iterator[None]:
        """Wrap the saving of steps, which went through `states`, in the writing of the party.

        The party's next version is on disk before the save, and confirmed after it. So whoever
        comes after a crash can tell a save that is ahead of its party from an old copy.
        """
        self.problem = self.passed_over = None
        if before is not self._saved:  # another writer has been here
            self._noted, self._unwritten = None, []
        now = after.state
        noted = party_in(now), now.party, bool(now.round)
        with ExitStack() as lock:
            paths: list[Path] = []
            if noted != self._noted or self._unwritten or len(states) > 1:
                with self._reporting():
                    paths = self._write_ahead(lock, before, after, states)
            try:
                yield
            except FileProblem:
                with suppress(FileProblem, OSError):
                    if paths:
                        parties.settle_pending()
                raise
            with self._reporting():
                for path in paths:
                    party_file.confirm_pending(path)
        self._saved, self._noted = after, noted
        self._unwritten = [*self._unwritten, before.state] if self.problem else []

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (FileProblem, OSError) as error:
            self.problem = as_problem(error)

    def _write_ahead(
        self, lock: ExitStack, before: History, after: History, states: Sequence[Encounter]
    ) -> list[Path]:
        """Take the lock, write the next version of each party that changes, and list those."""
        earlier, now = [*self._unwritten, before.state], after.state
        has_players = bool(party_in(now))
        fights = has_players and any(s.round and s.party == now.party for s in (*earlier, *states))
        parties.keep_the_bookmarked()
        if not (fights or parties.directory().exists()):
            return []
        lock.enter_context(parties.locked())
        known = parties.read_all(parties.directory())
        new = dict(known.kept)
        for path, party in known.kept.items():
            if fights and now.party == party.mark and holding.has_members(party, now):
                new[path] = holding.taken(party, self._path, now, keep_absent=True)
            elif any(holding.is_holder(party, self._path, state) for state in earlier):
                new[path] = _given_back(holding.followed(party, self._path, states), before, after)
        found = Parties(new, []).of(self._path, now)
        has_begun = fights or (has_players and stage(after) != "prepared")
        if fights and not (found and found.held) and _is_a_new_demo(before):
            new |= _for_a_demo(known, self._path, now)
        elif found and has_begun:
            self._note_if_passed_over(found, before.state, now)
        elif has_begun and known.problems:  # its party may be the one that cannot be read
            raise known.problems[0]
        elif fights and not parties.read_all(parties.forgotten()).of(self._path, now):
            new |= _founded(self._path, now)
        changed = [path for path, party in new.items() if party != known.kept.get(path)]
        for path in changed:
            party_file.write_pending(path, new[path])
        return changed

    def _note_if_passed_over(self, found: Found, before: Encounter, now: Encounter) -> None:
        if found.held or now.party == found.party.mark:
            self._was_passed_over = False
        elif not (self._was_passed_over or same_standing(party_in(before), party_in(now))):
            self.passed_over, self._was_passed_over = found.party, True
