"""Keeping a party's file up to date with the fight that holds it, and changing its holder."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from core.commands.people.bringing import Bring
from core.model.encounter import Encounter, PartyMark
from core.party import extract_party, is_same_party_state
from saves.campaign import holding, parties, party_file
from saves.campaign.parties import FoundParty, Parties
from saves.campaign.party_file import Party
from saves.files.disk import FileProblem, as_problem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.log_lines import command_of, read_replay_fields
from saves.timeline.stages import stage


def make_party_holder(file: EncounterFile, seen: Party | None, *, keep_absent: bool) -> None:
    """Make a fight the holder of its party, creating the party if there is none.

    The party is overwritten with its state in this fight. Raise `FileProblem` if it is no longer
    the revision that the GM has `seen`.
    """
    state = file.history.state
    parties.migrate_bookmarked_parties()
    with parties.locked():
        found = parties.read_all(parties.directory()).of(file.path, state)
        if found is None:
            party = holding.found_new_party(file.path, state)
            party_file.write(parties.new_path(party), party)
        elif seen and found.party.mark == seen.mark:
            party = holding.with_new_holder(found.party, file.path, state, keep_absent=keep_absent)
            party_file.write(found.path, party)
        else:
            raise FileProblem("changed", found.path)


def transfer_party_hold(file: EncounterFile, heir: EncounterFile) -> None:
    """Move a fight's hold on its party to `heir`: a copy, or the same save under a new name."""
    if not parties.load().kept:
        return
    with parties.locked():
        for path, party in parties.read_all(parties.directory()).kept.items():
            if holding.is_holder(party, file.path, file.history.state):
                party_file.write(
                    path, holding.updated_from_holder(party, heir.path, [heir.history.state])
                )


def _source_brought(history: History, mark: PartyMark) -> Encounter | None:
    """Return the party as the latest `Bring` of this revision brought it, or None."""
    commands = (command_of(read_replay_fields(line)) for line in reversed(history.log))
    return next(
        (one.source for one in commands if isinstance(one, Bring) and one.mark == mark), None
    )


def _restore_if_bring_undone(party: Party, before: History, after: History) -> Party:
    """Return the party as it was brought, if its `Bring` has just been undone or struck."""
    mark = party.holder.brought
    if mark and before.state.party == mark != after.state.party:
        source = _source_brought(before, mark)
        if source and not _source_brought(after, mark):
            return replace(party, revision=party.revision + 1, standing=source)
    return party


def _is_a_gain_or_an_expense(before: Encounter, now: Encounter) -> bool:
    """Return whether a step wrote in the ledger of a party that was brought here before it."""
    if now.party is None or before.party != now.party:
        return False
    members = (c for c in now.everyone() if c.side == now.players_side())
    return any(c.ledger != before.combatants.get(c.id, c).ledger for c in members)


def has_changes_of_its_own(history: History, party: Party) -> bool:
    """Return whether bringing a party again would lose a sheet or a gain from this encounter."""
    source = _source_brought(history, history.state.party) if history.state.party else None
    elsewhere = [*(source.everyone() if source else ()), *party.whole.everyone()]
    for c in history.state.everyone():
        versions = [other for other in elsewhere if other.person == c.person]
        known = [line for other in versions for line in other.ledger.values()]
        is_kept = any(other.sheet == c.sheet for other in versions)
        if versions and not (is_kept and all(line in known for line in c.ledger.values())):
            return True
    return False


def _is_a_new_demo(history: History) -> bool:
    """Return whether a history is a demo in which nothing has been played yet."""
    standing = extract_party(history.state)
    return bool(standing and parties.is_demo_party(standing) and not (history.log or history.redo))


def _new_party_by_path(save: Path, state: Encounter) -> dict[Path, Party]:
    """Return {unused path: new party held by this save}, without writing the party."""
    party = holding.found_new_party(save, state)
    return {parties.new_path(party): party}


def _reset_demo_party(known: Parties, save: Path, state: Encounter) -> dict[Path, Party]:
    """Return the demo's party, by path, started over from this fight.

    If the GM has brought it to a fight of their own, it is left alone and a new one is made.
    """
    for path, party in known.kept.items():
        if parties.is_demo_party(party.standing) and party.holder.brought is None:
            return {path: holding.with_new_holder(party, save, state, keep_absent=False)}
    return _new_party_by_path(save, state)


class PartyKeeper:
    """The writer that updates the party's file whenever one open fight is saved.

    After a step, `problem` is why the party could not be written. `passed_over` is the party that
    the step would have changed if this fight held it; it is set only for the first such step.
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
        """Update the party around a block that saves steps, which went through `states`.

        The party's next version is written before the save, and confirmed after it. After a crash,
        a save that is ahead of its party can thus be told from an old copy.
        """
        self.problem = self.passed_over = None
        if before is not self._saved:  # another program has written the save
            self._noted, self._unwritten = None, []
        now = after.state
        noted = extract_party(now), now.party, bool(now.round)
        with ExitStack() as lock:
            paths: list[Path] = []
            if noted != self._noted or self._unwritten or len(states) > 1:
                with self._recording_problem():
                    paths = self._write_ahead(lock, before, after, states)
            try:
                yield
            except FileProblem:
                with suppress(FileProblem, OSError):
                    if paths:
                        parties.settle_pending()
                raise
            with self._recording_problem():
                for path in paths:
                    party_file.confirm_pending(path)
        self._saved, self._noted = after, noted
        self._unwritten = [*self._unwritten, before.state] if self.problem else []

    @contextmanager
    def _recording_problem(self) -> Iterator[None]:
        """Catch a file error in the block, and store it in `problem`."""
        try:
            yield
        except (FileProblem, OSError) as error:
            self.problem = as_problem(error)

    def _write_ahead(
        self, lock: ExitStack, before: History, after: History, states: Sequence[Encounter]
    ) -> list[Path]:
        """Take the lock, write each changed party's pending version, and return their paths."""
        earlier, now = [*self._unwritten, before.state], after.state
        has_players = bool(extract_party(now))
        is_in_play = has_players and any(
            s.round and s.party == now.party for s in (*earlier, *states)
        )
        # Coming home takes no hold yet, so that the end of the fight can still be undone.
        is_in_play |= has_players and bool(now.place_of) and before.state.party == now.party
        is_in_play |= has_players and _is_a_gain_or_an_expense(before.state, now)
        parties.migrate_bookmarked_parties()
        if not (is_in_play or parties.directory().exists()):
            return []
        lock.enter_context(parties.locked())
        known = parties.read_all(parties.directory())
        new = dict(known.kept)
        for path, party in known.kept.items():
            if is_in_play and now.party == party.mark and holding.has_members(party, now):
                new[path] = holding.with_new_holder(party, self._path, now, keep_absent=True)
            elif any(holding.is_holder(party, self._path, state) for state in earlier):
                new[path] = _restore_if_bring_undone(
                    holding.updated_from_holder(party, self._path, states), before, after
                )
        found = Parties(new, []).of(self._path, now)
        has_begun = is_in_play or (has_players and stage(after) != "prepared")
        if is_in_play and not (found and found.held) and _is_a_new_demo(before):
            new |= _reset_demo_party(known, self._path, now)
        elif found and has_begun:
            self._note_if_passed_over(found, before.state, now)
        elif has_begun and known.problems:  # its party may be the one that cannot be read
            raise known.problems[0]
        elif is_in_play and not parties.read_all(parties.trash_directory()).of(self._path, now):
            new |= _new_party_by_path(self._path, now)
        changed = [path for path, party in new.items() if party != known.kept.get(path)]
        for path in changed:
            party_file.write_pending(path, new[path])
        return changed

    def _note_if_passed_over(self, found: FoundParty, before: Encounter, now: Encounter) -> None:
        """Set `passed_over` the first time that a step changes a party this fight does not hold."""
        if found.held or now.party == found.party.mark:
            self._was_passed_over = False
        elif not (
            self._was_passed_over or is_same_party_state(extract_party(before), extract_party(now))
        ):
            self.passed_over, self._was_passed_over = found.party, True
