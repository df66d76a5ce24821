"""The state of the rehearsal screen: versions of one fight to compare, and the search for one."""

from core.commands.people.groups import group_of
from core.model.combatant import Combatant
from core.play.reporting import Refused
from core.rehearsal.count_search import CountSearch
from core.rehearsal.results import Verdict
from saves.campaign.parties import with_borrowed_party
from saves.files.encounter_file import EncounterFile
from sr54.rehearsal.versions import Run, Version


class Bench:
    """The versions of one fight that the GM is comparing, each with different group sizes.

    Only the versions shown are rehearsed, and only from `advance`, so no key waits for one. A group
    is a list of its members in the save. `well` selects the results in which the players play well.
    Creating one raises `Refused` if there is no fight to rehearse.
    """

    def __init__(self, file: EncounterFile, meters: int, *, sharp_foes: bool) -> None:
        self.file, self.meters, self.sharp_foes = file, meters, sharp_foes
        self.columns, self.well = 2, False
        self.versions: list[Version] = []
        self.search: tuple[CountSearch, list[Combatant]] | None = None
        self.begin({})

    def begin(self, counts: dict[str, int]) -> None:
        """Start over from the save, with the fight as it stands and a version with `counts`."""
        self.stop()
        self.source = self.file.history
        self.base, self.borrowed = with_borrowed_party(self.source, self.file.path)
        self.versions = [self._build_version({})]
        self._select_version(counts)

    def _build_version(self, counts: dict[str, int]) -> Version:
        return Version(self.base, counts, self.meters, sharp_foes=self.sharp_foes)

    def _select_version(self, counts: dict[str, int]) -> None:
        """Make the version with these group sizes the current one, creating it if it is new."""
        known = next((one for one in self.versions if one.counts == counts), None)
        self.current = known or self._build_version(counts)
        if counts:
            self.versions = [*(v for v in self.versions if v is not known), self.current]
        self.stopped = False

    def shown(self) -> list[Version]:
        """List the versions on screen: the original, then the latest tried, smallest first."""
        tried = self.versions[1:][1 - self.columns :]
        return [self.versions[0], *sorted(tried, key=lambda one: len(one.encounter.combatants))]

    def awaited(self) -> list[Run]:
        """List the runs whose results the GM is waiting for."""
        if self.search:
            return [self.current.run(well=self.well)]
        return [run for version in self.shown() for run in (version, version.well)]

    @property
    def running(self) -> bool:
        """Whether a search is on, or an awaited run is unfinished and has not been stopped."""
        return bool(self.search) or not (self.stopped or all(r.finished for r in self.awaited()))

    def advance(self) -> bool:
        """Start or poll the awaited runs, stop the rest, and return whether results changed."""
        awaited, moved_on = [] if self.stopped else self.awaited(), False
        for version in self.versions:
            for run in (version, version.well):
                # The careless run starts alone, so that its first results show quickly.
                may_start = run is version or version.results.fights or self.search
                if run in awaited and may_start:
                    moved_on |= run.advance()
                else:
                    run.stop()
        return moved_on

    def stop(self) -> None:
        """Stop every run and end any search, keeping the results so far."""
        self.stopped, self.search = True, None
        for version in self.versions:
            version.stop()
            version.well.stop()

    def is_a_friend(self, c: Combatant) -> bool:
        """Return whether a combatant is on the players' side or allied with it."""
        return self.current.fights.camps.stance(self.current.ours, c.side) == "friend"

    def group(self, id: str) -> list[Combatant]:
        """Return a combatant's group. It is empty for a spirit, or a member of a lent party."""
        c = next(v.encounter.combatants[id] for v in self.shown() if id in v.encounter.combatants)
        return [] if c.spirit else group_of(self.source.state, c)

    def count(self, group: list[Combatant]) -> int:
        """Return a group's size in the current version."""
        return self.current.counts.get(group[0].id, len(group))

    def _counts_with(self, group: list[Combatant], count: int) -> dict[str, int]:
        """Return the current version's changed group sizes, with this group set to `count`."""
        others = {id: n for id, n in self.current.counts.items() if id != group[0].id}
        return others if count == len(group) else others | {group[0].id: count}

    def resize(self, group: list[Combatant], step: int) -> None:
        """Switch to the version in which a group has `step` more members, ending any search."""
        self.search = None
        self._select_version(self._counts_with(group, max(0, self.count(group) + step)))

    def _least_count(self, group: list[Combatant]) -> int:
        """Return 0 if the fight can be rehearsed for the same side without the group, else 1."""
        try:
            without = self._build_version(self._counts_with(group, 0))
        except Refused:
            return 1
        return 0 if without.ours == self.current.ours else 1

    def find(self, group: list[Combatant], wanted: Verdict) -> None:
        """Start searching for the size of a group that gives the `wanted` verdict."""
        count, least = self.count(group), self._least_count(group)
        friends = self.is_a_friend(group[0])
        search = CountSearch(wanted, self.current.ours, count, least, friends=friends)
        self._select_version(self._counts_with(group, search.count))
        self.search = search, group

    def advance_search(self) -> None:
        """Pass the latest results to the search, and try the count that it asks for next."""
        if self.search is None:
            return
        (search, group), run = self.search, self.current.run(well=self.well)
        count, self.search = search.count, None
        search.hear(run.results, finished=run.finished)
        if search.count != count:
            self._select_version(self._counts_with(group, search.count))
        self.search = None if search.over else (search, group)
